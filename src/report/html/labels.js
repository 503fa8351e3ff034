/* exported shortLabels, makeTips */
/* global makeElement */

/** The letters that fit over a brigade's counters. */
const LONGEST_LABEL = 16;

/**
 * Short labels that tell `names` apart. A long name loses the words that it starts with in common with another, and then
 * its end. Labels that are still alike get their position in front.
 * @param {string[]} names
 * @returns {string[]}
 */
function shortLabels(names) {
  const letters = (/** @type {string} */ text) => [...new Intl.Segmenter().segment(text)].map((it) => it.segment);
  const cut = (/** @type {string} */ text) => {
    const all = letters(text);
    return all.length <= LONGEST_LABEL ? text : `${all.slice(0, LONGEST_LABEL - 1).join("").trimEnd()}\u2026`;
  };
  const cutNames = names.map(cut);
  const labels = names.map((name, at) => {
    const words = name.split(" ");
    const alike = names.filter((_, other) => other !== at && cutNames[other] === cutNames[at]);
    const shared = alike.map((other) => words.findIndex((word, place) => word !== other.split(" ")[place]));
    const dropped = Math.max(0, ...shared);
    return dropped ? cut(`\u2026${words.slice(dropped).join(" ")}`) : cutNames[at];
  });
  const isUnique = (/** @type {string} */ label) => labels.indexOf(label) === labels.lastIndexOf(label);
  return labels.map((label, at) => (isUnique(label) ? label : `${at + 1}. ${label}`));
}

/**
 * Shows the title of whatever is tapped or clicked in `field`, since a finger cannot hover.
 * @param {HTMLElement} field
 * @returns {() => void} Hides it again.
 */
function makeTips(field) {
  const tip = field.appendChild(makeElement("div", "tip"));
  tip.setAttribute("role", "status");
  field.addEventListener("click", (event) => {
    const titled = event.composedPath().filter((it) => it instanceof HTMLElement).filter((it) => it.title);
    tip.replaceChildren(...titled.map((it) => makeElement("p", "", it.title)));
    if (!titled.length) return;
    // On the side of the piece that has more room, and never over it.
    const [piece, whole] = [titled[titled.length - 1], field].map((it) => it.getBoundingClientRect());
    const isAbove = piece.top - whole.top > whole.bottom - piece.bottom;
    const left = piece.left + piece.width / 2 - whole.left - tip.offsetWidth / 2;
    tip.style.left = `${Math.max(0, Math.min(left, field.clientWidth - tip.offsetWidth))}px`;
    tip.style.top = `${(isAbove ? piece.top - tip.offsetHeight - 6 : piece.bottom + 4) - whole.top}px`;
  });
  return () => tip.replaceChildren();
}
