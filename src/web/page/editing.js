// Every change to the text. The engine makes the forms' changes one after another, each to the text that the last left.

import { askToEdit } from "./engine/engine.js";
import { problemsOf } from "./engine/refused.js";
import { forgetJobs } from "./jobs.js";
import { notify, redraw, save, state } from "./state.js";

const MOST_UNDOS = 200;
/** Typing is one step to undo, until it pauses for this long. */
const TYPING_PAUSE_MS = 1000;

let editQueue = Promise.resolve();
let typedAt = -Infinity;

/**
 * @param {(battle: KeptBattle) => Promise<void> | void} work It is dropped if another battle has been opened.
 * @returns {void}
 */
function enqueue(work) {
  const { battle } = state;
  state.pending++;
  redraw();
  editQueue = editQueue
    .then(() => (battle === state.battle ? work(battle) : undefined))
    .then(() => describeText(battle))
    .catch((error) => notify(problemsOf(error)[0]))
    .finally(() => {
      state.pending--;
      redraw();
    });
}

/**
 * @param {KeptBattle} battle
 * @returns {Promise<void>}
 */
async function describeText(battle) {
  if (battle === state.battle && state.described?.text !== battle.text) takeDescription(battle, await askToEdit(battle, {}));
}

/**
 * @param {KeptBattle} battle
 * @param {Description} described
 * @returns {void}
 */
function takeDescription(battle, described) {
  if (battle !== state.battle) return;
  Object.assign(state, { described, loaded: described.loaded ?? state.loaded });
  const name = described.tree?.name;
  if (typeof name !== "string" || !name.trim() || name === battle.name) return;
  battle.name = name;
  // The file's name is made from the battle's.
  state.described = { ...described, text: "" };
  enqueue(() => save(false));
}

/**
 * @param {string} text
 * @param {boolean} isNewStep
 * @returns {void}
 */
function setText(text, isNewStep) {
  if (text === state.battle.text) return;
  if (isNewStep) state.undo = [...state.undo.slice(-MOST_UNDOS), state.battle.text];
  state.redo = [];
  state.battle.text = text;
  save(true);
}

/**
 * @param {(tree: Tree) => Record<string, unknown>} changes What to ask of the engine, given a copy of the tree.
 * @returns {void}
 */
export function editText(changes) {
  enqueue(async (battle) => {
    await describeText(battle);
    const { text } = battle;
    const described = await askToEdit(battle, changes(structuredClone(state.described?.tree)));
    if (battle !== state.battle || text !== battle.text) return;
    typedAt = -Infinity;
    setText(described.text, true);
    takeDescription(battle, described);
  });
}

/**
 * @param {(tree: Tree) => Rename[] | void} change Changes the tree, and gives any names that it has changed.
 * @returns {void}
 */
export function edit(change) {
  editText((tree) => ({ renames: change(tree) ?? [], tree }));
}

/**
 * The text is stored at once, before the engine has read it.
 * @param {string} text
 * @returns {void}
 */
export function typeText(text) {
  setText(text, performance.now() - typedAt > TYPING_PAUSE_MS);
  typedAt = performance.now();
  enqueue(() => {});
}

/**
 * @param {"undo" | "redo"} way
 * @returns {void}
 */
export function retrace(way) {
  enqueue((battle) => {
    const text = state[way].pop();
    if (text === undefined) return;
    state[way === "undo" ? "redo" : "undo"].push(battle.text);
    [battle.text, typedAt] = [text, -Infinity];
    save(true);
  });
}

/**
 * @param {KeptBattle} battle
 * @param {boolean} [isWork] Whether to keep it even if it is never changed.
 * @returns {void}
 */
export function openBattle(battle, isWork = false) {
  forgetJobs();
  Object.assign(state, { battle, described: null, loaded: null, undo: [], redo: [], selection: [] });
  typedAt = -Infinity;
  scrollTo(0, 0);
  save(isWork);
  enqueue(() => {});
}
