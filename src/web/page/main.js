// Starts the page on the battle that it was sent, or on the one that was open last.

import { render } from "./dom.js";
import { openBattle, retrace } from "./editing.js";
import { problemsOf } from "./engine/refused.js";
import { focusOn } from "./forms/problems.js";
import { isInAGame, wholePage } from "./frame.js";
import { LINK_START } from "./keep/link.js";
import { openReleasedWork } from "./keep/released.js";
import { battleOfThisTab, keptBattles, tryStore, unkept } from "./keep/store.js";
import { notify, redraw, state } from "./state.js";
import { markOf } from "./strings.js";
import { firstBattle, openLink } from "./views/battles.js";
import { linkInThePage } from "./views/share.js";

const SENT_KEY = "idiots-opened-from-the-page";
const pageRoot = /** @type {HTMLElement} */ (document.getElementById("page"));
/** What is scrolled to must not end up under the bar. */
const barWatcher = new ResizeObserver(([{ target }]) => document.documentElement.style.setProperty("--bar", `${target.clientHeight}px`));

/** @returns {void} */
function paint() {
  const focused = document.activeElement?.id;
  render(pageRoot, wholePage());
  document.title = `${state.battle.name} – Surrounded by Idiots`;
  barWatcher.observe(/** @type {HTMLElement} */ (document.getElementById("bar")));
  const wanted = state.pending === 0 && state.focus ? document.getElementById(state.focus) : null;
  if (wanted) {
    state.focus = null;
    focusOn(wanted);
  } else if (focused && document.activeElement === document.body) {
    // A piece that moves is drawn anew in its new cell.
    document.getElementById(focused)?.focus();
  }
}

/** @returns {Promise<boolean>} Whether the address held a battle. */
async function openAddress() {
  const { hash } = location;
  if (!hash.startsWith(LINK_START)) return false;
  // A reload must show the designer's changes, and not the link again.
  history.replaceState(null, "", location.href.split("#")[0]);
  return openLink(hash);
}

/** @returns {Promise<boolean>} Whether this copy of the page came with a battle that this tab has not opened yet. */
async function openWhatWasSent() {
  const link = linkInThePage();
  if (!link || tryStore(() => sessionStorage.getItem(SENT_KEY)) === markOf(link)) return false;
  tryStore(() => sessionStorage.setItem(SENT_KEY, markOf(link)));
  return openLink(link);
}

addEventListener("hashchange", openAddress);
addEventListener("storage", redraw);
addEventListener("beforeunload", (event) => unkept.size > 0 && event.preventDefault());
addEventListener("keydown", (event) => {
  const [key, isTyping] = [event.key?.toLowerCase(), event.target instanceof Element && event.target.matches("textarea, input:not([type=checkbox], [type=range])")];
  if (!(event.ctrlKey || event.metaKey) || isTyping || isInAGame() || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  retrace(key === "y" || event.shiftKey ? "redo" : "undo");
});

const ownBattle = battleOfThisTab();
if (ownBattle?.isUnkept) unkept.set(ownBattle.id, ownBattle);
const releasedWork = await openReleasedWork().catch((error) => notify(problemsOf(error)[0]));
if (!(await openAddress()) && !(await openWhatWasSent())) await openBattle(ownBattle ?? releasedWork ?? keptBattles()[0] ?? firstBattle());
state.paint = paint;
redraw();
