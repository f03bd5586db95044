"""What anyone can guess from the map alone: where people walk, and where a walker is heading.

Guesses are worked out when first asked for, and shared between battles.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from tactics.ai.navigation.moves import Move
from tactics.engine.model.routes import Routes
from tactics.engine.view import View
from tactics.world.board import Board
from tactics.world.measure import FAR, NOWHERE, SQUARE

_CELL: Final = 7  # squares between landmarks, about a room
_SPAN: Final = 8  # the farthest from a walker that its next move is drawn
_SIDE: Final = 2 * _SPAN + 1
_KEPT: Final = 20_000
_PARTIAL_KEPT: Final = 16


@final
class Heading:
    """Where a walker may go in its next move, with percent chances."""

    def __init__(self, board: Board, square: i64) -> None:
        self._board: Final = board
        self._left: Final[i64] = board.x(square) - _SPAN
        self._top: Final[i64] = board.y(square) - _SPAN
        self._lanes: Final = vec[i32]([0] * (_SIDE * _SIDE))
        self.ends: list[tuple[int, int]] = []  # the likeliest, as chance and square

    def _slot(self, square: i64) -> i64:
        x, y = self._board.x(square) - self._left, self._board.y(square) - self._top
        return y * _SIDE + x if 0 <= x < _SIDE and 0 <= y < _SIDE else i64(-1)

    def treads(self, square: i64) -> i64:
        slot = self._slot(square)
        return i64(0) if slot < 0 else i64(self._lanes[slot])

    def add(self, square: i64, share: i64) -> None:
        slot = self._slot(square)
        if slot >= 0:
            self._lanes[slot] += i32(share)


@final
class MapGuesses:
    """For those to whom the `secret` doors are walls."""

    def __init__(self, board: Board, routes: Routes, secret: tuple[int, ...] = ()) -> None:
        self._board: Final = board
        self._routes: Final = routes
        self._secret: Final = secret
        self._walls: Final[list[int]] = [board.door_square(door) for door in secret]
        self.partial: Final[dict[tuple[int, ...], MapGuesses]] = {}  # see `guesses_of`
        self._columns: Final[i64] = (board.width + _CELL - 1) // _CELL
        self._rows: Final[i64] = (board.height + _CELL - 1) // _CELL
        self._landmarks: Final[dict[int, int]] = {}
        self._traffic: Final = vec[i32]([-1] * board.size)
        self._headings: Final[dict[int, Heading]] = {}
        self.shortlists: Final[dict[int, list[Move]]] = {}
        self.plans: i64 = 0
        self.rounds: Final[dict[object, list[int]]] = {}  # made for guards with no route

    def landmarks(self, square: i64, cells: i64) -> list[int]:
        """A square in the middle of each room-sized cell, up to `cells` away."""
        column, row = self._board.x(square) // _CELL, self._board.y(square) // _CELL
        found: list[int] = []
        for y in range(max(0, row - cells), min(self._rows, row + cells + 1)):
            for x in range(max(0, column - cells), min(self._columns, column + cells + 1)):
                if y * self._columns + x not in self._landmarks:
                    self._landmarks[y * self._columns + x] = self._middle(x, y)
                found.append(self._landmarks[y * self._columns + x])
        return [landmark for landmark in found if landmark != NOWHERE]

    def _cell(self, column: i64, row: i64) -> list[int]:
        board = self._board
        return [
            y * board.width + x
            for y in range(row * _CELL, min(board.height, row * _CELL + _CELL))
            for x in range(column * _CELL, min(board.width, column * _CELL + _CELL))
        ]

    def _middle(self, column: i64, row: i64) -> i64:
        board = self._board
        best: i64 = NOWHERE
        least: i64 = FAR
        for square in self._cell(column, row):
            east = board.x(square) % _CELL - _CELL // 2
            south = board.y(square) % _CELL - _CELL // 2
            nearer = east * east + south * south < least
            if nearer and board.ways(square) and square not in self._walls:
                best, least = square, east * east + south * south
        return best

    def traffic(self, square: i64) -> i64:
        """The percent of the walks between nearby landmarks that cross this square."""
        if self._traffic[square] < 0:
            self._count_traffic(square)
        return i64(self._traffic[square])

    def _count_traffic(self, square: i64) -> None:
        board = self._board
        counts = dict.fromkeys(self._cell(board.x(square) // _CELL, board.y(square) // _CELL), 0)
        landmarks = self.landmarks(square, 1)
        for goal in landmarks:
            for start in landmarks:
                for trodden in self._walk(start, goal, 6 * _CELL):
                    if trodden in counts:
                        counts[trodden] += 1
        walks = max(1, len(landmarks) * (len(landmarks) - 1))
        for place, count in counts.items():
            self._traffic[place] = i32(100 * count // walks)

    def _walk(self, start: i64, goal: i64, steps: i64) -> list[int]:
        field = self._routes.toward(goal, self._secret)
        squares: list[int] = []
        while len(squares) < steps and field.way(start) >= 0:
            start = self._board.neighbour(start, field.way(start))
            squares.append(start)
        return squares

    def heading(self, before: i64, now: i64, speed: i64) -> Heading:
        """For one who walked from `before` to `now` last round, and can walk `speed` squares."""
        key = (before * self._board.size + now) * 256 + min(speed, 255)
        heading = self._headings.get(key)
        if heading is None:
            if len(self._headings) > _KEPT:
                self._headings.clear()
            heading = self._headings[key] = self._guess(before, now, min(speed, _SPAN))
        return heading

    def _guess(self, before: i64, now: i64, speed: i64) -> Heading:
        """It is probably bound for a landmark to which it has been taking a shortest way."""
        board = self._board
        walked = self._routes.toward(now, self._secret).cost(before)
        stopped_short = walked < (speed - 1) * SQUARE
        odds: dict[int, int] = {}
        for goal in self.landmarks(now, 2):
            field = self._routes.toward(goal, self._secret)
            if 0 < field.cost(now) < FAR:
                on_the_way = field.cost(before) - field.cost(now) >= walked - SQUARE
                odds[goal] = 10 if on_the_way or stopped_short else 1
        heading = Heading(board, now)
        total = max(1, sum(odds.values()))
        ends: dict[int, int] = {}
        for goal, weight in odds.items():
            path = self._walk(now, goal, speed)
            share = (100 * weight + total - 1) // total
            for square in path:
                heading.add(square, share)
            if path:
                alike = [end for end in ends if board.apart(end, path[-1]) <= 3]
                end = alike[0] if alike else path[-1]
                ends[end] = ends.get(end, 0) + share
        heading.ends = sorted([(share, end) for end, share in ends.items()], reverse=True)[:2]
        return heading


def guesses_of(view: View) -> MapGuesses:
    board, routes = view.board, view.routes
    kept = routes.guesses
    whole = kept if isinstance(kept, MapGuesses) else MapGuesses(board, routes)
    routes.guesses = whole
    if not view.me.barred:
        return whole
    secret = tuple([door for door in view.me.barred if board.layout.doors[door].secret_dc])
    if not secret:
        return whole
    guesses = whole.partial.get(secret)
    if guesses is None:
        if len(whole.partial) >= _PARTIAL_KEPT:
            whole.partial.clear()
        guesses = whole.partial[secret] = MapGuesses(board, routes, secret)
    return guesses
