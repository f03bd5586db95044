"""The squares that a creature could move to this turn, each with a way to get there."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, mypyc_attr

from tactics.ai.memory.mind import Mind
from tactics.engine.model.contact import Foe
from tactics.engine.model.routes import UNMARKED
from tactics.world.field import Field
from tactics.world.measure import SQUARE, SQUARE_BITS, SQUARE_MASK, WAYS
from tactics.world.stride import NO_STRIDE, average_cost, cost_of, diagonals_in, end_of

NO_MOVE: Final = -1

# A move is two numbers. One has its square, and above that the move that it goes on from. The other
# has a bit for an odd count of diagonals, then the door that it opens plus one, then its cost.
_DOOR_MASK: Final = 0xFFFF
_COST_SHIFT: Final = 17
# A search marks each square with its cost, and below that the number of its move.
_NUMBER_BITS: Final = 24
_NUMBER_MASK: Final = 0xFFFFFF


@final
@mypyc_attr(free_list_len=1)
class Moves:
    """Within a `budget`. They are numbered from 0, which is staying put."""

    def __init__(self, mind: Mind, budget: i64) -> None:
        self.count: i64 = 1
        self._mind: Final = mind
        self._budget: Final = budget
        self._given: i64 = 0
        self._foe: Foe | None = None
        self._way_there: Field | None = None
        self._near: i64 = 0
        moves = append(vec[i64](capacity=48), mind.me.square)
        self._moves = append(moves, mind.me.turn.diagonals & 1)

    def square(self, number: i64) -> i64:
        return self._moves[2 * number] & SQUARE_MASK

    def before(self, number: i64) -> i64:
        """The move that this one goes on from."""
        return self._moves[2 * number] >> SQUARE_BITS

    def path(self, number: i64) -> vec[i32]:
        steps, move = i64(0), number
        while move:
            steps, move = steps + 1, self.before(move)
        path = vec[i32]([0] * steps)
        for step in range(steps - 1, -1, -1):
            path[step], number = i32(self.square(number)), self.before(number)
        return path

    def extend(self, number: i64, stride: i64) -> i64:
        """One step more, if the budget, the doors and the enemies allow it."""
        terms = i64(NO_MOVE) if stride == NO_STRIDE else self._terms(number, stride)
        return terms if terms == NO_MOVE else self._put(self.count, number, stride, terms)

    def _terms(self, number: i64, stride: i64) -> i64:
        """The second number of the longer move."""
        view, me, before = self._mind.view, self._mind.me, self._moves[2 * number + 1]
        cost = (before >> _COST_SHIFT) + cost_of(view.felt(stride), before)
        if cost > self._budget or view.bars(end_of(stride)):
            return NO_MOVE
        opened = (before >> 1 & _DOOR_MASK) - 1
        door = view.board.door_barring(self.square(number), stride, me.scenery)
        if door >= 0 and door != opened:
            if opened >= 0 or door in me.barred or me.locked_out(door) or not view.has_hand_free():
                return NO_MOVE
            opened = door
        return cost << _COST_SHIFT | opened + 1 << 1 | (before ^ diagonals_in(stride)) & 1

    def _put(self, number: i64, before: i64, stride: i64, terms: i64) -> i64:
        place = before << SQUARE_BITS | end_of(stride)
        if number == self.count:
            self._moves, self.count = append(append(self._moves, place), terms), number + 1
        else:
            self._moves[2 * number], self._moves[2 * number + 1] = place, terms
        return number

    def set_out(self, foe: Foe | None = None, near: i64 = 0) -> None:
        """Begin a search, which has the map's marks until it is closed.

        With a `foe`, it may leave out the squares that are more than `near` from it.
        """
        self._foe, self._near = foe, near
        self._way_there = None if foe is None else self._mind.toward(foe.square)
        self._mind.view.routes.marks[self._mind.me.square] = 0

    def next(self) -> i64:
        """A cheapest move to one more square, nearest first. An ally may be on it."""
        number, foe, way_there = self._given, self._foe, self._way_there
        if number == self.count:
            return NO_MOVE
        self._given += 1
        square, needed = self.square(number), i64(SQUARE)
        if foe is not None and way_there is not None:
            # By stairs, the way may be shorter than the gap.
            gap = min(self._mind.view.apart(square, foe) * SQUARE, way_there.cost(square))
            needed = max(needed, gap - self._near * SQUARE)
        if (self._moves[2 * number + 1] >> _COST_SHIFT) + needed <= self._budget:
            self._go_on(number, self._mind.view.routes.marks)
        return number

    def close(self) -> None:
        marks = self._mind.view.routes.marks
        for number in range(self.count):
            marks[self.square(number)] = UNMARKED

    def _go_on(self, number: i64, marks: vec[i64]) -> None:
        board, square = self._mind.board, self.square(number)
        cost = self._moves[2 * number + 1] >> _COST_SHIFT
        for way in range(i64(WAYS)):
            stride = board.stride(square, way)
            if stride == NO_STRIDE:
                continue
            mark = marks[end_of(stride)]
            slot = self.count if mark == UNMARKED else mark & _NUMBER_MASK
            if mark >> _NUMBER_BITS <= cost + average_cost(stride) or slot <= number:
                continue
            terms = self._terms(number, stride)
            if terms != NO_MOVE and terms >> _COST_SHIFT < mark >> _NUMBER_BITS:
                marks[end_of(stride)] = terms >> _COST_SHIFT << _NUMBER_BITS | slot
                self._put(slot, number, stride, terms)


def moves_within(mind: Mind, budget: i64) -> Moves:
    """With all that a search gives."""
    moves = Moves(mind, budget)
    moves.set_out()
    while moves.next() != NO_MOVE:
        pass
    moves.close()
    return moves
