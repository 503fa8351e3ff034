// A battle and its question as the part of a link after the `#`. Anyone may have made one.

import { MOST_TEXT_BYTES } from "../engine/engine.js";
import { refusal } from "../engine/refused.js";
import { bytesOfBase64 } from "../strings.js";
import { cleanAsking, newBattle } from "./battle.js";
import { freshEngagement } from "./store.js";

export const LINK_START = "#battle=";
const LONGEST_LINK = 60_000;

/**
 * @param {KeptBattle} battle
 * @param {string} version
 * @returns {Promise<string>} From the `#` on.
 */
export async function linkTo({ name, text, asking }, version) {
  // The designer's other battles go along only if the question is about them.
  const isOfOthers = asking.question === "campaign" && asking.options.war === "own";
  const engagements = isOfOthers ? asking.engagements.map((it) => ({ ...freshEngagement(it), id: null })) : [];
  const json = new Blob([JSON.stringify({ format: 1, version, name, text, asking: { ...asking, engagements } })]);
  const bytes = new Uint8Array(await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer());
  const packed = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (packed.length > LONGEST_LINK || json.size > MOST_TEXT_BYTES) throw refusal("this battle is too large for a link", "download it, and send the file");
  return LINK_START + packed;
}

/**
 * Stops at the limit, since a short link can unpack into a great deal.
 * @param {string} packed
 * @returns {Promise<any>}
 */
async function unpackLink(packed) {
  const bytes = bytesOfBase64(packed.replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, out) {
      size += chunk.length;
      if (size > MOST_TEXT_BYTES) throw new RangeError();
      out.enqueue(chunk);
    },
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded)).json();
}

/**
 * @param {string} link A whole link, or its part from the `#` on.
 * @returns {Promise<{battle: KeptBattle, version: string}>} A new battle, which replaces none.
 */
export async function readLink(link) {
  const packed = link.split(LINK_START)[1]?.replace(/\s/g, "") ?? "";
  const held = packed.length > LONGEST_LINK ? null : await unpackLink(packed).catch(() => null);
  if (held?.format > 1) throw refusal("that link is from a later version of this page", "ask its sender for his page");
  if (typeof held?.text !== "string") throw refusal("that link is cut short, damaged or too large", "ask for it again, or for the battle's file");
  const asking = cleanAsking(held.asking);
  // A link must not draw this browser's own battles into its question.
  for (const engagement of asking.engagements) engagement.id = null;
  const name = typeof held.name === "string" ? held.name.slice(0, 200) : "A friend's battle";
  return { battle: newBattle(name, held.text, asking), version: String(held.version).slice(0, 20) };
}
