"""Gives an imported monster the bundled ones among its spells, as near to print as slots allow."""

import re
from collections import Counter
from typing import Any

from msgspec.structs import replace

from tactics.formats.parsing import limits
from tactics.formats.parsing.bundled import bundled
from tactics.formats.parsing.errors import fold
from tactics.formats.specs.monsters.printed_spells import AT_WILL, Passage, Printed
from tactics.formats.specs.spell import SpellSpec, bundled_spell


class MonsterMagic:
    def __init__(self) -> None:
        self._passages: list[Passage] = []  # those from which a spell is kept
        self._kept: dict[str, SpellSpec] = {}
        self._daily: dict[str, int] = {}
        self._slots: Counter[int] = Counter()
        self._changes: list[str] = []
        self._left_out: list[str] = []

    def take(self, passage: Passage, quick: bool) -> bool:
        """False if it is to be named among what is left out. `quick` is a bonus action."""
        known = [each for each in passage.spells if fold(each.name) in bundled("spell")]
        if not known and not (passage.is_spellcasting and passage.spells):
            return False
        self._left_out += [each.name for each in passage.spells if each not in known]
        if known:
            self._passages.append(passage)
            self._slots |= Counter(passage.slots)
        for printed in known:
            self._keep(printed, passage.silent, quick)
        return True

    def _keep(self, printed: Printed, silent: bool, quick: bool) -> None:
        key = fold(printed.name)
        if key in self._kept and (self._kept[key].at_will or printed.uses != AT_WILL):
            return
        spell = bundled_spell(key)
        changes: dict[str, Any] = {}
        self._daily.pop(key, None)
        if spell.level and printed.uses == AT_WILL:
            changes["at_will"] = True
        elif spell.level and printed.uses:
            self._daily[key] = printed.uses
        if silent:
            changes["verbal"] = False
        if quick:
            changes["time"] = "bonus-action"
        if printed.on_itself() and spell.target == "ally":
            changes |= {"target": "self", "range": 0}
        if spell.level and re.search(r"\d.*level|level.*\d", printed.aside):
            self._changes.append(f"casts {printed.name} at its lowest level")
        revised = spell.revised and replace(spell.revised, **changes)
        self._kept[key] = replace(spell, revised=revised, **changes)

    def has(self, title: str) -> bool:
        """Some books print each spell again, as an action."""
        return fold(title.partition("(")[0]) in self._kept

    def fields(self, modifiers: dict[str, int], proficiency: int, challenge: int) -> dict[str, Any]:
        """Of a creature. Where no DC or level is printed, the SRD's rules for monsters give it."""
        if not self._kept:
            return {}
        ability = next((each.ability for each in self._passages if each.ability), "")
        worked_out = 8 + proficiency + modifiers.get(ability, max(modifiers.values()))
        level = max(each.caster_level for each in self._passages) or challenge
        return {
            "spells": tuple(self._kept.values()),
            "slots": self._all_slots(),
            "spell_dc": max(self._dcs(), default=worked_out),
            "caster_level": max(1, min(level, 20)),
        }

    def _dcs(self) -> set[int]:
        return {each.dc for each in self._passages if each.dc}

    def _each_once(self) -> bool:
        """That is what a creature with no slots can do."""
        return not self._slots and set(self._daily.values()) <= {1}

    def _all_slots(self) -> tuple[int, ...]:
        if self._each_once():
            return ()
        slots = self._slots.copy()
        for key, uses in self._daily.items():
            slots[self._kept[key].level] += uses
        return tuple(min(slots[level], limits.SLOTS) for level in range(1, max(slots) + 1))

    def changes(self) -> list[str]:
        notes = list(self._changes)
        if self._daily and not self._each_once() and (self._slots or len(self._daily) > 1):
            names = ", ".join(self._kept[key].name.lower() for key in self._daily)
            notes.append(f"its uses a day of {names} become slots, which its spells share")
        if len(self._dcs()) > 1:
            notes.append(f"all its spells have DC {max(self._dcs())}")
        return notes

    def left_out(self) -> list[str]:
        return list(dict.fromkeys(self._left_out))
