// What is around every view: the title, and the bar that stays in sight.

import { button, h, saveFile } from "./dom.js";
import { retrace } from "./editing.js";
import { fieldView } from "./field/view.js";
import { firstMistake, sayProblem } from "./forms/problems.js";
import { jobsAtWork, stopJobs } from "./jobs.js";
import { unkept } from "./keep/store.js";
import { playView } from "./play/view.js";
import { liveScore } from "./questions/score.js";
import { questionsView } from "./questions/view.js";
import { notify, showView, state } from "./state.js";
import { battlesView, startFromNothing } from "./views/battles.js";
import { plansView } from "./views/plans.js";
import { rulesView } from "./views/rules.js";
import { downloadBattle, shareView } from "./views/share.js";
import { textView } from "./views/text.js";

/**
 * @param {() => Child} view
 * @returns {() => Child} The same, but only for a text that can be read.
 */
function withForms(view) {
  const unreadable = h("p", {}, "The forms come back once the text can be read. ", button("Mend the text", () => showView("text")));
  return () => (state.described?.tree ? view() : state.described && unreadable);
}

/** @type {Record<string, [tab: string | null, view: () => Child]>} */
const VIEWS = {
  battles: ["Battles", battlesView],
  field: ["Field", withForms(fieldView)],
  rules: ["Rules", withForms(rulesView)],
  plans: ["Plans", withForms(plansView)],
  text: ["Text", textView],
  questions: ["Questions", questionsView],
  play: ["Play", playView],
  share: [null, shareView],
};

/** @returns {boolean} There Undo would be taken for going back a turn, and the score for the player's chance. */
export function isInAGame() {
  return state.battle.view === "play" && state.battle.game !== null;
}

/** @returns {Shape} */
function statusLine() {
  const working = jobsAtWork();
  const shares = working.flatMap(({ progress }) => progress ?? []);
  const status = working.length || state.pending ? "Working…" : state.described?.loaded ? "Up to date" : "Needs mending";
  const progress = working.length > 0 && [h("progress", { key: String(shares.length > 0), "aria-label": "Progress", max: 1, value: shares.length ? Math.min(...shares) : undefined }), button("Stop", stopJobs, { id: "stop" })];
  return h("div.status", {}, h("span", { id: "status", role: "status" }, status), progress);
}

/** @returns {Child} */
function warnings() {
  const { notice } = state;
  const savers = [...unkept.values()].map(({ name, text }) => button(`Download ${name}`, () => saveFile("battle.toml", text)));
  const full = [h("p", {}, "This browser's store is full or switched off, so your latest work will be lost with this tab. Download it, or delete other battles."), savers];
  return [
    firstMistake(),
    unkept.size > 0 && h("div.mistake", { key: "full", role: "alert" }, full),
    notice && h("div.notice", { key: "notice", role: "alert" }, h("p", {}, typeof notice === "string" ? notice : sayProblem(notice)), button("OK", () => notify(null))),
  ];
}

/** @returns {Shape[]} */
export function wholePage() {
  const name = Object.hasOwn(VIEWS, state.battle.view) ? state.battle.view : "questions";
  // These two may start work, which the status must then show.
  const [view, score] = [VIEWS[name][1](), liveScore()];
  const tabs = Object.entries(VIEWS).flatMap(([it, [tab]]) => (tab ? [button(tab, () => showView(it), { "aria-current": it === name && "page" })] : []));
  const step = (/** @type {"undo" | "redo"} */ way, /** @type {string} */ label) => button(label, () => retrace(way), { id: way, "aria-disabled": String(state[way].length === 0) });
  const actions = [button("New battle", startFromNothing), button("Send to a friend", () => showView("share")), button("Download", downloadBattle)];
  return [
    h("header", {}, h("div", {}, h("p.masthead", {}, "Surrounded by Idiots"), h("h1", {}, state.battle.name)), h("p.actions", {}, actions)),
    h("div", { id: "bar" }, h("nav", { "aria-label": "Views" }, tabs), h("div.tools", {}, !isInAGame() && [step("undo", "Undo"), step("redo", "Redo"), score], statusLine()), warnings()),
    h("main", { key: name }, view),
  ];
}
