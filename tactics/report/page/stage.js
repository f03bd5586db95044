"use strict";
// A map that zooms and pans under rulers that stay in view. Its SVG is in units of one square.
// `tall` gives the most pixels that it may be high, and `pans` says if a pointer's move drags it.
// By default only a mouse does, since a finger scrolls of itself.
function tacticsStage(parent, { width, height, picture }, markup, name, options = {}) {
  const { tall = () => 0.68 * innerHeight, pans = ({ pointerType, buttons }) => pointerType === "mouse" && buttons === 1 } = options;
  const { html, svg } = tacticsMarks;
  const RULER = 26, LARGEST = 56, STEP = 1.5; // pixels, pixels a square, and a zoom's factor
  const frame = html(parent, "div", { class: "stage" });
  const tools = html(frame, "div", { class: "stage-tools" }), bar = html(tools, "span", { class: "stage-bar" });
  const view = html(frame, "div", { class: "stage-view" });
  const sheet = html(view, "div", { class: "stage-sheet", style: `--ruler: ${RULER}px` });
  const [, across, down] = ["corner", "across", "down"].map((part) => html(sheet, "div", { class: `stage-${part}` }));
  const map = svg(sheet, "svg", { role: "img", "aria-label": name, viewBox: `0 0 ${width} ${height}` });
  map.innerHTML = markup;
  map.querySelector(".m-picture")?.insertAdjacentHTML("beforeend", window.tacticsData.pictures[picture]);
  let zoom = 0, size = 0; // pixels a square: as asked for, and as drawn

  const fit = () => Math.min(LARGEST, (frame.clientWidth - RULER - 2) / width, (tall() - RULER) / height);

  function lay() {
    size = Math.max(zoom, fit(), 0.1);
    view.style.maxHeight = `${Math.ceil(tall()) + 2}px`;
    sheet.style.gridTemplate = `${RULER}px ${size * height}px / ${RULER}px ${size * width}px`;
    const every = [1, 2, 5, 10, 20, 50, 100].find((squares) => squares * size >= 30) ?? 200;
    for (const [ruler, side, length] of [[across, "left", width], [down, "top", height]]) {
      ruler.replaceChildren();
      const last = length - 1 - Math.floor(10 / size); // a number nearer the edge would be cut
      for (let n = 0; n <= last; n += every) html(ruler, "span", { style: `${side}: ${Math.max(6, (n + 0.5) * size)}px` }, n);
    }
    smaller.disabled = size <= fit();
    larger.disabled = size >= LARGEST;
  }

  const half = () => [(view.clientWidth - RULER) / 2, (view.clientHeight - RULER) / 2];
  function centreOn(x, y) {
    const [right, below] = half();
    view.scrollTo(x * size - right, y * size - below);
  }

  // What is under the pointer stays there or, with no pointer, what is in the middle.
  function zoomTo(pixels, pointer) {
    const [right, below] = half(), middle = [(view.scrollLeft + right) / size, (view.scrollTop + below) / size];
    const before = pointer && pointAt(pointer);
    zoom = Math.min(LARGEST, pixels);
    lay();
    if (pointer) view.scrollBy(...pointAt(pointer).map((now, axis) => (before[axis] - now) * size));
    else centreOn(...middle);
  }

  const [smaller, larger] = [["−", "Zoom out", 1 / STEP], ["+", "Zoom in", STEP]].map(([sign, label, factor]) => {
    const button = html(tools, "button", { type: "button", title: label, "aria-label": label }, sign);
    button.addEventListener("click", () => zoomTo(size * factor));
    return button;
  });

  sheet.addEventListener("pointermove", (event) => {
    if (pans(event)) view.scrollBy(-event.movementX, -event.movementY);
  });
  addEventListener("resize", function refit() {
    if (frame.isConnected) lay();
    else removeEventListener("resize", refit);
  });
  lay();

  function toggle(label, changed) {
    const box = html(html(bar, "label"), "input", { type: "checkbox", checked: "" });
    box.after(` ${label}`);
    box.addEventListener("change", () => changed(box.checked));
    return box;
  }

  function pointAt({ clientX, clientY }) {
    const { left, top } = map.getBoundingClientRect();
    return [(clientX - left) / size, (clientY - top) / size];
  }

  const squareAt = (pointer) =>
    pointAt(pointer).map((squares, axis) => Math.max(0, Math.min([width, height][axis] - 1, Math.floor(squares))));

  return { map, view, bar, toggle, lay, centreOn, zoomTo, pointAt, squareAt, square: () => size };
}
