"""The squares that a creature could move to this turn, each with a way to get there."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, mypyc_attr

from tactics.ai.mind import Mind
from tactics.engine.movement import is_diagonal, step_cost
from tactics.world.measure import WAYS


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Move:
    """The end of a path. The first has no `before`: it is staying put."""

    def __init__(self, square: i64, before: Move | None) -> None:
        self.square: Final = square
        self.before: Final = before
        self.cost: i64 = 0
        self.length: i64 = 0  # ground covered
        self.diagonals: i64 = 0
        self.door: i64 = -1  # opened on the way
        self.way: i64 = -1  # of its last step
        # A planner's working, valid while `checked` and `plan` are that planner's number.
        self.checked: i64 = 0
        self.possible = True
        self.plan: i64 = 0
        self.risk: i64 = 0  # of being noticed on the way
        self.blows: i64 = 0  # a bit for each watcher that gets an opportunity attack

    def path(self) -> vec[i32]:
        before = self.before
        return vec[i32]() if before is None else append(before.path(), i32(self.square))


def stay(mind: Mind) -> Move:
    move = Move(mind.me.square, None)
    move.diagonals = mind.me.turn.diagonals
    return move


def extend(mind: Mind, move: Move, way: i64, budget: i64, bare: bool = False) -> Move | None:
    """One step more, if the budget allows it and, unless `bare`, the doors and enemies do."""
    board = mind.board
    cost = step_cost(board, move.square, way, move.diagonals)
    if move.cost + cost > budget:
        return None
    if bare and mind.me.barred:
        door = board.closed_door(move.square, way, mind.me.scenery)
        if door in mind.me.barred and board.layout.doors[door].secret_dc:
            return None  # a wall, for all it knows
    square = board.neighbour(move.square, way)
    longer = Move(square, move)
    longer.way = way
    longer.cost = move.cost + cost
    longer.length = move.length + (cost // 2 if board.difficult(square) else cost)
    longer.diagonals = move.diagonals + (1 if is_diagonal(way) else 0)
    return longer if bare or is_open(mind, move, longer) else None


def is_open(mind: Mind, before: Move, move: Move) -> bool:
    """Whether known enemies and doors allow its last step. Notes the door that it opens."""
    me = mind.me
    move.door = before.door
    door = mind.board.closed_door(before.square, move.way, me.scenery)
    if door >= 0 and door != before.door:
        if before.door >= 0 or not me.turn.interaction or door in me.barred or me.locked_out(door):
            return False
        move.door = door
    return not mind.view.foe_on(move.square)


def moves_within(mind: Mind, budget: i64, bare: bool = False) -> list[Move]:
    """A cheapest move to each square within the budget, nearest first. Allies may be on some."""
    board = mind.board
    slots = mind.view.routes.scratch  # never cleared: a slot counts only if it points back
    moves = [stay(mind)]
    slots[mind.me.square] = 0
    done: i64 = 0
    while done < len(moves):
        move = moves[done]
        done += 1
        ways = board.ways(move.square) if move.cost < budget else i64(0)
        for way in range(i64(WAYS)):
            if ways >> way & 1:
                square = board.neighbour(move.square, way)
                slot = i64(slots[square])
                known = slot < len(moves) and moves[slot].square == square
                if known and (
                    slot < done or moves[slot].cost <= move.cost + board.step_cost(move.square, way)
                ):
                    continue
                longer = extend(mind, move, way, budget, bare)
                if longer is None:
                    continue
                if not known:
                    slots[square] = i32(len(moves))
                    moves.append(longer)
                elif longer.cost < moves[slot].cost:
                    moves[slot] = longer
    return moves
