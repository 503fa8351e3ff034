/* global drawCinc, drawCounter, looksOf */
// The field with its pieces. A piece is moved by dragging it, by choosing it and then a spot, or by the arrow keys.

import { button, h } from "../dom.js";
import { mistakesAt } from "../forms/problems.js";
import { listAt, namesAt, shownAt } from "../forms/tree.js";
import { redraw, state } from "../state.js";
import { allPieces, extentOf, fieldDepth, isGround, movePiece, pieceId, removePiece, sectorNames, spotOf } from "./changes.js";

/** @type {Record<string, Spot>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** A shorter drag is a click. */
const DRAG_PIXELS = 8;

const isSelected = (/** @type {Path} */ path) => path.join() === state.selection.join();

/**
 * @param {Path} path
 * @returns {string}
 */
export function pieceName(path) {
  const name = namesAt(path.slice(0, -1))[Number(path.at(-1))];
  return path.length === 2 ? `${name} and its CinC` : path[0] === "army" ? `${name} of ${namesAt(["army"])[Number(path[1])]}` : name;
}

/**
 * @param {Path} path
 * @returns {boolean}
 */
export function isRemovable(path) {
  return path.length > 2 && (path[0] !== "army" || listAt(path.slice(0, -1)).length > 1);
}

/**
 * @param {Path} path
 * @param {PointerEvent} down
 * @returns {void}
 */
function dragPiece(path, down) {
  const piece = /** @type {HTMLElement} */ (down.currentTarget);
  const isFar = (/** @type {PointerEvent} */ at) => Math.hypot(at.x - down.x, at.y - down.y) > DRAG_PIXELS;
  if (down.button !== 0) return;
  piece.setPointerCapture(down.pointerId);
  piece.onpointermove = (at) => (piece.style.translate = isFar(at) ? `${at.x - down.x}px ${at.y - down.y}px` : "");
  piece.onpointerup = piece.onpointercancel = (at) => {
    piece.onpointermove = piece.onpointerup = piece.onpointercancel = null;
    piece.style.translate = "";
    const spot = document.elementsFromPoint(at.x, at.y).find((it) => it.matches("[data-spot]"))?.getAttribute("data-spot");
    if (at.type !== "pointerup" || !isFar(at) || !spot) return;
    state.selection = path;
    movePiece(path, () => JSON.parse(spot));
  };
}

/**
 * @param {Path} path
 * @returns {Child}
 */
function pieceFace(path) {
  const [name, side] = [namesAt(path.slice(0, -1))[Number(path.at(-1))], Number(path[1])];
  if (path[0] === "field") return h("span.place", {}, name, !isGround(path) && Number(shownAt([...path, "points"])) > 0 && ` (${shownAt([...path, "points"])})`);
  if (path.length === 2) return h("span", { draw: () => [drawCinc(side)] });
  /** @type {Map<string, number>} */
  const arms = new Map();
  for (const at of listAt([...path, "units"]).keys()) {
    const arm = Object.entries(state.loaded?.arms ?? {}).find(([type]) => type === shownAt([...path, "units", at, "type"]))?.[1] ?? "infantry";
    arms.set(arm, (arms.get(arm) ?? 0) + (Number(shownAt([...path, "units", at, "count"])) || 1));
  }
  const counters = h("span.counters", { key: [...arms].join(), draw: () => [...arms].map(([arm, count]) => drawCounter(side, arm, count)) });
  const arrives = shownAt([...path, "arrives"]);
  return h("span.body", {}, h("span.tag", {}, h("span.name", {}, name, arrives ? `, turn ${arrives}` : "")), counters);
}

/**
 * @param {Path} path
 * @param {Spot} spot
 * @returns {Shape}
 */
function pieceButton(path, spot) {
  const choose = (/** @type {MouseEvent} */ event) => {
    event.stopPropagation();
    state.selection = path;
    redraw();
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const [step, isDelete] = [ARROWS[event.key], event.key === "Delete" && isRemovable(path)];
    if (!step && !isDelete && event.key !== "Escape") return;
    event.preventDefault();
    state.selection = step ? path : [];
    if (step) movePiece(path, (from) => [from[0] + step[0], from[1] + step[1]]);
    if (isDelete) removePiece(path);
    redraw();
  };
  const mistakes = mistakesAt(path.length === 2 ? [...path, "cinc"] : path);
  return button(pieceFace(path), choose, {
    id: pieceId(path),
    class: ["piece", path[0] === "army" && `side-${path[1]}`, mistakes.length > 0 && "wrong"].filter(Boolean).join(" "),
    "aria-label": `${pieceName(path)}, at ${sectorNames()[spot[0]]} ${spot[1]}`,
    "aria-pressed": String(isSelected(path)),
    onpointerdown: (/** @type {PointerEvent} */ event) => dragPiece(path, event),
    onkeydown,
  });
}

/** @returns {Shape} */
export function fieldMap() {
  const [sectors, depth] = [sectorNames().slice(0, 32), fieldDepth()];
  const cells = Array.from({ length: depth }, () => sectors.map(() => ({ looks: "", isMarked: false, pieces: /** @type {Shape[]} */ ([]) })));
  for (const path of allPieces()) {
    const [spot, it] = [spotOf(path), shownAt(path)];
    const cell = cells[spot[1]]?.[spot[0]];
    cell?.pieces.push(pieceButton(path, spot));
    if (cell && path[1] === "place" && !cell.looks) cell.looks = it?.cover ? "cover" : "named";
    if (!isGround(path)) continue;
    const [extent, looks] = [extentOf(path), looksOf({ cost: 1, room: null, ...it }).join(" ")];
    for (const covered of extent.bands.flatMap((band) => extent.sectors.flatMap((sector) => cells[band][sector] ?? []))) {
      Object.assign(covered, { looks, isMarked: covered.isMarked || isSelected(path) });
    }
  }
  const band = (/** @type {(typeof cells)[0]} */ row, /** @type {number} */ number) => [
    h("span.band", {}, String(number)),
    row.map(({ looks, isMarked, pieces }, sector) => {
      const onclick = () => state.selection.length > 0 && movePiece(state.selection, () => [sector, number]);
      return h("div.cell", { class: `${looks} ${isMarked ? "marked" : ""}`.trim(), "data-spot": `[${sector},${number}]`, onclick }, pieces);
    }),
  ];
  const ground = h("div.ground", { style: { "--sectors": String(sectors.length) } }, h("span.band", {}), sectors.map((name) => h("span.sector", {}, name)), cells.map(band).reverse());
  const [first, second] = [0, 1].map((side) => h(`p.baseline.side-${side}`, {}, namesAt(["army"])[side]));
  return h("div.viewer.builder", { class: state.selection.length > 0 && "moving" }, h("div.battlefield", { role: "group", "aria-label": "The field" }, second, h("div.pan", {}, ground), first));
}
