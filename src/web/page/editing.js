// Every change to the text. The engine makes the forms' changes one after another, each to the text that the last left.

import { askToEdit } from "./engine/engine.js";
import { problemsOf } from "./engine/refused.js";
import { listAt, valueAt } from "./forms/tree.js";
import { forgetJobs } from "./jobs.js";
import { notify, redraw, save, state } from "./state.js";

const MOST_UNDOS = 200;
/** Typing is one step to undo, until it pauses for this long. */
const TYPING_PAUSE_MS = 1000;

let editQueue = Promise.resolve();
let typedAt = -Infinity;

/**
 * A control commits as it loses the focus, so whatever is pressed next must wait for that edit.
 * @param {() => Promise<void> | void} work
 * @returns {Promise<void>}
 */
export function afterEdits(work) {
  state.pending++;
  redraw();
  editQueue = editQueue
    .then(work)
    .catch((error) => notify(problemsOf(error)[0]))
    .finally(() => {
      state.pending--;
      redraw();
    });
  return editQueue;
}

/**
 * @param {(battle: KeptBattle) => Promise<void> | void} work It is dropped if another battle has been opened.
 * @returns {void}
 */
function enqueue(work) {
  const { battle } = state;
  void afterEdits(async () => {
    if (battle === state.battle) await work(battle);
    await describeText(battle);
  });
}

/**
 * @param {KeptBattle} battle
 * @returns {Promise<void>}
 */
async function describeText(battle) {
  if (battle === state.battle && state.described?.text !== battle.text) await takeDescription(battle, await askToEdit(battle, {}));
}

/**
 * @param {KeptBattle} battle
 * @param {Description} described
 * @returns {Promise<void>}
 */
async function takeDescription(battle, described) {
  if (battle !== state.battle) return;
  Object.assign(state, { described, loaded: described.loaded ?? state.loaded });
  const name = described.tree?.name;
  if (typeof name !== "string" || !name.trim() || name === battle.name) return;
  battle.name = name;
  save(false);
  // The file's name is made from the battle's.
  await takeDescription(battle, await askToEdit(battle, {}));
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
    await takeDescription(battle, described);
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
 * A second press, made before the first has had its effect, must not remove the next item too.
 * @param {Path} list
 * @param {(tree: Tree) => Rename[] | void} remove
 * @returns {void}
 */
export function editToRemove(list, remove) {
  const length = () => (valueAt(state.described?.tree, list) ?? listAt(list)).length;
  const before = length();
  edit((tree) => (length() === before ? remove(tree) : undefined));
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
 * @returns {Promise<void>}
 */
export function openBattle(battle, isWork = false) {
  return afterEdits(() => {
    forgetJobs();
    Object.assign(state, { battle, described: null, loaded: null, undo: [], redo: [], selection: [] });
    typedAt = -Infinity;
    scrollTo(0, 0);
    save(isWork);
    enqueue(() => {});
  });
}
