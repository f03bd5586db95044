"""What a thief would make of a map: its parts, its rooms, and what is indoors."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from tactics.formats.imports.model import ImportedMap
from tactics.formats.imports.spots import Spots
from tactics.formats.parsing.legend import OUTSIDE
from tactics.world.board import Board
from tactics.world.measure import STAIRS, WAYS

_HEADINGS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))  # by way


class Way(NamedTuple):
    doors: int
    steps: int
    previous: int


class Survey:
    def __init__(self, board: Board, on: ImportedMap) -> None:
        self.board = board
        self._ground = on.ground or (0, 0, board.width, board.height)
        self._shut = board.scenery()
        for door in range(board.door_count):
            self._shut.closed[door] = 1
        self.openness = self._count_ways_out(on)

    def flood(self, start: int, most: int, doors: str = "locked") -> dict[int, Way]:
        """The squares within so many steps, nearest first. It passes doors up to those named."""
        board, hardest = self.board, ("none", "unlocked", "locked").index(doors)
        ways, queue = {start: Way(0, 0, start)}, [start]
        for square in queue:
            here, open_ways = ways[square], board.ways(square)
            for way in range(WAYS if hardest else STAIRS) if here.steps < most else ():
                if open_ways >> way & 1 and (there := board.neighbour(square, way)) not in ways:
                    door = board.closed_door(square, way, self._shut)
                    if door < 0 or self._hardness(door) <= hardest:
                        ways[there] = Way(here.doors + (door >= 0), here.steps + 1, square)
                        queue.append(there)
        return ways

    def _hardness(self, number: int) -> int:
        door = self.board.layout.doors[number]
        return 3 if door.secret_dc else 2 if door.locked_dc else 1

    def parts(self, squares: Collection[int], doors: str) -> Iterator[list[int]]:
        met: set[int] = set()
        for square in squares:
            if square not in met:
                part = list(self.flood(square, self.board.size, doors))
                met.update(part)
                yield part

    def from_edge(self, square: int) -> int:
        """Of the ground level. It is below 0 on any other."""
        (left, top, width, height), (y, x) = self._ground, divmod(square, self.board.width)
        return int(min(x - left, y - top, left + width - 1 - x, top + height - 1 - y))

    def _count_ways_out(self, on: ImportedMap) -> bytearray:
        """For each square, in how many of the eight directions a walk gets off its level."""
        board, counts = self.board, bytearray(self.board.size)
        squares = board.standable_squares()
        walls = (*on.walls, *(door.wall for door in on.doors))
        spots = Spots(on, (wall for wall in walls if wall.blocks_movement))
        for way, (east, south) in enumerate(_HEADINGS):
            out = bytearray(board.size)
            for square in reversed(squares) if (south, east) > (0, 0) else squares:
                there, (y, x) = board.beside(square, way), divmod(square, board.width)
                if there < 0 or (on.ground and on.grid[y + south][x + east] == OUTSIDE):
                    out[square] = spots.clear((x + 0.5, y + 0.5), (x + 0.5 + east, y + 0.5 + south))
                elif board.ways(square) >> way & 1:
                    out[square] = out[there] and board.closed_door(square, way, self._shut) < 0
                counts[square] += out[square]
        return counts
