"""The next round of a chase: the pursuers close in, and the sneak runs on or breaks off.

It is played with mean wounds and no dice. More rounds than one were measured to choose worse.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from tactics.ai.intruder.pursuers import Pursuer, rounds_to_beat
from tactics.ai.intruder.pursuit import Leg, Pursuit
from tactics.ai.memory.mind import Mind
from tactics.ai.navigation.runs import Start
from tactics.ai.planning.risk import PERCENT
from tactics.engine.model.actions import DASH
from tactics.world.measure import FAR, SQUARE

USUAL_CAUTION: Final = 600

# Here CERTAIN is all its hit points, at the usual `fear` and `hunted_caution`.
_UNSHAKEN: Final = 15 * PERCENT
_TO_BREAK_OFF: Final = 15 * PERCENT  # and so to come back to a house that is on its guard
_STEPS_SHORT: Final = 10  # of one who bars the way, within which a run counts as stopped by it
_LONGEST_SIEGE: Final = 4  # rounds of fighting that it reckons with


@final
class Chase(Pursuit):
    def __init__(self, mind: Mind, pursuers: list[Pursuer]) -> None:
        super().__init__(mind, pursuers)
        combat, creature = mind.view.rules.combat_system, mind.me.creature
        self._move: Final[i64] = combat.movement_from(creature, DASH)
        self._unshaken: Final[i64] = _UNSHAKEN * mind.weights.hunted_caution // USUAL_CAUTION

    def left_with_loot(self, farthest: i64, spent: i64, hand_free: bool) -> i64:
        """Of a turn's movement. It is negative if the loot must wait for the next."""
        return farthest - spent - (i64(0) if hand_free else self._move)

    def pressing_on(self, leg: Leg, square: i64, left: i64) -> i64:
        """The price of all that follows a stop on the square, or a grab with movement `left`."""
        if not self.pursuers:
            return self.running(leg, square)
        then = leg if leg.to_go(square) else leg.then
        if then is None:
            return 0
        risk: i64 = 0
        if left >= 0:  # the rest of this turn comes first
            square, risk = self._best_run(then, Start(square, 0, False, False), left)
            if not then.to_go(square):
                return risk
            risk += self._wounds(square)
        start = Start(square, 0, left >= 0 or then is leg, False)
        return risk + self._closed_in(square)._run_on(then, start)

    def breaking_off(self, leg: Leg, square: i64) -> i64:
        """The same, if it first shakes them off."""
        if not self.crowding(square):
            return _TO_BREAK_OFF + self.running(leg, square)
        chase = self._closed_in(square)
        square, risk = chase._best_run(None, Start(square, 0, True, False), self.pace)
        risk += self._unshaken if chase.crowding(square) else i64(0)
        return _TO_BREAK_OFF + risk + chase._wounds(square) + self.running(leg, square)

    def breaking_off_at_best(self, leg: Leg, square: i64) -> i64:
        gained = self._time(self.pace + SQUARE + leg.way.tolls)
        return _TO_BREAK_OFF + max(0, self.running(leg, square) - gained)

    def _closed_in(self, square: i64) -> Chase:
        """After each pursuer's turn. One who finds its place taken stops behind."""
        mind, moved = self._mind, self.pursuers[:]
        for number, each in enumerate(self.pursuers):
            place = each.comes_to(square, each.turn(square, mind.me.scenery)[1])
            while place != each.square and any(other.square == place for other in moved):
                place = each.comes_to(place, FAR)
            moved[number] = each if place == each.square else Pursuer(mind, each.foe, place)
        return Chase(mind, moved)

    def _run_on(self, leg: Leg, start: Start) -> i64:
        square, risk = self._best_run(leg, start, self.pace)
        if leg.leaves and not leg.to_go(square):
            return risk + self.running(leg, start.square)
        risk += self._shut_in(leg if leg.to_go(square) else leg.then, square)
        return risk + self._wounds(square) + self._turn + self.running(leg, square) + self._unshaken

    def _shut_in(self, leg: Leg | None, square: i64) -> i64:
        """The price of the fight with one who stands on its way, where its best run ends short."""
        if leg is None:
            return 0
        for here in leg.way.squares_after(square, _STEPS_SHORT):
            for each in self.pursuers:
                if each.square == here:
                    rounds = min(_LONGEST_SIEGE, rounds_to_beat(self._mind, each.foe))
                    return rounds * self._wounds(square)
        return 0
