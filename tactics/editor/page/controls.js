// The pointer and the keys on the map. Both work the same gestures.
import { board, describe, reveal, visible } from "./board.js";
import { isMovable, piecesAt, squareOf } from "./gestures.js";
import { edit, isBusy, on, pick, picked, remove, state } from "./link.js";
import { byId, svg, toast } from "./parts.js";
import { TOOLS, tool, use } from "./tools.js";

const holder = byId("board");
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SLIP = 4; // pixels that a click may move
let gesture = null, pressed = null, cursor = [0, 0], spaced = false;

const within = (point, less) =>
  point.map((value, axis) => Math.max(0, Math.min(state.draft.drawing[axis ? "height" : "width"] - less, value)));
const pointOf = (event) => within(board.stage.pointAt(event), 0.01);

function cancel() {
  gesture?.cancel?.();
  gesture = pressed = null;
}

// For a form: the next click or Enter gives a square, whatever the tool.
export function askForSquare(given) {
  cancel();
  gesture = { release: (point) => given(squareOf(point)) };
  toast("Click the square. Esc goes back.");
  holder.focus();
}

function moveCursor(square) {
  cursor = square;
  const mark = board.cursor.firstChild ?? svg(board.cursor, "rect", { width: 1, height: 1 });
  mark.setAttribute("transform", `translate(${square})`);
  describe(square);
}

function finish(point, moved) {
  const ended = gesture;
  gesture = pressed = null;
  ended?.release?.(point, moved);
}

function onPress(event) {
  holder.focus({ preventScroll: true });
  holder.classList.remove("by-key");
  board.top.setPointerCapture(event.pointerId);
  if (event.button || spaced) return event.preventDefault();
  if (!state.draft.drawn) return;
  pressed = { x: event.clientX, y: event.clientY, second: !!gesture, moved: false };
  gesture ??= TOOLS[tool][3](pointOf(event), event);
}

function onMove(event) {
  const point = pointOf(event);
  if (pressed && Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > SLIP) pressed.moved = true;
  if (String(squareOf(point)) !== String(cursor)) moveCursor(squareOf(point));
  if (!pressed || pressed.moved) gesture?.drag?.(point);
  if (!pressed && tool === "select") holder.dataset.over = piecesAt(point)[0]?.kind ?? "";
}

function onRelease(event) {
  if (!pressed || event.button) return;
  if (gesture?.lingers === "always" && !pressed.moved && !pressed.second) pressed = null;
  else finish(pointOf(event), pressed.moved);
}

let wheeled = null;
function onWheel(event) {
  event.preventDefault();
  if (!wheeled) requestAnimationFrame(() => {
    board.stage.zoomTo(board.stage.square() * wheeled.factor, wheeled.event);
    wheeled = null;
  });
  const turned = Math.max(-120, Math.min(120, event.deltaY * (event.deltaMode ? 40 : event.ctrlKey ? 5 : 1)));
  wheeled = { event, factor: (wheeled?.factor ?? 1) * Math.exp(-turned / 600) };
}

const shifted = (square, by) => within(square.map((value, axis) => value + by[axis]), 1);

// Presses that come while one is waiting are added to it, so a held key never runs ahead.
let nudge = null;
function step(way, far) {
  const by = way.map((value) => value * far);
  if (tool === "select" && !gesture && isMovable(picked())) {
    if (nudge) return void (nudge = nudge.map((value, axis) => value + by[axis]));
    nudge = by;
    const move = () => {
      const to = shifted(picked()?.at ?? cursor, nudge);
      nudge = null;
      return { do: "move", piece: state.picked, to };
    };
    return edit(move).then(() => goTo(picked()?.at));
  }
  goTo(shifted(cursor, by));
  gesture?.drag?.(cursor.map((value) => value + 0.5));
}

export function goTo(square) {
  if (!square) return;
  moveCursor(square);
  reveal(square);
}

function act() {
  const point = cursor.map((value) => value + 0.5), begun = !gesture;
  gesture ??= TOOLS[tool][3](point, { byKey: true });
  if (!begun || !gesture.lingers) finish(point, false);
}

function cycle(by) {
  const all = visible().filter((piece) => piece.kind !== "stop"), at = all.indexOf(picked());
  const next = all.at(at < 0 ? Math.min(0, by) : (at + by) % all.length);
  if (next) pick(next.name), goTo(next.at);
}

// Whether it was one of the map's keys. Some act only while the map has the focus.
export function onKey(event) {
  const { key, shiftKey, target } = event, ours = target === holder || target === document.body;
  const named = Object.keys(TOOLS).find((name) => TOOLS[name][0] === key.toUpperCase());
  if (!state.draft.drawn) return false;
  if (named) use(named), holder.focus();
  else if (key === "Escape") gesture ? cancel() : tool !== "select" ? use("select") : pick("");
  else if (state.picked && !event.repeat && (key === "Delete" ? !target.matches("input") : key === "Backspace" && ours)) remove(state.picked);
  else if (["+", "=", "-", "0"].includes(key)) board.stage.zoomTo(board.stage.square() * { "-": 1 / 1.5, 0: 0, "+": 1.5, "=": 1.5 }[key]);
  else if (key.toUpperCase() === "N") cycle(shiftKey ? -1 : 1), holder.focus();
  else if (!ours) return false;
  else if (key in WAYS) holder.classList.add("by-key"), step(WAYS[key], shiftKey ? 5 : 1);
  else if (key === "Enter") act();
  else if (key === " ") spaced = true;
  else return false;
  return true;
}

board.pans = ({ buttons }) => buttons > 1 || (buttons === 1 && (spaced || !!gesture?.pans));
addEventListener("keyup", ({ key }) => key === " " && (spaced = false));
addEventListener("blur", () => (spaced = false));
on("tool", cancel);
on("pick", () => picked()?.at && moveCursor(picked().at));
// Another tab has changed it, so what is being dragged may no longer be that piece.
on("draft", (before) => before?.revision !== state.draft.revision && !isBusy() && cancel());
on("draft", () => state.draft.drawing && byId("under-cursor").textContent && describe(cursor));
on("stage", () => {
  const listeners = { pointerdown: onPress, pointermove: onMove, pointerup: onRelease, pointercancel: cancel };
  for (const [name, listener] of Object.entries(listeners)) board.top.addEventListener(name, listener);
  board.top.addEventListener("contextmenu", (event) => event.preventDefault());
  board.stage.view.addEventListener("wheel", onWheel, { passive: false });
  cursor = [0, 0];
  byId("under-cursor").replaceChildren();
});
