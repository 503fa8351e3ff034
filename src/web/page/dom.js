/* global enhance */
// Views describe what they want as shapes, and `render` changes the page to match. An element that stays keeps its
// focus and its scroll. Text only ever goes in as text.

/** @type {WeakMap<Node, Shape>} What each element was last drawn from. */
const drawnFrom = new WeakMap();

/**
 * Most props are attributes. These are not:
 * - `key`, or else `id`, says which element is which when a list changes;
 * - `on...` are handlers, and `value` and `checked` are properties;
 * - `open` unfolds a new element, and leaves it to the user after that;
 * - `html` is a report from the engine, which escapes every name, and `prepare` is called on it before it comes to life;
 * - `draw` makes the children of a new element.
 * @param {string} selector A tag, with any classes after dots.
 * @param {Record<string, any>} props
 * @param {Child[]} children
 * @returns {Shape}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props.class].filter(Boolean).join(" ") || null;
  return { tag, props: { ...props, class: className }, children: flatChildren(children) };
}

/**
 * What is left out keeps its place as empty text, so that its siblings keep theirs.
 * @param {Child[]} children
 * @returns {(Shape | string)[]}
 */
function flatChildren(children) {
  return children.flatMap((child) => (Array.isArray(child) ? flatChildren(child) : [child || ""]));
}

const keyOf = (/** @type {Shape | string | undefined} */ it) => (typeof it === "object" ? (it.props.key ?? it.props.id) : undefined);

/**
 * @param {Element} parent
 * @param {(Shape | string)[]} shapes
 * @returns {void}
 */
export function render(parent, shapes) {
  const old = [...parent.childNodes];
  const keyed = new Map(old.map((node) => [keyOf(drawnFrom.get(node)), node]));
  const plain = old.filter((node) => keyOf(drawnFrom.get(node)) === undefined).reverse();
  const nodes = shapes.map((shape) => {
    const kept = keyOf(shape) === undefined ? plain.pop() : keyed.get(keyOf(shape));
    keyed.delete(keyOf(shape));
    return typeof shape === "string" ? textNode(kept, shape) : elementNode(kept, shape);
  });
  const staying = new Set(nodes);
  for (const node of old) if (!staying.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {ChildNode | undefined} kept
 * @param {string} text
 * @returns {ChildNode}
 */
function textNode(kept, text) {
  if (!(kept instanceof Text)) return new Text(text);
  if (kept.data !== text) kept.data = text;
  return kept;
}

/**
 * @param {ChildNode | undefined} kept
 * @param {Shape} shape
 * @returns {ChildNode}
 */
function elementNode(kept, shape) {
  const last = kept && drawnFrom.get(kept);
  const isKept = kept instanceof HTMLElement && last?.tag === shape.tag && !last.props.draw === !shape.props.draw;
  const element = isKept ? kept : document.createElement(shape.tag);
  const [was, now] = [isKept ? last.props : {}, shape.props];
  drawnFrom.set(element, shape);
  if (now.draw) {
    if (!isKept) element.append(...now.draw());
  } else if (now.html === undefined) render(element, shape.children);
  for (const name of new Set([...Object.keys(was), ...Object.keys(now)])) setProp(element, name, now, was);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {Record<string, any>} now
 * @param {Record<string, any>} was
 * @returns {void}
 */
function setProp(element, name, now, was) {
  const [value, isNew] = [now[name], now[name] !== was[name]];
  if (name === "value" || name === "checked") {
    // What the user is typing stays, until the value itself changes.
    const mayChange = isNew || document.activeElement !== element;
    if (mayChange && value !== undefined && Reflect.get(element, name) !== value) Reflect.set(element, name, value);
  } else if (!isNew || ["key", "draw", "prepare"].includes(name)) {
    // There is nothing to change.
  } else if (name.startsWith("on")) {
    Reflect.set(element, name, value ?? null);
  } else if (name === "open") {
    if (value) element.setAttribute("open", "");
  } else if (name === "style") {
    for (const [property, setting] of Object.entries(value ?? {})) element.style.setProperty(property, setting);
  } else if (name === "html") {
    if (value === undefined) return;
    element.innerHTML = value;
    now.prepare?.(element);
    enhance(element);
  } else if (value === null || value === undefined || value === false) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => void} act
 * @param {Record<string, any>} [props]
 * @returns {Shape}
 */
export function button(label, act, props = {}) {
  return h("button", { type: "button", onclick: act, ...props }, label);
}

/**
 * The second click of a double click would fall on the button of the next item, so it does nothing.
 * @param {Child} label
 * @param {() => void} remove
 * @param {Record<string, any>} [props]
 * @returns {Shape}
 */
export function removeButton(label, remove, props) {
  return button(label, ({ detail }) => detail < 2 && remove(), props);
}

/**
 * @param {Record<string, any>} props
 * @param {string} value It is added to the choices if it is not among them.
 * @param {string[][]} choices Each is a value and its label, and may have a heading to stand under.
 * @param {(value: string) => void} choose
 * @returns {Shape}
 */
export function select(props, value, choices, choose) {
  const all = choices.some(([it]) => it === value) ? choices : [...choices, [value, value]];
  const onchange = (/** @type {Event} */ event) => choose(valueOf(event));
  const under = (/** @type {string | undefined} */ heading) => {
    const options = all.filter((it) => it[2] === heading).map(([it, label]) => h("option", { value: it }, label));
    return heading === undefined ? options : h("optgroup", { label: heading }, options);
  };
  return h("select", { ...props, value, onchange }, [...new Set(all.map((it) => it[2]))].map(under));
}

/**
 * @param {Event} event
 * @returns {string} What the control holds.
 */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}

/**
 * @param {string} label
 * @param {Shape} control
 * @returns {Shape}
 */
export function labeled(label, control) {
  return h("label.option", { key: label }, h("span", {}, label), control);
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {void}
 */
export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * What the program puts in `backticks` is set as code.
 * @param {string} message
 * @returns {Child[]}
 */
export function typeset(message) {
  return message.split("`").map((piece, at) => (at % 2 === 1 ? h("code", {}, piece) : piece));
}

/**
 * @param {string} text
 * @returns {string}
 */
export function capital(text) {
  return text.slice(0, 1).toUpperCase() + text.slice(1);
}

/**
 * @param {unknown[]} words
 * @returns {string[][]} Each as a choice of a `select`.
 */
export function asChoices(words) {
  return words.map((word) => [String(word), String(word)]);
}
