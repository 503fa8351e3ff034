/* exported makeField */
/* global makeElement, drawCounter, drawArrows, shortLabels, makeTips, sceneOf, unitsAt, piecesOf, makeRuler, looksOf */

/**
 * The empty ground, with the second army's baseline at the top.
 * @param {Film} film
 * @returns {{ ground: HTMLElement, cell: (spot: Spot) => HTMLElement }}
 */
function drawGround(film) {
  const ground = makeElement("div", "ground", makeElement("span", "band"));
  ground.style.setProperty("--sectors", String(film.sectors.length));
  ground.append(...film.sectors.map((name) => makeElement("span", "sector", name)));
  const rows = Array.from({ length: film.depth }, () => film.sectors.map(() => makeElement("div", "cell")));
  for (let band = film.depth - 1; band >= 0; band--) {
    ground.append(makeElement("span", "band", String(band)), ...rows[band]);
  }
  const cell = (/** @type {Spot} */ [sector, band]) => rows[band][sector];
  for (const place of film.places) cell(place.spot).classList.add(place.cover ? "cover" : "named");
  for (const piece of film.ground) {
    for (const spot of piece.spots) {
      cell(spot).classList.add(...looksOf(piece));
      cell(spot).title = `${piece.name} ${piece.effect}`;
    }
  }
  return { ground, cell };
}

/**
 * Does `redraw`, and slides each piece from where it was.
 * @param {HTMLElement} ground
 * @param {() => void} redraw
 * @returns {void}
 */
function slidePieces(ground, redraw) {
  const measure = () =>
    [...ground.querySelectorAll("[data-piece]")].map((piece) => ({
      piece,
      name: piece.getAttribute("data-piece"),
      box: piece.getBoundingClientRect(),
    }));
  const before = new Map(measure().map(({ name, box }) => [name, box]));
  redraw();
  for (const { piece, name, box } of measure()) {
    const old = before.get(name) ?? box;
    if (Math.hypot(old.x - box.x, old.y - box.y) < 2) continue;
    const translate = [`${old.x - box.x}px ${old.y - box.y}px`, "0 0"];
    piece.animate({ translate }, { duration: 400, easing: "ease-out" });
  }
}

/**
 * @param {Film} film
 * @param {Battle} battle
 * @returns {{ element: HTMLElement, show: (at: number, isOver: boolean, slides: boolean) => void }}
 */
function makeField(film, battle) {
  const { ground, cell } = drawGround(film);
  const overlay = makeElement("div", "overlay");
  ground.append(overlay);
  const [first, second] = film.armies.map(({ name }, side) =>
    makeElement("p", `baseline side-${side}`, drawCounter(side, "infantry", ""), name),
  );
  const scroller = makeElement("div", "pan", ground);
  const element = makeElement("div", "battlefield", second, scroller, first);
  element.classList.toggle("crowded", film.units.length > 20 * film.sectors.length);
  const labels = film.armies.flatMap((_, side) =>
    shortLabels(film.brigades.filter((brigade) => brigade.side === side).map((brigade) => brigade.name)),
  );
  const hideTip = makeTips(element);
  let frame = battle.frames[0];

  const draw = (/** @type {Scene} */ scene) => {
    frame = scene.frame;
    hideTip();
    for (const emptied of ground.querySelectorAll(".cell")) emptied.replaceChildren();
    for (const piece of piecesOf(film, labels, scene)) cell(piece.spot).append(piece.draw());
    drawArrows(film, frame, overlay, cell);
  };
  /** @type {(at: number, isOver: boolean, slides: boolean) => void} */
  const show = (at, isOver, slides) => {
    const scene = sceneOf(battle.frames[at], unitsAt(battle, at), isOver);
    if (slides) slidePieces(ground, () => draw(scene));
    else draw(scene);
  };

  // The height and the arrows are measured, so they change with the width.
  const measure = makeRuler(film, labels, battle);
  const fit = () => {
    hideTip();
    ground.style.minHeight = `${measure(ground)}px`;
    // Nothing can be measured on paper, so the field is printed as wide as it is here, and scaled.
    element.style.setProperty("--width", String(ground.getBoundingClientRect().width + 2));
  };
  // A strip with no height sees only the width, and is not set off again by the new height.
  new ResizeObserver(fit).observe(element.appendChild(makeElement("div", "strip")));
  new ResizeObserver(() => drawArrows(film, frame, overlay, cell)).observe(overlay);
  return { element, show };
}
