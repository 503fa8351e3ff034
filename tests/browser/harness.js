// What every browser test needs: the built program in an empty folder, and a page that is watched for faults.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PROGRAM = resolve(
  process.env.IDIOTS ?? fileURLToPath(new URL("../../target/debug/idiots", import.meta.url)),
);
export const HOSTILE_NAMES = ["</script><img src=x>", `O'Hara & "Sons"`];
export const [DESKTOP, PHONE] = [1280, 390];

/** An empty folder to work in, which goes when the test `t` ends. */
export function makeDesk(t) {
  assert.ok(existsSync(PROGRAM), `${PROGRAM} is missing: run cargo build, or set IDIOTS to the program`);
  const folder = mkdtempSync(join(tmpdir(), "idiots-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const run = (...args) =>
    execFileSync(PROGRAM, args, { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
  return {
    folder,
    run,
    write: (name, text) => writeFileSync(join(folder, name), text),
    json: (...args) => JSON.parse(run(...args, "--format", "json", "--no-files")),
    /** Runs a command `line` as a shell would, and gives the folder of its files. */
    filesOf(line) {
      const out = mkdtempSync(join(folder, "out-"));
      execFileSync("sh", ["-c", `"$0" ${line} --out "$1"`, PROGRAM, out], { cwd: folder, stdio: "pipe", maxBuffer: Infinity });
      return out;
    },
    /** Runs a study, and gives the address of its report. */
    report(...args) {
      const out = mkdtempSync(join(folder, "out-"));
      run(...args, "--out", out);
      return pathToFileURL(join(out, "report.html")).href;
    },
  };
}

let browser;
after(async () => (await browser)?.close());

function launch() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = candidates.find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Opens `url`. The test `t` fails on an error in the console, but for those that match `expectedErrors`, and on a
 * request to another host, or from a file for any other file. A `script` runs in each page before its own.
 * Other options go to Playwright's context.
 */
export async function openPage(t, url, { width = DESKTOP, expectedErrors, script, ...options } = {}) {
  browser ??= launch();
  const context = await (await browser).newContext({
    viewport: { width, height: 900 },
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(120_000);
  if (script) await context.addInitScript(script);
  const [home, faults] = [new URL(url), []];
  const isForeign = (to) => to.protocol !== "blob:" && (home.protocol === "file:" ? to.href !== home.href.split("#")[0] : to.origin !== home.origin);
  await context.route(isForeign, (route) => {
    faults.push(`a request for ${route.request().url()}`);
    return route.abort();
  });
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("console", (message) => {
    if (message.type() === "error" && !expectedErrors?.test(message.text())) faults.push(message.text());
  });
  t.after(async () => {
    await context.close();
    // A hook that throws skips those after it, so this one goes last and lets every server stop first.
    t.after(() => assert.deepEqual(faults, []));
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

export async function assertNoSidewaysScroll(page) {
  const excess = await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  assert.equal(excess, 0, "the page is wider than its window");
}

/** Every control that shows has a name that a screen reader can say. */
export async function assertControlsAreLabeled(page) {
  for (const role of ["button", "slider", "combobox", "textbox", "spinbutton", "checkbox", "radio"]) {
    const [all, named] = [page.getByRole(role), page.getByRole(role, { name: /\S/ })];
    assert.equal(await named.count(), await all.count(), `a ${role} has no label`);
  }
}
