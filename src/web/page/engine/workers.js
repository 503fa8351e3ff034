// The engine of the single page: WebAssembly in one worker for each core. src/trials/sharing.rs says how they share a study.

import { bytesOfBase64 } from "../strings.js";
import { refusal } from "./refused.js";

/** @typedef {{status: number, output: Uint8Array<ArrayBuffer>, done: number, total: number}} Returned */

/** The status of a call that has come to its reply. */
const REPLIED = 0;

/**
 * @param {string} packed The engine, gzipped, in base64.
 * @returns {Promise<WebAssembly.Module>}
 */
async function unpackEngine(packed) {
  const unzipped = new Blob([bytesOfBase64(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unzipped).arrayBuffer());
}

/**
 * @param {string} packed
 * @param {string} script What each worker runs.
 * @returns {Engine}
 */
export function workerEngine(packed, script) {
  const [compiled, cores] = [unpackEngine(packed), navigator.hardwareConcurrency];
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  /** A call never waits for another: it starts a worker if none is idle. @type {Worker[]} */
  const idle = [];

  /** @type {(entry: string, inputs: Uint8Array[], numbers?: number[], signal?: AbortSignal | null, onDone?: (done: number) => void) => Promise<Returned>} */
  const call = async (entry, inputs, numbers = [], signal = null, onDone = () => {}) => {
    const module = await compiled;
    signal?.throwIfAborted();
    const worker = idle.pop() ?? new Worker(address);
    return new Promise((resolve, reject) => {
      // A worker in the middle of a battle hears nothing, so it is stopped by ending it.
      const end = (/** @type {unknown} */ reason) => {
        worker.terminate();
        reject(reason);
      };
      const abort = () => end(signal?.reason);
      const fail = (/** @type {string} */ why) => end(refusal(`the engine failed at this (${why})`, "your work is kept; ask for less at a time"));
      signal?.addEventListener("abort", abort);
      worker.onerror = (event) => fail(event.message);
      worker.onmessage = ({ data }) => {
        if (data.failure) return fail(data.failure);
        if (data.status === undefined) return onDone(data.done);
        signal?.removeEventListener("abort", abort);
        if (idle.length < 2 * cores + 1) idle.push(worker);
        else worker.terminate();
        resolve(data);
      };
      worker.postMessage({ module, entry, inputs, numbers });
    });
  };
  const parsed = (/** @type {Returned} */ { output }) => JSON.parse(new TextDecoder().decode(output));

  return {
    catalog: () => call("read_catalog", []).then(parsed),
    decode: (bytes) => call("decode", [new Uint8Array(bytes)]).then(parsed),
    async ask(query, signal, onProgress) {
      const inputs = [new TextEncoder().encode(JSON.stringify(query))];
      for (;;) {
        const leader = await call("ask", inputs, [inputs.length, cores, -1], signal);
        if (leader.status === REPLIED) return parsed(leader);
        const done = new Array(cores).fill(0);
        const tell = () => leader.total && onProgress(done.reduce((sum, it) => sum + it, leader.done) / leader.total);
        const fight = (/** @type {number} */ _, /** @type {number} */ position) =>
          call("ask", inputs, [inputs.length, cores, position], signal, (count) => {
            done[position] = count;
            tell();
          });
        tell();
        inputs.push(...(await Promise.all(done.map(fight))).map(({ output }) => output));
      }
    },
  };
}
