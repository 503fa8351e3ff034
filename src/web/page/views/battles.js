// The battles that this browser keeps, and the ways to start another.

import { button, h } from "../dom.js";
import { openBattle } from "../editing.js";
import { readUpload } from "../engine/engine.js";
import { problemsOf } from "../engine/refused.js";
import { freeName } from "../forms/tree.js";
import { newBattle } from "../keep/battle.js";
import { readLink } from "../keep/link.js";
import { discard, keptBattles } from "../keep/store.js";
import { catalog, notify, redraw, showView, state } from "../state.js";

/**
 * @param {string} name
 * @returns {string} Two small armies on an empty field.
 */
function blankText(name) {
  const army = (/** @type {string} */ color, /** @type {number} */ band) =>
    `\n[[army]]\nname = "${color}"\n\n[[army.brigade]]\nname = "Main body"\nsector = "center"\nband = ${band}\nunits = [{ type = "infantry", count = 3 }]\n`;
  return `format = 1\nname = "${name}"\n${army("Blue", 2)}${army("Red", 8)}`;
}

/**
 * @param {string} link
 * @returns {Promise<boolean>} Whether it held a battle.
 */
export async function openLink(link) {
  try {
    const { battle, version } = await readLink(link);
    await openBattle(battle);
    const otherDice = version === catalog.version ? "" : ` It was sent from version ${version}, whose figures may differ.`;
    notify(`This battle was sent to you. It replaces none of yours, and is kept once you change it.${otherDice}`);
    return true;
  } catch (error) {
    notify(problemsOf(error)[0]);
    return false;
  }
}

/**
 * @param {Event} event
 * @returns {Promise<void>}
 */
async function openUpload({ target }) {
  const input = /** @type {HTMLInputElement} */ (target);
  for (const file of input.files ?? []) {
    const open = (/** @type {string} */ text) => openBattle({ ...newBattle(file.name.replace(/(\.toml)?\.[^.]*$/i, ""), text), view: "field" }, true);
    await readUpload(file).then(open, (error) => notify(problemsOf(error)[0]));
  }
  input.value = "";
}

/**
 * @param {KeptBattle} battle
 * @returns {Shape}
 */
function keptEntry(battle) {
  const { id, name, savedAt, isCopy, isUnkept, text, asking } = battle;
  const isOpen = id === state.battle.id && battle.stamp === state.battle.stamp;
  const when = isUnkept ? "not stored" : new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const remove = () => {
    if (!confirm(`Delete ${name}? This cannot be undone.`)) return;
    discard(id);
    if (id === state.battle.id) openBattle({ ...(keptBattles()[0] ?? firstBattle()), view: "battles" });
    redraw();
  };
  const copy = () => openBattle({ ...newBattle(name, text, asking), isCopy: true, view: "field" }, true);
  return h(
    "li",
    { key: id },
    button(name, () => (isOpen ? showView("field") : openBattle({ ...battle, view: battle.view === "battles" ? "field" : battle.view })), { class: "title" }),
    h("small", {}, [isOpen && "open", isCopy && "a copy", battle.game && "with a game", when].filter(Boolean).join(", ")),
    h("span", {}, button("Copy", copy, { class: "slight", "aria-label": `Copy ${name}` }), " ", button("Delete", remove, { class: "slight", "aria-label": `Delete ${name}` })),
  );
}

/** @returns {KeptBattle} What a newcomer sees. */
export function firstBattle() {
  const { title, text } = catalog.scenarios.find(({ name }) => name === "kolin") ?? catalog.scenarios[0];
  return newBattle(title, text);
}

/** @returns {void} */
export function startFromNothing() {
  const name = freeName("My battle", keptBattles().map((it) => it.name));
  openBattle({ ...newBattle(name, blankText(name)), view: "field" }, true);
}

/** @returns {Child} */
export function battlesView() {
  const kept = keptBattles();
  const builtIn = (/** @type {BuiltIn} */ { title, text, about }) =>
    h("li", {}, button(title, () => openBattle({ ...newBattle(title, text), view: "field" }), { class: "title" }), h("small", {}, about));
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    void openLink(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("link")));
  };
  const own = h(
    "section",
    {},
    h("h2", {}, "Your battles"),
    h("p", {}, button("Start from nothing", startFromNothing, { class: "main" })),
    h("ul.battle-list", { "aria-label": "Your battles" }, kept.map(keptEntry)),
    h("p.aside", {}, "A battle is kept here once you change it, but only in this browser. Download what you mean to keep."),
    h("h2", {}, "From elsewhere"),
    h("p", {}, h("label.option", {}, h("span", {}, "Open a file"), h("input", { id: "upload", type: "file", accept: ".toml,.txt", onchange: openUpload }))),
    h("form.actions", { onsubmit }, h("label.option", {}, h("span", {}, "Paste a friend's link"), h("input", { type: "text", name: "link", required: true, autocomplete: "off" })), h("button", {}, "Open it")),
  );
  return h("div.halves", {}, own, h("section", {}, h("h2", {}, "Ready-made battles"), h("ul.battle-list", {}, catalog.scenarios.map(builtIn))));
}
