// A list of rules. Each reads as a sentence, and unfolds to be edited.

import { button, h, removeButton } from "../dom.js";
import { edit, editToRemove } from "../editing.js";
import { state } from "../state.js";
import { idOf, mistakesAt, problemList } from "./problems.js";
import { editList, listAt, setAt, settingAt, shownAt } from "./tree.js";

/**
 * @typedef {object} RowKind
 * @property {string} noun
 * @property {(path: Path, row: Tree) => string} sentence
 * @property {(path: Path, row: Tree) => Child} form
 * @property {() => Tree} fresh
 * @property {boolean} [addsFirst] For a list in which the first row that holds decides.
 */

/**
 * @param {Path} path
 * @returns {string | null} The condition there in plain words, or as written while the text has a mistake.
 */
export function reading(path) {
  return state.described?.loaded?.readings[path.join(".")] ?? shownAt(path) ?? null;
}

/**
 * @param {Path} path To a row.
 * @param {string} then
 * @returns {string} For a list in which the first row that holds decides.
 */
export function ifThen(path, then) {
  const when = reading([...path, "when"]);
  return `${when ? `If ${when}` : path.at(-1) === 0 ? "Always" : "Otherwise"}, ${then}.`;
}

/**
 * @param {Path} path
 * @param {RowKind} kind
 * @returns {Child[]}
 */
export function rowList(path, { noun, sentence, form, fresh, addsFirst }) {
  const [rows, { least = 0, most = Infinity }, addId] = [listAt(path), settingAt(path).kind, `${idOf(path)}/add`];
  const changing = (/** @type {(rows: Tree[]) => string} */ how) => (/** @type {Tree} */ tree) => {
    const list = editList(tree, path);
    state.focus = how(list);
    // Without this key the author's careers would come back.
    if (list.length === 0 && path.at(-1) !== "career") setAt(tree, path, undefined);
  };
  const item = (/** @type {Tree} */ row, /** @type {number} */ at) => {
    const own = [...path, at];
    const mover = (/** @type {string} */ label, /** @type {number} */ to) => {
      const move = (/** @type {Tree[]} */ list) => (list.splice(to, 0, ...list.splice(at, 1)), idOf([...path, to]));
      return button(label, () => edit(changing(move)), { disabled: to < 0 || to >= rows.length });
    };
    const remove = removeButton(`Remove this ${noun}`, () => editToRemove(path, changing((list) => (list.splice(at, 1), addId))), { disabled: rows.length <= least });
    const summary = h("summary", { id: idOf(own) }, typeof row?.name === "string" && h("b", {}, `${row.name}. `), sentence(own, row ?? {}));
    const actions = h("div.actions", {}, mover("Earlier", at - 1), mover("Later", at + 1), remove);
    const body = h("div.row-form", {}, problemList(mistakesAt(own, false)), form(own, row ?? {}), actions);
    return h("li", { class: mistakesAt(own).length > 0 && "wrong" }, h("details", {}, summary, body));
  };
  const add = (/** @type {Tree[]} */ list) => {
    const at = addsFirst ? 0 : list.length;
    list.splice(at, 0, fresh());
    return idOf([...path, at]);
  };
  const addButton = button(`Add ${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`, () => edit(changing(add)), { id: addId, disabled: rows.length >= most });
  return [h("ol.rows", { id: idOf(path), tabindex: -1 }, rows.map(item)), problemList(mistakesAt(path, false)), h("p", {}, addButton)];
}
