/* exported mountViewer */
/* global makeElement, makeField, makeStory, makeControls, drawKey, isFreshAt */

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
    fields[0].show(0, false, false);
    return;
  }

  let shown = film.battles.map(() => ({ frame: -1, isOver: false }));
  const show = (/** @type {number} */ step, /** @type {boolean} */ isPlaying) => {
    const mayMove = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    shown = film.steps[step].frames.map((frame, number) => {
      const [leap, isOver] = [Math.abs(frame - shown[number].frame), !isFreshAt(film, step, number)];
      if (leap > 0 || isOver !== shown[number].isOver) fields[number].show(frame, isOver, mayMove && leap === 1);
      stories[number].show(step, isPlaying);
      return { frame, isOver };
    });
  };
  // So that it can take the focus from a button that was clicked.
  viewer.tabIndex = -1;
  viewer.prepend(makeControls(film, viewer, show));
  const keys = "The left and right arrow keys step, Home and End jump, and the space bar plays.";
  viewer.append(makeElement("p", "keys", keys));
}
