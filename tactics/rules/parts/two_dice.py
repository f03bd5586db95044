"""Checks on two d20s, of which one stands for sight and the other for sound."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.dice.rolling import STEALTH, UNSEEN
from tactics.engine.events.stealth import Manner, NobodyInReach, RolledTwoDice, TwoDiceHideRolled
from tactics.engine.interface.checks import roll_extra
from tactics.engine.interface.hooks import Footing
from tactics.engine.interface.table import Table
from tactics.engine.model.contact import LOCATED, ROUGH, UNAWARE, Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.senses import Sensing
from tactics.engine.model.unit import NO_RESULT, Unit
from tactics.rules.parts.part import SEARCH_CHECK, Part, Parts
from tactics.rules.parts.standing_total import StandingTotal
from tactics.rules.parts.two_dice_odds import (
    MISSES_BOTH,
    MISSES_SPOT,
    MISSES_SPOT_TWICE,
    OUT_OF_REACH,
    Senser,
    TwoDiceOdds,
    dcs_to_find,
    listens,
)

# An observer's mark holds only which DCs it met, so that equal outcomes are equal states.
_ROLLED: Final = 1
_SPOTS: Final = 2
_SPOTS_HIGH: Final = 4  # with the higher die
_HEARS: Final = 8
_HEARS_LOW: Final = 16  # with the lower


@final
class TwoDiceHide(StandingTotal):
    """The hider's higher die sets the DC to spot it, and the lower the DC to hear it."""

    name: ClassVar[str] = "two-dice-hide"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._listen_dc: Final = parts.unit_mark("listen dc")

    def hide(self, battle: Table, unit: Unit) -> None:
        check, stream = self.parts.stealth_now(battle, unit), unit.dice + STEALTH
        high, low = battle.dice.top_two(stream, 2)
        battle.tally.stealth_dice += 2
        bonus = check.skill + check.modifier + roll_extra(battle, unit.creature.bonus_die, stream)
        spot_dc, listen_dc = dcs_to_find(high + bonus, low + bonus, check.edge)
        self.parts.start_hiding(battle, unit, spot_dc)
        unit.marks[self._listen_dc] = listen_dc
        if battle.narrating:
            battle.tell(
                TwoDiceHideRolled(unit.index, (high, low), bonus, check.edge, spot_dc, listen_dc)
            )
        self.parts.after_hide(battle, unit, spot_dc)


@final
class ListenAndSpot(Part):
    """An observer listens with its higher die and spots with its lower. Its results stand."""

    name: ClassVar[str] = "listen-and-spot"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._free_roll: Final = options.reading(
            "free_roll", True, "Each enemy rolls for free when a hider is first in sight or earshot"
        )
        self.senser: Final = Senser(options)
        self._odds: Final = TwoDiceOdds(self.senser, self.advantage)
        self._listen_dc: Final = parts.unit_mark("listen dc")
        self._met: Final = parts.contact_mark("dcs met")

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        if not contact.marks[self._met]:
            if not self._free_roll or not sensing.reaches():
                return UNAWARE
            self.roll(battle, contact.observer, [contact], free=True, replaces=True)
        return self.apply(battle, contact, sensing, "free roll")

    def apply(self, battle: Table, contact: Contact, sensing: Sensing, cause: str) -> i64:
        observer, met = contact.observer.creature, contact.marks[self._met]
        spots: i64 = _SPOTS_HIGH if self.senser.spots_high(observer, sensing) else _SPOTS
        hears: i64 = _HEARS if self.senser.hears_high(observer, sensing) else _HEARS_LOW
        if met & spots and sensing.sees():
            battle.find(contact, cause)
        elif met & hears and listens(sensing):
            return LOCATED if observer.keen_hearing else ROUGH
        return UNAWARE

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
        bonus = creature.perception + roll_extra(battle, creature.bonus_die, stream)
        keen, dull = senser.may_spot_high(creature), senser.may_hear_low(creature)
        for contact in reached:
            hider = contact.target
            spot_dc, listen_dc = hider.stealth_total, hider.marks[self._listen_dc]
            met: i64 = _ROLLED | (i64(0) if replaces else contact.marks[self._met])
            met |= _SPOTS if low + bonus >= spot_dc else 0
            met |= _SPOTS_HIGH if keen and high + bonus >= spot_dc else 0
            met |= _HEARS if listen + bonus >= listen_dc else 0
            met |= _HEARS_LOW if dull and listen_low + bonus >= listen_dc else 0
            contact.marks[self._met] = met
            if battle.narrating:
                sensing = battle.sense(contact)
                event = RolledTwoDice(
                    unit.index,
                    Manner.FREE if free else Manner.SEARCH,
                    dice=(high, low),
                    bonus=bonus,
                    edge=senser.edge(creature, sensing),
                    target=hider.index,
                    spot=bonus + (high if senser.spots_high(creature, sensing) else low),
                    spot_dc=spot_dc,
                    listen=bonus + (listen if senser.hears_high(creature, sensing) else listen_low),
                    listen_dc=listen_dc,
                )
                battle.tell(event)

    def _two_dice(self, battle: Table, unit: Unit, reached: list[Contact]) -> tuple[i64, i64]:
        creature, stream = unit.creature, unit.dice + UNSEEN
        count: i64 = 3 if creature.keen_smell and self.senser.smell_helps_spot else 2
        if len(reached) > 1 or creature.bonus_die.count:
            return battle.dice.top_two(stream, count)
        hider, known = reached[0].target, creature.perception + creature.bonus_die.bonus
        to_spot, to_hear = hider.stealth_total - known, hider.marks[self._listen_dc] - known
        return battle.dice.top_two(stream, count, to_spot, to_hear)

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        if not self._free_roll or not sensing.reaches():
            return CERTAIN
        return self._odds.over_hides(hider.creature, observer, sensing, footing.noisy, MISSES_BOTH)

    def pass_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        if not self._free_roll:
            return CERTAIN
        listen_dc = hider.marks[self._listen_dc]
        return self._odds.misses(observer, sensing, hider.stealth_total, listen_dc)

    def second_roll_chance(
        self, searcher: Creature, hider: Creature, sensing: Sensing, total: i64
    ) -> i64:
        """That it spots a hider whom its free roll, if it has one, did not."""
        if total != NO_RESULT:
            return CERTAIN - self._odds.misses(searcher, sensing, total, OUT_OF_REACH)
        once = self._odds.over_hides(hider, searcher, sensing, False, MISSES_SPOT)
        if not self._free_roll or once == 0:
            return CERTAIN - once
        twice = self._odds.over_hides(hider, searcher, sensing, False, MISSES_SPOT_TWICE)
        return CERTAIN - twice * CERTAIN // once


@final
class TwoDiceSearch(Part):
    """An action, to listen and spot again."""

    name: ClassVar[str] = "two-dice-search"
    slot: ClassVar[str] = SEARCH_CHECK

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
        return self._senses.second_roll_chance(searcher, hider, sensing, total)
