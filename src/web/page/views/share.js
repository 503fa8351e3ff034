// Sending the open battle, with its question, to a friend.

import { button, h, saveFile } from "../dom.js";
import { afterEdits } from "../editing.js";
import { IS_SINGLE_PAGE } from "../engine/engine.js";
import { problemsOf } from "../engine/refused.js";
import { problemList } from "../forms/problems.js";
import { linkTo } from "../keep/link.js";
import { INQUIRIES } from "../questions/list.js";
import { catalog, redraw, state } from "../state.js";

/** The single page as it was before anything was drawn, from which copies are made. */
const blankPage = IS_SINGLE_PAGE ? /** @type {HTMLElement} */ (document.documentElement.cloneNode(true)) : null;

/** @type {{of: string, link: string, told: string, problems: Problem[]}} */
let sharing = { of: "", link: "", told: "", problems: [] };

/** @returns {string | undefined} The battle that this copy of the page was sent with. */
export function linkInThePage() {
  return document.documentElement.dataset.battle;
}

/** @returns {void} */
export function downloadBattle() {
  void afterEdits(() => {
    const file = state.described?.text === state.battle.text ? state.described.file : "battle";
    saveFile(file.replace(/(\.toml)?$/, ".toml"), state.battle.text);
  });
}

/** @returns {void} */
function downloadPage() {
  blankPage?.setAttribute("data-battle", sharing.link);
  saveFile(`${state.described?.file.replace(/\.toml$/, "") ?? "battle"}.html`, `<!doctype html>\n${blankPage?.outerHTML}`);
}

/** @returns {Child} */
export function shareView() {
  const { name, text, asking } = state.battle;
  const of = JSON.stringify([name, text, asking]);
  if (sharing.of !== of) {
    const made = (sharing = { of, link: "", told: "", problems: /** @type {Problem[]} */ ([]) });
    linkTo(state.battle, catalog.version).then((link) => (made.link = link), (error) => (made.problems = problemsOf(error))).finally(redraw);
  }
  const link = sharing.link && location.href.split("#")[0] + sharing.link;
  const selectLink = () => /** @type {HTMLTextAreaElement} */ (document.getElementById("link")).select();
  const copy = async () => {
    selectLink();
    const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
    sharing.told = isCopied ? "The link is copied." : "This browser does not let the page copy. The link is selected, so copy it yourself.";
    redraw();
  };
  const isLocal = location.protocol === "file:" || !IS_SINGLE_PAGE;
  return h(
    "section.setup",
    {},
    h("h2", {}, "Send it to a friend"),
    h("p", {}, `Your friend gets this battle and your question, “${INQUIRIES.find(({ id }) => id === asking.question)?.title ?? INQUIRIES[0].title}”, and so the same figures.`),
    problemList(sharing.problems),
    blankPage && [h("h3", {}, "As a page"), h("p", {}, "One file that opens in any browser, with nothing to install. ", button("Download the page with this battle", downloadPage, { disabled: !link }))],
    h("h3", {}, "As a link"),
    h("p", {}, isLocal ? "This address is on your own machine. A friend who has the workbench pastes the link under Battles. " : "The battle is in the link itself, and on no server. ", button("Copy the link", copy, { disabled: !link })),
    h("p.aside", { role: "status" }, sharing.told),
    h("textarea.code", { id: "link", "aria-label": "The link", readonly: true, rows: 4, value: link, onfocus: selectLink }),
    h("h3", {}, "As a file"),
    h("p", {}, "The battle alone, for the workbench or the command line. ", button("Download the battle", downloadBattle)),
  );
}
