/* global enhance */
// What each view asks, and how its answer is shown.

import { download, make, part } from "./dom.js";
import { gaugeTable } from "./gauges.js";
import { ask, whole } from "./server.js";
import { save, state } from "./state.js";

/** @typedef {import("./server.js").Answer} Answer */

/** Enough for a first answer while the slider is still moving. */
const ROUGH = 1000;

const pin = part("pin", HTMLButtonElement);
const report = part("report", HTMLElement);

/**
 * @param {string[]} commands
 * @param {Answer} scenario
 * @returns {void}
 */
function showCommands(commands, { file }) {
  const where = file.endsWith(".toml") ? `, once you have downloaded ${file} below` : "";
  const lines = commands.map((command) => make("pre", {}, make("code", {}, command)));
  part("commands", HTMLElement).replaceChildren(make("p", {}, `The same on the command line${where}:`), ...lines);
}

/**
 * @param {Answer | null} answer
 * @param {Answer} scenario
 * @returns {void}
 */
function showReport(answer, scenario) {
  // The program escapes every name in it.
  report.innerHTML = answer?.html ?? "";
  report.classList.remove("stale");
  enhance(report);
  const stem = scenario.file.replace(/\.toml$/, "");
  offerText(`${stem}.toml`);
  part("downloads", HTMLElement).replaceChildren(
    download("The scenario with your changes", `${stem}-changed.toml`, () => scenario.resolved),
    ...(answer?.tables ?? []).map(({ name, csv }) => download(name, name, () => csv)),
  );
}

/**
 * Until the next answer, what is shown can be neither pinned nor downloaded.
 * @param {string} file The name under which the text downloads, which it does even when it is broken.
 * @returns {void}
 */
export function outdate(file) {
  pin.disabled = true;
  part("answer", HTMLElement).classList.add("stale");
  for (const it of document.querySelectorAll("#downloads button")) it.setAttribute("disabled", "");
  offerText(file);
}

/**
 * @param {string} file
 * @returns {void}
 */
function offerText(file) {
  part("written", HTMLElement).replaceChildren(download(`${file}, as written`, file, () => state.text ?? ""));
}

/**
 * @param {import("./state.js").Reading} reading
 * @param {number} count
 * @returns {void}
 */
function showGauges(reading, count) {
  const caption = `Simulated: ${count.toLocaleString("en-US")} battles, with 95% intervals`;
  part("simulated", HTMLElement).replaceChildren(gaugeTable(caption, reading.simulated, state.pinned?.simulated ?? []));
  part("exact", HTMLElement).replaceChildren(gaugeTable("Exact, before any army's or brigade's modifier", reading.exact, state.pinned?.exact ?? []));
  part("pinned", HTMLElement).replaceChildren(...(state.pinned ? ["The baseline, marked by the upright line, is ", make("code", {}, state.pinned.command)] : []));
  part("answer", HTMLElement).classList.remove("stale");
}

/**
 * First rough, and then sharper.
 * @param {Promise<Answer>} field
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function results(field, signal) {
  const count = whole("count");
  const [scenario, rough, odds] = await Promise.all([field, ask({ kind: "run", count: ROUGH, rough: true }, signal), ask({ kind: "odds" }, signal)]);
  showGauges({ simulated: rough.gauges, exact: odds.gauges, command: rough.command }, ROUGH);
  showCommands([rough.command, odds.command], scenario);
  report.classList.add("stale");

  const sharp = await ask({ kind: "run", count, rough: false }, signal);
  const reading = { simulated: sharp.gauges, exact: odds.gauges, command: sharp.command };
  const show = (/** @type {boolean} */ pinIt) => {
    if (pinIt) state.pinned = reading;
    save();
    showGauges(reading, count);
  };
  show(state.pinned === null);
  pin.onclick = () => show(true);
  pin.disabled = false;
  showCommands([sharp.command, odds.command], scenario);
  showReport(sharp, scenario);
}

/** @returns {({kind: string} & Record<string, unknown>) | null} */
function question() {
  const { army, varies, war, whatIf } = state.options;
  switch (state.view) {
    case "odds":
      return { kind: "odds" };
    case "compare":
      return { kind: "compare", count: whole("count"), army, varies };
    case "campaign":
      return { kind: "campaign", count: whole("campaigns"), length: war ? 1 : whole("times"), built_in: war || null };
    case "battle":
      return { kind: "battle", number: whole("battle"), what_if: whatIf ? [whatIf[0], whatIf.slice(2)] : null };
    default:
      return null;
  }
}

/**
 * @param {Promise<Answer>} field The scenario's deployment and names.
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function showView(field, signal) {
  if (state.view === "results") return results(field, signal);
  const scenario = await field;
  const asked = question();
  const answer = asked ? await ask(asked, signal) : scenario;
  showCommands([answer.command], scenario);
  showReport(state.view === "text" ? null : answer, scenario);
  part("answer", HTMLElement).classList.remove("stale");
}
