// The scenario's text, and what is wrong with it.

import { button, make, part } from "./dom.js";

const text = part("text", HTMLTextAreaElement);
const gutter = part("gutter", HTMLElement);
const box = part("problems", HTMLElement);

/** @type {Set<number>} */
let wrongLines = new Set();

/** @returns {void} */
export function numberLines() {
  const numbers = text.value.split("\n").map((_, at) => make("div", { className: wrongLines.has(at + 1) ? "wrong" : "" }, `${at + 1}`));
  const all = document.createDocumentFragment();
  for (const number of numbers) all.append(number);
  gutter.replaceChildren(all);
  gutter.scrollTop = text.scrollTop;
}

text.addEventListener("scroll", () => (gutter.scrollTop = text.scrollTop));

/**
 * @param {number} line
 * @returns {void}
 */
function select(line) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, it) => length + it.length + 1, 0);
  text.focus();
  text.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  text.scrollTop = ((line - 5) * text.scrollHeight) / lines.length;
}

/**
 * What the program puts in `backticks` is set as code.
 * @param {string} message
 * @returns {(Node | string)[]}
 */
function typeset(message) {
  return message.split("`").map((piece, at) => (at % 2 === 1 ? make("code", {}, piece) : piece));
}

/**
 * @param {import("./server.js").Problem[]} problems
 * @param {() => void} showText Brings the text into view.
 * @returns {void}
 */
export function showProblems(problems, showText) {
  wrongLines = new Set(problems.flatMap(({ line }) => line ?? []));
  const items = problems.map(({ cause, fix, line, setting }) => {
    const goThere = (/** @type {number} */ to) => () => {
      showText();
      select(to);
    };
    const place = line ? [button(`Line ${line}`, goThere(line)), " "] : setting ? [make("code", {}, setting), ": "] : [];
    return make("li", {}, ...place, ...typeset(cause), ". ", make("i", {}, ...typeset(fix)));
  });
  box.replaceChildren(make("h2", {}, "This needs mending"), make("ul", {}, ...items));
  box.hidden = problems.length === 0;
  numberLines();
}
