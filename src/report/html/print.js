/* exported splitTablesForPaper */
/* global makeElement */

/** In pixels: what A4 and Letter have between margins of an inch. */
const PAPER_WIDTH = 600;

/**
 * A copy of `table` with only these `columns`, and no buttons, which a browser leaves out of a repeated heading.
 * @param {HTMLTableElement} table
 * @param {number[]} columns
 * @returns {HTMLTableElement}
 */
function copyColumns(table, columns) {
  const copyCell = (/** @type {Element} */ cell) => makeElement(cell.matches("th") ? "th" : "td", "", cell.textContent ?? "");
  const copyRow = (/** @type {HTMLTableRowElement} */ row) =>
    makeElement("tr", "", ...columns.map((column) => copyCell(row.cells[column])));
  const head = makeElement("thead", "", ...[...(table.tHead?.rows ?? [])].map(copyRow));
  const bodies = [...table.tBodies].map((body) => makeElement("tbody", body.className, ...[...body.rows].map(copyRow)));
  return makeElement("table", "", head, ...bodies);
}

/**
 * The columns of each part of a table. Every part starts with those that tell the rows apart, up to half of its width.
 * @param {HTMLTableElement} table
 * @param {number[]} widths
 * @returns {number[][]}
 */
function groupColumns(table, widths) {
  const widthOf = (/** @type {number[]} */ columns) => columns.reduce((sum, column) => sum + widths[column], 0);
  const rows = [...table.rows];
  const tellApart = (/** @type {number[]} */ columns) =>
    new Set(rows.map((row) => columns.map((column) => row.cells[column].textContent).join("\n"))).size === rows.length;
  const [rest, keys] = [[...widths.keys()], /** @type {number[]} */ ([])];
  while (rest.length && !tellApart(keys) && widthOf([...keys, rest[0]]) <= PAPER_WIDTH / 2) keys.push(...rest.splice(0, 1));
  const parts = [[...keys]];
  for (const column of rest) {
    const part = parts[parts.length - 1];
    if (part.length === keys.length || widthOf([...part, column]) <= PAPER_WIDTH) part.push(column);
    else parts.push([...keys, column]);
  }
  return parts;
}

/**
 * Paper cannot scroll. So each table that shows gets a copy for printing, in parts that fit the page.
 * @returns {void}
 */
function splitTablesForPaper() {
  for (const table of document.querySelectorAll("table.figures")) {
    if (!(table instanceof HTMLTableElement) || table.closest("details:not([open]), .has-copy")) continue;
    const whole = copyColumns(table, [...[...table.rows[0].cells].keys()]);
    const paper = makeElement("div", "paper measured", whole);
    table.parentElement?.after(paper);
    const widths = [...whole.rows[0].cells].map((cell) => cell.getBoundingClientRect().width);
    paper.classList.remove("measured");
    paper.replaceChildren(...groupColumns(table, widths).map((columns) => copyColumns(table, columns)));
    table.parentElement?.classList.add("has-copy");
    const restore = () => {
      paper.remove();
      table.parentElement?.classList.remove("has-copy");
    };
    addEventListener("afterprint", restore, { once: true });
  }
}
