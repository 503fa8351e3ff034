import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  HOSTILE_NAMES,
  PHONE,
  PROGRAM,
  assertControlsAreLabeled,
  assertNoSidewaysScroll,
  makeDesk,
  openPage,
} from "./harness.js";

const VIEWS = ["Field", "Odds", "Compare", "Campaign", "Battle", "Text", "Results"];

/** The page shows "Working…" from the moment of a change, so this waits for that change's answer. */
const settled = (page, status = "Up to date") => page.locator("#status").getByText(status, { exact: true }).waitFor();

async function openWorkbench(t, options) {
  const server = spawn(PROGRAM, ["serve", "--port", "0"]);
  t.after(() => server.kill());
  const [greeting] = await once(server.stdout, "data");
  const page = await openPage(t, String(greeting).match(/http\S+/)[0], options);
  await settled(page);
  await page.locator("[name=count]").selectOption("2000");
  await settled(page);
  return page;
}

async function show(page, view) {
  await page.getByRole("navigation").getByRole("button", { name: view }).click();
  await settled(page);
}

/** The figure now, and the baseline's. */
async function gauge(page, label) {
  const row = page.locator(".gauges tr", { has: page.getByRole("rowheader", { name: label, exact: true }) }).first();
  return (await row.getByRole("cell").allInnerTexts()).slice(0, 2).map((text) => Number.parseFloat(text));
}

const shownCommand = async (page) => (await page.locator("#commands code").first().innerText()).split(" ").slice(1);

test("a threshold moves by keyboard, and the numbers follow it as on the command line", async (t) => {
  const [page, desk] = [await openWorkbench(t), makeDesk(t)];
  await page.getByRole("button", { name: "Pin these" }).click();
  const [before] = await gauge(page, "Rolls passed");
  await page.getByRole("slider", { name: "Modifier" }).press("ArrowLeft");
  await settled(page);

  assert.deepEqual(await gauge(page, "Rated 2"), [50, 33.3]);
  const frames = (label) => page.locator(".gauges tr", { hasText: label }).locator(".gauge").count();
  assert.deepEqual([await frames("Rolls passed"), await frames("Orders disobeyed a battle")], [2, 0]);
  const [now, baseline] = await gauge(page, "Rolls passed");
  assert.ok(baseline === before && now > before + 10, `${before} and ${now}`);
  const command = await shownCommand(page);
  assert.ok(command.includes("rules.modifier=-1"));
  const passed = desk.json(...command).rows.find((row) => row.metric === "passed");
  assert.equal(now.toFixed(1), (passed.value * 100).toFixed(1));

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "summary.csv" }).click()]);
  assert.equal(readFileSync(await download.path(), "utf8"), desk.run(...command, "--format", "csv", "--no-files"));
});

test("an error shows at its line, survives a reload and a second tab, and can be mended", async (t) => {
  const page = await openWorkbench(t);
  await show(page, "Text");
  const text = page.getByRole("textbox", { name: "The scenario's text" });
  const sound = await text.inputValue();
  const broken = sound.replace("rating = 4", "ratting = 4");
  const line = broken.split("\n").indexOf("ratting = 4") + 1;
  await text.fill(broken);
  await settled(page, "Not up to date");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByRole("textbox", { name: "The scenario's text" }).fill(sound);
  await settled(other);
  await page.reload();
  await settled(page, "Not up to date");

  assert.ok(await page.getByRole("button", { name: "as written" }).isEnabled());
  assert.equal(await text.inputValue(), broken);
  assert.match(await page.getByRole("alert").innerText(), /did you mean rating\?/);
  assert.deepEqual(await page.locator("#gutter .wrong").allInnerTexts(), [`${line}`]);
  await page.getByRole("button", { name: `Line ${line}` }).click();
  await page.keyboard.insertText("rating = 4");
  await settled(page);
  assert.equal(await text.inputValue(), sound);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a bad value in a form is named and kept", async (t) => {
  const page = await openWorkbench(t);
  await page.locator("#form summary", { hasText: "Prussia" }).click();
  const rating = page.locator('[name="army.1.brigade.Advance Guard.rating"]');
  await rating.fill("9");
  await settled(page, "Not up to date");
  await page.reload();
  await settled(page, "Not up to date");
  assert.match(await page.getByRole("alert").innerText(), /rating=9: a brigadier cannot be rated 9/);
  assert.equal(await rating.inputValue(), "9");
  assert.ok(await page.getByRole("button", { name: "Pin these" }).isDisabled());
  await page.getByRole("button", { name: "Undo army.1" }).click();
  await settled(page);
  assert.equal(await rating.inputValue(), "4");
});

test("opening the same text again drops the changes from the forms too", async (t) => {
  const [page, desk] = [await openWorkbench(t), makeDesk(t)];
  const slider = page.getByRole("slider", { name: "Modifier" });
  await slider.press("ArrowRight");
  page.on("dialog", (dialog) => dialog.accept());
  const buffer = Buffer.from(desk.run("list", "scenarios", "kolin"));
  await page.locator("#upload").setInputFiles({ name: "kolin.toml", mimeType: "text/plain", buffer });
  await page.locator("#changes").waitFor({ state: "hidden" });
  assert.equal(await slider.inputValue(), "0");
});

test("it compares strategies, and steps through a battle", async (t) => {
  const [page, desk] = [await openWorkbench(t), makeDesk(t)];
  await show(page, "Compare");
  const shown = page.locator("#report table").first().locator("tbody tr");
  const { rows } = desk.json(...(await shownCommand(page)));
  assert.deepEqual(await shown.locator("td:nth-child(4)").allInnerTexts(), rows.map((row) => row.verdict));

  await show(page, "Battle");
  const steps = page.locator("#report").getByRole("slider");
  await steps.press("End");
  const { winner } = desk.json(...(await shownCommand(page)));
  assert.ok((await page.locator("#report .now").innerText()).includes(winner ? `${winner} wins` : "A draw"));
  await page.locator("[name=whatIf]").selectOption({ label: "General Manstein of Prussia" });
  await settled(page);
  assert.equal(await page.locator("#report .battle").count(), 2);
});

test("an upload's names stay text in every view, all of which fit a phone and have labels", async (t) => {
  const [page, desk] = [await openWorkbench(t, { width: PHONE }), makeDesk(t)];
  const [script, sons] = HOSTILE_NAMES.map((name) => JSON.stringify(name));
  const text = desk.run("list", "scenarios", "ridge").replace('"Ruritania"', script).replace('"Prince Otto"', sons);
  // As Notepad saves "Unicode".
  const buffer = Buffer.from(`\ufeff${text}`, "utf16le");
  await page.locator("#upload").setInputFiles({ name: "mine.toml", mimeType: "text/plain", buffer });
  await page.getByRole("heading", { name: "The Ridge at Zenda" }).waitFor();
  await settled(page);
  for (const view of VIEWS) {
    await show(page, view);
    assert.equal(await page.locator("img").count(), 0, view);
    const shown = await page.locator(["Odds", "Text"].includes(view) ? "#form" : "#report").textContent();
    assert.ok(shown.includes(HOSTILE_NAMES[0]), view);
    await assertNoSidewaysScroll(page);
    await assertControlsAreLabeled(page);
  }
  assert.ok((await page.locator("#report").textContent()).includes(HOSTILE_NAMES[1]));
  assert.deepEqual((await shownCommand(page)).slice(0, 2), ["run", "mine.toml"]);
});

test("a new change calls off the question that it outdates", async (t) => {
  const page = await openWorkbench(t);
  const isLong = (request) => request.postData()?.includes('"count":100000') ?? false;
  // Held back, so that it is still open however fast the machine is.
  await page.route("**/api/ask", (route) => (isLong(route.request()) ? undefined : route.fallback()));
  await Promise.all([page.waitForRequest(isLong), page.locator("[name=count]").selectOption("100000")]);
  assert.match(await page.locator("#simulated caption").innerText(), /1,000 battles/);
  await Promise.all([page.waitForEvent("requestfailed", isLong), page.locator("[name=count]").selectOption("2000")]);
  await settled(page);
  assert.match(await page.locator("#simulated caption").innerText(), /2,000 battles/);
});

test("house rules in the text get their figures, even where no exact odds can be given", async (t) => {
  const page = await openWorkbench(t);
  const withRows = async (rows) => {
    await show(page, "Text");
    const text = page.getByRole("textbox", { name: "The scenario's text" });
    await text.fill(`${(await text.inputValue()).split("\n# Mine\n")[0]}\n# Mine\n${rows}`);
    await settled(page);
    await show(page, "Results");
  };
  await withRows(`[[rules.adjust]]\nwhen = "character == 'brash' and sent == hold"\nadd = 2`);
  assert.deepEqual([(await gauge(page, "Rated 4"))[0], (await gauge(page, "Rated 4, Brash, sent Hold"))[0]], [66.7, 33.3]);
  await withRows(`[[rules.result]]\nwhen = "under_fire and turn > 99"\nthen = "ignores"\n[[rules.result]]\nthen = "obeys"`);
  assert.equal((await gauge(page, "Rolls passed"))[0], 100);
  await show(page, "Odds");
  await page.getByText("the exact odds rest on the situation").waitFor();
});
