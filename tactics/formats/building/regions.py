"""The parts of a map between which there is no way."""

from collections.abc import Iterable

from tactics.engine.encounter import mover_of
from tactics.engine.model.creature import Creature
from tactics.world.board import Board
from tactics.world.measure import FAR, SHUT, WINGS
from tactics.world.mover import Mover

_RECENT = 4


def ablest(creatures: list[Creature]) -> Mover:
    """One that goes wherever any of them could."""
    passes = max((mover_of(creature).passes for creature in creatures), default=SHUT)
    return Mover(1, passes, WINGS if creatures else 0)


class Regions:
    """For the ablest of some creatures or, with none, on foot. A drop joins both its ends."""

    def __init__(self, board: Board, creatures: Iterable[Creature] = ()) -> None:
        creatures = list(creatures)
        mover = ablest(creatures)
        self.board = board.for_mover(mover)
        self.teleports = any(s.teleports for creature in creatures for s in creature.magic.spells)
        self._level = board.for_mover(Mover(1, mover.passes))
        self._landmarks: list[int] = []  # one square of each that has been met, but for drops
        self._joined: dict[int, int] = {}
        for drop in board.layout.drops if creatures else ():
            if (top := self.of(drop.top)) != (bottom := self.of(drop.bottom)):
                self._joined[top] = bottom

    def of(self, square: int) -> int:
        """The same for all the squares of a region."""
        if self.teleports:
            return 0
        region = self._landmark(square)
        while region in self._joined:
            region = self._joined[region]
        return region

    def _landmark(self, square: int) -> int:
        """The board keeps only so many floods, so the older regions are sought from the square."""
        toward, known = self._level.paths.toward, self._landmarks
        for landmark in known[:_RECENT]:
            if toward(landmark).cost(square) < FAR:
                return landmark
        field = toward(square)
        found = next((other for other in known[_RECENT:] if field.cost(other) < FAR), square)
        self._landmarks = [found, *(other for other in known if other != found)]
        return found
