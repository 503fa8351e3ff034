/* exported makeStory */
/* global makeElement, drawDie, isFreshAt */

/**
 * @param {Film} film
 * @param {Frame} frame
 * @returns {HTMLElement[]} Its dice, and then its story.
 */
function tellFrame(film, frame) {
  /** @type {(classes: string, faces: number[], who: string, what: string) => HTMLElement} */
  const cast = (classes, faces, who, what) => {
    const drawn = faces.map((face) => drawDie(face, film.hasPips));
    return makeElement("div", classes, ...drawn, makeElement("p", "", makeElement("b", "", who), what));
  };
  const dice = frame.marks.flatMap((mark) => {
    if (mark.kind === "elite") return [cast("cast", mark.faces, film.units[mark.unit].name, "An elite unit's own roll")];
    if (mark.kind !== "roll") return [];
    const { leader } = film.brigades[mark.brigade];
    if (mark.strays) {
      const deed = mark.carriesOn ? "ignores his order!" : "does something else!";
      return [cast("cast strays", mark.faces, `${leader} ${deed}`, `${mark.does}, not ${mark.sent}`)];
    }
    const isLate = mark.carriesOn && mark.does !== mark.sent;
    return [cast("cast", mark.faces, `${leader} ${isLate ? "takes his time" : "does as he is told"}`, mark.sent)];
  });
  const passages = frame.story.flatMap(({ caption, lines }) => [
    makeElement("h3", "", caption),
    ...lines.map((line) => makeElement("p", "", line)),
  ]);
  return [...dice, ...passages];
}

/**
 * The story of the turn so far, with the present step last.
 * @param {Film} film
 * @param {number} number Which battle.
 * @returns {{ element: HTMLElement, show: (step: number, isPlaying: boolean) => void }}
 */
function makeStory(film, number) {
  const { heading, frames } = film.battles[number];
  const [past, now] = [makeElement("div", "past"), makeElement("div", "now")];
  const element = makeElement("div", "story", past, now);
  element.tabIndex = 0;
  element.setAttribute("role", "group");
  element.ariaLabel = heading ? `The story: ${heading}` : "The story";

  const show = (/** @type {number} */ step, /** @type {boolean} */ isPlaying) => {
    const frameAt = (/** @type {number} */ at) => film.steps[at].frames[number];
    // A game that waits for its player's orders has nothing to tell but the turn before.
    const isWaiting = frames[frameAt(step)].story.length === 0;
    const told = film.steps.findLast((it, at) => at <= step && (!isWaiting || it.turn !== film.steps[step].turn));
    const opening = film.steps.findIndex(({ turn }) => turn === told?.turn);
    const isFresh = isFreshAt(film, step, number) || frameAt(step) === frames.length - 1;
    const earlier = frames.slice(opening ? frameAt(opening - 1) + 1 : 0, frameAt(step) + (isFresh ? 0 : 1));
    past.replaceChildren(...earlier.flatMap((frame) => tellFrame(film, { ...frame, marks: [] })));
    // A screen reader could not keep up with play.
    now.ariaLive = isPlaying ? "off" : "polite";
    const idle = [makeElement("p", "", "Nothing happens in this battle at this step.")];
    now.replaceChildren(...(isFresh ? tellFrame(film, frames[frameAt(step)]) : idle));
    now.hidden = isWaiting;
    element.scrollTop = isWaiting ? 0 : now.offsetTop - 6;
  };
  return { element, show };
}
