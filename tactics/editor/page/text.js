// The scenario's text, for whatever no tool or form reaches.
import { isHalfTyped } from "./forms.js";
import { change, on, state } from "./link.js";
import { openTab } from "./panels.js";
import { byId, closeDialog, toast } from "./parts.js";

const area = byId("text"), clash = byId("text-clash");
let base = null, file, timer; // the text that the typing began from, until the editor has the typing

export const isUnsent = () => base !== null;
export const newestText = () => (isUnsent() ? area.value : state.draft.text);

async function sendText() {
  clearTimeout(timer);
  if (!isUnsent() || !clash.hidden) return;
  let text;
  // If the draft has moved on, the editor is told of a revision that it must refuse.
  const { refusal } = await change("retype", () => ({ text: (text = area.value), ...(base !== null && base !== state.draft.text && { revision: -1 }) }));
  if (refusal) clash.hidden = base === null || base === state.draft.text;
  else base = area.value === text ? null : state.draft.text;
}

// Whether all that was typed, here or in a field, is on its way to the editor. If not, it says so.
export async function settle() {
  const field = document.activeElement;
  if (isHalfTyped()) field.blur(), field.focus();
  await sendText();
  if (!isUnsent()) return true;
  closeDialog();
  openTab("text");
  toast("What you typed here has not been taken. Settle that first.", true);
  return false;
}

area.addEventListener("input", () => {
  if (!isUnsent()) ({ text: base, file } = state.draft);
  clearTimeout(timer);
  timer = setTimeout(sendText, 600);
});
area.addEventListener("blur", sendText);
byId("text-mine").addEventListener("click", () => ((clash.hidden = true), (base = state.draft.text), sendText()));
byId("text-theirs").addEventListener("click", () => ((clash.hidden = true), (base = null), (area.value = state.draft.text)));
on("draft", () => {
  byId("text-mine").hidden = file !== state.draft.file; // another tab has opened another scenario
  if (isUnsent() || area.value === state.draft.text) return;
  const { scrollTop, selectionStart } = area;
  Object.assign(area, { value: state.draft.text, selectionStart, selectionEnd: selectionStart, scrollTop });
});
