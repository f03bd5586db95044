"use strict";
// What a map is drawn with: tokens and radii.
const tacticsMarks = (() => {
  const SHAPES = {
    intruder: "M-.46 0a.46 .46 0 1 0 .92 0a.46 .46 0 1 0-.92 0z",
    guard: "M-.43-.43h.86v.86h-.86z",
    guess: "M0-.3l.3 .3l-.3 .3l-.3-.3z",
    lamp: "M0-.36q.3 .3 .22 .5a.235 .235 0 0 1-.44 0q-.08-.2 .22-.5z",
    loot: "M0 .36l-.4-.44l.18-.22h.44l.18 .22zm-.4-.44h.8",
    spell: "M0-.34l.1 .24l.24 .1l-.24 .1l-.1 .24l-.1-.24l-.24-.1l.24-.1z",
    bell: "M-.34 .2q.12-.1 .12-.3a.22 .22 0 0 1 .44 0q0 .2 .12 .3zm.25 0v.12h.18v-.12",
    ringing: "M-.44-.36q-.2 .3 0 .6M.44-.36q.2 .3 0 .6M-.62-.5q-.3 .44 0 .88M.62-.5q.3 .44 0 .88",
  };
  const RADII = { earshot: "ear", scan: "scan", sense: "scan" }; // the rest are kinds of sight

  const fill = (node, parent, attributes, text) => {
    parent.append(node);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    if (text !== undefined) node.append(...(node.matches("option, svg *") ? [text] : tacticsWords(text)));
    return node;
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
    const { intruder, label = "", look = "", health = 1, conditions = [], spelled, concentrating, carries } = figure;
    const side = intruder ? "intruder" : "guard", has = (name) => conditions.includes(name), out = (span - 1) / 2;
    const group = svg(parent, "g", { class: ["rp-token", `rp-${side}`, look, ...conditions.map((name) => `rp-${name}`)].join(" ") });
    const shape = (kind, scale) => path(group, kind, SHAPES[side]).setAttribute("transform", `scale(${scale})`);
    const corner = (x, y, attributes) =>
      svg(group, "g", { ...attributes, transform: `translate(${x + Math.sign(x) * out} ${y + Math.sign(y) * out})` });
    if (has("outlined") || has("invisible")) shape("rp-aura", span + 0.24);
    shape("rp-body", span);
    const name = letters(group, label, ([0.62, 0.62, 0.46][[...label].length] ?? 1.08 / [...label].length) * span);
    if (has("unconscious") || has("prone")) name.setAttribute("transform", `rotate(-90) ${name.getAttribute("transform")}`);
    if (look === "rp-down") path(group, "rp-cross", "M-.4-.4l.8 .8m0-.8l-.8 .8").setAttribute("transform", `scale(${span})`);
    else if (health < 1) {
      const bar = (share) => `M${-0.45 - out} ${0.58 + out}h${(span - 0.1) * share}`;
      path(group, "rp-hurt", bar(1));
      path(group, "rp-health", bar(health));
    }
    if (spelled) path(corner(-0.42, -0.44), "rp-spell", SHAPES.spell);
    if (concentrating) svg(corner(-0.42, 0.36), "circle", { class: "rp-concentrating", r: 0.15 });
    if (carries) path(corner(0.42, 0.4), "m-gold rp-carried", SHAPES.loot).setAttribute("transform", "scale(.8)");
    const badge = has("unconscious") ? "Z" : has("incapacitated") ? "–" : figure.badge;
    if (badge) {
      const disc = corner(0.45, -0.5, { class: "rp-badge", "data-badge": badge });
      svg(disc, "circle", { r: 0.3 });
      letters(disc, badge, 0.5);
    }
    return group;
  }

  // Initials, with the number that the name ends in: "Guard 12" is G12. Where those clash, the
  // first two letters, and failing that a small letter. Nobody wears a number that is not its own.
  function labels(units) {
    const marks = (letters) => units.map(({ name }) => {
      const words = (name.match(/\p{L}[\p{L}\p{M}]*/gu) ?? []).map((word) => [...word]);
      const number = name.match(/(\d+)\D*$/)?.[1] ?? "";
      return letters(words, number ? 1 : 2) + number || "?";
    });
    const initials = marks((words, most) => words.slice(0, most).map((word) => word[0]).join("").toUpperCase());
    const longer = marks((words, most) => (words.length > most ? words[0][0] + words[1][0] : (words[0] ?? []).slice(0, 2).join("")));
    const unclash = (tried, other) =>
      tried.map((mark, index) => (tried.indexOf(mark) === tried.lastIndexOf(mark) ? mark : other(index)));
    const small = (n) => (n >= 26 ? small(Math.floor(n / 26) - 1) : "") + String.fromCharCode(97 + (n % 26));
    const tried = unclash(initials, (index) => longer[index]), taken = new Set(tried);
    return unclash(tried, (index) => {
      let n = 0;
      while (taken.has(initials[index] + small(n))) n++;
      taken.add(initials[index] + small(n));
      return initials[index] + small(n);
    });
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

  return { SHAPES, RADII, html, svg, path, letters, token, labels, reach, outline };
})();
