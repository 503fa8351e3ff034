/* exported drawCounter, drawOrder, drawCinc, drawRunner, drawPlace, looksOf, drawGroundName, drawDue, drawDie, drawKey */
/* global makeElement, makeIcon, withLabel */

/**
 * @param {number} side
 * @param {string} arm
 * @param {number | string} hits
 * @returns {HTMLElement}
 */
function drawCounter(side, arm, hits) {
  /** @type {Record<string, string>} */
  const signs = {
    infantry: "M1.5 1.5l9 9m0-9l-9 9",
    cavalry: "M1.5 10.5l9-9",
    artillery: "M6 3.4a2.6 2.6 0 1 0 .01 0z",
  };
  return makeElement("span", `counter side-${side}`, makeIcon(signs[arm]), String(hits));
}

/**
 * @param {string} order
 * @returns {HTMLElement}
 */
function drawOrder(order) {
  return withLabel(makeElement("b", "order", order[0]), order);
}

/**
 * @param {number} side
 * @returns {HTMLElement}
 */
function drawCinc(side) {
  return makeElement("span", `cinc side-${side}`, makeIcon("M2 9.5l-.7-6 2.7 2.5 2-4 2 4 2.7-2.5-.7 6z"));
}

/**
 * @param {number} side
 * @param {string} order
 * @returns {HTMLElement}
 */
function drawRunner(side, order) {
  const letter = makeIcon("M1 2.5h10v7h-10zl5 4 5-4");
  return makeElement("span", `runner side-${side}`, letter, order.slice(0, 1));
}

/**
 * @param {Film} film
 * @param {number} index
 * @param {number | null} holder
 * @returns {HTMLElement}
 */
function drawPlace(film, index, holder) {
  const place = film.places[index];
  const bound = film.brigades.filter((brigade) => brigade.objective === index);
  const aiming = [0, 1].filter((side) => side !== place.exit && bound.some((brigade) => brigade.side === side));
  const signs = [
    ...(holder === null ? [] : [drawFlag(holder)]),
    ...(place.exit === null ? [] : [drawExit(place.exit)]),
    ...aiming.map(drawObjective),
  ];
  const name = place.points ? `${place.name} (${place.points})` : place.name;
  const held = holder === null ? "held by nobody" : `held by ${film.armies[holder].name}`;
  const facts = [
    place.exit === null
      ? `${held}, worth ${place.points}`
      : `an exit for ${film.armies[place.exit].name}, worth ${place.points} a unit`,
    ...(place.cover ? ["gives cover"] : []),
    ...bound.map((brigade) => `the objective of ${brigade.name}`),
  ];
  return withLabel(makeElement("span", "place", ...signs, name), `${place.name}: ${facts.join(", ")}`);
}

/**
 * @param {number} side
 * @returns {HTMLElement}
 */
function drawExit(side) {
  return makeElement("span", `flag side-${side}`, makeIcon("M1 4.5h5v-3l5 4.5-5 4.5v-3h-5z"));
}

/**
 * @param {number} side
 * @returns {HTMLElement}
 */
function drawObjective(side) {
  return makeElement("span", `flag side-${side}`, makeIcon("M6 1l5 5-5 5-5-5z"));
}

/**
 * @param {Ground} ground
 * @returns {string[]} The classes of its cells.
 */
function looksOf({ impassable, cost, cover, room }) {
  if (impassable) return ["impassable"];
  const looks = Object.entries({ costly: cost > 1, cover, narrow: room !== null }).filter(([, holds]) => holds);
  return looks.map(([look]) => look);
}

/**
 * @param {Ground} ground
 * @returns {HTMLElement}
 */
function drawGroundName({ name, impassable, cost, room }) {
  const numbers = impassable ? [] : [...(cost > 1 ? [`cost ${cost}`] : []), ...(room ? [`room ${room}`] : [])];
  return makeElement("span", "place terrain", numbers.length ? `${name} (${numbers.join(", ")})` : name);
}

/**
 * A brigade that is still to come, on the spot where it is expected.
 * @param {Brigade} brigade
 * @param {string} label
 * @returns {HTMLElement}
 */
function drawDue({ side, name, due }, label) {
  const sign = makeElement("span", `due side-${side}`, `${label}, ${due?.when}`);
  return withLabel(sign, `${name} is not on the field yet: it comes ${due?.when}`);
}

/**
 * @param {number} side
 * @returns {HTMLElement}
 */
function drawFlag(side) {
  return makeElement("span", `flag side-${side}`, makeIcon("M2 12v-11h9l-2.5 3 2.5 3h-9"));
}

/**
 * @param {number} face
 * @param {boolean} hasPips Or else a numeral.
 * @returns {HTMLElement}
 */
function drawDie(face, hasPips) {
  const pairs = ["M3 9h0M9 3h0", "M3 3h0M9 9h0", "M3 6h0M9 6h0"].slice(0, Math.floor(face / 2));
  const shown = hasPips ? makeIcon(pairs.join("") + (face % 2 ? "M6 6h0" : "")) : String(face);
  return withLabel(makeElement("span", "die", shown), `The die shows ${face}`);
}

/**
 * @param {Film} film
 * @returns {HTMLElement}
 */
function drawKey(film) {
  /** @type {(symbol: HTMLElement, meaning: string) => HTMLElement} */
  const entry = (symbol, meaning) => makeElement("li", "", symbol, meaning);
  const counter = (/** @type {string} */ state) => {
    const drawn = drawCounter(0, "infantry", "");
    drawn.classList.add(state);
    return drawn;
  };
  const arms = [...new Set(film.units.map((unit) => unit.arm))];
  const entries = [
    ...arms.map((arm) => entry(drawCounter(0, arm, ""), arm)),
    entry(drawCounter(0, "infantry", 4), "hits left"),
    ...(film.units.some((unit) => unit.elite) ? [entry(counter("elite"), "elite")] : []),
    entry(drawCinc(0), "CinC"),
    ...film.orders.map((order) => entry(drawOrder(order), order)),
  ];
  if (film.steps.length) {
    entries.push(
      entry(drawOrder("Retreat"), "Retreat"),
      entry(makeElement("b", "alarm", "!"), "goes his own way"),
      entry(drawRunner(0, ""), "runner"),
      entry(counter("wavers"), "wavers"),
      entry(counter("routed"), "routs"),
    );
  }
  const swatch = (/** @type {string} */ look) => makeElement("span", `swatch ${look}`);
  const looks = new Set(film.ground.flatMap(looksOf));
  const hasExits = film.places.some((place) => place.exit !== null);
  const isAiming = (/** @type {Brigade} */ it) => it.objective !== null && film.places[it.objective].exit !== it.side;
  /** Each is shown only if the field has it. @type {[boolean, HTMLElement, string][]} */
  const features = [
    [hasExits && film.steps.length > 0, counter("exited"), "leaves the field"],
    [film.brigades.some((brigade) => brigade.due), makeElement("span", "swatch due side-0"), "still to come"],
    [film.places.some((place) => place.exit === null), drawFlag(0), "holds a place (its points)"],
    [hasExits, drawExit(0), "exit (points a unit)"],
    [film.brigades.some(isAiming), drawObjective(0), "objective"],
    [film.places.some((place) => place.cover) || looks.has("cover"), swatch("cover"), "cover"],
    [looks.has("costly"), swatch("costly"), "slow going"],
    [looks.has("narrow"), swatch("narrow"), "limited room"],
    [looks.has("impassable"), swatch("impassable"), "impassable"],
  ];
  entries.push(...features.filter(([isThere]) => isThere).map(([, symbol, meaning]) => entry(symbol, meaning)));
  const key = makeElement("ul", "key", ...entries);
  key.ariaLabel = "Key";
  return key;
}
