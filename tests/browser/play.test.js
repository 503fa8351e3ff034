// Taking command.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, PHONE, assertNoSidewaysScroll, makeDesk, openPage } from "./harness.js";
import { buttonOf, choose, downloaded, openBuiltIn, openServedPage, openSinglePage, press, settled, show } from "./workbench.js";

const isOver = async (page) => (await page.locator("#orders").innerText()) === "The review";
const filmOf = async (viewer) => JSON.parse(await viewer.getAttribute("data-film"));

async function takeCommand(page, title, opponent) {
  await openBuiltIn(page, title);
  await show(page, "Play");
  await choose(page, "The enemy", opponent);
  await page.getByText("Choose the dice").click();
  await page.getByLabel("Battle number").fill("4");
  await press(page, "Take command");
}

for (const [how, width] of [["click", DESKTOP], ["tap", PHONE]]) {
  test(`a whole battle is played by ${how} at ${width} pixels`, async (t) => {
    const page = await openSinglePage(t, { width, hasTouch: how === "tap" });
    await takeCommand(page, "The Ridge at Zenda", "250");
    let turns = 0;
    while (!(await isOver(page))) {
      await buttonOf(page, "To the end")[how]();
      await page.locator("#position .body.side-0").last()[how]();
      const leader = await page.locator("#card b").first().innerText();
      await buttonOf(page, "Assault")[how]();
      await buttonOf(page, (await buttonOf(page, "Send a runner").isEnabled()) ? "Send a runner" : "Ride to him")[how]();
      assert.match(await page.locator(".brigadiers li", { hasText: leader }).innerText(), /→ Assault/);
      await assertNoSidewaysScroll(page);
      await buttonOf(page, `Play turn ${++turns}`)[how]();
      await settled(page);
      assert.match(await page.locator("#position .clock").innerText(), new RegExp(`^Turn ${turns}\\b`));
    }
    assert.equal(await page.locator("#review .passage li", { hasText: /^Turn/ }).count(), turns);
    assert.match(await page.locator("#review .answer").innerText(), /^You (won|lost|drew).*You began with a chance of/s);
    await assertNoSidewaysScroll(page);
  });
}

test("a whole battle is played by keyboard alone", async (t) => {
  const page = await openSinglePage(t);
  const reach = async (name, key = "Tab") => {
    for (let presses = 0; !name.test(await page.evaluate(() => (document.activeElement.matches("button") ? document.activeElement.innerText : ""))); presses++) {
      assert.ok(presses < 60, `${name} cannot be reached`);
      await page.keyboard.press(key);
    }
    await page.keyboard.press("Enter");
    await settled(page);
  };
  await reach(/^Play$/);
  await reach(/^Take command$/);
  await reach(/^Prince Moritz/);
  while (!(await isOver(page))) {
    await reach(/^Hold$/, (await page.locator("#play-turn:focus").count()) ? "Shift+Tab" : "Tab");
    await reach(/^Ride to him$/);
    await reach(/^Play turn \d+$/);
  }
  assert.match(await page.locator("#review .passage").innerText(), /Turn 1\. You ride toward Prince Moritz with Hold/);
});

test("the scripts' choices give that battle of the run, whose report needs no engine", async (t) => {
  const [page, desk] = [await openServedPage(t), makeDesk(t)];
  await takeCommand(page, "The Bridge at Zenda", "0");
  while (!(await isOver(page))) await press(page, "Follow the plan").then(() => press(page, /^Play turn/));
  const replay = await openPage(t, desk.report("replay", "rearguard", "--battle", "4"));
  const expected = await filmOf(replay.locator(".viewer"));
  assert.deepEqual(await filmOf(page.locator("#position .viewer")), expected);

  const { name, text } = await downloaded(page, "Download the report");
  desk.write(name, text);
  const saved = await openPage(t, pathToFileURL(join(desk.folder, name)).href, { offline: true });
  assert.deepEqual([name, await filmOf(saved.locator(".viewer"))], ["report.html", expected]);
  assert.equal(await saved.locator(".answer").innerText(), await page.locator("#review .answer").innerText());
});

test("a game survives a reload, takes advice, and goes back to any turn", async (t) => {
  const page = await openSinglePage(t);
  await takeCommand(page, "The Ridge at Zenda", "60");
  await press(page, /^Play turn 1/);
  await press(page, "Send a runner");
  const panel = await page.locator(".play .side").innerText();
  await page.reload();
  await settled(page);
  assert.equal(await page.locator(".play .side").innerText(), panel);
  assert.equal(await page.locator("#position .clock").innerText(), "Turn 2, your orders");

  await press(page, "Ask for advice");
  await press(page, "Take this advice");
  await press(page, /^Play turn 2/);
  await press(page, "Let the thinker finish");
  const review = await page.locator("#review .answer").innerText();
  const account = () => page.locator("#review .passage li", { hasText: /^Turn/ }).allInnerTexts();
  const byThinker = async () => (await account()).map((it) => it.includes("The thinker has you"));
  const turns = (await account()).length;
  assert.deepEqual(await byThinker(), [false, false, ...Array(turns - 2).fill(true)]);
  await press(page, "Go to turn 2");
  assert.equal(await page.locator("#orders").innerText(), "Your orders for turn 2 of 12");
  await press(page, "Latest");
  assert.equal(await page.locator("#review .answer").innerText(), review);
  await press(page, "Go to turn 1");
  await press(page, "Ride to him");
  await press(page, /^Play turn 1/);
  assert.deepEqual([await page.locator("#orders").innerText(), await page.getByRole("button", { name: /^Go to turn/ }).count()], ["Your orders for turn 2 of 12", 1]);

  await page.reload();
  await settled(page);
  await press(page, `Up to turn ${turns}`);
  assert.equal(await page.locator("#review .answer").innerText(), review);
  // He plays the last turn himself, with the orders that the thinker gave.
  await press(page, `Go to turn ${turns}`);
  await press(page, /^Play turn/);
  assert.deepEqual(await byThinker(), [false, false, ...Array(turns - 3).fill(true), false]);
  assert.deepEqual(await page.getByRole("button", { name: /^Up to turn/ }).allInnerTexts(), ["Up to turn 1", `Up to turn ${turns}`]);
});
