// Every question of the workbench, against the command line.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { makeDesk } from "./harness.js";
import { buttonOf, choose, downloaded, fill, gauge, openBuiltIn, openServedPage, openSinglePage, press, settled } from "./workbench.js";
import { show, shownCommand, writeText } from "./workbench.js";

/** Each question, and what to choose before it is asked. */
const QUESTIONS = [
  ["Who wins?", { Battles: "500" }],
  ["How can I balance it?"],
  ["What if I change a setting?"],
  ["Which rules matter most?"],
  ["Whose fault is it?", { For: "2" }],
  ["Ride, or send runners?"],
  ["Ride, or send runners?", { Compare: "plans", "Also in": "meeting" }],
  ["How often do they obey?"],
  ["Do my fools ever learn?", { Campaigns: "100" }],
  ["Do my fools ever learn?", { Fight: "succession" }],
  ["Do my fools ever learn?", { Fight: "own" }],
  ["What does one battle look like?", { "Had he obeyed": "1 Prince Otto" }],
  ["Who wins?", { "The CinCs": "60", Battles: "100" }],
  ["Is it a good game?"],
];

async function assertTablesAreTheCommandLines(page, desk) {
  const command = await shownCommand(page, desk);
  const folder = desk.filesOf(command);
  const names = readdirSync(folder).filter((name) => name.endsWith(".csv"));
  assert.ok(names.length > 0, command);
  for (const name of names) assert.equal((await downloaded(page, name)).text, readFileSync(join(folder, name), "utf8"), `${command}: ${name}`);
}

for (const [engine, open] of [
  ["one worker", (t) => openSinglePage(t, { workers: 1 })],
  ["three workers", (t) => openSinglePage(t, { workers: 3 })],
  ["the server", openServedPage],
]) {
  test(`every study's tables have the command line's bytes, on ${engine}`, async (t) => {
    const [page, desk] = [await open(t), makeDesk(t)];
    const ridge = desk.run("list", "scenarios", "ridge").replace("turns = 12", "turns = 7");
    await writeText(page, `${ridge}\n[[rules.adjust]]\nwhen = "journey > 1 and sent != hold"\nadd = 1\n`);
    await show(page, "Questions");
    for (const [question, options = {}] of QUESTIONS) {
      await press(page, question);
      for (const [name, value] of Object.entries(options)) await choose(page, name, value);
      if (options.Fight === "own") {
        await press(page, "Add a battle");
        await choose(page, "Battle 2", { label: "The Long River" });
      }
      if (await page.locator("#ask:enabled").count()) await press(page, /^(Find out|Ask again)$/);
      assert.deepEqual(await page.locator(".problems, .reply.stale").allInnerTexts(), [], question);
      await assertTablesAreTheCommandLines(page, desk);
    }
  });

  if (engine === "one worker") continue;
  test(`long work shows its progress, leaves the forms alive and can be stopped, on ${engine}`, async (t) => {
    const page = await open(t);
    await press(page, "Which rules matter most?");
    await choose(page, "Battles", "100000");
    await buttonOf(page, "Find out").click();
    await page.waitForFunction(() => document.querySelector("progress")?.value > 0);
    await page.getByRole("navigation", { name: "Views" }).getByRole("button", { name: "Field" }).click();
    await buttonOf(page, "Raise Turns").click();
    await page.locator('[aria-valuenow="15"]').waitFor();
    await press(page, "Stop");
    await show(page, "Questions");
    assert.equal(await page.locator("#report").count(), 0);
    assert.ok(await buttonOf(page, "Find out").isEnabled());
  });
}

test("the baseline is the battle as it was opened, even if it changes at once, and it survives reopening", async (t) => {
  const [page, desk] = [await openSinglePage(t), makeDesk(t)];
  const passed = (...sets) => desk.json("run", "ridge", ...sets).rows.find((row) => row.metric === "passed").value * 100;
  await show(page, "Battles");
  await buttonOf(page, "The Ridge at Zenda").click();
  await page.getByRole("navigation", { name: "Views" }).getByRole("button", { name: "Rules" }).click();
  await page.getByRole("spinbutton", { name: "Modifier", exact: true }).press("ArrowDown");
  await settled(page);
  assert.deepEqual(await gauge(page, "Rated 2"), [50, 33.3]);
  await show(page, "Questions");
  const [easier, usual] = [passed("--set", "rules.modifier=-1"), passed()].map((it) => Number(it.toFixed(1)));
  assert.deepEqual(await gauge(page, "Rolls passed"), [easier, usual]);

  await press(page, "Make this the baseline");
  await press(page, "Undo");
  const reopened = await page.context().newPage();
  await reopened.goto(page.url());
  await settled(reopened);
  assert.deepEqual(await gauge(reopened, "Rolls passed"), [usual, easier]);
});

test("a type of unit and a named adjustment can be varied, and the charts call them what the form does", async (t) => {
  const [page, desk] = [await openSinglePage(t), makeDesk(t)];
  await writeText(page, `${desk.run("list", "scenarios", "ridge")}\n[[rules.adjust]]\nname = "Far off"\nwhen = "journey > 1"\nadd = 1\n[types.line_foot]\nbased_on = "infantry"\n[types."Jäger"]\nbased_on = "infantry"\n`);
  await show(page, "Questions");
  await press(page, "What if I change a setting?");
  await choose(page, "Battles", "500");
  await choose(page, "Setting 1", { label: "Cavalry: impetus" });
  await press(page, "Vary another setting");
  await choose(page, "Setting 2", { label: "Rules: what Far off adds" });
  await press(page, "Find out");
  const chart = await page.locator("#report svg").first().textContent();
  assert.ok(chart.includes("Cavalry: impetus") && chart.includes("Rules: what Far off adds"), chart);
  await assertTablesAreTheCommandLines(page, desk);

  await press(page, "Which rules matter most?");
  await press(page, "Find out");
  for (const text of [await page.locator("#report svg").first().textContent(), await page.locator("#report").innerText()]) {
    assert.doesNotMatch(text, /(rules|battle|types)\.[\w"]/);
  }
});

test("a report's suggestions are buttons, and a twin keeps the moment", async (t) => {
  const page = await openSinglePage(t);
  await page.locator("#report p", { hasText: "swiftest" }).getByRole("button").first().click();
  await settled(page);
  assert.equal(await page.locator("#report .viewer .battle").count(), 1);
  await press(page, /^Back to/);

  await press(page, "What does one battle look like?");
  await page.locator("#report").getByRole("slider").fill("20");
  const moment = await page.locator("#report .clock").innerText();
  await choose(page, "Had he obeyed", { label: "General Manstein of Prussia" });
  assert.deepEqual([await page.locator("#report .battle").count(), await page.locator("#report .clock").innerText()], [2, moment]);
  await fill(page, "Battle", "2");
  assert.equal(await page.locator("#report .clock").innerText(), "The deployment");
});

test("rules that rest on the situation get their exact odds for a supposed one", async (t) => {
  const [page, desk] = [await openSinglePage(t), makeDesk(t)];
  await openBuiltIn(page, "The Ridge at Zenda");
  const rows = `[[rules.result]]\nwhen = "under_fire or broken('Horse')"\nthen = "ignores"\n[[rules.result]]\nthen = "obeys"`;
  await writeText(page, `${desk.run("list", "scenarios", "ridge")}\n${rows}`);
  await show(page, "Rules");
  assert.equal((await gauge(page, "A new brigadier"))[0], 100);
  await choose(page, "Horse has broken", "true");
  assert.equal((await gauge(page, "A new brigadier"))[0], 0);
});
