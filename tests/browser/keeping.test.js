// What the browser keeps, and what a link carries.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { HOSTILE_NAMES, makeDesk, openPage } from "./harness.js";
import { buttonOf, downloaded, fill, gauge, openServedPage, openSinglePage, press, settled, show, shownCommand, textOf, writeText } from "./workbench.js";

const sample = (name) => readFileSync(new URL(`../data/workbench/${name}`, import.meta.url), "utf8").trim();
const linkOf = (held) => `#battle=${deflateSync(JSON.stringify({ format: 1, ...held })).toString("base64url")}`;
/** A script that fills the store once, as an earlier visit would have. */
const storing = (entries) => `if (location.protocol !== "about:" && !localStorage.length) Object.assign(localStorage, ${JSON.stringify(entries)});`;
const keptTexts = (page) => page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.startsWith("idiots-battle-")).map(([, it]) => JSON.parse(it).text).sort());

async function anotherTab(page, status) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await settled(other, status);
  return other;
}

test("several battles are kept by name, and two tabs never lose each other's work", async (t) => {
  const page = await openSinglePage(t);
  for (const name of ["Mollwitz", "Leuthen"]) await press(page, "New battle").then(() => fill(page, "The battle's name", name));
  const [other, leuthen] = [await anotherTab(page), await textOf(page)];
  await writeText(page, `${leuthen}# One\n`);
  await writeText(other, `${leuthen}# Other\n`);
  assert.match(await other.locator(".notice").innerText(), /Another tab has changed this battle/);
  await writeText(page, `${leuthen}# One more\n`);
  await show(other, "Battles");
  const names = await other.getByRole("list", { name: "Your battles" }).locator(".title").allInnerTexts();
  assert.deepEqual(names, ["Leuthen", "Leuthen", "Mollwitz"]);
  for (const [tab, remark] of [[page, "# One more\n"], [other, "# Other\n"]]) {
    await tab.reload();
    await settled(tab);
    assert.ok((await textOf(tab)) === leuthen + remark && (await keptTexts(page)).includes(leuthen + remark));
  }
});

test("a crash of the engine or of the tab loses no text", async (t) => {
  const failing = `{ const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (call) { post.call(this, window.fails ? { ...call, entry: "missing" } : call); }; }`;
  const page = await openSinglePage(t, { before: failing });
  const text = `${await textOf(page)}# Mine\n`;
  await page.evaluate(() => (window.fails = true));
  await writeText(page, text);
  assert.match(await page.locator(".notice").innerText(), /The engine failed/);
  assert.equal(await textOf(await anotherTab(page)), text);
  await page.evaluate(() => (window.fails = false));
  await writeText(page, text.replace("turns = 14", "turns = 0"), "Needs mending");
});

test("a full store is told of, and the text survives a reload and is stored once there is room", async (t) => {
  const page = await openSinglePage(t);
  const text = `${await textOf(page)}# Mine\n`;
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await writeText(page, text);
  assert.match(await page.locator(".mistake").innerText(), /store is full/);
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await settled(page);
  assert.deepEqual([await textOf(page), await keptTexts(page)], [text, []]);
  await page.evaluate(() => localStorage.removeItem("filler"));
  await show(page, "Field");
  assert.deepEqual([await page.locator(".mistake").count(), await keptTexts(page)], [0, [text]]);
});

test("what the workbench of 0.1 stored opens whole, once", async (t) => {
  const [entry, desk] = [sample("0.1.json"), makeDesk(t)];
  const old = JSON.parse(entry);
  const page = await openServedPage(t, { before: storing({ "idiots-workbench-1": entry }) });
  desk.write("old.toml", old.text);
  desk.write("new.toml", await textOf(page));
  const sets = Object.entries(old.changes).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
  assert.equal(desk.run("check", "new.toml", "--resolved"), desk.run("check", "old.toml", ...sets, "--resolved"));
  for (const comment of old.text.match(/#.*/g)) assert.ok((await textOf(page)).includes(comment), comment);
  assert.match(await shownCommand(page, desk), new RegExp(`--seed ${old.options.seed} -n ${old.options.count}$`));
  assert.equal((await gauge(page, "Wins"))[1], Number.parseFloat(old.pinned.simulated[0].text));
  await anotherTab(page);
  assert.deepEqual([(await keptTexts(page)).length, await page.evaluate(() => localStorage["idiots-workbench-1"])], [1, entry]);
});

test("a battle, a game and a link of 0.2 open whole", async (t) => {
  const entry = sample("0.2.json");
  const kept = JSON.parse(entry);
  const page = await openSinglePage(t, { before: storing({ [`idiots-battle-${kept.id}`]: entry }) });
  assert.equal(await page.locator("#orders").innerText(), `Your orders for turn ${kept.game.played + 1} of 12`);
  assert.match(await page.locator(".brigadiers").innerText(), /→ Assault by runner/);
  const linked = await openSinglePage(t, { link: sample("0.2-link.txt") });
  for (const it of [page, linked]) {
    await show(it, "Questions");
    assert.deepEqual([await textOf(it), await it.locator("#question").innerText()], [kept.text, "What if I change a setting?"]);
    assert.deepEqual([await it.getByLabel("Setting 1").inputValue(), await it.getByLabel("Seed").inputValue()], [kept.asking.dials.sweep[0].key, kept.asking.options.seed]);
  }
});

test("a game of 0.2 opens with its other attempt, and with the turns that a thinker played in it", async (t) => {
  const entry = sample("0.2-attempts.json");
  const { id, game } = JSON.parse(entry);
  const [{ choices, thinkersTurns }] = game.otherAttempts;
  const page = await openSinglePage(t, { before: storing({ [`idiots-battle-${id}`]: entry }) });
  await press(page, `Up to turn ${choices.length}`);
  assert.equal(await page.locator("#review .passage li", { hasText: "The thinker has you" }).count(), thinkersTurns.length);
});

test("a link overwrites nothing, starts no long work, and its names stay text", async (t) => {
  const [page, desk] = [await openSinglePage(t), makeDesk(t)];
  await writeText(page, `${await textOf(page)}# Mine\n`);
  const [mine, id] = [await keptTexts(page), await page.evaluate(() => JSON.parse(sessionStorage["idiots-open-battle"]).id)];
  const text = desk.run("list", "scenarios", "minimal").replace('"Red"', JSON.stringify(HOSTILE_NAMES[0]));
  const thinking = text.replace('name = "Blue"', 'name = "Blue"\ncinc = { thinking = 10000 }');
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    window.asked = new Set();
    Worker.prototype.postMessage = function (call) {
      window.asked.add(JSON.parse(new TextDecoder().decode(call.inputs[0])).question.kind);
      post.call(this, call);
    };
  });
  for (const [at, held] of [
    { text, asking: { question: "run", options: { count: "999999999" } } },
    { text, asking: { question: "playtest", options: { thinking: "1000" } } },
    { text: thinking, asking: { question: "battle", options: 3, dials: { tune: [null] }, given: 7 }, view: "play", game: {} },
  ].entries()) {
    await page.evaluate((hash) => (location.hash = hash), linkOf({ ...held, id, name: `${HOSTILE_NAMES[0]} ${at}` }));
    await page.getByRole("heading", { name: `${HOSTILE_NAMES[0]} ${at}` }).waitFor();
    await settled(page);
    assert.ok(await buttonOf(page, "Find out").isEnabled());
  }
  assert.deepEqual([await page.evaluate(() => [...window.asked]), await keptTexts(page), await page.locator("img").count()], [["edit"], mine, 0]);
  // The baseline still has its thinker, and must wait to be asked for.
  await writeText(page, text);
  await show(page, "Questions");
  await press(page, "Who wins?");
  await buttonOf(page, "Work out the baseline too").waitFor();
  assert.deepEqual(await keptTexts(page), [...mine, text].sort());
});

test("a link that is cut short or too large is refused", async (t) => {
  for (const link of [linkOf({ text: "turns = 3" }).slice(0, -9), linkOf({ text: " ".repeat(2 ** 21) }), `#battle=${"A".repeat(70_000)}`, linkOf({ text: 5 })]) {
    const page = await openSinglePage(t, { link });
    assert.match(await page.locator(".notice").innerText(), /cut short, damaged or too large/);
    assert.equal(await page.locator("h1").innerText(), "Kolin, 1757");
  }
});

test("a copy of the page opens on the battle that it was sent with, and carries the licenses", async (t) => {
  const [page, desk] = [await openSinglePage(t), makeDesk(t)];
  await press(page, "New battle");
  await fill(page, "The battle's name", HOSTILE_NAMES[0]);
  await press(page, "Send to a friend");
  const { name, text } = await downloaded(page, "Download the page with this battle");
  desk.write(name, text);
  const friend = await openPage(t, pathToFileURL(join(desk.folder, name)).href, { offline: true });
  await settled(friend);
  assert.deepEqual([await friend.locator("h1").innerText(), await friend.locator("#score").innerText()], [HOSTILE_NAMES[0], await page.locator("#score").innerText()]);
  const notices = await friend.locator("#notices").textContent();
  for (const credit of ["Jeffrey B. Arnold", "Bitstream", "rand_pcg", "toml_edit", "Permission is hereby granted"]) assert.ok(notices.includes(credit), credit);
});
