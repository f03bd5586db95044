// Choosing a creature: a bundled one, one that is in the cast, or one from a file.
import { pieces, state, upload } from "./link.js";
import { button, capital, chooser, closeDialog, dialog, html } from "./parts.js";

const MOST = 200; // rows at once. A bestiary may hold thousands
let imported = [];

export const creatureName = (creature) => capital(creature.slice(creature.indexOf("#") + 1));

export function chooseCreature(choose) {
  const body = dialog("Choose a creature"), bar = html(body, "div", { class: "bar-row" });
  const search = html(bar, "input", { type: "search", placeholder: "Search", "aria-label": "Search" });
  chooser(bar, "Import a file", ".json,.txt,.md,.toml", async (files) => {
    for (const file of files) imported = [...((await upload(file, "creatures")).answer?.creatures ?? []), ...imported];
    show();
    search.focus();
  });
  html(body, "p", { class: "note" }, "A Foundry actor; monsters from Open5e, 5etools or 5e-database; a pasted stat block; or a creature file. It is copied into the scenario's folder.");
  const list = html(body, "div", { class: "listing" });

  function show() {
    const own = [...imported, ...pieces().map((piece) => piece.creature).filter((name) => name?.includes("."))];
    const all = [...[...new Set(own)].map((name) => [name, `From ${name.split("#")[0]}`]), ...state.library.creatures];
    const wanted = search.value.trim().toLowerCase(), rank = ([name]) => creatureName(name).toLowerCase().includes(wanted) ? (creatureName(name).length === wanted.length ? 0 : 1) : 2;
    const found = all.filter((entry) => entry.join(" ").toLowerCase().includes(wanted)).sort((a, b) => rank(a) - rank(b));
    list.replaceChildren();
    for (const [name, about] of found.slice(0, MOST)) {
      const row = button(list, undefined, () => (closeDialog(), choose(name)));
      html(row, "b", {}, creatureName(name));
      html(row, "span", { class: "note" }, about);
    }
    if (!found.length || found.length > MOST) html(list, "p", { class: "note" }, found.length ? `${found.length - MOST} more. Search for them.` : "None has that name.");
  }

  search.addEventListener("input", show);
  search.addEventListener("keydown", (event) => event.key === "Enter" && (event.preventDefault(), list.querySelector("button")?.click()));
  show();
  search.focus();
}
