/* exported sceneOf, unitsAt, piecesOf */
/* global makeElement, withLabel, drawCounter, drawOrder, drawCinc, drawPlace, drawGroundName, drawDue, drawDie */

/**
 * A frame, with the units that are on the field in it, and those that are still to come.
 * @typedef {{ frame: Frame, units: UnitState[], toCome: UnitState[] }} Scene
 */

/**
 * Something that stands on a spot. Pieces of equal `shape` take equal room, and `size` is about how many things it draws.
 * @typedef {{ spot: Spot, shape: string, size: number, draw: () => HTMLElement }} Piece
 */

/**
 * @param {Battle} battle
 * @param {number} at
 * @returns {UnitState[]} Every unit as it stands in frame `at`, by its number.
 */
function unitsAt(battle, at) {
  /** @type {UnitState[]} */
  const units = [];
  for (const frame of battle.frames.slice(0, at + 1)) for (const unit of frame.units) units[unit.id] = unit;
  return units;
}

/**
 * A unit is still shown in the frame where it routs, or leaves by its exit.
 * @param {Frame} frame
 * @param {UnitState[]} units Every unit as it stands in that frame.
 * @param {boolean} isOver Whether the frame only stays while the other battle has a step. Its dice and blows are then gone.
 * @returns {Scene}
 */
function sceneOf(frame, units, isOver) {
  const changed = new Set(isOver ? [] : frame.units);
  const standing = units.filter((unit) => !unit.toCome && (!(unit.routed || unit.exited) || changed.has(unit)));
  const toCome = units.filter((unit) => unit.toCome);
  return { frame: isOver ? { ...frame, marks: [] } : frame, units: standing, toCome };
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
  // Padded, so that a counter keeps its width as it loses hits.
  const counter = drawCounter(side, unit.arm, String(state.hits).padStart(String(unit.hits).length, "\u2007"));
  const notes = Object.entries({ elite: unit.elite, wavers: state.wavers, routed: state.routed, exited: state.exited })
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
 * Those `units` of a brigade that share a spot and an order, under its label.
 * @param {Film} film
 * @param {string[]} labels
 * @param {Scene} scene
 * @param {UnitState[]} units
 * @returns {Piece}
 */
function bodyOf(film, labels, { frame, units: all }, units) {
  const { id, order, spot } = units[0];
  const number = film.units[id].brigade;
  const { side, name, leader } = film.brigades[number];
  const isWayward = frame.wayward.some((it) => it.brigade === number && it.order === order);
  const roll = frame.marks.find((mark) => mark.kind === "roll" && mark.brigade === number && mark.does === order);
  // A brigade that is strung out shows his die once.
  const first = roll && all.find((unit) => film.units[unit.id].brigade === number && unit.order === order);
  const hasDie = roll?.kind === "roll" && first?.id === id;
  const draw = () => {
    const tag = makeElement("span", "tag", drawOrder(order), makeElement("span", "name", labels[number]));
    tag.title = leader === name ? name : `${name}, under ${leader}`;
    if (isWayward) tag.prepend(withLabel(makeElement("b", "alarm", "!"), `${leader} goes his own way`));
    const counters = makeElement("span", "counters", ...units.map((unit) => drawUnit(film, unit, frame.marks)));
    const body = makeElement("div", `body side-${side}`, tag, counters);
    body.dataset.brigade = String(number);
    if (hasDie) {
      body.classList.add("summoned", roll.strays ? "strays" : "obeys");
      // The field has room for the total alone.
      counters.append(drawDie(roll.total, film.hasPips && roll.faces.length === 1 && roll.faces[0] === roll.total));
    }
    return body;
  };
  return { spot, shape: [isWayward, hasDie, ...units.map((unit) => unit.id)].join(), size: units.length, draw };
}

/**
 * @param {Film} film
 * @param {string[]} labels For each brigade.
 * @param {Scene} scene
 * @returns {Piece[]} The names of ground, the places, the brigades to come, the troops and the CinCs.
 */
function piecesOf(film, labels, scene) {
  const places = film.places.map((place, index) => {
    const holder = scene.frame.holders[index];
    const draw = () => drawPlace(film, index, holder);
    return { spot: place.spot, shape: `place ${index} ${holder === null}`, size: 1, draw };
  });
  const ground = film.ground.map((piece, index) => {
    return { spot: piece.spots[0], shape: `ground ${index}`, size: 1, draw: () => drawGroundName(piece) };
  });
  const awaited = [...new Set(scene.toCome.map((unit) => film.units[unit.id].brigade))].flatMap((number) => {
    const brigade = film.brigades[number];
    const draw = () => drawDue(brigade, labels[number]);
    return brigade.due ? [{ spot: brigade.due.spot, shape: `due ${number}`, size: 1, draw }] : [];
  });
  /** @type {Map<string, UnitState[]>} */
  const bodies = new Map();
  for (const unit of scene.units) {
    const key = [film.units[unit.id].brigade, unit.spot, unit.order].join();
    if (!bodies.has(key)) bodies.set(key, []);
    bodies.get(key)?.push(unit);
  }
  const cincs = scene.frame.cincs.map((spot, side) => {
    const draw = () => {
      const { name, cinc } = film.armies[side];
      const piece = withLabel(drawCinc(side), `${cinc} of ${name}: ${film.sectors[spot[0]]} ${spot[1]}`);
      piece.dataset.piece = `cinc-${side}`;
      return piece;
    };
    return { spot, shape: "cinc", size: 1, draw };
  });
  const troops = [...bodies.values()].map((units) => bodyOf(film, labels, scene, units));
  return [...ground, ...places, ...awaited, ...troops, ...cincs];
}
