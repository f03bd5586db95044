"""What an enemy on one square could make out of each other, kept as it is asked for."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tactics.ai.planning.hiding import Hiding
from tactics.ai.planning.kept import Kept
from tactics.ai.planning.odds import HUNTING, LONG
from tactics.ai.planning.pairs import GLIMPSE_BITS, MOST_GLIMPSES
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.model.creature import Creature
from tactics.engine.model.senses import Senses
from tactics.world.board import Board
from tactics.world.links import FAINT
from tactics.world.measure import SQUARE_BITS
from tactics.world.rack import Rack
from tactics.world.scenery import Scenery

HARMLESS: Final = 0  # the glimpse that stands for all that tell an enemy nothing

# An entry has a link and its glimpse with every door open. Above them it has the last other
# such pair that was asked for, and then a flag.
_PAIR_BITS: Final = 30
_PAIR: Final = 0x3FFFFFFF
_PAST_DOORS: Final = 1 << 60
_UNASKED: Final = -1
_SIDE: Final = 65  # of the squares for which answers are kept


@final
class Window:
    """Numbers the squares round one, or all of a small map's."""

    def __init__(self, board: Board, centre: i64, side: i64) -> None:
        self._width: Final[i64] = min(board.width, side)
        self._height: Final[i64] = min(board.height, side)
        self._left: Final[i64] = max(0, min(board.x(centre) - side // 2, board.width - side))
        self._top: Final[i64] = max(0, min(board.y(centre) - side // 2, board.height - side))
        self.corner: Final[i64] = self._top * board.width + self._left
        self.size: Final[i64] = self._width * self._height

    def place(self, x: i64, y: i64) -> i64:
        """-1 outside it."""
        column, row = x - self._left, y - self._top
        inside = 0 <= column < self._width and 0 <= row < self._height
        return row * self._width + column if inside else i64(-1)


@final
class Vantage:
    def __init__(self, vantages: Vantages, observer: Creature, here: i64) -> None:
        self.window: Final = vantages.window(here, _SIDE)
        self._all: Final = vantages
        self._observer: Final = observer
        self._here: Final = here
        self._entries: Final = vec[i64]([_UNASKED] * self.window.size)

    def at_worst(self, square: i64, x: i64, y: i64) -> i64:
        """With every door open."""
        return self._entry(square, self.window.place(x, y)) & MOST_GLIMPSES

    def glimpse(self, square: i64, x: i64, y: i64, scenery: Scenery) -> i64:
        """Beyond earshot, doors are taken to muffle nothing. That errs on the safe side."""
        place = self.window.place(x, y)
        entry = self._entry(square, place)
        if not entry & _PAST_DOORS:
            return entry & MOST_GLIMPSES
        open_link = (entry & _PAIR) >> GLIMPSE_BITS
        link = self._all.links.between(self._eye(square), square, scenery) | open_link & FAINT
        if link == open_link:
            return entry & MOST_GLIMPSES
        pair = entry >> _PAIR_BITS & _PAIR
        if pair >> GLIMPSE_BITS != link:
            pair = self._pair(square, link)
            if place >= 0:
                self._entries[place] = entry & ~(_PAIR << _PAIR_BITS) | pair << _PAIR_BITS
        return pair & MOST_GLIMPSES

    def _entry(self, square: i64, place: i64) -> i64:
        entry = self._entries[place] if place >= 0 else i64(_UNASKED)
        if entry == _UNASKED:
            entry = self._work_out(square)
            if place >= 0:
                self._entries[place] = entry
        return entry

    def _work_out(self, square: i64) -> i64:
        vantages, here = self._all, self._eye(square)
        link = vantages.links.between(here, square, vantages.all_open)
        link |= FAINT if vantages.senses.could_be_faint(here, square) else 0
        pair = self._pair(square, link)
        glimpse, entry = pair & MOST_GLIMPSES, pair << _PAIR_BITS | pair
        fixed = glimpse == HARMLESS or vantages.links.is_fixed(here, square)
        return entry if fixed else entry | _PAST_DOORS

    def _pair(self, square: i64, link: i64) -> i64:
        glimpse = self._all.glimpse(self._observer, self._eye(square), square, link)
        return link << GLIMPSE_BITS | glimpse

    def _eye(self, square: i64) -> i64:
        return self._all.senses.eye(self._observer, self._here, square, self._all.all_open)


@final
class Vantages:
    """Under one set of lamps, whose light is taken to fall through the doors as they start."""

    def __init__(
        self, senses: Senses, hiding: Hiding, all_open: Scenery, lit: Scenery, kept: Kept
    ) -> None:
        self.senses: Final = senses
        self.links: Final = senses.near_links()
        self.all_open: Final = all_open
        self._ranks = vec[i64]([0])  # of each glimpse that it has given: higher is more dangerous
        self._hiding: Final = hiding
        self._lighting: Final = lit.with_own_lamps().with_doors(senses.board.scenery().closed)
        self._kept: Final = kept
        self._made: Final = Rack[Vantage]()
        self._whole: Final = Window(senses.board, 0, senses.board.size)

    def window(self, centre: i64, side: i64) -> Window:
        board = self.senses.board
        return self._whole if board.size <= side * side else Window(board, centre, side)

    def of(self, observer: Creature, here: i64) -> Vantage:
        key = observer.serial << SQUARE_BITS | here
        vantage = self._made.get(key)
        if vantage is None:
            vantage = self._made.put(key, Vantage(self, observer, here))
            self._kept.numbers += 2 * vantage.window.size
        return vantage

    def glimpse(self, observer: Creature, here: i64, there: i64, link: i64) -> i64:
        number = self._hiding.glimpses.of(observer, here, there, link, self._lighting)
        while number >= len(self._ranks):
            self._ranks = append(self._ranks, self._rank(len(self._ranks)))
        return number if self._ranks[number] else i64(HARMLESS)

    def outranks(self, one: i64, other: i64) -> bool:
        return self._ranks[one] > self._ranks[other]

    def threatens(self, number: i64) -> bool:
        """Whether the glimpse could give away one who is hidden."""
        usual = self._hiding.usual
        return number != HARMLESS and (
            usual.holds(number, LONG) < CERTAIN or usual.holds(number, HUNTING) < CERTAIN
        )

    def _rank(self, number: i64) -> i64:
        usual, glimpse = self._hiding.usual, self._hiding.glimpses.every[number]
        rank = 4 * (CERTAIN - usual.holds(number, LONG))
        rank += (CERTAIN - usual.holds(number, HUNTING)) // 4
        rank += i64(glimpse.plain_moving) + i64(glimpse.plain_still)
        # Ties go by what was sensed, and not by which was met first.
        return rank << 36 | glimpse.key if rank else i64(0)
