"""What a thief would make of a map: its parts, its rooms, and what is indoors."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from tactics.world.board import Board
from tactics.world.measure import STAIRS, WAYS


class Way(NamedTuple):
    doors: int
    steps: int
    previous: int


class Survey:
    def __init__(self, board: Board, ground: tuple[int, int, int, int] | None) -> None:
        self.board = board
        self._ground = ground or (0, 0, board.width, board.height)
        self._shut = board.scenery()
        for door in range(board.door_count):
            self._shut.closed[door] = 1
        self.openness = self._count_ways_out()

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

    def _count_ways_out(self) -> bytearray:
        """For each square, in how many of the eight directions a walk gets off the map."""
        board, counts = self.board, bytearray(self.board.size)
        squares = board.standable_squares()
        width, height = self._ground[2:]
        strip = board.width > width or board.height > height
        for way in range(STAIRS):
            out = bytearray(board.size)
            onward = next(
                (board.beside(s, way) > s for s in squares if board.beside(s, way) >= 0), 0
            )
            for square in reversed(squares) if onward else squares:
                there = board.beside(square, way)
                if there < 0 or (strip and self._is_blank(there)):
                    out[square] = 1
                elif (
                    board.ways(square) >> way & 1 and board.closed_door(square, way, self._shut) < 0
                ):
                    out[square] = out[there]
                counts[square] += out[square]
        return counts

    def _is_blank(self, square: int) -> bool:
        layout = self.board.layout
        return layout.terrains[layout.squares[square]].solid
