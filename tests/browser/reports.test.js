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

test("the report of odds prints on one page", async (t) => {
  const page = await openPage(t, makeDesk(t).report("odds"));
  for (const format of ["A4", "Letter"]) {
    const pdf = await page.pdf({ format, margin: { top: "1cm", right: "1cm", bottom: "1cm", left: "1cm" } });
    assert.equal(pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length, 1, format);
  }
});
