// The map: its ground, and over that a sheet of pieces, which moves without the ground being drawn again.
import { call, on, picked, pieces, state, tell } from "./link.js";
import { byId, html, letters, path, svg, token, write } from "./parts.js";

const holder = byId("board");
const SHEETS = ["routes", "hints", "pieces", "faults", "preview", "cursor"];
// `under` lies on the floor, for overlays.
export const board = { stage: null, pans: () => false, under: svg(document.createDocumentFragment(), "g") };
let size = "", ground, markup, picture = { id: "", node: null }, marks = new Map();

export const centre = ([x, y], span = 1) => `${x + span / 2} ${y + span / 2}`;
export const covers = ({ at, span = 1 }, [x, y]) => at && x >= at[0] && y >= at[1] && x < at[0] + span && y < at[1] + span;
// One that lies off the map is drawn at its edge, to be dragged back.
const onMap = (at) => at && [Math.min(at[0], state.draft.drawing.width - 1), Math.min(at[1], state.draft.drawing.height - 1)];

// Tokens stay large enough to see and to grip, however far the map is zoomed out.
export const grown = () => Math.min(3, Math.max(1, 14 / board.stage.square()));

function build(drawing) {
  holder.replaceChildren();
  const tall = () => holder.clientHeight - holder.querySelector(".stage-tools").offsetHeight - 8;
  const stage = (board.stage = tacticsStage(holder, drawing, "<g></g>", "The ground", { tall, pans: (event) => board.pans(event) }));
  [ground, markup] = [stage.map.firstChild, ""];
  board.top = svg(stage.map.parentNode, "svg", { id: "surface", viewBox: `0 0 ${drawing.width} ${drawing.height}` });
  for (const name of SHEETS) board[name] = svg(board.top, "g", { id: `board-${name}` });
  new ResizeObserver(() => board.top.style.setProperty("--grown", grown())).observe(board.top);
  tell("stage");
}

async function fetchPicture(id) {
  picture = { id, node: svg(document.createDocumentFragment(), "g") };
  const wanted = picture, { answer = "" } = await call("picture");
  wanted.node.innerHTML = answer;
  window.tacticsData.pictures = { [id]: answer };
}

export function drawPiece(parent, piece, at = piece.at) {
  const group = svg(parent, "g", { transform: `translate(${centre(at, piece.span)})` });
  if (piece.kind === "unit") {
    const look = { intruder: piece.intruder, label: marks.get(piece.name), look: piece.away ? "rp-ghost" : "", badge: piece.asleep && "z" };
    token(svg(group, "g", { class: piece.span > 1 ? "" : "grown" }), look, piece.span);
  } else if (piece.kind === "stop") {
    group.classList.add("stop", pieces().find((each) => each.name === piece.of).intruder ? "rp-intruder" : "rp-guard");
    svg(group, "circle", { r: 0.3 });
    letters(group, +piece.name.split("/").pop() + 1, 0.42);
  } else {
    svg(group, "g", { transform: "translate(-.5 -.5)" }).innerHTML = state.library.icons[piece.unlit ? "unlit" : piece.kind] ?? "";
  }
  return group;
}

// The unit that is picked, or whose stop is.
export function walker() {
  const name = picked()?.of ?? state.picked;
  return pieces().find((piece) => piece.kind === "unit" && piece.name === name);
}

// From the top down. Only the picked unit's stops show, so that forty rounds are no thicket.
export function visible() {
  const rank = (piece) => (piece.kind === "unit" ? 0 : piece.kind === "stop" ? 1 : piece.kind === "door" ? 3 : 2), whose = walker()?.name;
  return pieces().filter((piece) => piece.at && (piece.kind !== "stop" || piece.of === whose)).sort((a, b) => rank(a) - rank(b));
}

function drawPieces() {
  for (const name of ["routes", "pieces", "faults"]) board[name].replaceChildren();
  const chosen = walker(), stops = Map.groupBy(pieces().filter((piece) => piece.kind === "stop" && piece.at), (stop) => stop.of);
  for (const unit of pieces().filter((piece) => stops.has(piece.name) && piece.at)) {
    const line = unit.round || `M${[unit, ...stops.get(unit.name)].map(({ at }) => centre(at)).join(" ")}`;
    if (unit === chosen) path(board.routes, "route-edge", line);
    path(board.routes, `route ${unit.intruder ? "rp-intruder" : "rp-guard"}${unit === chosen ? " chosen" : ""}`, line);
  }
  for (const piece of visible().reverse()) {
    if (["door", "stairs", "drop"].includes(piece.kind)) continue; // the ground shows these
    drawPiece(board.pieces, piece).dataset.piece = piece.name;
  }
  const sizing = tacticsWays.sizeOn(state.draft.drawing);
  for (const { at, grave } of state.draft.mistakes.filter((mistake) => mistake.at)) {
    const mark = tacticsWays.pin(board.faults, onMap(at), grave ? "fault grave" : "fault", sizing);
    svg(mark, "circle", { r: 0.8, class: "ring" });
    svg(mark, "circle", { r: 0.3, cx: 0.6, cy: -0.6 });
    letters(mark, "!", 0.5, 0.6, -0.6);
  }
  outline(picked());
}

export function outline(piece) {
  board.pieces.querySelector(".chosen-mark")?.remove();
  if (!piece?.at && !piece?.line?.length) return;
  const [x, y] = piece.at ?? [], span = piece.span ?? 1;
  if (piece.line.length) path(board.pieces, "chosen-mark thin", `M${piece.line.join(" ")}`);
  else svg(board.pieces, "rect", { class: "chosen-mark", x: x - 0.1, y: y - 0.1, width: span + 0.2, height: span + 0.2, rx: 0.2 });
}

export function reveal(square) {
  const { stage } = board, box = stage.map.getBoundingClientRect(), view = stage.view.getBoundingClientRect();
  const [x, y] = onMap(square).map((value) => (value + 0.5) * stage.square()), margin = stage.square() + 26;
  const seen = box.left + x > view.left + margin && box.left + x < view.right - margin && box.top + y > view.top + margin && box.top + y < view.bottom - margin;
  if (!seen) stage.centreOn(square[0] + 0.5, square[1] + 0.5);
}

export function describe(square) {
  const here = visible().filter((piece) => covers(piece, square)).map((piece) => piece.title);
  write(byId("under-cursor"), [...here, `[${square.join(", ")}]`].join(" · "));
}

export const markOf = (piece) => marks.get(piece.name);

on("draft", (before) => {
  const { drawing, drawn } = state.draft;
  holder.classList.toggle("undrawn", !drawn);
  if (!drawing) return void (holder.children.length || html(holder, "p", { class: "note" }, "The map cannot be drawn yet."));
  for (const piece of drawing.pieces) piece.at = onMap(piece.at);
  if (size !== (size = `${drawing.width} ${drawing.height}`)) build(drawing);
  else if (before.file !== state.draft.file) board.stage.zoomTo(0);
  if (drawing.picture && drawing.picture !== picture.id) fetchPicture(drawing.picture);
  if (markup !== drawing.start) ground.innerHTML = markup = drawing.start;
  if (ground.querySelector(".m-picture")?.firstChild !== picture.node) ground.querySelector(".m-picture")?.replaceChildren(picture.node);
  ground.querySelector(".m-under").append(board.under);
  const units = pieces().filter((piece) => piece.kind === "unit");
  marks = new Map(tacticsMarks.labels(units.map(({ title }) => ({ name: title }))).map((mark, n) => [units[n].name, mark]));
  drawPieces();
});
on("pick", () => board.stage && drawPieces());
new ResizeObserver(() => holder.offsetParent && board.stage?.lay()).observe(holder);
