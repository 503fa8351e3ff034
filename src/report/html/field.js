/* exported makeField */
/* global makeElement, withLabel, drawCounter, drawOrder, drawCinc, drawPlace, drawDie, drawArrows */

/**
 * The units on the field in frame `at`. One that routs is still shown in the frame where it does.
 * @param {Battle} battle
 * @param {number} at
 * @returns {UnitState[]}
 */
function unitsAt(battle, at) {
  /** @type {UnitState[]} */
  const units = [];
  for (const frame of battle.frames.slice(0, at + 1)) for (const unit of frame.units) units[unit.id] = unit;
  return units.filter((unit) => !unit.routed || battle.frames[at].units.includes(unit));
}

/**
 * @param {Film} film
 * @param {UnitState} state
 * @param {Mark[]} marks
 * @returns {HTMLElement}
 */
function drawUnit(film, state, marks) {
  const unit = film.units[state.id];
  const { side } = film.brigades[unit.brigade];
  const counter = drawCounter(side, unit.arm, state.hits);
  const notes = Object.entries({ elite: unit.elite, wavers: state.wavers, routed: state.routed })
    .filter(([, holds]) => holds)
    .map(([note]) => note);
  counter.classList.add(...notes);
  counter.dataset.piece = `unit-${state.id}`;
  let lost = 0;
  for (const mark of marks) {
    if ("target" in mark && mark.target === state.id) lost += mark.hits;
  }
  if (lost) counter.append(makeElement("b", "loss", `\u2212${lost}`));
  const where = `${film.sectors[state.spot[0]]} ${state.spot[1]}`;
  const facts = [where, `${state.hits} of ${unit.hits} hits`, state.order, ...notes].join(", ");
  return withLabel(counter, `${unit.name} of ${film.armies[side].name}: ${facts}`);
}

/**
 * Those units of a brigade that share a spot and an order, under its name.
 * @param {Film} film
 * @param {Frame} frame
 * @param {UnitState[]} units
 * @param {UnitState[]} all Every unit on the field.
 * @returns {HTMLElement}
 */
function drawBody(film, frame, units, all) {
  const { id, order } = units[0];
  const number = film.units[id].brigade;
  const { side, name, leader } = film.brigades[number];
  const tag = makeElement("span", "tag", drawOrder(order), makeElement("span", "name", name));
  tag.title = leader === name ? name : `${name}, under ${leader}`;
  const roll = frame.marks.find((mark) => mark.kind === "roll" && mark.brigade === number && mark.does === order);
  if (frame.wayward.some((it) => it.brigade === number && it.order === order)) {
    tag.prepend(withLabel(makeElement("b", "alarm", "!"), `${leader} goes his own way`));
  }
  const counters = makeElement("span", "counters", ...units.map((unit) => drawUnit(film, unit, frame.marks)));
  const body = makeElement("div", `body side-${side}`, tag, counters);
  // A brigade that is strung out shows his die once.
  const first = all.find((unit) => film.units[unit.id].brigade === number && unit.order === order);
  if (roll?.kind === "roll" && first?.id === id) {
    body.classList.add("summoned", roll.strays ? "strays" : "obeys");
    body.append(drawDie(film, roll.face));
  }
  return body;
}

/**
 * The empty ground, with the second army's baseline at the top.
 * @param {Film} film
 * @returns {{ ground: HTMLElement, cell: (spot: Spot) => HTMLElement }}
 */
function drawGround(film) {
  const ground = makeElement("div", "ground", makeElement("span", "band"));
  ground.style.setProperty("--sectors", String(film.sectors.length));
  ground.append(...film.sectors.map((name) => makeElement("span", "sector", name)));
  const rows = Array.from({ length: film.depth }, () => film.sectors.map(() => makeElement("div", "cell")));
  for (let band = film.depth - 1; band >= 0; band--) {
    ground.append(makeElement("span", "band", String(band)), ...rows[band]);
  }
  const cell = (/** @type {Spot} */ [sector, band]) => rows[band][sector];
  for (const place of film.places) cell(place.spot).classList.add(place.cover ? "cover" : "named");
  return { ground, cell };
}

/**
 * Does `redraw`, and slides each piece from where it was.
 * @param {HTMLElement} ground
 * @param {() => void} redraw
 * @returns {void}
 */
function slidePieces(ground, redraw) {
  const measure = () =>
    [...ground.querySelectorAll("[data-piece]")].map((piece) => ({
      piece,
      name: piece.getAttribute("data-piece"),
      box: piece.getBoundingClientRect(),
    }));
  const before = new Map(measure().map(({ name, box }) => [name, box]));
  redraw();
  for (const { piece, name, box } of measure()) {
    const old = before.get(name) ?? box;
    if (Math.hypot(old.x - box.x, old.y - box.y) < 2) continue;
    const translate = [`${old.x - box.x}px ${old.y - box.y}px`, "0 0"];
    piece.animate({ translate }, { duration: 400, easing: "ease-out" });
  }
}

/**
 * @param {Film} film
 * @param {Battle} battle
 * @returns {{ element: HTMLElement, show: (at: number, slides: boolean) => void }}
 */
function makeField(film, battle) {
  const { ground, cell } = drawGround(film);
  const overlay = makeElement("div", "overlay");
  ground.append(overlay);
  const [first, second] = film.armies.map(({ name }, side) =>
    makeElement("p", `baseline side-${side}`, drawCounter(side, "infantry", ""), name),
  );
  const scroller = makeElement("div", "pan", ground);
  const element = makeElement("div", "battlefield", second, scroller, first);
  element.classList.toggle("crowded", film.units.length > 20 * film.sectors.length);
  let frame = battle.frames[0];

  const draw = (/** @type {number} */ at) => {
    frame = battle.frames[at];
    for (const emptied of ground.querySelectorAll(".cell")) emptied.replaceChildren();
    film.places.forEach((place, index) => cell(place.spot).append(drawPlace(film, place, frame.holders[index])));
    /** @type {Map<string, UnitState[]>} */
    const bodies = new Map();
    const all = unitsAt(battle, at);
    for (const unit of all) {
      const key = [film.units[unit.id].brigade, unit.spot, unit.order].join();
      bodies.set(key, [...(bodies.get(key) ?? []), unit]);
    }
    for (const units of bodies.values()) cell(units[0].spot).append(drawBody(film, frame, units, all));
    frame.cincs.forEach((spot, side) => {
      const { name, cinc } = film.armies[side];
      const piece = withLabel(drawCinc(side), `${cinc} of ${name}: ${film.sectors[spot[0]]} ${spot[1]}`);
      piece.dataset.piece = `cinc-${side}`;
      cell(spot).append(piece);
    });
    drawArrows(film, frame, overlay, cell);
  };
  // Arrows join measured points, which move with the width.
  new ResizeObserver(() => drawArrows(film, frame, overlay, cell)).observe(ground);
  return { element, show: (at, slides) => (slides ? slidePieces(ground, () => draw(at)) : draw(at)) };
}
