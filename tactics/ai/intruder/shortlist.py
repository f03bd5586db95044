"""Of all the moves in reach, the few that a planner weighs."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.memory.mind import Mind
from tactics.ai.navigation.map_guesses import MapGuesses
from tactics.ai.navigation.moves import Move, moves_within
from tactics.world.frontier import Frontier
from tactics.world.measure import FOOT
from tactics.world.paths import Field

_BEST_FEW: Final = 4  # of the squares in reach, these nearest the goal are all weighed,
_SAMPLED: Final = 12  # and about this many of the rest: with fewer, sneaks lose more often
_KEPT: Final = 10_000


def to_go(route: Field | None, short: i64, move: Move) -> i64:
    """What is left of the route, of which the last `short` does not count."""
    left = i64(0) if route is None else route.cost(move.square)
    # The small charge for moving keeps it from fidgeting between equal squares.
    return max(left, short) + (move.cost >> 5)


def fresh(mind: Mind, route: Field | None, short: i64, budget: i64) -> list[Move]:
    """Round the doors and enemies that it knows of. The nearest to the goal come first."""
    return _thinned(moves_within(mind, budget), route, short)


def shared(
    mind: Mind, guesses: MapGuesses, route: Field | None, short: i64, budget: i64
) -> list[Move]:
    """As `fresh`, but by the bare map, so that battles can share it. Some may be barred."""
    me = mind.me
    start = (budget // FOOT * mind.board.size + me.square) * 2 + (me.turn.diagonals & 1)
    key = (0 if route is None else int(route.serial)) << 48 | int(short // FOOT << 34 | start)
    moves = guesses.shortlists.get(key)
    if moves is None:
        if len(guesses.shortlists) > _KEPT:
            guesses.shortlists.clear()
        moves = guesses.shortlists[key] = _thinned(moves_within(mind, budget, True), route, short)
    return moves


def _thinned(moves: list[Move], route: Field | None, short: i64) -> list[Move]:
    ranks = Frontier()
    for number, move in enumerate(moves):
        ranks.push(to_go(route, short, move), number)
    every = max(1, (ranks.count - _BEST_FEW + _SAMPLED // 2) // _SAMPLED)
    kept: list[Move] = []
    skip: i64 = 0
    while ranks.count > skip:
        nearest = ranks.pop()
        if skip:
            skip -= 1
        else:
            kept.append(moves[nearest])
            skip = every - 1 if len(kept) > _BEST_FEW else i64(0)
    return kept
