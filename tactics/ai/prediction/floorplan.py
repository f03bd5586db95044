"""The map as an intruder knows it, and where people are likely to walk on it."""

from typing import Final, final
from zlib import crc32

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.engine.model.routes import UNMARKED, Routes
from tactics.engine.model.vicinity import at_hand
from tactics.world.board import Board
from tactics.world.field import Field
from tactics.world.frontier import Frontier
from tactics.world.ledger import Ledger
from tactics.world.measure import NOWHERE, STAIRS, WAYS
from tactics.world.rack import Rack
from tactics.world.scenery import Scenery
from tactics.world.stride import AT_DOOR, NO_STRIDE, average_cost, end_of

USUAL_TRAFFIC: Final = 1024  # of an average square
_ERRAND: Final = 24  # steps; longer walks are made up of such
_STARTS: Final = 700  # of errands at most on a small map, and one more for each so many squares
_SQUARES_A_START: Final = 100
_LANDMARK_GAP: Final = 2  # steps from any square to the nearest
_FLOODED_KEPT: Final = 1_000_000
_STRAIGHT_ON: Final = 3  # times as likely as a diagonal that is no shorter


def shut(board: Board, doors: tuple[int, ...]) -> Scenery:
    """Only these doors closed."""
    scenery = board.scenery()
    for door in range(board.door_count):
        scenery.closed[door] = 0
    for door in doors:
        scenery.closed[door] = 1
    return scenery


@final
class Flood:
    """The squares within so many steps of one, nearest first, each with a way to it."""

    def __init__(self, start: i64) -> None:
        self.squares = vec[i32]([i32(start)])
        self.steps = vec[i32]([0])
        self.costs = vec[i32]([0])
        self.before = vec[i32]([0])  # a place in these lists

    def add(self, stride: i64, before: i64) -> None:
        self.squares = append(self.squares, i32(end_of(stride)))
        self.steps = append(self.steps, self.steps[before] + 1)
        self.costs = append(self.costs, self.costs[before] + i32(average_cost(stride)))
        self.before = append(self.before, i32(before))

    def place_of(self, square: i64) -> i64:
        for place in range(i64(len(self.squares))):
            if i64(self.squares[place]) == square:
                return place
        return -1

    def path_to(self, place: i64) -> tuple[int, ...]:
        """With the start."""
        path = [int(self.squares[place])]
        while place:
            place = i64(self.before[place])
            path.append(self.squares[place])
        return tuple(reversed(path))


@final
class Floorplan:
    """The `secret` doors are walls."""

    def __init__(self, board: Board, secret: tuple[int, ...]) -> None:
        self.board: Final = board
        self.routes: Final = Routes(board)
        self.secret: Final = secret
        self._walls: Final = shut(board, secret)
        self._traffic = vec[i32]()
        self._landmarks = vec[i32]()
        self.tolls: Final[dict[object, object]] = {}  # what sneaks make of its traffic
        self.desk: object = None  # and their other tables
        self._reaches: Final[dict[int, list[int]]] = {}
        self._floods = Rack[Flood]()
        self._flooded: i64 = 0  # squares, in all of those
        self._doorways: Final = Ledger()
        for door in range(board.door_count):
            if board.door_square(door) != NOWHERE:
                self._doorways.put(board.door_square(door), door)

    def stride(self, square: i64, way: i64) -> i64:
        stride = self.board.stride(square, way)
        if stride & AT_DOOR and stride != NO_STRIDE and len(self.secret):
            return (
                NO_STRIDE if self.board.door_barring(square, stride, self._walls) >= 0 else stride
            )
        return stride

    def door_on(self, square: i64) -> i64:
        """The door that fills the square, or -1."""
        return self._doorways.get(square)

    def within_reach(self, square: i64) -> list[int]:
        """Where one could stand to lay hands on it."""
        places = self._reaches.get(square)
        if places is None:
            board = self.board
            places = self._reaches[square] = [
                each
                for each in [int(square), *[board.neighbour(square, way) for way in range(STAIRS)]]
                if each != NOWHERE
                and board.standable(each)
                and at_hand(board, each, square, board.starting_scenery)
            ]
        return places

    def toward(self, goal: i64) -> Field:
        return self.routes.toward(goal, self.secret)

    def length(self, path: vec[i32]) -> i64:
        length: i64 = 0
        for at in range(1, i64(len(path))):
            here, there = i64(path[at - 1]), i64(path[at])
            stride = self.board.stride_to(here, there)
            flew = stride == NO_STRIDE
            length += self.board.distance(here, there) if flew else average_cost(stride)
        return length

    def landmark(self, square: i64) -> i64:
        """The nearest of some squares that are spread over the map, on its busiest ways."""
        if not len(self._landmarks):
            self._landmarks = self.spread_out(_LANDMARK_GAP)
        return i64(self._landmarks[square])

    def spread_out(self, gap: i64) -> vec[i32]:
        """For each square, the nearest of some busy ones that are over `gap` steps apart."""
        traffic, busiest = self.traffic(), Frontier()
        nearest = vec[i32](range(self.board.size))
        steps = vec[i32]([i32(gap + 1)] * self.board.size)
        for square in range(self.board.size):
            if traffic[square]:
                busiest.push((1 << 30) - i64(traffic[square]), square)
        while busiest.count:
            square = busiest.pop()
            if i64(steps[square]) > gap:
                flood = self.flood(square, gap)
                for place in range(i64(len(flood.squares))):
                    near = i64(flood.squares[place])
                    if flood.steps[place] < steps[near]:
                        steps[near], nearest[near] = flood.steps[place], i32(square)
        return nearest

    def flood(self, start: i64, steps: i64) -> Flood:
        flood = self._marked_flood(start, steps)
        self.wipe(flood)
        return flood

    def kept_flood(self, start: i64, steps: i64) -> Flood:
        """For those that are asked for again and again. `steps` is under 64."""
        flood = self._floods.get(start * 64 + steps)
        if flood is None:
            if self._flooded > _FLOODED_KEPT:
                self._floods, self._flooded = Rack[Flood](), 0
            flood = self._floods.put(start * 64 + steps, self.flood(start, steps))
            self._flooded += 16 + len(flood.squares)
        return flood

    def _marked_flood(self, start: i64, steps: i64) -> Flood:
        flood, marks = Flood(start), self.routes.marks
        marks[start] = 0
        done: i64 = 0
        while done < len(flood.squares) and i64(flood.steps[done]) < steps:
            for way in range(i64(WAYS)):
                stride = self.stride(i64(flood.squares[done]), way)
                if stride != NO_STRIDE and marks[end_of(stride)] == UNMARKED:
                    marks[end_of(stride)] = len(flood.squares)
                    flood.add(stride, done)
            done += 1
        return flood

    def wipe(self, flood: Flood) -> None:
        for square in flood.squares:
            self.routes.marks[i64(square)] = UNMARKED

    def traffic(self) -> vec[i32]:
        """For each square, how many of the shortest walks between any two cross it."""
        if not len(self._traffic):
            floor = [s for s in self.board.standable_squares() if self._has_way_out(s)]
            counts = vec[i64]([0] * self.board.size)
            starts = self._sample(floor, _STARTS + len(floor) // _SQUARES_A_START)
            for start in starts:
                self._count_walks(start, counts)
            scale = max(1, len(starts)) * 1024
            self._traffic = vec[i32]([i32(int(each) * len(floor) // scale) for each in counts])
        return self._traffic

    def _sample(self, squares: list[int], most: i64) -> list[int]:
        """The same ones however the map is turned, as the choice can tip a sneak's way."""
        lots = [self._lot(square) for square in squares]
        last = sorted(lots)[:most][-1] if lots else 0
        return [square for square, lot in zip(squares, lots, strict=True) if lot <= last]

    def _lot(self, square: i64) -> int:
        """A scrambling of how far it is from the nearest two edges."""
        board = self.board
        across = min(board.x(square), board.width - 1 - board.x(square))
        down = min(board.y(square), board.height - 1 - board.y(square))
        return crc32(b"%d %d" % (min(across, down), max(across, down)))

    def _has_way_out(self, square: i64) -> bool:
        return any(self.stride(square, way) != NO_STRIDE for way in range(WAYS))

    def _count_walks(self, start: i64, counts: vec[i64]) -> None:
        """Each square hands the walks that reach it back to those a step nearer the start."""
        flood, marks = self._marked_flood(start, _ERRAND), self.routes.marks
        walks = vec[i64]([1024] * len(flood.squares))
        total: i64 = 0
        for place in range(i64(len(walks)) - 1, -1, -1):
            square, nearer = i64(flood.squares[place]), flood.steps[place] - 1
            total += walks[place]
            ways = shares = i64(0)
            for way in range(i64(WAYS)):
                stride = self.stride(square, way)
                mark = i64(UNMARKED) if stride == NO_STRIDE else marks[end_of(stride)]
                if mark != UNMARKED and flood.steps[mark] == nearer:
                    ways |= 1 << way
                    shares += _share(way)
            for way in range(i64(WAYS)):
                if ways >> way & 1:
                    back = marks[end_of(self.stride(square, way))]
                    walks[back] += walks[place] * _share(way) // shares
        for place in range(i64(len(walks))):
            counts[i64(flood.squares[place])] += walks[place] * 1024 * USUAL_TRAFFIC // total
        self.wipe(flood)


def _share(way: i64) -> i64:
    return 1 if way & 4 else _STRAIGHT_ON
