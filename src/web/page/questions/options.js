// The controls that say how a question is asked. They change nothing in the battle.

import { asChoices, button, capital, h, labeled, select, valueOf } from "../dom.js";
import { valuesOfSort } from "../forms/condition.js";
import { listAt, namesAt } from "../forms/tree.js";
import { freshEngagement, keptBattles } from "../keep/store.js";
import { catalog, save, state } from "../state.js";
import { anyoneThinks, supposedFacts } from "./score.js";

/** How well a CinC can think, as the battles that he imagines in a turn. */
export const THINKERS = [["60", "a little"], ["250", "well"], ["1000", "hard"]];

const setOption = (/** @type {string} */ name) => (/** @type {string} */ value) => {
  state.battle.asking.options[name] = value;
  save(false);
};

/**
 * @param {string} name
 * @param {string} label
 * @param {string[][]} choices
 * @returns {Shape}
 */
export function listOption(name, label, choices) {
  return labeled(label, select({ name }, state.battle.asking.options[name], choices, setOption(name)));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {number} min
 * @returns {Shape}
 */
export function numberOption(name, label, min) {
  const onchange = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    // The browser says what is wrong, and the option stays as it was.
    if (input.reportValidity()) setOption(name)(String(input.valueAsNumber));
  };
  return labeled(label, h("input", { name, type: "number", required: true, min, max: 1e14, value: state.battle.asking.options[name], onchange }));
}

const counts = (/** @type {number[]} */ ...all) => all.map((count) => [String(count), count.toLocaleString("en-US")]);

export const thoughtCountOption = () => listOption("thoughtCount", "Battles", counts(100, 250, 1000, 4000));
export const countOption = () => (anyoneThinks() ? thoughtCountOption() : listOption("count", "Battles", counts(500, 2000, 10_000, 100_000, 1_000_000)));
export const campaignCountOption = () => listOption("campaigns", "Campaigns", counts(20, 100, 500, 2000, 10_000));
export const seedOption = () => numberOption("seed", "Seed", 0);
export const armyOption = (label = "For") => listOption("army", label, namesAt(["army"]).map((name, at) => [String(at + 1), name]));
export const metricOption = () => listOption("metric", "Measure", catalog.metrics.map((it) => [it.name, it.label]));

/** @returns {Shape} */
export function thinkingOption() {
  const thinkers = THINKERS.map(([value, how]) => [value, `think ${how}`]);
  return listOption("thinking", "The CinCs", [["", "are as the battle says"], ["0", "follow scripts"], ...thinkers]);
}

/** @returns {string[][]} Each brigadier, as his army's number and his name. */
export function brigadierChoices() {
  return namesAt(["army"]).flatMap((army, side) =>
    listAt(["army", side, "brigade"]).flatMap((it) => (it?.brigadier ? [[`${side + 1} ${it.brigadier}`, `${it.brigadier} of ${army}`]] : [])),
  );
}

/** @returns {Child} */
export function supposeControls() {
  const one = (/** @type {ReturnType<typeof supposedFacts>[0]} */ { fact, key, value }) => {
    const suppose = (/** @type {string} */ to) => {
      state.battle.asking.given[key] = to;
      save(false);
    };
    const values = valuesOfSort(fact.sort);
    const choices = fact.sort === "flag" ? [["false", "no"], ["true", "yes"]] : values && asChoices(values);
    const number = h("input", { type: "number", step: "any", value, onchange: (/** @type {Event} */ event) => suppose(valueOf(event)) });
    return labeled(capital(fact.words.replace("…", () => key.slice(fact.name.length + 2, -2))), choices ? select({}, value, choices, suppose) : number);
  };
  const facts = supposedFacts();
  return facts.length > 0 && h("fieldset", { key: "suppose" }, h("legend", {}, "Suppose"), h("div.options", {}, facts.map(one)));
}

/** @returns {Engagement[]} The designer's own campaign. It starts as this battle alone. */
export function engagements() {
  const listed = state.battle.asking.engagements;
  return listed.length ? listed.map(freshEngagement) : [{ name: "", text: null, id: null, repeat: "4" }];
}

/** @returns {Shape} */
export function engagementControls() {
  const listed = engagements();
  const setList = (/** @type {Engagement[]} */ to) => {
    state.battle.asking.engagements = to;
    save(true);
  };
  const others = keptBattles().filter(({ id }) => id !== state.battle.id);
  const sources = [{ name: "", text: null, id: null }, ...others, ...catalog.scenarios.map(({ title, text }) => ({ name: title, text, id: null }))];
  const row = (/** @type {Engagement} */ it, /** @type {number} */ at) => {
    const isIt = (/** @type {Omit<Engagement, "repeat">} */ source) => source.text === it.text && source.id === it.id;
    const all = sources.some(isIt) ? sources : [...sources, it];
    const choose = (/** @type {string} */ number) => {
      const { name, text, id } = all[Number(number)];
      setList(listed.with(at, { ...it, name, text, id }));
    };
    const choices = all.map((source, number) => [String(number), source.text === null ? "This battle" : source.name + (source.id ? " (yours)" : "")]);
    const onchange = (/** @type {Event} */ event) => setList(listed.with(at, { ...it, repeat: valueOf(event) }));
    return h(
      "div.clause",
      {},
      select({ "aria-label": `Battle ${at + 1}`, class: "fact" }, String(all.findIndex(isIt)), choices, choose),
      labeled("Times", h("input", { type: "number", min: 1, value: it.repeat, onchange })),
      button("✕", () => setList(listed.toSpliced(at, 1)), { "aria-label": "Leave this battle out", class: "slight", disabled: listed.length === 1 }),
    );
  };
  const add = button("Add a battle", () => setList([...listed, { ...listed[listed.length - 1] }]));
  const help = h("small", {}, "A man carries his rating from battle to battle by his army's name and his own.");
  return h("fieldset", { key: "engagements" }, h("legend", {}, "The battles, in order"), listed.map(row), h("p", {}, add), help);
}
