// A form, from the fields that the editor made of the schema. Any key without words here still shows.
import { chooseCreature, creatureName } from "./creatures.js";
import { edit, state } from "./link.js";
import { askForSquare } from "./controls.js";
import { button, capital, html, offer, write } from "./parts.js";

const WORDS = {
  id: "Id", agent: "Script", hp: "Hit points", ac: "Armour class", light: "Carries a light", keys: "Keys",
  locked: "DC to pick", force: "DC to force", secret_dc: "DC to find it", loot_dc: "DC to find the loot",
  bright: "Bright to (ft)", dim: "Dim to (ft)", speed: "Speed (ft)", follow: "Follows", follow_gap: "Keeps behind (ft)",
  random_start: "Starts anywhere on its round", arrives_after: "Rounds after the alarm", view_angle: "Cone of sight (°)",
  distracted: "Chance distracted", chain: "Chain (ft)", kind: "Aim", fail_on: "Fails on", knows: "The party knows",
  escape: "Who must get out", max_rounds: "Most rounds", ambient: "Light", do: "Does", wait: "Then waits (rounds)",
  until: "First waits until", to: "To the square", after_loot: "On the way out", at_most: "Waits at most",
};
// These come first, and the rest are folded away. A kind that is not here shows all its fields.
const FIRST = {
  unit: ["name", "creature", "agent", "team", "stealth", "perception", "hp", "ac", "light", "asleep", "distracted", "follow", "random_start"],
  door: ["locked", "force", "secret_dc", "keys"],
  stop: ["until", "do", "to", "target", "spell", "wait", "after_loot"],
  objective: ["kind", "target", "fail_on", "knows", "loot_dc"],
};
const wordsFor = (key) => WORDS[key] ?? capital(key.replaceAll("_", " ").replace(/\bdc\b/, "DC"));
const awaited = (written) =>
  written.replace(/^clear$/, "the way is clear").replace(/^{ passed = "(.*)" }$/, "$1 has passed").replace(/^{ signal = "(.*)" }$/, "$1 signals");
const shapeOf = (fields) => fields.map((field) => [field.key, field.kind, field.kind === "choices" && field.choices, field.parts.map(shapeOf)]);

// Each makes a control, and gives the function that shows a field's value in it.
const CONTROLS = {
  flag(row, send) {
    const box = html(row, "input", { type: "checkbox" });
    box.addEventListener("change", () => send(box.checked));
    return ({ own, usual }) => (box.checked = [true, "true"].includes(own ?? usual));
  },
  text(row, send) {
    const input = html(row, "input", { type: "text", spellcheck: false, autocomplete: "off" });
    input.addEventListener("change", () => send((input.dataset.sent = input.value)));
    return ({ own, usual }) => {
      input.placeholder = usual ?? "";
      if (document.activeElement !== input || !isHalfTyped()) input.value = input.dataset.sent = own ?? "";
    };
  },
  choice(row, send, { key }) {
    if (key === "creature") {
      const made = button(row, "", () => chooseCreature(send));
      return ({ own }) => write(made, `${creatureName(String(own ?? ""))} ▾`);
    }
    const select = html(row, "select"), more = { agent: state.library.agents, rules: state.library.rules }[key] ?? [];
    select.addEventListener("change", () => send(select.value));
    return ({ own, usual, choices }) => {
      const all = [...new Set([...choices, ...more, own ?? usual].filter(Boolean).map(String))].map((name) => [name, key === "until" ? awaited(name) : name]);
      offer(select, usual || (own && ["team", "agent", "kind"].includes(key)) ? all : [["", "–"], ...all], String(own ?? usual ?? ""));
    };
  },
  square(row, send) {
    const pair = html(row, "span", { class: "pair" });
    const made = button(pair, "", () => askForSquare((square) => send(`[${square}]`)));
    const clear = button(pair, "✕", () => send(null), { "aria-label": "No square" });
    return ({ own }) => (write(made, own ?? "Choose"), (clear.disabled = !own));
  },
  choices(row, send, { choices }) {
    let held = [];
    const list = html(row, "span", { class: "ticks" });
    const boxes = choices.map((name) => {
      const box = html(html(list, "label"), "input", { type: "checkbox" });
      box.after(...tacticsWords(` ${name}`));
      box.addEventListener("change", () => send((held = box.checked ? [...held, name] : held.filter((each) => each !== name))));
      return box;
    });
    return ({ own, usual }) => {
      held = own ?? usual ?? [];
      boxes.forEach((box, n) => (box.checked = held.includes(choices[n])));
    };
  },
  group(row, send, field) {
    const shows = field.parts[0].map((part) => control(row, part, send));
    return ({ parts }) => shows.forEach((show, n) => show(parts[0][n]));
  },
  rows(row, send, field) {
    const shows = field.parts.map((parts, number) => {
      const box = html(row, "details", { class: "row" }), title = html(box, "summary");
      const each = parts.map((part) => control(box, part, (value, keys) => send(value, [number, ...keys])));
      button(box, "Remove", ({ detail }) => detail > 1 || send(null, [number]));
      return (now) => {
        each.forEach((show, n) => show(now[n]));
        write(title, ["name", "damage"].map((key) => now.find((part) => part.key === key)).map((part) => part.own ?? part.usual).join(", "));
      };
    });
    button(row, "Add", () => send(true, [field.parts.length]));
    return ({ parts }) => shows.forEach((show, n) => show(parts[n]));
  },
};

function control(parent, field, send) {
  const folded = ["choices", "group", "rows"].includes(field.kind);
  const row = html(parent, folded ? "details" : "label", { class: folded ? "fold" : "field", "data-key": field.key });
  html(row, folded ? "summary" : "span", { title: field.key }, wordsFor(field.key));
  const show = (CONTROLS[field.kind] ?? CONTROLS.text)(row, (value, keys = []) => send(value, [field.key, ...keys]), field);
  return (now) => (row.classList.toggle("own", now.own !== null), show(now));
}

export const isHalfTyped = (field = document.activeElement) => field.dataset.sent !== undefined && field.value !== field.dataset.sent;

// A control is kept until another piece is picked or its own shape changes, so typing is never interrupted.
export function showForm(parent, form) {
  const subject = form.name ? `${form.kind} ${state.picks}` : form.kind;
  const opened = [...parent.querySelectorAll("details[open]")].map((each) => each.dataset.key);
  if (parent.made?.subject !== subject) {
    parent.replaceChildren();
    const first = new Map((FIRST[form.kind] ?? []).map((key) => [key, html(parent, "div")]));
    const more = html(parent, first.size ? "details" : "div", { "data-key": "more" });
    if (first.size) html(more, "summary", {}, "More");
    more.open = opened.includes("more");
    parent.made = { subject, first, more, controls: new Map() };
  }
  const { made } = parent, { first, more, controls } = made;
  made.piece = form.name || form.kind;
  for (const [key, { slot }] of controls)
    if (!form.fields.some((field) => field.key === key)) slot.replaceChildren(), controls.delete(key);
  for (const field of form.fields) {
    const { key } = field, shape = JSON.stringify(shapeOf([field]));
    if (controls.get(key)?.shape !== shape) {
      const slot = controls.get(key)?.slot ?? first.get(key) ?? html(more, "div");
      slot.replaceChildren();
      const show = control(slot, field, (value, keys) => edit({ do: "fill", piece: made.piece, field: keys, value }));
      slot.firstChild.open = opened.includes(key) || (form.kind === "door" && key === "keys");
      controls.set(key, { shape, slot, show });
    }
    controls.get(key).show(field);
  }
}
