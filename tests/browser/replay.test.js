import assert from "node:assert/strict";
import { test } from "node:test";
import { HOSTILE_NAMES, PHONE, assertNoSidewaysScroll, makeDesk, openPage } from "./harness.js";

const stepOf = async (page) => Number(await page.getByRole("slider").inputValue());
const titles = (locator) => locator.evaluateAll((all) => all.map((it) => it.title));

/** Checks the last frame against the battle as `--format json` tells it. */
async function assertEndsAs(battle, { events, winner }) {
  const units = new Map();
  const unit = (name) => units.get(name) ?? units.set(name, { lost: 0 }).get(name);
  const armies = [...new Set(events.flatMap((event) => event.army ?? []))];
  const holders = new Map();
  for (const event of events) {
    if (event.event === "take") holders.set(event.detail, event.army);
    if (!event.unit) continue;
    const actor = unit(`${event.brigade} ${event.unit} of ${event.army}`);
    if (event.sector) actor.spot = `${event.sector} ${event.band}`;
    if (event.event === "rout") actor.isRouted = true;
    const enemy = armies.find((army) => army !== event.army);
    if (event.hits) unit(`${event.target_brigade} ${event.target} of ${enemy}`).lost += event.hits;
  }
  const counters = await battle.locator(".cell .counter").evaluateAll((all) =>
    all.map((counter) => {
      const cell = counter.closest(".cell");
      const all = (selector) => [...cell.parentElement.querySelectorAll(selector)];
      const sector = all(".sector").find((it) => it.offsetLeft === cell.offsetLeft);
      const band = all(".band").find((it) => it.offsetTop >= cell.offsetTop);
      const spot = `${sector.textContent} ${band.textContent}`;
      return [counter.title.split(": ")[0], { spot, hits: counter.textContent, title: counter.title }];
    }),
  );
  const shown = new Map(counters);
  assert.ok(units.size > 0);
  for (const [name, { lost, spot, isRouted }] of units) {
    assert.equal(shown.has(name), !isRouted, name);
    if (isRouted) continue;
    const drawn = shown.get(name);
    assert.equal(Number(drawn.hits), drawn.title.match(/of (\d+) hits/)[1] - lost, name);
    if (spot) assert.equal(drawn.spot, spot, name);
  }
  const places = await titles(battle.locator(".place"));
  for (const [place, army] of holders) {
    assert.ok(places.some((it) => it.startsWith(`${place}: held by ${army},`)), place);
  }
  assert.ok((await battle.locator(".now").innerText()).includes(winner ? `${winner} wins` : "A draw"));
}

for (const args of [["kolin"], ["river"], ["ridge", "--rules", "rolled-openings"]]) {
  test(`by keyboard, ${args[0]} shows every die and runner, and ends as the battle did`, async (t) => {
    const desk = makeDesk(t);
    const [page, told] = [await openPage(t, desk.report("replay", ...args)), desk.json("replay", ...args)];
    const last = Number(await page.getByRole("slider").getAttribute("max"));
    await page.getByRole("button", { name: "Play" }).focus();
    const dice = [];
    let view;
    let onTheField = 0;
    for (let step = 1; step <= last; step++) {
      await page.keyboard.press("ArrowRight");
      view = await page.evaluate(() => ({
        dice: [...document.querySelectorAll(".now .cast")].map((cast) => [
          cast.querySelector(".die").title,
          cast.textContent.includes("does something else"),
        ]),
        summoned: document.querySelectorAll(".cell .summoned .die").length,
        runners: document.querySelectorAll(".overlay .runner").length,
        turn: document.querySelector(".clock b").textContent,
        phase: document.querySelector(".clock").textContent.split(", ")[1],
      }));
      dice.push(...view.dice);
      onTheField += view.summoned;
      if (view.phase && view.phase !== "command") {
        const soFar = told.events.filter(({ turn }) => turn > 0 && turn <= Number(view.turn.replace("Turn ", "")));
        const count = (...kinds) => soFar.filter(({ event }) => kinds.includes(event)).length;
        assert.equal(view.runners, count("dispatch") - count("roll", "dismiss"), view.turn);
      }
    }
    assert.equal(view.turn, "The end");
    const rolls = told.events.filter(({ event }) => event === "roll" || event === "elite-roll");
    assert.ok(rolls.length > 0);
    assert.equal(onTheField, rolls.filter(({ event }) => event === "roll").length);
    const strays = (roll) => roll.event === "roll" && roll.conduct !== roll.order;
    assert.deepEqual(dice, rolls.map((roll) => [`The die shows ${roll.face}`, strays(roll)]));
    await assertEndsAs(page.locator(".battle"), told);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await stepOf(page), last - 1);
    await page.keyboard.press("Home");
    assert.equal(await stepOf(page), 0);
  });
}

test("a what-if shows both battles side by side, from one set of controls", async (t) => {
  const desk = makeDesk(t);
  const stray = desk.json("replay", "kolin").events.find((it) => it.event === "roll" && it.conduct !== it.order);
  const args = ["replay", "kolin", "--what-if", stray.brigadier];
  const [page, told] = [await openPage(t, desk.report(...args)), desk.json(...args)];
  const [real, twin] = await page.locator(".battle").all();
  const [left, right] = [await real.boundingBox(), await twin.boundingBox()];
  assert.ok(left.y === right.y && left.x + left.width <= right.x);
  await page.getByRole("button", { name: "Next disobedience" }).click();
  assert.ok((await real.locator(".now").innerText()).includes(`${stray.brigadier} does something else`));
  assert.ok((await twin.locator(".now").innerText()).includes(`${stray.brigadier} does as he is told`));
  await page.getByRole("slider").press("End");
  await assertEndsAs(real, told);
  await assertEndsAs(twin, told.what_if);
});

test("it plays, pauses, and stops once it leaves the page", async (t) => {
  const page = await openPage(t, makeDesk(t).report("replay", "ridge"));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  const slider = await page.getByRole("slider").elementHandle();
  const stepAfter = async (seconds) => {
    await page.clock.runFor(seconds * 1000);
    return Number(await slider.inputValue());
  };
  await slider.press("Space");
  const played = await stepAfter(5);
  assert.ok(played > 1);
  await page.keyboard.press("Space");
  assert.equal(await stepAfter(5), played);
  await page.keyboard.press("Space");
  await page.locator(".viewer").evaluate((viewer) => viewer.remove());
  assert.equal(await stepAfter(20), played);
});

test("the keys work before any click, and leave the rest of the page its own", async (t) => {
  const page = await openPage(t, makeDesk(t).report("replay", "ridge"));
  await page.keyboard.press("ArrowRight");
  assert.equal(await stepOf(page), 1);
  await page.getByRole("heading", { name: "To repeat it" }).click();
  await page.keyboard.press("ArrowRight");
  assert.equal(await stepOf(page), 1, "the viewer is out of sight");
  await page.locator(".scroll").first().focus();
  await page.locator(".viewer").scrollIntoViewIfNeeded();
  await page.keyboard.press("ArrowRight");
  assert.equal(await stepOf(page), 1, "the key scrolls the table that has the focus");
});

test("the space bar plays after a click on any control, and presses only a button that was reached by Tab", async (t) => {
  const page = await openPage(t, makeDesk(t).report("replay", "kolin"));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  const button = (name) => page.getByRole("button", { name });
  for (const use of [
    ...["Step forward", "Next disobedience", "Step back"].map((name) => () => button(name).click()),
    () => page.getByRole("combobox").press("ArrowDown"),
  ]) {
    await use();
    const step = await stepOf(page);
    for (const label of ["Pause", "Play"]) {
      await page.keyboard.press("Space");
      assert.deepEqual([await page.locator(".play").innerText(), await stepOf(page)], [label, step]);
    }
  }
  const step = await stepOf(page);
  await button("Play").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  assert.equal(await stepOf(page), step + 1);
});

test("a battle that waits for its twin shows no fire, die or rout that is over", async (t) => {
  const args = ["replay", "kolin", "--battle", "6", "--what-if", "General Manstein"];
  const page = await openPage(t, makeDesk(t).report(...args));
  const last = Number(await page.getByRole("slider").getAttribute("max"));
  const look = (battle) => ({
    isIdle: battle.querySelector(".now").textContent.startsWith("Nothing happens"),
    marks: battle.querySelectorAll(".ground :is(.fire, .melee, .charge, .ride, .loss, .die, .routed)").length,
  });
  const battles = await page.locator(".battle").all();
  const seen = battles.map(() => []);
  for (const key of ["ArrowRight", "ArrowLeft"]) {
    for (let step = 0; step < last; step++) {
      await page.getByRole("slider").press(key);
      for (const [number, battle] of battles.entries()) seen[number].push(await battle.evaluate(look));
    }
  }
  assert.ok(seen.some((views) => views.some((view, at) => view.isIdle && views[at - 1]?.marks > 0)));
  assert.deepEqual(seen.flat().filter((view) => view.isIdle && view.marks > 0), []);
  // Stepping back shows each step as stepping forward did.
  for (const views of seen) assert.deepEqual(views.slice(last, -1), views.slice(0, last - 1).toReversed());
});

test("the longest battle has a page that opens, and goes on to its end", async (t) => {
  const desk = makeDesk(t);
  const army = (name) =>
    `[[army]]\nname = "${name}"\nplan = "hold"\nbrigade = [{ order = "hold", units = [{ type = "infantry", count = 1024 }] }]`;
  const top = "turns = 200\ntypes.infantry = { hits = 100, range = 64, fire = 1 }\nbattle.long_hit = 6";
  desk.write("long.toml", [top, army("Red"), army("Blue")].join("\n"));
  const page = await openPage(t, desk.report("replay", "long.toml", "--brief"));
  assert.ok((await page.locator("main > p").first().innerText()).includes("too long to watch whole"));
  assert.equal(await page.locator(".cell .counter").count(), 2048);
  await page.keyboard.press("End");
  assert.equal(await page.locator(".clock").innerText(), "The end");
});

test("nothing moves for those who ask for reduced motion", async (t) => {
  const url = makeDesk(t).report("replay", "kolin");
  for (const reducedMotion of ["reduce", "no-preference"]) {
    const page = await openPage(t, url, { reducedMotion });
    const moves = await page.getByRole("button", { name: "Step forward" }).evaluate((button) =>
      Array.from({ length: 20 }).some(() => {
        button.click();
        return document.getAnimations().length > 0;
      }),
    );
    assert.equal(moves, reducedMotion === "no-preference");
  }
});

test("twelve brigades a side with hostile names stay text, and fit a phone at every step", async (t) => {
  const desk = makeDesk(t);
  const [first, second] = HOSTILE_NAMES.map((name) => JSON.stringify(name));
  const brigade = (name, at) =>
    `[[army.brigade]]\nname = ${JSON.stringify(`${name} ${at}`)}\nbrigadier = ${JSON.stringify(`${at} ${name}`)}
     order = "hold"\nunits = ["infantry", "infantry", "cavalry"]`;
  const army = (name) => [
    `[[army]]\nname = ${JSON.stringify(name)}\nplan = "assault"\nstrategy = "runner-resend"`,
    ...Array.from({ length: 12 }, (_, at) => brigade(name, at)),
  ];
  const field = `[field]\nsectors = [${first}, ${second}, "east"]
                 [[field.place]]\nname = ${first}\nsector = ${second}\nband = 5\npoints = 2`;
  desk.write("it.toml", [field, ...HOSTILE_NAMES.flatMap(army)].join("\n"));
  const page = await openPage(t, desk.report("replay", "it.toml"), { width: PHONE });
  assert.deepEqual(await page.locator(".sector").allTextContents(), [...HOSTILE_NAMES, "east"]);
  assert.deepEqual(await page.locator(".baseline").allTextContents(), HOSTILE_NAMES.toReversed());
  assert.equal(await page.locator(".cell .counter").count(), 72);
  const last = Number(await page.getByRole("slider").getAttribute("max"));
  await page.getByRole("slider").focus();
  for (let step = 0; step < last; step++) {
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.locator("img").count(), 0);
    await assertNoSidewaysScroll(page);
  }
});

test("under house rules the viewer shows each die, and who delays or ignores his order", async (t) => {
  const desk = makeDesk(t);
  const args = ["replay", "meeting", "--rules", "two-dice", "--set", "army.*.strategy=runner-resend"];
  const [page, told] = [await openPage(t, desk.report(...args)), desk.json(...args)];
  const last = Number(await page.getByRole("slider").getAttribute("max"));
  await page.getByRole("button", { name: "Play" }).focus();
  const shown = [];
  for (let step = 1; step <= last; step++) {
    await page.keyboard.press("ArrowRight");
    const casts = await page.locator(".now .cast").evaluateAll((all) =>
      all.map((cast) => [
        [...cast.querySelectorAll(".die")].map((die) => die.title.split(" ").at(-1)).join(" "),
        /takes his time/.test(cast.textContent),
        /ignores his order/.test(cast.textContent),
      ]),
    );
    shown.push(...casts);
  }
  const rolls = told.events.filter(({ event }) => event === "roll" || event === "elite-roll");
  const expected = rolls.map((roll) => [roll.faces, roll.detail === "dawdles", roll.detail === "row 4"]);
  assert.deepEqual(shown, expected);
  assert.ok(expected.some(([, isLate]) => isLate) && expected.some(([, , ignores]) => ignores));
  await assertEndsAs(page.locator(".battle"), told);
});
