// The figures that follow every change, beside the pinned baseline.

import { make } from "./dom.js";

/** @typedef {import("./state.js").Gauge} Gauge */

/**
 * @param {string} className
 * @param {number} from
 * @param {number} [to]
 * @returns {HTMLElement}
 */
function stretch(className, from, to) {
  const element = make("span", { className });
  element.style.left = `${from * 100}%`;
  if (to !== undefined) element.style.width = `${(to - from) * 100}%`;
  return element;
}

/**
 * A picture of what the row's figures say. Only shares have one: an empty frame would read as 0.
 * @param {Gauge} now
 * @param {Gauge | undefined} pinned
 * @returns {HTMLElement}
 */
function picture({ share }, pinned) {
  if (!share && !pinned?.share) return make("div", {});
  const bar = share ? [stretch("bar", 0, share[0]), stretch("interval", share[1], share[2])] : [];
  return make("div", { className: "gauge", ariaHidden: "true" }, ...bar, ...(pinned?.share ? [stretch("pin", pinned.share[0])] : []));
}

/**
 * @param {string} caption
 * @param {Gauge[]} gauges
 * @param {Gauge[]} baseline
 * @returns {HTMLTableElement}
 */
export function gaugeTable(caption, gauges, baseline) {
  const headings = ["Now", "Baseline", "Side by side"].map((heading) => make("th", { scope: "col" }, heading));
  const groups = [...new Set(gauges.map(({ group }) => group))].map((group) => {
    const rows = gauges.filter((gauge) => gauge.group === group).map((gauge) => {
      const pinned = baseline.find((it) => it.group === group && it.label === gauge.label);
      // A figure may break before its interval, on a narrow screen.
      const cells = [gauge.text, pinned?.text ?? "–"].map((text) => make("td", {}, text.replace("\u00a0(", " (")));
      return make("tr", {}, make("th", { scope: "row" }, gauge.label), ...cells, make("td", {}, picture(gauge, pinned)));
    });
    return make("tbody", {}, make("tr", {}, make("th", { scope: "rowgroup", colSpan: 4 }, group)), ...rows);
  });
  const head = make("thead", {}, make("tr", {}, make("td", {}), ...headings));
  return make("table", { className: "gauges" }, make("caption", {}, caption), head, ...groups);
}
