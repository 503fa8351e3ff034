// Reading and changing the scenario's tree by path.

import { refusal } from "../engine/refused.js";
import { catalog, state } from "../state.js";

/** What the text need not spell out. It is copied from what is in force when a part of it is first changed. */
const BORROWED = [/^rules\.(result|career)$/, /^field\.sectors$/, /^army\.\d\.(plan|strategy)$/];

const isTable = (/** @type {Tree} */ it) => typeof it === "object" && it !== null;

/**
 * @param {Tree} tree
 * @param {Path} path
 * @returns {Tree} Undefined if it is not there.
 */
export function valueAt(tree, path) {
  // A unit may be written as its type alone.
  return path.reduce((it, step) => (isTable(it) && Object.hasOwn(it, step) ? it[step] : step === "type" ? it : undefined), tree);
}

/**
 * @param {Tree} tree
 * @param {Path} path
 * @returns {Path | undefined} The start of the path that this tree leaves to its default, if there is one.
 */
function borrowedPart(tree, path) {
  const starts = path.map((_, length) => path.slice(0, length + 1));
  return starts.find((start) => BORROWED.some((it) => it.test(start.join("."))) && !isTable(valueAt(tree, start)));
}

/**
 * @param {Path} path
 * @returns {Tree} What is in force. While the text has a mistake, it is what the text says.
 */
export function shownAt(path) {
  const { tree, loaded } = state.described ?? {};
  const [written, inForce] = [valueAt(tree, path), valueAt(state.loaded?.inForce, path)];
  // Units that are alike are counted together once they are in force, so their positions differ.
  if (path.includes("units")) return written;
  if (path[0] === "field" && borrowedPart(tree, path)) return valueAt(settingAt(path.slice(0, 2)).default, path.slice(2));
  return loaded || borrowedPart(tree, path) ? (inForce ?? written) : written;
}

/**
 * @param {Path} path
 * @returns {Tree[]}
 */
export function listAt(path) {
  const list = shownAt(path);
  return Array.isArray(list) ? list : [];
}

/**
 * @param {Path} path To a list of tables.
 * @returns {string[]}
 */
export function namesAt(path) {
  return listAt(path).map((it, at) => String(it?.name ?? valueAt(state.loaded?.inForce, [...path, at, "name"]) ?? at + 1));
}

/**
 * Makes sure that the text spells out what is at a path.
 * @param {Tree} tree
 * @param {Path} path
 * @returns {void}
 */
export function spellOut(tree, path) {
  const part = borrowedPart(tree, path);
  if (!part) return;
  const copy = structuredClone(part[0] === "field" ? settingAt(part).default : valueAt(state.described?.loaded?.inForce, part));
  if (!copy) throw refusal("these rows cannot be changed while the battle has a mistake", "mend that first");
  if (part[0] === "army") {
    // Its numbers are in the copy, and it is no longer the built-in one.
    copy.name = `my ${copy.name}`;
    delete copy.about;
    setAt(tree, ["army", part[1], `${part[2]}_params`], undefined);
  }
  putAt(tree, part, copy);
}

/**
 * @param {Tree} tree
 * @param {Path} path
 * @param {Tree} value
 * @returns {void}
 */
function putAt(tree, [step, ...rest], value) {
  let child = value;
  if (rest.length) {
    const was = valueAt(tree, [step]);
    child = isTable(was) ? was : typeof was === "string" && typeof step === "number" ? { type: was } : {};
    putAt(child, rest, value);
  }
  // Unlike an assignment, this takes any name that a user may choose.
  Object.defineProperty(tree, step, { value: child, enumerable: true, writable: true, configurable: true });
}

/**
 * @param {Tree} tree
 * @param {Path} path
 * @param {Tree} value Undefined removes it.
 * @returns {void}
 */
export function setAt(tree, path, value) {
  const [parent, step] = [path.slice(0, -1), path[path.length - 1]];
  spellOut(tree, parent);
  if (value !== undefined) putAt(tree, path, value);
  else if (Array.isArray(valueAt(tree, parent))) valueAt(tree, parent).splice(step, 1);
  else if (isTable(valueAt(tree, parent))) delete valueAt(tree, parent)[step];
}

/**
 * @param {Tree} tree
 * @param {Path} path
 * @returns {Tree[]} The list that is there, to be changed in place.
 */
export function editList(tree, path) {
  spellOut(tree, path);
  if (!Array.isArray(valueAt(tree, path))) setAt(tree, path, []);
  return valueAt(tree, path);
}

/**
 * @param {Path} path
 * @returns {Setting} An item of a list has the setting of the list, with the kind of its items.
 */
export function settingAt(path) {
  /** @type {Setting} */
  const whole = { key: "", kind: catalog.schema, help: "", default: null, otherwise: null };
  const inside = (/** @type {Setting} */ it, /** @type {string | number} */ step) =>
    it.kind.of ? { ...whole, key: String(step), kind: it.kind.of } : (it.kind.settings?.find(({ key }) => key === step) ?? whole);
  return path.reduce(inside, whole);
}

/**
 * @param {string} base
 * @param {string[]} taken
 * @returns {string} The base, with a number if it is taken.
 */
export function freeName(base, taken) {
  const isTaken = (/** @type {string} */ name) => taken.some((it) => it.toLowerCase() === name.toLowerCase());
  let name = base;
  for (let number = 2; isTaken(name); number++) name = `${base} ${number}`;
  return name;
}
