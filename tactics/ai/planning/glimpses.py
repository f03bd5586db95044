"""What an enemy could sense of a sneak, sorted into the few cases that a forecast tells apart."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tactics.ai.planning.exposure import IN_EARSHOT, UNSENSED
from tactics.ai.planning.pairs import Pairs
from tactics.engine.interface.hooks import Footing
from tactics.engine.model.creature import STRANGER, Creature
from tactics.engine.model.senses import Senses
from tactics.engine.model.sensing import Sensing
from tactics.world.ledger import Ledger
from tactics.world.measure import NOWHERE, SQUARE
from tactics.world.scenery import Scenery, Torch

_FARTHEST: Final = 63  # squares; beyond, distance is taken to change nothing


@final
class Glimpse:
    """One observer's sensing of one who has moved, with the distance in whole squares."""

    def __init__(
        self, key: i64, observer: Creature, sensing: Sensing, heard_still: bool, footing: Footing
    ) -> None:
        self.key: Final = key
        self.observer: Final = observer
        self.sensing: Final = sensing
        self.footing: Final = footing
        self.bumps: Final = sensing.distance == 0
        otherwise = sensing.sees() or sensing.felt or sensing.smelt
        # Whether one who is not hiding is noticed.
        self.plain_moving: Final = otherwise or sensing.audible
        self.plain_still: Final = otherwise or heard_still


@final
class Glimpses:
    """Numbers the glimpses that enemies may have of one creature."""

    def __init__(self, senses: Senses, hider: Creature) -> None:
        self.every = vec[Glimpse]()
        self.pairs: Final = Pairs()
        self._senses: Final = senses
        self._hider: Final = hider
        self._numbers: Final = Ledger()
        self._observers: Final = Ledger()
        self._own_light: Final = Torch(NOWHERE, hider.bright_light, hider.dim_light)
        floor = Footing(senses.board, 0, 0)
        self.every = append(self.every, Glimpse(0, STRANGER, UNSENSED, False, floor))
        self.overheard: Final[i64] = len(self.every)  # by a stranger, from behind a wall
        self.every = append(self.every, Glimpse(1, STRANGER, IN_EARSHOT, True, floor))

    def count(self) -> i64:
        return len(self.every) + self.pairs.count() // 4

    def between(self, observer: Creature, here: i64, there: i64, scenery: Scenery) -> i64:
        here = self._senses.eye(observer, here, there, scenery)
        return self.of(
            observer, here, there, self._senses.links.between(here, there, scenery), scenery
        )

    def of(self, observer: Creature, here: i64, there: i64, link: i64, scenery: Scenery) -> i64:
        """It works out the light that either carries, and so `scenery` must have no torches."""
        senses, hider, board = self._senses, self._hider, self._senses.board
        if observer.dim_light or hider.dim_light:
            self._own_light.square = there if hider.dim_light else i64(NOWHERE)
            theirs = here if observer.dim_light else i64(NOWHERE)
            scenery.torches = [
                self._own_light,
                Torch(theirs, observer.bright_light, observer.dim_light),
            ]
        sensing = senses.given(link, observer, here, hider, there, scenery)
        if observer.dim_light or hider.dim_light:
            scenery.torches = []
        still = sensing.audible and senses.audible(
            link, observer, here, hider, there, scenery, True
        )
        squares = min(_FARTHEST, (sensing.distance + SQUARE - 1) // SQUARE)
        key = 2 * _cases(sensing) + i64(still)
        key = 2 * (key * 64 + squares) + i64(board.noisy(there))
        key = key * 1024 + (board.hide_dc_change(there) & 1023)
        seat = self._observers.get(observer.serial)
        if seat < 0:
            seat = self._observers.count
            self._observers.put(observer.serial, seat)
        number = self._numbers.get(seat << 40 | key)
        if number < 0:
            number, sensing.distance = len(self.every), squares * SQUARE
            glimpse = Glimpse(key, observer, sensing, still, Footing(board, there, 0))
            self.every = append(self.every, glimpse)
            self._numbers.put(seat << 40 | key, number)
        return number


def _cases(s: Sensing) -> i64:
    bits = i64(s.line_of_sight) | i64(s.sees_in_gloom) << 1 | i64(s.visible) << 2
    bits |= i64(s.felt) << 3 | i64(s.looking) << 4 | i64(s.smelt) << 5 | i64(s.ears_work) << 6
    bits |= i64(s.in_earshot) << 7 | i64(s.audible) << 8
    return bits << 8 | s.cover << 6 | s.screen << 4 | s.light << 2 | s.obscurement
