/* exported mountViewer */
/* global makeElement, makeField, makeStory, makeControls, drawKey */

/**
 * Draws the frames that `viewer` holds. They tell all that happens, so no script knows a rule.
 * @param {HTMLElement} viewer
 * @returns {void}
 */
function mountViewer(viewer) {
  if (viewer.querySelector(".battles")) return;
  /** @type {Film} */
  const film = JSON.parse(viewer.dataset.film ?? "");
  const fields = film.battles.map((battle) => makeField(film, battle));
  const stories = film.steps.length ? film.battles.map((_, number) => makeStory(film, number)) : [];
  const battles = film.battles.map(({ heading }, number) => {
    const battle = makeElement("div", "battle", fields[number].element);
    if (heading) battle.prepend(makeElement("h2", "", heading));
    if (stories.length) battle.append(stories[number].element);
    return battle;
  });
  const kind = battles.length > 1 ? "twins" : stories.length ? "told" : "still";
  viewer.replaceChildren(makeElement("div", `battles ${kind}`, ...battles), drawKey(film));
  if (!stories.length) {
    fields[0].show(0, false);
    return;
  }

  let shown = film.battles.map(() => -1);
  const show = (/** @type {number} */ step, /** @type {boolean} */ isPlaying) => {
    const { frames } = film.steps[step];
    const mayMove = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    frames.forEach((frame, number) => {
      const leap = Math.abs(frame - shown[number]);
      if (leap > 0) fields[number].show(frame, mayMove && leap === 1);
      stories[number].show(step, isPlaying);
    });
    shown = frames;
  };
  // So that the keys work after a click on the field.
  viewer.tabIndex = -1;
  viewer.prepend(makeControls(film, viewer, show));
  const keys = "The left and right arrow keys step, Home and End jump, and the space bar plays.";
  viewer.append(makeElement("p", "keys", keys));
}
