"use strict";
// A map as the battle starts, with its cast and their rounds. `over` is a group to draw in.
function tacticsPlan(parent, ground, name) {
  const { svg, path, token, labels } = tacticsMarks;
  const stage = tacticsStage(parent, ground, ground.start, name), marks = labels(ground.cast);
  const cast = svg(stage.map, "g", { class: "plan-cast" });
  for (const { round } of ground.cast) if (round) path(cast, "plan-round", round);
  ground.cast.forEach(({ name, intruder, square, span, awaited }, index) => {
    const x = square % ground.width, y = Math.floor(square / ground.width);
    // A little small, so that what is drawn on its square shows round it.
    const spot = svg(cast, "g", { transform: `translate(${x + span / 2} ${y + span / 2}) scale(.74)` });
    token(spot, { intruder, label: marks[index], look: awaited ? "rp-ghost" : "" }, span);
    svg(spot, "title", {}, `${name} starts at [${x}, ${y}]`);
  });
  stage.toggle("Guards, rounds and starts", (on) => (cast.style.display = on ? "" : "none"));
  return { ...stage, over: stage.map.querySelector(".m-over") };
}
