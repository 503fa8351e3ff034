// The text itself. It is the one document, and the forms are another way to write it.

import { button, h, valueOf } from "../dom.js";
import { typeText } from "../editing.js";
import { goToLine, sayProblem } from "../forms/problems.js";
import { state } from "../state.js";

/** @returns {Child} */
export function textView() {
  const [{ text }, mistakes] = [state.battle, state.described?.mistakes ?? []];
  const wrongLines = new Set(mistakes.map(({ line }) => line));
  const numbers = text.split("\n").map((_, at) => `${wrongLines.has(at + 1) ? "✖ " : ""}${at + 1}`);
  const onscroll = (/** @type {Event} */ { target }) => {
    const area = /** @type {HTMLElement} */ (target);
    area.previousElementSibling?.scrollTo(0, area.scrollTop);
  };
  const oninput = (/** @type {Event} */ event) => typeText(valueOf(event));
  const area = h("textarea", { id: "text", "aria-label": "The battle's text", spellcheck: "false", wrap: "off", autocapitalize: "off", value: text, oninput, onscroll });
  const mistake = (/** @type {Problem} */ it) => h("li", {}, typeof it.line === "number" && [button(`Line ${it.line}`, () => goToLine(it.line ?? 1)), " "], sayProblem(it));
  return [
    h("p.aside", {}, "This is the battle as a file. The forms write here too, and keep your comments."),
    h("div.editor", {}, h("div", { id: "gutter", "aria-hidden": "true" }, numbers.join("\n")), area),
    mistakes.length > 0 && h("ul.problems", {}, mistakes.map(mistake)),
  ];
}
