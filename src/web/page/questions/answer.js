// A study's report, with its downloads and the further questions that it suggests.

import { button, h, saveFile } from "../dom.js";
import { allVariables } from "./dials.js";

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
 * @param {(suggestion: Suggestion) => void} follow
 * @returns {void}
 */
export function offerSuggestions(report, suggestions, follow) {
  report.querySelectorAll("pre.suggestion").forEach((line, at) => {
    const suggestion = suggestions[at];
    if (!suggestion) return;
    const offer = Object.assign(document.createElement("button"), { type: "button", textContent: "Show me", onclick: () => follow(suggestion) });
    line.previousElementSibling?.append(" ", offer);
    line.remove();
  });
}

/**
 * @param {string[]} sets Each is `KEY=VALUE`.
 * @returns {string[]} Each in the words of the form that chose it.
 */
export function changesInWords(sets) {
  const variables = allVariables();
  return sets.map((set) => {
    const it = variables.find(({ key }) => set.startsWith(`${key}=`));
    return it ? `${it.label}: ${set.slice(it.key.length + 1)}${it.now === undefined ? "" : ` (now ${it.now})`}` : set;
  });
}
