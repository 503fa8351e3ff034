// The command rules as rows, with their exact odds beside them.

import { asChoices, button, capital, h, labeled, select } from "../dom.js";
import { edit, editText } from "../editing.js";
import { conditionControl } from "../forms/condition.js";
import { adder, control, controls, fold } from "../forms/controls.js";
import { idOf, problemList } from "../forms/problems.js";
import { ifThen, reading, rowList } from "../forms/rows.js";
import { freeName, listAt, namesAt, setAt, settingAt, shownAt, valueAt } from "../forms/tree.js";
import { answerOrOffer, answers, job } from "../jobs.js";
import { supposeControls } from "../questions/options.js";
import { isQuick, oddsGauges, oddsQuestion, queryFor } from "../questions/score.js";
import { chooseQuestion } from "../questions/view.js";
import { catalog, soundBattle, state } from "../state.js";

const ROLL_KEYS = ["dice", "modifier", "tie", "auto_obey", "auto_fail"];
const RUNNER_KEYS = ["runners", "runner_extra_turns", "runner_lost", "visit", "opening_orders", "stale_runner"];
/** @type {Record<string, string>} */
const OUTCOME_WORDS = {
  obeys: "he obeys",
  delays: "he obeys late",
  willful: "he does as his character wants",
  ignores: "he carries on as before",
  assault: "he assaults",
  oppose: "he opposes",
  hold: "he holds",
  retreat: "he retreats",
  withdraw: "he withdraws",
  reroll: "he rolls again",
  rises: "his rating rises",
  falls: "his rating falls",
  becomes: "his character changes",
  replaced: "a new man takes his post",
};

let chosenRuleSet = "second-edition";

const writtenKeys = (/** @type {Path} */ path) => Object.keys(valueAt(state.described?.tree, path) ?? {});
const liveSwitches = (/** @type {string[]} */ keys) => controls(["rules"], keys.filter((key) => !(key in (state.loaded?.idle ?? {}))));
const keysOf = (/** @type {Path} */ path) => settingAt(path).kind.settings?.map(({ key }) => key) ?? [];
const remover = (/** @type {Path} */ path, /** @type {string} */ label) => button(label, () => edit((tree) => setAt(tree, path, undefined)), { class: "slight" });

/**
 * @param {Path} path To a row.
 * @param {Record<string, string>} only For each key of the row, the one outcome that takes it.
 * @returns {Shape}
 */
function outcomeControl(path, only) {
  const words = (settingAt([...path, "then"]).kind.words ?? []).filter((word) => word !== "withdraw" || shownAt(["rules", "withdraw"]));
  const write = (/** @type {Tree} */ tree, /** @type {Tree} */ then) => {
    setAt(tree, [...path, "then"], then);
    for (const key of Object.keys(only)) if (only[key] !== then) setAt(tree, [...path, key], undefined);
    if (then === "becomes") setAt(tree, [...path, "character"], state.loaded?.characters[0].name);
  };
  return control([...path, "then"], { choices: words.map((word) => [word, OUTCOME_WORDS[word] ?? word]), help: "", write });
}

/** @returns {Child} */
function adjustmentRows() {
  return rowList(["rules", "adjust"], {
    noun: "adjustment",
    sentence: (path, row) => `${Number(row.add) < 0 ? `Take ${-row.add} from` : `Add ${row.add} to`} the roll${row.when ? ` if ${reading([...path, "when"])}` : ""}.`,
    form: (path) => [control([...path, "name"], { help: "" }), conditionControl([...path, "when"], "When", "beforetheroll"), control([...path, "add"])],
    fresh: () => ({ name: freeName("stale news", namesAt(["rules", "adjust"])), when: "journey > 1", add: 1 }),
  });
}

/** @returns {Child} */
function resultRows() {
  return rowList(["rules", "result"], {
    noun: "result",
    addsFirst: true,
    sentence: (path, row) => ifThen(path, OUTCOME_WORDS[row.then] ?? row.then),
    form: (path, row) => [control([...path, "name"], { help: "" }), conditionControl([...path, "when"], "When", "result"), outcomeControl(path, { turns: "delays" }), row.then === "delays" && control([...path, "turns"])],
    fresh: () => ({ name: freeName("dawdles", namesAt(["rules", "result"])), when: "natural == 3", then: "delays" }),
  });
}

/** @returns {Child} */
function careerRows() {
  const sentence = (/** @type {Path} */ path, /** @type {Tree} */ row) =>
    `${row.when ? `If ${reading([...path, "when"])}` : "After every battle"}${row.passes ? `, he rolls. If ${reading([...path, "passes"])}` : ""}, ${OUTCOME_WORDS[row.then] ?? row.then}.`;
  return rowList(["rules", "career"], {
    noun: "career rule",
    sentence,
    form: (path, row) => [
      control([...path, "name"], { help: "" }),
      conditionControl([...path, "when"], "When", "career"),
      conditionControl([...path, "passes"], "His roll passes if", "careerroll"),
      row.passes && control([...path, "dice"]),
      outcomeControl(path, { character: "becomes" }),
      row.then === "becomes" && control([...path, "character"]),
    ],
    fresh: () => ({ name: freeName("learns from victory", namesAt(["rules", "career"])), when: "won", passes: "roll > rating", then: "rises" }),
  });
}

/** @returns {Child} */
function characterForms() {
  const [list, known] = [["rules", "characters"], state.loaded?.characters ?? []];
  const written = writtenKeys(list);
  const names = [...known.map(({ name }) => written.find((it) => it.toLowerCase() === name.toLowerCase()) ?? name), ...written];
  const form = (/** @type {string} */ name) => {
    const [path, inForce] = [[...list, name], known.find((it) => it.name.toLowerCase() === name.toLowerCase())];
    const men = [0, 1].flatMap((side) => listAt(["army", side, "brigade"]).map((it) => it?.character));
    const isAbsent = inForce && ![...men, ...listAt(["rules", "character_table"])].includes(inForce.name);
    const wants = control([...path, "wants"], { shown: inForce?.wants, help: "What he does when he is willful: assault, oppose, hold or retreat. If you list several, one is drawn each time." });
    return h("fieldset", { key: name }, h("legend", {}, capital(name)), isAbsent && h("small", {}, "No brigadier is like this yet. Give him this character under Field, or add it to the character table below."), wants, control([...path, "max_rating"], { shown: inForce?.max_rating }), written.includes(name) && remover(path, `Remove your rules for ${name}`));
  };
  const add = (/** @type {string} */ name) => edit((tree) => setAt(tree, [...list, name, "wants"], valueAt(tree, [...list, name, "wants"]) ?? ["assault", "hold"]));
  return [[...new Set(names)].map(form), adder("A new character", add), liveSwitches(["character_table", "rating_table", "max_rating"])];
}

/**
 * @param {Path} path To a table of named numbers.
 * @returns {Child}
 */
export function numberForms(path) {
  const one = (/** @type {string} */ name) => h("div.with-button", { key: name }, control([...path, name], { label: name }), remover([...path, name], "Remove"));
  return [writtenKeys(path).map(one), adder("A new named number", (name) => edit((tree) => setAt(tree, [...path, name], valueAt(tree, [...path, name]) ?? 1)))];
}

/** @returns {Child} */
function typeForms() {
  const [known, numbers] = [Object.keys(state.loaded?.arms ?? {}), keysOf(["types", "*"]).slice(1)];
  const form = (/** @type {string} */ name, /** @type {number} */ at) => {
    const own = at > 2 && [control(["types", name, "based_on"], { choices: asChoices(known.filter((it) => it !== name)) }), remover(["types", name], `Remove ${name}`)];
    return fold(capital(name), controls(["types", name], numbers), own);
  };
  const add = (/** @type {string} */ name) =>
    edit((tree) => {
      if (!known.includes(name)) setAt(tree, ["types", name, "based_on"], "infantry");
      state.focus = idOf(["types", name, numbers[0]]);
    });
  return [[...new Set([...known, ...writtenKeys(["types"])])].map(form), adder("A new type of unit", add)];
}

/** @returns {Shape} */
function oddsPanel() {
  const query = soundBattle() && queryFor(oddsQuestion());
  const [offer, it] = [query && answerOrOffer("odds", query, isQuick(0), "Work them out"), job("odds")];
  const [, picture] = /<figure[^>]*>(.*?)<\/figure>/s.exec(it.reply?.html ?? "") ?? [];
  const odds = h("div", { class: !answers(it, query) && "stale" }, oddsGauges(), picture && h("figure", { key: "chart", tabindex: 0, html: picture }));
  const inFull = h("p", {}, button("The odds in full", () => chooseQuestion("odds")));
  return h("section.side", { "aria-label": "The exact odds" }, h("h2", {}, "The exact odds"), supposeControls(), offer, problemList(it.problems), odds, inFull);
}

/** @returns {Child} */
export function rulesView() {
  const lay = (/** @type {string} */ name) => name && editText(() => ({ rule_set: name }));
  const ruleSets = catalog.ruleSets.filter(({ name }) => name !== "as-is").map(({ name }) => [name, name]);
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    lay(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("rules")));
  };
  const authors = (/** @type {string} */ key) => writtenKeys(["rules"]).includes(key) && h("p", {}, remover(["rules", key], "Go back to the author's rows"));
  const placed = [...ROLL_KEYS, ...RUNNER_KEYS, "character_table", "rating_table", "max_rating", "params", "characters", "adjust", "result", "career"];
  const roll = h(
    "section",
    {},
    h("h2", {}, "Adjustments to the roll"),
    h("p.aside", {}, "A brigadier wants to roll low. Every row that holds adds to his roll."),
    adjustmentRows(),
    h("h2", {}, "What the roll means"),
    h("p.aside", {}, "The first row that holds decides."),
    resultRows(),
    authors("result"),
    h("h2", {}, "The dice"),
    liveSwitches(ROLL_KEYS),
  );
  const rest = h(
    "section",
    {},
    h("h2", {}, "The other rules"),
    fold("Runners and visits", liveSwitches(RUNNER_KEYS)),
    fold("Characters and ratings", characterForms()),
    fold("Careers", careerRows(), authors("career")),
    fold("Named numbers", numberForms(["rules", "params"])),
    fold("Other rulings", liveSwitches(keysOf(["rules"]).filter((key) => !placed.includes(key)))),
    fold("Fire, melee and morale", controls(["battle"], keysOf(["battle"]))),
    fold("Types of unit", typeForms()),
    fold(
      "Ready-made rules",
      h("ul", {}, catalog.ruleSets.slice(1).map(({ name, about }) => h("li", {}, h("b", {}, name), `: ${about}`))),
      h("form.actions", { onsubmit }, labeled("Rule set", select({ name: "rules" }, chosenRuleSet, ruleSets, (name) => (chosenRuleSet = name))), h("button", {}, "Lay it over these rules")),
    ),
  );
  return h("div.columns.rulebook", {}, roll, oddsPanel(), rest);
}
