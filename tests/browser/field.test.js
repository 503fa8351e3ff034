// The field must stay readable, and stay still, with many brigades and long names.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, makeDesk, openPage } from "./harness.js";

const ORDINALS = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth".split(" ");
const SECTORS = ["Oberniederhausen Woods", "Oberniederhausen Village", "Oberniederhausen Mill"];

/** A scenario in which both armies have brigades of these `names`. */
function scenarioWith(names) {
  const brigade = (army) => (name, at) =>
    `[[army.brigade]]\nname = "${name}"\nbrigadier = "Prince ${at + 1} of ${army}"\nsector = "${SECTORS[at % 3]}"
     band = ${(army === "Saxony" ? 1 : 8) + (at % 2)}\norder = "hold"\nunits = ["infantry", "infantry", "cavalry"]`;
  const army = (name) => [
    `[[army]]\nname = "${name}"\nplan = "assault"\nstrategy = "runner-resend"`,
    ...names.map(brigade(name)),
  ];
  return [`[field]\nsectors = ${JSON.stringify(SECTORS)}`, ...["Saxony", "Pfalz"].flatMap(army)].join("\n");
}

const LONG_NAMES = ORDINALS.map((ordinal) => `Grand Ducal Infantry Brigade the ${ordinal}`);

function replayWith(t, names) {
  const desk = makeDesk(t);
  desk.write("it.toml", scenarioWith(names));
  return desk.report("replay", "it.toml");
}

/** What `look` finds in the page at each step of the battle. */
async function atEveryStep(page, look) {
  const steps = Number(await page.getByRole("slider").getAttribute("max")) + 1;
  const found = [];
  await page.getByRole("slider").press("Home");
  while (found.length < steps) {
    found.push(await page.evaluate(look));
    await page.keyboard.press("ArrowRight");
  }
  return found;
}

test("every brigade and sector has a label of its own, and none is cut off", async (t) => {
  const awkward = [
    ...["Foot", "Horse"].flatMap((arm) => [1, 2].map((number) => `The Royal Brigade of ${arm} ${number}`)),
    ...["A", "B"].map((letter) => `Leibgardegrenadierregiment${letter}`),
    "The Royal Brigade",
    "Hussars",
  ];
  for (const names of [LONG_NAMES, awkward]) {
    const page = await openPage(t, replayWith(t, names), { width: PHONE });
    const isCut = (all) => all.some((it) => it.scrollWidth > it.clientWidth);
    assert.equal(await page.locator(".name, .sector").evaluateAll(isCut), false);
    const labels = await page.locator(".side-0 .name").allTextContents();
    assert.equal(new Set(labels).size, names.length);
    if (names === awkward) assert.ok(labels.includes("Hussars"));
    else assert.deepEqual(labels.toSorted(), ORDINALS.map((ordinal) => `…${ordinal}`).toSorted());
  }
});

test("a tap tells all about a piece, until the next tap or step", async (t) => {
  const page = await openPage(t, replayWith(t, LONG_NAMES), { width: PHONE, hasTouch: true });
  const told = () => page.locator(".battlefield").innerText();
  const body = page.locator(".body.side-0", { has: page.locator('[title*="the Ninth"]') });
  for (const [piece, words] of [
    [body.locator(".name"), "Grand Ducal Infantry Brigade the Ninth, under Prince 9 of Saxony"],
    [body.locator(".counter").first(), "of Saxony: Oberniederhausen Mill 1"],
    [page.locator(".cell .cinc.side-1"), "of Pfalz: Oberniederhausen"],
  ]) {
    assert.ok(!(await told()).includes(words), words);
    await piece.tap();
    assert.ok((await told()).includes(words), words);
    const { x, width } = await page.getByRole("status").boundingBox();
    assert.ok(x >= 0 && x + width <= PHONE);
    await page.locator(".band").last().tap();
    assert.ok(!(await told()).includes(words), words);
  }
  await body.locator(".name").tap();
  await page.getByRole("button", { name: "Step forward" }).tap();
  assert.ok(!(await told()).includes("under Prince"));
});

for (const width of [DESKTOP, PHONE]) {
  test(`at ${width} pixels, a die covers no other piece, and a loss no label in its cell`, async (t) => {
    const page = await openPage(t, replayWith(t, LONG_NAMES), { width });
    const steps = await atEveryStep(page, () => {
      const covered = (mark, pieces) => {
        const box = mark.getBoundingClientRect();
        return [...pieces].filter((piece) => {
          const { left, right, top, bottom } = piece.getBoundingClientRect();
          return left < box.right - 1 && right > box.left + 1 && top < box.bottom - 1 && bottom > box.top + 1;
        }).length;
      };
      const all = (selector) => [...document.querySelectorAll(`.cell :is(${selector})`)];
      return {
        dice: all(".die").map((die) => covered(die, all(".counter, .tag, .cinc, .place"))),
        losses: all(".loss").map((loss) => covered(loss, loss.closest(".cell").querySelectorAll(".tag"))),
      };
    });
    for (const kind of ["dice", "losses"]) {
      const counts = steps.flatMap((step) => step[kind]);
      assert.ok(counts.length >= 24, kind);
      assert.deepEqual(counts.filter(Boolean), [], kind);
    }
  });
}

test("the field keeps its place and its height at every step, also after the window has changed", async (t) => {
  const desk = makeDesk(t);
  const twins = ["--battle", "6", "--what-if", "General Manstein"];
  for (const url of [desk.report("replay", "river"), desk.report("replay", "kolin", ...twins), replayWith(t, LONG_NAMES)]) {
    const page = await openPage(t, url);
    for (const width of [DESKTOP, PHONE]) {
      await page.setViewportSize({ width, height: 900 });
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
      const boxes = await atEveryStep(page, () =>
        [...document.querySelectorAll(".battlefield")]
          .map((field) => field.getBoundingClientRect())
          .map(({ top, height }) => `${Math.round(top + scrollY)} + ${Math.round(height)}`)
          .join(),
      );
      assert.deepEqual([...new Set(boxes)], [boxes[0]]);
    }
  }
});
