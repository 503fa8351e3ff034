import assert from "node:assert/strict";
import { test } from "node:test";
import {
  HOSTILE_NAMES,
  PHONE,
  assertControlsAreLabeled,
  assertNoSidewaysScroll,
  makeDesk,
  openPage,
} from "./harness.js";

const [ARMY, MAN] = HOSTILE_NAMES;
const FEW = ["-n", "100"];
/** Each study, and a name that its report must show. */
const STUDIES = {
  run: [MAN, "run", "it.toml", ...FEW],
  replay: [MAN, "replay", "it.toml"],
  "what-if": [MAN, "replay", "it.toml", "--what-if", MAN],
  odds: ["Cowardly", "odds"],
  compare: [ARMY, "compare", "it.toml", "--strategies", "silent,shrewd", ...FEW],
  blame: [MAN, "blame", "it.toml", ...FEW],
  campaign: [ARMY, "campaign", "it.toml", "--length", "3", ...FEW],
  sweep: [ARMY, "sweep", "it.toml", "--vary", "rules.modifier=-1..1", ...FEW],
  tune: [ARMY, "tune", "it.toml", "--vary", "rules.modifier=-1..1", "--target", "army.1.passed=10%..90%", ...FEW],
  sensitivity: [ARMY, "sensitivity", "it.toml", ...FEW],
  "roster history": [MAN, "roster", "history", "club.csv"],
};

for (const [study, [name, ...args]] of Object.entries(STUDIES)) {
  test(`the report of ${study} opens as a file, fits a phone, and keeps names as text`, async (t) => {
    const desk = makeDesk(t);
    const ridge = desk.run("list", "scenarios", "ridge");
    const names = { Ruritania: ARMY, "Prince Otto": MAN };
    desk.write("it.toml", ridge.replace(/"(Ruritania|Prince Otto)"/g, (_, old) => JSON.stringify(names[old])));
    desk.run("roster", "new", "club.csv", "--from", "it.toml");
    desk.run("roster", "battle", "club.csv", "--name", ARMY, "--disobeyed", MAN);

    const page = await openPage(t, desk.report(...args), { width: PHONE });
    // A roster's history has its answer for a title.
    assert.match(await page.locator(study === "roster history" ? "h1" : ".answer").innerText(), /\w+ \w+/);
    assert.ok((await page.locator("main").textContent()).includes(name), `${name} is not shown`);
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await page.locator("script").count(), 1);
    await assertNoSidewaysScroll(page);
    await assertControlsAreLabeled(page);
  });
}

test("a table sorts both ways by keyboard", async (t) => {
  const page = await openPage(t, makeDesk(t).report("run", "ridge", ...FEW));
  const data = page.locator("details", { hasText: "summary.csv" });
  await data.locator("summary").press("Enter");
  const values = async () => (await data.locator("tbody td:nth-child(3)").allTextContents()).map(Number.parseFloat);
  const unsorted = await values();
  const ascending = unsorted.toSorted((a, b) => a - b);
  assert.notDeepEqual(unsorted, ascending);
  await data.getByRole("button", { name: "value" }).press("Enter");
  assert.deepEqual(await values(), ascending);
  await page.keyboard.press("Enter");
  assert.deepEqual(await values(), ascending.toReversed());
});

/** The cells of a column after each of two presses on its heading: sorted upward, and then downward. */
async function sortedBy(table, heading) {
  const button = table.getByRole("button", { name: new RegExp(`^${heading}\\W*$`) });
  const column = await button.evaluate((it) => it.parentElement.cellIndex + 1);
  const press = async () => {
    await button.click();
    return table.locator(`tbody td:nth-child(${column})`).allTextContents();
  };
  return [await press(), await press()];
}

test("blanks come last, whichever way a table is sorted", async (t) => {
  const page = await openPage(t, makeDesk(t).report("replay", "ridge"));
  const data = page.locator("details", { hasText: "events.csv" });
  await data.locator("summary").click();
  for (const heading of ["face", "brigadier"]) {
    for (const cells of await sortedBy(data, heading)) {
      const filled = cells.filter(Boolean);
      assert.ok(filled.length > 2 && filled.length < cells.length);
      assert.deepEqual(cells.slice(0, filled.length), filled, heading);
    }
  }
});

test("figures sort by their value, however they are written", async (t) => {
  const page = await openPage(t, makeDesk(t).report("odds"));
  const numbers = ["-2.0 (-3.1 to -0.9)", "0.0%", "<0.1%", "0.1%", "95/216", "1/2", "+1.3", "99.9%", ">99.9%", "1,200"];
  const words = ["Brigade 2", "Brigade 10"];
  const sorted = (sign) =>
    page.evaluate(
      ([cells, sign]) => cells.sort((a, b) => globalThis.compareCells(a, b, sign)),
      [["–", ...numbers, ...words].toSorted(), sign],
    );
  assert.deepEqual(await sorted(1), [...numbers, ...words, "–"]);
  assert.deepEqual(await sorted(-1), [...numbers.toReversed(), ...words.toReversed(), "–"]);
});

test("blame sorts its brigadiers, and keeps the causes above them", async (t) => {
  const page = await openPage(t, makeDesk(t).report("blame", "kolin", ...FEW));
  const data = page.locator("details", { hasText: "blame.csv" });
  await data.locator("summary").click();
  const shown = page.locator("table", { hasText: "Battles that he alone spoiled" });
  for (const [table, heading] of [[shown, "Points of score lost"], [data, "cost"]]) {
    const causes = async () => (await table.locator("tbody tr").allTextContents()).slice(0, 3);
    const before = await causes();
    const [up, down] = (await sortedBy(table, heading)).map((cells) => cells.slice(3).map(Number.parseFloat));
    assert.deepEqual(await causes(), before);
    assert.ok(up.at(0) < up.at(-1));
    assert.ok(up.every((cost, at) => at === 0 || cost >= up[at - 1]));
    assert.ok(down.every((cost, at) => at === 0 || cost <= down[at - 1]));
  }
});

test("the report of odds prints on one page", async (t) => {
  const page = await openPage(t, makeDesk(t).report("odds"));
  for (const format of ["A4", "Letter"]) {
    const pdf = await page.pdf({ format, margin: { top: "1cm", right: "1cm", bottom: "1cm", left: "1cm" } });
    assert.equal(pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length, 1, format);
  }
});
