"""The squares that a creature could move to this turn, each with a way to get there."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.ai.mind import Mind
from tactics.ai.walking import open_to
from tactics.engine.movement import is_diagonal, step_cost
from tactics.world.measure import WAYS


@final
class Move:
    """The end of a path. The first has no `before`: it is staying put."""

    def __init__(self, square: i64, before: Move | None) -> None:
        self.square: Final = square
        self.before: Final = before
        self.cost: i64 = 0
        self.length: i64 = 0  # ground covered
        self.diagonals: i64 = 0
        self.door: i64 = -1  # opened on the way
        self.risk: i64 = -1  # of being noticed on the way, once a planner has worked it out
        self.blows: i64 = 0  # opportunity attacks on the way, likewise

    def path(self) -> vec[i32]:
        before = self.before
        return vec[i32]() if before is None else append(before.path(), i32(self.square))


def stay(mind: Mind) -> Move:
    move = Move(mind.me.square, None)
    move.diagonals = mind.me.turn.diagonals
    move.risk = 0
    return move


def extend(mind: Mind, move: Move, way: i64, budget: i64) -> Move | None:
    """One step more, if the budget, the doors and the known enemies allow it."""
    board, me = mind.board, mind.me
    cost = step_cost(board, move.square, way, move.diagonals)
    square = board.neighbour(move.square, way)
    if move.cost + cost > budget or mind.view.foe_on(square):
        return None
    door = board.closed_door(move.square, way, me.scenery)
    if door >= 0 and door != move.door:
        if move.door >= 0 or not me.turn.interaction or not open_to(mind, move.square, way):
            return None
    else:
        door = move.door
    longer = Move(square, move)
    longer.cost = move.cost + cost
    longer.length = move.length + (cost // 2 if board.difficult(square) else cost)
    longer.diagonals = move.diagonals + (1 if is_diagonal(way) else 0)
    longer.door = door
    return longer


def moves_within(mind: Mind, budget: i64) -> list[Move]:
    """A cheapest move to each square within the budget, nearest first. Allies may be on some."""
    board = mind.board
    slots = mind.view.routes.scratch  # never cleared: a slot counts only if it points back
    moves = [stay(mind)]
    slots[mind.me.square] = 0
    done: i64 = 0
    while done < len(moves):
        move = moves[done]
        done += 1
        ways = board.ways(move.square) if move.cost < budget else 0
        for way in range(i64(WAYS)):
            if ways >> way & 1:
                square = board.neighbour(move.square, way)
                slot = i64(slots[square])
                known = slot < len(moves) and moves[slot].square == square
                if known and (
                    slot < done or moves[slot].cost <= move.cost + board.step_cost(move.square, way)
                ):
                    continue
                longer = extend(mind, move, way, budget)
                if longer is None:
                    continue
                if not known:
                    slots[square] = i32(len(moves))
                    moves.append(longer)
                elif longer.cost < moves[slot].cost:
                    moves[slot] = longer
    return moves
