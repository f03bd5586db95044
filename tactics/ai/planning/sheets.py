"""A gaze's answers while the doors stand one way, so that each is a single look-up."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64

from tactics.ai.planning.gazes import IN_HEARING, RISKY, Gaze, Gazes, gaze_key
from tactics.ai.planning.odds import Odds
from tactics.ai.planning.pairs import CLEAR, HEARD, UNASKED
from tactics.ai.planning.vantages import HARMLESS, Window
from tactics.ai.prediction.whereabouts import Walk
from tactics.engine.model.creature import Creature
from tactics.world.rack import Rack
from tactics.world.scenery import Scenery

_SIDE: Final = 40  # squares
_LARGEST_ENTRY: Final = 0x7FFF
_MOST_ENTRIES: Final = 12_000_000


@final
class Sheet:
    """For each square in its window, the number of a pair of glimpses."""

    def __init__(self, gaze: Gaze, window: Window) -> None:
        self.window: Final = window
        self.entries: Final = vec[i16]([UNASKED] * window.size)
        self._gaze: Final = gaze

    def fill(self, square: i64, x: i64, y: i64, scenery: Scenery, odds: Odds) -> i64:
        pair, place = self.pair(square, x, y, scenery, odds), self.window.place(x, y)
        if place >= 0 and pair <= _LARGEST_ENTRY:
            self.entries[place] = i16(pair)
        return pair

    def pair(self, square: i64, x: i64, y: i64, scenery: Scenery, odds: Odds) -> i64:
        """With the doors as they are in any scenery."""
        danger = self._gaze.danger(square, x, y)
        if odds.hidden and danger == IN_HEARING:
            return HEARD
        both = self._gaze.of(square, x, y, scenery, odds.hidden)
        return i64(CLEAR) if both == HARMLESS else odds.glimpses.pairs.number(both, danger == RISKY)


@final
class Binders:
    """The sheets for each state of the doors and the lamps. All are let go when they grow large."""

    def __init__(self) -> None:
        self._entries: i64 = 0
        self._binders: Final[dict[object, Rack[Sheet]]] = {}

    def of(self, gazes: Gazes, scenery: Scenery) -> Rack[Sheet]:
        if self._entries > _MOST_ENTRIES:
            self.clear()
        key = (gazes.serial, bytes(scenery.closed))
        binder = self._binders.get(key)
        if binder is None:
            binder = self._binders[key] = Rack[Sheet]()
            self._entries += 1024 + len(scenery.closed)
        return binder

    def sheet(self, binder: Rack[Sheet], gazes: Gazes, walk: Walk, observer: Creature) -> Sheet:
        key = gaze_key(walk, observer)
        sheet = binder.get(key)
        if sheet is None:
            window = gazes.window(walk.end, _SIDE)
            sheet = binder.put(key, Sheet(gazes.along(walk, observer), window))
            self._entries += 128 + window.size
        return sheet

    def clear(self) -> None:
        self._entries = 0
        self._binders.clear()
