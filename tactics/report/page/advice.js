"use strict";
// The maps of an advice: each way in on its own, and the places of the changes.
if (window.tacticsData.advice) {
  const { svg, path, letters } = tacticsMarks;
  const { advice, maps, batches } = window.tacticsData, ground = maps[batches[0].map];
  const size = Math.max(1, ground.width / 45); // marks stay legible on a large map
  for (const row of document.querySelectorAll(".mapped.way")) row.classList.toggle("wide", size > 1);
  const pin = (map, [x, y], kind) =>
    svg(map, "g", { class: `pin ${kind}`, transform: `translate(${x + 0.5} ${y + 0.5}) scale(${size})` });

  advice.ways.forEach((way, number) => {
    const { map } = tacticsPlan(document.getElementById(`way-${number}`), ground, `Way ${number + 1}`);
    const [line, out] = [way.path, way.out].map((pieces) =>
      pieces.map((piece) => `M${piece.map(([x, y]) => `${x + 0.5} ${y + 0.5}`).join(" ")}`).join(""));
    const drawn = svg(map, "g", { "stroke-width": 0.24 * size });
    map.querySelector(".plan-cast").before(drawn);
    path(drawn, "way-line way-out", out).setAttribute("stroke-dasharray", `.01 ${0.45 * size}`);
    path(drawn, "way-edge", line).setAttribute("stroke-width", 0.42 * size);
    path(drawn, "way-line", line);
    for (const at of new Map(way.dcs.map(([at]) => [String(at), at])).values()) {
      const dcs = way.dcs.filter(([other]) => String(other) === String(at)).map(([, dc]) => dc);
      letters(pin(map, at, "way-dc"), `DC ${dcs.join("/")}`, 0.66, 0, -0.95);
    }
    if (way.breaks) path(pin(map, way.breaks, "way-break"), "", "M-.8 0a.8 .8 0 1 0 1.6 0a.8 .8 0 1 0-1.6 0M-.35-.35l.7 .7m0-.7l-.7 .7");
  });
  if (advice.ways.length) tacticsLegend.ofPlan(document.getElementById("ways-legend"), ground);

  if (advice.pins.length) {
    const { map } = tacticsPlan(document.getElementById("changes-map"), ground, "The places of the changes");
    advice.pins.forEach(([letter, at], number) => {
      const before = advice.pins.slice(0, number).filter(([, other]) => String(other) === String(at)).length;
      const mark = pin(map, at, "change-pin"), x = 0.55 + 1.05 * before, y = at[1] < 2 * size ? 0.7 : -0.7;
      path(mark, "", `M0 0L${x} ${y}`);
      svg(mark, "circle", { r: 0.52, cx: x, cy: y });
      letters(mark, letter, 0.7, x, y);
    });
  }
}
