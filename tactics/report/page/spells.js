"use strict";
// A replay's spells in words: what is on a creature, what it keeps up, and what ends each.
const tacticsSpells = (() => {
  const ENDS = {
    attack: "attacks", cast: "casts", check: "uses the die", damage: "takes damage", shaking: "is shaken", save: "saves",
  };
  const AREAS = { fog: "magical fog", darkness: "magical darkness", silence: "silence", ward: "ward" };
  const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

  // A spell runs out as its caster's turn comes in the round `until`.
  function left({ until }, round) {
    const rounds = until - round;
    if (rounds <= 0) return "ends this round";
    if (rounds < 100) return `${counted(rounds, "round")} left`;
    return `${rounds < 1200 ? `${Math.round(rounds / 10)} min` : counted(Math.round(rounds / 600), "hour")} left`;
  }

  function onCreature(casting, onset, index, round, units) {
    const terms = [left(casting, round)], ends = [...casting.ends_on, ...(onset ? ["save"] : [])];
    if (ends.length) terms.push(`or until it ${ends.map((end) => ENDS[end]).join(" or ")}`);
    if (casting.aura && casting.caster !== index) terms.push(`while within ${casting.aura} ft`);
    const whose = casting.caster === index ? "" : `${units[casting.caster].name}'s `;
    return `under ${whose}${casting.spell} (${terms.join(", ")})`;
  }

  // `remaining` counts by level or, for a caster with no slots, names spells.
  function slots(remaining, most) {
    if (!most.length) return remaining.length ? [`can still cast ${remaining.join(", ")}`] : [];
    const levels = most.flatMap((full, n) => (full ? `${n + 1}${["st", "nd", "rd"][n] ?? "th"} ${remaining[n]}/${full}` : []));
    return [`slots ${levels.join(", ")}`];
  }

  return { AREAS, left, onCreature, slots };
})();
