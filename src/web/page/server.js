// Asking the program.

import { sets, state } from "./state.js";

/**
 * @typedef {object} Problem
 * @property {string} cause
 * @property {string} fix
 * @property {number | null} [line] In the scenario's text.
 * @property {string | null} [setting] The change that it lies in.
 *
 * @typedef {object} Answer Each kind of question fills some of these.
 * @property {string} html
 * @property {string} command
 * @property {{name: string, csv: string}[]} tables
 * @property {import("./state.js").Gauge[]} gauges
 * @property {string} name
 * @property {string} file
 * @property {string[]} armies
 * @property {[number, string][]} men
 * @property {string} resolved
 * @property {string} text
 */

export class Refused extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super("refused");
    this.problems = problems;
  }
}

/**
 * @param {string} address
 * @param {RequestInit} request
 * @returns {Promise<Answer>}
 */
async function post(address, request) {
  const response = await fetch(address, { method: "POST", ...request }).catch((/** @type {unknown} */ error) => {
    if (request.signal?.aborted) throw error;
    throw new Refused([{ cause: "the workbench does not answer", fix: "start `idiots serve` again; what you typed is kept" }]);
  });
  if (!response.ok) throw new Refused([{ cause: await response.text(), fix: "check the file and the numbers above" }]);
  const answer = await response.json();
  request.signal?.throwIfAborted();
  if (answer.problems) throw new Refused(answer.problems);
  return answer;
}

/**
 * An option that must be a whole number.
 * @param {string} name
 * @returns {number}
 */
export function whole(name) {
  const text = state.options[name];
  if (/^\d+(\.0{1,2})?$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new Refused([{ cause: `"${text}" will not do for the ${name}`, fix: "use a whole number" }]);
}

/**
 * Aborting the signal also calls off the program's work.
 * @param {{kind: string} & Record<string, unknown>} question
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export function ask(question, signal) {
  const body = JSON.stringify({ sketch: { name: state.name, text: state.text, sets: sets() }, seed: whole("seed"), question });
  return post("api/ask", { body, signal, headers: { "Content-Type": "application/json" } });
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
export async function readUpload(file) {
  if (file.size > 2 ** 20) throw new Refused([{ cause: `${file.name} is over the limit of 1 MiB`, fix: "check that it is the right file" }]);
  return (await post("api/decode", { body: file })).text;
}
