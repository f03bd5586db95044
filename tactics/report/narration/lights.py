"""The light on a map, as a recording stores it."""

from collections.abc import Iterable

from tactics.world.board import Board
from tactics.world.scenery import Scenery, Torch


class Lights:
    """Each pattern of light is stored once, as runs of (first square, length, level)."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.usual = [board.light.usual(square) for square in range(board.size)]
        self.layers: list[list[int]] = [[]]
        self._numbers: dict[tuple[int, ...], int] = {(): 0}
        self._known: dict[object, int] = {}

    def fixed(self, scenery: Scenery) -> int:
        """The squares that these doors and lamps light otherwise than at the start."""
        key = (tuple(scenery.closed), tuple(scenery.lit))
        if key not in self._known:
            bare, at = Scenery(scenery.closed, scenery.lit), self._board.light.at
            levels = ((square, at(square, bare)) for square in range(self._board.size))
            self._known[key] = self._store(
                pair for pair in levels if pair[1] != self.usual[pair[0]]
            )
        return self._known[key]

    def glow(self, torches: list[Torch], scenery: Scenery) -> int:
        """The squares that one creature's lights would brighten were every lamp out."""
        if not torches:
            return 0
        bearer, farthest = torches[0].square, max(torch.dim for torch in torches)
        key = (tuple(scenery.closed), bearer, *((torch.bright, torch.dim) for torch in torches))
        if key not in self._known:
            board, out = self._board, scenery.lit[:]
            for lamp in range(len(out)):
                out[lamp] = 0
            dark, lit = Scenery(scenery.closed, out), Scenery(scenery.closed, out)
            lit.torches = torches
            self._known[key] = self._store(
                (square, level)
                for square in range(board.size)
                if 5 * board.apart(bearer, square) <= farthest
                and (level := board.light.at(square, lit)) > board.light.at(square, dark)
            )
        return self._known[key]

    def _store(self, levels: Iterable[tuple[int, int]]) -> int:
        runs: list[int] = []
        for square, level in levels:
            if runs and runs[-3] + runs[-2] == square and runs[-1] == level:
                runs[-2] += 1
            else:
                runs += [square, 1, level]
        number = self._numbers.setdefault(tuple(runs), len(self.layers))
        if number == len(self.layers):
            self.layers.append(runs)
        return number
