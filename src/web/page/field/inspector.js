// The forms for whatever is chosen on the field.

import { asChoices, button, capital, h, removeButton } from "../dom.js";
import { edit, editToRemove } from "../editing.js";
import { conditionControl } from "../forms/condition.js";
import { control, controls, fieldOf, fold, nameControl } from "../forms/controls.js";
import { idOf, mistakesAt, problemList } from "../forms/problems.js";
import { reading, rowList } from "../forms/rows.js";
import { editList, freeName, listAt, namesAt, setAt, shownAt } from "../forms/tree.js";
import { catalog, state } from "../state.js";
import { addSector, extentOf, fieldDepth, isGround, isSectorUsed, layOnTop, pinDown, removeSector, sectorNames, setDepth, setTroops } from "./changes.js";

const armyChoices = () => ({ choices: asChoices(namesAt(["army"])) });
/** A made-up brigadier's name comes from those of his army and his brigade. */
const keepMen = (/** @type {Path} */ path) => (/** @type {Tree} */ tree) => pinDown(tree, [Number(path[1])], ["brigadier"]);
const spotControls = (/** @type {Path} */ path) => [control([...path, "sector"], { choices: asChoices(sectorNames()) }), control([...path, "band"])];

/** @returns {Child} */
function battleForm() {
  const sector = (/** @type {string} */ name, /** @type {number} */ at) => {
    const remove = removeButton("✕", () => removeSector(at), { class: "slight", "aria-label": `Remove the sector ${name}`, disabled: isSectorUsed(at) });
    return h("div.with-button", {}, nameControl(["field", "sectors", at], `Sector ${at + 1}`, { of: "sector" }, sectorNames()), remove);
  };
  const victories = rowList(["victory"], {
    noun: "way to win",
    sentence: (path, row) => `${row.winner} wins if ${reading([...path, "when"])}.`,
    form: (path) => [control([...path, "name"]), control([...path, "winner"], armyChoices()), conditionControl([...path, "when"], "When", "victory")],
    fresh: () => ({ name: freeName("Heavy losses", namesAt(["victory"])), when: "enemy_losses >= 30%", winner: namesAt(["army"])[0] }),
  });
  return [
    control(["name"], { label: "The battle's name", help: "" }),
    control(["turns"]),
    control(["field", "depth"], { write: setDepth }),
    h("h3", {}, "Sectors"),
    sectorNames().map(sector),
    h("p", {}, button("Add a sector", addSector), " ", h("small", {}, "Only an empty one can be removed.")),
    control(["field", "sector_width"]),
    h("h3", {}, "Ways to win"),
    h("small", {}, "An army wins by breaking the other, or on points after the last turn. You may add other ways."),
    victories,
    fold("A few words on it", control(["about"])),
  ];
}

/**
 * @param {Path} path
 * @returns {Child}
 */
function armyForm(path) {
  const cinc = [...path, "cinc"];
  return [
    nameControl([...path, "name"], "The army's name", { of: "army" }, namesAt(["army"]), keepMen(path)),
    control([...path, "modifier"]),
    h("h3", {}, "Its commander-in-chief"),
    control([...cinc, "name"], { label: "His name", help: "" }),
    shownAt([...cinc, "troops"]) === undefined && spotControls(cinc),
    controls(cinc, ["speed", "runner_speed", "aides"]),
    problemList(mistakesAt([...cinc, "troops"])),
  ];
}

/**
 * @param {Path} path To a brigade's units.
 * @returns {Child}
 */
function unitForms(path) {
  const [units, types] = [listAt(path), Object.keys(state.loaded?.arms ?? { infantry: 0, cavalry: 0, artillery: 0 })];
  const unit = (/** @type {Tree} */ _, /** @type {number} */ at) => {
    const [own, remove] = [[...path, at], () => editToRemove(path, (tree) => setAt(tree, [...path, at], undefined))];
    return h(
      "fieldset.unit",
      { "aria-label": `Units ${at + 1}` },
      control([...own, "type"], { choices: asChoices(types), help: "" }),
      control([...own, "count"], { label: "How many", help: "" }),
      fold("Name, elite, remove", control([...own, "name"]), control([...own, "elite"]), removeButton("Remove these units", remove, { disabled: units.length === 1 })),
    );
  };
  const add = (/** @type {string} */ type) => button(`Add ${type}`, () => edit((tree) => void editList(tree, path).push({ type, count: 1 })));
  return [h("div", { id: idOf(path), tabindex: -1 }, units.map(unit)), problemList(mistakesAt(path, false)), h("p.actions", {}, types.slice(0, 3).map(add))];
}

/**
 * @param {Path} path
 * @returns {Child}
 */
function brigadeForm(path) {
  const [army, names] = [path.slice(0, 2), namesAt(path.slice(0, -1))];
  const isPersonal = shownAt([...army, "cinc", "troops"]) === names[Number(path[3])];
  const lead = () => edit((tree) => setTroops(tree, army, isPersonal ? undefined : namesAt(path.slice(0, -1))[Number(path[3])]));
  const whims = state.loaded?.characters.map(({ name, wants }) => `${capital(name)}: ${[...new Set(wants)].join(" or ")}`) ?? [];
  const man = [control([...path, "brigadier"], { help: "" }), control([...path, "rating"]), control([...path, "character"], { help: `The order that he follows when he is willful. ${whims.join(". ")}.` })];
  return [
    nameControl([...path, "name"], "The brigade's name", { of: "brigade", army: Number(path[1]) }, names, keepMen(path)),
    isPersonal ? h("p", {}, "The CinC leads it himself, and cannot leave it.") : man,
    control([...path, "order"], { label: "Opening order", help: Object.entries(catalog.orders).find(([order]) => order === shownAt([...path, "order"]))?.[1] }),
    h("h3", {}, "Its units"),
    unitForms([...path, "units"]),
    h("h3", {}, "Where and when"),
    spotControls(path),
    control([...path, "objective"], { choices: asChoices(namesAt(["field", "place"])) }),
    !isPersonal && controls(path, ["arrives", "arrives_on", "modifier"]),
    h("p", {}, button(isPersonal ? "Give it a brigadier" : "Let the CinC lead it, in place of its brigadier", lead)),
  ];
}

/**
 * @param {Path} path
 * @returns {Child}
 */
function placeForm(path) {
  const name = nameControl([...path, "name"], "The place's name", { of: "place" }, namesAt(["field", "place"]));
  return [name, controls(path, ["points", "cover"]), ["held_by", "exit"].map((key) => control([...path, key], armyChoices())), spotControls(path)];
}

/**
 * @param {Path} path
 * @returns {Child}
 */
function groundForm(path) {
  const ticks = (/** @type {"sectors" | "bands"} */ key, /** @type {string} */ label, /** @type {(string | number)[]} */ all) => {
    const tick = (/** @type {string | number} */ value, /** @type {number} */ at) => {
      const covered = extentOf(path)[key];
      const onchange = () => edit((tree) => setAt(tree, [...path, key], all.filter((_, it) => extentOf(path)[key].includes(it) !== (it === at))));
      return h("label.tick", {}, h("input", { type: "checkbox", checked: covered.includes(at), disabled: covered.join() === String(at), onchange }), String(value));
    };
    return fieldOf([...path, key], label, h("div.actions", { id: idOf([...path, key]), role: "group", "aria-label": label, tabindex: -1 }, all.map(tick)), "", "wide");
  };
  return [
    control([...path, "name"], { label: "The ground's name", help: shownAt([...path, "impassable"]) === true ? "Nobody can cross it, except where you lay a bridge over it." : "" }),
    ticks("sectors", "Its sectors", sectorNames()),
    ticks("bands", "Its bands", [...new Array(fieldDepth()).keys()]),
    controls(path, ["cost", "cover", "impassable", "room"]),
    h("p", {}, button("Lay it over all other ground", () => layOnTop(path), { disabled: path[2] === listAt(["field", "ground"]).length - 1 })),
  ];
}

/**
 * @param {Path} path
 * @returns {Child}
 */
export function inspectorForm(path) {
  if (path.length === 0) return battleForm();
  const form = path[0] === "army" ? (path.length === 2 ? armyForm : brigadeForm) : isGround(path) ? groundForm : placeForm;
  return [h("div", { id: idOf(path), tabindex: -1 }, problemList(mistakesAt(path, false))), form(path)];
}
