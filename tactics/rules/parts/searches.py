"""The Search action, as a roll against a standing total or as a scan."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.dice.rolling import EVERY_FACE, STRAIGHT, UNSEEN
from tactics.engine.events.noticing import Hinted
from tactics.engine.events.rolls import D20
from tactics.engine.events.stealth import (
    Manner,
    NobodyInReach,
    RolledAgainstTotal,
    RolledOpposed,
    RolledShort,
)
from tactics.engine.interface.checks import Check, check_by, edge_of, roll_extra, stealth_check
from tactics.engine.interface.table import Table
from tactics.engine.model.contact import Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.senses import Sensing
from tactics.engine.model.unit import NO_RESULT, Unit
from tactics.rules.parts.forecast_cache import Forecasts
from tactics.rules.parts.part import NO_SENSE, SEARCH_CHECK, Part, Parts
from tactics.rules.parts.passive import BestSense, Ties
from tactics.world.measure import FOOT, TOTAL_COVER


@final
class SearchAgainstTotal(Part):
    """An action: one Perception check against the total of each hider that a sense reaches."""

    name: ClassVar[str] = "search-against-total"
    slot: ClassVar[str] = SEARCH_CHECK

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        parts.need(BestSense)
        self._ties: Final = parts.need(Ties)

    def search(self, battle: Table, unit: Unit, target: i64) -> None:
        reached: list[Contact] = []
        edges: list[int] = []
        for contact in battle.hiders(unit):
            edge = self.parts.sense_edge(unit.creature, battle.sense(contact))
            if edge != NO_SENSE:
                reached.append(contact)
                edges.append(edge)
        if not reached:
            if battle.narrating:
                battle.tell(NobodyInReach(unit.index, Manner.SEARCH))
            return
        if all(other == edges[0] for other in edges):
            dc = self._dc(reached[0].target.stealth_total) if len(reached) == 1 else i64(EVERY_FACE)
            total = _perception(unit.creature, edges[0]).roll(battle, unit.dice + UNSEEN, dc)
            totals: tuple[int, ...] = (total, total, total)
        else:
            totals = _roll_for_each_edge(battle, unit)
        roll = battle.last_roll
        for number, contact in enumerate(reached):
            hider, stealth = contact.target.index, contact.target.stealth_total
            found = totals[edges[number] + 1] >= self._dc(stealth)
            if roll is not None:
                battle.tell(
                    RolledAgainstTotal(unit.index, Manner.SEARCH, roll, hider, stealth, found)
                )
            if found:
                battle.find(contact, "search")

    def _dc(self, stealth: i64) -> i64:
        return stealth + self._ties.margin

    def search_chance(
        self, searcher: Creature, hider: Creature, sensing: Sensing, total: i64 = NO_RESULT
    ) -> i64:
        edge = self.parts.sense_edge(searcher, sensing)
        if edge == NO_SENSE:
            return 0
        check = _perception(searcher, edge)
        if total != NO_RESULT:
            return check.chance(self._dc(total))
        stealth = stealth_check(hider, False, self.advantage)
        return check.chance_to_beat(stealth, self._dc(0), self.parts.least_total(searcher, edge))


def _perception(searcher: Creature, edge: i64) -> Check:
    return check_by(searcher, searcher.perception, edge)


def _roll_for_each_edge(battle: Table, unit: Unit) -> tuple[int, int, int]:
    """One check, read with disadvantage, straight and with advantage."""
    stream = unit.dice + UNSEEN
    first, second = battle.dice.face(stream, 20), battle.dice.face(stream, 20)
    battle.tally.stealth_dice += 2
    bonus = unit.creature.perception + roll_extra(battle, unit.creature.bonus_die, stream)
    if battle.narrating:
        battle.last_roll = D20(first, STRAIGHT, second, bonus)
    return min(first, second) + bonus, first + bonus, max(first, second) + bonus


@final
class Scan(Part):
    """An action: a high enough Perception makes each hider in range roll Stealth against it."""

    name: ClassVar[str] = "scan"
    slot: ClassVar[str] = SEARCH_CHECK

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._scan_range: Final = options.number("scan_range", 30, "Feet that a scan covers")
        self._scan_through_walls: Final = options.reading(
            "scan_through_walls", True, "A scan reaches hiders behind total cover"
        )
        self._keen_scans: Final = options.reading(
            "keen_scans", False, "A keen sense gives advantage on a scan, as in 5e"
        )
        self._scan_threshold: Final = options.number(
            "scan_threshold", 15, "The Perception total that makes hiders roll"
        )
        self._hint_threshold: Final = options.number(
            "hint_threshold", 20, "The Perception total that gives a hider's direction"
        )
        self._chances: Final = Forecasts()

    def ranges_of(self, observer: Creature) -> dict[str, int]:
        return {"scan": self._scan_range}

    def _reaches(self, sensing: Sensing) -> bool:
        return (
            sensing.distance <= self._scan_range * FOOT
            and (self._scan_through_walls or sensing.cover != TOTAL_COVER)
            and sensing.any_sense()
        )

    def _check(self, searcher: Creature) -> Check:
        helped = searcher.perception_advantage or (self._keen_scans and searcher.keen)
        return _perception(searcher, edge_of(helped, searcher.perception_disadvantage))

    def search(self, battle: Table, unit: Unit, target: i64) -> None:
        reached = [c for c in battle.hiders(unit) if self._reaches(battle.sense(c))]
        if not reached:
            if battle.narrating:
                battle.tell(NobodyInReach(unit.index, Manner.SCAN))
            return
        total = self._check(unit.creature).roll(battle, unit.dice + UNSEEN)
        scan = battle.last_roll
        if total < self._scan_threshold:
            if scan is not None:
                battle.tell(RolledShort(unit.index, Manner.SCAN, scan, self._scan_threshold))
            return
        for contact in reached:
            hider = contact.target
            check = stealth_check(hider.creature, battle.board.noisy(hider.square), self.advantage)
            # The hider does not know that it rolls, so its own later dice must not shift.
            stealth = check.roll(battle, hider.dice + UNSEEN, total)
            if scan is not None:
                answer = battle.roll_told()
                battle.tell(RolledOpposed(unit.index, Manner.SCAN, scan, hider.index, answer))
            if stealth < total:
                battle.find(contact, "scan")
            elif total >= self._hint_threshold:
                battle.hint(contact)
                if battle.narrating:
                    battle.tell(Hinted(unit.index, contact.known.bearing))

    def search_chance(
        self, searcher: Creature, hider: Creature, sensing: Sensing, total: i64 = NO_RESULT
    ) -> i64:
        if not self._reaches(sensing):
            return 0
        known = self._chances.get(searcher, hider, 0)
        if known >= 0:
            return known
        scan, stealth = self._check(searcher), stealth_check(hider, False, self.advantage)
        found: i64 = 0
        for score in range(self._scan_threshold, scan.highest() + 1):
            exactly = scan.chance(score) - scan.chance(score + 1)
            found += exactly * (CERTAIN - stealth.chance(score))
        self._chances.put(searcher, hider, 0, found // CERTAIN)
        return found // CERTAIN
