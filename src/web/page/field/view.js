// The builder: the field, what can be added to it, and the forms for what is chosen.

import { button, h, labeled, select } from "../dom.js";
import { namesAt } from "../forms/tree.js";
import { redraw, state } from "../state.js";
import { GROUND_KINDS, addBrigade, addGround, addPlace, allPieces, removePiece } from "./changes.js";
import { inspectorForm } from "./inspector.js";
import { fieldMap, isRemovable, pieceName } from "./map.js";

const MAP_KEY = "A counter shows how many units there are: a cross is infantry, a stroke cavalry and a dot artillery. A crown is a CinC.";

/** @returns {Child} */
export function fieldView() {
  const pieces = allPieces();
  // An undo may have taken the piece away, and an edit that is under way may be about to add it.
  const path = pieces.find((it) => it.join() === state.selection.join()) ?? [];
  if (!state.pending) state.selection = path;
  const choose = (/** @type {Path} */ to) => {
    state.selection = to;
    redraw();
  };
  const adders = [
    namesAt(["army"]).slice(0, 2).map((name, side) => button(`Brigade for ${name}`, () => addBrigade(side))),
    button("Place", addPlace),
    Object.keys(GROUND_KINDS).map((kind) => button(kind, () => addGround(kind))),
  ];
  const toForm = button("Edit it", () => document.getElementById("inspector")?.scrollIntoView(), { class: "slight on-phones" });
  const hint = path.length
    ? [h("b", {}, pieceName(path)), ": pick a spot to move it there, or drag it. ", h("span.with-keys", {}, "The arrow keys move it too. "), toForm, " ", button("Done", () => choose([]), { class: "slight" })]
    : "Pick a piece to name it, change it or move it.";
  const choices = [["[]", "The battle and its field"], ...pieces.map((it) => [JSON.stringify(it), pieceName(it)])];
  const chooser = labeled("Edit", select({ id: "selection" }, JSON.stringify(path), choices, (to) => choose(JSON.parse(to))));
  const oddity = state.described?.loaded?.oddity;
  return h(
    "div.columns",
    {},
    h("section", {}, h("div.actions", { role: "group", "aria-label": "Add to the field" }, h("b", {}, "Add"), adders), h("p.hint", {}, hint), fieldMap(), h("p.aside", {}, MAP_KEY), oddity && h("p.aside", {}, oddity)),
    h("section.side", { id: "inspector" }, h("div.actions", {}, chooser, isRemovable(path) && button("Remove it", () => removePiece(path))), h("div", { key: path.join() || "battle" }, inspectorForm(path))),
  );
}
