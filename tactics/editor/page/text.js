// The scenario's text, for whatever no tool or form reaches.
import { change, on, state } from "./link.js";
import { byId } from "./parts.js";

const area = byId("text"), clash = byId("text-clash");
let base = null, timer; // the text that the typing began from, until the editor has the typing

export const isUnsent = () => base !== null;
export const newestText = () => (isUnsent() ? area.value : state.draft.text);

export async function sendText() {
  clearTimeout(timer);
  if (!isUnsent() || !clash.hidden) return;
  let text;
  // If the draft has moved on, the editor is told of a revision that it must refuse.
  const { refusal } = await change("retype", () => ({ text: (text = area.value), ...(base !== null && base !== state.draft.text && { revision: -1 }) }));
  if (refusal) clash.hidden = base === state.draft.text;
  else base = area.value === text ? null : state.draft.text;
}

area.addEventListener("input", () => {
  base ??= state.draft.text;
  clearTimeout(timer);
  timer = setTimeout(sendText, 600);
});
area.addEventListener("blur", sendText);
byId("text-mine").addEventListener("click", () => ((clash.hidden = true), (base = state.draft.text), sendText()));
byId("text-theirs").addEventListener("click", () => ((clash.hidden = true), (base = null), (area.value = state.draft.text)));
on("draft", () => {
  if (isUnsent() || area.value === state.draft.text) return;
  const { scrollTop, selectionStart } = area;
  Object.assign(area, { value: state.draft.text, selectionStart, selectionEnd: selectionStart, scrollTop });
});
