"""The rooms near a square, and a round of them for a guard who was given no route."""

from typing import Final

from mypy_extensions import i64

from tactics.engine.model.routes import Routes
from tactics.world.board import Board
from tactics.world.field import Field
from tactics.world.measure import SQUARE, STAIRS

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
    rooms = _rooms(board, start, from_start)
    if len(rooms) == 1:
        # With one room it paces to the far end and back.
        return [_nearest_first(from_start, rooms[0])[-1], start]
    middles = [_middle(board, _nearest_first(from_start, room)) for room in rooms]
    middles = _nearest_first(from_start, middles)[:_STOPS]
    route: list[int] = []
    while middles:
        here = board.paths.toward(route[-1] if route else start)
        route.append(min(middles, key=here.cost))
        middles.remove(route[-1])
    return route or [start]


def _nearest_first(from_start: Field, squares: list[int]) -> list[int]:
    """On foot, then as the crow flies. Ties go by this, as a square's number turns with the map."""
    ranked = [(from_start.cost(each), from_start.astray(each), each) for each in squares]
    return [square for _, _, square in sorted(ranked)]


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
    shut = board.with_all_doors(True)
    rooms: list[list[int]] = []
    for first in reversed(_nearest_first(from_start, list(left))):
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
    """The first of the squares that are nearest to its centre, which is not rounded."""
    count = len(room)
    x = sum([int(board.x(square)) for square in room])
    y = sum([int(board.y(square)) for square in room])
    return min(
        room,
        key=lambda each: (
            (count * int(board.x(each)) - x) ** 2 + (count * int(board.y(each)) - y) ** 2
        ),
    )
