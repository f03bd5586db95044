"use strict";
// A way in, with its DCs and where it breaks. `size` keeps marks legible on a large map.
const tacticsWays = (() => {
  const { svg, path, letters } = tacticsMarks;
  const sizeOn = (ground) => Math.max(1, ground.width / 45);
  const pin = (parent, [x, y], kind, size) =>
    svg(parent, "g", { class: `pin ${kind}`, transform: `translate(${x + 0.5} ${y + 0.5}) scale(${size})` });

  // It gives the group of the lines, which may then go under the tokens.
  function draw(parent, way, size) {
    const [line, out] = [way.path, way.out].map((pieces) =>
      pieces.map((piece) => `M${piece.map(([x, y]) => `${x + 0.5} ${y + 0.5}`).join(" ")}`).join(""));
    const drawn = svg(parent, "g", { "stroke-width": 0.24 * size });
    path(drawn, "way-line way-out", out).setAttribute("stroke-dasharray", `.01 ${0.45 * size}`);
    path(drawn, "way-edge", line).setAttribute("stroke-width", 0.42 * size);
    path(drawn, "way-line", line);
    for (const at of new Map(way.dcs.map(([at]) => [String(at), at])).values()) {
      const dcs = way.dcs.filter(([other]) => String(other) === String(at)).map(([, dc]) => dc);
      letters(pin(parent, at, "way-dc", size), `DC ${dcs.join("/")}`, 0.66, 0, -0.95);
    }
    if (way.breaks) path(pin(parent, way.breaks, "way-break", size), "", "M-.8 0a.8 .8 0 1 0 1.6 0a.8 .8 0 1 0-1.6 0M-.35-.35l.7 .7m0-.7l-.7 .7");
    return drawn;
  }

  return { sizeOn, pin, draw };
})();
