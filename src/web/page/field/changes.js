// Adding, moving and removing what stands on the field.

import { edit, editToRemove } from "../editing.js";
import { idOf } from "../forms/problems.js";
import { editList, freeName, listAt, namesAt, setAt, shownAt, valueAt } from "../forms/tree.js";
import { state } from "../state.js";

/** Ready-made ground. What has no `sectors` runs across the whole field. @type {Record<string, Tree>} */
export const GROUND_KINDS = {
  Wood: { sectors: [], cost: 2, cover: true },
  Marsh: { sectors: [], cost: 3 },
  River: { impassable: true },
  Bridge: { sectors: [], room: 2 },
};

export const sectorNames = () => listAt(["field", "sectors"]).map(String);
export const fieldDepth = () => Math.max(2, Math.min(64, Math.floor(Number(shownAt(["field", "depth"]) ?? state.loaded?.inForce.field.depth)) || 11));
export const pieceId = (/** @type {Path} */ path) => `${idOf(path)}/piece`;
export const isGround = (/** @type {Path} */ path) => path[1] === "ground";
const within = (/** @type {number} */ number, /** @type {number} */ count) => Math.max(0, Math.min(count - 1, number));
const sectorNumber = (/** @type {Tree} */ name) => sectorNames().findIndex((it) => it.toLowerCase() === String(name).toLowerCase());

/**
 * @param {Path} path To a piece. An army's is its CinC.
 * @returns {Path} To the table that says where it stands.
 */
function standOf(path) {
  return path.length === 2 ? [...path, "cinc"] : path;
}

/**
 * @param {Path} path
 * @returns {Path} To the piece that stands where this one does. For a CinC with troops of his own, that is those troops.
 */
function carrierOf(path) {
  const troops = path.length === 2 ? namesAt([...path, "brigade"]).indexOf(shownAt([...path, "cinc", "troops"])) : -1;
  return troops >= 0 ? [...path, "brigade", troops] : path;
}

/**
 * @param {Path} path To a piece of ground.
 * @returns {{sectors: number[], bands: number[]}}
 */
export function extentOf(path) {
  const listed = (/** @type {string} */ key, /** @type {Tree[]} */ all) => [shownAt([...path, key]) ?? all].flat();
  const bands = listed("bands", [...new Array(fieldDepth()).keys()]).filter((it) => Number.isInteger(it) && it >= 0 && it < fieldDepth());
  return { sectors: listed("sectors", sectorNames()).map(sectorNumber).filter((it) => it >= 0), bands };
}

/**
 * @param {Path} path
 * @returns {Spot} Where the piece is drawn. One that is off the field by mistake is drawn at its edge.
 */
export function spotOf(path) {
  if (isGround(path)) {
    const { sectors, bands } = extentOf(path);
    return [Math.min(...sectors, sectorNames().length - 1), Math.min(...bands, fieldDepth() - 1)];
  }
  const stand = standOf(carrierOf(path));
  const [sector, band] = ["sector", "band"].map((key) => shownAt([...stand, key]) ?? valueAt(state.loaded?.inForce, [...stand, key]));
  return [within(sectorNumber(sector), sectorNames().length), within(Math.floor(Number(band)) || 0, fieldDepth())];
}

/** @returns {Path[]} Every piece: the ground, the places, and each army's CinC and brigades. */
export function allPieces() {
  const items = (/** @type {Path} */ path) => listAt(path).map((_, at) => [...path, at]);
  return [...items(["field", "ground"]), ...items(["field", "place"]), ...items(["army"]).slice(0, 2).flatMap((army) => [army, ...items([...army, "brigade"])])];
}

/**
 * @param {Path} path
 * @param {(from: Spot) => Spot} goal It is asked when the edit's turn comes, so that quick steps add up.
 * @returns {void}
 */
export function movePiece(path, goal) {
  edit((tree) => {
    const [from, sectors, depth] = [spotOf(path), sectorNames(), fieldDepth()];
    const to = goal(from);
    if (!isGround(path)) {
      const stand = standOf(carrierOf(path));
      setAt(tree, [...stand, "sector"], sectors[within(to[0], sectors.length)]);
      setAt(tree, [...stand, "band"], within(to[1], depth));
      return;
    }
    // Ground keeps its shape, and stops at the edge.
    const shifted = (/** @type {number[]} */ all, /** @type {number} */ by, /** @type {number} */ count) =>
      all.map((it) => it + Math.max(-Math.min(...all), Math.min(count - 1 - Math.max(...all), by)));
    const extent = extentOf(path);
    if (extent.sectors.length < sectors.length) setAt(tree, [...path, "sectors"], shifted(extent.sectors, to[0] - from[0], sectors.length).map((it) => sectors[it]));
    if (extent.bands.length < depth) setAt(tree, [...path, "bands"], shifted(extent.bands, to[1] - from[1], depth));
  });
}

/**
 * @param {Spot} spot
 * @returns {boolean} Whether the ground that counts there is impassable.
 */
function isBarred([sector, band]) {
  const covers = (/** @type {Path} */ it) => isGround(it) && extentOf(it).sectors.includes(sector) && extentOf(it).bands.includes(band);
  const top = allPieces().findLast(covers);
  return top !== undefined && shownAt([...top, "impassable"]) === true;
}

/**
 * @param {number} band
 * @param {(spot: Spot, pieces: Path[]) => boolean} suits Given the pieces that stand there.
 * @returns {{sector: string, band: number}} A spot that suits, if any does. It is near that band and the middle, and not crowded.
 */
function spotNear(band, suits) {
  const [sectors, pieces] = [sectorNames(), allPieces().map((path) => ({ path, at: spotOf(path).join() }))];
  const spots = sectors.flatMap((_, sector) => Array.from({ length: fieldDepth() }, (_, it) => /** @type {Spot} */ ([sector, it])));
  const standing = (/** @type {Spot} */ spot) => pieces.filter(({ at }) => at === spot.join()).map(({ path }) => path);
  const cost = (/** @type {Spot} */ spot) => 2 * Math.abs(spot[1] - band) + standing(spot).length + Math.abs(spot[0] - (sectors.length - 1) / 2) / 100;
  const ranked = spots.map((spot) => ({ spot, cost: cost(spot) })).sort((one, other) => one.cost - other.cost);
  const { spot } = ranked.find((it) => suits(it.spot, standing(it.spot))) ?? ranked[0];
  return { sector: sectors[spot[0]], band: spot[1] };
}

/**
 * @param {Path} list
 * @param {string} name
 * @param {() => Tree} rest
 * @returns {void}
 */
function addPiece(list, name, rest) {
  edit((tree) => {
    const [piece, all] = [{ name: freeName(name, namesAt(list)), ...rest() }, editList(tree, list)];
    // Later ground lies over earlier, and a river must not cover its bridges.
    const at = piece.impassable ? 0 : all.length;
    all.splice(at, 0, piece);
    state.selection = [...list, at];
    state.focus = pieceId(state.selection);
  });
}

const middleBand = () => Math.floor(fieldDepth() / 2);

/**
 * @param {number} side
 * @returns {void}
 */
export function addBrigade(side) {
  const band = () => Math.abs(side * (fieldDepth() - 1) - Math.min(2, middleBand() - 1));
  const suits = (/** @type {Spot} */ spot, /** @type {Path[]} */ pieces) => !isBarred(spot) && !pieces.some((it) => it[0] === "army" && it[1] !== side);
  addPiece(["army", side, "brigade"], "New brigade", () => ({ ...spotNear(band(), suits), units: [{ type: "infantry", count: 3 }] }));
}

/** @returns {void} */
export function addPlace() {
  addPiece(["field", "place"], "Village", () => ({ ...spotNear(middleBand(), (spot) => !isBarred(spot)), points: 2 }));
}

/**
 * @param {string} kind
 * @returns {void}
 */
export function addGround(kind) {
  addPiece(["field", "ground"], kind, () => {
    const ground = GROUND_KINDS[kind];
    const taken = new Set(allPieces().filter((it) => !isGround(it)).map((it) => spotOf(it)[1]));
    const isDrowning = allPieces().some((it) => !isGround(it) && isBarred(spotOf(it)));
    const bridges = (/** @type {Spot} */ spot, /** @type {Path[]} */ pieces) => isBarred(spot) && (!isDrowning || pieces.some((it) => !isGround(it)));
    // Ground that is wholly covered by later ground is a mistake.
    const isOpen = (/** @type {Spot} */ spot, /** @type {Path[]} */ pieces) => !isBarred(spot) && !pieces.some(isGround);
    const hasWater = allPieces().some((it) => isGround(it) && shownAt([...it, "impassable"]) === true);
    const { sector, band } = spotNear(middleBand(), kind === "Bridge" && hasWater ? bridges : ground.impassable ? (spot) => !taken.has(spot[1]) : isOpen);
    return { ...ground, ...(ground.sectors && { sectors: [sector] }), bands: [band] };
  });
}

/**
 * @param {Path} path To a piece of ground.
 * @returns {void}
 */
export function layOnTop(path) {
  edit((tree) => {
    const all = editList(tree, ["field", "ground"]);
    state.selection = ["field", "ground", all.push(...all.splice(Number(path[2]), 1)) - 1];
    state.focus = pieceId(state.selection);
  });
}

/**
 * Writes down what brigades and CinCs have only by their name or their position, so that changing those changes nobody.
 * @param {Tree} tree
 * @param {number[]} sides
 * @param {string[]} keys
 * @returns {void}
 */
export function pinDown(tree, sides, keys) {
  for (const piece of allPieces().filter((it) => it[0] === "army" && sides.includes(Number(it[1])))) {
    for (const path of keys.map((key) => [...standOf(piece), key])) {
      const inForce = valueAt(state.described?.loaded?.inForce, path);
      if (valueAt(tree, path) === undefined && inForce !== undefined) setAt(tree, path, inForce);
    }
  }
}

/**
 * @param {Path} path
 * @returns {void}
 */
export function removePiece(path) {
  const [list, army] = [path.slice(0, -1), Number(path[1])];
  editToRemove(list, (tree) => {
    const from = namesAt(list)[Number(path.at(-1))];
    if (path[0] === "army") pinDown(tree, [army], ["name", "brigadier", "sector", "band"]);
    setAt(tree, path, undefined);
    if (valueAt(tree, list).length === 0) setAt(tree, list, undefined);
    [state.selection, state.focus] = [[], "selection"];
    return isGround(path) ? [] : [path[0] === "army" ? { of: "brigade", army, from, to: null } : { of: "place", from, to: null }];
  });
}

/** @returns {void} */
export function addSector() {
  edit((tree) => {
    pinDown(tree, [0, 1], ["sector"]);
    state.focus = idOf(["field", "sectors", editList(tree, ["field", "sectors"]).push(freeName("flank", sectorNames())) - 1]);
  });
}

/**
 * @param {number} sector
 * @returns {boolean} Whether anything lies in that sector alone.
 */
export function isSectorUsed(sector) {
  return allPieces().some((it) => spotOf(it)[0] === sector && (!isGround(it) || extentOf(it).sectors.length === 1));
}

/**
 * @param {number} sector
 * @returns {void}
 */
export function removeSector(sector) {
  editToRemove(["field", "sectors"], (tree) => {
    pinDown(tree, [0, 1], ["sector"]);
    return [{ of: "sector", from: String(editList(tree, ["field", "sectors"]).splice(sector, 1)[0]), to: null }];
  });
}

/**
 * The second army keeps its distance from its own baseline.
 * @param {Tree} tree
 * @param {Tree} depth
 * @returns {void}
 */
export function setDepth(tree, depth) {
  setAt(tree, ["field", "depth"], depth);
  if (!(Number.isInteger(depth) && depth >= 2 && depth <= 64)) return;
  for (const band of allPieces().filter((it) => it[0] === "army" && it[1] === 1).map((it) => [...standOf(it), "band"])) {
    if (typeof valueAt(tree, band) === "number") setAt(tree, band, within(valueAt(tree, band) + depth - fieldDepth(), depth));
  }
}

/**
 * A CinC stands with his own troops, and they need no brigadier.
 * @param {Tree} tree
 * @param {Path} army
 * @param {string | undefined} name
 * @returns {void}
 */
export function setTroops(tree, army, name) {
  setAt(tree, [...army, "cinc", "troops"], name);
  if (name === undefined) return;
  const brigade = [...army, "brigade", namesAt([...army, "brigade"]).indexOf(name)];
  setAt(tree, [...brigade, "name"], name);
  for (const key of ["sector", "band"]) setAt(tree, [...army, "cinc", key], undefined);
  for (const key of ["brigadier", "rating", "character", "modifier", "cut_to_cap"]) setAt(tree, [...brigade, key], undefined);
}
