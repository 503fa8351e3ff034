// Building a battle with the forms.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, HOSTILE_NAMES, PHONE, assertControlsAreLabeled, assertNoSidewaysScroll, makeDesk } from "./harness.js";
import { buttonOf, choose, downloaded, fill, gauge, openBuiltIn, openSinglePage, press, settled, show, textOf, writeText } from "./workbench.js";

const spot = (page, sector, band) => page.locator(`[data-spot="[${sector},${band}]"]`);
const isInSight = (locator) => locator.evaluate((it) => it.getBoundingClientRect().top >= 0 && it.getBoundingClientRect().bottom <= innerHeight);

for (const width of [DESKTOP, PHONE]) {
  test(`a battle is built, given a house rule, balanced and sent to a friend, at ${width} pixels`, async (t) => {
    const [page, desk] = [await openSinglePage(t, { width, hasTouch: width === PHONE }), makeDesk(t)];
    await press(page, "New battle");
    await fill(page, "The battle's name", "Mollwitz");
    await press(page, "Brigade for Blue");
    await fill(page, "The brigade's name", "Hussars");
    await fill(page, "Brigadier", "Old Fritz");
    await choose(page, "Character", "brash");
    await choose(page, "Type", "cavalry");
    await spot(page, 2, 3)[width === PHONE ? "tap" : "click"]();
    await settled(page);
    await press(page, "Place");
    await press(page, "Wood");
    await assertNoSidewaysScroll(page);

    await show(page, "Rules");
    await press(page, "Add an adjustment");
    await choose(page, "Fact", "character");
    await choose(page, "Value", "brash");
    await press(page, "Raise Add");
    await page.getByText("Add 2 to the roll if he is Brash.").waitFor();
    // With 2 added, a man rated 4 passes on a 1 or a 2.
    assert.deepEqual(await gauge(page, "Rated 4, Brash"), [33.3, 66.7]);
    await assertNoSidewaysScroll(page);

    const score = async (of) => Number.parseFloat(await of.locator("#score b").innerText());
    assert.ok((await score(page)) > 70);
    await show(page, "Questions");
    await press(page, "How can I balance it?");
    await press(page, "Find out");
    assert.match(await page.locator(".winner").innerText(), /Main body: how many infantry: \d \(now 3\)/);
    for (const part of [".answer", "svg"]) assert.doesNotMatch(await page.locator(`#report ${part}`).first().textContent(), /army\.\d\./);
    await press(page, "Make these changes");
    assert.ok(Math.abs((await score(page)) - 50) < 6);

    const file = await downloaded(page, "Download");
    assert.match(file.text, /name = "Hussars"\nsector = "east"\nband = 3\nunits = \[\{ type = "cavalry", count = 3 \}\]\nbrigadier = "Old Fritz"/);
    desk.write(file.name, file.text);
    assert.equal((desk.json("run", file.name).rows.find((row) => row.metric === "score").value * 100).toFixed(1), (await score(page)).toFixed(1));

    await press(page, "Send to a friend");
    await page.waitForFunction(() => document.getElementById("link").value);
    const friend = await openSinglePage(t, { link: new URL(await page.locator("#link").inputValue()).hash });
    assert.deepEqual([await friend.locator("#score").innerText(), await textOf(friend)], [await page.locator("#score").innerText(), file.text]);
  });
}

test("whatever is added lands on a legal spot, and a river lies under its bridges", async (t) => {
  const page = await openSinglePage(t);
  await press(page, "New battle");
  for (const piece of ["Place", "Bridge", "River", "Bridge", "Place", "Marsh", "Brigade for Red", "Wood"]) await press(page, piece);
  const river = page.locator(".cell.impassable");
  assert.equal(await river.count(), 2);
  await press(page, /^River, at/);
  await press(page, "Lay it over all other ground", "Needs mending");
  assert.equal(await river.count(), 3);
  await press(page, /^Bridge 2, at/, "Needs mending");
  await press(page, "Lay it over all other ground");
  assert.equal(await river.count(), 2);
});

test("a piece moves by dragging and by keys, is removed by a key, and all of it is undone and redone", async (t) => {
  const page = await openSinglePage(t);
  await show(page, "Field");
  const opened = await textOf(page);
  await buttonOf(page, /^Hussars of Prussia/).dragTo(spot(page, 1, 4));
  await settled(page);
  await buttonOf(page, "Hussars of Prussia, at Chotzemitz 4").focus();
  for (const key of ["ArrowRight", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  await settled(page);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Hussars of Prussia, at Brzezan 2");
  const moved = await textOf(page);
  const lines = [opened, moved].map((text) => text.split("\n"));
  assert.deepEqual(lines[1].filter((line, at) => line !== lines[0][at]), ['sector = "Brzezan"', "band = 2"]);

  await buttonOf(page, /^Hussars of Prussia/).press("Delete");
  await settled(page);
  assert.doesNotMatch(await textOf(page), /name = "Hussars"/);
  for (let step = 0; step < 5; step++) await buttonOf(page, "Undo").press("Enter");
  await page.keyboard.press("ArrowDown");
  await settled(page);
  assert.equal(await textOf(page), opened);
  for (let step = 0; step < 4; step++) await page.keyboard.press("Control+Shift+Z");
  await settled(page);
  assert.equal(await textOf(page), moved);
});

test("removing a brigade moves no other, and renaming a place keeps the plan that names it", async (t) => {
  const [page, desk] = [await openSinglePage(t), makeDesk(t)];
  await show(page, "Field");
  const score = await page.locator("#score").innerText();
  await press(page, /^Krzeczor hill/);
  await fill(page, "The place's name", "O'Hara's hill");
  assert.equal(await page.locator("#score").innerText(), score);

  await writeText(page, `${desk.run("list", "scenarios", "minimal")}\n[[army.brigade]]\nunits = ["artillery"]\n`);
  await show(page, "Field");
  const label = await buttonOf(page, /^Brigade 2 of Blue/).getAttribute("aria-label");
  await press(page, label);
  const man = await page.getByLabel("Brigadier", { exact: true }).inputValue();
  await press(page, /^Brigade 1 of Blue/);
  await press(page, "Remove it");
  await press(page, label);
  assert.equal(await page.getByLabel("Brigadier", { exact: true }).inputValue(), man);
});

test("a press that comes before the last edit is made neither loses it nor does too much", async (t) => {
  // The engine is slowed, so that each edit is still under way at the next press.
  const slow = `{ const post = Worker.prototype.postMessage; Worker.prototype.postMessage = function (call) { setTimeout(() => post.call(this, call), 300); }; }`;
  const page = await openSinglePage(t, { before: slow });
  await show(page, "Field");
  await page.getByLabel("Turns", { exact: true }).fill("7");
  assert.match(await textOf(page), /turns = 7/);
  await buttonOf(page, /^Advance Guard/).focus();
  for (let times = 0; times < 3; times++) await page.keyboard.press("Delete");
  await settled(page);
  assert.equal(await page.getByRole("button", { name: /of Prussia, at/ }).count(), 4);

  await show(page, "Rules");
  await press(page, "Add an adjustment");
  await page.getByRole("textbox", { name: "Value" }).fill("4");
  await press(page, "Add a test");
  assert.match(await textOf(page), /journey > 4 and turn >= 1/);
  await page.getByRole("textbox", { name: "Name" }).fill("my last word");
  await press(page, "New battle");
  await show(page, "Battles");
  await press(page, "Kolin, 1757");
  assert.match(await textOf(page), /my last word/);
});

test("the forms do no harm to a text that was opened with a mistake", async (t) => {
  const [page, desk] = [await openSinglePage(t), makeDesk(t)];
  const text = `turns = 0\n${desk.run("list", "scenarios", "minimal")}`;
  await writeText(page, text, "Needs mending");
  await page.reload();
  await show(page, "Rules", "Needs mending");
  await press(page, "Add a result", "Needs mending");
  assert.ok((await textOf(page)) === text && /Mend that first/.test(await page.locator(".notice").innerText()));
  await show(page, "Field", "Needs mending");
  await press(page, "Add a sector", "Needs mending");
  assert.match(await textOf(page), /sectors = \["west", "center", "east", "flank"\]/);
});

test("a built-in plan becomes the army's own when it is edited, and means the same until then", async (t) => {
  const page = await openSinglePage(t);
  await show(page, "Plans");
  const [score, austria] = [await page.locator("#score").innerText(), page.getByRole("region", { name: "Austria" })];
  await austria.getByRole("button", { name: "Add a rule" }).first().click();
  await settled(page);
  await austria.getByText("If the turn is at most 2, want Hold.").waitFor();
  assert.notEqual(await page.locator("#score").innerText(), score);
  await press(page, "Remove this rule");
  assert.equal(await page.locator("#score").innerText(), score);
  assert.match(await textOf(page), /name = "my bold"/);
});

test("a bad value is kept, and is named beside its control and in the bar, which leads back to it", async (t) => {
  const page = await openSinglePage(t, { width: PHONE });
  await show(page, "Field");
  await press(page, /^Advance Guard of Prussia/);
  await fill(page, "Rating", "9", "Needs mending");
  const beside = page.locator(".field.wrong");
  assert.match(await beside.innerText(), /His rating; higher is better.*A brigadier cannot be rated 9/s);
  assert.ok(await isInSight(page.locator("#bar .mistake")));

  await show(page, "Plans", "Needs mending");
  await page.reload();
  await settled(page, "Needs mending");
  await press(page, "Show me", "Needs mending");
  assert.ok((await page.locator(":focus").inputValue()) === "9" && (await isInSight(beside)));
  await page.keyboard.press("Control+A");
  await page.keyboard.type("3\n");
  await settled(page);
  for (let step = 0; step < 25; step++) await page.keyboard.press("Tab");
  assert.ok(await isInSight(page.locator("#score")));
});

test("a mistake in the text shows at its line, and can be mended", async (t) => {
  const page = await openSinglePage(t);
  const sound = await textOf(page);
  const broken = sound.replace("rating = 4", "ratting = 4");
  const line = broken.split("\n").indexOf("ratting = 4") + 1;
  await writeText(page, broken, "Needs mending");
  assert.match(await page.locator("main .problems").innerText(), /Did you mean rating\?/);
  assert.deepEqual((await page.locator("#gutter").innerText()).match(/✖ \d+/g), [`✖ ${line}`]);
  await press(page, `Line ${line}`, "Needs mending");
  await page.keyboard.insertText("rating = 4");
  await settled(page);
  assert.equal(await textOf(page), sound);
});

test("a text of any shape leaves every view standing", async (t) => {
  const page = await openSinglePage(t);
  const shapes = ["", "army = 3\nrules = []\nfield = 'x'", "army = [1, { brigade = [2, { units = [[], 4] }], plan = 7, cinc = [] }]\nvictory = [[]]", "= ="];
  const odd = "field = { sectors = [], depth = 1e9, place = [1, {}], ground = [{ bands = 'x', sectors = 3 }, 4] }\nrules = { adjust = [3], params = 4, characters = { a = 1 } }";
  for (const text of [...shapes, `${odd}\n${shapes[2]}`]) {
    await writeText(page, text, "Needs mending");
    for (const view of ["Rules", "Plans", "Questions", "Play", "Battles", "Field"]) await show(page, view, "Needs mending");
    for (let at = 0; at < (await page.locator("#selection option").count()); at++) await page.locator("#selection").selectOption({ index: at });
  }
});

test("names from a file stay text in every view, all of which fit a phone and have labels", async (t) => {
  const [page, desk] = [await openSinglePage(t, { width: PHONE }), makeDesk(t)];
  const [script, sons] = HOSTILE_NAMES.map((name) => JSON.stringify(name));
  const text = desk.run("list", "scenarios", "ridge").replace('"Ruritania"', script).replace('"Prince Otto"', sons).replace('"Horse"', script);
  await show(page, "Battles");
  // As Notepad saves "Unicode".
  await page.locator("#upload").setInputFiles({ name: "mine.toml", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${text}`, "utf16le") });
  await page.getByRole("heading", { name: "The Ridge at Zenda" }).waitFor();
  const look = async (where) => {
    await page.evaluate(() => document.querySelectorAll("main details:not(.data)").forEach((it) => (it.open = true)));
    assert.equal(await page.locator("img").count(), 0, where);
    assert.ok((await page.locator("#page").textContent()).includes(HOSTILE_NAMES[0]), where);
    await assertNoSidewaysScroll(page);
    await assertControlsAreLabeled(page);
  };
  for (const view of ["Battles", "Rules", "Plans", "Text", "Play", "Field"]) await show(page, view).then(() => look(view));
  for (const index of [1, 2, 5, 6]) await choose(page, "Edit", { index }).then(() => look(`piece ${index}`));
  await show(page, "Questions");
  for (const question of await page.getByRole("navigation", { name: "Questions" }).getByRole("button").allInnerTexts()) {
    await press(page, question).then(() => look(question));
  }
  assert.ok((await page.locator("#report").textContent()).includes(HOSTILE_NAMES[1]));
  await show(page, "Play");
  await press(page, "Take command").then(() => look("a game"));
  await press(page, "Let the thinker finish").then(() => look("a review"));
  await openBuiltIn(page, "The Bridge at Zenda");
  await choose(page, "Edit", { label: "The river" });
  await assertControlsAreLabeled(page);
});
