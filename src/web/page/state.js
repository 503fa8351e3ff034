// What the designer has chosen and typed. It is kept in the browser, so that a reload loses nothing.

/**
 * @typedef {object} Gauge
 * @property {string} group
 * @property {string} label
 * @property {string} text
 * @property {[number, number, number] | null} share The value, and the ends of its interval.
 *
 * @typedef {object} Reading
 * @property {Gauge[]} simulated
 * @property {Gauge[]} exact
 * @property {string} command
 *
 * @typedef {object} State
 * @property {string} name
 * @property {string | null} text Null until a scenario is chosen.
 * @property {Record<string, string>} changes The forms' values, by their keys for --set.
 * @property {string} view
 * @property {Record<string, string>} options
 * @property {Reading | null} pinned
 */

const KEY = "idiots-workbench-1";
const OPTIONS = { count: "10000", varies: "strategies", army: "1", war: "", times: "10", campaigns: "2000", battle: "1", whatIf: "", seed: "1" };

/** @returns {Partial<State>} */
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @type {State} */
export const state = { name: "", text: null, changes: {}, view: "results", pinned: null, ...stored(), options: { ...OPTIONS, ...stored().options } };

const edits = () => JSON.stringify([state.text, state.changes]);
let editsSaved = edits();

/**
 * Each tab keeps its own copy. A new tab starts from the one that was edited last.
 * @returns {boolean} Whether the browser took it.
 */
export function save() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(state));
    if (edits() !== editsSaved) localStorage.setItem(KEY, JSON.stringify(state));
    editsSaved = edits();
    return true;
  } catch {
    return false;
  }
}

/** @returns {string[]} Each change as KEY=VALUE. */
export function sets() {
  return Object.entries(state.changes).map(([key, value]) => `${key}=${value}`);
}
