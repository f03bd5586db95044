"""What the engine and the agents ask of a ruleset's parts alone.

It is kept apart from `Rules`, where a new name might be one that a user's subclass already has.
"""

from mypy_extensions import i64

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.interface.hooks import Footing
from tactics.engine.interface.table import Table
from tactics.engine.model.actions import DASH
from tactics.engine.model.creature import Creature
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.tidings import Notice, Rolled
from tactics.engine.model.unit import NO_RESULT, Unit


class PartHooks:
    """As written here, none acts."""

    def __init__(self) -> None:
        self.verbs: tuple[int, ...] = ()  # those of the verbs that only some rules have
        self.hidden_pace: i64 = DASH  # the verb by which a hider buys movement
        self.keeps_total = True  # how a Hide was rolled bears on what follows it
        self.hide_leaves_located = False  # so that "hidden" is anything short of seen
        self.search_locates = False  # a search may locate a hider, and leave it hidden
        self.revised_spells = False  # they follow SRD 5.2
        self.whispers_sneak_spells = False  # one with the sneak tag is cast unheard
        self.raises_alarm = False
        self.heeds_checks = False
        self.heeds_notices = False
        self.marks_per_battle: i64 = 0

    def end_move(self, battle: Table, unit: Unit) -> None:
        """It has moved, and now does something else, buys another move or ends its turn."""

    def after_check(self, battle: Table, check: Rolled) -> None:
        pass

    def after_notice(self, battle: Table, notice: Notice) -> None:
        pass

    def point_out(self, battle: Table, unit: Unit, target: Unit) -> None:
        pass

    def fixed_total(self, hider: Creature) -> i64:
        """The total that every Hide of its leaves, where that is not the roll; else NO_RESULT."""
        return NO_RESULT

    def move_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        """That it passes the checks which a hidden move brings, whatever its Hide came to."""
        return CERTAIN

    def cross_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        """As `pass_chance`, in the middle of a move that `hidden_pace` has bought."""
        return CERTAIN

    def hurried_move(self, hider: Unit) -> i64:
        """As `quiet_move`, for one who will take worse odds, but not give up its hiding."""
        return 0
