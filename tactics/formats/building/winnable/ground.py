"""Where creatures could ever stand, and what they could touch from there.

Every doubt is settled in their favour, so that "cannot" is certain and a large map is cheap.
"""

from collections.abc import Callable, Collection, Iterator

from tactics.engine.model.bodies import squares_of
from tactics.engine.model.cast import Role
from tactics.formats.building.regions import ablest
from tactics.formats.building.site import Site
from tactics.world.measure import NOWHERE, STAIRS, TOTAL_COVER, WAYS
from tactics.world.sight import cover_of
from tactics.world.stride import NO_STRIDE

Area = frozenset[int] | None  # None is one too large to list
Test = Callable[[int, int], bool]

_MOST_SQUARES = 10_000  # in an area that is listed
_MOST_PAIRS = 1_500_000  # of squares, over all questions
_PAIRS_A_LINE = 10  # tracing one is that much dearer than passing a square by


class Ground:
    """With the `shut` doors closed for good, and all others open. All climb and fly if any can."""

    def __init__(self, site: Site, shut: Collection[int], all_move: bool) -> None:
        self._site, self._board, self._all_move = (
            site,
            site.board.for_mover(ablest(site.creatures)),
            all_move,
        )
        self._shut = shut
        self.scenery = site.board.scenery()
        for door in range(site.board.door_count):
            self.scenery.closed[door] = int(door in shut)
        self._areas: dict[int, Area] = {}
        self._pairs_left = _MOST_PAIRS

    def is_rooted(self, role: Role) -> bool:
        placed_elsewhere = role.random_start or role.arrives_after
        return not (role.creature.speed or placed_elsewhere or self._all_move)

    def of(self, role: Role) -> Area:
        if self.is_rooted(role):
            body = squares_of(self._board, role.start, role.creature.span)
            return frozenset(square for square in body if square < self._board.size)
        home = self.around(role.start)
        strays = role.random_start and any(self.around(stop) is not home for stop in role.route)
        return None if strays else home

    def around(self, square: int) -> Area:
        if square not in self._areas:
            self._flood(square)
        return self._areas[square]

    def includes(self, area: Area, squares: Collection[int]) -> bool:
        """Any of them."""
        return any(self._holds(area, square) for square in squares)

    def meet(self, one: Role, other: Role) -> bool:
        """A quick yes for the usual case, which lists no area. No is not an answer."""
        hindered = self._shut or self.is_rooted(one)
        return not hindered and self._site.region(one.start) == self._site.region(other.start)

    def touches(self, ours: Area, theirs: Area, squares: int, test: Test) -> bool:
        """Whether `test` may hold from one area to the other, at most so many `squares` apart."""
        if ours is None or (theirs is not None and len(theirs) < len(ours)):
            return theirs is None or self.touches(theirs, ours, squares, lambda a, b: test(b, a))
        if theirs is not None and not ours.isdisjoint(theirs):
            return True
        for here in ours:
            for there in self.near(here, squares):
                self._pairs_left -= 1
                if self._pairs_left < 0:
                    return True
                if self._holds(theirs, there):
                    self._pairs_left -= _PAIRS_A_LINE
                    if test(here, there):
                        return True
        return False

    def in_line(self, here: int, there: int) -> bool:
        return cover_of(self._board.sight.between(here, there, self.scenery)) != TOTAL_COVER

    def _holds(self, area: Area, square: int) -> bool:
        if area is not None:
            return square in area
        return self._board.standable(square) and self.around(square) is None

    def near(self, square: int, squares: int) -> Iterator[int]:
        board = self._board
        x, y = board.x(square), board.y(square)
        left, right = max(0, x - squares), min(board.width, x + squares + 1)
        for row in range(max(0, y - squares), min(board.height, y + squares + 1)):
            yield from range(row * board.width + left, row * board.width + right)
        if board.neighbour(square, STAIRS) != NOWHERE:
            yield board.neighbour(square, STAIRS)

    def _flood(self, start: int) -> None:
        found, seen = [start], {start}
        for square in found:
            if len(found) > _MOST_SQUARES or square in self._areas:  # it joins a large one
                self._areas |= dict.fromkeys(found)
                return
            for there in self._steps(square):
                if there not in seen:
                    seen.add(there)
                    found.append(there)
        self._areas |= dict.fromkeys(found, frozenset(found))

    def _steps(self, square: int) -> Iterator[int]:
        board, ways = self._board, self._board.ways(square)
        for way in range(WAYS):
            joined = ways >> way & 1 or board.stride_from(square, way) != NO_STRIDE
            if joined and board.closed_door(square, way, self.scenery) < 0:
                yield board.neighbour(square, way)
