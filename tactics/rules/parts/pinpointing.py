"""Rules under which an observer can notice a hider and still not know its square."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.dice.rolling import UNSEEN
from tactics.engine.events.stealth import Manner, NobodyInReach, PassiveCompared, RolledAgainstTotal
from tactics.engine.interface.checks import (
    own_edge,
    passive_perception,
    perception_check,
    stealth_check,
)
from tactics.engine.interface.table import Table
from tactics.engine.model.actions import MINOR
from tactics.engine.model.contact import ROUGH, SUSPICIOUS, UNAWARE, Contact
from tactics.engine.model.creature import Attack, Creature
from tactics.engine.model.options import Options
from tactics.engine.model.senses import Sensing
from tactics.engine.model.unit import NO_RESULT, Unit
from tactics.rules.parts.part import ANY_TOTAL, NO_SENSE, SEARCH_CHECK, Part, Parts
from tactics.rules.parts.passive import Ties
from tactics.world.measure import NOWHERE, TOTAL_COVER


@final
class Pinpointing(Part):
    """One who cannot be seen is located only by a wide margin, and is harder to hit."""

    name: ClassVar[str] = "pinpointing"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._ties: Final = parts.need(Ties)
        self._invisible_miss: Final = options.number(
            "invisible_miss",
            25,
            "Miss chance added if an invisible hider is not perceived",
            high=100,
        )
        self._pinpoint_margin: Final = options.number(
            "pinpoint_margin", 10, "By how much Perception must win to pinpoint the invisible"
        )
        self._darkness_as_invisible: Final = options.reading(
            "darkness_as_invisible", True, "A hider in darkness or fog counts as invisible"
        )

    def _unseeable(self, hider: Creature, sensing: Sensing) -> bool:
        return not sensing.visible and (
            hider.invisible or (self._darkness_as_invisible and sensing.cover != TOTAL_COVER)
        )

    def lead_needed(self, hider: Creature, sensing: Sensing) -> i64:
        """By how much Perception must exceed Stealth to locate the hider."""
        return self._pinpoint_margin if self._unseeable(hider, sensing) else self._ties.margin

    def miss_chance(self, contact: Contact, sensing: Sensing, attack: Attack) -> i64:
        lost = self._unseeable(contact.target.creature, sensing) and not contact.known.in_contact
        return self._invisible_miss if lost else i64(0)


@final
class RoughlyPlaced(Part):
    """Enemies keep a rough idea of where a hider is, and can pass it on."""

    name: ClassVar[str] = "roughly-placed"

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
    """Perception is compared with a hider's total at any time but the middle of its turn.

    An observer's search takes the place of its passive score until the hider checks again.
    """

    name: ClassVar[str] = "passive-at-turn-end"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._ties: Final = parts.need(Ties)
        self._pinpointing: Final = parts.need(Pinpointing)
        self._needs_sense: Final = options.reading(
            "needs_sense",
            True,
            "Only enemies within sight, earshot or scent compare their Perception",
        )
        self._comparing: Final = parts.unit_mark("comparing")
        self._searched: Final = parts.contact_mark("searched")
        self._search_total: Final = parts.contact_mark("search total")

    def compare(self, battle: Table, hider: Unit) -> None:
        """Now, though it is the hider's turn."""
        hider.marks[self._comparing] = 1
        if self._needs_sense:
            battle.look_again(hider)
        else:
            for contact in battle.watchers(hider):
                battle.look_again_at(contact)
        hider.marks[self._comparing] = 0

    def use_search(self, contact: Contact, total: i64) -> None:
        contact.marks[self._searched] = 1
        contact.marks[self._search_total] = total

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        observer, hider = contact.observer, contact.target
        if hider.marks[self._comparing]:
            compares = self._in_reach(sensing)
        else:
            compares = battle.state.acting != hider.index and sensing.reaches()
        if not compares:
            return UNAWARE
        rolled = contact.marks[self._searched] != 0
        score = contact.marks[self._search_total] if rolled else self.score(observer.creature)
        if score < hider.stealth_total + self._ties.margin:
            return UNAWARE
        if battle.narrating and not rolled and not contact.known.in_contact:
            battle.tell(
                PassiveCompared(observer.index, hider.index, score, hider.stealth_total, False)
            )
        if score < hider.stealth_total + self._pinpointing.lead_needed(hider.creature, sensing):
            return ROUGH
        battle.find(contact, "search" if rolled else "passive Perception")
        return UNAWARE

    def _in_reach(self, sensing: Sensing) -> bool:
        return sensing.reaches() if self._needs_sense else sensing.any_sense()

    def score(self, observer: Creature) -> i64:
        return passive_perception(observer, own_edge(observer), self.advantage)

    def sense_edge(self, observer: Creature, sensing: Sensing) -> i64:
        return own_edge(observer) if self._in_reach(sensing) else i64(NO_SENSE)

    def least_total(self, observer: Creature, edge: i64) -> i64:
        if edge == NO_SENSE:
            return ANY_TOTAL
        return passive_perception(observer, edge, self.advantage) + 1 - self._ties.margin


@final
class SearchForOne(Part):
    """A minor action, against the hider that it names or else the nearest."""

    name: ClassVar[str] = "search-for-one"
    slot: ClassVar[str] = SEARCH_CHECK

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._passive: Final = parts.need(PassiveAtTurnEnd)
        self._pinpointing: Final = parts.need(Pinpointing)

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
        self._passive.use_search(chosen, check.roll(battle, unit.dice + UNSEEN))
        if battle.narrating:
            roll = battle.roll_told()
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
        lead = self._pinpointing.lead_needed(hider, sensing)
        if total != NO_RESULT:
            return check.chance(total + lead)
        least = self._passive.score(searcher) + 1 - lead
        return check.chance_to_beat(stealth_check(hider, False, self.advantage), lead, least)
