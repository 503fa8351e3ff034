// The few figures that follow every change, beside those of the baseline.

import { h } from "../dom.js";

/**
 * @param {string} part
 * @param {number} from
 * @param {number} [to]
 * @returns {Shape}
 */
function stretch(part, from, to) {
  return h(`span.${part}`, { style: { left: `${from * 100}%`, ...(to === undefined ? {} : { width: `${(to - from) * 100}%` }) } });
}

/**
 * @param {[number, number, number]} share
 * @param {number} [baseline]
 * @returns {Shape}
 */
export function gaugeBar([value, low, high], baseline) {
  return h("div.gauge", { "aria-hidden": "true" }, stretch("bar", 0, value), stretch("interval", low, high), baseline !== undefined && stretch("pin", baseline));
}

/**
 * @param {Gauge[]} gauges
 * @returns {Gauge[][]}
 */
export function gaugeGroups(gauges) {
  return [...new Set(gauges.map(({ group }) => group))].map((group) => gauges.filter((it) => it.group === group));
}

/**
 * @param {string} caption
 * @param {Gauge[]} gauges
 * @param {Gauge[]} baseline
 * @returns {Shape}
 */
export function gaugeTable(caption, gauges, baseline) {
  // A figure may break before its interval, on a narrow screen.
  const cell = (/** @type {string} */ text) => h("td", {}, text.replace("\u00a0(", " ("));
  const groups = gaugeGroups(gauges).map((group, at) => {
    // Groups match by position, since an army may have been renamed. A house rule may split one row into several.
    const row = (/** @type {Gauge} */ { label, text, share }) => {
      const pinned = gaugeGroups(baseline)[at]?.findLast((it) => `${label},`.startsWith(`${it.label},`));
      const bar = h("td.picture", {}, share && gaugeBar(share, pinned?.share?.[0]));
      return h("tr", { class: share && share[1] === share[2] && pinned && pinned.text !== text && "changed" }, h("th", { scope: "row" }, label), cell(text), baseline.length > 0 && cell(pinned?.text ?? "–"), bar);
    };
    return h("tbody", {}, h("tr", {}, h("th", { scope: "rowgroup", colspan: baseline.length ? 4 : 3 }, group[0].group)), group.map(row));
  });
  const headings = ["Now", "Baseline"].map((heading) => h("th", { scope: "col" }, heading));
  const head = baseline.length > 0 && h("thead", {}, h("tr", {}, h("td", {}), headings, h("td.picture", {})));
  return h("table.gauges", {}, h("caption", {}, caption), head, groups);
}
