"""The Search action, as a roll against a standing total or as a scan."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.dice.rolling import STRAIGHT, UNSEEN
from tactics.engine.events.rolls import D20
from tactics.engine.events.stealth import (
    Manner,
    NobodyInReach,
    RolledAgainstTotal,
    RolledOpposed,
    RolledShort,
)
from tactics.engine.interface.checks import (
    Check,
    check_by,
    edge_of,
    note_check,
    roll_extra,
    roll_perception,
    stealth_check,
)
from tactics.engine.interface.hooks import Outlook
from tactics.engine.interface.table import Table
from tactics.engine.model.contact import Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.tidings import PERCEPTION_SKILL, STEALTH_SKILL
from tactics.engine.model.unit import NO_RESULT, Unit
from tactics.rules.parts.answers import NO_SENSE
from tactics.rules.parts.forecast_cache import Forecasts
from tactics.rules.parts.part import SEARCH_CHECK, Part, Parts
from tactics.rules.parts.passive import BestSense, Ties
from tactics.rules.parts.totals import chance_to_beat
from tactics.world.measure import FOOT, TOTAL_COVER


@final
class SearchAgainstTotal(Part):
    name: ClassVar[str] = "search-against-total"
    slot: ClassVar[str] = SEARCH_CHECK
    meaning: ClassVar[str] = (
        "Search is one Perception check against the total of each hider that a sense reaches"
    )
    reads_total: ClassVar[bool] = True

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
        modifiers = [self.parts.modifier_of(battle, contact) for contact in reached]
        dcs: list[int] = [
            contact.target.stealth_total + self._ties.margin - modifiers[number]
            for number, contact in enumerate(reached)
        ]
        if all(other == edges[0] for other in edges):
            total = roll_perception(battle, unit, _perception(unit.creature, edges[0]), dcs)
            totals: tuple[int, ...] = (total, total, total)
        else:
            totals = _roll_for_each_edge(battle, unit)
            battle.tally.comparisons += len(dcs)
        roll = battle.last_roll
        for number, contact in enumerate(reached):
            hider, stealth = contact.target.index, contact.target.stealth_total
            found = totals[edges[number] + 1] >= dcs[number]
            if roll is not None:
                told = roll.plus(modifiers[number])
                battle.tell(
                    RolledAgainstTotal(unit.index, Manner.SEARCH, told, hider, stealth, found)
                )
            if found:
                battle.find(contact, "search")

    def search_chance(
        self, searcher: Creature, hider: Creature, sensing: Sensing, total: i64 = NO_RESULT
    ) -> i64:
        edge = self.parts.sense_edge(searcher, sensing)
        if edge == NO_SENSE:
            return 0
        check = _perception(searcher, edge)
        lead = self._ties.margin - self.parts.perception_modifier(searcher, sensing)
        return chance_to_beat(self.parts, check, lead, hider, searcher, sensing, total)


def _perception(searcher: Creature, edge: i64) -> Check:
    return check_by(searcher, searcher.perception, edge)


def _roll_for_each_edge(battle: Table, unit: Unit) -> tuple[int, int, int]:
    """One check, read with disadvantage, straight and with advantage."""
    stream = unit.dice + UNSEEN
    first, second = battle.dice.face(stream, 20), battle.dice.face(stream, 20)
    battle.tally.stealth_dice += 2
    bonus = unit.creature.perception + roll_extra(battle, unit.creature.bonus_die, stream)
    battle.last_face = first
    note_check(battle, unit, PERCEPTION_SKILL, first + bonus, True)
    if battle.narrating:
        battle.last_roll = D20(first, STRAIGHT, second, bonus)
    return min(first, second) + bonus, first + bonus, max(first, second) + bonus


@final
class Scan(Part):
    name: ClassVar[str] = "scan"
    slot: ClassVar[str] = SEARCH_CHECK
    meaning: ClassVar[str] = (
        "Search is a scan: a high roll makes each hider in range roll Stealth against it"
    )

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
        modifiers = [self.parts.modifier_of(battle, contact) for contact in reached]
        total = roll_perception(battle, unit, self._check(unit.creature), [])
        scan, best = battle.last_roll, max(modifiers)
        battle.tally.comparisons += 1
        if scan is not None and total + best < self._scan_threshold:
            battle.tell(RolledShort(unit.index, Manner.SCAN, scan.plus(best), self._scan_threshold))
        for number, contact in enumerate(reached):
            if total + modifiers[number] >= self._scan_threshold:
                told = None if scan is None else scan.plus(modifiers[number])
                self._answer(battle, contact, total + modifiers[number], told)

    def _answer(self, battle: Table, contact: Contact, total: i64, scan: D20 | None) -> None:
        unit, hider = contact.observer, contact.target
        check = stealth_check(hider.creature, battle.board.noisy(hider.square), self.advantage)
        # The hider does not know that it rolls, so its own later dice must not shift.
        stealth = check.roll(battle, hider.dice + UNSEEN, total)
        note_check(battle, hider, STEALTH_SKILL, stealth, True)
        battle.tally.comparisons += 1
        if scan is not None:
            answer = battle.roll_told()
            battle.tell(RolledOpposed(unit.index, Manner.SCAN, scan, hider.index, answer))
        if stealth < total:
            battle.find(contact, "scan")
        elif total >= self._hint_threshold:
            battle.hint(contact)

    def search_chance(
        self, searcher: Creature, hider: Creature, sensing: Sensing, total: i64 = NO_RESULT
    ) -> i64:
        if not self._reaches(sensing):
            return 0
        modifier = self.parts.perception_modifier(searcher, sensing)
        known = self._chances.get(searcher, hider, 0, (modifier,))
        if known >= 0:
            return known
        scan, stealth = self._check(searcher), stealth_check(hider, False, self.advantage)
        found: i64 = 0
        for score in range(self._scan_threshold, scan.highest() + modifier + 1):
            found += scan.exactly(score - modifier) * (CERTAIN - stealth.chance(score))
        self._chances.put(searcher, hider, 0, (modifier,), found // CERTAIN)
        return found // CERTAIN


@final
class NoSearch(Part):
    """In place of a search that is removed."""

    slot: ClassVar[str] = SEARCH_CHECK

    def search_refusal(self, view: Outlook) -> str:
        return "these rules have no search"

    def search_chance(
        self, searcher: Creature, hider: Creature, sensing: Sensing, total: i64 = NO_RESULT
    ) -> i64:
        return 0
