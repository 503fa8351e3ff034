// Mistakes in the text. Each shows beside its control, and the first also in the bar, with a way to get there.

import { button, capital, h, typeset } from "../dom.js";
import { showView, state } from "../state.js";

/**
 * @param {Path} path
 * @returns {string} The id of its control.
 */
export function idOf(path) {
  return ["at", ...path].map((step) => encodeURIComponent(step)).join("/");
}

/**
 * @param {Problem} problem
 * @returns {Child[]}
 */
export function sayProblem({ cause, fix }) {
  return [...typeset(capital(cause)), ". ", h("i", {}, ...typeset(capital(fix)), /[?.]$/.test(fix) ? "" : ".")];
}

/**
 * @param {Problem[]} problems
 * @returns {Child}
 */
export function problemList(problems) {
  return problems.length > 0 && h("ul.problems", { role: "alert" }, problems.map((it) => h("li", {}, sayProblem(it))));
}

/**
 * @param {Path} path
 * @param {boolean} [andWithin]
 * @returns {Problem[]}
 */
export function mistakesAt(path, andWithin = true) {
  const isHere = (/** @type {Path} */ its) => path.every((step, at) => its[at] === step) && (andWithin || its.length === path.length);
  return state.described?.mistakes.filter((it) => it.path && isHere(it.path)) ?? [];
}

/**
 * @param {number} line
 * @returns {void}
 */
export function goToLine(line) {
  showView("text");
  queueMicrotask(() => {
    const text = document.getElementById("text");
    if (!(text instanceof HTMLTextAreaElement)) return;
    const lines = text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, it) => length + it.length + 1, 0);
    text.focus();
    text.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    text.scrollTop = ((line - 5) * text.scrollHeight) / lines.length;
  });
}

/**
 * Shows the control of a mistake, or its line if it has none.
 * @param {Problem} mistake
 * @returns {void}
 */
function goToMistake({ path, line }) {
  if (!path?.length || state.battle.view === "text") return goToLine(line ?? 1);
  const isOfPlans = path[0] === "army" && /^(plan|strategy)/.test(String(path[2]));
  const depth = { army: path[2] === "brigade" && path.length > 3 ? 4 : 2, field: typeof path[2] === "number" && path[1] !== "sectors" ? 3 : 0 };
  state.selection = path.slice(0, Reflect.get(depth, path[0]) ?? 0);
  showView(isOfPlans ? "plans" : ["rules", "battle", "types"].includes(String(path[0])) ? "rules" : "field");
  queueMicrotask(() => {
    const [own, list] = [path, path.slice(0, -1)].map((it) => document.getElementById(idOf(it)));
    const control = own ?? (typeof path.at(-1) === "number" ? list : null);
    if (control) focusOn(control);
    else goToLine(line ?? 1);
  });
}

/**
 * @param {HTMLElement} element
 * @returns {void}
 */
export function focusOn(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  element.focus();
}

/** @returns {Child} */
export function firstMistake() {
  const [first, ...others] = state.described?.mistakes ?? [];
  const more = others.length > 0 && ` There ${others.length === 1 ? "is 1 more mistake" : `are ${others.length} more mistakes`}.`;
  return first && h("div.mistake", { key: "mistake", role: "alert" }, h("p", {}, sayProblem(first), more), button("Show me", () => goToMistake(first)));
}
