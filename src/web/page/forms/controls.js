// A control for any setting, made from the engine's list of settings. Each one edits the text.

import { asChoices, button, capital, h, select, typeset, valueOf } from "../dom.js";
import { edit } from "../editing.js";
import { catalog, notify, state } from "../state.js";
import { idOf, mistakesAt, problemList } from "./problems.js";
import { setAt, settingAt, shownAt } from "./tree.js";

/**
 * @typedef {object} Tailoring
 * @property {string} [label]
 * @property {string} [help]
 * @property {string[][]} [choices] In place of free text. Each is a value and its label.
 * @property {string} [value] What to show, whatever the text says.
 * @property {Tree} [shown] What to show if the text says nothing.
 * @property {(tree: Tree, value: Tree) => Rename[] | void} [write] In place of simply setting the value.
 */

/** @returns {string[]} The orders that can be sent. */
export function ordersInForce() {
  return Object.keys(catalog.orders).filter((order) => order !== "withdraw" || shownAt(["rules", "withdraw"]) === true);
}

/** @returns {string[]} */
export function characterNames() {
  return state.loaded?.characters.map(({ name }) => name) ?? settingAt(["army", 0, "brigade", 0, "character"]).kind.words ?? [];
}

/**
 * @param {Setting} setting
 * @returns {string[] | undefined} Its words, as far as these rules have them.
 */
export function wordsOf({ key, kind }) {
  if (key === "character") return characterNames();
  return kind.words?.filter((word) => word !== "withdraw" || ordersInForce().includes(word));
}

/**
 * What is not a number stays as it was typed, so that the engine can say what is wrong with it.
 * @param {string} typed
 * @param {Kind} kind
 * @returns {Tree}
 */
function fromTyped(typed, kind) {
  const [text, { of }] = [typed.trim(), kind];
  if (text === "") return undefined;
  if (of) return text.split(/,| or | and /).flatMap((item) => fromTyped(item, of) ?? []);
  return ["whole", "number", "formula"].includes(kind.type) && /^[-+]?\d*\.?\d+$/.test(text) ? Number(text) : text;
}

/**
 * @param {Path} path
 * @param {string} label
 * @param {Child} control
 * @param {Child} [help]
 * @param {string} [layout]
 * @returns {Shape}
 */
export function fieldOf(path, label, control, help, layout = "") {
  const [id, mistakes] = [idOf(path), mistakesAt(path)];
  const props = { key: id, class: `${layout} ${mistakes.length ? "wrong" : ""}`.trim() };
  return h("div.field", props, h("label", { for: id }, label), control, h("small", { id: `${id}/help` }, help), problemList(mistakes));
}

/**
 * @param {Path} path
 * @param {Tailoring} [tailoring]
 * @returns {Shape}
 */
export function control(path, tailoring = {}) {
  const setting = settingAt(path);
  const { kind, otherwise } = setting;
  const { label = capital(setting.key.replaceAll("_", " ")), help = setting.help, write = (tree, value) => setAt(tree, path, value) } = tailoring;
  const present = () => tailoring.value ?? shownAt(path) ?? tailoring.shown ?? setting.default ?? "";
  const props = { id: idOf(path), "aria-describedby": `${idOf(path)}/help`, "aria-invalid": mistakesAt(path).length > 0 && "true" };
  const [text, words] = [[present()].flat().join(", "), wordsOf(setting)];
  const commit = (/** @type {string} */ typed) => edit((tree) => write(tree, fromTyped(typed, kind)));
  const choices = tailoring.choices ?? (words && asChoices(words));
  const field = (/** @type {Child} */ it, layout = "") => fieldOf(path, label, it, typeset(help), layout);

  if (choices) return field(select(props, text, otherwise ? [["", `(${otherwise})`], ...choices] : choices, commit), "roomy");
  if (kind.type === "flag") {
    const onchange = (/** @type {Event} */ { target }) => {
      const { checked } = /** @type {HTMLInputElement} */ (target);
      edit((tree) => write(tree, checked));
    };
    return field(h("input", { ...props, type: "checkbox", checked: present() === true, onchange }));
  }
  const typed = { ...props, value: text, placeholder: otherwise?.replace(/[`"]/g, ""), autocomplete: "off", onchange: (/** @type {Event} */ event) => commit(valueOf(event)) };
  if (kind.of && text.length > 24) return field(h("input", { ...typed, type: "text" }), "wide");
  if (setting.key === "about") return field(h("textarea", { ...typed, rows: 3 }), "wide");
  const isAmount = kind.type === "formula" && setting.key === "add" && Number.isFinite(Number(text));
  if (kind.type !== "whole" && kind.type !== "number" && !isAmount) return field(h("input", { ...typed, type: "text" }), "roomy");

  const { low = -Infinity, high = Infinity } = kind;
  const stride = kind.type === "number" && (high <= 1 || !Number.isInteger(Number(text))) ? 0.05 : 1;
  // The value is read when the edit's turn comes, so that quick presses add up.
  const step = (/** @type {number} */ sign) =>
    edit((tree) => {
      const stepped = present() === "" ? low : Math.round((Number(present()) + sign * stride) * 1e6) / 1e6;
      return write(tree, Number.isFinite(stepped) ? Math.max(low, Math.min(high, stepped)) : 0);
    });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    if (valueOf(event) !== text) commit(valueOf(event));
    step(event.key === "ArrowUp" ? 1 : -1);
  };
  const stepper = (/** @type {string} */ sign, /** @type {string} */ word, /** @type {number} */ by) => button(sign, () => step(by), { "aria-label": `${word} ${label}`, tabindex: -1 });
  const number = { role: "spinbutton", "aria-valuemin": kind.low, "aria-valuemax": kind.high, "aria-valuenow": text || null, inputmode: low < 0 ? null : "decimal" };
  return field(h("span.stepper", {}, stepper("−", "Lower", -1), h("input", { ...typed, ...number, type: "text", onkeydown }), stepper("+", "Raise", 1)));
}

/**
 * @param {Path} path To a table.
 * @param {string[]} keys
 * @returns {Shape[]}
 */
export function controls(path, keys) {
  return keys.map((key) => control([...path, key]));
}

/**
 * A name that other things refer to. They follow it when it changes.
 * @param {Path} path
 * @param {string} label
 * @param {Omit<Rename, "from" | "to">} named
 * @param {string[]} others The names that it must differ from.
 * @param {(tree: Tree) => void} [first] What to do before the name changes.
 * @returns {Shape}
 */
export function nameControl(path, label, named, others, first) {
  const write = (/** @type {Tree} */ tree, /** @type {Tree} */ to) => {
    const from = String(shownAt(path) ?? "");
    if (to === undefined || others.some((it) => it !== from && it.toLowerCase() === to.toLowerCase())) {
      return notify({ cause: to ? `the name ${to} is taken` : "a name cannot be empty", fix: `it stays ${from} until you give it another` });
    }
    first?.(tree);
    setAt(tree, path, to);
    return [{ ...named, from, to }];
  };
  return control(path, { label, help: "", write });
}

/**
 * A box for a new name, and a button that adds it.
 * @param {string} label
 * @param {(name: string) => void} add
 * @returns {Shape}
 */
export function adder(label, add) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    add(String(new FormData(form).get("name")).trim());
    form.reset();
  };
  const name = h("input", { type: "text", name: "name", required: true, autocomplete: "off" });
  return h("form.actions", { key: label, onsubmit }, h("label.option", {}, h("span", {}, label), name), h("button", { "aria-label": `Add: ${label}` }, "Add"));
}

/**
 * @param {string} title
 * @param {Child[]} children
 * @returns {Shape}
 */
export function fold(title, ...children) {
  return h("details.fold", { key: title }, h("summary", {}, title), children);
}
