"""Checks on two d20s, of which one stands for sight and the other for sound."""

from functools import partial
from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.dice.rolling import ADVANTAGE, DISADVANTAGE, STEALTH, UNSEEN
from tactics.engine.events.stealth import Manner, NobodyInReach, RolledTwoDice, TwoDiceHideRolled
from tactics.engine.interface.checks import Check, note_check, roll_extra
from tactics.engine.interface.hooks import Footing
from tactics.engine.interface.table import Table
from tactics.engine.model.contact import LOCATED, ROUGH, UNAWARE, Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.tidings import PERCEPTION_SKILL, STEALTH_SKILL
from tactics.engine.model.unit import NO_RESULT, Unit
from tactics.rules.parts.part import SEARCH_CHECK, Part, Parts
from tactics.rules.parts.standing_total import StandingTotal
from tactics.rules.parts.totals import over_totals_left
from tactics.rules.parts.two_dice_odds import (
    OUT_OF_REACH,
    Senser,
    TwoDiceOdds,
    dcs_to_find,
    listens,
)

# An observer's results stand in one mark, as its lead over the DC with each die. These are the
# bits at which they start.
_SPOT: Final = 0
_SPOT_HIGH: Final = 8  # with the higher die
_LISTEN: Final = 16
_LISTEN_LOW: Final = 24
_LEVEL: Final = 128  # a lead of 0


def _lead_in(results: i64, check: i64) -> i64:
    return (results >> check & 255) - _LEVEL


@final
class TwoDiceHide(StandingTotal):
    name: ClassVar[str] = "two-dice-hide"
    meaning: ClassVar[str] = (
        "Hide is 2d20: the higher sets the DC to spot the hider, and the lower to hear it"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._listen_dc: Final = parts.unit_mark("listen dc")

    def hide(self, battle: Table, unit: Unit) -> None:
        check, stream = self.parts.stealth_now(battle, unit), unit.dice + STEALTH
        high, low = battle.dice.top_two(stream, 2)
        battle.tally.stealth_dice += 2
        bonus = check.skill + check.modifier + roll_extra(battle, unit.creature.stealth_die, stream)
        spot_dc, listen_dc = dcs_to_find(high + bonus, low + bonus, check.edge)
        battle.last_face = spot_dc - bonus
        note_check(battle, unit, STEALTH_SKILL, spot_dc, False)
        if battle.narrating:
            battle.tell(
                TwoDiceHideRolled(unit.index, (high, low), bonus, check.edge, spot_dc, listen_dc)
            )
        self.parts.start_hiding(battle, unit, spot_dc)
        unit.marks[self._listen_dc] = listen_dc
        self.parts.after_hide(battle, unit, spot_dc)

    def total_from(self, check: Check) -> Check:
        return check if check.edge == DISADVANTAGE else check.with_edge(ADVANTAGE)


@final
class ListenAndSpot(Part):
    name: ClassVar[str] = "listen-and-spot"
    meaning: ClassVar[str] = (
        "An observer rolls 2d20, listening with the higher and spotting with the lower"
    )
    needs: ClassVar[tuple[str, ...]] = ("two-dice-hide",)

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._free_roll: Final = options.reading(
            "free_roll", True, "Each enemy rolls for free when a hider is first in sight or earshot"
        )
        self.senser: Final = Senser(options)
        self._odds: Final = TwoDiceOdds(self.senser)
        self._listen_dc: Final = parts.unit_mark("listen dc")
        self._results: Final = parts.contact_mark("listen and spot results")

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        if not contact.marks[self._results]:
            if not self._free_roll or not sensing.reaches():
                return UNAWARE
            self.roll(battle, contact.observer, [contact], free=True, replaces=True)
        return self.apply(battle, contact, sensing, "free roll")

    def apply(self, battle: Table, contact: Contact, sensing: Sensing, cause: str) -> i64:
        observer, results = contact.observer.creature, contact.marks[self._results]
        spot: i64 = _SPOT_HIGH if self.senser.spots_high(observer, sensing) else _SPOT
        listen: i64 = _LISTEN if self.senser.hears_high(observer, sensing) else _LISTEN_LOW
        modifier = self.parts.modifier_now(battle, contact.observer, sensing)
        if _lead_in(results, spot) + modifier >= 0 and sensing.sees():
            battle.find(contact, cause)
        elif _lead_in(results, listen) + modifier >= 0 and listens(sensing):
            return LOCATED if observer.keen_hearing else ROUGH
        return UNAWARE

    def _result(self, before: i64, check: i64, lead: i64) -> i64:
        # Unless a modifier may yet change it, only its sign is kept, so that equal outcomes merge.
        most: i64 = _LEVEL - 1 if self.parts.modifies_perception else 0
        lead = max(_lead_in(before, check), max(-max(1, most), min(most, lead)))
        return lead + _LEVEL << check

    def roll(
        self, battle: Table, unit: Unit, reached: list[Contact], free: bool, replaces: bool
    ) -> None:
        """Unless it `replaces` them, better results from before still stand."""
        creature, stream, senser = unit.creature, unit.dice + UNSEEN, self.senser
        high, low = self._two_dice(battle, unit, reached)
        listen, listen_low = high, low
        if creature.keen_smell and not senser.smell_helps_spot:
            extra = battle.dice.face(stream, 20)
            listen, listen_low = max(high, extra), max(low, min(high, extra))
        battle.tally.stealth_dice += 3 if creature.keen_smell else 2
        battle.tally.comparisons += 2 * len(reached)
        bonus = creature.perception + roll_extra(battle, creature.bonus_die, stream)
        battle.last_face = low
        note_check(battle, unit, PERCEPTION_SKILL, low + bonus, True)
        best = high if senser.may_spot_high(creature) else low
        worst = listen_low if senser.may_hear_low(creature) else listen
        for contact in reached:
            hider, before = contact.target, i64(0) if replaces else contact.marks[self._results]
            spot_dc, listen_dc = hider.stealth_total, hider.marks[self._listen_dc]
            contact.marks[self._results] = (
                self._result(before, _SPOT, low + bonus - spot_dc)
                | self._result(before, _SPOT_HIGH, best + bonus - spot_dc)
                | self._result(before, _LISTEN, listen + bonus - listen_dc)
                | self._result(before, _LISTEN_LOW, worst + bonus - listen_dc)
            )
            if battle.narrating:
                sensing = battle.sense(contact)
                told = bonus + self.parts.modifier_now(battle, unit, sensing)
                event = RolledTwoDice(
                    unit.index,
                    Manner.FREE if free else Manner.SEARCH,
                    dice=(high, low),
                    bonus=told,
                    edge=senser.edge(creature, sensing),
                    target=hider.index,
                    spot=told + (high if senser.spots_high(creature, sensing) else low),
                    spot_dc=spot_dc,
                    listen=told + (listen if senser.hears_high(creature, sensing) else listen_low),
                    listen_dc=listen_dc,
                )
                battle.tell(event)

    def _two_dice(self, battle: Table, unit: Unit, reached: list[Contact]) -> tuple[i64, i64]:
        creature, stream = unit.creature, unit.dice + UNSEEN
        count: i64 = 3 if creature.keen_smell and self.senser.smell_helps_spot else 2
        every_face = self.parts.modifies_perception or battle.heeds_checks
        if len(reached) > 1 or creature.bonus_die.count or every_face:
            return battle.dice.top_two(stream, count)
        hider, known = reached[0].target, creature.perception + creature.bonus_die.bonus
        to_spot, to_hear = hider.stealth_total - known, hider.marks[self._listen_dc] - known
        return battle.dice.top_two(stream, count, to_spot, to_hear)

    def _misses(self, observer: Creature, sensing: Sensing, spot_dc: i64, listen_dc: i64) -> i64:
        modifier = self.parts.perception_modifier(observer, sensing)
        return self._odds.misses(observer, sensing, spot_dc - modifier, listen_dc - modifier)

    def spot_chance(self, observer: Creature, sensing: Sensing, total: i64) -> i64:
        return CERTAIN - self._misses(observer, sensing, total, OUT_OF_REACH)

    def total_holds(self, observer: Creature, sensing: Sensing, total: i64, staying: bool) -> i64:
        return CERTAIN - (self.spot_chance(observer, sensing, total) if self._free_roll else 0)

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        """That it is not heard either. The Hide's own forecast has the chance of being spotted."""
        if not self._free_roll or not listens(sensing):
            return CERTAIN
        check, least = (
            self.parts.stealth_at(hider, footing),
            self.parts.total_needed(observer, sensing),
        )
        modifier = self.parts.perception_modifier(observer, sensing)
        return self._odds.unheard(hider.creature, check, observer, sensing, modifier, least)

    def pass_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        if not self._free_roll:
            return CERTAIN
        return self._misses(observer, sensing, hider.stealth_total, hider.marks[self._listen_dc])


@final
class TwoDiceSearch(Part):
    name: ClassVar[str] = "two-dice-search"
    slot: ClassVar[str] = SEARCH_CHECK
    meaning: ClassVar[str] = "Search is an action, to listen and spot again"
    needs: ClassVar[tuple[str, ...]] = ("listen-and-spot",)

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._senses: Final = parts.need(ListenAndSpot)
        self._search_replaces: Final = options.reading(
            "search_replaces", True, "A Search's results replace better ones"
        )

    def search(self, battle: Table, unit: Unit, target: i64) -> None:
        reached = [contact for contact in battle.hiders(unit) if battle.sense(contact).reaches()]
        if not reached:
            if battle.narrating:
                battle.tell(NobodyInReach(unit.index, Manner.SEARCH))
            return
        self._senses.roll(battle, unit, reached, free=False, replaces=self._search_replaces)
        for contact in reached:
            self._senses.apply(battle, contact, battle.sense(contact), "search")
            battle.look_again_at(contact)

    def search_chance(
        self, searcher: Creature, hider: Creature, sensing: Sensing, total: i64 = NO_RESULT
    ) -> i64:
        if total != NO_RESULT:
            return self._senses.spot_chance(searcher, sensing, total)
        finds = partial(self._senses.spot_chance, searcher, sensing)
        return over_totals_left(self.parts, hider, searcher, sensing, finds)
