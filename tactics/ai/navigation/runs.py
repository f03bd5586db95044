"""Where one who is chased could run to in this turn, and the blows that it would take."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.engine.model.bodies import gap
from tactics.engine.model.routes import UNMARKED
from tactics.engine.view import View
from tactics.world.measure import SQUARE, WAYS
from tactics.world.paths import Field
from tactics.world.stride import NO_STRIDE, average_cost, cost_of, diagonals_in, end_of

_DETOUR: Final = 12 * SQUARE  # the most of a run that may bring it no nearer
_RETREAT: Final = 18 * SQUARE  # the longest run with no way to follow


@final
class Start:
    """Of a run. Unless that is in the `present`, only the run's own enemies are in the way."""

    def __init__(self, square: i64, diagonals: i64, hand_free: bool, present: bool) -> None:
        self.square: Final = square
        self.diagonals: Final = diagonals
        self.hand_free: Final = hand_free
        self.present: Final = present


@final
class Runs:
    """The first `covered` of a run provokes nobody. `blows` has the price of each enemy's."""

    def __init__(
        self,
        view: View,
        start: Start,
        way: Field | None,
        farthest: i64,
        covered: i64,
        enemies: vec[i64],
        spans: vec[i64],
        blows: vec[i64],
    ) -> None:
        self._start: Final = start
        self._view: Final = view
        self._enemies: Final = enemies
        self._blows: Final = blows
        self._spans: Final = spans
        self.provokes = False  # whether any of them would cost it a blow
        self.squares = vec[i64]([start.square])
        self.spent = vec[i64]([0])
        self.risks = vec[i64]([0])
        self.doors = vec[i64]([-1])  # opened on the way
        self._before = vec[i64]([0])
        self._struck = vec[i64]([start.diagonals & 1])  # above that bit, one for each enemy
        marks = view.routes.marks
        marks[start.square] = 0
        done: i64 = 0
        while done < len(self.squares):
            here, spent = self.squares[done], self.spent[done]
            gained = _RETREAT - _DETOUR if way is None else way.cost(start.square) - way.cost(here)
            if marks[here] == done and spent < farthest and spent - gained <= _DETOUR:
                self._go_on(done, farthest, covered)
            done += 1
        for square in self.squares:
            marks[square] = UNMARKED

    def _go_on(self, number: i64, farthest: i64, covered: i64) -> None:
        view, board, marks = self._view, self._view.board, self._view.routes.marks
        here, spent, risk = self.squares[number], self.spent[number], self.risks[number]
        beside: i64 = 0
        for enemy in range(i64(len(self._enemies))):
            beside |= i64(self._is_beside(enemy, here)) << enemy + 1
        for way in range(i64(WAYS)):
            stride = board.stride(here, way)
            if stride == NO_STRIDE:
                continue
            there = end_of(stride)
            known = marks[there]
            if known != UNMARKED and self.risks[known] <= risk + average_cost(stride) // 64:
                continue
            struck, door = self._struck[number], board.door_barring(here, stride, view.me.scenery)
            cost = cost_of(view.felt(stride), struck)
            held = view.bars(there) if self._start.present else there in self._enemies
            if spent + cost > farthest or held or not self._may_open(number, door):
                continue
            more = risk + cost // 64
            if beside & ~struck and spent + cost > covered:
                now = self._provoked(beside & ~struck, there)
                blows: i64 = 0
                for enemy in range(i64(len(self._enemies))):
                    blows += self._blows[enemy] * (now >> enemy + 1 & 1)
                struck, self.provokes = struck | now, self.provokes or blows > 0
                more += blows
            if known == UNMARKED or more < self.risks[known]:
                marks[there] = len(self.squares)
                self.squares = append(self.squares, there)
                self.spent = append(self.spent, spent + cost)
                self.risks = append(self.risks, more)
                self.doors = append(self.doors, max(door, self.doors[number]))
                self._before = append(self._before, number)
                self._struck = append(self._struck, struck ^ diagonals_in(stride))

    def _is_beside(self, enemy: i64, square: i64) -> bool:
        board, corner, span = self._view.board, self._enemies[enemy], self._spans[enemy]
        apart = board.apart(corner, square)
        return apart <= 1 or (apart <= span and gap(board, corner, span, square, 1) <= 1)

    def _may_open(self, number: i64, door: i64) -> bool:
        if door < 0 or door == self.doors[number]:
            return True
        return self.doors[number] < 0 and door not in self._view.me.barred and self._start.hand_free

    def _provoked(self, beside: i64, there: i64) -> i64:
        view, now = self._view, i64(0)
        for enemy in range(i64(len(self._enemies))):
            if beside >> enemy + 1 & 1:
                leaves = not self._is_beside(enemy, there)
                now |= i64(view.rules.combat_system.provokes(True, leaves)) << enemy + 1
        return now

    def path(self, number: i64) -> vec[i32]:
        steps: list[int] = []
        while number:
            steps.append(self.squares[number])
            number = self._before[number]
        return vec[i32](list(reversed(steps)))
