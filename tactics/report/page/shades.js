"use strict";
// Counts by square, as shades on a map with their scale.
const tacticsShades = (() => {
  const { html, svg } = tacticsMarks;
  const LAYERS = {
    walk: ["Steps onto each square", "took a step"],
    hide: ["Turns ended hidden on each square", "ended a turn hidden"],
    found: ["First finds on each square", "was found"],
    fall: ["Falls on each square", "fell"],
  };
  // Each shade starts at this share of the busiest square's count.
  const SHADES = [0, 1 / 16, 1 / 8, 1 / 4, 1 / 2];
  const rate = (count, battles) => Number(((100 * count) / battles).toPrecision(3)).toLocaleString("en");
  const busiest = (squares) => squares.reduce((most, [, , count]) => Math.max(most, count), 0);

  function draw(group, scale, squares, top, battles) {
    group.replaceChildren();
    for (const [x, y, count] of squares) {
      const shade = SHADES.findLastIndex((share) => count >= share * top);
      // Rare squares are drawn small, so that the usual way stands out and the map shows through.
      const inset = [0.31, 0.24, 0.18, 0.13, 0.09][shade], side = 1 - 2 * inset;
      const place = { x: x + inset, y: y + inset, width: side, height: side };
      svg(group, "rect", { ...place, rx: 0.14, fill: `var(--heat-${shade})`, "data-count": count });
    }
    scale.replaceChildren();
    for (let shade = SHADES.length - 1; shade >= 0 && squares.length; shade--) {
      const entry = html(scale, "li");
      const [from, to] = [SHADES[shade], SHADES[shade + 1] ?? 1].map((share) => rate(share * top, battles));
      html(entry, "i", { style: `background: var(--heat-${shade})` });
      entry.append(shade ? `${from} to ${to}` : `under ${to}`);
    }
  }

  return { LAYERS, rate, busiest, draw };
})();
