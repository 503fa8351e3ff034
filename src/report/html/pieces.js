/* exported drawCounter, drawOrder, drawCinc, drawRunner, drawPlace, drawDie, drawKey */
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
 * @param {Film["places"][number]} place
 * @param {number | null} holder
 * @returns {HTMLElement}
 */
function drawPlace(film, place, holder) {
  const flag = holder === null ? [] : [drawFlag(holder)];
  const name = place.points ? `${place.name} (${place.points})` : place.name;
  const held = holder === null ? "held by nobody" : `held by ${film.armies[holder].name}`;
  const label = `${place.name}: ${held}, worth ${place.points}${place.cover ? ", gives cover" : ""}`;
  return withLabel(makeElement("span", "place", ...flag, name), label);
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
    ...["Assault", "Oppose", "Hold"].map((order) => entry(drawOrder(order), order)),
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
  if (film.places.length) entries.push(entry(drawFlag(0), "holds a place (its points)"));
  if (film.places.some((place) => place.cover)) entries.push(entry(makeElement("span", "swatch cover"), "cover"));
  const key = makeElement("ul", "key", ...entries);
  key.ariaLabel = "Key";
  return key;
}
