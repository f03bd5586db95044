// The odds as they sharpen, how they are played, and a replay in place of the map.
import { call, on, state } from "./link.js";
import { button, byId, capital, html, offer, toast, write } from "./parts.js";
import { tab } from "./panels.js";

const LEVELS = { uncased: "Careful", cased: "Has cased it" };
const ROUGH = 20; // battles
const count = (number) => number.toLocaleString("en");
let shown = "";

function showOdds() {
  const { odds } = state.news, { on_disk: onDisk } = state.draft, panel = byId("odds");
  if (shown === (shown = JSON.stringify([odds, onDisk, tab]))) return;
  // The last figures stay until there are new ones, and all are faint until they mean something.
  panel.classList.toggle("rough", odds?.battles < ROUGH && !odds.done);
  panel.dataset.battles = odds?.battles ?? 0;
  panel.dataset.done = !!odds?.done;
  for (const each of byId("replays").querySelectorAll("button")) each.disabled = !odds?.battles;
  if (!odds?.battles) {
    if (!odds) {
      for (const id of ["figures", "endings", "tab-results"]) byId(id).replaceChildren();
      html(byId("figures"), "p", {}, "No odds until what is listed below is mended. You can go on editing.");
    }
    return write(byId("sample"), odds ? odds.fault || "Playing…" : "");
  }
  byId("figures").replaceChildren();
  for (const { name, heading, figure, interval, change } of odds.leading) {
    const box = html(byId("figures"), "div", { "data-metric": name });
    html(box, "span", { class: "note" }, heading);
    html(box, "b", {}, figure);
    html(box, "span", { class: "note", title: "The 95% interval" }, interval);
    if (!change) continue;
    const title = `${change.words} points from the ${onDisk ? "saved" : "first"} version${change.sign ? "" : ", which may be chance"}`;
    html(box, "span", { class: change.sign ? "change real" : "change", title }, `${["▼", "≈", "▲"][change.sign + 1]} ${change.words.split(" ")[0]}`);
  }
  byId("endings").replaceChildren();
  for (const [name, words, share] of odds.endings)
    html(byId("endings"), "span", { class: name, style: `width: ${100 * share}%`, title: `${words}: ${(100 * share).toFixed(1)}%` });
  const battles = `${count(odds.battles)} battles${odds.battles < odds.most ? " so far" : ""}`;
  write(byId("sample"), odds.fault || battles + (odds.leading[0].change ? ` · change since ${onDisk ? "saved" : "opened"}` : ""));
  if (tab === "results") showResults(odds);
}

function showResults({ leading, endings, finds, warnings, command }) {
  const parent = byId("tab-results");
  if (!parent.children.length) {
    html(parent, "div");
    html(parent, "h2", {}, "To play these battles again");
    html(parent, "p", { class: "note" }, "Save, and then run:");
    html(parent, "code", { class: "flags", id: "command" });
    button(parent, "Copy", () => navigator.clipboard.writeText(byId("command").textContent).then(() => toast("Copied.")));
  }
  write(byId("command"), command);
  const body = parent.firstChild, rows = (title, entries) => {
    if (entries.length) html(body, "h2", {}, title);
    for (const [words, figure, kind] of entries) {
      const row = html(body, "div", { class: "reading" });
      if (kind) html(row, "i", { style: `background: ${getComputedStyle(byId("endings").querySelector(`.${kind}`)).backgroundColor}` });
      html(row, "span", {}, words);
      html(row, "span", { class: "note" }, figure);
    }
  };
  body.replaceChildren();
  rows("Points of change", leading.filter((each) => each.change).map(({ heading, change }) => [heading, change.words]));
  rows("How it ends", endings.map(([name, words, share]) => [words, `${(100 * share).toFixed(1)}%`, name]));
  for (const warning of warnings) html(body, "p", {}, warning);
  rows("Who finds them first", finds);
  html(body, "p", { class: "note" }, "Brackets hold 95% intervals.");
}

function showManner() {
  const { choices, levels, rules } = state.draft, select = (name) => byId("manner").querySelector(`[name=${name}]`);
  const own = choices.rules ? "" : rules;
  offer(select("rules"), [["", own || "As written"], ...state.library.rules.filter((name) => name !== own).map((name) => [name, name])], choices.rules);
  for (const side of ["party", "guards"]) {
    const entries = Object.entries(levels[side] ?? {}).map(([name, asWritten]) => [asWritten ? "" : name, LEVELS[name] ?? capital(name)]);
    offer(select(side), entries, entries.some(([name]) => name === choices[side]) ? choices[side] : "");
  }
}

export const isReplaying = () => !byId("replaying").hidden;

export function closeReplay() {
  if (!isReplaying()) return;
  [byId("replaying").hidden, byId("editing").hidden] = [true, false];
  byId("replay-viewer").replaceChildren();
  byId("board").focus();
}

async function replay(fields) {
  const { view } = state.draft, { answer } = await call("replay", fields);
  if (!answer || view !== state.draft.view) return;
  [byId("replaying").hidden, byId("editing").hidden] = [false, true];
  write(byId("replay-title"), `${capital(answer.outcome)} in round ${answer.rounds}, under ${answer.rules}`);
  byId("replay-number").value = answer.battle;
  window.tacticsReplay(byId("replay-viewer"), answer, state.draft.drawing);
  byId("replay-viewer").firstChild.focus({ preventScroll: true, focusVisible: false });
}

byId("manner").addEventListener("change", ({ target }) => call("choose", { choices: { ...state.draft.choices, [target.name]: target.value } }));
byId("replays").addEventListener("click", ({ target }) => target.value && replay({ kind: target.value }));
byId("replay-number").addEventListener("change", ({ target }) => replay({ battle: Math.max(0, Math.round(target.value)) }));
byId("replay-close").addEventListener("click", closeReplay);
on("news tab", () => state.news.view && showOdds());
on("tool pick", closeReplay);
on("draft", (before) => {
  showManner();
  if (before?.revision !== state.draft.revision || before.rules !== state.draft.rules) closeReplay();
});
