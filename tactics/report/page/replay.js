"use strict";
// The replay viewer. docs/replays.md describes the recording. The users' text goes in as text only.
(() => {
  const GM = -1, SUSPICIOUS = 1, DIRECTION = 2, ROUGH = 3, LOCATED = 4, SEEN = 5;
  const IN_CONTACT = 1, MET = 2, OUT = 4, SIGN = 8, INVISIBLE = 16, SPAN_SHIFT = 5;
  const WAYS = [0, 90, 180, 270, 45, 135, 225, 315];
  const BEARINGS = ["north", "east", "south", "west"];
  const { SHAPES, RADII, html, svg, path, letters, token, labels, reach, outline, legend } = tacticsMarks;
  const timers = new WeakMap();

  window.tacticsReplay = (element, recording, groundSvgMarkup) => {
    clearTimeout(timers.get(element));
    element.replaceChildren();
    if (recording.format !== 1) return void html(element, "p", {}, "This replay needs a newer viewer.");
    const { units, frames, width, height, castings = [] } = recording;
    const last = frames.length - 1, marks = labels(units);
    let viewer = GM, at = -1, state = {}, playing = false, lines = [], followed = -1;

    const root = html(element, "div", { class: "rp", tabindex: 0, role: "group", "aria-label": "Replay" });
    const top = html(root, "div", { class: "rp-bar" });
    const viewpoint = html(html(top, "label", {}, "As known to "), "select", { class: "rp-viewpoint" });
    html(viewpoint, "option", { value: GM }, "the GM (everything)");
    for (const team of new Set(units.map((unit) => unit.team))) {
      const group = html(viewpoint, "optgroup", { label: team });
      units.forEach((unit, index) => unit.team === team && html(group, "option", { value: index }, unit.name));
    }
    const [senses, guesses, zoom] = ["Senses", "Guesses", "Zoom"].map((name) => {
      const label = html(top, "label");
      const box = html(label, "input", { type: "checkbox" });
      label.append(` ${name}`);
      box.addEventListener("change", () => draw());
      return box;
    });
    senses.checked = guesses.checked = true;
    const clock = html(top, "strong", { class: "rp-clock" });

    const stage = html(root, "div", { class: "rp-stage" });
    const map = svg(stage, "svg", {
      class: "rp-map", role: "img", "aria-label": "The map", viewBox: `-1.2 -1 ${width + 1.4} ${height + 1.2}`,
    });
    map.innerHTML = groundSvgMarkup;
    const shade = svg(map, "g"), areas = svg(map, "g");
    map.querySelector(".m-grid")?.after(shade, areas); // under the walls
    const axis = svg(map, "g", { class: "rp-axis" });
    for (let x = 0; x < width; x += 5) letters(axis, x, 0.55, x + 0.5, -0.45);
    for (let y = 0; y < height; y += 5) letters(axis, y, 0.55, -0.6, y + 0.5);
    const overlay = svg(map, "svg", { width, height }); // clips the radii
    const tags = svg(map, "g");
    const pieces = svg(map, "g");
    zoom.checked = stage.clientWidth > 0 && stage.clientWidth / width < 12;

    const caption = html(root, "p", { class: "rp-caption", role: "status" });
    const controls = html(root, "div", { class: "rp-bar" });
    const button = (text, name, action) => {
      const made = html(controls, "button", { type: "button", title: name, "aria-label": name }, text);
      made.addEventListener("click", action);
      return made;
    };
    button("« Round", "Previous round", () => jump(seek(-1, isRound)));
    button("‹ Step", "Step back", () => jump(seek(-1, matters)));
    const play = button("Play", "Play", () => setPlaying(!playing));
    play.className = "rp-play";
    button("Step ›", "Step forward", () => jump(seek(1, matters)));
    button("Round »", "Next round", () => jump(seek(1, isRound)));
    const scrub = html(controls, "input", { type: "range", min: 0, max: last, "aria-label": "Time" });
    const speed = html(controls, "select", { "aria-label": "Speed" });
    for (const times of [0.5, 1, 2, 4, 8]) html(speed, "option", { value: times }, `${times}×`);
    speed.value = 1;
    const panes = html(root, "div", { class: "rp-panes" });
    const roster = html(panes, "ul", { class: "rp-roster", "aria-label": "Creatures" });
    const log = html(panes, "ol", { class: "rp-log", "aria-label": "Log", tabindex: 0 });
    legend(root, recording);
    html(root, "p", { class: "rp-help" },
      "Radii are the chosen creature's, or those of whoever has the turn, as on open ground: walls and doors cut them short. Keys: Space plays, ← and → step, " +
      "with Shift by a round, Home and End jump, V changes the viewpoint.");

    // What the viewer knows

    const get = (key, ...who) => state[[key, ...who].join(":")];
    const believed = (key) => (viewer === GM ? get(key) : get(key, viewer));
    const friendly = (index) => viewer === GM || units[index].team === units[viewer].team;
    const present = (index) => !["awaited", "down", "left"].includes(get("status", index));
    const place = (square) => `[${square % width}, ${Math.floor(square / width)}]`;
    const centre = (square, span) => `${(square % width) + span / 2} ${Math.floor(square / width) + span / 2}`;
    const put = (parent, square, span = 1) => svg(parent, "g", { transform: `translate(${centre(square, span)})` });
    const spanOf = (index) => get("span", index) ?? 1;
    const atWork = (key, ...who) => (get(key, ...who) ?? []).map((number) => castings[number]);
    const ours = (casting) => friendly(casting.caster);
    const isRound = (frame) => frame.kind === "round";

    function foe(observer, target) {
      const [level, square, flags, hp, bearing] = get("knows", observer, target) ?? [0, -1, 0];
      return {
        target, level, square, hp, bearing, now: flags & IN_CONTACT, met: flags & MET, out: flags & OUT, sign: flags & SIGN,
        invisible: flags & INVISIBLE, span: (flags >> SPAN_SHIFT) + 1,
      };
    }
    const foes = (observer) => units.map((_, target) => foe(observer, target)).filter((known) => known.level);

    function wording(frame) {
      if (viewer === GM || frame.known?.includes(viewer)) return frame.text;
      return frame.reworded?.find(([, who]) => who.includes(viewer))?.[0];
    }

    function matters(frame) {
      if (viewer === GM || wording(frame)) return true;
      return Object.keys(frame.set ?? {}).some((key) => {
        const [name, who] = key.split(":");
        return name === "at" ? friendly(+who) : !["hidden", "spells"].includes(name) && +who === viewer;
      });
    }

    function inWords(known) {
      const name = viewer === GM || known.met ? units[known.target].name : "someone";
      if (known.out) return `knows ${name} is out`;
      if (known.level === DIRECTION) return `senses ${name} to the ${BEARINGS[known.bearing]}`;
      if (known.square < 0) return "suspicious";
      const where = place(known.square);
      if (known.sign) return `suspicious of ${where}`;
      if (!known.now) return `last knew of ${name} at ${where}`;
      return `${{ [SEEN]: "sees", [LOCATED]: "locates", [ROUGH]: "roughly places" }[known.level] ?? "senses"} ${name} at ${where}`;
    }

    // A creature knows its own side's spells. Of any other, it knows only what shows.
    function magicOf(index) {
      const round = get("round"), conditions = get("conditions", index) ?? [];
      const holds = (get("spells", index) ?? []).filter(([number]) => ours(castings[number]));
      const magic = holds.map(([number, onset]) => tacticsSpells.onCreature(castings[number], onset, index, round, units));
      const kept = atWork("castings").find((each) => each.caster === index && each.concentration && ours(each));
      const told = holds.some(([number]) => castings[number] === kept);
      if (kept) magic.push(`concentrating on ${kept.spell}${told ? "" : ` (${tacticsSpells.left(kept, round)})`}`);
      if (friendly(index) && get("slots", index)) magic.push(...tacticsSpells.slots(get("slots", index), units[index].slots));
      return { conditions, magic, spelled: holds.length > 0, concentrating: Boolean(kept) };
    }
    const named = (conditions) =>
      conditions.filter((name) => name !== "incapacitated" || !conditions.includes("unconscious"));

    // How a creature is shown, or null if the viewer knows nothing of it.
    function figure(index) {
      const unit = units[index], base = { index, intruder: unit.intruder, label: marks[index], name: unit.name };
      if (friendly(index)) {
        const status = get("status", index), open = viewer === GM || viewer === index;
        const hiding = get(viewer === GM ? "hidden" : "hiding", index);
        const known = open && present(index) ? foes(index) : [], live = known.filter((each) => !each.out);
        const alert = live.some((each) => each.now && each.level >= LOCATED) ? "!" : live.length ? "?" : "";
        const notes = [`${get("hp", index)}/${unit.hp} hp`];
        const effects = present(index) ? magicOf(index) : { conditions: [] };
        notes.push(...named(effects.conditions));
        if (status !== "up" && !effects.conditions.includes("unconscious")) notes.push({ awaited: "yet to arrive", left: "has left" }[status] ?? status);
        if (hiding) notes.push(viewer === GM ? "hidden" : "thinks itself hidden");
        else if (viewer === GM && get("hiding", index)) notes.push("wrongly thinks itself hidden");
        if (get("carries", index)) notes.push("has the loot");
        if (open && present(index) && !known.length && status !== "asleep") notes.push("unaware");
        return {
          ...base, ...effects, span: spanOf(index), chain: present(index) && unit.chain,
          facing: present(index) && status !== "asleep", health: get("hp", index) / unit.hp,
          square: present(index) || status === "down" ? get("at", index) : -1,
          look: status === "down" ? "rp-down" : hiding ? "rp-hiding" : "",
          badge: status === "asleep" ? "z" : unit.intruder ? "" : alert,
          notes: [...notes, ...new Set((viewer === GM && unit.intruder ? live.filter((each) => each.now) : known).map(inWords))],
        };
      }
      const known = foe(viewer, index), seen = known.now && known.level === SEEN;
      if (known.level < SUSPICIOUS) return null;
      const placed = known.met && !known.sign, fallen = known.out && get("status", index) === "down";
      const notes = [known.out ? "down or gone" : seen ? "in sight" : known.now ? "heard, not seen" : "out of contact"];
      if (known.sign && !known.out) notes[0] = `left a sign or made a noise at ${place(known.square)}`;
      const effects = seen ? magicOf(index) : { conditions: known.now && known.invisible ? ["invisible"] : [] };
      notes.push(...named(effects.conditions));
      if (seen) notes.unshift(`${get("hp", index)}/${unit.hp} hp`);
      return {
        ...base, ...effects, span: placed ? known.span : 1, chain: seen && unit.chain,
        facing: seen && get("status", index) !== "asleep", notes,
        label: placed ? base.label : "?", name: known.met ? unit.name : "Someone",
        square: known.out && !fallen ? -1 : known.square, health: seen ? get("hp", index) / unit.hp : 1,
        look: fallen ? "rp-down" : seen ? "" : known.now ? "rp-heard" : "rp-ghost",
        badge: known.now && get("status", index) === "asleep" ? "z" : "",
      };
    }

    // Drawing

    function drawLight() {
      const glows = units.flatMap((_, index) =>
        friendly(index) || (foe(viewer, index).now && foe(viewer, index).level >= LOCATED) ? get("glow", index) : []);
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
      for (const square of recording.bells) path(put(overlay, square), "m-gold", SHAPES.bell);
      for (const square of believed("loot")) path(put(overlay, square), "m-gold", SHAPES.loot);
    }

    // Each is drawn, and has a row of the roster. An enemy's has neither its name nor its end.
    function drawAreas() {
      const own = atWork("castings").filter((casting) => casting.area && ours(casting));
      for (const casting of [...own, ...(viewer === GM ? [] : atWork("veils", viewer))]) {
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
        about.append(known ? ` cast by ${caster} · ${left}${casting.concentration ? ", or until concentration is lost" : ""}` : " as last noticed");
      }
    }

    function drawSenses(figures, focus) {
      for (const { index, square, span, facing } of figures) {
        if (!facing || get("facing", index) < 0) continue;
        const half = (units[index].view_angle * Math.PI) / 360, x = 2 * Math.sin(half), y = -2 * Math.cos(half);
        path(put(overlay, square, span), "rp-cone", `M0 0L${-x} ${y}A2 2 0 ${+(y > 0)} 1 ${x} ${y}z`)
          .setAttribute("transform", `rotate(${WAYS[get("facing", index)]}) scale(${(span + 3) / 4})`);
      }
      if (focus < 0 || !present(focus)) return;
      const around = put(overlay, get("at", focus), spanOf(focus));
      Object.entries(units[focus].radii).forEach(([name, feet], nth) => // inset, so that equal radii both show
        path(around, `rp-radius rp-${RADII[name] ?? "sight"}`, reach(feet, recording.diagonals, 0.08 + 0.16 * nth - (spanOf(focus) - 1) / 2)));
    }

    function drawGuesses() {
      const counts = new Map();
      for (const index of viewer === GM ? units.keys() : [viewer])
        for (const square of get("belief", index)) counts.set(square, (counts.get(square) ?? 0) + 1);
      for (const [square, count] of counts)
        path(put(overlay, square), "rp-guess", SHAPES.guess)
          .setAttribute("transform", `scale(${Math.min(1.8, 0.55 + 0.35 * Math.sqrt(count))})`);
    }

    function draw() {
      const turn = frames.findLast((frame, number) => number <= at && ["turn", "round"].includes(frame.kind));
      const acting = turn && wording(turn) ? turn.unit : -1, focus = viewer === GM ? acting : viewer;
      const figures = units.map((_, index) => figure(index)).filter(Boolean);
      for (const layer of [areas, overlay, tags, pieces, roster]) layer.replaceChildren();
      drawLight();
      drawAreas();
      drawScenery();
      for (const { chain } of figures) if (chain?.length) path(overlay, "m-chain", outline(chain, width));
      if (senses.checked) drawSenses(figures, focus);
      if (guesses.checked) drawGuesses();
      figures.sort((a, b) => (b.index === viewer) - (a.index === viewer));
      for (const each of figures) {
        const row = html(roster, "li", { class: each.index === acting ? "rp-acting" : "" });
        token(svg(row, "svg", { viewBox: "-.7 -.85 1.55 1.55", "aria-hidden": true }), each);
        const words = html(row, "span");
        html(words, "b", {}, each.name);
        words.append(` ${each.notes.join(" · ")}`);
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
      map.style.minWidth = zoom.checked ? `${Math.max(width * 20, stage.clientWidth * 1.5)}px` : "";
      stage.classList.toggle("rp-zoomed", zoom.checked);
      if (zoom.checked) follow(get("at", focus < 0 ? Math.max(0, units.findIndex((unit) => unit.intruder)) : focus));

      const current = lines.findLast((line) => line.number <= at);
      for (const line of lines) {
        line.node.hidden = line.number > at;
        line.node.classList.toggle("rp-now", line === current);
      }
      log.scrollTop = log.scrollHeight;
      const walking = frames[at].kind === "step" && !frames[at].text && friendly(frames[at].unit);
      caption.textContent = walking ? `${units[frames[at].unit].name} is moving.` : current?.node.textContent ?? "";
      clock.textContent = get("round") ? `Round ${get("round")} of ${recording.rounds}` : "Before round 1";
      scrub.value = root.dataset.frame = at;
      scrub.setAttribute("aria-valuetext", clock.textContent);
    }

    function follow(square) {
      const size = map.clientWidth / (width + 1.4);
      stage.scrollLeft = ((square % width) + 1.7) * size - stage.clientWidth / 2;
      stage.scrollTop = (Math.floor(square / width) + 1.5) * size - stage.clientHeight / 2;
    }

    // Time

    function show(number) {
      if (number < at) [at, state] = [-1, {}];
      while (at < number) Object.assign(state, frames[++at].set);
      draw();
    }

    function seek(way, wanted) {
      let number = at + way;
      while (number > 0 && number < last && !wanted(frames[number])) number += way;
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
      viewer = viewpoint.value = index;
      log.replaceChildren();
      lines = frames.flatMap((frame, number) => {
        const text = wording(frame);
        if (!text) return [];
        const node = html(log, "li", { class: `rp-${frame.kind}` }, frame.kind === "turn" ? `${text}'s turn` : text);
        node.addEventListener("click", () => getSelection().isCollapsed && jump(number));
        return { number, node };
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
      else if (key.toLowerCase() === "v") setViewer(viewer + 1 < units.length ? viewer + 1 : GM);
      else return;
      event.preventDefault();
    });
    setViewer(GM);
  };
})();
