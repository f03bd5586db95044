"use strict";
// A report's heat maps. It gives the function that shows one layer of one batch.
function tacticsHeat(data) {
  const { html, svg } = tacticsMarks;
  const LAYERS = {
    walk: ["Steps onto each square", "took a step"],
    hide: ["Turns ended hidden on each square", "ended a turn hidden"],
    found: ["First finds on each square", "was found"],
    fall: ["Falls on each square", "fell"],
  };
  // Each shade starts at this share of the busiest square's count.
  const SHADES = [0, 1 / 16, 1 / 8, 1 / 4, 1 / 2];
  const [holder, meaning, scale, reading, legend] =
    ["map", "meaning", "scale", "reading", "legend"].map((part) => document.getElementById(`heat-${part}`));
  let batch, layer, ground, plan, cursor;
  const rate = (count) => Number(((100 * count) / batch.battles).toPrecision(3)).toLocaleString("en");

  function drawGround() {
    ground = data.maps[batch.map];
    for (const part of [holder, legend]) part.replaceChildren();
    plan = tacticsPlan(holder, ground, "The heat map");
    plan.over.id = "heat-squares";
    cursor = svg(plan.map, "rect", { class: "plan-cursor", width: 1, height: 1 });
    for (const kind of ["pointermove", "click"]) plan.map.addEventListener(kind, (event) => read(...plan.squareAt(event)));
    tacticsLegend.ofPlan(legend, ground);
  }

  function read(x, y, opening = "") {
    const count = batch.heat[layer].find((square) => square[0] === x && square[1] === y)?.[2];
    const here = y * ground.width + x;
    Object.entries({ x, y, visibility: "visible" }).forEach((pair) => cursor.setAttribute(...pair));
    reading.replaceChildren();
    html(reading, "b", {}, `${opening}[${x}, ${y}]: ${count ? `${rate(count)} per 100 battles` : "none"}.`);
    const notes = html(reading, "ul");
    for (const [square, who, times] of batch.finds)
      if (square === here) html(notes, "li", {}, `First found here by ${who}: ${rate(times)} per 100.`);
    for (const { name, square } of ground.cast) if (square === here) html(notes, "li", {}, `${name} starts here.`);
  }

  function drawSquares(squares, top) {
    plan.over.replaceChildren();
    for (const [x, y, count] of squares) {
      const shade = SHADES.findLastIndex((share) => count >= share * top);
      // Rare squares are drawn small, so that the usual way stands out and the map shows through.
      const inset = [0.31, 0.24, 0.18, 0.13, 0.09][shade], side = 1 - 2 * inset;
      const place = { x: x + inset, y: y + inset, width: side, height: side };
      svg(plan.over, "rect", { ...place, rx: 0.14, fill: `var(--heat-${shade})`, "data-count": count });
    }
    scale.replaceChildren();
    for (let shade = SHADES.length - 1; shade >= 0 && squares.length; shade--) {
      const entry = html(scale, "li");
      const [from, to] = [SHADES[shade], SHADES[shade + 1] ?? 1].map((share) => rate(share * top));
      html(entry, "i", { style: `background: var(--heat-${shade})` });
      entry.append(shade ? `${from} to ${to}` : `under ${to}`);
    }
  }

  return (...chosen) => {
    [batch, layer] = chosen;
    if (ground !== data.maps[batch.map]) drawGround();
    const [title, deed] = LAYERS[layer], squares = batch.heat[layer];
    meaning.textContent = `${title}, per 100 battles`;
    drawSquares(squares, data.batches.flatMap((each) => each.heat[layer]).reduce((most, [, , count]) => Math.max(most, count), 0));
    if (squares.length) return read(...squares.reduce((a, b) => (b[2] > a[2] ? b : a)).slice(0, 2), "Most at ");
    cursor.setAttribute("visibility", "hidden");
    reading.textContent = `No member of the team ${deed} in any battle.`;
  };
}
