// The questions that are with the engine. A job has a name, and a new query under that name calls off the last.

import { button } from "./dom.js";
import { ask } from "./engine/engine.js";
import { problemsOf } from "./engine/refused.js";
import { redraw } from "./state.js";

/**
 * @typedef {object} Job
 * @property {string} asked The latest query, as JSON.
 * @property {AbortController | null} work Null unless the engine is at it.
 * @property {number | null} progress
 * @property {Problem[]} problems
 * @property {any} reply The last that came. It stays until another does.
 * @property {Query | null} answered The query of that reply.
 */

/** @type {Map<string, Job>} */
const jobs = new Map();

/**
 * @param {string} name
 * @returns {Job}
 */
export function job(name) {
  const found = jobs.get(name) ?? { asked: "", work: null, progress: null, problems: [], reply: null, answered: null };
  jobs.set(name, found);
  return found;
}

/**
 * @param {string} name
 * @param {Query} query
 * @returns {Promise<any>} The reply, or null if there is none.
 */
export async function startJob(name, query) {
  const [it, work, asked] = [job(name), new AbortController(), JSON.stringify(query)];
  it.work?.abort();
  Object.assign(it, { asked, work, progress: null, problems: [] });
  redraw();
  const onProgress = (/** @type {number} */ share) => {
    if (it.work === work) it.progress = Math.min(share, 1);
    redraw();
  };
  try {
    const reply = await ask(query, work.signal, onProgress);
    Object.assign(it, { reply, answered: JSON.parse(asked) });
    return reply;
  } catch (error) {
    if (!work.signal.aborted) it.problems = problemsOf(error);
    work.abort();
    return null;
  } finally {
    if (it.work === work) it.work = null;
    redraw();
  }
}

/**
 * Asks unless that very query has been asked, so a view may call this each time that it is drawn.
 * @param {string} name
 * @param {Query} query
 * @returns {Job}
 */
export function keepAnswered(name, query) {
  if (job(name).asked !== JSON.stringify(query)) void startJob(name, query);
  return job(name);
}

/**
 * @param {Job} it
 * @param {Query | null} query
 * @returns {boolean} Whether its reply is to this query.
 */
export function answers(it, query) {
  return query !== null && JSON.stringify(it.answered) === JSON.stringify(query);
}

/** @returns {Job[]} */
export function jobsAtWork() {
  return [...jobs.values()].filter((it) => it.work);
}

/** @returns {void} */
export function stopJobs() {
  for (const it of jobs.values()) it.work?.abort();
}

/** @returns {void} */
export function forgetJobs() {
  stopJobs();
  jobs.clear();
}

/**
 * For a part of the page that has no button of its own to ask with.
 * @param {string} name
 * @param {Query} query
 * @param {boolean} isQuick Whether it may be answered without being asked.
 * @param {string} label
 * @returns {Child} A button, if it is neither answered nor being worked at.
 */
export function answerOrOffer(name, query, isQuick, label) {
  const it = isQuick ? keepAnswered(name, query) : job(name);
  const isUnderWay = it.asked === JSON.stringify(query) && (it.work !== null || it.problems.length > 0);
  return !answers(it, query) && !isUnderWay && button(label, () => startJob(name, query));
}
