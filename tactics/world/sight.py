"""Line of sight and cover between squares.

`Sight.between` answers with a *line*: one number, read by the functions here.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, u8

from tactics.world.beam import CENTRE_LINE, CORNER_LINES, Beam
from tactics.world.blockers import NO_DOOR, Blockers, Segment
from tactics.world.grid import Grid
from tactics.world.measure import (
    HALF_COVER,
    NO_COVER,
    NOWHERE,
    STAIRS,
    THREE_QUARTERS_COVER,
    TOTAL_COVER,
)
from tactics.world.memo import UNKNOWN, Memo
from tactics.world.scenery import Scenery

# A line holds the cover in bits 0 and 1, the screen in bits 2 and 3, and then these.
_IN_SIGHT: Final = 16
_CENTRE_CLEAR: Final = 32
BLOCKED: Final = 15  # total cover, and a total screen
_UP_THE_STAIRS: Final = _IN_SIGHT | _CENTRE_CLEAR  # without cover

# The memo holds a finished line, or else this plus the position of a record: the clear lines,
# the fogged lines, the obstacle's grades, a count, and that many pairs of door and lines.
_RECORDS: Final = 64
_HEADER: Final = 4

# Two bits a pair, sixteen pairs a word, so that a large map's sealed pairs fit in memory.
_KNOWN: Final = 1
_SEALED: Final = 2

_BIT_COUNTS: Final = 0x4332_3221_3221_2110  # hex digit n is the number of bits set in n


def cover_of(line: i64) -> i64:
    """The target's cover: the better of walls and a low obstacle next to it."""
    return line & 3


def screen_of(line: i64) -> i64:
    """The cover that counts for hiding: not an obstacle that the observer is also next to."""
    return line >> 2 & 3


def in_sight(line: i64) -> bool:
    """Whether some line is clear of walls, closed doors and fog."""
    return line & _IN_SIGHT != 0


def centre_clear(line: i64) -> bool:
    """Whether the line between the centres is clear of walls and closed doors."""
    return line & _CENTRE_CLEAR != 0


def _wall_cover(clear: i64) -> i64:
    best: i64 = 0
    for corner in range(i64(4)):
        best = max(best, _BIT_COUNTS >> ((clear >> corner * 4 & 15) * 4) & 15)
    if best == 4:
        return NO_COVER
    if best >= 2:
        return HALF_COVER
    return THREE_QUARTERS_COVER if best == 1 else TOTAL_COVER


def _line(clear: i64, fogged: i64, obstacle: i64) -> i64:
    if clear == 0:
        return BLOCKED
    walls = _wall_cover(clear)
    line = max(walls, cover_of(obstacle)) | max(walls, screen_of(obstacle)) << 2
    if clear & ~fogged & CORNER_LINES:
        line |= _IN_SIGHT
    if clear & CENTRE_LINE:
        line |= _CENTRE_CLEAR
    return line


@final
class Sight:
    """Remembers up to about `slots` lines, each with what the doors would do to it."""

    def __init__(self, grid: Grid, blockers: Blockers, door_count: i64, slots: i64) -> None:
        self._grid: Final = grid
        self._beam: Final = Beam(grid, blockers)
        self._door_segments: Final[dict[int, Segment]] = {
            segment.door: segment for segment in blockers.segments if segment.door != NO_DOOR
        }
        # Doors are numbered after the squares, as further things to look at.
        self._size: Final[i64] = grid.size
        self._targets: Final[i64] = grid.size + door_count
        self._lines: Final = Memo(grid.size * self._targets, slots)
        self._words: Final[i64] = (grid.size + 15) >> 4
        self._seals: Final = Memo(grid.size * self._words, 2 * slots)
        self._records = vec[i32]()
        self._record_limit: Final[i64] = 2 * slots

    def between(self, a: i64, b: i64, scenery: Scenery) -> i64:
        """The line from an observer at a to a target at b."""
        entry = self._lines.get(a * self._targets + b)
        if entry == UNKNOWN:
            entry = self._trace(a, b)
        return entry if entry < _RECORDS else self._past_doors(entry - _RECORDS, scenery)

    def all_from(self, a: i64, scenery: Scenery) -> bytes:
        lines = vec[u8](bytes(self._size))
        for b in range(self._size):
            lines[b] = u8(self.between(a, b, scenery))
        return bytes(lines)

    def doors_between(self, a: i64, b: i64) -> set[int]:
        """The doors that can change the line."""
        entry = self._lines.get(a * self._targets + b)
        at = (self._trace(a, b) if entry == UNKNOWN else entry) - _RECORDS
        count = i64(0) if at < 0 else i64(self._records[at + 3])
        return {int(self._records[at + _HEADER + 2 * i]) for i in range(count)}

    def reaches_door(self, square: i64, door: i64, scenery: Scenery) -> bool:
        return in_sight(self.between(square, self._size + door, scenery))

    def sealed(self, a: i64, b: i64) -> bool:
        """Whether walls leave no line even with every door open. Fog seals nothing."""
        if self._grid.linked(a, b):
            return False
        if a > b:
            a, b = b, a
        key = a * self._words + (b >> 4)
        shift = (b & 15) * 2
        word = max(self._seals.get(key), 0)
        if word >> shift & _KNOWN == 0:
            self._beam.to_square(a, b, walls_only=True)
            seal: i64 = _KNOWN if self._beam.clear & CORNER_LINES else _KNOWN | _SEALED
            word |= seal << shift
            self._seals.put(key, word)
        return word >> shift & _SEALED != 0

    def _past_doors(self, at: i64, scenery: Scenery) -> i64:
        records = self._records
        clear = i64(records[at])
        for i in range(i64(records[at + 3])):
            pair = at + _HEADER + 2 * i
            if scenery.closed[i64(records[pair])]:
                clear &= ~i64(records[pair + 1])
        return _line(clear, i64(records[at + 1]), i64(records[at + 2]))

    def _trace(self, a: i64, b: i64) -> i64:
        if self._grid.linked(a, b):
            return _UP_THE_STAIRS
        beam = self._beam
        obstacle: i64 = 0
        if b >= self._size:
            self._trace_door(a, b - self._size)
        else:
            beam.to_square(a, b)
            if beam.clear:
                obstacle = self._obstacle(a, b)
        entry = self._record(obstacle) if beam.clear and beam.doors else i64(UNKNOWN)
        if entry == UNKNOWN:
            entry = _line(beam.clear, beam.fogged, obstacle)
        self._lines.put(a * self._targets + b, entry)
        return entry

    def _trace_door(self, a: i64, door: i64) -> None:
        segment = self._door_segments[door]
        if segment.square == NOWHERE:
            self._beam.to_segment(a, segment)
        else:
            self._beam.to_square(a, segment.square)
        self._beam.doors.pop(door, 0)

    def _obstacle(self, a: i64, b: i64) -> i64:
        """The cover and the screen from low obstacles, packed as in a line."""
        grid = self._grid
        cover: i64 = NO_COVER
        screen: i64 = NO_COVER
        for way in range(i64(STAIRS)):
            square = grid.neighbour(b, way)
            if square < 0 or square == a:
                continue
            grade = i64(grid.obstacles[square])
            if grade != NO_COVER and grid.passes_through(a, b, square):
                cover = max(cover, grade)
                if grid.apart(a, square) > 1:
                    screen = max(screen, grade)
        return cover | screen << 2

    def _record(self, obstacle: i64) -> i64:
        """Files what the beam found, or gives UNKNOWN if no door matters after all."""
        beam = self._beam
        doors = [door for door, lines in beam.doors.items() if lines & beam.clear]
        if not doors:
            return UNKNOWN
        if len(self._records) > self._record_limit:
            self._records = vec[i32]()
            self._lines.clear()
        records = self._records
        at: i64 = len(records)
        records = append(records, i32(beam.clear))
        records = append(records, i32(beam.fogged))
        records = append(records, i32(obstacle))
        records = append(records, i32(len(doors)))
        for door in doors:
            records = append(records, i32(door))
            records = append(records, i32(beam.doors[door]))
        self._records = records
        return _RECORDS + at
