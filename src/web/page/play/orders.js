// The player's orders for one turn. All that is legal, and all the odds, come from the engine's briefing.

import { button, capital, h } from "../dom.js";
import { problemList } from "../forms/problems.js";
import { answers, job, startJob } from "../jobs.js";
import { gaugeBar } from "../questions/gauges.js";
import { catalog, redraw, state } from "../state.js";
import { draftOf, gameQuery, letThinkerFinish, playTurn, setDraft, inView, withOrder, withoutOrder } from "./game.js";

/**
 * @param {Briefing} briefing
 * @returns {BrigadeBriefing | undefined}
 */
export function chosenBrigade({ brigades }) {
  return brigades.find(({ index }) => index === inView.brigade) ?? brigades[0];
}

/**
 * @param {number} index
 * @returns {void}
 */
export function chooseBrigade(index) {
  Object.assign(inView, { brigade: index, order: null });
  redraw();
}

/**
 * @param {Choice} draft
 * @param {BrigadeBriefing} brigade
 * @returns {string | null} What he is being sent in this turn.
 */
function sending({ wanted, rideTo, runnersTo }, { index, isDirect, doing }) {
  const ways = [rideTo === index && "in person", runnersTo.includes(index) && "by runner", isDirect && wanted[index] !== doing && "at once"].filter(Boolean);
  return ways.length ? `${capital(wanted[index])} ${ways.join(" and ")}` : null;
}

/**
 * @param {string} label
 * @param {Way} way
 * @param {string} order
 * @param {boolean} isTaken
 * @param {() => void} take
 * @returns {Shape}
 */
function wayCard(label, { refusal, when, caveat, forecasts }, order, isTaken, take) {
  const { outcomes = [], notes = [] } = forecasts?.[order] ?? {};
  const outcome = (/** @type {(typeof outcomes)[0]} */ { words, strays, share, chance }) =>
    h("li", { class: strays && "strays" }, h("span", {}, words), h("b", {}, chance), gaugeBar([share, share, share]));
  return h(
    "div.way",
    { role: "group", "aria-label": label },
    button(label, take, { disabled: Boolean(refusal), "aria-pressed": String(isTaken) }),
    h("p", {}, refusal ?? when),
    h("ul.outcomes", {}, outcomes.map(outcome)),
    h("small", {}, [...notes, outcomes.length ? caveat : ""].join(" ").trim()),
  );
}

/**
 * @param {Game} game
 * @param {Briefing} briefing
 * @param {BrigadeBriefing} brigade
 * @returns {Shape}
 */
function brigadeCard(game, briefing, brigade) {
  const [draft, { index, leader, name, man, spot, doing, news, orders }] = [draftOf(game, briefing), brigade];
  const order = inView.order ?? (sending(draft, brigade) ? draft.wanted[index] : (orders.find((it) => it !== doing) ?? orders[0]));
  const give = (/** @type {"runner" | "visit" | "direct"} */ way, to = order) => setDraft(game, withOrder(draft, briefing, index, to, way));
  const [isByRunner, isInPerson] = [draft.runnersTo.includes(index), draft.rideTo === index];
  const weigh = (/** @type {string} */ to) => {
    inView.order = to;
    // An order that is already on its way changes with the choice, so that what is shown is what is sent.
    if (brigade.isDirect || isByRunner || isInPerson) setDraft(game, { ...draft, wanted: draft.wanted.with(index, to) });
    redraw();
  };
  const pressed = brigade.isDirect ? draft.wanted[index] : order;
  const ways = [wayCard("Send a runner", brigade.runner, order, isByRunner, () => give("runner")), wayCard("Ride to him", brigade.visit, order, isInPerson, () => give("visit"))];
  return h(
    "div.card",
    { id: "card" },
    h("p", {}, h("b", {}, leader), man && ` (${man})`, `${man ? ` leads ${name}` : ""} at ${spot}, under ${capital(doing)}. ${news.join(" ")}`),
    h("div.actions", { role: "group", "aria-label": "The order" }, brigade.isDirect ? "Order:" : "Order to send:", orders.map((it) => button(capital(it), () => weigh(it), { "aria-pressed": String(it === pressed) }))),
    h("p.aside", {}, catalog.orders[pressed]),
    brigade.isDirect ? h("p", {}, "They do as you say at once, with no roll.") : h("div.ways", {}, ways),
    sending(draft, brigade) && h("p", {}, button("Take it back", () => setDraft(game, withoutOrder(draft, briefing, index)), { class: "slight" })),
  );
}

/**
 * @param {Game} game
 * @param {Briefing} briefing
 * @returns {Child}
 */
function counsel(game, briefing) {
  const [query, it] = [gameQuery({ ...game, played: briefing.turn - 1 }, "advice"), job("advice")];
  /** @type {Counsel | null} */
  const advice = answers(it, query) ? it.reply.briefing?.advice : null;
  const take = (/** @type {Counsel} */ { choice }) => {
    [inView.order, state.focus] = [null, "play-turn"];
    setDraft(game, choice);
  };
  return [
    h(
      "p.actions",
      {},
      button("Ask for advice", () => startJob("advice", query)),
      button("Follow the plan", () => take(briefing.byScript), { title: `Your army's plan would ${briefing.byScript.words}.` }),
      button("Let the thinker finish", () => letThinkerFinish(game, briefing)),
    ),
    h("div", { "aria-live": "polite" }, advice && h("div.card", {}, h("p", {}, `The thinker, a CinC played by the computer, would ${advice.words}.`), button("Take this advice", () => take(advice)), h("details", {}, h("summary", {}, "The ideas that he weighed, one after another"), advice.reasons.map((reason) => h("p.aside", {}, reason))))),
    problemList([...it.problems, ...job("finish").problems]),
  ];
}

/**
 * @param {Game} game
 * @param {Briefing} briefing
 * @returns {Child}
 */
export function ordersPanel(game, briefing) {
  const [draft, chosen] = [draftOf(game, briefing), chosenBrigade(briefing)];
  const entry = (/** @type {BrigadeBriefing} */ it) => {
    const next = sending(draft, it) ? h("b", {}, ` → ${sending(draft, it)}`) : it.awaits && [" ", h("small", {}, `(${capital(it.awaits)} on its way)`)];
    const label = [h("span", {}, it.leader, " ", h("small", {}, it.man && it.name)), h("span", {}, capital(it.doing), next)];
    return h("li", {}, button(label, () => chooseBrigade(it.index), { "aria-pressed": String(it === chosen) }));
  };
  const play = () => {
    playTurn(game, briefing);
    document.getElementById("position")?.scrollIntoView();
  };
  const isSilent = briefing.brigades.every((it) => !sending(draft, it));
  return [
    h("h2", { id: "orders", tabindex: -1 }, `Your orders for turn ${briefing.turn} of ${briefing.lastTurn}`),
    h("p.aside", {}, briefing.goal.join(" ")),
    briefing.turn === 1 && h("p.aside", {}, "Pick a brigadier, an order, and how it gets to him. You can ride to one man, and send runners to others."),
    h("ul.brigadiers", { "aria-label": "Your brigadiers" }, briefing.brigades.map(entry)),
    chosen && brigadeCard(game, briefing, chosen),
    briefing.aides !== null && h("p.aside", {}, `Aides at hand: ${briefing.aides}. Each runner takes one.`),
    briefing.refusal && h("ul.problems", { role: "alert" }, h("li", {}, briefing.refusal)),
    h("p", {}, button(`Play turn ${briefing.turn}${isSilent ? " with no new orders" : ""}`, play, { id: "play-turn", class: "main" })),
    counsel(game, briefing),
  ];
}
