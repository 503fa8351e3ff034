/* exported enhance */
/* global makeSortable, mountViewer */

/**
 * Brings a report's HTML to life. It reads as well without this.
 * @param {HTMLElement} root
 * @returns {void}
 */
function enhance(root) {
  for (const table of root.querySelectorAll("table.sortable")) {
    if (table instanceof HTMLTableElement) makeSortable(table);
  }
  for (const viewer of root.querySelectorAll("[data-film]")) {
    if (viewer instanceof HTMLElement) mountViewer(viewer);
  }
}
