/* exported makeControls */
/* global makeElement, makeIcon */

/**
 * @param {Film} film
 * @param {number} step
 * @returns {Frame[]} The frames that begin at this step.
 */
function freshFrames(film, step) {
  return film.steps[step].frames.flatMap((frame, battle) =>
    frame === film.steps[step - 1]?.frames[battle] ? [] : [film.battles[battle].frames[frame]],
  );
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
 * Play, pause, step and scrub. Keys work wherever the focus is in `viewer`.
 * @param {Film} film
 * @param {HTMLElement} viewer
 * @param {(step: number, isPlaying: boolean) => void} show
 * @returns {HTMLElement}
 */
function makeControls(film, viewer, show) {
  const last = film.steps.length - 1;
  const rolls = film.steps.map((_, at) =>
    freshFrames(film, at).flatMap((frame) => frame.marks.filter((mark) => mark.kind === "roll")),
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
    made.addEventListener("click", act);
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
  viewer.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target === pace) return;
    /** @type {Record<string, number | undefined>} */
    const goals = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: last };
    const goal = goals[event.key];
    if (goal !== undefined) go(goal);
    else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) toggle();
    else return;
    event.preventDefault();
  });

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
  go(0);
  return makeElement("div", "controls", buttons, clock, nextStray, track);
}
