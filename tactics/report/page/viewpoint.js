"use strict";
// What a replay's viewer knows. `now` holds the state at the moment shown, and the `viewer`.
function tacticsViewpoint({ units, frames, width, castings = [] }, now) {
  const GM = -1, SUSPICIOUS = 1, DIRECTION = 2, ROUGH = 3, LOCATED = 4, SEEN = 5;
  const IN_CONTACT = 1, MET = 2, OUT = 4, SIGN = 8, INVISIBLE = 16, SPAN_SHIFT = 5;
  const BEARINGS = ["north", "east", "south", "west"];
  const BADGES = { asleep: "z", distracted: "~" };
  const marks = tacticsMarks.labels(units);

  const get = (key, ...who) => now.state[[key, ...who].join(":")];
  const believed = (key) => (now.viewer === GM ? get(key) : get(key, now.viewer));
  const present = (index) => !["awaited", "down", "left"].includes(get("status", index));
  const heeds = () => now.viewer === GM || (present(now.viewer) && get("status", now.viewer) !== "asleep");
  // Those whose place and state it knows without looking.
  const friendly = (index) =>
    [GM, index].includes(now.viewer) || (heeds() && units[index].team === units[now.viewer].team);
  const place = (square) => `[${square % width}, ${Math.floor(square / width)}]`;
  const spanOf = (index) => get("span", index) ?? 1;
  const atWork = (key, ...who) => (get(key, ...who) ?? []).map((number) => castings[number]);
  const ours = (casting) => friendly(casting.caster);

  function foe(observer, target) {
    const [level, square, flags, , bearing] = get("knows", observer, target) ?? [0, -1, 0];
    return {
      target, level, square, bearing, now: flags & IN_CONTACT, met: flags & MET, out: flags & OUT, sign: flags & SIGN,
      invisible: flags & INVISIBLE, span: (flags >> SPAN_SHIFT) + 1,
    };
  }
  const foes = (observer) => units.map((_, target) => foe(observer, target)).filter((known) => known.level);

  function wording(frame) {
    if (now.viewer === GM || frame.known?.includes(now.viewer)) return frame.text;
    return frame.reworded?.find(([, who]) => who.includes(now.viewer))?.[0];
  }

  function matters(frame, number) {
    if (now.viewer === GM || wording(frame)) return true;
    if (!heeding(now.viewer)[number]) return false;
    return Object.keys(frame.set ?? {}).some((key) => {
      const [name, who] = key.split(":");
      return name === "at" ? units[+who].team === units[now.viewer].team : !["hidden", "spells"].includes(name) && +who === now.viewer;
    });
  }

  // For each frame, whether it is on the map and awake.
  const wakefulness = [];
  function heeding(index) {
    let status;
    const awake = ({ set }) => ["up", "distracted"].includes((status = set?.[`status:${index}`] ?? status));
    return (wakefulness[index] ??= frames.map(awake));
  }

  function inWords(known) {
    const name = now.viewer === GM || known.met ? units[known.target].name : "someone";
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
      const status = get("status", index), open = now.viewer === GM || now.viewer === index;
      const hiding = get(now.viewer === GM ? "hidden" : "hiding", index);
      const known = open && present(index) && heeds() ? foes(index) : [], live = known.filter((each) => !each.out);
      const alert = live.some((each) => each.now && each.level >= LOCATED) ? "!" : live.length ? "?" : "";
      const notes = [`${get("hp", index)}/${unit.hp} hp`];
      const effects = present(index) ? magicOf(index) : { conditions: [] };
      notes.push(...named(effects.conditions));
      if (status !== "up" && !effects.conditions.includes("unconscious")) notes.push({ awaited: "yet to arrive", left: "has left" }[status] ?? status);
      if (hiding) notes.push(now.viewer === GM ? "hidden" : "thinks itself hidden");
      else if (now.viewer === GM && get("hiding", index)) notes.push("wrongly thinks itself hidden");
      if (get("carries", index)) notes.push("has the loot");
      if (open && present(index) && !known.length && status !== "asleep") notes.push("unaware");
      return {
        ...base, ...effects, span: spanOf(index), chain: present(index) && unit.chain,
        facing: present(index) && status !== "asleep", health: get("hp", index) / unit.hp,
        square: present(index) || status === "down" ? get("at", index) : -1,
        look: status === "down" ? "rp-down" : hiding ? "rp-hiding" : "",
        carries: get("carries", index), badge: (alert !== "!" && BADGES[status]) || (unit.intruder ? "" : alert),
        notes: [...notes, ...new Set((now.viewer === GM && unit.intruder ? live.filter((each) => each.now) : known).map(inWords))],
      };
    }
    const known = foe(now.viewer, index), seen = known.now && known.level === SEEN;
    if (known.level < SUSPICIOUS || !heeds()) return null;
    const placed = known.met && !known.sign, fallen = known.out && get("status", index) === "down";
    const notes = [known.out ? "down or gone" : seen ? "in sight" : known.now ? "heard, not seen" : "out of contact"];
    if (known.sign && !known.out) notes[0] = `left a sign or made a noise at ${place(known.square)}`;
    const effects = seen ? magicOf(index) : { conditions: known.now && known.invisible ? ["invisible"] : [] };
    notes.push(...named(effects.conditions));
    if (seen && get("carries", index)) notes.push("has the loot");
    if (seen) notes.unshift(`${get("hp", index)}/${unit.hp} hp`);
    return {
      ...base, ...effects, span: placed ? known.span : 1, chain: seen && unit.chain, carries: seen && get("carries", index),
      facing: seen && get("status", index) !== "asleep", notes,
      label: placed ? base.label : "?", name: known.met ? unit.name : "Someone",
      square: known.out && !fallen ? -1 : known.square, health: seen ? get("hp", index) / unit.hp : 1,
      look: fallen ? "rp-down" : seen ? "" : known.now ? "rp-heard" : "rp-ghost",
      badge: seen || (known.now && get("status", index) === "asleep") ? BADGES[get("status", index)] : "",
    };
  }

  return { get, believed, friendly, present, heeds, place, spanOf, atWork, ours, foe, wording, matters, figure };
}
