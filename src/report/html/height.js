/* exported makeRuler */
/* global makeElement, sceneOf, piecesOf */

/** Measuring more counters than this would hold up the page. The ground then grows when it must. */
const MOST_MEASURED = 8000;

/**
 * Finds the height that the ground needs at the battle's most crowded, so that it can keep one height throughout.
 * Most cells look the same from frame to frame, and each look is drawn only once.
 * @param {Film} film
 * @param {string[]} labels
 * @param {Battle} battle
 * @returns {(ground: HTMLElement) => number} Measures it at the ground's present width.
 */
function makeRuler(film, labels, battle) {
  /** @type {Map<string, HTMLElement>} */
  const samples = new Map([["", makeElement("div", "cell")]]);
  /** For each frame, the band and the look of each cell that has something in it. @type {[number, string][][]} */
  const frames = [];
  let room = MOST_MEASURED;
  /** @type {UnitState[]} */
  const units = [];
  for (const frame of battle.frames) {
    if (room <= 0) break;
    for (const unit of frame.units) units[unit.id] = unit;
    /** @type {Map<string, Piece[]>} */
    const cells = new Map();
    for (const piece of piecesOf(film, labels, sceneOf(frame, units, false))) {
      cells.set(piece.spot.join(), [...(cells.get(piece.spot.join()) ?? []), piece]);
    }
    const sample = (/** @type {Piece[]} */ pieces) => {
      const look = pieces.map((piece) => piece.shape).join(";");
      if (!samples.has(look)) {
        samples.set(look, makeElement("div", "cell", ...pieces.map((piece) => piece.draw())));
        for (const piece of pieces) room -= piece.size;
      }
      return look;
    };
    frames.push([...cells.values()].map((pieces) => [pieces[0].spot[1], sample(pieces)]));
  }
  const stack = makeElement("div", "samples", ...samples.values());

  return (ground) => {
    const box = (/** @type {string} */ selector) => ground.querySelector(selector)?.getBoundingClientRect();
    stack.style.width = `${box(".cell")?.width}px`;
    const heading = box(".sector")?.height ?? 0;
    ground.append(stack);
    const heights = new Map([...samples].map(([look, cell]) => [look, cell.getBoundingClientRect().height]));
    stack.remove();
    const heightOf = (/** @type {[number, string][]} */ cells) => {
      const bands = Array.from({ length: film.depth }, () => heights.get("") ?? 0);
      for (const [band, look] of cells) bands[band] = Math.max(bands[band], heights.get(look) ?? 0);
      return bands.reduce((sum, height) => sum + height, heading);
    };
    return Math.ceil(frames.reduce((tallest, cells) => Math.max(tallest, heightOf(cells)), 0));
  };
}
