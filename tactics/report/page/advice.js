"use strict";
// The maps of an advice: each way in on its own, and the places of the changes.
if (window.tacticsData.advice) {
  const { svg, path, letters } = tacticsMarks;
  const { advice, maps, batches } = window.tacticsData, ground = maps[batches[0].map];
  const size = tacticsWays.sizeOn(ground);
  for (const row of document.querySelectorAll(".mapped.way")) row.classList.toggle("wide", size > 1);

  advice.ways.forEach((way, number) => {
    const { map } = tacticsPlan(document.getElementById(`way-${number}`), ground, `Way ${number + 1}`);
    map.querySelector(".plan-cast").before(tacticsWays.draw(map, way, size));
  });
  if (advice.ways.length) tacticsLegend.ofPlan(document.getElementById("ways-legend"), ground);

  if (advice.pins.length) {
    const { map } = tacticsPlan(document.getElementById("changes-map"), ground, "The places of the changes");
    advice.pins.forEach(([letter, at], number) => {
      const before = advice.pins.slice(0, number).filter(([, other]) => String(other) === String(at)).length;
      const mark = tacticsWays.pin(map, at, "change-pin", size), x = 0.55 + 1.05 * before, y = at[1] < 2 * size ? 0.7 : -0.7;
      path(mark, "", `M0 0L${x} ${y}`);
      svg(mark, "circle", { r: 0.52, cx: x, cy: y });
      letters(mark, letter, 0.7, x, y);
    });
  }
}
