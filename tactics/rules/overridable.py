"""The public methods of `Fifth2014` and `Fifth2024`, which a subclass may override.

Each goes on to the parts. In a subclass, the parts ask one another through them.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.interface.table import Table
from tactics.engine.model.contact import UNAWARE, Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.senses import Sensing
from tactics.engine.model.unit import Unit
from tactics.rules.parts.concealment import CoverOrGloom
from tactics.rules.parts.part import ANY_TOTAL, NO_SENSE, Part, Parts
from tactics.rules.parts.passive import PassivePerception, Ties
from tactics.rules.ruleset import Ruleset


@mypyc_attr(allow_interpreted_subclasses=True)
class OverridableFifth(Ruleset):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._ties_part = self._gathered.need(Ties)
        self._cover_part = self._gathered.need(CoverOrGloom)
        self._passive_part = self._gathered.need(PassivePerception)

    def _gather_parts(self) -> Parts:
        bundled = "listed_parts" in type(self).__dict__
        self._gathered = Parts(self) if bundled else _Detour(self)
        return self._gathered

    @property
    def margin(self) -> i64:
        """By how much Perception must exceed Stealth."""
        return self._ties_part.margin

    @margin.setter
    def margin(self, margin: i64) -> None:
        with suppress(AttributeError):  # before `__init__`, which would only overwrite it
            self._ties_part.margin = margin

    @property
    def min_cover(self) -> i64:
        return self._cover_part.min_cover

    @min_cover.setter
    def min_cover(self, cover: i64) -> None:
        with suppress(AttributeError):
            self._cover_part.min_cover = cover

    def edge(self, observer: Creature, sensing: Sensing) -> i64:
        """The edge that the observer's best sense gives its Perception, or NO_SENSE."""
        return Parts.sense_edge(self._gathered, observer, sensing)

    def least_total(self, observer: Creature, edge: i64) -> i64:
        """The lowest total that leaves one hidden from this observer."""
        least = Parts.least_total(self._gathered, observer, edge)
        return self._passive_part.total_to_pass(observer, edge) if least == ANY_TOTAL else least

    def in_clear_view(self, sensing: Sensing) -> bool:
        """Whether one who is already hidden is found without a check."""
        return Parts.in_clear_view(self._gathered, sensing)

    def start_hiding(self, battle: Table, unit: Unit, total: i64) -> None:
        Parts.start_hiding(self._gathered, battle, unit, total)

    def compare_passive(self, battle: Table, contact: Contact, sensing: Sensing) -> None:
        if not self._passive_part.idle:
            self._passive_part.watch(battle, contact, sensing)

    def passive_holds(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        passive = self._passive_part
        return i64(CERTAIN) if passive.idle else passive.pass_chance(hider, observer, sensing)


@final
class _Detour(Parts):
    def __init__(self, rules: OverridableFifth) -> None:
        super().__init__(rules)
        self.fifth: Final = rules

    def acting(self) -> list[Part]:
        return [
            _PassiveDetour(self) if isinstance(part, PassivePerception) else part
            for part in self.every
            if isinstance(part, PassivePerception) or not part.idle
        ]

    def sense_edge(self, observer: Creature, sensing: Sensing) -> i64:
        return self.fifth.edge(observer, sensing)

    def least_total(self, observer: Creature, edge: i64) -> i64:
        if edge == NO_SENSE and super().least_total(observer, edge) == ANY_TOTAL:
            return ANY_TOTAL
        return self.fifth.least_total(observer, edge)

    def in_clear_view(self, sensing: Sensing) -> bool:
        return self.fifth.in_clear_view(sensing)

    def start_hiding(self, battle: Table, unit: Unit, total: i64) -> None:
        self.fifth.start_hiding(battle, unit, total)


@final
class _PassiveDetour(Part):
    def __init__(self, parts: _Detour) -> None:
        super().__init__(parts, parts.rules.options)
        self._fifth: Final = parts.fifth
        self._passive: Final = parts.need(PassivePerception)

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        self._fifth.compare_passive(battle, contact, sensing)
        return UNAWARE

    def pass_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        return self._fifth.passive_holds(hider, observer, sensing)

    def least_total(self, observer: Creature, edge: i64) -> i64:
        return i64(ANY_TOTAL) if self._passive.idle else self._passive.least_total(observer, edge)
