// Taking command: setting up a game, playing it, and the review.

import { button, h, labeled, select } from "../dom.js";
import { openBattle } from "../editing.js";
import { problemList } from "../forms/problems.js";
import { answerOrOffer, answers, job } from "../jobs.js";
import { newBattle } from "../keep/battle.js";
import { downloads } from "../questions/answer.js";
import { THINKERS, armyOption, listOption, seedOption } from "../questions/options.js";
import { catalog, soundBattle, state } from "../state.js";
import { beginGame, gameQuery, goBack, leaveGame, inView, switchAttempts } from "./game.js";
import { chooseBrigade, chosenBrigade, ordersPanel } from "./orders.js";

/** Marks the chosen brigade. The viewer draws its pieces anew at every step, so a class would not last. */
const chosenStyle = new CSSStyleSheet();
document.adoptedStyleSheets = [chosenStyle];

/** @returns {Child} */
function setupForm() {
  const open = (/** @type {string} */ name) => {
    const file = catalog.scenarios.find((it) => it.name === name);
    if (file) openBattle({ ...newBattle(file.title, file.text), view: "play" });
  };
  const battles = [["", state.battle.name], ...catalog.scenarios.filter((it) => it.text !== state.battle.text).map((it) => [it.name, it.title])];
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    beginGame(Number(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("number")) || 1 + Math.floor(Math.random() * 9999));
  };
  const number = labeled("Battle number", h("input", { name: "number", type: "number", min: 1, max: 1e9, placeholder: "any" }));
  return h(
    "form.setup",
    { onsubmit },
    h("h2", {}, "Take command"),
    h("p", {}, "You are the commander-in-chief. Each turn you ride to a brigadier or send runners, and the dice say whether they obey. Afterward you learn what your choices, and your idiots, cost you."),
    h(
      "div.options",
      {},
      labeled("The battle", select({ key: state.battle.id, id: "scenario" }, "", battles, open)),
      armyOption("You command"),
      listOption("opponent", "The enemy", [["0", "follows his scripts"], ...THINKERS.map(([value, how]) => [value, `thinks ${how}`])]),
    ),
    h("p", {}, h("button.main", { disabled: !soundBattle() }, "Take command")),
    h("details", {}, h("summary", {}, "Choose the dice"), h("div.options", {}, number, seedOption())),
  );
}

/**
 * @param {Position} position
 * @returns {Shape}
 */
function positionView({ html, briefing }) {
  chosenStyle.replaceSync(briefing ? `#position [data-brigade="${Number(chosenBrigade(briefing)?.piece)}"] { outline: 2px solid var(--red); outline-offset: 2px; }` : "");
  const prepare = (/** @type {HTMLElement} */ it) => {
    const viewer = it.querySelector(".viewer");
    viewer?.setAttribute("data-moment", inView.watchFrom === null ? "now" : `Turn ${inView.watchFrom}`);
    viewer?.toggleAttribute("data-plays", inView.watchFrom !== null);
    inView.watchFrom = null;
  };
  const onclick = (/** @type {MouseEvent} */ { target }) => {
    const piece = target instanceof Element ? target.closest("[data-brigade]")?.getAttribute("data-brigade") : null;
    const own = briefing?.brigades.find((it) => String(it.piece) === piece);
    if (!own) return;
    chooseBrigade(own.index);
    queueMicrotask(() => document.getElementById("card")?.scrollIntoView({ block: "nearest" }));
  };
  return h("section", { id: "position", html, prepare, onclick });
}

/**
 * @param {Game} game
 * @returns {Child}
 */
function reviewView(game) {
  const query = gameQuery(game, "review");
  const [offer, it] = [answerOrOffer("review", query, true, "Look back on the game"), job("review")];
  const review = answers(it, query) ? [downloads(it.reply), h("div", { id: "review", html: it.reply.html })] : h("p", {}, offer || "Looking back on each turn…");
  return [h("h2", { id: "orders", tabindex: -1 }, "The review"), problemList(it.problems), review];
}

/**
 * @param {Game} game
 * @param {Position | null} position
 * @returns {Shape}
 */
function gameActions(game, position) {
  const isOver = position?.briefing === null;
  const turn = (/** @type {Choice} */ _, /** @type {number} */ played) => button(String(played + 1), () => goBack(game, played), { "aria-label": `Go to turn ${played + 1}`, disabled: played === game.played });
  const latest = game.played < game.choices.length && button("Latest", () => goBack(game, game.choices.length));
  const attempt = (/** @type {Attempt} */ it) => button(`Up to turn ${it.choices.length}`, () => switchAttempts(game, it));
  const others = (game.otherAttempts ?? []).map(attempt);
  const warning = others.length ? "Leave this game, with all your attempts?" : !isOver && game.choices.length > 0 && "Leave this game unfinished?";
  const leave = () => (!warning || confirm(warning)) && leaveGame();
  const notes = [
    game.text !== state.battle.text && "This game goes on with the battle as it was when you took command.",
    game.version !== catalog.version && `It began under version ${game.version}, whose dice may have differed.`,
  ];
  const back = game.choices.length > 0 && ["Go back to turn", game.choices.map(turn), latest];
  return h(
    "div",
    { key: "game actions" },
    h("p.actions", {}, back, button("New game", leave)),
    others.length > 0 && h("p.actions", {}, "Your other attempts", others),
    h("p.aside", {}, notes.filter(Boolean).join(" ")),
  );
}

/** @returns {Child} */
export function playView() {
  const { game } = state.battle;
  if (!game) return setupForm();
  const query = gameQuery(game, "field");
  const [again, it] = [answerOrOffer("play", query, true, "Carry on"), job("play")];
  /** @type {Position | null} */
  const position = it.reply;
  if (!position) return [problemList(it.problems), again, gameActions(game, null)];
  const isCurrent = answers(it, query);
  const panel = position.briefing && h("section.side", { class: !isCurrent && "stale", "aria-busy": String(!isCurrent) }, ordersPanel(game, position.briefing), gameActions(game, position));
  const review = !position.briefing && isCurrent && h("section", { key: "review" }, gameActions(game, position), reviewView(game));
  return [problemList(it.problems), again, h("div.play", { key: "play", class: panel && "columns" }, positionView(position), panel), review];
}
