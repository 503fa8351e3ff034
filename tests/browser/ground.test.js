// Ground, exits and late arrivals in the viewer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { HOSTILE_NAMES, makeDesk, openPage } from "./harness.js";

const FERRY = readFileSync(new URL("../data/field-rules/scenario.toml", import.meta.url), "utf8");

/** A battle in which Red's column crosses unhindered, its Boatmen come on in turn 2, and Blue never comes. */
function replayOf(t, text) {
  const desk = makeDesk(t);
  desk.write("it.toml", text);
  return desk.report("replay", "it.toml", "--set", "army.1.strategy=silent", "--set", "army.2.brigade.1.arrives=9");
}

test("each spot shows the ground that lies on top, and names stay text", async (t) => {
  const page = await openPage(t, replayOf(t, FERRY.replace('"The river"', JSON.stringify(HOSTILE_NAMES[0]))));
  const titles = (look) => page.locator(`.ground > .cell.${look}`).evaluateAll((all) => all.map((it) => it.title));
  assert.deepEqual(await titles("impassable"), [`${HOSTILE_NAMES[0]} is impassable`]);
  assert.deepEqual(await titles("narrow.costly"), ["The ferry costs 2 to enter, has room for 2 units"]);
  assert.equal((await titles("cover")).length, 4);
  assert.equal(await page.locator(".viewer img").count(), 0);
  const key = await page.locator(".key").innerText();
  for (const word of ["Withdraw", "exit", "objective", "still to come", "impassable"]) assert.ok(key.includes(word), word);
});

test("units are on the field from when they come on until they have left", async (t) => {
  const page = await openPage(t, replayOf(t, FERRY));
  const look = () =>
    [".counter:not(.exited)", ".counter.exited", ".due"].map((it) => document.querySelectorAll(`.cell ${it}`).length);
  const steps = Number(await page.getByRole("slider").getAttribute("max")) + 1;
  const seen = [];
  await page.getByRole("slider").press("Home");
  for (let step = 0; step < steps; step++) {
    const counts = (await page.evaluate(look)).join();
    if (seen.at(-1) !== counts) seen.push(counts);
    await page.keyboard.press("ArrowRight");
  }
  // Those standing, those leaving in this step, and the brigades to come.
  assert.deepEqual(seen, ["4,0,2", "5,0,1", "3,2,1", "1,2,1", "1,0,1"]);
});

for (const [rider, strategy] of [["errand", "runner-once"], ["ride", "ride-only"]]) {
  test(`the line of the ${rider} goes by the ferry, and never through the river`, async (t) => {
    const desk = makeDesk(t);
    desk.write("it.toml", FERRY);
    // The river lies straight between the CinC and the Column.
    const own = ["cinc.sector=right", "cinc.band=1", "cinc.speed=20", "cinc.runner_speed=2", "plan=hold", `strategy=${strategy}`];
    const column = ["sector=right", "band=3", "order=oppose", "objective=The landing"].map((it) => `brigade.1.${it}`);
    const sets = [...[...own, ...column].map((it) => `army.1.${it}`), "army.2.brigade.1.arrives=9"];
    const page = await openPage(t, desk.report("replay", "it.toml", ...sets.flatMap((it) => ["--set", it])));
    const groundCrossed = (kind) =>
      [...document.querySelectorAll(`.overlay .${kind} path:not(.head)`)].flatMap((path) => {
        const along = (_, step) => path.getPointAtLength((path.getTotalLength() * step) / 50).matrixTransform(path.getScreenCTM());
        const points = Array.from({ length: 51 }, along);
        const has = ({ left, right, top, bottom }) => points.some(({ x, y }) => left < x && x < right && top < y && y < bottom);
        const cells = [...document.querySelectorAll(".ground > .cell:is(.impassable, .narrow)")];
        return cells.filter((cell) => has(cell.getBoundingClientRect())).map((cell) => cell.title.split(" ")[1]);
      });
    const [steps, crossed] = [Number(await page.getByRole("slider").getAttribute("max")) + 1, new Set()];
    await page.getByRole("slider").press("Home");
    for (let step = 0; step < steps; step++) {
      for (const name of await page.evaluate(groundCrossed, rider)) crossed.add(name);
      await page.keyboard.press("ArrowRight");
    }
    assert.deepEqual([...crossed], ["ferry"]);
  });
}
