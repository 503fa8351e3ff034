// What the tests of the workbench share: opening it on either engine, and using it as a designer does.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { PROGRAM, openPage } from "./harness.js";

export const SINGLE_PAGE = new URL("../../output/idiots.html", import.meta.url).href;

/** The page shows "Working…" from the moment of a change, so this waits for that change's answer. */
export async function settled(page, status = "Up to date") {
  await page.waitForFunction(() => !["Working…", undefined].includes(document.getElementById("status")?.textContent));
  assert.equal(await page.locator("#status").textContent(), status, await page.locator("#bar").innerText());
}

/** From disk, with no network. `before` runs in the page before its own scripts. */
export async function openSinglePage(t, { workers, before, link = "", status, ...options } = {}) {
  assert.ok(existsSync(fileURLToPath(SINGLE_PAGE)), "output/idiots.html is missing: run cargo run --example page");
  const cores = workers ? `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${workers} });` : "";
  const page = await openPage(t, SINGLE_PAGE + link, { offline: true, script: cores + (before ?? ""), ...options });
  await settled(page, status);
  return page;
}

export async function openServedPage(t, { before, ...options } = {}) {
  const server = spawn(PROGRAM, ["serve", "--port", "0"]);
  t.after(() => server.kill());
  const [greeting] = await once(server.stdout, "data");
  const page = await openPage(t, String(greeting).match(/http\S+/)[0], { script: before, ...options });
  await settled(page);
  return page;
}

export const buttonOf = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" }).first();

export async function press(page, name, status) {
  await buttonOf(page, name).click();
  await settled(page, status);
}

export async function show(page, view, status) {
  await page.getByRole("navigation", { name: "Views" }).getByRole("button", { name: view }).click();
  await settled(page, status);
}

export async function fill(page, label, value, status) {
  const control = page.getByLabel(label, { exact: true }).filter({ visible: true }).first();
  await control.fill(value);
  await control.blur();
  await settled(page, status);
}

export async function choose(page, name, value) {
  await page.getByRole("combobox", { name, exact: true }).first().selectOption(value);
  await settled(page);
}

export async function openBuiltIn(page, title) {
  await show(page, "Battles");
  await press(page, title);
}

export async function writeText(page, text, status) {
  await page.getByRole("navigation", { name: "Views" }).getByRole("button", { name: "Text" }).click();
  await page.locator("#text").fill(text);
  await settled(page, status);
}

export async function downloaded(page, name) {
  // Chromium silently drops the eleventh download in one second.
  await page.waitForTimeout(120);
  const [download] = await Promise.all([page.waitForEvent("download"), buttonOf(page, name).click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

export const textOf = async (page) => (await downloaded(page, "Download")).text;

/** The figure now, and the baseline's. */
export async function gauge(page, label) {
  const row = page.locator(".gauges tr", { has: page.getByRole("rowheader", { name: label, exact: true }) }).first();
  return (await row.getByRole("cell").allInnerTexts()).slice(0, 2).map((text) => Number.parseFloat(text));
}

/** Gives the command that the page shows, after putting any file that it names on the `desk`. */
export async function shownCommand(page, desk) {
  await page.locator(".downloads details").evaluate((it) => (it.open = true));
  const input = page.locator(".downloads p", { hasText: "once you have downloaded" }).getByRole("button");
  if (await input.count()) {
    const { name, text } = await downloaded(page, await input.innerText());
    desk.write(name, text);
  }
  return (await page.locator("#command").innerText()).replace(/^idiots /, "");
}
