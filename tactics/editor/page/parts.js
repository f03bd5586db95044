// Small parts of the page. Users' text goes in as text only.
export const { html, svg, path, letters, token } = tacticsMarks;
export const byId = (id) => document.getElementById(id);
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

export function write(node, text) {
  if (node.textContent !== text) node.replaceChildren(...tacticsWords(text));
}

export function button(parent, text, action, attributes = {}) {
  const made = html(parent, "button", { type: "button", ...attributes }, text);
  made.addEventListener("click", action);
  return made;
}

// `markup` is one square of the map, as the server draws it.
export function tile(parent, markup, floor = false) {
  const made = svg(parent, "svg", { viewBox: "0 0 1 1", class: "tile", "aria-hidden": true });
  made.innerHTML = (floor ? '<path class="m-floor" d="M0 0h1v1H0z"/>' : "") + markup;
  return made;
}

// An open list is left alone unless its entries have changed.
export function offer(select, entries, value) {
  if (select.dataset.entries !== JSON.stringify(entries)) {
    select.dataset.entries = JSON.stringify(entries);
    select.replaceChildren();
    for (const [key, words] of entries) html(select, "option", { value: key }, words);
  }
  if (select.value !== value) select.value = value;
}

// Inside a dialog, it is said there: the rest of the page is then behind it.
export function toast(words, grave = false) {
  if (grave && byId("dialog").open) return write(byId("dialog-fault"), words);
  const made = html(byId("toasts"), "p", { class: grave ? "grave" : "" }, words);
  for (const old of [...byId("toasts").children].slice(0, -3)) old.remove();
  setTimeout(() => made.remove(), 4000 + 40 * words.length);
  return made;
}

// Gives its body.
export function dialog(title) {
  const box = byId("dialog");
  box.replaceChildren();
  const head = html(box, "header");
  html(head, "h2", { id: "dialog-title" }, title);
  const body = html(box, "div");
  html(box, "p", { id: "dialog-fault", role: "alert" });
  button(head, "Close", closeDialog);
  if (!box.open) box.showModal();
  return body;
}

export const closeDialog = () => byId("dialog").close();

export function chooser(parent, words, accept, chosen) {
  const input = html(parent, "input", { type: "file", accept, multiple: "", hidden: "" });
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) chosen(files);
  });
  return button(parent, words, () => input.click(), { class: "primary" });
}
