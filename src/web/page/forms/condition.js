// A condition, put together from lists. One that is too intricate for that is typed.

import { asChoices, button, h, removeButton, select, valueOf } from "../dom.js";
import { edit } from "../editing.js";
import { catalog, redraw } from "../state.js";
import { characterNames, fieldOf, ordersInForce } from "./controls.js";
import { idOf } from "./problems.js";
import { listAt, namesAt, setAt, settingAt, shownAt } from "./tree.js";

/** @typedef {{fact: Fact, about: string, sign: string, value: string}} Clause A flag has the sign `not`, or none. */

const COMPARISONS = [["==", "is"], ["!=", "is not"], [">", "is over"], [">=", "is at least"], ["<", "is under"], ["<=", "is at most"]];
const CLAUSE = /^(not )?(\w+)(?:\('([^']*)'\))?(?: *(==|!=|<=|>=|<|>) *('[^']*'|-?[\w.%]+))?$/;

/** The conditions that the user would rather type, by id. @type {Set<string>} */
const typedConditions = new Set();

/**
 * @param {string} sort
 * @param {number | null} [army] Whose brigades it may name. Null stands for both.
 * @returns {string[] | null} What a fact of that sort can be. Null for a number or a flag.
 */
export function valuesOfSort(sort, army = null) {
  /** @type {Record<string, () => string[]>} */
  const lists = {
    order: () => [...ordersInForce(), "retreat"],
    character: characterNames,
    holder: () => ["us", "enemy", "nobody"],
    sector: () => listAt(["field", "sectors"]).map(String),
    place: () => namesAt(["field", "place"]),
    brigade: () => [...new Set((army === null ? [0, 1] : [army]).flatMap((it) => namesAt(["army", it, "brigade"])))],
  };
  return lists[sort]?.() ?? null;
}

/**
 * @param {string} name
 * @returns {string} As a condition takes it.
 */
export function quoted(name) {
  return name.includes("'") ? `"${name}"` : `'${name}'`;
}

/**
 * @param {string} text
 * @param {Fact[]} facts
 * @param {number | null} army
 * @returns {{clauses: Clause[], joint: string} | null} Null unless it is simple clauses with one kind of joint.
 */
function clausesOf(text, facts, army) {
  const joint = / or /.test(text) ? "or" : "and";
  const clauses = (text.trim() ? text.trim().split(` ${joint} `) : []).map((piece) => {
    const [, not, name, about = "", sign = "", written = ""] = CLAUSE.exec(piece.trim()) ?? [];
    const fact = facts.find((it) => it.name === name);
    if (!fact || (fact.sort === "flag" ? sign : not || !sign)) return null;
    const [value, values] = [written.replace(/^'|'$/g, ""), valuesOfSort(fact.sort, army)];
    return values && !values.includes(value) ? null : { fact, about, sign: not ? "not" : sign, value };
  });
  return clauses.every((it) => it !== null) ? { clauses, joint } : null;
}

/**
 * @param {Clause} clause
 * @returns {string}
 */
function textOfClause({ fact, about, sign, value }) {
  const subject = fact.name + (fact.takes ? `(${quoted(about)})` : "");
  if (fact.sort === "flag") return sign ? `not ${subject}` : subject;
  const isBare = fact.sort === "number" || (!["brigade", "sector"].includes(fact.sort) && /^[a-z]+$/.test(value));
  return `${subject} ${sign} ${isBare ? value : quoted(value)}`;
}

/**
 * @param {Fact} fact
 * @param {number | null} army
 * @returns {Clause}
 */
function freshClause(fact, army) {
  const sign = { flag: "", number: ">=" }[fact.sort] ?? "==";
  return { fact, about: valuesOfSort(fact.takes ?? "", army)?.[0] ?? "", sign, value: valuesOfSort(fact.sort, army)?.[0] ?? "1" };
}

/**
 * @param {Clause} clause
 * @param {Fact[]} facts
 * @param {number | null} army
 * @param {(parts: Partial<Clause> | null) => void} change Null removes it.
 * @returns {Child[]}
 */
function clauseControls(clause, facts, army, change) {
  const { fact, about, sign, value } = clause;
  const [values, set] = [valuesOfSort(fact.sort, army), (/** @type {string} */ part) => (/** @type {string} */ to) => change({ [part]: to })];
  const signs = fact.sort === "flag" ? [["", "yes"], ["not", "no"]] : values ? COMPARISONS.slice(0, 2) : COMPARISONS;
  const chooseFact = (/** @type {string} */ name) => change(freshClause(facts.find((it) => it.name === name) ?? fact, army));
  const number = { type: "text", "aria-label": "Value", value, size: 6, onchange: (/** @type {Event} */ event) => set("value")(valueOf(event).trim() || "0") };
  return [
    select({ "aria-label": "Fact", class: "fact" }, fact.name, facts.map((it) => [it.name, it.name === "character" ? "his character" : it.words]), chooseFact),
    fact.takes && select({ "aria-label": "Which" }, about, asChoices(valuesOfSort(fact.takes, army) ?? []), set("about")),
    select({ "aria-label": "Comparison" }, sign, signs, set("sign")),
    fact.sort !== "flag" && (values ? select({ "aria-label": "Value" }, value, asChoices(values), set("value")) : h("input", number)),
    removeButton("✕", () => change(null), { "aria-label": "Remove this test", class: "slight" }),
    h("small", {}, fact.help),
  ];
}

/**
 * @param {Path} path
 * @param {string} label
 * @param {string} scope Where it stands, which decides the facts that it may ask for.
 * @returns {Shape}
 */
export function conditionControl(path, label, scope) {
  const [id, text, army] = [idOf(path), String(shownAt(path) ?? ""), path[0] === "army" ? Number(path[1]) : null];
  const facts = catalog.facts.filter((it) => it.scopes.includes(scope) && valuesOfSort(it.takes ?? "", army)?.length !== 0);
  const write = (/** @type {string} */ to) => edit((tree) => setAt(tree, path, to.trim() || undefined));
  const simple = clausesOf(text, facts, army);
  const toggle = () => {
    if (!typedConditions.delete(id)) typedConditions.add(id);
    redraw();
  };
  if (!simple || typedConditions.has(id)) {
    const input = h("input.code", { id, type: "text", value: text, spellcheck: "false", autocapitalize: "off", onchange: (/** @type {Event} */ event) => write(valueOf(event)) });
    const known = h("details", {}, h("summary", {}, "The facts that it may use"), h("ul", {}, facts.map((it) => h("li", {}, h("code", {}, it.name), ` ${it.help}`))));
    const help = ["Join tests with and, or, not and brackets. ", simple && button("Choose from lists", toggle, { id: `${id}/way`, class: "slight" }), known];
    return fieldOf(path, label, input, help, "wide");
  }
  const { clauses, joint } = simple;
  // The clauses are read again when the edit's turn comes, since the edit before may have changed them.
  const rewrite = (/** @type {(all: Clause[]) => Clause[]} */ change, /** @type {string} */ by = "") =>
    edit((tree) => {
      const now = clausesOf(String(shownAt(path) ?? ""), facts, army);
      if (now) setAt(tree, path, change(now.clauses).map(textOfClause).join(` ${by || now.joint} `) || undefined);
    });
  const rows = clauses.map((clause, at) => {
    const change = (/** @type {Partial<Clause> | null} */ to) => rewrite((all) => all.flatMap((it, number) => (number !== at ? [it] : to ? [{ ...it, ...to }] : [])));
    const joined = at > 0 && select({ "aria-label": "Joined by" }, joint, asChoices(["and", "or"]), (to) => rewrite((all) => all, to));
    return h("div.clause", {}, joined, clauseControls(clause, facts, army, change));
  });
  const add = button("Add a test", () => rewrite((all) => [...all, freshClause(facts[0], army)]), { id: `${id}/add` });
  const none = clauses.length === 0 && h("i", {}, `(${settingAt(path).otherwise ?? "nothing yet"})`);
  const actions = h("div.actions", {}, none, add, button("Type it instead", toggle, { id: `${id}/way`, class: "slight" }));
  return fieldOf(path, label, h("div", { id, role: "group", "aria-label": label, tabindex: -1 }, rows, actions), "", "wide");
}
