// Ties the page together: any change calls off the work that it outdates, and asks again.

import { controls, part } from "./dom.js";
import { numberLines, showProblems } from "./editor.js";
import { setForm, watchForm } from "./form.js";
import { Refused, ask, readUpload } from "./server.js";
import { save, state } from "./state.js";
import { outdate, showView } from "./views.js";

/** @type {{scenarios: {name: string, text: string}[], campaigns: string[]}} */
const shelf = await (await fetch("api/shelf")).json();
const picker = part("shelf", HTMLSelectElement);
const text = part("text", HTMLTextAreaElement);
const options = part("options", HTMLFormElement);
const status = part("status", HTMLElement);

let work = new AbortController();
/** @type {string | null} The text that the forms were made from. */
let formText = null;

/**
 * @param {unknown} error
 * @returns {void}
 */
function refuse(error) {
  if (!(error instanceof Refused)) throw error;
  showProblems(error.problems, () => choose("text"));
  status.textContent = "Not up to date";
}

/**
 * Gives a list among the options these choices, each a value and its label.
 * @param {string} name
 * @param {string[][]} choices
 * @returns {void}
 */
function offer(name, choices) {
  const list = options.elements.namedItem(name);
  if (!(list instanceof HTMLSelectElement)) return;
  if (!choices.some(([value]) => value === state.options[name])) state.options[name] = choices[0][0];
  list.replaceChildren(...choices.map(([value, label]) => new Option(label, value, false, value === state.options[name])));
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<import("./server.js").Answer>}
 */
async function loadField(signal) {
  const field = await ask({ kind: "field" }, signal);
  part("title", HTMLElement).textContent = field.name;
  offer("army", field.armies.map((name, at) => [`${at + 1}`, name]));
  offer("whatIf", [["", "nobody"], ...field.men.map(([army, name]) => [`${army} ${name}`, `${name} of ${field.armies[army - 1]}`])]);
  showProblems([], () => {});
  return field;
}

/** @returns {Promise<void>} */
async function refresh() {
  work.abort();
  work = new AbortController();
  const { signal } = work;
  const isSaved = save();
  status.textContent = "Working…";
  outdate(`${state.name}.toml`);
  options.querySelector("[name=times]")?.toggleAttribute("disabled", state.options.war !== "");
  picker.value = shelf.scenarios.find((it) => it.text === state.text)?.name ?? "";
  try {
    if (formText !== state.text) {
      setForm((await ask({ kind: "form" }, signal)).html);
      formText = state.text;
    }
    const field = loadField(signal);
    await Promise.all([field, showView(field, signal)]);
    status.textContent = isSaved ? "Up to date" : "Up to date, but this browser cannot keep your changes: download them";
  } catch (error) {
    if (!signal.aborted) refuse(error);
  }
}

/**
 * @param {string} view
 * @returns {void}
 */
function choose(view) {
  if (view !== state.view) for (const id of ["report", "commands"]) part(id, HTMLElement).replaceChildren();
  state.view = view;
  for (const tab of document.querySelectorAll("nav button")) tab.ariaCurrent = tab.getAttribute("data-view") === view ? "page" : null;
  for (const it of document.querySelectorAll("[data-views]")) {
    it.toggleAttribute("hidden", !it.getAttribute("data-views")?.split(" ").includes(view));
  }
  void refresh();
}

/**
 * Starts on another scenario, unless the designer would rather keep his edits.
 * @param {string} name
 * @param {string} written
 * @returns {void}
 */
function open(name, written) {
  const isEdited = picker.dataset.opened !== state.text && !shelf.scenarios.some((it) => it.text === state.text);
  if (!(isEdited || Object.keys(state.changes).length > 0) || confirm("Leave this scenario, and lose your changes to it?")) {
    text.value = written;
    Object.assign(state, { name, text: text.value, changes: {}, pinned: null });
    picker.dataset.opened = text.value;
    formText = null;
    numberLines();
  }
  void refresh();
}

picker.append(...shelf.scenarios.map(({ name }) => new Option(name)), Object.assign(new Option("your own", ""), { disabled: true }));
picker.addEventListener("change", () => open(picker.value, shelf.scenarios[picker.selectedIndex].text));

const upload = part("upload", HTMLInputElement);
upload.addEventListener("change", async () => {
  const file = upload.files?.[0];
  if (file) await readUpload(file).then((written) => open(file.name.replace(/(\.toml)?\.[^.]*$/i, ""), written), refuse);
  upload.value = "";
});

text.addEventListener("input", () => {
  state.text = text.value;
  numberLines();
  void refresh();
});

offer("war", [["", "this scenario"], ...shelf.campaigns.map((name) => [name, `${name}, with your changes of rules`])]);
for (const control of controls(options)) {
  control.value = state.options[control.name];
  control.addEventListener("input", () => {
    state.options[control.name] = control.value;
    void refresh();
  });
}
options.addEventListener("submit", (event) => event.preventDefault());
for (const tab of document.querySelectorAll("nav button")) {
  tab.addEventListener("click", () => choose(tab.getAttribute("data-view") ?? "results"));
}
watchForm(refresh);

if (state.text === null) Object.assign(state, shelf.scenarios.find(({ name }) => name === "kolin"));
text.value = state.text ?? "";
numberLines();
choose(state.view);
