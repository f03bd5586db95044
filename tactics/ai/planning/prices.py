"""What a step or a stop costs a sneak, in risk and in movement, whatever the patrols do."""

from typing import Final, final

from mypy_extensions import i64

from tactics.ai.planning.risk import PERCENT, step_risk
from tactics.ai.planning.tolls import Tolls
from tactics.engine.actions.climbing import fall_dice
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.dice.rolling import STRAIGHT
from tactics.engine.interface.checks import check_by
from tactics.engine.model.creature import STRANGER
from tactics.world.board import Board
from tactics.world.measure import SQUARE
from tactics.world.passages import Passage
from tactics.world.stride import AT_DOOR, OFF_THE_GROUND, average_cost, end_of, way_of

# What a move needs of a turn is its movement in halves of a square, doubled, and a bit for a hand.
HALF: Final = SQUARE // 2
HAND: Final = 1
NO_ROOM: Final = -1
_A_FALL: Final = PERCENT // 25  # times the square of the percent of its life that one takes
_A_DOOR: Final = 3 * PERCENT // 10  # for the hand that it takes, and the sign that it may leave


@final
class Prices:
    """`ground` and `posts` are kept apart, as a plan sees posts for itself."""

    def __init__(
        self, ground: Tolls, posts: Tolls, turn: i64, pace: i64, door: i64 = 0, first: bool = False
    ) -> None:
        self.ground: Final = ground
        self.posts: Final = posts
        self.turn: Final = turn
        self.pace: Final = pace
        self.climber = STRANGER  # whose Athletics and hit points count
        self._door: Final = door  # the movement that one takes
        self._doors_come_first: Final = first  # no movement can go before one in its turn

    def staying(self, square: i64) -> i64:
        return i64(self.ground.stay[square]) + i64(self.posts.stay[square])

    def step(self, board: Board, square: i64, stride: i64) -> i64:
        """But for the posts."""
        toll = _fidget(stride) + i64(self.ground.step[end_of(stride)])
        if stride & OFF_THE_GROUND:
            toll += self._hazard(square, board.passage(square, stride))
        return toll + (_A_DOOR if _shut_door(board, square, stride) >= 0 else 0)

    def _hazard(self, square: i64, passage: Passage) -> i64:
        """Each failed climb is a turn more at the foot of the wall."""
        climber = self.climber
        chance = check_by(climber, climber.athletics, STRAIGHT).chance(passage.dc)
        fails = (CERTAIN - chance) * 100 // max(PERCENT, chance) if passage.dc else i64(0)
        delay = min(CERTAIN, (self.turn + self.staying(square)) * fails // 100)
        share = fall_dice(passage.fall).twice_mean() * 50 // climber.hp  # percent
        return delay + min(100 * CERTAIN, share * share * _A_FALL)

    def step_past_posts(self, board: Board, square: i64, stride: i64) -> i64:
        posts = self.posts.step
        shown = step_risk(i64(posts[square]), i64(posts[end_of(stride)]))
        return self.step(board, square, stride) + shown

    def needs(self, board: Board, square: i64, stride: i64) -> i64:
        hand = i64(_opens_a_door(board, square, stride))
        return 2 * ((average_cost(stride) + hand * self._door + HALF // 2) // HALF) + hand

    def joined(self, step: i64, rest: i64, reach: i64) -> i64:
        """What a step and the rest of its move need of a turn of `reach` halves, or NO_ROOM."""
        both = step + rest
        # One step is always possible, however slow it is.
        if step & rest & HAND or (both >> 1 > reach and rest > HAND):
            return NO_ROOM
        whole_turn = 2 * reach | both & HAND
        return whole_turn if self._doors_come_first and step & HAND else min(both, whole_turn)

    def left_after(self, board: Board, square: i64, stride: i64, left: i64) -> i64:
        """The same worked forward, as a length. It is below 0 if there is no room for the step."""
        if self._door and _opens_a_door(board, square, stride):
            left = i64(0) if self._doors_come_first and left < self.pace else left - self._door
        return left - average_cost(stride)


def _fidget(stride: i64) -> i64:
    """A small charge for a step, so that of two safe ways it takes the shorter and straighter."""
    return average_cost(stride) // 64 + (8 if way_of(stride) & 4 else 0)


def _shut_door(board: Board, square: i64, stride: i64) -> i64:
    """That bars the step with the doors as they start, or -1."""
    if not stride & AT_DOOR:
        return -1
    return board.door_barring(square, stride, board.starting_scenery)


def _opens_a_door(board: Board, square: i64, stride: i64) -> bool:
    door = _shut_door(board, square, stride)
    return door >= 0 and board.door_square(door) != square
