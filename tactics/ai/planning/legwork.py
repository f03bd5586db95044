"""Taking a plan along one hop: its movement, its doors and the enemies on the way."""

from typing import Final, final

from mypy_extensions import i64

from tactics.ai.planning.dangers import Dangers
from tactics.ai.planning.hops import Hop
from tactics.ai.planning.nodes import Node
from tactics.ai.planning.plan import AS_IT_IS, IN_A_HURRY, NOT_AT_ALL
from tactics.ai.planning.risk import PERCENT, step_risk
from tactics.ai.planning.situation import Situation
from tactics.engine.view import View
from tactics.world.stride import cost_of, diagonals_in, end_of, length_of

_SLIGHT: Final = 2 * PERCENT


@final
class Legwork:
    def __init__(self, view: View, situation: Situation, dangers: Dangers) -> None:
        self._view: Final = view
        self._at: Final = situation
        self._dangers: Final = dangers

    def walk(self, node: Node, hop: Hop) -> bool:
        """False if the node cannot go that way."""
        at, view, turn = self._at, self._view, node.turn
        diagonals, leg = i64(0) if turn else at.diagonals, at.hiding.leg
        if node.hurries(hop):
            node.stance, node.left, node.hurry = IN_A_HURRY, node.left + node.hurry, 0
        # Doors and the ends of moves may yet leave it short. It then goes as far as it can.
        creeps = hop.cost <= node.left
        if leg and not turn and not creeps:
            node.left = 0
        node.passing = self._dangers.crossing(node.square, turn, node.stance, -1)
        for steps in range(i64(len(hop.strides))):
            stride = hop.strides[steps]
            if not turn:
                if view.bars(end_of(stride)):
                    return False
                stride = view.felt(stride)
            cost, before = cost_of(stride, diagonals), node.passing
            if leg and node.stance != NOT_AT_ALL and node.left % leg < cost <= leg:
                node.left -= node.left % leg
                node.run_risk(self._halting(node) if steps else i64(0))
            if creeps and steps and node.left < cost and (leg or node.door >= 0):
                return node.stop_short(hop, steps)
            diagonals += diagonals_in(stride)
            if not self._pay(node, stride, cost):
                return False
            door = view.board.door_barring(node.square, stride, view.me.scenery)
            if door >= 0 and door != node.door and view.board.door_square(door) != node.square:
                if not node.can_handle():
                    return False
                if not self._open(node, door, cost):
                    return node.stop_short(hop, steps)
            self._step(node, end_of(stride), door, before)
        node.run_risk(self._halting(node) if leg else i64(0))
        return True

    def _pay(self, node: Node, stride: i64, cost: i64) -> bool:
        """In this turn, it may give up its hiding to go farther."""
        node.spent, node.left = node.spent + cost, node.left - cost
        node.moved += length_of(stride, cost)
        if node.left < 0 and not node.turn:
            node.left = self._at.farthest - node.spent
            if node.stance != AS_IT_IS or node.left < 0:
                return False
            node.stance, node.risk = NOT_AT_ALL, node.risk + self._at.to_break
            node.passing = self._dangers.passing(node.square, 0, NOT_AT_ALL, node.door)
        return True

    def _open(self, node: Node, door: i64, cost: i64) -> bool:
        """It may show the square that it is opened from."""
        if not node.pass_door(self._at.hiding.hand_cost, cost, self._at.pauses):
            return False
        shown = self._dangers.passing(node.square, node.turn, node.stance, door)
        node.door, node.passing = door, max(node.passing, shown)
        return True

    def _step(self, node: Node, square: i64, door: i64, before: i64) -> None:
        """`before` is the risk of passing that has been counted on the square that it leaves."""
        after = self._dangers.crossing(square, node.turn, node.stance, door)
        node.run_risk(max(0, node.passing - before) + step_risk(node.passing, after))
        node.square, node.passing = square, after
        node.risk += self._at.feared(self._at.noise) if node.stance == NOT_AT_ALL else i64(0)
        node.safe += i64(node.gamble < _SLIGHT)

    def _halting(self, node: Node) -> i64:
        """How much more it risks because a move ends where it is."""
        halted = self._dangers.passing(node.square, node.turn, node.stance, -1)
        return max(0, halted - node.passing)
