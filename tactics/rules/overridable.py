"""The public methods of `Fifth2014` and `Fifth2024`, which a subclass may override.

Each goes on to the parts. In a subclass, the parts ask one another through them.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.interface.checks import passive_perception
from tactics.engine.interface.table import Table
from tactics.engine.model.contact import UNAWARE, Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import Unit
from tactics.rules.parts.answers import ANY_TOTAL, NO_SENSE
from tactics.rules.parts.concealment import CoverOrGloom
from tactics.rules.parts.part import Part, Parts, is_bundled
from tactics.rules.parts.passive import PassivePerception, Ties
from tactics.rules.parts.standing_total import StandingTotalOverDc
from tactics.rules.ruleset import Ruleset
from tactics.world.measure import TOTAL_COVER


@mypyc_attr(allow_interpreted_subclasses=True)
class OverridableFifth(Ruleset):
    """A house rule may have taken out any of the parts that these speak of."""

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._ties_part = self._gathered.find(Ties)
        self._cover_part = self._gathered.find(CoverOrGloom)
        self._passive_part = self._gathered.find(PassivePerception)
        self._dc_part = self._gathered.find(StandingTotalOverDc)

    def _gather_parts(self, kinds: list[type[Part]]) -> Parts:
        bundled = is_bundled(type(self))
        self._gathered = Parts(self, kinds) if bundled else _Detour(self, kinds)
        return self._gathered

    @property
    def margin(self) -> i64:
        """By how much Perception must exceed Stealth."""
        return i64(1) if self._ties_part is None else self._ties_part.margin

    @margin.setter
    def margin(self, margin: i64) -> None:
        with suppress(AttributeError):  # before `__init__`, which would only overwrite it
            if self._ties_part is not None:
                self._ties_part.margin = margin

    @property
    def min_cover(self) -> i64:
        return i64(TOTAL_COVER) if self._cover_part is None else self._cover_part.min_cover

    @min_cover.setter
    def min_cover(self, cover: i64) -> None:
        with suppress(AttributeError):
            if self._cover_part is not None:
                self._cover_part.min_cover = cover

    def edge(self, observer: Creature, sensing: Sensing) -> i64:
        """The edge that the observer's best sense gives its Perception, or NO_SENSE."""
        return Parts.sense_edge(self._gathered, observer, sensing)

    def least_total(self, observer: Creature, edge: i64) -> i64:
        """The lowest total that leaves one hidden from this observer."""
        passive = passive_perception(observer, edge, advantage=True) + 1 - self.margin
        if self._dc_part is None:
            return i64(ANY_TOTAL) if self._passive_part is None else passive
        compared = self._passive_part is not None and edge != NO_SENSE
        return max(self._dc_part.dc, passive) if compared else self._dc_part.dc

    def in_clear_view(self, sensing: Sensing) -> bool:
        """Whether one who is already hidden is found without a check."""
        return Parts.in_clear_view(self._gathered, sensing)

    def start_hiding(self, battle: Table, unit: Unit, total: i64) -> None:
        Parts.start_hiding(self._gathered, battle, unit, total)

    def compare_passive(self, battle: Table, contact: Contact, sensing: Sensing) -> None:
        if self._passive_part is not None:
            self._passive_part.watch(battle, contact, sensing)

    def passive_holds(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        passive = self._passive_part
        return i64(CERTAIN) if passive is None else passive.pass_chance(hider, observer, sensing)


@final
class _Detour(Parts):
    def __init__(self, rules: OverridableFifth, kinds: list[type[Part]]) -> None:
        self.fifth: Final = rules
        super().__init__(rules, kinds)

    def acting(self) -> list[Part]:
        others = [part for part in super().acting() if not isinstance(part, PassivePerception)]
        return [*others, _PassiveDetour(self)]

    def sense_edge(self, observer: Creature, sensing: Sensing) -> i64:
        return self.fifth.edge(observer, sensing)

    def total_needed(self, observer: Creature, sensing: Sensing) -> i64:
        return self._moved(super().total_needed(observer, sensing), observer, sensing)

    def total_unfound(self, hider: Creature, observer: Creature, sensing: Sensing) -> i64:
        return self._moved(super().total_unfound(hider, observer, sensing), observer, sensing)

    def _moved(self, least: i64, observer: Creature, sensing: Sensing) -> i64:
        """By as much as the subclass has moved `least_total`, which knows of no modifiers."""
        if least == ANY_TOTAL:
            return least
        fifth, edge = self.fifth, self.sense_edge(observer, sensing)
        own = OverridableFifth.least_total(fifth, observer, edge)
        return least if own == ANY_TOTAL else least + fifth.least_total(observer, edge) - own

    def in_clear_view(self, sensing: Sensing) -> bool:
        return self.fifth.in_clear_view(sensing)

    def start_hiding(self, battle: Table, unit: Unit, total: i64) -> None:
        self.fifth.start_hiding(battle, unit, total)


@final
class _PassiveDetour(Part):
    def __init__(self, parts: _Detour) -> None:
        super().__init__(parts, parts.rules.options)
        self._fifth: Final = parts.fifth
        self._passive: Final = parts.find(PassivePerception)

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        self._fifth.compare_passive(battle, contact, sensing)
        return UNAWARE

    def pass_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        return self._fifth.passive_holds(hider, observer, sensing)

    def total_needed(self, observer: Creature, sensing: Sensing) -> i64:
        passive = self._passive
        return i64(ANY_TOTAL) if passive is None else passive.total_needed(observer, sensing)
