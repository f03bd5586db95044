// The tool bar, and each tool's options.
import { walker } from "./board.js";
import { chooseCreature, creatureName } from "./creatures.js";
import * as gestures from "./gestures.js";
import { edit, on, pick, state, tell } from "./link.js";
import { button, byId, capital, html, tile } from "./parts.js";

const { chosen } = gestures;
const sign = (d) => `<path class="glyph" d="${d}"/>`;
const SHAPES = { free: "Freehand", box: "Box", room: "Outline" };
const LEVELS = { bright: "", dim: "dim", dark: "dark", ambient: "" };

// Each has a key, a name, an icon, a gesture, a hint and any options.
export const TOOLS = {
  select: ["V", "Select", sign("M.3 .14v.62l.16-.14l.11 .24l.11-.05l-.11-.23h.21z"), gestures.select,
    "Drag a piece to move it. Click a creature, a door or a lamp to change it."],
  creature: ["C", "Creature", sign("M.5 .16a.15 .15 0 1 0 .001 0M.2 .84q0-.3 .3-.3t.3 .3z"), gestures.recruit, "Click to place one.", creatureOptions],
  route: ["R", "Route", sign("M.16 .78l.2-.46l.28 .32l.2-.44M.16 .78h.001M.84 .2h.001"), gestures.route, "", routeOptions],
  loot: ["L", "Loot", "loot", gestures.place("loot"), "Click to add loot. The party must carry all of it out."],
  exit: ["X", "Exit", "exit", gestures.place("exit"), "Click to add a way out."],
  lamp: ["A", "Lamp", "lamp", gestures.place("lamp"), "Click to add a lamp."],
  bell: ["B", "Bell", "bell", gestures.place("bell"), "Click to add an alarm bell."],
  paint: ["P", "Terrain", sign("M.16 .2h.68v.6h-.68zM.16 .5h.68M.5 .2v.3M.34 .5v.3M.66 .5v.3"), gestures.paint("brush"), "", brushOptions],
  light: ["I", "Light", sign("M.5 .18a.32 .32 0 1 0 .001 0v.64M.5 .34h.27M.5 .5h.32M.5 .66h.27"), gestures.paint("level"), "Lamps shine on top of it.", lightOptions],
  door: ["D", "Door", sign("M.28 .84v-.68h.44v.68M.16 .84h.68M.61 .52h.001"), gestures.door, "Click a wall, thick or thin, to cut a door in it."],
  wall: ["W", "Thin wall", sign("M.18 .8v-.36h.36v-.26h.3"), gestures.wall, "Drag from corner to corner. To remove one, select it."],
  stairs: ["S", "Stairs", sign("M.16 .8v-.2h.22v-.2h.22v-.2h.24"), gestures.stairs, "Click one end, and then the other."],
};
export let tool = "select";

export function use(name) {
  tool = name;
  for (const each of byId("tools").children) each.setAttribute("aria-pressed", each.value === name);
  byId("board").dataset.tool = name;
  if (["paint", "light"].includes(name)) pick("");
  showOptions();
  tell("tool");
}

function choices(parent, key, entries, label) {
  const group = html(parent, "span", { class: "choices", role: "group", "aria-label": label });
  return entries.map(([value, words, title]) => {
    const choose = () => {
      chosen[key] = value;
      for (const each of group.children) each.setAttribute("aria-pressed", each === made);
    };
    const made = button(group, words, choose, { "aria-pressed": chosen[key] === value, ...(title && { title }) });
    return made;
  });
}

function brushOptions(parent) {
  const { brushes } = state.draft.drawing;
  if (!brushes.some(([name]) => name === chosen.brush)) chosen.brush = "wall";
  choices(parent, "brush", brushes.map(([name, meaning]) => [name, capital([...name].length > 1 ? name : meaning), meaning]), "Terrain")
    .forEach((made, n) => made.prepend(tile(made, brushes[n][2], true)));
  choices(parent, "shape", Object.entries(SHAPES), "Shape");
}

function lightOptions(parent) {
  const levels = Object.entries(LEVELS);
  choices(parent, "level", levels.map(([name]) => [name, name === "ambient" ? "As the map" : capital(name)]), "Light")
    .forEach((made, n) => n < 3 && made.prepend(tile(made, levels[n][1] && `<path class="m-${levels[n][1]}" d="M0 0h1v1H0z"/>`, true)));
  choices(parent, "shape", Object.entries(SHAPES), "Shape");
}

function creatureOptions(parent) {
  const choose = (creature) => {
    chosen.creature = creature;
    if (/^(rogue|ranger|wizard|cleric|paladin)(-\d)?$/.test(creature)) chosen.party = true;
    else if (!creature.includes(".")) chosen.party = false;
    showOptions();
  };
  button(parent, `${creatureName(chosen.creature)} ▾`, () => chooseCreature(choose), { id: "creature", title: "Choose or import a creature" });
  choices(parent, "party", [[false, "With the guards"], [true, "In the party"]], "Side");
}

function routeOptions(parent) {
  const unit = walker();
  if (!unit) return void html(parent, "span", { class: "note" }, "Click the creature whose route you want to draw.");
  html(parent, "strong", {}, `${unit.title}: ${unit.intruder ? "the plan" : "the round"}`);
  button(parent, "Clear", () => edit({ do: "stop", unit: walker().name }));
  button(parent, "Done", () => use("select"), { class: "primary" });
  const walked = unit.intruder ? "It walks them once, and then goes for the objective." : "It walks them round and round.";
  html(parent, "span", { class: "note" }, `Click to add each stop. ${walked}`);
}

function showOptions() {
  const parent = byId("options"), [, , , , hint, options] = TOOLS[tool];
  const subject = JSON.stringify([tool, chosen.creature, chosen.party, tool === "route" && [walker()?.title, walker()?.intruder], state.draft.drawing?.brushes]);
  if (parent.dataset.subject === (parent.dataset.subject = subject)) return;
  parent.replaceChildren();
  if (state.draft.drawing) options?.(parent);
  if (hint) html(parent, "span", { class: "note" }, hint);
}

export function makeToolBar() {
  for (const [name, [key, words, icon]] of Object.entries(TOOLS)) {
    const made = button(byId("tools"), words, () => use(name), { value: name, title: `${words} (${key})`, "aria-keyshortcuts": key });
    made.prepend(tile(made, state.library.icons[icon] ?? icon));
  }
}

on("pick", () => tool === "route" && showOptions());
on("draft", (before) => {
  if (before?.file !== state.draft.file) use("select");
  else showOptions();
});
