"""The rooms near a square, and a round of them for a guard who was given no route."""

from typing import Final

from mypy_extensions import i64

from tactics.engine.model.routes import Routes
from tactics.world.board import Board
from tactics.world.measure import SQUARE, STAIRS
from tactics.world.paths import Field

_BEAT: Final = 24  # squares of walking within which rooms are looked for
_HALL: Final = 12  # an open space counts as rooms of this many squares a side
_SMALLEST: Final = 4
_STOPS: Final = 4


def round_of_rooms(routes: Routes, start: i64, barred: tuple[int, ...]) -> list[int]:
    key = (start, barred)
    if key not in routes.rounds:
        routes.rounds[key] = _round(routes.board, start, routes.toward(start, barred))
    return routes.rounds[key]


def _round(board: Board, start: i64, from_start: Field) -> list[int]:
    """The middles of the nearest rooms, each followed by the nearest that is left."""
    middles = [_middle(board, room) for room in _rooms(board, start, from_start)]
    middles = [square for _, square in sorted([(from_start.cost(m), m) for m in middles])][:_STOPS]
    if len(middles) == 1:
        # With one room it paces to the far end and back.
        room = _rooms(board, start, from_start)[0]
        return [max([(from_start.cost(square), square) for square in room])[1], start]
    route: list[int] = []
    while middles:
        here = board.paths.toward(route[-1] if route else start)
        route.append(min([(here.cost(square), square) for square in middles])[1])
        middles.remove(route[-1])
    return route or [start]


def _rooms(board: Board, start: i64, from_start: Field) -> list[list[int]]:
    """The floor within the beat, cut at doors and at passages one square wide."""
    x, y = board.x(start), board.y(start)
    left = {
        row * board.width + column
        for row in range(max(0, y - _BEAT), min(board.height, y + _BEAT + 1))
        for column in range(max(0, x - _BEAT), min(board.width, x + _BEAT + 1))
        if from_start.cost(row * board.width + column) <= _BEAT * SQUARE
        and board.ways(row * board.width + column) & 0xF0
    }
    shut = board.scenery()
    for door in range(board.door_count):
        shut.closed[door] = 1
    rooms: list[list[int]] = []
    for first in sorted(left):
        room = [first] if first in left else []
        left.discard(first)
        for square in room:
            for way in range(i64(STAIRS)):
                there = board.neighbour(square, way)
                if (
                    there in left
                    and board.ways(square) >> way & 1
                    and board.closed_door(square, way, shut) < 0
                    and board.apart(first, there) < _HALL
                ):
                    left.remove(there)
                    room.append(there)
        if len(room) >= _SMALLEST:
            rooms.append(room)
    return rooms


def _middle(board: Board, room: list[int]) -> int:
    x = sum([int(board.x(square)) for square in room]) // len(room)
    y = sum([int(board.y(square)) for square in room]) // len(room)
    return min([(board.apart(y * board.width + x, square), square) for square in room])[1]
