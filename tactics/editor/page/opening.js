// Starting on a map, a picture or a blank grid, and opening another scenario.
import { call, change, state, upload } from "./link.js";
import { button, byId, chooser, closeDialog, dialog, html, toast } from "./parts.js";
import { settle } from "./text.js";

const MAPS = [".dd2vtt", ".uvtt", ".df2vtt", ".tmx", ".tmj", ".map", ".json"];
const COMPANIONS = [".png", ".jpg", ".jpeg", ".webp", ".tsx", ".tsj", ".tx", ".tj"];

async function opening(work) {
  const waiting = html(byId("dialog"), "p", { class: "waiting" }, "Opening… On a new map, a fair watch is found by playing it.");
  const { edited, file } = state.draft, { refusal } = await work();
  waiting.remove();
  if (refusal) return;
  closeDialog();
  if (edited && file !== state.draft.file) toast(`Your unsaved work on ${file} is kept, under New or open.`);
}

async function startOn(map, companions = []) {
  for (const file of companions) {
    const reply = await upload(file, "companion");
    if (reply.refusal) return reply;
  }
  const reply = await upload(map, "map");
  return reply.refusal ? reply : change("open", { name: reply.answer.name });
}

// A picture alone becomes a Universal VTT map with no walls, for the GM to draw them on.
async function askForScale(file) {
  const picture = new Image(), reader = new FileReader();
  await new Promise((read) => ((reader.onloadend = read), reader.readAsDataURL(file)));
  picture.src = reader.result;
  if (!(await picture.decode().then(() => true, () => false))) return toast(`${file.name} is neither a map nor a picture.`, true);
  const body = dialog("How large is it?");
  body.append(Object.assign(picture, { className: "preview", alt: "" }));
  const form = html(body, "form", { class: "bar-row" });
  const across = html(html(form, "label", {}, "Squares of 5 ft across "), "input", { type: "number", min: 4, max: 1000, required: "" });
  html(form, "button", { class: "primary" }, "Start");
  html(body, "p", { class: "note" }, "A picture has no walls. Draw them with the Thin wall and Door tools.");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const pixels = picture.naturalWidth / across.value, size = { x: +across.value, y: picture.naturalHeight / pixels };
    const resolution = { map_origin: { x: 0, y: 0 }, map_size: size, pixels_per_grid: Math.max(1, Math.round(pixels)) };
    const map = { format: 0.3, resolution, line_of_sight: [], portals: [], lights: [], image: reader.result.split(",")[1] };
    opening(() => startOn(new File([JSON.stringify(map)], file.name.replace(/\.\w+$/, ".uvtt"))));
  });
  across.focus();
}

function importMap(files) {
  const rank = ({ name }) => (/^fvtt-Actor-/.test(name) ? -1 : MAPS.findIndex((ending) => name.toLowerCase().endsWith(ending)));
  const [map] = files.filter((file) => rank(file) >= 0).sort((a, b) => rank(a) - rank(b));
  return map ? opening(() => startOn(map, files.filter((file) => file !== map))) : askForScale(files[0]);
}

export async function openDialog() {
  if (!(await settle())) return;
  const { answer } = await call("files");
  if (!answer) return;
  const body = dialog("New or open");
  html(body, "h3", {}, "Start on your own map");
  html(body, "p", { class: "note" }, "Universal VTT from Dungeondraft and others, a Foundry scene, a Tiled map or just a picture. Choose any pictures and tilesets with the map. They are copied into this folder.");
  chooser(body, "Import a map", [...MAPS, ...COMPANIONS].join(), importMap).focus();
  html(body, "h3", {}, "Start on a blank one");
  const form = html(body, "form", { class: "bar-row" });
  const sides = [["Width", 30], ["Height", 20]].map(([name, value]) =>
    html(html(form, "label", {}, `${name} `), "input", { type: "number", min: 6, max: 1000, required: "", value }));
  html(form, "button", {}, "Create");
  form.addEventListener("submit", (event) => (event.preventDefault(), opening(() => change("blank", { size: sides.map((side) => +side.value) }))));
  for (const [key, title] of Object.entries({ unsaved: "Unsaved work", scenarios: "Scenarios in this folder", maps: "Maps in this folder", bundled: "A copy of a bundled scenario" })) {
    const names = answer[key].filter((name) => name !== state.draft.file);
    if (!names.length) continue;
    html(body, "h3", {}, title);
    const row = html(body, "div", { class: "bar-row" });
    for (const name of names) button(row, name, () => opening(() => change("open", { name })));
  }
}
