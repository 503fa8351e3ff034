// The designer's questions, and the study that answers each.

import { h } from "../dom.js";
import { catalog, state } from "../state.js";
import { dialControls, settingNames, variations } from "./dials.js";
import { armyOption, brigadierChoices, campaignCountOption, countOption, engagementControls, engagements, listOption } from "./options.js";
import { metricOption, numberOption, seedOption, supposeControls, thinkingOption, thoughtCountOption } from "./options.js";
import { battleCount, isQuick, oddsQuestion, queryFor, runQuestion, wholeOption } from "./score.js";

/**
 * @typedef {object} Inquiry
 * @property {string} id
 * @property {string} title
 * @property {string} about
 * @property {() => Child} options
 * @property {() => Query} query
 * @property {() => boolean} [isQuick] Whether it may be answered without being asked.
 */

/** Telling a battle takes about as long as fighting this many. */
const BATTLES_PER_STORY = 5000;

const option = (/** @type {string} */ name) => state.battle.asking.options[name];
const usualOptions = () => [thinkingOption(), countOption(), seedOption()];
const studyQuery = (/** @type {Record<string, unknown>} */ study, count = battleCount()) => queryFor({ kind: "study", study, count });
const varyingQuery = (/** @type {Record<string, unknown>} */ study) => ({ ...studyQuery(study), setting_names: settingNames() });
const chosenMetric = () => ({ metric: option("metric"), army: option("army") });
const isShareChosen = () => catalog.metrics.some((it) => it.name === option("metric") && it.isShare);

/** @returns {Query} */
function tuneQuery() {
  const unit = isShareChosen() ? "%" : "";
  const target = `army.${option("army")}.${option("metric")}=${option("low")}${unit}..${option("high")}${unit}`;
  return varyingQuery({ tune: { vary: variations("tune"), targets: [target], maximize: null, budget: null } });
}

/** @returns {Query} */
function compareQuery() {
  const [army, varies] = [option("army"), option("varies")];
  if (!option("elsewhere")) return queryFor({ kind: "compare", count: battleCount(), army, varies });
  return studyQuery({ compare: { army, candidates: [varies, []], also_in: [option("elsewhere")], until_decided: false, tournament: false } });
}

/** @returns {Query} */
function campaignQuery() {
  const isOwn = option("war") === "own";
  const query = queryFor({ kind: "campaign", count: wholeOption("campaigns"), length: wholeOption("times"), built_in: (!isOwn && option("war")) || null });
  const whole = (/** @type {Engagement} */ it) => ({ ...(it.text === null ? query.sketch : { name: it.name, text: it.text }), repeat: Math.max(0, Math.floor(Number(it.repeat)) || 0) });
  return isOwn ? { ...query, engagements: engagements().map(whole) } : query;
}

/** @returns {string} The brigadier who obeys in a twin of the battle, if he is still there. */
function twin() {
  return brigadierChoices().some(([value]) => value === option("whatIf")) ? option("whatIf") : "";
}

/** @type {Inquiry[]} */
export const INQUIRIES = [
  {
    id: "run",
    title: "Who wins?",
    about: "The battle is fought many times. An army's score is its share of wins, with a draw as half.",
    options: usualOptions,
    query: () => queryFor(runQuestion()),
    isQuick: () => isQuick(battleCount()),
  },
  {
    id: "playtest",
    title: "Is it a good game?",
    about: "CinCs who think ahead play it, and say what to change first. With 1,000 battles this takes some minutes.",
    options: () => [armyOption("Look hardest at"), thoughtCountOption(), seedOption()],
    query: () => ({ ...studyQuery({ playtest: { army: option("army") } }, wholeOption("thoughtCount")), thinking: null }),
  },
  {
    id: "tune",
    title: "How can I balance it?",
    about: "Say what may change. It looks for the fewest and smallest changes that bring a figure into your range. Each mix of values is called a cell.",
    options: () => [
      dialControls("tune"),
      [armyOption(), metricOption(), numberOption("low", isShareChosen() ? "At least (%)" : "At least", 0), numberOption("high", isShareChosen() ? "At most (%)" : "At most", 0)],
      usualOptions(),
    ],
    query: tuneQuery,
  },
  {
    id: "sweep",
    title: "What if I change a setting?",
    about: "Every value is tried on the same dice, and the results are charted. Each mix of values is called a cell.",
    options: () => [dialControls("sweep"), armyOption(), metricOption(), usualOptions()],
    query: () => varyingQuery({ sweep: { vary: variations("sweep"), shown: chosenMetric() } }),
  },
  {
    id: "sensitivity",
    title: "Which rules matter most?",
    about: "About a hundred small changes are tried, one at a time.",
    options: () => [armyOption(), metricOption(), usualOptions()],
    query: () => varyingQuery({ sensitivity: chosenMetric() }),
  },
  {
    id: "blame",
    title: "Whose fault is it?",
    about: "Each battle is fought again as if a brigadier had obeyed, to see what each one costs his army.",
    options: () => [armyOption(), usualOptions()],
    query: () => studyQuery({ blame: { army: option("army") } }),
  },
  {
    id: "compare",
    title: "Ride, or send runners?",
    about: "The ready-made ways to command are tried on the same dice.",
    options: () => [
      listOption("varies", "Compare", [["strategies", "ways to deliver orders"], ["plans", "battle plans"], ["rule-sets", "rulings"]]),
      armyOption(),
      listOption("elsewhere", "Also in", [["", "no other battle"], ...catalog.scenarios.map((it) => [it.name, it.title])]),
      usualOptions(),
    ],
    query: compareQuery,
  },
  {
    id: "odds",
    title: "How often do they obey?",
    about: "The exact odds of the roll for an order, with a sheet to print for the table.",
    options: supposeControls,
    query: () => queryFor(oddsQuestion()),
    isQuick: () => isQuick(0),
  },
  {
    id: "campaign",
    title: "Do my fools ever learn?",
    about: "The same brigadiers fight battle after battle, and their ratings drift.",
    options: () => [
      listOption("war", "Fight", [["", "this battle again and again"], ["own", "a list of battles"], ...catalog.campaigns.map((it) => [it, `${it}, under this battle's rules`])]),
      option("war") === "" && numberOption("times", "Times", 1),
      option("war") === "own" && engagementControls(),
      [thinkingOption(), campaignCountOption(), seedOption()],
    ],
    query: campaignQuery,
  },
  {
    id: "battle",
    title: "What does one battle look like?",
    about: "Watch it turn by turn. Name a brigadier, and its twin shows how it would have gone had he obeyed.",
    options: () => [numberOption("battle", "Battle", 1), listOption("whatIf", "Had he obeyed", [["", "nobody"], ...brigadierChoices()]), thinkingOption(), seedOption()],
    query: () => queryFor({ kind: "battle", number: wholeOption("battle"), what_if: twin() ? [twin()[0], twin().slice(2)] : null }),
    isQuick: () => isQuick(BATTLES_PER_STORY),
  },
  {
    id: "check",
    title: "Is it set up as I meant?",
    about: "The armies, the field and the rules, as the engine understands them.",
    options: () => h("span", {}),
    query: () => queryFor({ kind: "field" }),
    isQuick: () => isQuick(0),
  },
];
