// Long work's progress, and the advice: each way drawn on the map, and each change applied by a click.
import { board, reveal } from "./board.js";
import { call, change, on, state } from "./link.js";
import { openTab, tab } from "./panels.js";
import { button, byId, html, svg, toast, write } from "./parts.js";

const list = byId("advice"), opening = list.firstChild;
let advised = 0, ended = null, chosen = null;

function mark(entry = chosen) {
  if (!board.stage) return;
  board.hints.replaceChildren();
  const size = tacticsWays.sizeOn(state.draft.drawing);
  if (tab !== "advice" || !entry) return;
  if (entry.way) tacticsWays.draw(board.hints, entry.way, size);
  if (entry.at) svg(tacticsWays.pin(board.hints, entry.at, "hint", size), "circle", { r: 0.9 });
}

function card(entry) {
  const box = html(list, "article", { class: "card", tabindex: 0 });
  html(box, "b", {}, entry.title);
  for (const line of entry.lines) html(box, "p", { class: "note" }, line);
  const choose = () => {
    for (const each of list.querySelectorAll(".card")) each.classList.toggle("chosen", each === box);
    mark((chosen = entry));
  };
  box.addEventListener("focusin", () => (choose(), entry.at && reveal(entry.at)));
  box.addEventListener("pointerenter", () => mark(entry));
  box.addEventListener("pointerleave", () => mark());
  if (entry.number !== null)
    button(box, entry.way ? "Make this the plan" : "Apply", async () => {
      if (!(await change("apply", { number: entry.number })).refusal) toast("Applied. Undo takes it back.");
    });
  if (!chosen) choose();
}

async function showAdvice() {
  const { answer } = await call("advice");
  if (!answer) return;
  list.replaceChildren();
  chosen = null;
  html(list, "p", { id: "outdated", class: "banner", hidden: "" }, "These figures are for an earlier version.");
  for (const line of answer.opening) html(list, "p", {}, line);
  for (const [title, entries] of answer.groups) {
    html(list, "h2", {}, title);
    entries.forEach(card);
  }
  for (const line of answer.closing) html(list, "p", { class: "note" }, line);
}

function onEnd({ title, fault, report }) {
  if (fault) return toast(`The ${title} failed: ${fault}`, true);
  if (report) {
    byId("report")?.remove();
    const banner = html(byId("banners"), "p", { id: "report", class: "banner good" }, `Wrote ${report} beside the scenario. `);
    const href = `reports/${encodeURIComponent(report)}`;
    html(banner, "a", { href, target: "_blank", rel: "noopener" }, "Open the report");
    button(banner, "Dismiss", () => banner.remove());
  } else if (state.news.advised?.id !== advised && state.news.advised && tab !== "advice") {
    button(toast("The advice is ready. "), "Show it", () => openTab("advice"));
  }
}

on("news", () => {
  const { errand, odds, advised: now } = state.news, bar = byId("errand");
  bar.hidden = !errand?.running;
  byId("advise").disabled = !odds || !!errand?.running;
  if (errand?.running) {
    write(bar.firstChild, errand.title === "advice" ? "Looking for advice" : "Writing the report");
    bar.querySelector("progress").value = errand.share;
  }
  const finished = errand ? errand.number - errand.running : 0;
  if (ended !== null && finished > ended) onEnd(errand);
  ended = finished;
  if (advised !== (advised = now?.id ?? 0)) now ? showAdvice() : (list.replaceChildren(opening), mark((chosen = null)));
  if (byId("outdated")) byId("outdated").hidden = now.current;
});
on("tab stage", () => mark());
byId("errand").querySelector("button").addEventListener("click", () => call("stop"));
byId("advise").addEventListener("click", () => {
  const target = byId("target");
  if (target.reportValidity()) change("advise", { target: target.value === "" ? null : target.value / 100 });
});
