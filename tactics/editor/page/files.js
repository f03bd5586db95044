// Saving and exporting, and the banners that say when work is at risk.
import { change, on, state } from "./link.js";
import { button, byId, closeDialog, dialog, html, toast, write } from "./parts.js";
import { isUnsent, newestText, settle } from "./text.js";

export async function save(fields = {}) {
  if (!(await settle())) return false;
  const { refusal } = await change("save", fields), grave = state.draft.mistakes.some((mistake) => mistake.grave);
  if (!refusal) toast(`Saved ${state.draft.file}.${grave ? " It will not run until its mistakes are mended." : ""}`);
  return !refusal;
}

export function saveAs() {
  const form = html(dialog("Save under another name"), "form", { class: "bar-row" });
  const name = html(form, "input", { type: "text", value: state.draft.file, required: "", "aria-label": "File name" });
  html(form, "button", { class: "primary" }, "Save");
  html(form.parentNode, "p", { class: "note" }, "It goes in the same folder, and replaces no file.");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await save(name.value === state.draft.file ? {} : { name: name.value })) closeDialog();
  });
  name.focus();
  name.setSelectionRange(0, name.value.lastIndexOf("."));
}

export async function exportDialog() {
  if (!(await settle())) return;
  const body = dialog("Export a report"), { odds, advised } = state.news, { edited, on_disk: onDisk, file } = state.draft;
  const saves = edited || !onDisk ? ` ${file} is saved first, so that the report can be reproduced.` : "";
  html(body, "p", { class: "note" }, `One page that works offline, with charts, heat maps and replays.${saves}`);
  const list = html(body, "div", { class: "listing" });
  for (const [kind, title, about, ready] of [
    ["run", "These odds", odds?.done ? "As they are shown" : "As they stand. They are still sharpening", odds],
    ["compare", "Every ruleset", "The same heist under each, which takes longer", odds],
    ["advise", "The advice", advised?.current ? "The ways in, and what to change" : "Ask for advice on this version first", advised?.current],
  ]) {
    const row = button(list, undefined, async () => (await change("export", { kind })).refusal || closeDialog());
    html(row, "b", {}, title);
    html(row, "span", { class: "note" }, odds ? about : "Mend the mistakes first");
    row.disabled = !ready;
  }
}

function download() {
  const href = URL.createObjectURL(new Blob([newestText()], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: state.draft.file }).click();
}

function showStanding() {
  const { file, edited, on_disk: onDisk, clash, unkept, resume, undo, redo } = state.draft;
  write(byId("file"), file);
  document.title = `${edited ? "• " : ""}${file} · tactics`;
  write(byId("standing"), !onDisk ? "Not saved yet" : edited ? "Unsaved changes" : clash ? "Changed on disk" : "Saved");
  byId("standing").classList.toggle("unsaved", edited || !onDisk);
  byId("save").classList.toggle("primary", edited || !onDisk);
  [byId("undo").disabled, byId("redo").disabled] = [!undo, !redo];

  const banner = (id, shown, words, buttons) => {
    byId(id)?.remove();
    if (!shown) return;
    const made = html(byId("banners"), "p", { id, class: "banner" }, `${words} `);
    for (const [name, action] of Object.entries(buttons)) button(made, name, action);
  };
  banner("clash", clash, `${file} was changed on disk, and differs from what is here. Nothing has been overwritten.`, {
    "Load that version": () => change("load").then(({ refusal }) => refusal || toast("Loaded. Undo brings yours back.")),
    "Save mine over it": () => save({ over: clash }),
    "Save mine as a copy": saveAs,
  });
  banner("unkept", unkept, `Unsaved work will not outlast the editor: its folder ${unkept}.`, { "Download the text": download });
  const kept = unkept ? "" : isUnsent() ? " Your work is kept, but for what you last typed." : " Your work is kept.";
  banner("stopped", state.stopped, `The editor has stopped.${kept} To go on, run: ${resume}`, { "Download the text": download });
}

byId("text").addEventListener("input", () => state.stopped && showStanding());
on("draft stopped", () => state.draft && showStanding());
