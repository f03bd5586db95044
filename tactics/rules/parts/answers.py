"""What a part can be asked, and the answers of one that has no bearing on it."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.dice.rolling import EVERY_FACE
from tactics.engine.interface.checks import Check
from tactics.engine.interface.hooks import Footing, Hooks
from tactics.engine.interface.table import Table
from tactics.engine.model.contact import Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.tidings import Notice, Rolled
from tactics.engine.model.unit import NO_RESULT, Unit

NO_SENSE: Final = -2  # below any edge: nothing to perceive the hider with
ANY_TOTAL: Final = -1_000_000


@mypyc_attr(allow_interpreted_subclasses=True)
class Answers(Hooks):
    """A ruleset's hooks and those below, most of which are for parts to ask one another."""

    # As `PartHooks` has them

    def end_move(self, battle: Table, unit: Unit) -> None:
        pass

    def after_check(self, battle: Table, check: Rolled) -> None:
        pass

    def after_notice(self, battle: Table, notice: Notice) -> None:
        pass

    def point_out(self, battle: Table, unit: Unit, target: Unit) -> None:
        pass

    def fixed_total(self, hider: Creature) -> i64:
        return NO_RESULT

    def move_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        return CERTAIN

    def cross_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        return self.pass_chance(hider, observer, sensing)

    def hurried_move(self, hider: Unit) -> i64:
        return self.quiet_move(hider)

    # Hiding

    def sees_it_hide(self, battle: Table, contact: Contact) -> bool:
        """Whether the observer finds at once one who starts hiding where it now is."""
        return False

    def began_hiding(self, battle: Table, unit: Unit) -> None:
        pass

    def hidden_step(self, battle: Table, unit: Unit, length: i64, cost: i64) -> None:
        """As `step`, but only for one who is hiding."""

    def after_hide(self, battle: Table, unit: Unit, total: i64) -> None:
        """After a Hide action that rolls at once. It may have failed, so ask `unit.hiding`."""

    def after_move(self, battle: Table, unit: Unit) -> None:
        """After every part's `end_move`."""

    def after_turn(self, battle: Table, unit: Unit) -> None:
        """After every part's `end_turn`."""

    def stealth_modifier(self, hider: Unit, moved: i64) -> i64:
        """To its check to hide, after moving this far in its turn."""
        return 0

    def dc_change(self, battle: Table, hider: Unit) -> i64:
        """To the DC of a Hide made now."""
        return 0

    def dc_change_near(self, observer: Creature, sensing: Sensing) -> i64:
        """The forecast of that, for one observer."""
        return 0

    def second_dc(self) -> i64:
        """Another DC that it compares a Hide's total with."""
        return EVERY_FACE

    def total_from(self, check: Check) -> Check:
        """The check whose totals fall as those that a Hide with this one leaves."""
        return check

    def rolls_again(self, hider: Unit, moved: i64) -> bool:
        """Whether a hider who moves this far has a new total by the end of its turn."""
        return False

    # Noticing

    def in_clear_view(self, sensing: Sensing) -> bool:
        """Whether one who is already hidden is found without a check."""
        return False

    def sense_edge(self, observer: Creature, sensing: Sensing) -> i64:
        """The edge that the observer has on Perception here, or NO_SENSE."""
        return NO_SENSE

    def perception_modifier(self, observer: Creature, sensing: Sensing) -> i64:
        """To Perception against a hider, passive or rolled."""
        return 0

    def alertness(self, battle: Table, observer: Unit) -> i64:
        """The same, from the course of the battle. Agents do not foresee it."""
        return 0

    def passive_modifier(self, battle: Table, observer: Unit) -> i64:
        """The same, to a passive score alone."""
        return 0

    def total_needed(self, observer: Creature, sensing: Sensing) -> i64:
        """The lowest Stealth total that this part is sure to let go unnoticed."""
        return ANY_TOTAL

    def total_unfound(self, hider: Creature, observer: Creature, sensing: Sensing) -> i64:
        """The lowest that one who is still hidden can have."""
        return self.total_needed(observer, sensing)

    def total_holds(self, observer: Creature, sensing: Sensing, total: i64, staying: bool) -> i64:
        """That a total is not found by its free roll, which may be only for one who is staying."""
        return CERTAIN
