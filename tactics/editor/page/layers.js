// What is shown on the floor: a creature's senses, where to hide, or a heat map.
import { board, walker } from "./board.js";
import { call, latest, on, state } from "./link.js";
import { byId, html, offer, svg, write } from "./parts.js";

const LAYERS = {
  senses: "What the picked creature senses",
  hiding: "Where one can hide",
  walk: "Heat: where the party walks",
  hide: "Heat: where it hides",
  found: "Heat: where it is found",
  fall: "Heat: where it falls",
  none: "The map alone",
};
const label = html(document.createDocumentFragment(), "label", {}, "Show ");
const select = html(label, "select", { id: "layer" }), [meaning, scale] = ["meaning", "scale"].map(byId);
let shown = { battles: 0, when: 0 };

function clear(words = "") {
  board.under.replaceChildren();
  scale.replaceChildren();
  write(meaning, words);
}

const refresh = latest(async (overtaken) => {
  const kind = select.value, piece = walker()?.name ?? "";
  if (kind in tacticsShades.LAYERS) {
    const { answer } = state.news.odds?.battles ? await call("heat", {}, true) : {};
    shown = { battles: answer?.battles ?? 0, when: Date.now() };
    if (select.value !== kind) return;
    if (!answer) return clear();
    const squares = answer.heat[kind], [title, deed] = tacticsShades.LAYERS[kind];
    tacticsShades.draw(board.under, scale, squares, tacticsShades.busiest(squares), answer.battles);
    return write(meaning, squares.length ? `${title}, per 100 battles` : `Nobody ${deed} in any battle.`);
  }
  if (kind === "none" || (kind === "senses" && !piece)) return clear(kind === "none" ? "" : "Pick a guard to see what it sees and hears.");
  const { answer } = !state.draft.drawn ? {} : await call("overlay", { kind, piece }, true);
  if (overtaken()) return;
  clear(answer?.title);
  for (const [colour, words, d] of answer?.bands ?? []) {
    svg(board.under, "path", { class: "band", fill: colour, d });
    const entry = html(scale, "li");
    html(entry, "i", { style: `background: ${colour}` });
    entry.append(words);
  }
});

offer(select, Object.entries(LAYERS), "senses");
select.addEventListener("change", refresh);
on("stage", () => board.stage.bar.append(label));
on("draft", () => ((shown = { battles: -1, when: 0 }), refresh()));
on("pick", () => select.value in tacticsShades.LAYERS || refresh());
on("news", () => {
  const { battles, done } = state.news.odds ?? {};
  if (select.value in tacticsShades.LAYERS && battles && battles !== shown.battles && (done || !shown.battles || Date.now() - shown.when > 1500)) refresh();
});
