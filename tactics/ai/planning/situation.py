"""What a search starts from, and what it answers."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from tactics.ai.planning.hops import Hops
from tactics.ai.planning.odds import Odds
from tactics.ai.planning.prices import Prices
from tactics.ai.planning.study import Study
from tactics.ai.planning.timetable import Timetable
from tactics.ai.planning.values import Values
from tactics.ai.planning.watch import Watch
from tactics.world.scenery import Scenery

# How it is hidden.
AS_IT_IS: Final = 0
ANEW: Final = 1
NOT_AT_ALL: Final = 2
IN_A_HURRY: Final = 3  # for the rest of the turn

# What it does at the end of a move.
HIDES: Final = 1
ARRIVES: Final = 2
STOPS: Final = 3  # its turn ends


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
        self.haunted: Watch | None = None  # all that enemies have been known to do
        self.watches = vec[Watch]()  # the enemies as they stand, and then in each of those rounds

    def feared(self, toll: i64) -> i64:
        return toll + toll * self.unsure // 100


@final
class Plan:
    """What to do first, and the risk of all the rest."""

    def __init__(self, path: vec[i32], then: i64, risk: i64) -> None:
        self.path: Final = path
        self.then: Final = then
        self.risk: Final = risk
        self.gamble: i64 = 0  # the part that known enemies have in its first turn
        self.safe: i64 = 0  # steps before they have any
