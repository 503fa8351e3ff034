// What the workbench of version 0.1 stored: one text, with the forms' changes lying over it.

import { askToEdit } from "../engine/engine.js";
import { markOf } from "../strings.js";
import { newBattle } from "./battle.js";
import { keep, tryStore } from "./store.js";

const RELEASED_KEY = "idiots-workbench-1";
/** Marks those that have been opened. The old entry itself is never changed. */
const OPENED_KEY = "idiots-opened-from-0.1";
/** @type {Record<string, string>} */
const QUESTION_OF_VIEW = { results: "run", field: "check", text: "run" };

/**
 * Makes a kept battle of each old entry that has not been opened yet, with its changes written into its text.
 * @returns {Promise<KeptBattle | null>} The last of them, which is this tab's own if it had one.
 */
export async function openReleasedWork() {
  let battle = null;
  const seen = new Set();
  for (const store of [() => localStorage, () => sessionStorage]) {
    const entry = tryStore(() => store().getItem(RELEASED_KEY));
    const old = tryStore(() => JSON.parse(entry ?? ""));
    if (typeof old?.text !== "string" || tryStore(() => store().getItem(OPENED_KEY)) === markOf(entry ?? "")) continue;
    if (!seen.has(entry)) {
      seen.add(entry);
      battle = newBattle(old.name || "My battle", old.text, { question: QUESTION_OF_VIEW[old.view] ?? old.view, options: old.options });
      const sets = Object.entries(old.changes ?? {}).map(([key, value]) => `${key}=${value}`);
      const { text } = await askToEdit(battle, { sets, keeps_misfits: true });
      keep(Object.assign(battle, { text, pinned: old.pinned ?? null, view: old.view === "text" ? "text" : "questions" }), true);
    }
    if (!battle?.isUnkept) tryStore(() => store().setItem(OPENED_KEY, markOf(entry ?? "")));
  }
  return battle;
}
