// The engine of `idiots serve`.

import { refusal } from "./refused.js";

const POLLING_MS = 300;

/**
 * @param {string} address
 * @param {RequestInit} request
 * @returns {Promise<any>}
 */
async function fetchJson(address, request) {
  const response = await fetch(address, request).catch((/** @type {unknown} */ error) => {
    if (request.signal?.aborted) throw error;
    throw refusal("the workbench does not answer", "start `idiots serve` again; your work is kept");
  });
  if (!response.ok) throw refusal(await response.text(), "check the file and the numbers");
  return response.json();
}

/** @returns {Engine} */
export function serverEngine() {
  return {
    catalog: () => fetchJson("api/shelf", {}),
    decode: (body) => fetchJson("api/decode", { method: "POST", body }),
    async ask(query, signal, onProgress) {
      const ticket = crypto.getRandomValues(new Uint32Array(2)).join("-");
      const poll = () => fetchJson(`api/progress/${ticket}`, {}).then(([done, total]) => total && onProgress(done / total), () => {});
      const timer = setInterval(poll, POLLING_MS);
      const headers = { "Content-Type": "application/json", "X-Ticket": ticket };
      // Closing the request calls off the work.
      return fetchJson("api/ask", { method: "POST", body: JSON.stringify(query), headers, signal }).finally(() => clearInterval(timer));
    },
  };
}
