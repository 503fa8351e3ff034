// `npm run bench` times the single page against the program in IDIOTS, which should be a release build.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { test } from "node:test";
import { PROGRAM } from "./harness.js";
import { SINGLE_PAGE, buttonOf, choose, openSinglePage, press, settled, show } from "./workbench.js";

const ROUNDS = 5;
const [FEW, MANY] = [2000, 100_000];

/** The page notes when it last went idle, and its longest stall. */
const WATCHER = `
  window.longestStall = 0;
  new PerformanceObserver((list) => list.getEntries().forEach((it) => (longestStall = Math.max(longestStall, it.duration)))).observe({ type: "longtask" });
  new MutationObserver(() => {
    const isWorking = ["Working…", undefined].includes(document.getElementById("status")?.textContent);
    if (isWorking && !window.wasWorking) window.began = performance.now();
    if (!isWorking && window.wasWorking) window.ended = performance.now();
    window.wasWorking = isWorking;
  }).observe(document, { subtree: true, childList: true, characterData: true });`;

const lastWork = (page) => page.evaluate(() => window.ended - window.began);

function nativeTime(scenario, count) {
  const began = performance.now();
  execFileSync(PROGRAM, ["run", scenario, "-n", String(count), "--threads", "1", "--no-files"]);
  return performance.now() - began;
}

async function openBattle(page, index) {
  await show(page, "Battles");
  await page.locator(".battle-list").last().getByRole("button").nth(index).click();
  await settled(page);
}

test("the size, and the first result", async (t) => {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await (await openSinglePage(t, { before: WATCHER })).evaluate(() => Math.round(window.ended)));
  console.log(`${statSync(new URL(SINGLE_PAGE)).size} bytes. The first result, of 10,000 battles, after ${times.join(", ")} ms.`);
});

test("a battle in the page over a native one, each on one core", async (t) => {
  const page = await openSinglePage(t, { workers: 1, before: WATCHER });
  for (const [index, scenario] of ["meeting", "ridge", "kolin"].entries()) {
    await openBattle(page, index);
    await show(page, "Questions");
    const best = { page: {}, native: {} };
    for (let round = 0; round < 2 * ROUNDS; round++) {
      const count = round % 2 ? MANY : FEW;
      await choose(page, "Battles", String(count));
      if (await page.locator("#ask:enabled").count()) await press(page, "Ask again");
      best.page[count] = Math.min(best.page[count] ?? Infinity, await lastWork(page));
      best.native[count] = Math.min(best.native[count] ?? Infinity, nativeTime(scenario, count));
    }
    console.log(`${scenario}: ${((best.page[MANY] - best.page[FEW]) / (best.native[MANY] - best.native[FEW])).toFixed(2)}`);
  }
  console.log(`The page's longest stall was ${await page.evaluate(() => window.longestStall)} ms.`);
});

test("the slowest answer of the middle opponent", async (t) => {
  const page = await openSinglePage(t, { before: WATCHER });
  await show(page, "Battles");
  for (let index = 0, count = await page.locator(".battle-list").last().getByRole("button").count(); index < count; index++) {
    await openBattle(page, index);
    await show(page, "Play");
    await choose(page, "The enemy", "250");
    await press(page, "Take command");
    const times = [];
    while (await buttonOf(page, /^Play turn/).count()) {
      await press(page, "Follow the plan");
      await press(page, /^Play turn/);
      times.push(Math.round(await lastWork(page)));
    }
    console.log(`${await page.locator("h1").innerText()}: ${Math.max(...times.slice(0, -1))} ms, and ${times.at(-1)} ms with the review`);
  }
});
