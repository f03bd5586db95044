"use strict";
// The parts of a report that switch: heat maps, what found them, and the choice of replay.
(() => {
  const data = window.tacticsData;
  const chosen = { batch: "0", layer: "walk", replay: "success" };
  const byId = (id) => document.getElementById(id);
  const batch = () => data.batches[chosen.batch];

  async function showReplay() {
    const replay = batch().replays[chosen.replay];
    const viewer = byId("replay-viewer");
    let recording;
    if (replay) {
      const bytes = Uint8Array.from(atob(replay.gzip), (letter) => letter.charCodeAt(0));
      const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
      recording = await new Response(stream).json();
      if (replay !== batch().replays[chosen.replay]) return; // another was chosen meanwhile
    }
    if (replay) window.tacticsReplay(viewer, recording, data.maps[batch().map]);
    else viewer.replaceChildren();
    byId("replay-caption").textContent = replay?.caption ?? `No battle was a ${chosen.replay}.`;
  }

  function show(key) {
    for (const button of buttons) button.setAttribute("aria-pressed", chosen[button.dataset.key] === button.value);
    for (const part of document.querySelectorAll("[data-batch]")) part.hidden = part.dataset.batch !== chosen.batch;
    if (key !== "replay") showHeat(batch(), chosen.layer);
    if (key !== "layer") showReplay();
  }

  const showHeat = tacticsHeat(data);
  const buttons = document.querySelectorAll(".switch [data-key]");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      chosen[button.dataset.key] = button.value;
      show(button.dataset.key);
    });
  }
  if (!batch().replays.success) chosen.replay = "failure";
  show("batch");
})();
