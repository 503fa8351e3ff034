/* exported makeElement, makeShape, makeIcon, withLabel */

/**
 * Strings become text nodes, so no name is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function makeElement(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
function makeShape(tag, attributes) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return shape;
}

/**
 * Drawn, since fonts differ in the symbols that they have.
 * @param {string} path In a square of 12.
 * @returns {SVGElement}
 */
function makeIcon(path) {
  const icon = makeShape("svg", { class: "icon", viewBox: "0 0 12 12", "aria-hidden": "true" });
  icon.append(makeShape("path", { d: path }));
  return icon;
}

/**
 * Says in words what a symbol shows, to a pointer and to a screen reader.
 * @param {HTMLElement} element
 * @param {string} label
 * @returns {HTMLElement}
 */
function withLabel(element, label) {
  element.setAttribute("role", "img");
  element.title = label;
  return element;
}
