// The list of questions, and the answer to the chosen one.

import { button, h } from "../dom.js";
import { afterEdits, editText } from "../editing.js";
import { problemList } from "../forms/problems.js";
import { answers, job, keepAnswered, startJob } from "../jobs.js";
import { notify, redraw, save, soundBattle, state } from "../state.js";
import { changesInWords, downloads, offerSuggestions } from "./answer.js";
import { INQUIRIES } from "./list.js";
import { oddsGauges, runGauges } from "./score.js";

/** The question whose report led to the further one that is shown, and its battle. @type {{id: string, battle: KeptBattle} | null} */
let ledFrom = null;

/**
 * @param {string} id
 * @returns {void}
 */
export function chooseQuestion(id) {
  [state.battle.asking.question, state.battle.view, state.focus, ledFrom] = [id, "questions", "question", null];
  save(false);
}

/**
 * @param {string} id The question that was asked first.
 * @param {Query} asked That of the report which makes the suggestion.
 * @param {Suggestion} suggestion
 * @returns {void}
 */
function followSuggestion(id, asked, { question, sets, thinking, seed }) {
  [ledFrom, state.focus, job("further").reply] = [{ id, battle: state.battle }, "question", null];
  void startJob("further", { ...asked, sketch: { ...asked.sketch, sets }, thinking, seed: seed ?? asked.seed, question });
}

/**
 * @param {Query} asked
 * @param {Answer} answer Of a search for settings. Its last suggestion is to fight the winner.
 * @returns {Child}
 */
function winnerCard(asked, { suggestions }) {
  const sets = suggestions.at(-1)?.sets ?? [];
  const adopt = () => {
    editText(() => ({ sets }));
    void afterEdits(() => void (asked.sketch.text !== state.battle.text && notify("The changes are made. Undo takes them back.")));
    chooseQuestion("run");
  };
  const changes = h("ul", {}, changesInWords(sets).map((it) => h("li", {}, it)));
  const isOfThisText = asked.sketch.text === state.battle.text;
  return sets.length > 0 && isOfThisText && h("div.card.winner", {}, h("p", {}, "The best that was found:"), changes, h("p", {}, button("Make these changes", adopt, { class: "main" })));
}

/**
 * @param {string} id
 * @param {import("../jobs.js").Job} it
 * @param {boolean} isCurrent
 * @param {Child} [gauges]
 * @returns {Child}
 */
function answerView(id, { reply, answered, problems }, isCurrent, gauges) {
  if (!reply || !answered) return problemList(problems);
  const isTune = "tune" in Object(answered.question.study);
  // A twin, or a change of the rules, is shown at the moment that was being watched.
  const watched = document.querySelector("#report .viewer[data-moment]")?.getAttribute("data-moment");
  const prepare = (/** @type {HTMLElement} */ report) => {
    if (watched && report.dataset.battle === String(answered.question.number)) report.querySelector(".viewer")?.setAttribute("data-moment", watched);
    report.dataset.battle = String(answered.question.number);
    offerSuggestions(report, reply.suggestions, (suggestion) => followSuggestion(id, answered, suggestion));
  };
  // A report with the same words may be of a later text, and its buttons must be too.
  const html = `${reply.html}<!--${encodeURIComponent(reply.command)}-->`;
  const report = h("div", { id: "report", key: `report ${id}`, html, prepare });
  return [problemList(problems), h("div.reply", { key: "answer", class: !isCurrent && "stale" }, downloads(reply), isTune && winnerCard(answered, reply), gauges, report)];
}

/**
 * @param {import("./list.js").Inquiry} inquiry
 * @returns {Child}
 */
function inquiryView({ id, title, about, options, query: makeQuery, isQuick }) {
  const query = soundBattle() && makeQuery();
  const it = query && isQuick?.() ? keepAnswered(id, query) : job(id);
  const isCurrent = answers(it, query);
  const isAsked = isCurrent || (it.work !== null && it.asked === JSON.stringify(query));
  // An edit that is under way makes `query` null for a moment, and a press must not be lost in it.
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const showAnswer = () => document.querySelector("#report > .answer")?.scrollIntoView({ block: "nearest" });
    void startJob(id, makeQuery()).then((reply) => reply && state.battle.asking.question === id && requestAnimationFrame(showAnswer));
  };
  const isUnasked = isQuick?.() ?? false;
  const submit = !(isUnasked && (isAsked || !query)) && !(isQuick && state.pending) && h("button.main", { id: "ask", disabled: !query || isAsked }, it.reply ? "Ask again" : "Find out");
  const outdated = it.reply && !isAsked && query && h("p.aside", {}, "The answer below is for the battle or the question as it was before.");
  const gauges = id === "run" ? runGauges() : id === "odds" && oddsGauges();
  return [
    h("h2", { id: "question", tabindex: -1 }, title),
    h("p", {}, about),
    h("form.options", { key: `options ${id}`, onsubmit }, options(), submit),
    outdated,
    answerView(id, it, isCurrent, gauges),
  ];
}

/**
 * @param {import("./list.js").Inquiry} inquiry
 * @returns {Child}
 */
function furtherView({ id, title }) {
  const back = () => {
    job("further").work?.abort();
    [ledFrom, state.focus] = [null, "question"];
    redraw();
  };
  const it = job("further");
  return [h("h2", { id: "question", tabindex: -1 }, it.reply?.title ?? "A further question"), h("p", {}, button(`Back to “${title}”`, back)), answerView(`${id} further`, it, true)];
}

/** @returns {Child} */
export function questionsView() {
  const inquiry = INQUIRIES.find(({ id }) => id === state.battle.asking.question) ?? INQUIRIES[0];
  const entry = (/** @type {typeof inquiry} */ it) => h("li", {}, button(it.title, () => chooseQuestion(it.id), { "aria-current": it === inquiry && "true" }));
  const isFurther = ledFrom?.battle === state.battle && ledFrom.id.split(" ")[0] === inquiry.id;
  const list = h("nav", { "aria-label": "Questions" }, h("ul", {}, INQUIRIES.map(entry)));
  return h("div.questions", {}, list, h("section", {}, isFurther ? furtherView(inquiry) : inquiryView(inquiry)));
}
