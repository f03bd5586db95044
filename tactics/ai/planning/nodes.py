"""The moments that a search strings together into plans."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.ai.planning.hops import Hop
from tactics.ai.planning.plan import ARRIVES, HIDES, NOT_AT_ALL, STOPS, Plan
from tactics.engine.dice.odds import CERTAIN
from tactics.world.measure import SQUARE
from tactics.world.stride import end_of

FOUND: Final = 3 * CERTAIN
_NO_HOPS: Final = vec[Hop]()

# What else a node can be, besides the three ends of a move.
START: Final = 0
MOVED: Final = 4
LAST: Final = 5


@final
class Node:
    """A moment in a plan."""

    def __init__(self) -> None:
        self.before: Node | None = None
        self.by: i64 = START
        self.square: i64 = 0
        self.turn: i64 = 0
        self.stage: i64 = 0  # 1 once at the goal
        self.stance: i64 = 0
        self.left: i64 = 0
        self.hurry: i64 = 0
        self.spent: i64 = 0
        self.moved: i64 = 0
        self.hand_free = False
        self.with_action: i64 = -1
        self.risk: i64 = 0
        self.gamble: i64 = 0
        # Of the hop that led here.
        self.hop: Hop | None = None
        self.door: i64 = -1
        self.safe: i64 = 0
        self.passing: i64 = 0  # the risk of a step on its square
        # The hops that lead on.
        self.onward = _NO_HOPS
        self.around = _NO_HOPS

    def follow(self, before: Node, by: i64) -> None:
        """Become the next moment. Its hops are set by whoever walks or expands it."""
        self.before, self.by = before, by
        self.square, self.turn, self.stage = before.square, before.turn, before.stage
        self.stance, self.left, self.hurry = before.stance, before.left, before.hurry
        self.spent, self.moved = before.spent, before.moved
        self.hand_free, self.with_action = before.hand_free, before.with_action
        self.risk, self.gamble = before.risk, before.gamble
        self.door, self.safe, self.passing = -1, 0, 0

    def hurries(self, hop: Hop) -> bool:
        return self.stance != NOT_AT_ALL and self.left < hop.cost <= self.left + self.hurry

    def can_handle(self) -> bool:
        return self.hand_free or (self.spent <= self.with_action and self.stance != NOT_AT_ALL)

    def handle(self, move: i64) -> None:
        """A door or the loot: with its free hand, or else with its action.

        Where even the first takes the place of a `move`, it ends the one under way too.
        """
        if move:
            self.left = (self.left // move - 1) * move
        if not self.hand_free:
            self.left, self.with_action = min(self.left, self.with_action - self.spent), -1
        self.hand_free = False

    def pass_door(self, move: i64, step: i64, closes: bool) -> bool:
        """The `step` through it has been paid for. False if it has too little left for the door."""
        self.left += step if move else 0  # it belongs to the move that follows
        self.handle(move)
        self.left -= step if move else i64(0)
        if move and self.left < (move if closes else 0):
            return False
        if closes and (move or self.with_action >= 0):
            kept = min(SQUARE, self.left - move) if move else self.with_action - self.spent
            self.left, self.with_action = min(self.left, max(0, kept)), -1
        return True

    def stop_short(self, hop: Hop, steps: i64) -> bool:
        """False if that is no move at all."""
        self.hop, self.left = hop.first(steps), 0
        return steps > 0

    def run_risk(self, risk: i64) -> None:
        """It can be found only once, but each further watcher is one more to get away from."""
        counted = max(0, min(risk, FOUND - self.gamble))
        self.risk += counted + (risk - counted) // 2
        self.gamble += risk


@final
class Nodes:
    """Each search uses the last one's again, as making them anew would be much of its work."""

    def __init__(self) -> None:
        self._every = vec[Node]([Node()])  # the first is never changed
        self._used: i64 = 0

    def root(self) -> Node:
        """All the others are given back."""
        self._used = 1
        return self.after(self._every[0], START)

    def after(self, before: Node, by: i64) -> Node:
        if self._used == len(self._every):
            self._every = append(self._every, Node())
        node = self._every[self._used]
        self._used += 1
        node.follow(before, by)
        return node


def plan_to(last: Node, risk: i64) -> Plan:
    """Its first move. Arriving where it already stands is no part of that."""
    moved: Node | None = None
    then, gamble = i64(STOPS), last.gamble
    node: Node | None = last
    while node is not None:
        if node.by == MOVED:
            moved = node
        elif node.by in (HIDES, STOPS) or (node.by == ARRIVES and node.spent):
            moved, then = None, node.by
            gamble = node.gamble if node.by == STOPS else gamble
        node = node.before
    path = vec[i32]()
    if moved is not None and moved.hop is not None:
        for stride in moved.hop.strides:
            path = append(path, i32(end_of(stride)))
    return Plan(path, then, risk, gamble, i64(0) if moved is None else moved.safe)
