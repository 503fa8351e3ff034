// The settings that a study can vary, in the designer's words.

import { button, capital, h, labeled, select, valueOf } from "../dom.js";
import { wordsOf } from "../forms/controls.js";
import { listAt, settingAt, shownAt, valueAt } from "../forms/tree.js";
import { catalog, save, state } from "../state.js";

/** @typedef {{key: string, label: string, words?: string[], now?: number, from: number, to: number}} Variable */

/** A sweep fights every mix of values, and a search only some. @type {Record<string, number>} */
const MOST_DIALS = { sweep: 4, tune: 8 };
/** A longer range is covered in even strides. */
const MOST_VALUES = 13;

/**
 * @param {Path} path
 * @returns {string} Its key. A thing goes by its name if the text gives one, so that the key stays with it.
 */
function keyFor(path) {
  const word = (/** @type {string} */ name) => (/^[a-z_]+$/i.test(name) ? name : JSON.stringify(name));
  const part = (/** @type {string | number} */ step, /** @type {number} */ at) => {
    if (typeof step === "string") return step === "*" ? step : word(step);
    const name = ["brigade", "place", "adjust"].includes(String(path[at - 1])) && valueAt(state.described?.tree, [...path.slice(0, at + 1), "name"]);
    return typeof name === "string" ? word(name) : step + 1;
  };
  return path.map(part).join(".");
}

/**
 * @param {Path} path
 * @param {string} label
 * @param {number} [reach] How far it is usually varied, each way.
 * @param {number} [otherwise] Its value if the text gives none.
 * @returns {Variable[]}
 */
function variable(path, label, reach = 2, otherwise) {
  const setting = settingAt(path);
  const [key, now, { type, low = -20, high = 20 }] = [keyFor(path), Number(shownAt(path) ?? setting.default ?? otherwise), setting.kind];
  const words = type === "flag" ? ["false", "true"] : wordsOf(setting);
  if (words) return [{ key, label, words, from: 0, to: 0 }];
  if (!["whole", "number", "formula"].includes(type) || Number.isNaN(now)) return [];
  const span = Number.isInteger(now) ? reach : Math.abs(now) / 2;
  const highest = setting.key === "rating" ? Number(shownAt(["rules", "max_rating"])) : high;
  const [from, to] = [Math.max(low, now - span), Math.min(highest, now + span)].map((it) => Number(it.toPrecision(6)));
  return [{ key, label, now, from, to }];
}

/**
 * @param {Tree} army
 * @param {number} side
 * @returns {Variable[]}
 */
function variablesOfArmy(army, side) {
  const ofBrigade = (/** @type {Tree} */ brigade, /** @type {number} */ at) => {
    const [path, name] = [["army", side, "brigade", at], `${army.name}, ${brigade.name}`];
    const cap = state.loaded?.characters.find((it) => it.name === brigade.character)?.max_rating ?? Infinity;
    const units = listAt([...path, "units"]).map((_, unit) => [...path, "units", unit]);
    const count = (/** @type {Path} */ unit, /** @type {number} */ number) => {
      const isRepeated = units.slice(0, number).some((other) => shownAt([...other, "type"]) === shownAt([...unit, "type"]));
      return isRepeated ? [] : variable([...unit, "count"], `${name}: how many ${shownAt([...unit, "name"]) ?? shownAt([...unit, "type"])}`);
    };
    return [
      ...units.flatMap(count),
      ...(brigade.brigadier ? variable([...path, "rating"], `${name}: the rating of ${brigade.brigadier}`, 20, 1).map((it) => ({ ...it, to: Math.min(it.to, cap) })) : []),
      ...variable([...path, "arrives"], `${name}: the turn of its arrival`),
    ];
  };
  const own = (/** @type {"plan" | "strategy"} */ noun, /** @type {BuiltIn[]} */ all) => [
    { key: `army.${side + 1}.${noun}`, label: `${army.name}: its ${noun}`, words: all.map((it) => it.name).filter((it) => it !== "perfect"), from: 0, to: 0 },
    ...Object.entries(army[noun].params ?? {}).flatMap(([name, now]) => variable(["army", side, `${noun}_params`, name], `${army.name}: the number ${name.replaceAll("_", " ")} of its ${noun}`, 2, Number(now))),
  ];
  return [
    ...variable(["army", side, "modifier"], `${army.name}: added to its brigadiers' rolls`),
    ...variable(["army", side, "cinc", "speed"], `${army.name}: the speed of its CinC`),
    ...army.brigade.flatMap(ofBrigade),
    ...own("plan", catalog.plans),
    ...own("strategy", catalog.strategies),
  ];
}

const labelOf = (/** @type {string} */ title, /** @type {string} */ key) => `${title}: ${key.replaceAll("_", " ")}`;

/** @returns {(Variable & {heading: string})[]} */
export function allVariables() {
  const { inForce, idle } = state.loaded ?? { inForce: null, idle: {} };
  if (!inForce) return [];
  const under = (/** @type {string} */ heading, /** @type {Variable[]} */ all) => all.map((it) => ({ ...it, heading }));
  const switches = (/** @type {Path} */ table, /** @type {string} */ title) =>
    (settingAt(table).kind.settings ?? []).filter(({ key }) => !(key in idle)).flatMap(({ key }) => variable([...table, key], labelOf(title, key)));
  return [
    ...inForce.army.flatMap((/** @type {Tree} */ army, /** @type {number} */ side) => under(army.name, variablesOfArmy(army, side))),
    ...under("The battle", [
      ...variable(["turns"], "The last turn", 3),
      ...listAt(["field", "place"]).flatMap((place, at) => variable(["field", "place", at, "points"], `The points for ${place.name}`, 3)),
    ]),
    ...under("The command rules", [
      ...listAt(["rules", "adjust"]).flatMap((row, at) => variable(["rules", "adjust", at, "add"], `Rules: what ${row.name ?? `adjustment ${at + 1}`} adds`)),
      ...Object.keys(inForce.rules.params ?? {}).flatMap((name) => variable(["rules", "params", name], `Rules: the number ${name}`)),
      ...switches(["rules"], "Rules"),
    ]),
    ...under("The types of unit", Object.keys(inForce.types ?? {}).flatMap((name) => switches(["types", name], capital(name)))),
    ...under("Movement and combat", switches(["battle"], "Battle model")),
  ];
}

/** @returns {Record<string, string>} By key. A study of all the rules also steps some that no dial can vary. */
export function settingNames() {
  const rules = (settingAt(["rules"]).kind.settings ?? []).map(({ key }) => [`rules.${key}`, labelOf("Rules", key)]);
  const delays = listAt(["rules", "result"]).map(({ name }, at) => [`rules.result.${name ?? at + 1}.turns`, `Rules: the delay of ${name ?? `result ${at + 1}`}`]);
  return Object.fromEntries([...rules, ...delays, ...allVariables().map(({ key, label }) => [key, label])]);
}

const asDial = (/** @type {Variable} */ { key, from, to }) => ({ key, from: String(from), to: String(to) });

/**
 * @param {string} question
 * @param {Variable[]} all
 * @returns {Dial[]} Those that the designer chose and that are still there, or else the usual ones.
 */
function dialsOf(question, all) {
  const chosen = state.battle.asking.dials[question]?.filter(({ key }) => all.some((it) => it.key === key));
  if (chosen?.length) return chosen;
  const usual = question === "sweep" ? [/^rules\.modifier$/] : [/^army\.1\..*\.count$/, /^army\.2\..*\.count$/, /^army\.1\.modifier$/, /^army\.2\.modifier$/];
  return usual.flatMap((pattern) => all.find(({ key }) => pattern.test(key)) ?? []).map(asDial);
}

/**
 * @param {string} question
 * @returns {string[]} Each is `KEY=VALUES`.
 */
export function variations(question) {
  const all = allVariables();
  return dialsOf(question, all).map(({ key, from, to }) => {
    const [words, low, high] = [all.find((it) => it.key === key)?.words, Number(from), Number(to)];
    if (words) return `${key}=${words.join(",")}`;
    const isWhole = Number.isInteger(low) && Number.isInteger(high);
    // The engine says what is wrong with a range that is none.
    if (!(high > low) || (isWhole && high - low < MOST_VALUES)) return `${key}=${from}..${to}`;
    return `${key}=${from}..${to}:${isWhole ? Math.ceil((high - low) / (MOST_VALUES - 1)) : Number(((high - low) / 4).toPrecision(6))}`;
  });
}

/**
 * @param {string} question
 * @returns {Shape}
 */
export function dialControls(question) {
  const all = allVariables();
  const dials = dialsOf(question, all);
  const unused = all.filter(({ key }) => dials.every((it) => it.key !== key));
  const setDials = (/** @type {Dial[]} */ to) => {
    state.battle.asking.dials[question] = to;
    save(true);
  };
  const row = (/** @type {Dial} */ dial, /** @type {number} */ at) => {
    const choices = all.filter((it) => it.key === dial.key || unused.includes(it));
    const choose = (/** @type {string} */ key) => setDials(dials.with(at, asDial(choices.find((it) => it.key === key) ?? choices[0])));
    const end = (/** @type {"from" | "to"} */ part) => {
      const onchange = (/** @type {Event} */ event) => setDials(dials.with(at, { ...dial, [part]: valueOf(event) }));
      return labeled(capital(part), h("input", { type: "number", step: "any", value: dial[part], onchange }));
    };
    const words = all.find((it) => it.key === dial.key)?.words;
    const remove = button("✕", () => setDials(dials.toSpliced(at, 1)), { "aria-label": "Leave this setting alone", class: "slight", disabled: dials.length === 1 });
    const chooser = select({ "aria-label": `Setting ${at + 1}`, class: "fact" }, dial.key, choices.map((it) => [it.key, it.label, it.heading]), choose);
    return h("div.clause", {}, chooser, words ? h("i", {}, words.join(", ")) : [end("from"), end("to")], remove);
  };
  const isFull = dials.length >= MOST_DIALS[question];
  const add = isFull ? h("small", {}, `At most ${dials.length} settings can be varied at once.`) : button("Vary another setting", () => setDials([...dials, asDial(unused[0])]), { disabled: !unused.length });
  return h("fieldset", { key: "dials" }, h("legend", {}, "What may change"), dials.map(row), h("p", {}, add));
}
