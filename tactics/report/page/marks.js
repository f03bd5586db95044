"use strict";
// What a replay is drawn with: tokens, radii and their legend.
const tacticsMarks = (() => {
  const SHAPES = {
    intruder: "M-.46 0a.46 .46 0 1 0 .92 0a.46 .46 0 1 0-.92 0z",
    guard: "M-.43-.43h.86v.86h-.86z",
    guess: "M0-.3l.3 .3l-.3 .3l-.3-.3z",
    lamp: "M0-.36q.3 .3 .22 .5a.235 .235 0 0 1-.44 0q-.08-.2 .22-.5z",
    loot: "M0 .36l-.4-.44l.18-.22h.44l.18 .22zm-.4-.44h.8",
    bell: "M-.34 .2q.12-.1 .12-.3a.22 .22 0 0 1 .44 0q0 .2 .12 .3zm.25 0v.12h.18v-.12",
  };
  const RADII = { earshot: "ear", scan: "scan", sense: "scan" }; // the rest are kinds of sight

  const fill = (node, parent, attributes, text) => {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    if (text !== undefined) node.textContent = text;
    return parent.appendChild(node);
  };
  const html = (parent, tag, attributes = {}, text) =>
    fill(document.createElement(tag), parent, attributes, text);
  const svg = (parent, tag, attributes = {}, text) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), parent, attributes, text);
  const path = (parent, kind, d) => svg(parent, "path", { class: kind, d });
  // Browsers misplace text that is under a pixel high, so it is set large and scaled down.
  const letters = (parent, text, size, x = 0, y = 0) =>
    svg(parent, "text", { transform: `translate(${x} ${y}) scale(${size / 20})` }, text);

  function token(parent, { intruder, label = "", look = "", badge = "", health = 1 }) {
    const group = svg(parent, "g", { class: `rp-token rp-${intruder ? "intruder" : "guard"} ${look}` });
    path(group, "rp-body", SHAPES[intruder ? "intruder" : "guard"]);
    letters(group, label, [...label].length > 1 ? 0.46 : 0.62);
    if (look === "rp-down") path(group, "rp-cross", "M-.4-.4l.8 .8m0-.8l-.8 .8");
    else if (health < 1) {
      path(group, "rp-hurt", "M-.45 .58h.9");
      path(group, "rp-health", `M-.45 .58h${0.9 * health}`);
    }
    if (badge) {
      const corner = svg(group, "g", { class: "rp-badge", "data-badge": badge, transform: "translate(.45 -.5)" });
      svg(corner, "circle", { r: 0.3 });
      letters(corner, badge, 0.5);
    }
    return group;
  }

  // Initials. Where those clash, the first two letters, and failing that a number.
  function labels(units) {
    const initials = units.map(({ name }) =>
      (name.match(/[\p{L}\p{N}]+/gu) ?? ["?"]).slice(0, 2).map((word) => [...word][0]).join("").toUpperCase());
    const unclash = (marks, other) =>
      marks.map((mark, index) => (marks.indexOf(mark) === marks.lastIndexOf(mark) ? mark : other(index)));
    const longer = unclash(initials, (index) => [...units[index].name].slice(0, 2).join(""));
    return unclash(longer, (index) => String(index + 1));
  }

  // The squares within so many feet, by the map's rule for diagonals.
  function reach(feet, diagonals, inset) {
    const n = Math.floor(feet / 5), right = [], left = [];
    const point = (x, y) => `${x - Math.sign(x) * inset} ${y - Math.sign(y) * inset}`;
    for (let y = -n; y <= n; y++) {
      const length = (x) => {
        const [near, far] = [x, Math.abs(y)].sort((a, b) => a - b);
        if (diagonals === "euclidean") return Math.hypot(near, far);
        return diagonals === "equal" ? far : far + Math.floor(near / 2);
      };
      let x = n;
      while (5 * length(x) > feet) x--;
      right.push(point(x + 0.5, y - 0.5), point(x + 0.5, y + 0.5));
      left.unshift(point(-x - 0.5, y + 0.5), point(-x - 0.5, y - 0.5));
    }
    return `M${[...right, ...left].join("L")}z`;
  }

  function legend(parent, recording) {
    const list = html(parent, "ul", { class: "rp-legend", "aria-label": "Legend" });
    const tile = "M-.5-.5h1v1h-1z", bar = "M-.5 0h1";
    const radii = [...new Set(recording.units.flatMap((unit) => Object.keys(unit.radii)))];
    const shape = (...kinds) => (d) => (box) => kinds.forEach((kind) => path(box, kind, d));
    const piece = (look) => (box) => token(box, look);
    const entries = [
      ["intruder", piece({ intruder: true })],
      ["guard", piece({})],
      ["whose turn it is", (box) => svg(box, "circle", { class: "rp-ring", r: 0.6 })],
      ["hidden", piece({ intruder: true, look: "rp-hiding" })],
      ["heard, not seen", piece({ look: "rp-heard" })],
      ["last known place", piece({ look: "rp-ghost" })],
      ["suspicious", piece({ badge: "?" })],
      ["has located an enemy", piece({ badge: "!" })],
      ["asleep", piece({ badge: "z" })],
      ["down", piece({ look: "rp-down" })],
      ["a searcher's guesses", shape("rp-guess")(SHAPES.guess)],
      ["bright", shape("m-floor")(tile)],
      ["dim", shape("m-floor", "m-dim")(tile)],
      ["dark", shape("m-floor", "m-dark")(tile)],
      recording.doors.length && ["closed door", shape("m-door")(bar)],
      recording.doors.length && ["open door", shape("m-door m-open")(bar)],
      recording.frames[0].set.doors.includes("l") && ["locked door", (box) => {
        path(box, "m-door", bar);
        path(box, "rp-lock", "M0 0h.01");
      }],
      recording.doors.some((door) => door.secret) && ["secret door", shape("m-door m-secret")(bar)],
      recording.lamps.length && ["lamp", shape("m-gold")(SHAPES.lamp)],
      recording.frames[0].set.loot.length && ["loot", shape("m-gold")(SHAPES.loot)],
      recording.bells.length && ["bell", shape("m-gold")(SHAPES.bell)],
      parent.querySelector(".m-ground .m-sign") && ["stairs", (box) =>
        [path(box, "m-badge", tile), path(box, "m-sign", "M-.28 .27v-.18h.19v-.18h.19v-.18h.19")]],
      ["exit", (box) => [path(box, "m-exit", tile), path(box, "m-arrow", "M-.1-.22l.24 .22l-.24 .22")]],
      recording.units.some((unit) => unit.view_angle) && ["facing", shape("rp-cone")("M0 .5l-.5-.8q.5-.4 1 0z")],
      ...radii.map((name) => [name === "scan" || name === "sense" ? `${name} radius` : name,
        shape(`rp-radius rp-${RADII[name] ?? "sight"}`)("M-.7 0h1.4")]),
    ];
    for (const [name, draw] of entries.filter(Boolean)) {
      const item = html(list, "li");
      draw(svg(item, "svg", { viewBox: "-.8 -.85 1.65 1.65", "aria-hidden": true }));
      item.append(name);
    }
  }

  return { SHAPES, RADII, html, svg, path, letters, token, labels, reach, legend };
})();
