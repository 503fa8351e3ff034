// A game in which the designer commands. Only his choices are kept: the engine plays the battle again from them.

import { answers, job, startJob } from "../jobs.js";
import { wholeOption } from "../questions/score.js";
import { catalog, save, state } from "../state.js";

/** What is being looked at, which a reload may forget. */
export const inView = {
  /** @type {number | null} The chosen brigade. */
  brigade: null,
  /** @type {string | null} The order that is being weighed. */
  order: null,
  /** @type {number | null} The turn from which the next position is played out in the viewer. */
  watchFrom: null,
};

/**
 * @param {Game} game
 * @param {string} wants
 * @returns {Query}
 */
export function gameQuery({ text, seed, number, army, opponent, choices, thinkersTurns, played }, wants) {
  const question = { kind: "play", number, army, opponent, choices: choices.slice(0, played), thinkers_turns: thinkersTurns, wants };
  return { sketch: { name: "game", text }, seed, question };
}

/**
 * @param {Game | null} game
 * @param {number | null} watchFrom
 * @returns {void}
 */
function setGame(game, watchFrom) {
  state.battle.game = game;
  Object.assign(inView, { order: null, watchFrom });
  save(true);
}

/**
 * @param {number} number The battle of the run.
 * @returns {void}
 */
export function beginGame(number) {
  const [seed, army, opponent] = ["seed", "army", "opponent"].map(wholeOption);
  [job("play").reply, inView.brigade, state.focus] = [null, null, "orders"];
  setGame({ version: catalog.version, text: state.battle.text, seed, number, army, opponent, choices: [], played: 0, draft: null }, null);
}

/** @returns {void} */
export function leaveGame() {
  setGame(null, null);
}

/**
 * @param {Game} game
 * @param {Briefing} briefing
 * @returns {Choice} This turn's orders so far. After going back they start as those that he gave before.
 */
export function draftOf(game, { turn, carryingOn }) {
  return game.draft ?? game.choices[turn - 1] ?? carryingOn;
}

/**
 * @param {Game} game
 * @returns {boolean} Whether the orders on show are still those of the turn before, so that a press must not count.
 */
function isBeingPlayed(game) {
  return !answers(job("play"), gameQuery(game, "field"));
}

/**
 * @param {Game} game
 * @param {Choice} draft
 * @returns {void}
 */
export function setDraft(game, draft) {
  if (isBeingPlayed(game)) return;
  game.draft = draft;
  save(true);
}

/**
 * @param {Choice} draft
 * @param {Briefing} briefing
 * @param {number} brigade
 * @returns {Choice} With nothing new for that brigade.
 */
export function withoutOrder({ wanted, rideTo, runnersTo }, { carryingOn }, brigade) {
  return { wanted: wanted.with(brigade, carryingOn.wanted[brigade]), rideTo: rideTo === brigade ? null : rideTo, runnersTo: runnersTo.filter((it) => it !== brigade) };
}

/**
 * @param {Choice} draft
 * @param {Briefing} briefing
 * @param {number} brigade
 * @param {string} order
 * @param {"runner" | "visit" | "direct"} way
 * @returns {Choice}
 */
export function withOrder(draft, briefing, brigade, order, way) {
  // A choice has room for one ride.
  const freed = way === "visit" && draft.rideTo !== null ? withoutOrder(draft, briefing, draft.rideTo) : draft;
  const { wanted, rideTo, runnersTo } = withoutOrder(freed, briefing, brigade);
  return { wanted: wanted.with(brigade, order), rideTo: way === "visit" ? brigade : rideTo, runnersTo: way === "runner" ? [...runnersTo, brigade] : runnersTo };
}

const attemptOf = (/** @type {Attempt} */ { choices, thinkersTurns }) => ({ choices, thinkersTurns });

/**
 * If he had gone back, what he leaves is kept among the other attempts.
 * @param {Game} game
 * @param {Choice[]} choices
 * @param {number} turn The first of their turns that is new.
 * @param {boolean} areThinkers Whether a thinker made the new ones.
 * @returns {void}
 */
function playOn(game, choices, turn, areThinkers) {
  const thinkersTurns = choices.map((_, at) => at + 1).filter((it) => (it < turn ? game.thinkersTurns?.includes(it) : areThinkers));
  const otherAttempts = [...(game.otherAttempts ?? []), ...(game.played < game.choices.length ? [attemptOf(game)] : [])];
  setGame({ ...game, choices, thinkersTurns, otherAttempts, played: choices.length, draft: null }, turn);
}

/**
 * @param {Game} game
 * @param {Attempt} other
 * @returns {void}
 */
export function switchAttempts(game, other) {
  const otherAttempts = game.otherAttempts?.map((it) => (it === other ? attemptOf(game) : it));
  state.focus = "orders";
  setGame({ ...game, ...attemptOf(other), otherAttempts, played: other.choices.length, draft: null }, null);
}

/**
 * @param {Game} game
 * @param {Briefing} briefing
 * @returns {void}
 */
export function playTurn(game, briefing) {
  if (isBeingPlayed(game)) return;
  const choices = [...game.choices.slice(0, briefing.turn - 1), draftOf(game, briefing)];
  playOn(game, choices, briefing.turn, false);
}

/**
 * @param {Game} game
 * @param {number} played
 * @returns {void}
 */
export function goBack(game, played) {
  state.focus = "orders";
  setGame({ ...game, played, draft: null }, null);
}

/**
 * @param {Game} game
 * @param {Briefing} briefing
 * @returns {Promise<void>}
 */
export async function letThinkerFinish(game, { turn }) {
  if (isBeingPlayed(game)) return;
  /** @type {Position | null} */
  const end = await startJob("finish", gameQuery({ ...game, played: turn - 1 }, "finish"));
  if (end && state.battle.game === game) playOn(game, end.choices, turn, true);
}
