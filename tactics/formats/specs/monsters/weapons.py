"""A stat block's attacks: which are played, how often, and how they make up its Multiattack."""

import re

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import InputError, Where, counted
from tactics.formats.specs.creature import attack_spec
from tactics.formats.specs.monsters.attack_text import PrintedAttack
from tactics.formats.specs.monsters.fields import Entry
from tactics.formats.specs.monsters.prose import Notes, Record, count_in
from tactics.formats.specs.monsters.routine import COUNTS, Routine


class Weapons:
    """`others` are the actions that are neither an attack nor the Multiattack."""

    def __init__(self, actions: list[Entry], traits: list[Entry], notes: Notes) -> None:
        self._notes = notes
        self._armed: list[tuple[Entry, list[Record]]] = []
        self.others: list[Entry] = []
        self.count = 1
        routines = [each for each in actions if re.match(r"(?i)multi\W?attack", each.name)]
        read = [(each, _printed(each)) for each in actions if each not in routines]
        ready = any(found.attacks and not found.needs_helpless_target for _, found in read)
        for entry, found in read:
            if found.needs_helpless_target and ready:
                notes.left_out.append(f"{entry.name}, which needs a helpless target")
            elif found.attacks and len(self.attacks()) + len(found.attacks) <= limits.ATTACKS:
                self._armed.append((entry, self._limited(entry, found.attacks)))
                notes.changes += found.notes.changes
                notes.changes += [f"aims {entry.name} at anyone"] * found.needs_helpless_target
                notes.left_out += found.notes.left_out
            else:
                self.others.append(entry)
        if routines and self._armed:
            played = [entry for entry, _ in self._armed]
            others = [each.name for each, _ in read if each not in played and each.kind == "ACTION"]
            names = [each.name for each in played]
            self._share_out(Routine(routines[0].prose, names, others, _heads(traits)))
        notes.left_out += [each.name for each in routines[bool(self._armed) :]]

    def attacks(self) -> list[Record]:
        return [attack for _, attacks in self._armed for attack in attacks]

    def _limited(self, entry: Entry, attacks: list[Record]) -> list[Record]:
        if entry.record.get("alone") is True:
            attacks = [attack | {"alone": True} for attack in attacks]
        daily, recharges = _uses(entry)
        if recharges:
            self._notes.changes.append(f"uses {entry.name} once")
        uses = min(daily, limits.ROUNDS) or recharges
        return [attack | {"uses": int(uses)} for attack in attacks] if uses else attacks

    def _share_out(self, routine: Routine) -> None:
        if not routine.count:
            self._notes.left_out.append("Multiattack")
            return
        self.count = min(routine.count, limits.ATTACKS)
        shares = [
            (attack, routine.share(n, "melee" if attack.get("reach") else "ranged"))
            for n, (_, attacks) in enumerate(self._armed)
            for attack in attacks
        ]
        free = all(share == routine.count for _, share in shares)
        enough = sum(share for _, share in shares) >= routine.count
        if not routine.is_exact or not enough:
            self._notes.changes.append(f"its Multiattack is always {counted(self.count, 'attack')}")
        for attack, share in shares if enough and not free and self.count > 1 else ():
            attack.update({"per_turn": min(share, self.count)} if share else {"alone": True})


def _heads(traits: list[Entry]) -> int:
    found = re.findall(r"\b(?:has|with) (\w+) heads", " ".join(each.prose for each in traits))
    counts = (int(word[:2]) if word.isdecimal() else COUNTS.get(word) for word in found)
    return next(filter(None, counts), 1)


def _printed(entry: Entry) -> PrintedAttack:
    """With no attacks, if it is not taken as an action or its figures are past our limits."""
    prose = entry.prose if entry.kind == "ACTION" else ""
    found = PrintedAttack(entry.name, prose, count_in(entry.record.get("throws")) or 0)
    try:
        for attack in found.attacks:
            attack_spec(attack, Where(""))
    except InputError:
        return PrintedAttack(entry.name, "")
    return found


def _uses(entry: Entry) -> tuple[int, bool]:
    """So many a day or a rest, or else whether it recharges: by a field, or in words."""
    record = entry.record
    usage = record.get("usage") or record.get("usage_limits")
    usage = usage if isinstance(usage, dict) else {"type": usage}
    kind = str(usage.get("type") or record.get("uses_type") or "").lower()
    times = count_in(usage.get("times") or usage.get("param") or record.get("uses_param"))
    if "day" in kind and times:
        return times, False
    words = f"{entry.name.lower()} {entry.prose[:30] * entry.prose.startswith('(')}"
    if daily := re.search(r"(\d{1,3}) ?/ ?(?:day|(?:short |long )?rest)", words):
        return max(1, int(daily[1])), False
    return 0, bool(kind) or "recharge" in words
