/* exported drawArrows */
/* global makeShape, withLabel, drawRunner */

/** @typedef {{ x: number, y: number, width: number, height: number }} Box Around its middle, at `x` and `y`. */

/**
 * From offsets, since a piece that is still sliding is not yet where its rectangle says.
 * @param {HTMLElement} element
 * @returns {Box} Its place on the ground.
 */
function boxOf(element) {
  const { offsetWidth: width, offsetHeight: height } = element;
  const box = { x: width / 2, y: height / 2, width, height };
  for (let at = element; !at.matches(".ground") && at.offsetParent instanceof HTMLElement; at = at.offsetParent) {
    box.x += at.offsetLeft;
    box.y += at.offsetTop;
  }
  return box;
}

/**
 * @param {string} classes
 * @param {Box} from
 * @param {Box} to
 * @param {number} aside How far off center, so that an exchange shows as two arrows.
 * @returns {SVGElement[]} An arrow from edge to edge, if there is room for one.
 */
function drawArrow(classes, from, to, aside) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(across, down);
  const inside = (/** @type {Box} */ box) =>
    (length / 2) * Math.min(across ? box.width / Math.abs(across) : 2, down ? box.height / Math.abs(down) : 2);
  const [start, end] = [inside(from), length - inside(to) - 1];
  if (end - start < 4) return [];
  const angle = (Math.atan2(down, across) * 180) / Math.PI;
  const transform = `translate(${from.x} ${from.y}) rotate(${angle}) translate(0 ${aside})`;
  const arrow = makeShape("g", { class: classes, transform });
  arrow.append(
    makeShape("path", { d: `M${start} 0H${end - 4}` }),
    makeShape("path", { class: "head", d: `M${end} 0l-8 -4v8z` }),
  );
  return [arrow];
}

/**
 * @param {string} classes
 * @param {Box[]} way At least its start and its end.
 * @returns {SVGElement[]} An arrow that bends with the way.
 */
function drawWay(classes, way) {
  const lastLeg = drawArrow(classes, way[way.length - 2], way[way.length - 1], 0);
  if (way.length === 2) return lastLeg;
  const bends = makeShape("g", { class: classes });
  bends.append(makeShape("path", { d: `M${way.slice(0, -1).map(({ x, y }) => `${x} ${y}`).join("L")}` }));
  return [bends, ...lastLeg];
}

/**
 * @param {Box[]} way
 * @param {number} progress Between 0 and 1. Each leg counts alike.
 * @returns {{ x: number, y: number }}
 */
function pointAlong(way, progress) {
  const legs = progress * (way.length - 1);
  const leg = Math.min(Math.floor(legs), way.length - 2);
  const [start, end] = [way[leg], way[leg + 1]];
  return { x: start.x + (end.x - start.x) * (legs - leg), y: start.y + (end.y - start.y) * (legs - leg) };
}

/**
 * One arrow between two bodies of troops, since one for each unit would hide them.
 * @param {Film} film
 * @param {Mark[]} marks
 * @param {(name: string) => HTMLElement} piece
 * @returns {SVGElement[]}
 */
function drawBlows(film, marks, piece) {
  const drawn = new Set();
  return marks.flatMap((mark) => {
    if (!("target" in mark)) return [];
    const counters = [mark.unit, mark.target].map((id) => piece(`unit-${id}`));
    const [from, to] = counters.map((counter) => boxOf(counter.parentElement ?? counter));
    const way = [from.x, from.y, to.x, to.y].join();
    if (drawn.has(way)) return [];
    drawn.add(way);
    const { side } = film.brigades[film.units[mark.unit].brigade];
    return drawArrow(`${mark.kind} side-${side}`, from, to, Math.min(from.width, to.width) / 4);
  });
}

/**
 * Draws what passes between spots: fire, charges, rides and runners.
 * @param {Film} film
 * @param {Frame} frame
 * @param {HTMLElement} overlay It covers the ground.
 * @param {(spot: Spot) => HTMLElement} cell
 * @returns {void}
 */
function drawArrows(film, frame, overlay, cell) {
  const piece = (/** @type {string} */ name) => {
    const found = overlay.parentElement?.querySelector(`[data-piece="${name}"]`);
    return found instanceof HTMLElement ? found : overlay;
  };
  const middle = (/** @type {Spot} */ spot) => ({ ...boxOf(cell(spot)), width: 0, height: 0 });
  const lines = makeShape("svg", { "aria-hidden": "true" });
  lines.append(...drawBlows(film, frame.marks, piece));
  for (const mark of frame.marks) {
    if (mark.kind !== "ride" || mark.from.join() === mark.to.join()) continue;
    const way = [...[mark.from, ...mark.via].map(middle), boxOf(piece(`cinc-${mark.side}`))];
    lines.append(...drawWay(`ride side-${mark.side}`, way));
  }
  /** @type {{ x: number, y: number }[]} */
  const taken = [];
  const runners = frame.runners.map(({ brigade, order, from, via, to, due, progress }) => {
    const { side, leader } = film.brigades[brigade];
    const way = [from, ...via, to].map(middle);
    lines.append(...drawWay(`errand side-${side}`, way));
    const at = pointAlong(way, progress);
    // Runners on one road fan out toward the middle of the field, so that each can be seen.
    const fan = side === 0 ? -4 : 4;
    while (taken.some(({ x, y }) => Math.abs(x - at.x) < 26 && Math.abs(y - at.y) < 12)) at.y += fan;
    taken.push(at);
    const runner = withLabel(drawRunner(side, order), `A runner with ${order || "a sealed order"} for ${leader}, due in turn ${due}`);
    Object.assign(runner.style, { left: `${at.x}px`, top: `${at.y}px` });
    return runner;
  });
  overlay.replaceChildren(lines, ...runners);
}
