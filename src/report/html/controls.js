/* exported makeControls, isFreshAt */
/* global makeElement, makeIcon */

/** What each viewer does with a key. It answers whether it had a use for it. @type {WeakMap<Element, (key: string) => boolean>} */
const KEY_HANDLERS = new WeakMap();

/**
 * @param {Film} film
 * @param {number} step
 * @param {number} battle
 * @returns {boolean} Whether a frame of that battle begins at this step.
 */
function isFreshAt(film, step, battle) {
  return film.steps[step].frames[battle] !== film.steps[step - 1]?.frames[battle];
}

/**
 * @param {Film["steps"][0]} step
 * @returns {string} A name for it that also holds in another film of the same battle.
 */
function momentOf({ turn, phase }) {
  return `${turn}, ${phase}`;
}

/**
 * @param {Film} film
 * @param {string | undefined} moment A step's own, or only its turn.
 * @returns {number} Where to start: the first step of that moment, else of its turn, else the last.
 */
function stepAt({ steps }, moment) {
  if (moment === undefined) return 0;
  const found = [steps.findIndex((it) => momentOf(it) === moment), steps.findIndex((it) => it.turn === moment.split(",")[0])];
  return found.find((at) => at >= 0) ?? steps.length - 1;
}

/**
 * Gives a key to the viewer that has the focus or is in sight, unless something else on the page needs that key.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function steerViewer(event) {
  const { target, key } = event;
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || !(target instanceof Element)) return;
  if (key === " " && target.matches("button, summary")) return;
  const focused = target.closest(".viewer");
  if (!focused && target.matches("input, select, textarea, [tabindex='0']")) return;
  const isInSight = (/** @type {Element} */ viewer) => {
    const { top, bottom } = viewer.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  const viewer = focused ?? [...document.querySelectorAll(".viewer")].find(isInSight);
  if (viewer && KEY_HANDLERS.get(viewer)?.(key)) event.preventDefault();
}

/**
 * The slider, under a mark for each of the steps `strays`.
 * @param {number} last
 * @param {number[]} strays
 * @returns {{ track: HTMLElement, slider: HTMLInputElement }}
 */
function makeTrack(last, strays) {
  const slider = Object.assign(makeElement("input", ""), { type: "range", min: "0", max: String(last), value: "0" });
  slider.ariaLabel = "Step of the battle";
  const ticks = makeElement("div", "ticks");
  ticks.ariaHidden = "true";
  for (const step of strays) {
    ticks.appendChild(makeElement("b", "", "!")).style.left = `${(100 * step) / last}%`;
  }
  return { track: makeElement("div", "track", ticks, slider), slider };
}

/**
 * Play, pause, step and scrub. The keys need no click first.
 * @param {Film} film
 * @param {HTMLElement} viewer
 * @param {(step: number, isPlaying: boolean) => void} show
 * @returns {HTMLElement}
 */
function makeControls(film, viewer, show) {
  const last = film.steps.length - 1;
  const rolls = film.steps.map(({ frames }, at) =>
    film.battles
      .flatMap((battle, number) => (isFreshAt(film, at, number) ? battle.frames[frames[number]].marks : []))
      .filter((mark) => mark.kind === "roll"),
  );
  const strays = rolls.flatMap((cast, at) => (cast.some((roll) => roll.strays) ? [at] : []));
  const { track, slider } = makeTrack(last, strays);
  const clock = makeElement("p", "clock");
  let [step, isPlaying, timer] = [0, false, 0];

  /** @type {(label: string, act: () => void, icon?: string) => HTMLButtonElement} */
  const button = (label, act, icon) => {
    const made = makeElement("button", "", icon ? makeIcon(icon) : label);
    made.type = "button";
    if (icon) made.title = made.ariaLabel = label;
    made.addEventListener("click", (event) => {
      act();
      // After a pointer's click the space bar must still play. Only a button that was reached by Tab keeps that key.
      if (event.detail > 0) viewer.focus({ preventScroll: true });
    });
    return made;
  };
  const toggle = () => go(!isPlaying && step === last ? 0 : step, !isPlaying);
  const play = button("Play", toggle);
  play.className = "play";
  const nextStray = button("Next disobedience", () => go(strays.find((at) => at > step) ?? strays[0]));
  nextStray.hidden = strays.length === 0;
  const pace = makeElement("select", "", new Option("Slow", "2"), new Option("Steady", "1", true, true));
  pace.append(new Option("Fast", "0.4"));
  pace.ariaLabel = "Speed";

  /** @type {(to: number, plays?: boolean) => void} */
  const go = (to, plays = false) => {
    clearTimeout(timer);
    step = Math.max(0, Math.min(last, to));
    isPlaying = plays && step < last;
    const { turn, phase } = film.steps[step];
    slider.value = String(step);
    viewer.dataset.moment = momentOf(film.steps[step]);
    slider.ariaValueText = `${[turn, phase].filter(Boolean).join(", ")}: step ${step} of ${last}`;
    clock.replaceChildren(makeElement("b", "", turn), phase && `, ${phase}`);
    play.textContent = isPlaying ? "Pause" : "Play";
    show(step, isPlaying);
    if (!isPlaying) return;
    // A die needs time to be read, and a disobeyed order more.
    const wait = strays.includes(step) ? 3000 : rolls[step].length ? 1700 : 1000;
    timer = setTimeout(() => (viewer.isConnected ? go(step + 1, true) : go(step)), wait * Number(pace.value));
  };

  slider.addEventListener("input", () => go(slider.valueAsNumber));
  KEY_HANDLERS.set(viewer, (key) => {
    /** @type {Record<string, number | undefined>} */
    const goals = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: last };
    const goal = goals[key];
    if (goal !== undefined) go(goal);
    if (key === " ") toggle();
    return goal !== undefined || key === " ";
  });
  addEventListener("keydown", steerViewer);

  const buttons = makeElement(
    "div",
    "buttons",
    button("To the start", () => go(0), "M2 2v8M10 2v8l-6-4z"),
    button("Step back", () => go(step - 1), "M9 2v8l-6-4z"),
    play,
    button("Step forward", () => go(step + 1), "M3 2v8l6-4z"),
    button("To the end", () => go(last), "M10 2v8M2 2v8l6-4z"),
    pace,
  );
  go(stepAt(film, viewer.dataset.moment), "plays" in viewer.dataset);
  return makeElement("div", "controls", buttons, clock, nextStray, track);
}
