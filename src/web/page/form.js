// The forms. A control whose value is not the text's is a change, as --set would make it.

import { button, controls, make, part } from "./dom.js";
import { state } from "./state.js";

const form = part("form", HTMLFormElement);

/** @type {() => void} */
let changed = () => {};

/**
 * Puts in the forms that the program made, with the same parts unfolded as before.
 * @param {string} html
 * @returns {void}
 */
export function setForm(html) {
  const open = [...form.querySelectorAll("details")].map((section) => section.open);
  form.innerHTML = html;
  form.querySelectorAll("details").forEach((section, at) => (section.open = open[at] ?? section.open));
  fillForm();
  for (const section of form.querySelectorAll("details:has(.changed)")) section.setAttribute("open", "");
}

/** @returns {void} */
export function fillForm() {
  for (const control of controls(form)) control.value = state.changes[control.name] ?? control.dataset.written ?? "";
  markChanges();
}

/** @returns {void} */
function markChanges() {
  for (const control of controls(form)) {
    const field = control.closest("label");
    field?.classList.toggle("changed", control.name in state.changes);
    if (field?.dataset.of) field.hidden = field.dataset.of in state.changes;
    if (control.type === "range") control.nextElementSibling?.replaceChildren(control.value);
  }
  const items = Object.entries(state.changes).map(([key, value]) => {
    const undoIt = Object.assign(button("Undo", () => undo([key])), { ariaLabel: `Undo ${key}` });
    return make("li", {}, make("code", {}, `${key}=${value}`), " ", undoIt);
  });
  part("changes", HTMLElement).hidden = items.length === 0;
  part("change-list", HTMLElement).replaceChildren(...items);
}

/**
 * @param {string[]} keys
 * @returns {void}
 */
function undo(keys) {
  for (const key of keys) delete state.changes[key];
  fillForm();
  // The button that had the focus is gone.
  part("shelf", HTMLSelectElement).focus({ preventScroll: true });
  changed();
}

/**
 * @param {() => void} onChange
 * @returns {void}
 */
export function watchForm(onChange) {
  changed = onChange;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
    // The numbers of one plan or strategy do not fit another.
    const kept = Object.entries(state.changes).filter(([key]) => key !== target.name && !key.startsWith(`${target.name}_params.`));
    state.changes = Object.fromEntries(target.value === target.dataset.written ? kept : [...kept, [target.name, target.value]]);
    if (target instanceof HTMLSelectElement) fillForm();
    else markChanges();
    changed();
  });
  part("undo-all", HTMLButtonElement).addEventListener("click", () => undo(Object.keys(state.changes)));
}
