// A study's report, with its downloads and the further questions that it suggests.

import { button, h, saveFile } from "../dom.js";

/**
 * @param {Pick<Answer, "tables" | "files"> & Partial<Answer>} answer
 * @returns {Shape}
 */
export function downloads({ tables, files: [page, ...files], command, input }) {
  const all = [...tables.map(({ name, csv }) => ({ name, text: csv })), ...files];
  const saver = (/** @type {TextFile} */ { name, text }, label = name) => button(label, () => saveFile(name, text));
  const repeat = command && [
    h("p", {}, "The same on the command line", input ? [", once you have downloaded ", saver(input)] : "", ":"),
    h("pre", { id: "command", tabindex: 0 }, h("code", {}, command)),
  ];
  const more = h("details", {}, h("summary", {}, command ? "Tables, charts and the command line" : "Tables"), h("p.actions", {}, all.map((it) => saver(it))), repeat);
  return h("div.downloads", { key: "downloads" }, saver(page, "Download the report"), more);
}

/**
 * Puts buttons in place of the command lines that a report suggests.
 * @param {HTMLElement} report
 * @param {(Suggestion | null)[]} suggestions
 * @param {(suggestion: Suggestion) => [string, () => void][]} actionsFor Each is a label and what it does.
 * @returns {void}
 */
export function offerSuggestions(report, suggestions, actionsFor) {
  report.querySelectorAll("pre.suggestion").forEach((line, at) => {
    const suggestion = suggestions[at];
    if (!suggestion) return;
    const buttons = actionsFor(suggestion).map(([textContent, onclick]) => Object.assign(document.createElement("button"), { type: "button", textContent, onclick }));
    line.previousElementSibling?.append(...buttons.flatMap((it) => [" ", it]));
    line.remove();
  });
}
