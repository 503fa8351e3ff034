/* exported makeSortable */

/**
 * The number that a cell starts with, such as `1,200`, `+1.3 (0.2 to 2.4)` or `95/216`. Not a number if it has none.
 * @param {string} text
 * @returns {number}
 */
function numberIn(text) {
  const [, bound, digits, under] = /^([<>]?)\s*([-+]?\d[\d,]*(?:\.\d+)?)(?:\/(\d+))?/.exec(text) ?? [];
  // `<0.1%` belongs just below `0.1%`.
  const nudge = bound === "<" ? -1e-9 : bound === ">" ? 1e-9 : 0;
  return Number(digits?.replaceAll(",", "")) / Number(under ?? 1) + nudge;
}

/**
 * In either direction, numbers come first, then text, and blanks last.
 * @param {string} first
 * @param {string} second
 * @param {number} sign 1 to sort upward, and -1 downward.
 * @returns {number}
 */
function compareCells(first, second, sign) {
  const kind = (/** @type {string} */ text) => (["", "\u2013"].includes(text) ? 2 : Number.isNaN(numberIn(text)) ? 1 : 0);
  const byValue = numberIn(first) - numberIn(second) || first.localeCompare(second, "en", { numeric: true });
  return kind(first) - kind(second) || sign * byValue;
}

/**
 * Turns each heading into a button that sorts by its column. Rows that sum up the others stay at the top.
 * @param {HTMLTableElement} table
 * @returns {void}
 */
function makeSortable(table) {
  const headings = [...table.querySelectorAll("th")];
  for (const heading of headings) {
    const button = document.createElement("button");
    button.type = "button";
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      const text = (/** @type {HTMLTableRowElement} */ row) => row.cells[heading.cellIndex].textContent ?? "";
      for (const body of table.tBodies) {
        if (body.matches(".totals")) continue;
        body.append(...[...body.rows].sort((a, b) => compareCells(text(a), text(b), sign)));
      }
    });
  }
}
