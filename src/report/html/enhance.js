/* exported enhance */
/* global makeSortable, mountViewer, splitTablesForPaper */

/**
 * Brings a report's HTML to life. It reads as well without this.
 * @param {HTMLElement} root
 * @returns {void}
 */
function enhance(root) {
  addEventListener("beforeprint", splitTablesForPaper);
  for (const table of root.querySelectorAll("table.sortable")) {
    if (table instanceof HTMLTableElement) makeSortable(table);
  }
  for (const viewer of root.querySelectorAll("[data-film]")) {
    if (viewer instanceof HTMLElement) mountViewer(viewer);
  }
}
