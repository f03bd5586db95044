"""Sight and sound between two squares in one look-up, which is what the turn loop asks most.

A *link* is a line, as in `sight`, with two more bits for how well sound carries.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i16, i64

from tactics.world.grid import Grid, magnitude
from tactics.world.measure import TOTAL_COVER
from tactics.world.memo import UNKNOWN, Memo
from tactics.world.scenery import Scenery
from tactics.world.sight import BLOCKED, Sight
from tactics.world.sound import Sound

FAINT: Final = 64  # sound carries within the longer range
NEAR: Final = 128  # and within the shorter

_SPAN: Final = 24  # pairs more squares apart than this are not kept
_SIDE: Final = 2 * _SPAN + 1
_SLOTS: Final = _SIDE * _SIDE
_ENTRY_BYTES: Final = 2
_LONGEST_ROW: Final = 32_000

# A square's row starts with a slot for each square round it. A slot holds a link, or UNKNOWN, or
# _TANGLED, or the position later in the row of a record: a count of doors, those doors and, if
# they are few, a link for each way that they can stand.
_TANGLED: Final = -2  # too many doors bear on it
_FEW_DOORS: Final = 4
_MOST_DOORS: Final = 18


def cut_off(link: i64) -> bool:
    """Whether no line and no sound joins the two squares, which is the same both ways."""
    return link & (FAINT | TOTAL_COVER) == TOTAL_COVER


@final
class Links:
    """Keeps the links round each square asked about, in about `budget` bytes."""

    def __init__(
        self, grid: Grid, sight: Sight, sound: Sound, near: i64, faint: i64, budget: i64
    ) -> None:
        self._grid: Final = grid
        self._sight: Final = sight
        self._sound: Final = sound
        self._near: Final = near
        self._faint: Final[i64] = max(near, faint)
        self._budget: Final = budget
        self._blank: Final = vec[i16]([UNKNOWN] * _SLOTS)
        self._rows: Final = vec[vec[i16]]([vec[i16]()] * grid.size)
        self._past_many: Final = Memo(grid.size * _SLOTS << _MOST_DOORS, 1 << 17)
        self._spent: i64 = 0

    def between(self, a: i64, b: i64, scenery: Scenery) -> i64:
        """From an observer at a to a target at b."""
        grid = self._grid
        south = grid.y(b) - grid.y(a)
        east = b - a - south * grid.width
        if magnitude(east) > _SPAN or magnitude(south) > _SPAN:
            return self._work_out(a, b, scenery)
        slot = (south + _SPAN) * _SIDE + east + _SPAN
        row = self._rows[a]
        if not len(row) or row[slot] == UNKNOWN:
            row = self._file(a, b, slot, scenery)
        entry = i64(row[slot])
        if entry < _SLOTS:
            return self._work_out(a, b, scenery) if entry == _TANGLED else entry
        count = i64(row[entry])
        states: i64 = 0
        for number in range(count):
            states |= i64(scenery.closed[i64(row[entry + 1 + number])]) << number
        if count > _FEW_DOORS:
            return self._recall((states * grid.size + a) * _SLOTS + slot, a, b, scenery)
        slot = entry + 1 + count + states
        if row[slot] == UNKNOWN:
            row[slot] = i16(self._work_out(a, b, scenery))
        return i64(row[slot])

    def _recall(self, key: i64, a: i64, b: i64, scenery: Scenery) -> i64:
        link = self._past_many.get(key)
        if link == UNKNOWN:
            link = self._work_out(a, b, scenery)
            self._past_many.put(key, link)
        return link

    def _work_out(self, a: i64, b: i64, scenery: Scenery) -> i64:
        link = i64(BLOCKED) if self._sight.sealed(a, b) else self._sight.between(a, b, scenery)
        if self._sound.carries(a, b, self._faint, scenery):
            link |= FAINT | NEAR if self._sound.carries(a, b, self._near, scenery) else FAINT
        return link

    def _file(self, a: i64, b: i64, slot: i64, scenery: Scenery) -> vec[i16]:
        if self._spent > self._budget:
            for square in range(self._grid.size):
                self._rows[square] = vec[i16]()
            self._spent = 0
        row = self._rows[a] if len(self._rows[a]) else self._blank[:]
        doors = self._sound.doors_between(a, b, self._faint)
        doors |= self._sound.doors_between(a, b, self._near)
        if not self._sight.sealed(a, b):
            doors |= self._sight.doors_between(a, b)
        if not doors:
            row[slot] = i16(self._work_out(a, b, scenery))
        elif len(doors) > _MOST_DOORS or max(len(row), *doors) > _LONGEST_ROW:
            row[slot] = _TANGLED
        else:
            row[slot] = i16(len(row))
            table = [UNKNOWN] * (1 << len(doors) if len(doors) <= _FEW_DOORS else 0)
            for number in [len(doors), *doors, *table]:
                row = append(row, i16(number))
        self._spent += (len(row) - len(self._rows[a])) * _ENTRY_BYTES
        self._rows[a] = row
        return row
