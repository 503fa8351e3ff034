// Small helpers for the page. Text only ever goes in as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function part(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} act
 * @returns {HTMLButtonElement}
 */
export function button(label, act) {
  return make("button", { type: "button", onclick: act }, label);
}

/**
 * @param {string} label
 * @param {string} file
 * @param {() => string} text
 * @returns {HTMLButtonElement}
 */
export function download(label, file, text) {
  return button(label, () => {
    const href = URL.createObjectURL(new Blob([text()], { type: "application/octet-stream" }));
    make("a", { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/**
 * The controls of a form that have a name.
 * @param {HTMLFormElement} form
 * @returns {(HTMLInputElement | HTMLSelectElement)[]}
 */
export function controls(form) {
  return [...form.elements].filter((it) => it instanceof HTMLInputElement || it instanceof HTMLSelectElement);
}
