"""The squares that a creature could move to this turn, each with a way to get there."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, mypyc_attr

from tactics.ai.memory.mind import Mind
from tactics.engine.model.contact import Foe
from tactics.engine.model.routes import UNMARKED
from tactics.world.measure import SQUARE, WAYS
from tactics.world.stride import NO_STRIDE, average_cost, cost_of, diagonals_in, end_of, length_of

# A search marks each square with its cost, and below that its place in the list of moves.
_SLOT_BITS: Final = 24
_SLOT_MASK: Final = 0xFFFFFF


@final
@mypyc_attr(free_list_len=1)
class Move:
    """The end of a path. The first has no `before`: it is staying put."""

    def __init__(self, square: i64, before: Move | None) -> None:
        self.square: Final = square
        self.before: Final = before
        self.cost: i64 = 0
        self.length: i64 = 0  # ground covered
        self.diagonals: i64 = 0
        self.door: i64 = -1  # opened on the way
        self.stride: i64 = NO_STRIDE  # its last, at the price that was paid

    def path(self) -> vec[i32]:
        return self._path(0)

    def _path(self, room: i64) -> vec[i32]:
        before = self.before
        if before is None:
            return vec[i32](capacity=room)
        return append(before._path(room + 1), i32(self.square))


def stay(mind: Mind) -> Move:
    move = Move(mind.me.square, None)
    move.diagonals = mind.me.turn.diagonals
    return move


def extend(mind: Mind, move: Move, stride: i64, budget: i64) -> Move | None:
    """One step more, if the budget, the doors and the enemies allow it."""
    if stride == NO_STRIDE:
        return None
    longer = _longer(move, mind.view.felt(stride), budget)
    return longer if longer is not None and is_open(mind, move, longer) else None


def _longer(move: Move, stride: i64, budget: i64) -> Move | None:
    cost = cost_of(stride, move.diagonals)
    if move.cost + cost > budget:
        return None
    longer = Move(end_of(stride), move)
    longer.stride = stride
    longer.cost = move.cost + cost
    longer.length = move.length + length_of(stride, cost)
    longer.diagonals = move.diagonals + diagonals_in(stride)
    return longer


def is_open(mind: Mind, before: Move, move: Move) -> bool:
    """Whether known enemies and doors allow its last step. Notes the door that it opens."""
    me = mind.me
    move.door = before.door
    door = mind.board.door_barring(before.square, move.stride, me.scenery)
    if door >= 0 and door != before.door:
        shut = door in me.barred or me.locked_out(door)
        if before.door >= 0 or shut or not mind.view.has_hand_free():
            return False
        move.door = door
    return not mind.view.bars(move.square)


def moves_within(mind: Mind, budget: i64, foe: Foe | None = None, near: i64 = 0) -> list[Move]:
    """A cheapest move to each square within the budget, nearest first. Allies may be on some.

    With a `foe`, it may leave out those that are more than `near` squares from it.
    """
    board, marks = mind.board, mind.view.routes.marks
    moves, way_there = [stay(mind)], None if foe is None else mind.toward(foe.square)
    marks[mind.me.square] = 0
    done: i64 = 0
    while done < len(moves):
        move = moves[done]
        done += 1
        needed: i64 = SQUARE
        if foe is not None and way_there is not None:
            # By stairs, the way may be shorter than the gap.
            gap = min(mind.view.apart(move.square, foe) * SQUARE, way_there.cost(move.square))
            needed = max(needed, gap - near * SQUARE)
        for way in range(i64(WAYS) if move.cost + needed <= budget else i64(0)):
            stride = board.stride(move.square, way)
            if stride == NO_STRIDE:
                continue
            stride = mind.view.felt(stride)
            mark = marks[end_of(stride)]
            if mark >> _SLOT_BITS <= move.cost + average_cost(stride):
                continue
            slot = i64(len(moves)) if mark == UNMARKED else mark & _SLOT_MASK
            longer = None if slot < done else _longer(move, stride, budget)
            if longer is None or longer.cost >= mark >> _SLOT_BITS:
                continue
            if is_open(mind, move, longer):
                marks[longer.square] = longer.cost << _SLOT_BITS | slot
                if mark == UNMARKED:
                    moves.append(longer)
                else:
                    moves[slot] = longer
    for move in moves:
        marks[move.square] = UNMARKED
    return moves
