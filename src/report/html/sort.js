/* exported makeSortable */

/**
 * Numbers come first, by their value, and then text.
 * @param {string} first
 * @param {string} second
 * @returns {number}
 */
function compareCells(first, second) {
  const [a, b] = [first, second].map((text) => Number.parseFloat(text.replaceAll(",", "")));
  if (Number.isNaN(a) && Number.isNaN(b)) return first.localeCompare(second);
  if (Number.isNaN(a) || Number.isNaN(b)) return Number.isNaN(a) ? 1 : -1;
  return a - b;
}

/**
 * Turns each heading into a button that sorts by its column.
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
      const body = table.tBodies[0];
      body.append(...[...body.rows].sort((a, b) => sign * compareCells(text(a), text(b))));
    });
  }
}
