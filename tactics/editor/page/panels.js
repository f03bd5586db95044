// The tabs; the cast and the picked piece; the heist's own forms; and the list of mistakes.
import { markOf, outline } from "./board.js";
import { goTo } from "./controls.js";
import { showForm } from "./forms.js";
import { call, edit, isBusy, latest, on, pick, picked, pieces, state, tell } from "./link.js";
import { button, byId, html, svg, token } from "./parts.js";
import { use } from "./tools.js";

const USUAL_DC = "15";
export let tab = "";

export function openTab(name) {
  tab = name;
  for (const each of byId("tabs").children) {
    each.setAttribute("aria-selected", each.value === name);
    byId(`tab-${each.value}`).hidden = each.value !== name;
  }
  document.body.dataset.tab = name;
  tell("tab");
}

function showRoster() {
  const roster = byId("roster");
  roster.replaceChildren();
  for (const [title, ours] of [["The party", true], ["Against them", false]]) {
    const side = pieces().filter((piece) => piece.kind === "unit" && piece.intruder === ours);
    html(roster, "h2", {}, title);
    const list = html(roster, "div", { class: "listing" });
    for (const unit of side) {
      const row = button(list, undefined, () => (pick(unit.name), goTo(unit.at), byId("board").focus()));
      token(svg(row, "svg", { viewBox: "-.6 -.6 1.2 1.2", class: "tile", "aria-hidden": true }), { intruder: ours, label: markOf(unit) });
      html(row, "b", {}, unit.title);
      html(row, "span", { class: "note" }, unit.creature.split("#").pop());
    }
    if (!side.length) html(list, "p", { class: "note" }, "Nobody yet. Add someone with the Creature tool.");
  }
}

function showHead(form) {
  const head = byId("picked-head"), focused = head.contains(document.activeElement) && document.activeElement.textContent;
  head.replaceChildren();
  const title = html(head, "div", { class: "bar-row" }), actions = html(head, "div", { class: "bar-row" });
  html(title, "h2", {}, form.title);
  button(title, "Remove", () => edit({ do: "remove", piece: form.name }).then(({ answer }) => pick(answer ?? state.picked)), { title: "Delete" });
  button(title, "✕", () => pick(""), { "aria-label": "Back to the cast", title: "Back to the cast (Esc)" });
  if (form.kind === "unit") button(actions, picked()?.intruder ? "Draw its plan" : "Draw its round", () => (use("route"), byId("board").focus()));
  if (form.kind === "door") {
    for (const [words, field, yes, no] of [["Locked", "locked", USUAL_DC, "0"], ["Secret", "secret_dc", USUAL_DC, "0"], ["Open", "closed", false, true]]) {
      const { own, usual } = form.fields.find((each) => each.key === field), is = (own ?? usual) !== no;
      button(actions, words, () => edit({ do: "fill", piece: form.name, field: [field], value: is ? no : yes }), { "aria-pressed": is });
    }
  }
  [...head.querySelectorAll("button")].find((each) => each.textContent === focused)?.focus();
}

const showPicked = latest(async (overtaken) => {
  const name = state.picked, { answer } = name && state.draft.drawn ? await call("form", { piece: name }, true) : {};
  if (overtaken()) return;
  [byId("picked").hidden, byId("roster").hidden] = [!answer, !!answer];
  if (!answer) return;
  showHead(answer);
  showForm(byId("picked-form"), answer);
  if (answer.kind === "wall") outline(answer);
});

const showHeist = latest(async () => {
  if (tab !== "heist" || !state.draft.drawn) return;
  for (const parent of document.querySelectorAll("[data-form]")) {
    const { answer } = await call("form", { piece: parent.dataset.form }, true);
    if (answer) showForm(parent, answer);
  }
  const { drawing, notes } = state.draft, assumed = byId("assumed");
  byId("size").hidden = drawing.imported;
  byId("size").querySelectorAll("input").forEach((input, axis) => input === document.activeElement || (input.value = drawing[axis ? "height" : "width"]));
  assumed.replaceChildren();
  for (const [title, lines] of [["Assumed of the map", drawing.assumed], ["Not played", notes]]) {
    if (lines.length) html(assumed, "h2", {}, title);
    for (const line of lines) html(assumed, "p", { class: "note" }, line);
  }
  byId("legend").replaceChildren();
  tacticsLegend.ofPlan(byId("legend"), { ...drawing, cast: [] });
});

function showMistakes() {
  const list = byId("mistakes");
  if (list.dataset.shown === (list.dataset.shown = JSON.stringify(state.draft.mistakes))) return;
  list.replaceChildren();
  for (const { words, grave, at, piece } of state.draft.mistakes) {
    const go = () => {
      if (pieces().some((each) => each.name === piece)) pick(piece), openTab("pieces");
      else openTab(["scenario", "objective", "map"].includes(piece) ? "heist" : "text");
      goTo(at);
    };
    button(html(list, "li", { class: grave ? "grave" : "" }), words, go);
  }
}

for (const each of byId("tabs").children) each.addEventListener("click", () => openTab(each.value));
byId("size").addEventListener("change", () => edit({ do: "resize", size: [...byId("size").querySelectorAll("input")].map((input) => Math.max(1, Math.round(input.value))) }));
on("tab", showHeist);
on("pick", () => (state.picked && tab !== "text" && openTab("pieces"), showPicked()));
on("draft", (before) => {
  if (before?.file !== state.draft.file) pick("");
  // After a change from elsewhere, what is half typed could land on another piece.
  const field = document.activeElement;
  if (before?.revision !== state.draft.revision && !isBusy() && field.dataset.sent !== undefined) field.value = field.dataset.sent;
  if (!before) openTab(state.draft.drawn ? "pieces" : "text");
  showRoster();
  showMistakes();
  showPicked();
  showHeist();
});
