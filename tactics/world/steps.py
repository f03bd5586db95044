"""Single steps: which can be walked, which carry sound, and what doors and windows they cross."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from tactics.world.blockers import (
    MUFFLES,
    NO_DOOR,
    STOPS_MOVEMENT,
    STOPS_SOUND,
    THIN,
    Blockers,
    Segment,
    squares_under,
)
from tactics.world.grid import DROP, SOLID, WINDOW, Grid
from tactics.world.measure import NO_COVER, NOWHERE, STAIRS, WAYS
from tactics.world.scenery import Scenery

# A square's survey is three masks of ways: walkable, open to sound, and with crossings.
_ALL_WAYS: Final = 0x1FF
_SOUND: Final = 9
_CROSSED: Final = 18
_UNSURVEYED: Final = -1

_EAST: Final = 1
_SOUTH: Final = 2


def opposite(way: i64) -> i64:
    return i64(STAIRS) if way == STAIRS else way ^ 2


@final
class Crossing:
    """A door or a window that a step touches."""

    def __init__(self, way: i64, segment: Segment, halfway: bool) -> None:
        self.way: Final[i64] = way
        self.door: Final[i64] = segment.door
        self.bars: Final = segment.door != NO_DOOR and segment.effects & STOPS_MOVEMENT != 0
        # A step that starts or ends in it takes half the muffling, and the next step the rest.
        self.halves: Final[i64] = 0 if segment.effects & MUFFLES == 0 else 1 if halfway else 2


@final
class Steps:
    """Surveys each square's steps on first use. Every step is the same both ways."""

    def __init__(self, grid: Grid, blockers: Blockers) -> None:
        self._grid: Final = grid
        self._blockers: Final = blockers
        self._surveys: Final = vec[i64]([_UNSURVEYED] * grid.size)
        none: list[Crossing] = []
        self._crossings: Final = [none] * grid.size
        self._standable: Final = _standable(grid, blockers)

    def standable(self, square: i64) -> bool:
        return self._standable[square] != 0

    def ways(self, square: i64) -> i64:
        return self._survey(square) & _ALL_WAYS

    def sound_ways(self, square: i64) -> i64:
        return self._survey(square) >> _SOUND & _ALL_WAYS

    def crossed_ways(self, square: i64) -> i64:
        return self._survey(square) >> _CROSSED & _ALL_WAYS

    def crossings(self, square: i64) -> list[Crossing]:
        self._survey(square)
        return self._crossings[square]

    def closed_door(self, square: i64, way: i64, scenery: Scenery) -> i64:
        crosses = self._survey(square) >> _CROSSED + way & 1
        return self._barring(square, way, scenery) if crosses else i64(NO_DOOR)

    def _barring(self, square: i64, way: i64, scenery: Scenery) -> i64:
        for crossing in self._crossings[square]:
            if crossing.way == way and crossing.bars and scenery.closed[crossing.door]:
                return crossing.door
        return NO_DOOR

    def within_arm(self, start: i64, goal: i64, scenery: Scenery) -> bool:
        """Whether an arm or a weapon gets there, over low obstacles and round a corner.

        It must pass nothing else that stops a step, and may not go out of its way.
        """
        grid = self._grid
        if start == goal:
            return True
        reached, waiting = {start}, [start]
        while waiting:
            here: i64 = waiting.pop()
            for way in range(i64(WAYS)):
                end = grid.neighbour(here, way)
                onward = end == goal or (
                    end != NOWHERE and way != STAIRS and grid.lies_between(here, goal, end)
                )
                if onward and end not in reached and self._arm_passes(here, way, goal, scenery):
                    if end == goal:
                        return True
                    reached.add(end)
                    waiting.append(end)
        return False

    def _arm_passes(self, square: i64, way: i64, goal: i64, scenery: Scenery) -> bool:
        grid = self._grid
        end = grid.neighbour(square, way)
        if self.ways(square) >> way & 1 and self.closed_door(square, way, scenery) < 0:
            return True
        if way == STAIRS and grid.has(square, DROP):
            return False
        for segment in self.touched(square, end, way):
            shut = segment.door == NO_DOOR or scenery.closed[segment.door] != 0
            # What fills the goal does not bar the way to it: a lamp may hang on a wall.
            face = way < 4 and grid.has(end, SOLID) and not segment.effects & THIN
            fills = end == goal and (face or self._is_in(end, segment))
            if shut and segment.effects & STOPS_MOVEMENT and not fills:
                return False
        return True

    def room(self, corner: i64, span: i64, scenery: Scenery | None) -> i64:
        """The side of the largest body, up to `span`, that fits with this as its top left square.

        With no `scenery`, every door is open.
        """
        while span > 1 and not self._fits(corner, span, scenery):
            span -= 1
        return span

    def _fits(self, corner: i64, span: i64, scenery: Scenery | None) -> bool:
        for south in range(span):
            for east in range(span):
                square = corner + south * self._grid.width + east
                if east + 1 < span and not self._is_clear(square, _EAST, scenery):
                    return False
                if south + 1 < span and not self._is_clear(square, _SOUTH, scenery):
                    return False
        return True

    def _is_clear(self, square: i64, way: i64, scenery: Scenery | None) -> bool:
        shut = scenery is not None and self.closed_door(square, way, scenery) >= 0
        return self.ways(square) >> way & 1 != 0 and not shut

    def _survey(self, square: i64) -> i64:
        survey = self._surveys[square]
        return survey if survey != _UNSURVEYED else self._fill(square)

    def _fill(self, square: i64) -> i64:
        grid = self._grid
        survey: i64 = 0
        crossings: list[Crossing] = []
        for way in range(i64(WAYS)):
            end = grid.neighbour(square, way)
            if end == NOWHERE or grid.has(square, SOLID) or grid.has(end, SOLID):
                continue
            sheer = way == STAIRS and grid.has(square, DROP)
            effects: i64 = STOPS_MOVEMENT if sheer else 0
            for segment in self.touched(square, end, way):
                if segment.door == NO_DOOR:
                    effects |= segment.effects
                if segment.door != NO_DOOR or segment.effects & MUFFLES:
                    halfway = self._is_in(square, segment) or self._is_in(end, segment)
                    crossings.append(Crossing(way, segment, halfway))
                    survey |= 1 << (_CROSSED + way)
            if effects & STOPS_MOVEMENT == 0 and self.standable(square) and self.standable(end):
                survey |= 1 << way
            if effects & STOPS_SOUND == 0:
                survey |= 1 << (_SOUND + way)
        if crossings:
            self._crossings[square] = crossings
        self._surveys[square] = survey
        return survey

    def touched(self, start: i64, end: i64, way: i64) -> list[Segment]:
        """The blockers that a step touches, with one segment standing for a whole outline."""
        grid = self._grid
        blockers = self._blockers
        x0, y0 = grid.centre_x(start), grid.centre_y(start)
        x1, y1 = grid.centre_x(end), grid.centre_y(end)
        # The corner that a diagonal passes is indexed under the square below and right of it.
        corner = max(grid.y(start), grid.y(end)) * grid.width + max(grid.x(start), grid.x(end))
        found: list[Segment] = []
        for end_number in range(i64(3)):
            square = start if end_number == 0 else end if end_number == 1 else corner
            for i in range(i64(blockers.starts[square]), i64(blockers.starts[square + 1])):
                segment = blockers.indexed[i]
                if way == STAIRS:
                    touched = segment.square == start or segment.square == end
                else:
                    touched = segment.touches(x0, y0, x1, y1)
                if touched and not _is_among(segment, found):
                    found.append(segment)
        return found

    def _is_in(self, square: i64, segment: Segment) -> bool:
        grid = self._grid
        return segment.square == square or segment.holds(
            grid.centre_x(square), grid.centre_y(square)
        )


def _is_among(segment: Segment, others: list[Segment]) -> bool:
    for other in others:
        same_outline = other.square == segment.square and other.door == segment.door
        if other is segment or (same_outline and segment.square != NOWHERE):
            return True
    return False


def _standable(grid: Grid, blockers: Blockers) -> vec[u8]:
    standable = vec[u8]([0] * grid.size)
    for square in range(grid.size):
        if not grid.has(square, SOLID | WINDOW) and grid.obstacles[square] == NO_COVER:
            standable[square] = 1
    for segment in blockers.segments:
        if segment.effects & THIN:
            for under in squares_under(grid, segment):
                if segment.holds(grid.centre_x(under), grid.centre_y(under)):
                    standable[under] = 0
    return standable
