// The tabs; the cast and the picked piece; the heist's own forms; and the list of mistakes.
import { markOf, outline } from "./board.js";
import { goTo } from "./controls.js";
import { isHalfTyped, showForm } from "./forms.js";
import { call, edit, latest, on, pick, picked, pieces, remove, state, tell } from "./link.js";
import { button, byId, html, svg, token, write } from "./parts.js";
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

// The buttons stay as they are, or one that was pressed as a field was left would miss its click.
let shown;
const DOOR_STATES = [["Locked", "locked", USUAL_DC, "0"], ["Secret", "secret_dc", USUAL_DC, "0"], ["Open", "closed", false, true]];
const doorButtons = DOOR_STATES.map(([words, field, yes, no]) => {
  const holds = () => shown.fields.some(({ key, own, usual }) => key === field && (own ?? usual) !== no);
  const flip = () => edit(() => ({ do: "fill", piece: shown.name, field: [field], value: holds() ? no : yes }));
  return [button(byId("door-states"), words, flip), holds];
});

function showHead(form) {
  shown = form;
  write(byId("picked-title"), form.title);
  write(byId("draw-route"), picked()?.intruder ? "Draw its plan" : "Draw its round");
  byId("draw-route").hidden = form.kind !== "unit";
  byId("door-states").hidden = form.kind !== "door";
  for (const [made, holds] of doorButtons) made.setAttribute("aria-pressed", holds());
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
  byId("size").querySelectorAll("input").forEach((input, axis) => byId("size").contains(document.activeElement) || (input.value = drawing[axis ? "height" : "width"]));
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
byId("size").addEventListener("submit", (event) => {
  event.preventDefault();
  edit({ do: "resize", size: [...event.target.querySelectorAll("input")].map((input) => +input.value) });
});
byId("remove").addEventListener("click", ({ detail }) => detail > 1 || remove(shown.name));
byId("unpick").addEventListener("click", () => pick(""));
byId("draw-route").addEventListener("click", () => (use("route"), byId("board").focus()));
on("refused", showPicked);
on("tab", showHeist);
on("pick", () => (state.picked && tab !== "text" && openTab("pieces"), showPicked()));
on("draft", (before) => {
  if (before?.file !== state.draft.file) pick("");
  // If its piece has gone, what is half typed would land on the next.
  if (!state.picked && isHalfTyped() && byId("picked").contains(document.activeElement)) document.activeElement.value = document.activeElement.dataset.sent;
  if (!before) openTab(state.draft.drawn ? "pieces" : "text");
  showRoster();
  showMistakes();
  showPicked();
  showHeist();
});
