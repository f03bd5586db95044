"""The safest way through the next few rounds: a best-first search over squares and turns.

Enemies count where they are expected to be. Past its last turn, the shared values take over.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tactics.ai.planning.dangers import Dangers
from tactics.ai.planning.hops import Hop
from tactics.ai.planning.legwork import Legwork
from tactics.ai.planning.nodes import FOUND, LAST, MOVED, START, Node, plan_to
from tactics.ai.planning.plan import (
    ANEW,
    ARRIVES,
    AS_IT_IS,
    HIDES,
    IN_A_HURRY,
    NOT_AT_ALL,
    STOPS,
    Plan,
)
from tactics.ai.planning.risk import NO_WAY, PERCENT
from tactics.ai.planning.situation import Situation
from tactics.ai.planning.values import Values
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.view import View
from tactics.world.frontier import Frontier
from tactics.world.ledger import Ledger
from tactics.world.measure import SQUARE

SAFE: Final = 3 * PERCENT  # a place with no more risk than this a round is one to listen from
_THREATENED: Final = PERCENT // 2
_HELD_UP: Final = 200  # percent of doubt
_IN_THE_WAY: Final = 30 * PERCENT  # of its allies, by standing on an exit
# Steps' worth of noise that it makes by ending a turn unhidden, having moved or not.
_LEFT_RUNNING: Final = 6
_LEFT_STANDING: Final = 2

# The queue holds a node's number, and below it that of one of its hops, or else _ITSELF.
_HOP_BITS: Final = 11
_JUDGED: Final = 1024  # the enemies at the hop's end have been counted
_ITSELF: Final = 2047


def best_plan(view: View, at: Situation) -> Plan:
    if at.timetable is not None or not at.goal.lasting:
        return _Search(view, at).run()
    playbook = at.study.playbook
    playbook.row.begin()
    for square in view.taken_squares():
        playbook.row.add(square)
    playbook.row.add(view.me.square - view.board.size)
    playbook.row.add_bits(view.me.scenery.closed)
    at.write(playbook.row)
    plan = playbook.row.find()
    if plan is None:
        plan = _Search(view, at).run()
        playbook.note(plan)
    return plan


@final
class _Search:
    """A hop is queued at what it must cost, and its enemies are counted only if it comes up."""

    def __init__(self, view: View, situation: Situation) -> None:
        self._view: Final = view
        self._at: Final = situation
        self._dangers: Final = Dangers(view, situation, 1024)
        self._legwork: Final = Legwork(view, situation, self._dangers)
        self._nodes: Final = situation.study.nodes
        self._queued = vec[Node](capacity=128)
        self._queue: Final = Frontier()
        self._stopped: Final = Ledger(32)
        self._starts: Final = vec[i64]([0] * (situation.rounds + 1))
        # Each turn that a plan has yet to cover counts as one of waiting here. Without that,
        # every move that wastes one turn would be tried before a plan that waits for three.
        waiting = (
            situation.prices.turn
            + situation.haste
            + i64(situation.prices.ground.stay[view.me.square])
        )
        self._waiting: Final[i64] = i64(0) if situation.thorough else waiting

    def run(self) -> Plan:
        at, queue = self._at, self._queue
        root = self._nodes.root()
        root.square, root.stance, root.hand_free = self._view.me.square, at.stance, at.hand_free
        root.left, root.moved = at.farthest if at.stance == NOT_AT_ALL else at.quiet, at.moved
        root.with_action, root.hurry = at.with_action, at.hurry
        self._queued = append(self._queued, root)
        self._expand(root, 0)
        while queue.count:
            risk = queue.least_cost()
            item = queue.pop()
            node = self._queued[item >> _HOP_BITS]
            if item & _ITSELF != _ITSELF:
                self._try(node, item, risk)
            elif node.by == LAST:
                return plan_to(node, risk)
            elif node.by != STOPS or self._is_first_there(node):
                self._expand(node, item >> _HOP_BITS)
        return plan_to(root, NO_WAY)

    def _key(self, square: i64, turn: i64, node: Node) -> i64:
        return ((square * 64 + turn) * 2 + i64(node.stance != AS_IT_IS)) * 2 + node.stage

    def _is_first_there(self, node: Node) -> bool:
        count = self._stopped.count
        self._stopped.put(self._key(node.square, node.turn, node), 1)
        return self._stopped.count > count

    def _push(self, node: Node, ahead: i64) -> None:
        if ahead < NO_WAY:
            # From the loot it may be out within the turn, or it would always rather go in the next.
            turn = node.turn + i64(node.by == ARRIVES and self._at.leaves)
            risk = node.risk + ahead + (i64(0) if node.by == LAST else self._uncovered(turn))
            self._queue.push(risk, len(self._queued) << _HOP_BITS | _ITSELF)
            self._queued = append(self._queued, node)

    def _uncovered(self, turn: i64) -> i64:
        return self._waiting * max(0, self._at.fewest - turn)

    def _values(self, node: Node) -> Values:
        return self._at.then if node.stage else self._at.goal

    def _ahead(self, node: Node, square: i64, left: i64, turn: i64) -> i64:
        """Great doubt counts only past the plan's end, or it would hide each way through a risk."""
        at, values = self._at, self._values(node)
        table = at.timetable
        if table is not None:
            risk = table.ahead(values, square, self._view.round + turn) if turn else i64(0)
            return risk if risk >= NO_WAY else min(NO_WAY - 1, risk + risk * at.doubt // 100)
        risk = values.ahead(square, left, at.haste)
        if risk >= NO_WAY:
            return risk
        doubted = risk * at.doubt // 100
        if turn < at.fewest and at.doubt >= _HELD_UP:
            turns = values.turns(square) + 1
            doubted = doubted * max(0, turns - (at.fewest - turn)) // turns
        return min(NO_WAY - 1, risk + doubted)

    # Hops

    def _expand(self, node: Node, number: i64) -> None:
        at, square = self._at, node.square
        if node.by == STOPS and node.turn >= at.fewest:
            linger = self._dangers.lingering(square) if at.timetable is None else i64(0)
            self._push(
                self._nodes.after(node, LAST),
                self._ahead(node, square, node.left, node.turn) + linger,
            )
            if node.turn == at.rounds or not linger:
                return
        self._finish(node)
        if node.by == STOPS:
            self._starts[node.turn] += 1
            if self._starts[node.turn] > at.breadth and square != self._view.me.square:
                return
        values, view = self._values(node), self._view
        if at.timetable is None:
            node.onward = at.hops.onward(values, square, min(node.left, at.hiding.pace), node.hurry)
        else:
            node.onward = at.timetable.hops(view.board, values, square, view.round)
        self._offer(node, node.onward, number << _HOP_BITS)
        # In later turns it goes on or waits, unless it must get out of the way.
        if (
            node.turn <= at.roams
            or self._dangers.staying(square, node.turn, node.stance, 0) > _THREATENED
        ):
            node.around = at.hops.around(square)
            self._offer(node, node.around, number << _HOP_BITS | len(node.onward))

    def _offer(self, node: Node, hops: vec[Hop], item: i64) -> None:
        at, values, ground = self._at, self._values(node), self._at.prices.ground
        reach = at.farthest if node.by == START else node.left + node.hurry
        quiet = i64(0) if node.stance == NOT_AT_ALL else node.left + node.hurry
        for hop in hops:
            one_slow_step = node.by == STOPS and len(hop.strides) == 1
            if (hop.cost > reach and not one_slow_step) or item & _ITSELF == _JUDGED - 1:
                break
            risk = node.risk + at.feared(hop.toll) + self._uncovered(node.turn + 1)
            risk += i64(0) if node.turn else at.noise * max(0, hop.cost - quiet) // SQUARE
            if values.arrived(hop.end):
                ahead = self._ahead(node, hop.end, max(0, node.left - hop.cost), node.turn)
            else:
                ahead = self._ahead(node, hop.end, at.hiding.pace, node.turn + 1)
                risk += at.feared(i64(ground.stay[hop.end])) + at.prices.turn + at.haste
            if ahead < NO_WAY:
                self._queue.push(risk + ahead, item)
            item += 1

    def _try(self, start: Node, item: i64, risk: i64) -> None:
        """Where a hop ends rules most out, so that is judged before the way there."""
        choice, onward = item & (_JUDGED - 1), len(start.onward)
        hop = start.onward[choice] if choice < onward else start.around[choice - onward]
        if not self._values(start).arrived(hop.end) and start.stance != NOT_AT_ALL:
            if self._stopped.get(self._key(hop.end, start.turn + 1, start)) >= 0:
                return
            stance = start.stance if start.turn or hop.cost <= start.left else i64(ANEW)
            more = self._dangers.staying(hop.end, start.turn, stance, start.moved + hop.cost)
            if more and not item & _JUDGED:
                self._queue.push(risk + min(more, FOUND), item | _JUDGED)
                return
        node = self._nodes.after(start, MOVED)
        node.hop, node.risk = hop, node.risk + self._at.feared(hop.toll)
        if self._legwork.walk(node, hop):
            node.left = max(0, node.left)
            self._finish(node)

    # The ends of a move

    def _finish(self, node: Node) -> None:
        at, view = self._at, self._view
        if not node.turn and view.has_allies and view.ally_on(node.square):
            return
        arrived, final = self._values(node).arrived(node.square), self._values(node) is at.then
        if arrived and final and at.leaves:
            self._push(self._nodes.after(self._nodes.after(node, ARRIVES), LAST), 0)
            return
        if arrived and not final and (node.can_handle() or not at.handles):
            self._arrive(node)
        if node.stance == NOT_AT_ALL and node.spent <= at.to_hide:
            self._hide(node)
        self._stop(node, arrived and final)

    def _arrive(self, node: Node) -> None:
        at, arrival = self._at, self._nodes.after(node, ARRIVES)
        arrival.stage = 1
        if at.handles:
            arrival.handle(at.hiding.hand_cost)
            arrival.left = max(0, arrival.left)
            arrival.risk += self._dangers.robbing(node.square, node.turn)
        self._push(
            arrival, self._ahead(arrival, node.square, min(at.hiding.pace, arrival.left), node.turn)
        )

    def _hide(self, node: Node) -> None:
        at, hidden = self._at, self._nodes.after(node, HIDES)
        hidden.stance = ANEW
        hidden.left = min(at.hiding.pace, at.to_hide - node.spent) if at.hides_at_once else i64(0)
        fails = CERTAIN - at.hiding.takes_hold(self._view, node.square)
        if fails:
            exposed = self._dangers.staying(node.square, node.turn, NOT_AT_ALL, node.moved)
            hidden.risk += min(CERTAIN, exposed) * fails // CERTAIN
        self._push(hidden, self._ahead(node, node.square, hidden.left, node.turn))

    def _stop(self, node: Node, in_place: bool) -> None:
        at, square, stop = self._at, node.square, self._nodes.after(node, STOPS)
        stop.turn, stop.left, stop.spent, stop.moved = node.turn + 1, at.hiding.pace, 0, 0
        stop.hand_free, stop.with_action, stop.hurry = True, at.hiding.with_action, at.hiding.hurry
        doorway = at.study.casing.floor.door_on(square)
        staying = self._dangers.staying(square, node.turn, node.stance, node.moved)
        toll = i64(at.prices.ground.stay[square])
        stop.run_risk(staying)
        stop.risk += toll if square == self._view.me.square and toll <= SAFE else at.feared(toll)
        stop.risk += self._dangers.leaving_open(
            doorway if doorway >= 0 or at.closes else node.door, node.turn
        )
        if self._view.has_allies and square in self._view.objective.exits:
            stop.risk += _IN_THE_WAY
        stop.risk += i64(0) if in_place else at.prices.turn + at.haste
        if node.stance == NOT_AT_ALL:
            stop.stance = ANEW
            stop.risk += at.noise * (_LEFT_RUNNING if node.moved else _LEFT_STANDING)
        elif node.stance == IN_A_HURRY:
            stop.stance = ANEW
        elif node.stance == AS_IT_IS and not node.turn:
            stop.risk += at.to_keep
        self._push(stop, self._ahead(node, square, stop.left, stop.turn))
