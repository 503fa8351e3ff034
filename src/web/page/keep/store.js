// The browser's store. Each battle has its own key, and each tab also keeps a copy of the one that it has open.

import { cleanAsking, newId } from "./battle.js";

const BATTLE_KEY = "idiots-battle-";
const OPEN_KEY = "idiots-open-battle";

/** Those whose latest work the store refused. They last as long as this tab. @type {Map<string, KeptBattle>} */
export const unkept = new Map();

/**
 * A browser may refuse its store altogether, or have no room in it.
 * @template T
 * @param {() => T} use
 * @returns {T | null}
 */
export function tryStore(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/**
 * What is damaged, or of a later format, is left alone.
 * @param {() => string | null} read
 * @returns {KeptBattle | null}
 */
function readBattle(read) {
  const battle = tryStore(() => JSON.parse(read() ?? ""));
  return battle?.format === 1 ? { ...battle, asking: cleanAsking(battle.asking) } : null;
}

/**
 * @param {string} id
 * @returns {KeptBattle | null}
 */
export function keptBattle(id) {
  return unkept.get(id) ?? readBattle(() => localStorage.getItem(BATTLE_KEY + id));
}

/** @returns {KeptBattle[]} The latest first. */
export function keptBattles() {
  const keys = (tryStore(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(BATTLE_KEY));
  const ids = new Set([...unkept.keys(), ...keys.map((key) => key.slice(BATTLE_KEY.length))]);
  return [...ids].flatMap((id) => keptBattle(id) ?? []).sort((one, other) => other.savedAt - one.savedAt);
}

/** @returns {KeptBattle | null} What this tab had open before it was reloaded. */
export function battleOfThisTab() {
  return readBattle(() => sessionStorage.getItem(OPEN_KEY));
}

/**
 * Stores a battle. If another tab has changed it meanwhile, new work goes into a copy, so that both survive.
 * @param {KeptBattle} battle
 * @param {boolean} isWork Whether more has changed than what is being looked at.
 * @returns {boolean} Whether it has become a copy.
 */
export function keep(battle, isWork) {
  const stored = readBattle(() => localStorage.getItem(BATTLE_KEY + battle.id));
  const [hasWork, isMine] = [isWork || battle.isUnkept, stored?.stamp === battle.stamp];
  const becomesCopy = hasWork && stored !== null && !isMine;
  unkept.delete(battle.id);
  if (becomesCopy) Object.assign(battle, { id: newId(), isCopy: true });
  if (hasWork || isMine) {
    const marks = { stamp: hasWork ? newId() : battle.stamp, savedAt: Date.now(), isUnkept: false };
    const isStored = tryStore(() => (localStorage.setItem(BATTLE_KEY + battle.id, JSON.stringify({ ...battle, ...marks })), true));
    Object.assign(battle, isStored ? marks : { isUnkept: hasWork });
  }
  if (battle.isUnkept) unkept.set(battle.id, battle);
  // An older copy must not come back in place of the stored one.
  tryStore(() => sessionStorage.removeItem(OPEN_KEY));
  tryStore(() => sessionStorage.setItem(OPEN_KEY, JSON.stringify(battle)));
  return becomesCopy;
}

/**
 * @param {string} id
 * @returns {void}
 */
export function discard(id) {
  unkept.delete(id);
  tryStore(() => localStorage.removeItem(BATTLE_KEY + id));
}

/**
 * @param {Engagement} engagement
 * @returns {Engagement} With the text that its kept battle has now.
 */
export function freshEngagement(engagement) {
  const kept = engagement.id === null ? null : keptBattle(engagement.id);
  return kept ? { ...engagement, name: kept.name, text: kept.text } : engagement;
}
