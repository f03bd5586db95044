"use strict";
// The parts of a report that switch: heat maps, what found them, and the choice of replay.
(() => {
  const { html, svg } = tacticsMarks;
  const data = window.tacticsData;
  const chosen = { batch: "0", layer: "walk", replay: "success" };
  const byId = (id) => document.getElementById(id);
  const batch = () => data.batches[chosen.batch];

  const LAYERS = {
    walk: ["Steps onto each square", "took a step"],
    hide: ["Turns ended hidden on each square", "ended a turn hidden"],
    found: ["First finds on each square", "was found"],
    fall: ["Falls on each square", "fell"],
  };
  // Each shade starts at this share of the busiest square's count.
  const SHADES = [0, 1 / 16, 1 / 8, 1 / 4, 1 / 2];
  const rate = (count) => Number(((100 * count) / batch().battles).toPrecision(3)).toLocaleString("en");

  function drawMap() {
    const map = byId("heat-map");
    const size = Math.max(data.width, data.height, 16) / 50;
    const margin = 2 * size;
    const step = 5 * Math.ceil(size);
    map.setAttribute("viewBox", `${-margin} ${-margin} ${data.width + margin} ${data.height + margin}`);
    map.innerHTML = data.ground;
    const ruler = svg(map, "g", { class: "ruler", "font-size": size });
    for (let x = 0; x < data.width; x += step) svg(ruler, "text", { x: x + 0.5, y: -size }, x);
    for (let y = 0; y < data.height; y += step) svg(ruler, "text", { x: -size, y: y + 0.5 }, y);
    return byId("heat-squares");
  }

  function showHeat() {
    const [meaning, deed] = LAYERS[chosen.layer];
    const squares = batch().heat[chosen.layer];
    const top = data.batches
      .flatMap((each) => each.heat[chosen.layer])
      .reduce((most, [, , count]) => Math.max(most, count), 0);
    const reading = byId("heat-reading");
    const read = ([x, y, count]) => `[${x}, ${y}]: ${rate(count)} per 100 battles.`;
    byId("heat-meaning").textContent = `${meaning}, per 100 battles`;

    heat.replaceChildren();
    for (const square of squares) {
      const [x, y, count] = square;
      const shade = SHADES.findLastIndex((share) => count >= share * top);
      // Rare squares are drawn small, so that the usual way stands out and the map shows through.
      const inset = [0.33, 0.22, 0.14, 0.08, 0.05][shade];
      const side = 1 - 2 * inset;
      const fill = `var(--heat-${shade})`;
      svg(heat, "rect", { x: x + inset, y: y + inset, width: side, height: side, rx: 0.12, fill });
      const target = svg(heat, "rect", { x, y, width: 1, height: 1, fill: "transparent", "data-count": count });
      target.addEventListener("pointerenter", () => (reading.textContent = read(square)));
    }

    const scale = byId("heat-scale");
    scale.replaceChildren();
    if (!squares.length) {
      reading.textContent = `No member of the team ${deed} in any battle.`;
      return;
    }
    reading.textContent = `Most at ${read(squares.reduce((a, b) => (b[2] > a[2] ? b : a)))}`;
    for (let shade = SHADES.length - 1; shade >= 0; shade--) {
      const entry = html(scale, "li");
      const [from, to] = [SHADES[shade], SHADES[shade + 1] ?? 1].map((share) => rate(share * top));
      html(entry, "i", { style: `background: var(--heat-${shade})` });
      entry.append(shade ? `${from} to ${to}` : `under ${to}`);
    }
  }

  async function showReplay() {
    const replay = batch().replays[chosen.replay];
    const viewer = byId("replay-viewer");
    let recording;
    if (replay) {
      const bytes = Uint8Array.from(atob(replay.gzip), (letter) => letter.charCodeAt(0));
      const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
      recording = await new Response(stream).json();
      if (replay !== batch().replays[chosen.replay]) return; // another was chosen meanwhile
    }
    if (replay) window.tacticsReplay(viewer, recording, data.replayGround);
    else viewer.replaceChildren();
    byId("replay-caption").textContent = replay?.caption ?? `No battle was a ${chosen.replay}.`;
  }

  function show(key) {
    for (const button of buttons) button.setAttribute("aria-pressed", chosen[button.dataset.key] === button.value);
    for (const part of document.querySelectorAll("[data-batch]")) part.hidden = part.dataset.batch !== chosen.batch;
    if (key !== "replay") showHeat();
    if (key !== "layer") showReplay();
  }

  const heat = drawMap();
  const buttons = document.querySelectorAll(".switch [data-key]");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      chosen[button.dataset.key] = button.value;
      show(button.dataset.key);
    });
  }
  if (!batch().replays.success) chosen.replay = "failure";
  show("batch");
})();
