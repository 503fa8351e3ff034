// Who wins, and the exact odds. Both follow every change, as long as that is quick.

import { button, h } from "../dom.js";
import { quoted, valuesOfSort } from "../forms/condition.js";
import { answerOrOffer, answers, job, keepAnswered } from "../jobs.js";
import { catalog, save, soundBattle, state } from "../state.js";
import { gaugeGroups, gaugeTable } from "./gauges.js";

/** In turns of one unit. It is a second or two. */
const QUICK_WORK = 30_000_000;
/** The same for the exact odds, in conditions tried. */
const QUICK_ODDS = 100_000;

/** @returns {boolean} Whether a CinC thinks in the battles that would be fought. */
export function anyoneThinks() {
  const { thinking } = state.battle.asking.options;
  return thinking === "" ? Boolean(state.loaded?.inForce.army.some((/** @type {Tree} */ it) => it.cinc.thinking > 1)) : thinking !== "0";
}

/**
 * @param {string} name
 * @returns {number} An option that is a whole number. If it is not one, the engine refuses this and names the range.
 */
export function wholeOption(name) {
  const text = state.battle.asking.options[name].trim();
  return /^\d{1,15}$/.test(text) ? Number(text) : 0;
}

/** @returns {number} */
export function battleCount() {
  return wholeOption(anyoneThinks() ? "thoughtCount" : "count");
}

/**
 * @param {Question} question
 * @param {string} [text]
 * @returns {Query}
 */
export function queryFor(question, text = state.battle.text) {
  const thinking = state.battle.asking.options.thinking === "" ? null : wholeOption("thinking");
  return { sketch: { name: state.battle.name, text }, thinking, seed: wholeOption("seed"), question };
}

/**
 * @param {number} battles With none, it is the exact odds alone.
 * @param {Loaded | null} [loaded]
 * @returns {boolean} Whether so many may be fought without being asked for.
 */
export function isQuick(battles, loaded = soundBattle()) {
  return loaded !== null && loaded.oddsWork <= QUICK_ODDS && (battles === 0 || (!anyoneThinks() && loaded.work * battles <= QUICK_WORK));
}

/** @returns {Question} */
export function runQuestion() {
  return { kind: "run", count: battleCount() };
}

/** @returns {{fact: Fact, key: string, value: string}[]} Each fact of the situation that the roll asks for, as it is supposed. */
export function supposedFacts() {
  return catalog.facts
    .filter((fact) => state.loaded?.rollAsks.includes(fact.name))
    .flatMap((fact) => {
      const usual = valuesOfSort(fact.sort)?.[0] ?? (fact.sort === "flag" ? "false" : fact.name === "journey" ? "2" : "1");
      const keys = fact.takes ? (valuesOfSort(fact.takes) ?? []).map((name) => `${fact.name}(${quoted(name)})`) : [fact.name];
      return keys.map((key) => ({ fact, key, value: state.battle.asking.given[key] || usual }));
    });
}

/** @returns {Question} */
export function oddsQuestion() {
  const supposed = supposedFacts();
  // A CinC who is there himself has no way to go.
  const isThere = supposed.some(({ key, value }) => key === "in_person" && value === "true");
  const stated = supposed.filter(({ key }) => !(isThere && ["journey", "distance"].includes(key)));
  return { kind: "odds", given: stated.map(({ fact, key, value }) => `${key}=${["brigade", "sector"].includes(fact.sort) ? quoted(value) : value}`) };
}

/**
 * The same question of the baseline. It is asked only once the battle itself has been answered.
 * @param {"run" | "odds"} name
 * @param {string} caption
 * @returns {Child} The figures of both.
 */
function besideBaseline(name, caption) {
  const [{ baseline, pinned }, { reply, answered }] = [state.battle, job(name)];
  const table = (/** @type {Gauge[]} */ gauges) => h("div.scroll", {}, gaugeTable(caption, reply.gauges, gauges));
  if (pinned) return table(name === "run" ? pinned.simulated : pinned.exact);
  if (!answered || answered.sketch.text === baseline) return table([]);
  const sketch = { name: "baseline", text: baseline };
  const described = keepAnswered("baseline", { sketch, seed: 1, question: { kind: "edit" } }).reply;
  if (described?.text !== baseline || !described.loaded) return table([]);
  const [query, it] = [{ ...answered, sketch, question: { ...answered.question, rough: true } }, job(`baseline ${name}`)];
  const offer = answerOrOffer(`baseline ${name}`, query, isQuick(Number(answered.question.count ?? 0), described.loaded), "Work out the baseline too");
  return [table(answers(it, query) ? it.reply.gauges : []), offer && h("p", {}, offer)];
}

/** @returns {Child} */
export function runGauges() {
  const [{ reply, answered }, { battle }] = [job("run"), state];
  if (!reply) return null;
  const caption = `From ${Number(answered?.question.count).toLocaleString("en-US")} battles, with 95% intervals`;
  const pin = () => {
    Object.assign(battle, { baseline: battle.text, pinned: null });
    save(true);
  };
  const isBaseline = battle.baseline === battle.text && !battle.pinned;
  const about = battle.pinned ? ["The baseline is ", h("code", {}, battle.pinned.command), ". "] : isBaseline ? "This is the baseline. Change something, and both will show here. " : "The upright line marks the baseline: the battle as you first opened it, until you choose another. ";
  const pinButton = button("Make this the baseline", pin, { disabled: isBaseline || !soundBattle() });
  return [besideBaseline("run", caption), h("p.aside", {}, about, pinButton)];
}

/** @returns {Child} */
export function oddsGauges() {
  return job("odds").reply && besideBaseline("odds", "Exact, before any army's or brigade's modifier");
}

/** @returns {Shape} For the bar, where it is always in sight. */
export function liveScore() {
  const query = queryFor(runQuestion());
  const [offer, it] = [soundBattle() && answerOrOffer("run", query, isQuick(battleCount()), "Who wins?"), job("run")];
  if (offer) return h("p.score", {}, offer);
  const score = it.reply && gaugeGroups(it.reply.gauges)[0][0];
  return h("p.score", { id: "score", class: !answers(it, query) && "stale" }, score && [h("span", {}, score.group), "\u00a0scores\u00a0", h("b", {}, score.text)]);
}
