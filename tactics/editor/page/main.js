// Starts the page, and deals out its keys.
import "./board.js";
import "./layers.js";
import "./advice.js";
import { onKey } from "./controls.js";
import { exportDialog, save, saveAs } from "./files.js";
import { isHalfTyped } from "./forms.js";
import { change, isBusy, poll, state } from "./link.js";
import { closeReplay, isReplaying } from "./odds.js";
import { openDialog } from "./opening.js";
import { byId, dialog, html, toast } from "./parts.js";
import { isUnsent } from "./text.js";
import { makeToolBar, TOOLS } from "./tools.js";

const KEYS = {
  "Arrows": "Move the picked piece, or else the cursor. With Shift, five squares",
  "Enter": "Use the tool at the cursor",
  "N, Shift+N": "Pick the next piece, or the one before",
  "Delete": "Remove the picked piece",
  "Esc": "Go back: drop the stroke, the tool, the piece or the replay",
  "Wheel, +, −, 0": "Zoom in, out, and to fit",
  "Right or middle drag": "Pan. So do Space and a drag, and a drag on bare floor",
  "Shift and drag": "Paint a box",
  "Ctrl+Z, Ctrl+Y": "Undo, redo",
  "Ctrl+S, Ctrl+O": "Save, open",
};

function help() {
  const list = html(dialog("Keys"), "dl");
  const tools = Object.values(TOOLS).map(([key, name]) => `${key} ${name.toLowerCase()}`).join(", ");
  for (const [keys, meaning] of [["Tools", tools], ...Object.entries(KEYS)]) {
    html(list, "dt", {}, keys);
    html(list, "dd", {}, meaning);
  }
}

const undo = () => change("undo"), redo = () => change("redo");
for (const [id, action] of Object.entries({ undo, redo, help, open: openDialog, save: () => save(), "save-as": saveAs, export: exportDialog }))
  byId(id).addEventListener("click", action);

addEventListener("keydown", (event) => {
  if (!state.draft || byId("dialog").open || event.defaultPrevented || event.altKey) return;
  const key = event.key.toLowerCase(), typing = event.target.matches("textarea, input:not([type=checkbox], [type=range])");
  if (event.ctrlKey || event.metaKey) {
    const action = { s: save, o: openDialog, ...(!typing && { z: event.shiftKey ? redo : undo, y: redo }) }[key];
    if (!action) return;
    action();
  } else if (isReplaying()) {
    if (key !== "escape") return;
    closeReplay();
  } else if (typing || event.target.matches("select")) {
    if (key !== "escape") return;
    byId("board").focus();
  } else if (key === "?") help();
  else if (!onKey(event)) return;
  event.preventDefault();
});
addEventListener("beforeunload", (event) => (isUnsent() || isBusy() || isHalfTyped()) && event.preventDefault());

// Everything is drawn with the library's icons, so it comes before the draft is heard.
const response = await fetch("call/library", { method: "POST", body: "{}" });
const { answer, notices } = await response.json();
state.library = answer;
notices.forEach((notice) => toast(notice));
makeToolBar();
poll();
