"""The squares of a patrol's round, on any of which a battle may find it."""

from bisect import bisect_right
from typing import Final, final

from mypy_extensions import i64

from tactics.engine.dice.rolling import Dice
from tactics.engine.model.routes import Routes
from tactics.world.measure import NOWHERE
from tactics.world.stride import NO_STRIDE, end_of

_STRETCH: Final = 500  # squares, as the crow flies


@final
class Beat:
    """A very long round is cut into stretches, and only one that a battle starts on is walked.

    They are drawn by their lengths as the crow flies.
    """

    def __init__(self, routes: Routes, stops: list[int], barred: tuple[int, ...]) -> None:
        self._routes: Final = routes
        self._stops: Final = stops
        self._barred: Final = barred
        self._firsts: Final = [0]  # each stretch's first leg
        self._starts: Final = [0]  # and how far round that is
        self._length = 0
        for leg, stop in enumerate(stops):
            if self._length - self._starts[-1] >= _STRETCH:
                self._firsts.append(leg)
                self._starts.append(self._length)
            self._length += routes.board.apart(stops[leg - 1], stop)
        self._walked: Final[dict[int, list[tuple[int, int]]]] = {}

    def pick(self, dice: Dice, stream: i64) -> tuple[int, int]:
        """A square, or NOWHERE, and the number of the stop that comes next."""
        along = dice.pick(stream, self._length) if len(self._starts) > 1 else i64(0)
        stretch = bisect_right(self._starts, int(along)) - 1
        places = self._walked.get(stretch)
        if places is None:
            places = self._walked[stretch] = self._walk(stretch)
        return places[dice.pick(stream, len(places))] if places else (NOWHERE, 0)

    def _walk(self, stretch: int) -> list[tuple[int, int]]:
        board, stops = self._routes.board, self._stops
        doorways = {board.door_square(door) for door in range(board.door_count)}
        places: list[tuple[int, int]] = []
        for leg in range(self._firsts[stretch], [*self._firsts, len(stops)][stretch + 1]):
            way, here = self._routes.toward(stops[leg], self._barred), stops[leg - 1]
            while (stride := way.stride(here)) != NO_STRIDE:
                here = end_of(stride)
                if here not in doorways:
                    places.append((here, leg))
        return places
