"use strict";
// A report's heat maps. It gives the function that shows one layer of one batch.
function tacticsHeat(data) {
  const { html, svg } = tacticsMarks;
  const [holder, meaning, scale, reading, legend] =
    ["map", "meaning", "scale", "reading", "legend"].map((part) => document.getElementById(`heat-${part}`));
  let batch, layer, ground, plan, cursor;
  const rate = (count) => tacticsShades.rate(count, batch.battles);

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

  return (...chosen) => {
    [batch, layer] = chosen;
    if (ground !== data.maps[batch.map]) drawGround();
    const [title, deed] = tacticsShades.LAYERS[layer], squares = batch.heat[layer];
    meaning.textContent = `${title}, per 100 battles`;
    const top = tacticsShades.busiest(data.batches.flatMap((each) => each.heat[layer]));
    tacticsShades.draw(plan.over, scale, squares, top, batch.battles);
    if (squares.length) return read(...squares.reduce((a, b) => (b[2] > a[2] ? b : a)).slice(0, 2), "Most at ");
    cursor.setAttribute("visibility", "hidden");
    reading.textContent = `No member of the team ${deed} in any battle.`;
  };
}
