"""Rules under which an observer can notice a hider and still not know its square."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.events.stealth import Manner, NobodyInReach, PassiveCompared, RolledAgainstTotal
from tactics.engine.interface.checks import (
    own_edge,
    passive_perception,
    perception_check,
    roll_perception,
)
from tactics.engine.interface.hooks import Footing
from tactics.engine.interface.table import Table
from tactics.engine.model.actions import MINOR
from tactics.engine.model.attack import Attack
from tactics.engine.model.contact import ROUGH, SUSPICIOUS, UNAWARE, Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import NO_RESULT, Unit
from tactics.rules.parts.answers import ANY_TOTAL
from tactics.rules.parts.part import PASSIVE, SEARCH_CHECK, Part, Parts
from tactics.rules.parts.passive import Ties
from tactics.rules.parts.stops import Stops
from tactics.rules.parts.totals import chance_to_beat
from tactics.world.measure import NOWHERE, TOTAL_COVER


@final
class Pinpointing(Part):
    name: ClassVar[str] = "pinpointing"
    meaning: ClassVar[str] = (
        "One who cannot be seen is located only by a wide margin, and is harder to hit"
    )
    needs: ClassVar[tuple[str, ...]] = ("passive-at-turn-end",)
    qualifies: ClassVar[bool] = True

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._invisible_miss: Final = options.number(
            "invisible_miss",
            25,
            "Miss chance added if an invisible hider is not perceived",
            high=100,
        )
        self.margin: Final = options.number(
            "pinpoint_margin", 10, "By how much Perception must win to pinpoint the invisible"
        )
        self._darkness_as_invisible: Final = options.reading(
            "darkness_as_invisible", True, "A hider in darkness or fog counts as invisible"
        )

    def is_unseeable(self, hider: Creature, sensing: Sensing) -> bool:
        return not sensing.visible and (
            hider.invisible or (self._darkness_as_invisible and sensing.cover != TOTAL_COVER)
        )

    def miss_chance(self, contact: Contact, sensing: Sensing, attack: Attack) -> i64:
        lost = self.is_unseeable(contact.target.creature, sensing) and not contact.known.in_contact
        return self._invisible_miss if lost else i64(0)


@final
class RoughlyPlaced(Part):
    name: ClassVar[str] = "roughly-placed"
    meaning: ClassVar[str] = "Enemies keep a rough idea of where a hider is, and can pass it on"

    def began_hiding(self, battle: Table, unit: Unit) -> None:
        for contact in battle.watched[unit.index]:
            known = contact.known
            if known.level == SUSPICIOUS and known.square != NOWHERE and not known.sign:
                known.level = ROUGH

    def lost_level(self, contact: Contact) -> i64:
        return ROUGH if contact.hidden else SUSPICIOUS

    def told_level(self) -> i64:
        return ROUGH


@final
class PassiveAtTurnEnd(Part):
    """An observer's search takes the place of its passive score until the hider checks again."""

    name: ClassVar[str] = "passive-at-turn-end"
    meaning: ClassVar[str] = (
        "The same as passive-perception, but not in the middle of the hider's turn"
    )
    slot: ClassVar[str] = PASSIVE
    reads_total: ClassVar[bool] = True

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._ties: Final = parts.need(Ties)
        self._pinpointing: Final = parts.if_listed(Pinpointing)
        self._needs_sense: Final = options.reading(
            "needs_sense",
            True,
            "Only enemies within sight, earshot or scent compare their Perception",
        )
        self._stops: Final = parts.need(Stops)
        self._stops.at_any_range = not self._needs_sense
        parts.compares_on_the_way = False
        self._searched: Final = parts.contact_mark("searched")
        self._search_total: Final = parts.contact_mark("search total")

    def use_search(self, contact: Contact, total: i64) -> None:
        contact.marks[self._searched] = 1
        contact.marks[self._search_total] = total

    def lead_needed(self, hider: Creature, sensing: Sensing) -> i64:
        """By how much Perception must exceed Stealth to locate the hider."""
        wide = self._pinpointing
        if wide is not None and wide.is_unseeable(hider, sensing):
            return wide.margin
        return self._ties.margin

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        observer, hider = contact.observer, contact.target
        if self._stops.is_judged(hider):
            compares = self._in_reach(sensing)
        else:
            compares = battle.state.acting != hider.index and sensing.reaches()
        if not compares:
            return UNAWARE
        rolled = contact.marks[self._searched] != 0
        if rolled:
            score = contact.marks[self._search_total]
            score += self.parts.modifier_now(battle, observer, sensing)
        else:
            score = self._score(observer.creature)
            score += self.parts.passive_modifier(battle, observer, sensing)
        battle.compare_passively(contact, score)
        if score < hider.stealth_total + self._ties.margin:
            return UNAWARE
        if battle.narrating and not rolled and not contact.known.in_contact:
            battle.tell(
                PassiveCompared(observer.index, hider.index, score, hider.stealth_total, False)
            )
        if score < hider.stealth_total + self.lead_needed(hider.creature, sensing):
            return ROUGH
        battle.find(contact, "search" if rolled else "passive Perception")
        return UNAWARE

    def _in_reach(self, sensing: Sensing) -> bool:
        return sensing.reaches() if self._needs_sense else sensing.any_sense()

    def _score(self, observer: Creature) -> i64:
        return passive_perception(observer, own_edge(observer), self.advantage)

    def total_needed(self, observer: Creature, sensing: Sensing) -> i64:
        if not self._in_reach(sensing):
            return ANY_TOTAL
        score = self._score(observer) + self.parts.perception_modifier(observer, sensing)
        return score + 1 - self._ties.margin

    def total_unfound(self, hider: Creature, observer: Creature, sensing: Sensing) -> i64:
        least = self.total_needed(observer, sensing)
        if least == ANY_TOTAL:
            return least
        return least + self._ties.margin - self.lead_needed(hider, sensing)

    def stay_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        if self.parts.rolls_again(hider, footing.moved):
            return CERTAIN
        return CERTAIN if hider.stealth_total >= self.total_needed(observer, sensing) else 0


@final
class SearchForOne(Part):
    name: ClassVar[str] = "search-for-one"
    slot: ClassVar[str] = SEARCH_CHECK
    meaning: ClassVar[str] = (
        "Search is a minor action against one hider, and replaces the passive score"
    )
    needs: ClassVar[tuple[str, ...]] = ("passive-at-turn-end",)

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._passive: Final = parts.need(PassiveAtTurnEnd)

    def search_cost(self) -> i64:
        return MINOR

    def search(self, battle: Table, unit: Unit, target: i64) -> None:
        chosen: Contact | None = None
        nearest: i64 = 0
        for contact in battle.hiders(unit):
            sensing = battle.sense(contact)
            named = contact.target.index == target and sensing.any_sense()
            fits = named if target >= 0 else sensing.reaches()
            if fits and (chosen is None or sensing.distance < nearest):
                chosen, nearest = contact, sensing.distance
        if chosen is None:
            if battle.narrating:
                battle.tell(NobodyInReach(unit.index, Manner.LOOK))
            return
        check, hider = perception_check(unit.creature, self.advantage), chosen.target
        self._passive.use_search(chosen, roll_perception(battle, unit, check, []))
        if battle.narrating:
            roll = battle.roll_told().plus(self.parts.modifier_of(battle, chosen))
            battle.tell(
                RolledAgainstTotal(unit.index, Manner.LOOK, roll, hider.index, hider.stealth_total)
            )
        battle.look_again_at(chosen)

    def search_chance(
        self, searcher: Creature, hider: Creature, sensing: Sensing, total: i64 = NO_RESULT
    ) -> i64:
        if not sensing.reaches():
            return 0
        check = perception_check(searcher, self.advantage)
        lead = self._passive.lead_needed(hider, sensing)
        lead -= self.parts.perception_modifier(searcher, sensing)
        return chance_to_beat(self.parts, check, lead, hider, searcher, sensing, total)
