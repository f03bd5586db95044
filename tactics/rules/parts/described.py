"""Perception checks that a part only describes. Rolling and forecasting them follow from that."""

from functools import partial
from typing import ClassVar, Final, final

from mypy_extensions import i64, mypyc_attr

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.dice.rolling import STRAIGHT
from tactics.engine.events.stealth import Manner, NobodyInReach, RolledAgainstDc
from tactics.engine.interface.checks import check_by, roll_perception
from tactics.engine.interface.hooks import Footing
from tactics.engine.interface.table import Table
from tactics.engine.model.contact import Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import NO_RESULT, Unit
from tactics.rules.parts.part import SEARCH_CHECK, Part
from tactics.rules.parts.totals import over_totals_left


@final
class Test:
    """A d20 with this edge, plus the bonus, that finds the hider if it meets the DC."""

    def __init__(self, bonus: i64, dc: i64, edge: i64 = STRAIGHT) -> None:
        self.bonus: Final = bonus
        self.dc: Final = dc
        self.edge: Final = edge


@mypyc_attr(allow_interpreted_subclasses=True)
class Described(Part):
    """The observer's bonus die and other parts' modifiers are added to what it describes."""

    reads_total: ClassVar[bool] = True

    def check(self, observer: Creature, sensing: Sensing, total: i64) -> Test | None:
        """The roll against a hider with this Stealth total, if there is one."""
        raise NotImplementedError

    def _try(self, battle: Table, contact: Contact, manner: Manner, cause: str) -> bool:
        """Whether there was a roll."""
        observer, sensing = contact.observer, battle.sense(contact)
        test = self._test(observer.creature, sensing, contact.target.stealth_total)
        if test is None:
            return False
        modifier = self.parts.modifier_now(battle, observer, sensing)
        check = check_by(observer.creature, test.bonus, test.edge, modifier)
        total = roll_perception(battle, observer, check, [test.dc])
        if battle.narrating:
            battle.tell(RolledAgainstDc(observer.index, manner, battle.roll_told(), test.dc))
        if total >= test.dc:
            battle.find(contact, cause)
        return True

    def _test(self, observer: Creature, sensing: Sensing, total: i64) -> Test | None:
        return self.check(observer, sensing, total) if sensing.any_sense() else None

    def _finds(self, observer: Creature, sensing: Sensing, total: int) -> int:
        test = self._test(observer, sensing, total)
        if test is None:
            return 0
        modifier = self.parts.perception_modifier(observer, sensing)
        return check_by(observer, test.bonus, test.edge, modifier).chance(test.dc)


@mypyc_attr(allow_interpreted_subclasses=True)
class FreeCheck(Described):
    """Each creature rolls it against each hider, as its turn starts."""

    def start_turn(self, battle: Table, unit: Unit) -> None:
        for contact in battle.hiders(unit):
            if contact.hidden:
                self._try(battle, contact, Manner.FREE, "free roll")

    def total_holds(self, observer: Creature, sensing: Sensing, total: i64, staying: bool) -> i64:
        return CERTAIN - (self._finds(observer, sensing, total) if staying else 0)

    def stay_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        if self.parts.rolls_again(hider, footing.moved):
            return CERTAIN
        return self.total_holds(observer, sensing, hider.stealth_total, True)


@mypyc_attr(allow_interpreted_subclasses=True)
class SearchCheck(Described):
    """A searcher rolls it against each hider."""

    slot: ClassVar[str] = SEARCH_CHECK

    def search(self, battle: Table, unit: Unit, target: i64) -> None:
        rolled = False
        for contact in battle.hiders(unit):
            if contact.hidden and self._try(battle, contact, Manner.SEARCH, "search"):
                rolled = True
        if battle.narrating and not rolled:
            battle.tell(NobodyInReach(unit.index, Manner.SEARCH))

    def search_chance(
        self, searcher: Creature, hider: Creature, sensing: Sensing, total: i64 = NO_RESULT
    ) -> i64:
        if total != NO_RESULT:
            return self._finds(searcher, sensing, total)
        finds = partial(self._finds, searcher, sensing)
        return over_totals_left(self.parts, hider, searcher, sensing, finds)
