// A battle as the browser keeps it.

const USUAL_OPTIONS = {
  count: "10000",
  thoughtCount: "1000",
  thinking: "",
  seed: "1",
  army: "1",
  varies: "strategies",
  elsewhere: "",
  metric: "score",
  low: "45",
  high: "55",
  war: "",
  times: "10",
  campaigns: "2000",
  battle: "1",
  whatIf: "",
  opponent: "0",
};

/** @returns {string} */
export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

/**
 * @param {string} name
 * @param {string} text
 * @param {unknown} [asking]
 * @returns {KeptBattle}
 */
export function newBattle(name, text, asking) {
  const kept = { id: newId(), stamp: null, savedAt: 0, isCopy: false, isUnkept: false };
  return { format: 1, ...kept, name, text, baseline: text, pinned: null, view: "questions", asking: cleanAsking(asking), game: null };
}

/**
 * Takes only what has the right shape, since it may come from a link. The engine checks the values.
 * @param {any} given
 * @returns {Asking}
 */
export function cleanAsking(given) {
  const text = (/** @type {unknown} */ it, otherwise = "") => (typeof it === "string" ? it : otherwise);
  const list = (/** @type {unknown} */ it) => (Array.isArray(it) ? it.slice(0, 100) : null);
  const dials = (/** @type {unknown} */ all) => list(all)?.map((it) => ({ key: text(it?.key), from: text(it?.from), to: text(it?.to) })) ?? null;
  const engagement = (/** @type {any} */ it) => ({ name: text(it?.name), text: text(it?.text) || null, id: text(it?.id) || null, repeat: text(it?.repeat, "1") });
  return {
    question: text(given?.question, "run"),
    options: Object.fromEntries(Object.entries(USUAL_OPTIONS).map(([name, usual]) => [name, text(given?.options?.[name], usual)])),
    dials: { tune: dials(given?.dials?.tune), sweep: dials(given?.dials?.sweep) },
    engagements: list(given?.engagements)?.map(engagement) ?? [],
    given: Object.fromEntries(list(Object.entries(given?.given ?? {}))?.map(([fact, value]) => [fact, text(value)]) ?? []),
  };
}
