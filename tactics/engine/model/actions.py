"""What a creature can try to do, as values."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, mypyc_attr

from tactics.world.measure import NOWHERE

# The verbs that other code names. Each is a place in `actions.verbs.VERBS`.
MOVE: Final = 0
DASH: Final = 1  # in the 4e family, another move action
RUN: Final = 2  # in the 5e family, Dash
DISENGAGE: Final = 3  # in the 4e family, shift
HIDE: Final = 4
SEARCH: Final = 5
INSPECT: Final = 6  # search an object
ATTACK: Final = 7
OPEN: Final = 8
CLOSE: Final = 9
DOUSE: Final = 10
LIGHT: Final = 11
TAKE: Final = 12
LEAVE: Final = 13
SPEAK: Final = 14
SHOUT: Final = 15
THROW: Final = 19  # a pebble, to make a noise somewhere else
UNLOCK: Final = 20
FORCE: Final = 21
RING: Final = 22
WAKE: Final = 23
WAIT: Final = 24
SNEAK: Final = 25
POINT_OUT: Final = 26
CAST: Final = 27
SIGNAL: Final = 28

# What an action costs. A dearer part of the turn can always pay for a cheaper one.
FREE: Final = 0
MINOR: Final = 1  # in the 5e family, the bonus action
MOVE_ACTION: Final = 2
STANDARD: Final = 3  # in the 5e family, the action
TWO_ACTIONS: Final = 4

NOBODY: Final = -1
_NO_PATH: Final = vec[i32]()


@final
@mypyc_attr(free_list_len=1)
class Action:
    """`target` is a creature's index; `item` is the index of an attack, a door or a spell.

    A move follows `path`. With `hurry` it dashes when its movement runs out, and if
    `wary` it stops as soon as the mover learns something new. Unless it is made `openly`, a hider
    buys its movement in the way that keeps it hidden, if that goes far enough.

    A spell takes the lowest slot left from `slot` up, which may let it fall on `others` too.
    """

    def __init__(
        self, verb: i64, square: i64 = NOWHERE, target: i64 = NOBODY, item: i64 = 0
    ) -> None:
        self.verb: Final = verb
        self.square: Final = square
        self.target: Final = target
        self.item: Final = item
        self.path = _NO_PATH
        self.hurry = False
        self.wary = False
        self.openly = False
        self.slot: i64 = 0
        self.others: tuple[int, ...] = ()

    def __repr__(self) -> str:
        return f"<Action {self.verb}>"


def move_along(path: vec[i32], hurry: bool = False, wary: bool = False) -> Action:
    action = Action(MOVE)
    action.path = path
    action.hurry = hurry
    action.wary = wary
    return action
