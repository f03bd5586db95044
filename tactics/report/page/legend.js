"use strict";
// What the signs on a map mean. Those of the ground come with it, so none is left out.
const tacticsLegend = (() => {
  const { SHAPES, RADII, html, svg, path, token } = tacticsMarks;
  const TILE = "M-.5-.5h1v1h-1z", BAR = "M-.5 0h1";
  // A replay draws these for itself, since they change or are secret.
  const CHANGING = ["bright", "dim", "dark", "door", "open", "lock", "secret", "lamp", "unlit", "loot", "bell", "chain"];
  const shape = (...kinds) => (d) => (box) => kinds.forEach((kind) => path(box, kind, d));
  const piece = (look) => (box) => token(box, look);

  const ofGround = (ground, without = []) =>
    ground.legend.filter(([kind]) => !without.includes(kind)).map(([kind, meaning, sample]) => [
      kind === "stairs" ? "stairs, with one letter at both ends" : meaning,
      (box) => (svg(box, "g", { transform: "translate(-.5 -.5)" }).innerHTML = `<path class="m-floor" d="M0 0h1v1H0z"/>${sample}`),
    ]);

  function list(parent, entries) {
    const items = html(parent, "ul", { class: "rp-legend", "aria-label": "Legend" });
    for (const [name, draw] of entries.filter(Boolean)) {
      const item = html(items, "li");
      draw(svg(item, "svg", { viewBox: "-.8 -.85 1.65 1.65", "aria-hidden": true }));
      item.append(name);
    }
  }

  function ofPlan(parent, ground) {
    list(parent, [
      ["an intruder's start", piece({ intruder: true })],
      ["a guard's start", piece({})],
      ground.cast.some((unit) => unit.awaited) && ["comes after the alarm", piece({ look: "rp-ghost" })],
      ground.cast.some((unit) => unit.round) && ["a guard's round", shape("plan-round")(BAR)],
      ...ofGround(ground),
    ]);
  }

  function ofReplay(parent, recording, ground) {
    const radii = [...new Set(recording.units.flatMap((unit) => Object.keys(unit.radii)))];
    const castings = recording.castings ?? [], first = recording.frames[0].set;
    const values = (name) => new Set(recording.frames.flatMap((frame) =>
      Object.entries(frame.set ?? {}).flatMap(([key, value]) => (key.startsWith(name) ? value : []))));
    list(parent, [
      ["intruder", piece({ intruder: true })],
      ["guard", piece({})],
      ["whose turn it is", (box) => svg(box, "circle", { class: "rp-ring", r: 0.6 })],
      ["hidden", piece({ intruder: true, look: "rp-hiding" })],
      ["heard, not seen", piece({ look: "rp-heard" })],
      ["last known place", piece({ look: "rp-ghost" })],
      ["suspicious", piece({ badge: "?" })],
      ["has located an enemy", piece({ badge: "!" })],
      values("status").has("asleep") && ["asleep", piece({ badge: "z" })],
      values("status").has("distracted") && ["distracted", piece({ badge: "~" })],
      first.loot.length && ["has the loot", piece({ intruder: true, carries: true })],
      ...[...values("conditions")].sort().map((name) =>
        [name, piece({ label: "A", conditions: name === "unconscious" ? [name, "incapacitated"] : [name] })]),
      castings.some((each) => !each.area) && ["under a spell", piece({ spelled: true })],
      castings.some((each) => each.concentration) && ["concentrating", piece({ concentrating: true })],
      ...Object.entries(tacticsSpells.AREAS).map(([kind, name]) =>
        castings.some((each) => each.area === kind) && [name, shape(`m-veil m-veil-${kind}`)(TILE)]),
      ["down", piece({ look: "rp-down" })],
      ["a searcher's guesses", shape("rp-guess")(SHAPES.guess)],
      ["bright", shape("m-floor")(TILE)],
      ["dim", shape("m-floor", "m-dim")(TILE)],
      ["dark", shape("m-floor", "m-dark")(TILE)],
      recording.doors.length && ["closed door", shape("m-door")(BAR)],
      recording.doors.length && ["open door", shape("m-door m-open")(BAR)],
      first.doors.includes("l") && ["locked door", (box) => [path(box, "m-door", BAR), path(box, "rp-lock", "M0 0h.01")]],
      recording.doors.some((door) => door.secret) && ["secret door", shape("m-door m-secret")(BAR)],
      recording.lamps.length && ["lamp", shape("m-gold")(SHAPES.lamp)],
      first.loot.length && ["loot", shape("m-gold")(SHAPES.loot)],
      recording.bells.length && ["bell", shape("m-gold")(SHAPES.bell)],
      recording.bells.length && ["rung bell", (box) => [path(box, "m-gold", SHAPES.bell), path(box, "rp-ringing", SHAPES.ringing)]],
      ...ofGround(ground, CHANGING),
      recording.units.some((unit) => unit.chain?.length) && ["a chain's reach", shape("m-chain")(BAR)],
      recording.units.some((unit) => unit.view_angle) && ["facing", shape("rp-cone")("M0 .5l-.5-.8q.5-.4 1 0z")],
      ...radii.map((name) => [name === "scan" || name === "sense" ? `${name} radius` : name,
        shape(`rp-radius rp-${RADII[name] ?? "sight"}`)("M-.7 0h1.4")]),
    ]);
  }

  return { ofPlan, ofReplay };
})();
