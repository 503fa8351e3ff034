// The single page in Firefox, which is driven through its own Marionette protocol.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { makeDesk } from "./harness.js";
import { SINGLE_PAGE } from "./workbench.js";

/** Each message is its length in bytes, a colon, and JSON. */
async function* messagesFrom(socket) {
  let held = Buffer.alloc(0);
  for await (const chunk of socket) {
    held = Buffer.concat([held, chunk]);
    const start = held.indexOf(":") + 1;
    const end = start + Number(held.subarray(0, start - 1));
    if (start === 0 || held.length < end) continue;
    yield JSON.parse(held.subarray(start, end));
    held = held.subarray(end);
  }
}

/** Runs in the page. */
async function useThePage() {
  const settled = async () => {
    do await new Promise((resolve) => setTimeout(resolve, 50));
    while (["Working…", undefined].includes(document.getElementById("status")?.textContent));
  };
  const press = async (label) => {
    [...document.querySelectorAll("button")].find((it) => (it.getAttribute("aria-label") ?? it.textContent).startsWith(label)).click();
    await settled();
  };
  await settled();
  const scores = [document.querySelector("#score b").textContent];
  for (const label of ["Field", "Raise Turns"]) await press(label);
  scores.push(document.querySelector("#score b").textContent);
  for (const label of ["Play", "Take command", "Send a runner", "Play turn 1", "Let the thinker finish"]) await press(label);
  return { scores, review: document.querySelector("#review .answer").textContent };
}

test("the page answers, edits and plays in Firefox", { timeout: 300_000 }, async (t) => {
  const desk = makeDesk(t);
  desk.write("user.js", 'user_pref("marionette.port", 0);');
  const firefox = spawn("firefox-esr", ["--headless", "--marionette", "--profile", desk.folder], { stdio: "ignore", env: { ...process.env, HOME: desk.folder } });
  const [ended, portFile] = [once(firefox, "exit"), join(desk.folder, "MarionetteActivePort")];
  try {
    while (!existsSync(portFile) || !readFileSync(portFile, "utf8")) await Promise.race([sleep(200), ended.then(() => assert.fail("Firefox has ended"))]);
    const socket = connect(Number(readFileSync(portFile, "utf8")), "127.0.0.1");
    const messages = messagesFrom(socket);
    const command = async (name, parameters) => {
      const json = JSON.stringify([0, 1, name, parameters]);
      socket.write(`${Buffer.byteLength(json)}:${json}`);
      const [, , error, result] = (await messages.next()).value;
      assert.equal(error, null);
      return result;
    };
    await messages.next();
    await command("WebDriver:NewSession", { timeouts: { script: 200_000 } });
    await command("WebDriver:Navigate", { url: SINGLE_PAGE });
    const { value } = await command("WebDriver:ExecuteScript", { script: `return (${useThePage})();`, args: [] });
    await command("Marionette:Quit", {});
    await ended;

    const score = (...sets) => (desk.json("run", "kolin", ...sets).rows.find((row) => row.metric === "score").value * 100).toFixed(1);
    assert.deepEqual(value.scores.map((it) => it.split("%")[0]), [score(), score("--set", "turns=15")]);
    assert.match(value.review, /^You (won|lost|drew)/);
  } finally {
    firefox.kill();
  }
});
