// All that the page knows. Whoever changes it calls `redraw`.

import { engine } from "./engine/engine.js";
import { newBattle } from "./keep/battle.js";
import { keep } from "./keep/store.js";

export const catalog = await engine.catalog();

export const state = {
  battle: newBattle("", ""),
  /** @type {Description | null} The latest. The text may have changed since. */
  described: null,
  /** @type {Loaded | null} From the latest text that had no mistake. */
  loaded: null,
  /** How many edits the engine has yet to make. */
  pending: 0,
  /** @type {string[]} */
  undo: [],
  /** @type {string[]} */
  redo: [],
  /** @type {Path} What the field's forms show. */
  selection: [],
  /** @type {Problem | string | null} Something that the user should know, until he dismisses it. */
  notice: null,
  /** @type {string | null} The element that is to have the focus, once the page is up to date. */
  focus: null,
  /** Draws the page. */
  paint: () => {},
};

let isPaintDue = false;

/** @returns {void} */
export function redraw() {
  if (isPaintDue) return;
  isPaintDue = true;
  queueMicrotask(() => {
    isPaintDue = false;
    state.paint();
  });
}

/**
 * @param {Problem | string | null} notice
 * @returns {void}
 */
export function notify(notice) {
  state.notice = notice;
  redraw();
}

/**
 * Stores the open battle, and shows it.
 * @param {boolean} isWork Whether more has changed than what is being looked at.
 * @returns {void}
 */
export function save(isWork) {
  if (keep(state.battle, isWork)) state.notice = "Another tab has changed this battle too. You are now working on a copy, and both are under Battles.";
  redraw();
}

/**
 * @param {string} view
 * @returns {void}
 */
export function showView(view) {
  if (view !== state.battle.view) scrollTo(0, 0);
  state.battle.view = view;
  save(false);
}

/** @returns {Loaded | null} The battle, if it has no mistake and no edit is under way. */
export function soundBattle() {
  return state.pending === 0 && state.described?.text === state.battle.text ? state.described.loaded : null;
}
