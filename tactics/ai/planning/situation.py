"""What a search starts from."""

from typing import Final, final

from mypy_extensions import i64

from tactics.ai.planning.hops import Hops
from tactics.ai.planning.odds import Odds
from tactics.ai.planning.plan import NOT_AT_ALL, Plan
from tactics.ai.planning.prices import Prices
from tactics.ai.planning.study import Study
from tactics.ai.planning.timetable import Timetable
from tactics.ai.planning.values import Values
from tactics.ai.planning.watch import Watch
from tactics.world.register import Register
from tactics.world.scenery import Scenery


@final
class Situation:
    """Lengths are what is left of this turn. `scenery` is the plan's own, to try doors in."""

    def __init__(
        self, study: Study, scenery: Scenery, prices: Prices, hops: Hops, goal: Values
    ) -> None:
        self.study: Final = study
        self.hiding: Final = study.hiding
        self.scenery: Final = scenery
        self.prices: Final = prices
        self.hops: Final = hops

        self.goal: Final = goal
        self.then = goal  # what follows it. If that is the same, it means to stay there
        self.leaves = False  # the plan is over at the end of the two
        self.handles = False  # loot, at the goal

        self.stance: i64 = NOT_AT_ALL
        self.odds: Odds = study.hiding.open  # as it is hidden
        self.to_break: i64 = 0  # the price of giving up that hiding for a new one
        self.to_keep: i64 = 0
        self.noise: i64 = prices.ground.noise  # of a step taken without hiding
        self.quiet: i64 = 0  # that it can move and stay hidden
        self.hurry: i64 = 0  # and how much more, at worse odds
        self.farthest: i64 = 0
        self.to_hide: i64 = -1  # that it can move and still Hide
        self.hides_at_once = True  # and not as its turn ends
        self.moved: i64 = 0
        self.diagonals: i64 = 0
        self.hand_free = False
        self.with_action: i64 = -1  # that it can move, and use its action as a second hand
        self.closes = False  # doors, as `Mind` has these two
        self.pauses = False

        self.haste: i64 = 0  # the price of a turn, beyond what the values count
        self.doubt: i64 = 0  # the percent by which it takes the values to be too hopeful
        self.unsure: i64 = 0  # and by which it fears strangers more, until it has listened

        self.timetable: Timetable | None = None  # in place of the values
        self.fewest: i64 = 1  # turns that it looks ahead
        self.rounds: i64 = 1  # and the most, to reach a safe place
        self.breadth: i64 = 4  # squares that it tries going on from, in each turn
        self.roams: i64 = 0  # the last turn in which it tries every way, and not only onward
        self.thorough = False  # it wants the least risk, and not only a good first move
        self.haunted: Watch | None = None  # in its round 1, all that they have been known to do
        self.watch: Watch | None = None  # the enemies as they stand, and in each of those rounds

    def feared(self, toll: i64) -> i64:
        return toll + toll * self.unsure // 100

    def write(self, row: Register[Plan]) -> None:
        """Every field, since the same row is given the same plan. It has no timetable."""
        row.add(self.hops.serial)  # and so the prices
        row.add(self.goal.serial)
        row.add(self.then.serial)
        row.add(self.odds.serial)
        row.add_bits(self.scenery.closed)
        flags = i64(self.leaves) | i64(self.handles) << 1 | i64(self.hides_at_once) << 2
        flags |= i64(self.hand_free) << 3 | i64(self.closes) << 4 | i64(self.pauses) << 5
        flags |= i64(self.thorough) << 6 | i64(self.haunted is None) << 7
        row.add(flags | self.stance << 8 | self.diagonals << 10)
        row.add(self.fewest | self.rounds << 8 | self.breadth << 16 | self.roams << 24)
        row.add(self.to_break)
        row.add(self.to_keep)
        row.add(self.quiet)
        row.add(self.hurry)
        row.add(self.farthest)
        row.add(self.moved)
        row.add(self.doubt)
        row.add(self.unsure)
        row.add(self.noise)
        row.add(self.to_hide)
        row.add(self.with_action)
        row.add(self.haste)
        if self.haunted is not None:
            self.haunted.write(row)
        if self.watch is not None:
            self.watch.write(row)
