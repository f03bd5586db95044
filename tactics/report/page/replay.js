"use strict";
// The replay viewer. docs/reports.md describes the recording. The users' text goes in as text only.
(() => {
  const GM = -1, LOCATED = 4;
  const TURN = -1, NOBODY = -2; // whom the camera follows, if not one creature
  const CRAMPED = 14, ROOMY = 22; // pixels a square
  const LEAF = 1000; // lines. The log holds two leaves, since a browser chokes on a long battle's
  const WAYS = [0, 90, 180, 270, 45, 135, 225, 315];
  const { SHAPES, RADII, html, svg, path, letters, token, reach, outline } = tacticsMarks;
  const timers = new WeakMap();

  window.tacticsReplay = (element, recording, ground) => {
    clearTimeout(timers.get(element));
    element.replaceChildren();
    if (recording.format !== 1) return void html(element, "p", {}, "This replay needs a newer viewer.");
    const { units, frames, width, height, first_find: find } = recording;
    const last = frames.length - 1, now = { viewer: GM, state: {} };
    let at = -1, playing = false, lines = [], nodes = [], opened = -1, followed = -1;

    const root = html(element, "div", { class: "rp", tabindex: 0, role: "group", "aria-label": "Replay" });
    const top = html(root, "div", { class: "rp-bar" });
    const viewpoint = html(html(top, "label", {}, "As known to "), "select", { class: "rp-viewpoint" });
    html(viewpoint, "option", { value: GM }, "the GM (everything)");
    for (const team of new Set(units.map((unit) => unit.team))) {
      const group = html(viewpoint, "optgroup", { label: team });
      units.forEach((unit, index) => unit.team === team && html(group, "option", { value: index }, unit.name));
    }
    const camera = html(html(top, "label", {}, "Follow "), "select", { class: "rp-camera" });
    html(camera, "option", { value: TURN }, "the turn");
    html(camera, "option", { value: NOBODY }, "nobody");
    units.forEach((unit, index) => html(camera, "option", { value: index }, unit.name));
    camera.value = Math.max(TURN, units.findIndex((unit) => unit.intruder));
    camera.addEventListener("change", () => draw());

    const stage = tacticsStage(root, ground, ground.bare, "The map"), { map } = stage;
    map.classList.add("rp-map");
    const senses = stage.toggle("Senses", draw), guesses = stage.toggle("Guesses", draw);
    const alarm = html(stage.bar, "strong", { class: "rp-alarm" });
    const clock = html(stage.bar, "strong", { class: "rp-clock" });
    const shade = svg(map, "g"), areas = svg(map, "g");
    map.querySelector(".m-grid, .m-picture")?.after(shade, areas); // under the walls
    const overlay = svg(map, "svg", { width, height }); // clips the radii
    const tags = svg(map, "g");
    const pieces = svg(map, "g");
    if (stage.square() < CRAMPED) stage.zoomTo(ROOMY);

    const controls = html(root, "div", { class: "rp-bar" });
    const button = (parent, text, name, action) => {
      const made = html(parent, "button", { type: "button", title: name, "aria-label": name }, text);
      made.addEventListener("click", action);
      return made;
    };
    button(controls, "« Round", "Previous round", () => jump(seek(-1, isRound)));
    button(controls, "‹ Step", "Step back", () => jump(seek(-1, matters)));
    const play = button(controls, "Play", "Play", () => setPlaying(!playing));
    play.className = "rp-play";
    button(controls, "Step ›", "Step forward", () => jump(seek(1, matters)));
    button(controls, "Round »", "Next round", () => jump(seek(1, isRound)));
    const slider = html(controls, "span", { class: "rp-slider" });
    const scrub = html(slider, "input", { type: "range", min: 0, max: last, "aria-label": "Time" });
    const speed = html(controls, "select", { "aria-label": "Speed" });
    for (const times of [0.5, 1, 2, 4, 8]) html(speed, "option", { value: times }, `${times}×`);
    speed.value = 1;
    const caption = html(root, "p", { class: "rp-caption", role: "status" });
    const why = html(root, "p", { class: "rp-find" });
    if (find) {
      html(slider, "i", { class: "rp-find-mark", style: `--at: ${find.frame / last}` });
      button(why, `First find: round ${find.round}`, "First find", () => jump(find.frame));
      html(why, "span", {}, find.reason);
    }
    const panes = html(root, "div", { class: "rp-panes" });
    const roster = html(panes, "ul", { class: "rp-roster", "aria-label": "Creatures" });
    const log = html(panes, "ol", { class: "rp-log", "aria-label": "Log", tabindex: 0 });
    tacticsLegend.ofReplay(root, recording, ground);
    html(root, "p", { class: "rp-help" },
      "Radii are the chosen creature's, or those of whoever has the turn, as on open ground: walls and doors cut them short. Keys: Space plays, ← and → step, " +
      "with Shift by a round, Home and End jump, F goes to the first find, V changes the viewpoint.");

    const { get, believed, friendly, present, heeds, place, spanOf, atWork, ours, foe, wording, matters, figure } =
      tacticsViewpoint(recording, now);
    const centre = (square, span) => [(square % width) + span / 2, Math.floor(square / width) + span / 2];
    const put = (parent, square, span = 1) => svg(parent, "g", { transform: `translate(${centre(square, span)})` });
    const rung = () => heeds() && get("alarm");
    const isRound = (frame) => frame.kind === "round";

    // Drawing

    function drawLight() {
      const glows = units.flatMap((_, index) =>
        friendly(index) || (heeds() && foe(now.viewer, index).now && foe(now.viewer, index).level >= LOCATED) ? get("glow", index) : []);
      const layers = [believed("light"), ...glows];
      if (shade.dataset.layers === String(layers)) return;
      shade.dataset.layers = layers;
      const levels = Uint8Array.from(recording.light);
      layers.forEach((layer, carried) => {
        const runs = recording.layers[layer];
        for (let run = 0; run < runs.length; run += 3)
          for (let square = runs[run]; square < runs[run] + runs[run + 1]; square++)
            levels[square] = Math.max(runs[run + 2], carried ? levels[square] : 0);
      });
      const shaded = ["", "", ""];
      for (let start = 0, end = 1; end <= levels.length; end++) {
        if (end % width && levels[end] === levels[start]) continue;
        shaded[levels[start]] += `M${start % width} ${Math.floor(start / width)}h${end - start}v1h${start - end}z`;
        start = end;
      }
      shade.replaceChildren();
      path(shade, "m-dark", shaded[0]);
      path(shade, "m-dim", shaded[1]);
    }

    function drawScenery() {
      recording.doors.forEach(({ ends: [x0, y0, x1, y1], thin, secret }, number) => {
        const letter = believed("doors")[number];
        const door = `m-door${secret ? " m-secret" : ""}${letter === "o" ? " m-open" : ""}`;
        path(overlay, letter === "w" ? (thin ? "m-thin" : "rp-wall") : door, `M${x0} ${y0}L${x1} ${y1}`);
        if (letter === "l") path(overlay, "rp-lock", `M${(x0 + x1) / 2} ${(y0 + y1) / 2}h.01`);
      });
      recording.lamps.forEach((square, number) =>
        path(put(overlay, square), believed("lamps")[number] === "1" ? "m-gold" : "m-gold m-out", SHAPES.lamp));
      for (const square of recording.bells) {
        path(put(overlay, square), "m-gold", SHAPES.bell);
        if (rung()) path(put(overlay, square), "rp-ringing", SHAPES.ringing);
      }
      for (const square of believed("loot")) path(put(overlay, square), "m-gold", SHAPES.loot);
    }

    // Each is drawn, and has a row of the roster. An enemy's has neither its name nor its end.
    function drawAreas() {
      const own = atWork("castings").filter((casting) => casting.area && ours(casting));
      for (const casting of [...own, ...(now.viewer === GM ? [] : atWork("veils", now.viewer))]) {
        const kind = `m-veil m-veil-${casting.area}`, known = own.includes(casting), { squares } = casting;
        const name = known ? casting.spell : tacticsSpells.AREAS[casting.area];
        const left = known ? tacticsSpells.left(casting, get("round")) : "";
        path(areas, kind, outline(squares, width)).dataset.area = casting.area;
        const middle = (along) => squares.reduce((sum, square) => sum + along(square) + 0.5, 0) / squares.length;
        const x = middle((square) => square % width), y = middle((square) => Math.floor(square / width));
        const tag = svg(tags, "g", { class: "rp-tag" }), size = Math.min(0.55, 0.3 + width / 200);
        [name, left].forEach((words, line) => letters(tag, words, size, x, y + (line - 0.5) * 1.2 * size));
        const entry = html(roster, "li", { class: "rp-area" });
        path(svg(entry, "svg", { viewBox: "-.3 -.3 1.55 1.55", "aria-hidden": true }), kind, "M0 0h1v1H0z");
        const about = html(entry, "span"), caster = units[casting.caster].name;
        html(about, "b", {}, name[0].toUpperCase() + name.slice(1));
        html(about, "span", {}, known ? ` cast by ${caster} · ${left}${casting.concentration ? ", or until concentration is lost" : ""}` : " as last noticed");
      }
    }

    function drawSenses(figures, focus) {
      for (const { index, square, span, facing } of figures) {
        if (!facing || get("facing", index) < 0) continue;
        const half = (units[index].view_angle * Math.PI) / 360, x = 2 * Math.sin(half), y = -2 * Math.cos(half);
        path(put(overlay, square, span), "rp-cone", `M0 0L${-x} ${y}A2 2 0 ${+(y > 0)} 1 ${x} ${y}z`)
          .setAttribute("transform", `rotate(${WAYS[get("facing", index)]}) scale(${(span + 3) / 4})`);
      }
      if (focus < 0 || !present(focus) || !heeds()) return;
      const around = put(overlay, get("at", focus), spanOf(focus));
      Object.entries(units[focus].radii).forEach(([name, feet], nth) => // inset, so that equal radii both show
        path(around, `rp-radius rp-${RADII[name] ?? "sight"}`, reach(feet, recording.diagonals, 0.08 + 0.16 * nth - (spanOf(focus) - 1) / 2)));
    }

    function drawGuesses() {
      const counts = new Map();
      for (const index of now.viewer === GM ? units.keys() : [now.viewer])
        for (const square of get("belief", index)) counts.set(square, (counts.get(square) ?? 0) + 1);
      for (const [square, count] of counts)
        path(put(overlay, square), "rp-guess", SHAPES.guess)
          .setAttribute("transform", `scale(${Math.min(1.8, 0.55 + 0.35 * Math.sqrt(count))})`);
    }

    // Gives the latest line.
    function drawLog() {
      const latest = lines.findLastIndex((line) => line.number <= at);
      const start = LEAF * Math.max(0, Math.floor(latest / LEAF) - 1), held = lines.slice(start, start + 2 * LEAF);
      if (start !== opened) {
        opened = start;
        log.replaceChildren();
        const add = ({ number, kind, text }) => {
          const node = html(log, "li", { class: `rp-${kind}` }, text);
          node.addEventListener("click", () => getSelection().isCollapsed && jump(number));
          return node;
        };
        if (start) add({ number: lines[start - 1].number, kind: "round", text: "Go back to earlier lines" });
        nodes = held.map(add);
      }
      nodes.forEach((node, place) => {
        node.toggleAttribute("hidden", start + place > latest);
        node.classList.toggle("rp-now", start + place === latest);
      });
      log.scrollTop = log.scrollHeight;
      return lines[latest];
    }

    function draw() {
      const turn = frames.findLast((frame, number) => number <= at && ["turn", "round"].includes(frame.kind));
      const acting = turn && wording(turn) ? turn.unit : -1, focus = now.viewer === GM ? acting : now.viewer;
      const figures = units.map((_, index) => figure(index)).filter(Boolean);
      for (const layer of [areas, overlay, tags, pieces, roster]) layer.replaceChildren();
      drawLight();
      drawAreas();
      drawScenery();
      for (const { chain } of figures) if (chain?.length) path(overlay, "m-chain", outline(chain, width));
      if (senses.checked) drawSenses(figures, focus);
      if (guesses.checked && heeds()) drawGuesses();
      figures.sort((a, b) => (b.index === now.viewer) - (a.index === now.viewer));
      for (const each of figures) {
        const row = html(roster, "li", { class: each.index === acting ? "rp-acting" : "" });
        token(svg(row, "svg", { viewBox: "-.7 -.85 1.55 1.55", "aria-hidden": true }), each);
        const words = html(row, "span");
        html(words, "b", {}, each.name);
        html(words, "span", {}, ` ${each.notes.join(" · ")}`);
        if (each.magic?.length) html(words, "span", { class: "rp-magic" }, each.magic.join(" · "));
        if (each.square < 0) continue;
        const spot = put(pieces, each.square, each.span);
        if (each.look === "rp-down" || each.look === "rp-ghost") pieces.prepend(spot);
        if (each.index === acting) svg(spot, "circle", { class: "rp-ring", r: 0.76 * each.span });
        Object.assign(token(spot, each, each.span).dataset, { unit: each.index, square: each.square });
        svg(spot, "title", {}, [`${each.name} at ${place(each.square)}`, ...(each.magic ?? [])].join("\n"));
      }
      const actor = roster.querySelector(".rp-acting");
      if (actor && acting !== followed) roster.scrollTop = actor.offsetTop - roster.clientHeight / 4;
      followed = acting;
      // It goes by where the viewer places a creature, which may be nowhere.
      const shown = (index) => figures.find((each) => each.index === index && each.square >= 0);
      const star = +camera.value === NOBODY ? null : shown(+camera.value === TURN ? acting : +camera.value) ?? shown(now.viewer);
      if (star) stage.centreOn(...centre(star.square, star.span));

      const current = drawLog();
      const walking = frames[at].kind === "step" && !frames[at].text && friendly(frames[at].unit);
      caption.replaceChildren(...tacticsWords(walking ? `${units[frames[at].unit].name} is moving.` : current?.text ?? ""));
      alarm.textContent = rung() ? `Alarm since round ${rung()}` : "";
      clock.textContent = get("round") ? `Round ${get("round")} of ${recording.rounds}` : "Before round 1";
      scrub.value = root.dataset.frame = at;
      scrub.setAttribute("aria-valuetext", clock.textContent);
    }

    // Time

    function show(number) {
      if (number < at) [at, now.state] = [-1, {}];
      while (at < number) Object.assign(now.state, frames[++at].set);
      draw();
    }

    function seek(way, wanted) {
      let number = at + way;
      while (number > 0 && number < last && !wanted(frames[number], number)) number += way;
      return Math.max(0, Math.min(last, number));
    }

    function jump(number) {
      setPlaying(false);
      show(number);
    }

    function setPlaying(on) {
      clearTimeout(timers.get(element));
      playing = on;
      play.textContent = play.title = play.ariaLabel = on ? "Pause" : "Play";
      caption.ariaLive = on ? "off" : "polite";
      if (!on) return;
      if (at === last) show(0);
      const pause = { step: 130, roll: 1100, note: 700 }[frames[at].kind] ?? 260;
      timers.set(element, setTimeout(() => {
        show(seek(1, matters));
        setPlaying(at < last && root.isConnected);
      }, pause / speed.value));
    }

    function setViewer(index) {
      now.viewer = viewpoint.value = index;
      why.querySelector("span")?.toggleAttribute("hidden", index !== GM); // it holds the GM's secrets
      opened = -1;
      lines = frames.flatMap((frame, number) => {
        const text = wording(frame);
        return text ? { number, kind: frame.kind, text: frame.kind === "turn" ? `${text}'s turn` : text } : [];
      });
      show(Math.max(0, at));
    }

    viewpoint.addEventListener("change", () => setViewer(+viewpoint.value));
    scrub.addEventListener("input", () => jump(+scrub.value));
    root.addEventListener("keydown", (event) => {
      const { key, target } = event, stop = event.shiftKey ? isRound : matters;
      if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select")) return;
      if (key === " " && target.matches("button, [type=checkbox]")) return;
      if (key === " ") setPlaying(!playing);
      else if (key === "ArrowRight" || key === "ArrowLeft") jump(seek(key === "ArrowLeft" ? -1 : 1, stop));
      else if (key === "Home" || key === "End") jump(key === "Home" ? 0 : last);
      else if (key.toLowerCase() === "f" && find) jump(find.frame);
      else if (key.toLowerCase() === "v") setViewer(now.viewer + 1 < units.length ? now.viewer + 1 : GM);
      else return;
      event.preventDefault();
    });
    setViewer(GM);
  };
})();
