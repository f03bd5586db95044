"""Sight and sound between two squares in one look-up, which is what the turn loop asks most.

A *link* is a line, as in `sight`, with two more bits for how well sound carries.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i16, i64, u8

from tactics.world.grid import Grid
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


def walled_off(link: i64) -> bool:
    """Whether no line joins the two squares. All of such a link is the same both ways."""
    return link & TOTAL_COVER == TOTAL_COVER


def out_of_touch(link: i64) -> bool:
    """Whether the two squares are walled off, and out of earshot too."""
    return link & (NEAR | TOTAL_COVER) == TOTAL_COVER


def cut_off(link: i64) -> bool:
    """Whether no line and no sound joins the two squares, which is the same both ways."""
    return link & (FAINT | TOTAL_COVER) == TOTAL_COVER


@final
class Links:
    """Keeps the links round each square asked about, in about `budget` bytes.

    With no `sight`, every line counts as blocked.
    """

    def __init__(
        self, grid: Grid, sight: Sight | None, sound: Sound, near: i64, faint: i64, budget: i64
    ) -> None:
        self._grid: Final = grid
        self._sight: Final = sight
        self._sound: Final = sound
        self._near: Final = near
        self._faint: Final[i64] = max(near, faint)
        self._budget: Final = budget
        self._blank: Final = vec[i16]([UNKNOWN] * _SLOTS)
        self._rows: Final = vec[vec[i16]]([self._blank] * grid.size)
        self._own_row: Final = vec[u8](bytes(grid.size))
        self._past_many: Final = Memo(grid.size * _SLOTS << _MOST_DOORS, 1 << 17)
        self._spent: i64 = 0

    def between(self, a: i64, b: i64, scenery: Scenery) -> i64:
        """From an observer at a to a target at b."""
        south = self._grid.y(b) - self._grid.y(a)
        east = b - a - south * self._grid.width + _SPAN
        south += _SPAN
        if east < 0 or east >= _SIDE or south < 0 or south >= _SIDE:
            return self._work_out(a, b, scenery)
        slot = south * _SIDE + east
        entry = i64(self._rows[a][slot])
        if entry >= _SLOTS:
            return self._past_doors(a, b, slot, entry, scenery)
        return entry if entry >= 0 else self._unfiled(a, b, slot, scenery)

    def is_fixed(self, a: i64, b: i64) -> bool:
        """Whether no door can change the link of two squares, once it has been asked for."""
        south, east = self._grid.y(b) - self._grid.y(a), self._grid.x(b) - self._grid.x(a)
        if abs(south) > _SPAN or abs(east) > _SPAN:
            return not self._bearing(a, b)
        return 0 <= self._rows[a][(south + _SPAN) * _SIDE + east + _SPAN] < _SLOTS

    def _bearing(self, a: i64, b: i64) -> set[int]:
        doors = self._sound.doors_between(a, b, self._faint)
        if self._near != self._faint:
            doors |= self._sound.doors_between(a, b, self._near)
        if self._sight is not None and not self._sight.sealed(a, b):
            doors |= self._sight.doors_between(a, b)
        return doors

    def _unfiled(self, a: i64, b: i64, slot: i64, scenery: Scenery) -> i64:
        if self._rows[a][slot] == _TANGLED:
            return self._work_out(a, b, scenery)
        self._file(a, b, slot, scenery)
        return self.between(a, b, scenery)

    def _past_doors(self, a: i64, b: i64, slot: i64, record: i64, scenery: Scenery) -> i64:
        row = self._rows[a]
        count = i64(row[record])
        states: i64 = 0
        for at in range(record + 1, record + 1 + count):
            states = 2 * states + i64(scenery.closed[i64(row[at])])
        if count > _FEW_DOORS:
            return self._recall((states * self._grid.size + a) * _SLOTS + slot, a, b, scenery)
        slot = record + 1 + count + states
        link = i64(row[slot])
        if link == UNKNOWN:
            link = self._work_out(a, b, scenery)
            row[slot] = i16(link)
        return link

    def _recall(self, key: i64, a: i64, b: i64, scenery: Scenery) -> i64:
        link = self._past_many.get(key)
        if link == UNKNOWN:
            link = self._work_out(a, b, scenery)
            self._past_many.put(key, link)
        return link

    def _work_out(self, a: i64, b: i64, scenery: Scenery) -> i64:
        sight = self._sight
        link = i64(BLOCKED) if sight is None or sight.sealed(a, b) else sight.between(a, b, scenery)
        if self._sound.carries(a, b, self._faint, scenery):
            near = self._near == self._faint or self._sound.carries(a, b, self._near, scenery)
            link |= FAINT | NEAR if near else FAINT
        return link

    def _file(self, a: i64, b: i64, slot: i64, scenery: Scenery) -> None:
        if self._spent > self._budget:
            for square in range(self._grid.size):
                self._rows[square] = self._blank
                self._own_row[square] = 0
            self._spent = 0
        if not self._own_row[a]:
            self._rows[a] = self._blank[:]
            self._own_row[a] = 1
            self._spent += _SLOTS * _ENTRY_BYTES
        row = self._rows[a]
        doors = self._bearing(a, b)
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
