"use strict";
// What a replay is drawn with: tokens, radii and their legend.
const tacticsMarks = (() => {
  const SHAPES = {
    intruder: "M-.46 0a.46 .46 0 1 0 .92 0a.46 .46 0 1 0-.92 0z",
    guard: "M-.43-.43h.86v.86h-.86z",
    guess: "M0-.3l.3 .3l-.3 .3l-.3-.3z",
    lamp: "M0-.36q.3 .3 .22 .5a.235 .235 0 0 1-.44 0q-.08-.2 .22-.5z",
    loot: "M0 .36l-.4-.44l.18-.22h.44l.18 .22zm-.4-.44h.8",
    spell: "M0-.34l.1 .24l.24 .1l-.24 .1l-.1 .24l-.1-.24l-.24-.1l.24-.1z",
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

  // A large one fills `span` squares each way, but the signs at its corners keep their size.
  function token(parent, figure, span = 1) {
    const { intruder, label = "", look = "", health = 1, conditions = [], spelled, concentrating } = figure;
    const side = intruder ? "intruder" : "guard", has = (name) => conditions.includes(name), out = (span - 1) / 2;
    const group = svg(parent, "g", { class: ["rp-token", `rp-${side}`, look, ...conditions.map((name) => `rp-${name}`)].join(" ") });
    const shape = (kind, scale) => path(group, kind, SHAPES[side]).setAttribute("transform", `scale(${scale})`);
    const corner = (x, y, attributes) =>
      svg(group, "g", { ...attributes, transform: `translate(${x + Math.sign(x) * out} ${y + Math.sign(y) * out})` });
    if (has("outlined") || has("invisible")) shape("rp-aura", span + 0.24);
    shape("rp-body", span);
    const name = letters(group, label, ([...label].length > 1 ? 0.46 : 0.62) * span);
    if (has("unconscious") || has("prone")) name.setAttribute("transform", `rotate(-90) ${name.getAttribute("transform")}`);
    if (look === "rp-down") path(group, "rp-cross", "M-.4-.4l.8 .8m0-.8l-.8 .8").setAttribute("transform", `scale(${span})`);
    else if (health < 1) {
      const bar = (share) => `M${-0.45 - out} ${0.58 + out}h${(span - 0.1) * share}`;
      path(group, "rp-hurt", bar(1));
      path(group, "rp-health", bar(health));
    }
    if (spelled) path(corner(-0.42, -0.44), "rp-spell", SHAPES.spell);
    if (concentrating) svg(corner(-0.42, 0.36), "circle", { class: "rp-concentrating", r: 0.15 });
    const badge = has("unconscious") ? "Z" : has("incapacitated") ? "–" : figure.badge;
    if (badge) {
      const disc = corner(0.45, -0.5, { class: "rp-badge", "data-badge": badge });
      svg(disc, "circle", { r: 0.3 });
      letters(disc, badge, 0.5);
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

  // The edge of some squares, as closed loops.
  function outline(squares, width) {
    const inside = new Set(squares.map((square) => `${square % width} ${Math.floor(square / width)}`)), onward = new Map();
    for (const square of inside) {
      const [x, y] = square.split(" ").map(Number), at = ([right, down]) => `${x + right} ${y + down}`;
      const corners = [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]].map(at);
      [[0, -1], [1, 0], [0, 1], [-1, 0]].map(at).forEach((beyond, side) =>
        inside.has(beyond) || onward.set(corners[side], [...(onward.get(corners[side]) ?? []), corners[side + 1]]));
    }
    let loops = "";
    for (let point of onward.keys()) {
      const points = [];
      while (onward.get(point).length) points.push((point = onward.get(point).pop()));
      if (points.length) loops += `M${points.join(" ")}z`;
    }
    return loops;
  }

  function legend(parent, recording) {
    const list = html(parent, "ul", { class: "rp-legend", "aria-label": "Legend" });
    const tile = "M-.5-.5h1v1h-1z", bar = "M-.5 0h1";
    const radii = [...new Set(recording.units.flatMap((unit) => Object.keys(unit.radii)))];
    const shape = (...kinds) => (d) => (box) => kinds.forEach((kind) => path(box, kind, d));
    const piece = (look) => (box) => token(box, look);
    const castings = recording.castings ?? [];
    const conditions = new Set(recording.frames.flatMap((frame) =>
      Object.entries(frame.set ?? {}).flatMap(([key, value]) => (key.startsWith("conditions") ? value : []))));
    const drawn = (kinds) => parent.querySelector(`.m-ground :is(${kinds})`);
    const layers = (...pairs) => (box) => pairs.forEach(([kind, d]) => path(box, kind, d));
    const down = "M-.25-.2h.5l-.25 .44z";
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
      ...[...conditions].sort().map((name) =>
        [name, piece({ label: "A", conditions: name === "unconscious" ? [name, "incapacitated"] : [name] })]),
      castings.some((each) => !each.area) && ["under a spell", piece({ spelled: true })],
      castings.some((each) => each.concentration) && ["concentrating", piece({ concentrating: true })],
      ...Object.entries(tacticsSpells.AREAS).map(([kind, name]) =>
        castings.some((each) => each.area === kind) && [name, shape(`m-veil m-veil-${kind}`)(tile)]),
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
      drawn(".m-sign") && ["stairs", (box) =>
        [path(box, "m-badge", tile), path(box, "m-sign", "M-.28 .27v-.18h.19v-.18h.19v-.18h.19")]],
      drawn(".m-rungs") && ["to climb, at that DC", layers(["m-wall", tile], ["m-rungs", "M-.2-.4v.8m.4 0v-.8m0 .16h-.4m0 .24h.4m0 .24h-.4"])],
      drawn(".m-ties") && ["thin wall to climb", shape("m-thin", "m-ties")(bar)],
      drawn(".m-sky") && ["to fly over", layers(["m-wall", tile], ["m-sky", "M-.34-.02q.2-.2 .34 .14q.14-.34 .34-.14"])],
      drawn(".m-skyline") && ["thin wall to fly over", shape("m-thin", "m-skyline")(bar)],
      drawn(".m-fall") && ["top of a drop", layers(["m-badge", tile], ["m-fall", down])],
      drawn(".m-fall") && ["foot of a drop", layers(["m-badge", tile], ["m-fall m-foot", down])],
      recording.units.some((unit) => unit.chain?.length) && ["a chain's reach", shape("m-chain")(bar)],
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

  return { SHAPES, RADII, html, svg, path, letters, token, labels, reach, outline, legend };
})();
