"""Where one who is chased could run to in this turn, and the blows that it would take."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.engine.model.bodies import gap
from tactics.engine.model.routes import UNMARKED
from tactics.engine.view import View
from tactics.world.field import Field
from tactics.world.measure import SQUARE, SQUARE_BITS, SQUARE_MASK, WAYS
from tactics.world.stride import NO_STRIDE, cost_of, diagonals_in, end_of

_DETOUR: Final = 12 * SQUARE  # the most of a run that may bring it no nearer
_RETREAT: Final = 18 * SQUARE  # the longest run with no way to follow

# A run is three numbers. A square's mark is the least risk of the runs to it, and the least length.
_PLACES: Final = 0  # its square, the door that it opens plus one, and the run that it goes on from
_RISK: Final = 1
_LENGTH: Final = 2  # and below it a bit for each enemy that has struck, and one for a diagonal
_NUMBERS: Final = 3
_DOOR_MASK: Final = 0xFFFF
_BEFORE_SHIFT: Final = 38
_STRUCK_BITS: Final = 16
_STRUCK_MASK: Final = 0xFFFF
_LENGTH_BITS: Final = 24
_LENGTH_MASK: Final = 0xFFFFFF


@final
class Start:
    """Of a run. Unless that is in the `present`, only the run's own enemies are in the way."""

    def __init__(self, square: i64, diagonals: i64, hand_free: bool, present: bool) -> None:
        self.square: Final = square
        self.diagonals: Final = diagonals
        self.hand_free: Final = hand_free
        self.present: Final = present


@final
class Enemies:
    """Those whose reach a run may leave, each with the price of its blow."""

    def __init__(self) -> None:
        self.squares = vec[i64](capacity=4)
        self.spans = vec[i64](capacity=4)
        self.blows = vec[i64](capacity=4)

    def add(self, square: i64, span: i64, blow: i64) -> None:
        self.squares = append(self.squares, square)
        self.spans = append(self.spans, span)
        self.blows = append(self.blows, blow)


@final
class Runs:
    """They are numbered from 0, which stays put. The first `covered` of a run provokes nobody.

    It has the map's marks until it is closed.
    """

    def __init__(
        self,
        view: View,
        start: Start,
        way: Field | None,
        farthest: i64,
        covered: i64,
        enemies: Enemies,
    ) -> None:
        self.count: i64 = 1
        self.provokes = False  # whether any of them would cost it a blow
        self._start: Final = start
        self._view: Final = view
        self._way: Final = way
        self._to_go: Final[i64] = i64(0) if way is None else way.cost(start.square)
        self._farthest: Final = farthest
        self._covered: Final = covered
        self._enemies: Final = enemies
        runs = vec[i64](capacity=128 * _NUMBERS)
        self._runs = append(append(append(runs, start.square), 0), start.diagonals & 1)
        view.routes.marks[start.square] = 0

    def square(self, number: i64) -> i64:
        return self._runs[_NUMBERS * number + _PLACES] & SQUARE_MASK

    def door(self, number: i64) -> i64:
        """That it opens on the way, or -1."""
        return (self._runs[_NUMBERS * number + _PLACES] >> SQUARE_BITS & _DOOR_MASK) - 1

    def risk(self, number: i64) -> i64:
        return self._runs[_NUMBERS * number + _RISK]

    def spent(self, number: i64) -> i64:
        return self._runs[_NUMBERS * number + _LENGTH] >> _STRUCK_BITS & _LENGTH_MASK

    def path(self, number: i64) -> vec[i32]:
        steps: list[int] = []
        while number:
            steps.append(self.square(number))
            number = self._runs[_NUMBERS * number + _PLACES] >> _BEFORE_SHIFT
        return vec[i32](list(reversed(steps)))

    def go_everywhere(self) -> None:
        done: i64 = 0
        while done < self.count:
            self.go_on(done)
            done += 1
        self.close()

    def close(self) -> None:
        marks = self._view.routes.marks
        for number in range(self.count):
            marks[self.square(number)] = UNMARKED

    def go_on(self, number: i64) -> None:
        """Add the runs that are one step longer, and safer or shorter than any other."""
        marks, here, way = self._view.routes.marks, self.square(number), self._way
        spent, risk, board = self.spent(number), self.risk(number), self._view.board
        beaten = marks[here] >> _LENGTH_BITS < risk and marks[here] & _LENGTH_MASK < spent
        gained = i64(_RETREAT - _DETOUR) if way is None else self._to_go - way.cost(here)
        if beaten or spent >= self._farthest or spent - gained > _DETOUR:
            return
        struck = self._runs[_NUMBERS * number + _LENGTH] & _STRUCK_MASK
        beside = self._beside(here) & ~struck
        for direction in range(i64(WAYS)):
            stride = board.stride(here, direction)
            if stride != NO_STRIDE:
                cost = cost_of(stride, struck)
                if _is_better(risk + (cost >> 6), spent + cost, marks[end_of(stride)]):
                    self._step(number, stride, struck, beside)

    def _step(self, number: i64, stride: i64, struck: i64, beside: i64) -> None:
        view, there = self._view, end_of(stride)
        cost = cost_of(view.felt(stride) if view.has_allies else stride, struck)
        spent, risk = self.spent(number) + cost, self.risk(number) + (cost >> 6)
        door = view.board.door_barring(self.square(number), stride, view.me.scenery)
        if spent > self._farthest or (door >= 0 and not self._may_open(number, door)):
            return
        if view.bars(there) if self._start.present else there in self._enemies.squares:
            return
        if beside and spent > self._covered:
            provoked = self._provoked(beside, there)
            blows = self._blows(provoked)
            struck, risk = struck | provoked, risk + blows
            self.provokes = self.provokes or blows > 0
        marks = view.routes.marks
        mark = marks[there]
        if _is_better(risk, spent, mark):
            shortest = spent if mark == UNMARKED else min(spent, mark & _LENGTH_MASK)
            marks[there] = min(risk, mark >> _LENGTH_BITS) << _LENGTH_BITS | shortest
            places = number << _BEFORE_SHIFT | max(door, self.door(number)) + 1 << SQUARE_BITS
            length = spent << _STRUCK_BITS | struck ^ diagonals_in(stride)
            self._runs = append(append(append(self._runs, places | there), risk), length)
            self.count += 1

    def _beside(self, square: i64) -> i64:
        """A bit for each enemy who has it in reach."""
        board, enemies, bits = self._view.board, self._enemies, i64(0)
        for enemy in range(i64(len(enemies.squares))):
            corner, span = enemies.squares[enemy], enemies.spans[enemy]
            apart = board.apart(corner, square)
            if apart <= 1 or (apart <= span and gap(board, corner, span, square, 1) <= 1):
                bits |= 2 << enemy
        return bits

    def _may_open(self, number: i64, door: i64) -> bool:
        opened = self.door(number)
        may = opened < 0 and self._start.hand_free and door not in self._view.me.barred
        return may or door == opened

    def _provoked(self, beside: i64, there: i64) -> i64:
        combat, stays = self._view.rules.combat_system, beside & self._beside(there)
        provoked = stays if stays and combat.provokes(True, False) else i64(0)
        return provoked | (beside ^ stays if combat.provokes(True, True) else i64(0))

    def _blows(self, provoked: i64) -> i64:
        blows: i64 = 0
        for enemy in range(i64(len(self._enemies.blows))):
            blows += self._enemies.blows[enemy] * (provoked >> enemy + 1 & 1)
        return blows


def _is_better(risk: i64, spent: i64, mark: i64) -> bool:
    return risk < mark >> _LENGTH_BITS or spent < mark & _LENGTH_MASK
