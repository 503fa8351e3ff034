// The one way to the engine, wherever that runs.

import { Refused, refusal } from "./refused.js";
import { serverEngine } from "./server.js";
import { workerEngine } from "./workers.js";

export const MOST_TEXT_BYTES = 2 ** 20;

const [packedEngine, workerScript] = ["engine", "worker"].map((id) => document.getElementById(id)?.textContent);
/** Whether this is the single page, which holds its own engine. */
export const IS_SINGLE_PAGE = Boolean(packedEngine);
export const engine = packedEngine && workerScript ? workerEngine(packedEngine, workerScript) : serverEngine();

/**
 * @param {any} reply
 * @returns {any}
 */
function unlessRefused(reply) {
  if (reply.problems) throw new Refused(reply.problems);
  return reply;
}

/**
 * Aborting the signal calls off the work.
 * @param {Query} query
 * @param {AbortSignal | null} [signal]
 * @param {(share: number) => void} [onProgress]
 * @returns {Promise<any>}
 */
export async function ask(query, signal = null, onProgress = () => {}) {
  const reply = await engine.ask(query, signal, onProgress);
  signal?.throwIfAborted();
  return unlessRefused(reply);
}

/**
 * @param {{name: string, text: string}} battle
 * @param {Record<string, unknown>} changes
 * @returns {Promise<Description>} Of the text with those changes.
 */
export function askToEdit({ name, text }, changes) {
  return ask({ sketch: { name, text }, seed: 1, question: { kind: "edit", ...changes } });
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
export async function readUpload(file) {
  if (file.size > MOST_TEXT_BYTES) throw refusal(`${file.name} is over the limit of 1 MiB`, "check that it is the right file");
  return unlessRefused(await engine.decode(await file.arrayBuffer())).text;
}
