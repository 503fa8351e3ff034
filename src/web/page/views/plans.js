// Each CinC's plan, which says what he wants, and his strategy, which says how he tells them.

import { asChoices, button, capital, h } from "../dom.js";
import { edit } from "../editing.js";
import { conditionControl } from "../forms/condition.js";
import { control, controls, fold, wordsOf } from "../forms/controls.js";
import { ifThen, rowList } from "../forms/rows.js";
import { namesAt, setAt, settingAt, shownAt, valueAt } from "../forms/tree.js";
import { catalog, state } from "../state.js";
import { numberForms } from "./rules.js";

/** @type {Record<string, string>} */
const SCRIPT_WORDS = {
  opening: "want his opening order",
  present: "leave him as he is",
  ride: "ride to him",
  runner: "send a runner",
  wait: "wait",
};

const scriptWords = (/** @type {Tree} */ word) => SCRIPT_WORDS[word] ?? `want ${capital(String(word))}`;

/**
 * @param {number} side
 * @param {"plan" | "strategy"} noun
 * @param {BuiltIn[]} builtIn
 * @returns {Child}
 */
function scriptForm(side, noun, builtIn) {
  const [path, numbers, key] = [["army", side, noun], ["army", side, `${noun}_params`], noun === "plan" ? "want" : "do"];
  const written = valueAt(state.described?.tree, path) ?? settingAt(path).default;
  const isOwn = typeof written === "object";
  const write = (/** @type {Tree} */ tree, /** @type {Tree} */ name) => {
    setAt(tree, path, name);
    setAt(tree, numbers, undefined);
  };
  const about = String(shownAt([...path, "about"]) ?? "");
  // A list would discard a script of the army's own at the touch of an arrow key.
  const replace = button(`Replace it with a ready-made ${noun}`, () => edit((tree) => write(tree, settingAt(path).default)), { class: "slight" });
  const chooser = isOwn ? h("p", {}, `Its own ${noun}. ${about} `, replace) : control(path, { choices: asChoices(builtIn.map(({ name }) => name)), value: String(written), help: about, write });
  // A number that the army gives its script overrules the script's own, so that is the one to edit.
  const given = Object.entries(valueAt(state.loaded?.inForce, [...path, "params"]) ?? {}).filter(([name]) => !isOwn || valueAt(state.described?.tree, [...numbers, name]) !== undefined);
  const number = (/** @type {[string, Tree]} */ [name, shown]) => control([...numbers, name], { label: name, shown, help: capital(state.loaded?.remarks[[...path, name].join(".")] ?? "") });
  const rows = rowList([...path, "rule"], {
    noun: "rule",
    addsFirst: true,
    sentence: (own, row) => ifThen(own, scriptWords(row[key])),
    form: (own) => [conditionControl([...own, "when"], "When", noun), control([...own, key], { label: "Then", help: "", choices: wordsOf(settingAt([...own, key]))?.map((word) => [word, scriptWords(word)]) })],
    fresh: () => (noun === "plan" ? { when: "turn <= 2", want: "hold" } : { when: "rating >= 4", do: "runner" }),
  });
  const rank = noun === "strategy" && control([...path, "rank"], { label: "Whom he rides to first" });
  return [chooser, shownAt([...path, "perfect"]) !== true && [rows, fold(`The numbers of the ${noun}`, given.map(number), isOwn && numberForms([...path, "params"]), rank)]];
}

/** @returns {Child} */
export function plansView() {
  const army = (/** @type {string} */ name, /** @type {number} */ side) =>
    h(
      "section",
      { "aria-label": name },
      h("h2", {}, name),
      h("h3", {}, "What the CinC wants of each brigadier. The first rule that holds decides."),
      h("div", {}, scriptForm(side, "plan", catalog.plans)),
      h("h3", {}, "How he tells one who is doing something else. He can ride to one man only, and the others go on to the later rules."),
      h("div", {}, scriptForm(side, "strategy", catalog.strategies)),
      fold("Whether he thinks for himself", controls(["army", side, "cinc"], ["thinking", "chooses", "forgoes"])),
    );
  return h("div.halves", {}, namesAt(["army"]).slice(0, 2).map(army));
}
