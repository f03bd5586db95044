// What a press, a drag and a release do with each tool. A point is in squares, with fractions.
import { board, centre, covers, drawPiece, grown, visible, walker } from "./board.js";
import { call, edit, pick, picked, state } from "./link.js";
import { path, svg, toast } from "./parts.js";

export const chosen = { brush: "wall", level: "dim", shape: "free", creature: "guard", party: false };
export const squareOf = (point) => point.map(Math.floor);
export const isMovable = (piece) => piece?.at && !["door", "wall"].includes(piece.kind);
const same = (a, b) => String(a) === String(b);

// What is shown until the editor has drawn the real thing.
function sketch(draw) {
  const group = svg(board.preview, "g");
  const redraw = (...details) => (group.replaceChildren(), draw(group, ...details));
  return { redraw, drop: () => group.remove(), until: (done) => done.finally(() => group.remove()) };
}

function gapTo([[x0, y0], [x1, y1]], [x, y]) {
  const share = Math.max(0, Math.min(1, ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2)));
  return Math.hypot(x0 + share * (x1 - x0) - x, y0 + share * (y1 - y0) - y);
}

// By keyboard only a square's centre can be reached, so a thin door counts from farther.
export function piecesAt(point, reach = 0.3) {
  const struck = (piece) => +(piece.line.length > 0 && gapTo(piece.line, point) <= 0.18); // even beside a token
  const gripped = ({ kind, at }) => kind === "unit" && at.every((value, axis) => Math.abs(value + 0.5 - point[axis]) < grown() / 2);
  const squarely = (piece) => +covers(piece, squareOf(point));
  return visible()
    .filter((piece) => (piece.line.length ? gapTo(piece.line, point) <= reach : covers(piece, squareOf(point)) || gripped(piece)))
    .sort((a, b) => struck(b) - struck(a) || squarely(b) - squarely(a));
}

// Each gives what to do as the pointer moves and lifts, with `pans` if a drag moves the map.
export function select(point, { byKey, kind } = {}) {
  const here = piecesAt(point, byKey ? 0.6 : 0.3).filter((each) => !kind || each.kind === kind);
  const again = here.indexOf(picked()), piece = here[Math.max(0, again)];
  if (!piece) {
    const clicked = async () => {
      pick("");
      const { answer } = await call("form", { near: point }, true);
      if (answer && !state.picked) pick(answer.name);
    };
    return { pans: true, release: (_, moved) => moved || clicked() };
  }
  pick(piece.name);
  if (!isMovable(piece)) return { pans: true };
  const grip = squareOf(point).map((value, axis) => value - piece.at[axis]);
  const target = (now) => squareOf(now).map((value, axis) => Math.max(0, value - grip[axis]));
  const ghost = sketch((group, to) => {
    path(group, "drag-line", `M${centre(piece.at, piece.span)}L${centre(to, piece.span)}`);
    drawPiece(group, piece, to);
  });
  return {
    drag: (now) => ghost.redraw(target(now)),
    cancel: ghost.drop,
    release(now, moved) {
      if (!same(target(now), piece.at)) return ghost.until(edit({ do: "move", piece: piece.name, to: target(now) }));
      ghost.drop();
      if (again >= 0 && !moved) pick(here[(again + 1) % here.length].name); // to reach one that lies under another
    },
  };
}

// A piece of the tool's own kind is picked up, and not buried under a second.
const placing = (kind, what) => (point) =>
  piecesAt(point).some((piece) => piece.kind === kind && covers(piece, squareOf(point))) ? select(point, { kind }) : { release: (now) => edit(what(squareOf(now))) };

export const place = (kind) => placing(kind, (at) => ({ do: "place", kind, at }));
export const recruit = placing("unit", (at) => ({ do: "recruit", creature: chosen.creature, party: chosen.party, at }));
export const door = () => ({ release: (near) => edit({ do: "door", near }) });

export function route(point) {
  const [top] = piecesAt(point), unit = walker();
  if (top?.kind === "unit" && top !== unit) return { release: () => pick(top.name) };
  if (!unit) return { release: () => toast("Click a creature first, and then the stops of its route.") };
  const add = (now) => edit({ do: "stop", unit: unit.name, at: squareOf(now) });
  if (top?.kind !== "stop") return { release: add };
  const moving = select(point, { kind: "stop" });
  return { ...moving, release: (now, moved) => (moved ? moving.release(now, moved) : (moving.cancel(), add(now))) };
}

// With no diagonal step, which would leave a gap in a wall.
function steps([x, y], [toX, toY]) {
  const [across, down] = [Math.abs(toX - x), Math.abs(toY - y)], squares = [[x, y]];
  for (let i = 0, j = 0; i < across || j < down; squares.push([x, y]))
    if ((0.5 + i) * down < (0.5 + j) * across) (x += Math.sign(toX - x)), i++;
    else (y += Math.sign(toY - y)), j++;
  return squares;
}

function box(a, b, hollow) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => [Math.min(a[axis], b[axis]), Math.max(a[axis], b[axis])]), squares = [];
  for (let y = top; y <= bottom; y++)
    for (let x = left; x <= right; x += hollow && y > top && y < bottom ? Math.max(1, right - left) : 1) squares.push([x, y]);
  return squares;
}

export const paint = (key) => (point, { shiftKey } = {}) => {
  const start = squareOf(point), shape = shiftKey ? "box" : chosen.shape, trail = [start];
  const stroke = sketch((group, [x, y]) => {
    const [left, top, across, down] = [Math.min(x, start[0]), Math.min(y, start[1]), Math.abs(x - start[0]), Math.abs(y - start[1])];
    const whole = `M${left} ${top}h${across + 1}v${down + 1}h${-across - 1}z`;
    const hole = shape === "room" && across > 1 && down > 1 ? `M${left + 1} ${top + 1}v${down - 1}h${across - 1}v${1 - down}z` : "";
    path(group, "stroke", shape === "free" ? trail.map((square) => `M${square}h1v1h-1z`).join("") : whole + hole);
  });
  const drag = (now) => {
    trail.push(...steps(trail.at(-1), squareOf(now)).slice(1));
    stroke.redraw(squareOf(now));
  };
  drag(point);
  return {
    drag,
    cancel: stroke.drop,
    lingers: shape !== "free" && "by key",
    release(now) {
      drag(now);
      stroke.until(edit({ do: "paint", brush: chosen[key], squares: shape === "free" ? trail : box(start, squareOf(now), shape === "room") }));
    },
  };
};

// From one end to the other: by a drag, or by a click at each.
const spanning = (snap, shift, name) => (point) => {
  const start = snap(point), at = (end) => end.map((value) => value + shift);
  const line = sketch((group, end) => path(group, "span-line", `M${at(start)}L${at(end)}`));
  line.redraw(start);
  return {
    drag: (now) => line.redraw(snap(now)),
    cancel: line.drop,
    lingers: "always",
    release: (now) => (same(snap(now), start) ? line.drop() : line.until(edit({ do: name, ends: [start, snap(now)] }))),
  };
};

export const wall = spanning((point) => point.map((value) => Math.round(value - 0.001) + 0), 0, "wall");
export const stairs = spanning(squareOf, 0.5, "stairs");
