// What a report puts on paper, by the text of its PDF.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, PHONE, makeDesk, openPage } from "./harness.js";

const squeezed = (text) => text.replace(/\s/g, "");

/** The text of each page, in the order in which it is drawn. */
async function print(page) {
  const input = await page.pdf({ format: "A4", margin: { top: "2cm", right: "2cm", bottom: "2cm", left: "2cm" } });
  return execFileSync("pdftotext", ["-raw", "-", "-"], { input, encoding: "utf8" }).split("\f").slice(0, -1);
}

/** Opens a table of the report at `url`, and gives the rows of its CSV file, which must have no quoted cell. */
async function openTable(page, url, name) {
  await page.locator("summary", { hasText: name }).click();
  const text = readFileSync(new URL(name, url), "utf8");
  assert.ok(!text.includes('"'));
  return text.trim().split("\n").map((line) => line.split(","));
}

for (const width of [DESKTOP, PHONE]) {
  test(`from a window of ${width} pixels, a wide table prints every figure beside its brigadier`, async (t) => {
    const url = makeDesk(t).report("run", "kolin", "-n", "100");
    const page = await openPage(t, url, { width });
    const [headings, ...rows] = await openTable(page, url, "brigadiers.csv");
    assert.ok(headings.length >= 24 && rows.length >= 8);
    const text = (await print(page)).join("\n").split("The table brigadiers.csv")[1];
    const printed = text.split(/^army brigade /m).slice(1);
    const columns = printed.map((part) => part.split("\n")[0].split(" ").map((heading) => headings.indexOf(heading)));
    assert.deepEqual([...new Set(columns.flat())], [...headings.keys()].slice(2));
    for (const shown of columns) {
      for (const row of rows) {
        const line = [0, 1, ...shown].map((column) => row[column]).join(" ");
        assert.ok(squeezed(text).includes(squeezed(line)), line);
      }
    }
    assert.equal(await page.locator(".paper").count(), 0);
  });
}

test("the sheet of odds prints every face of a large die", async (t) => {
  const characters = JSON.stringify(Array(20).fill("cautious"));
  const page = await openPage(t, makeDesk(t).report("odds", "--set", `rules.character_table=${characters}`));
  const faces = (await print(page)).join("").match(/^Face .*/gm).flatMap((line) => line.split(" ").slice(1));
  assert.deepEqual(faces.map(Number), Array.from({ length: 20 }, (_, at) => at + 1));
});

test("a long table has its headings on every page", async (t) => {
  const url = makeDesk(t).report("sweep", "ridge", "--vary", "rules.modifier=-2..2", "-n", "10");
  const page = await openPage(t, url);
  const [headings] = await openTable(page, url, "sweep.csv");
  const pages = (await print(page)).filter((text) => /^-?\d Ruritania \w+ /m.test(text));
  assert.ok(pages.length >= 2, `${pages.length} pages`);
  for (const text of pages) assert.ok(text.includes(headings.slice(0, 4).join(" ")), text);
});

for (const more of [[], ["--what-if", "General Manstein"]]) {
  test(`the viewer of ${more.length ? "a what-if" : "a battle"} prints its whole story of the turn`, async (t) => {
    const page = await openPage(t, makeDesk(t).report("replay", "kolin", "--battle", "6", "--brief", ...more));
    while ((await page.locator(".clock").innerText()) !== "Turn 5, fire") {
      await page.getByRole("button", { name: "Step forward" }).click();
    }
    assert.ok(await page.locator(".story").first().evaluate((story) => story.scrollHeight > story.clientHeight));
    const text = squeezed((await print(page)).join(""));
    const lines = await page.locator(".story p").allTextContents();
    assert.ok(lines.length >= 20);
    assert.deepEqual(lines.filter((line) => !text.includes(squeezed(line))), []);
  });
}
