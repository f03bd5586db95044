"""The known enemies' part in the risk of each thing that one plan might do."""

from typing import Final, final

from mypy_extensions import i64

from tactics.ai.planning.odds import CROSSING, LONG, PASSING, STILL, Odds
from tactics.ai.planning.plan import ANEW, AS_IT_IS, IN_A_HURRY, NOT_AT_ALL
from tactics.ai.planning.situation import Situation
from tactics.engine.view import View
from tactics.world.ledger import Ledger
from tactics.world.measure import SQUARE_BITS

# One who would notice a creature standing openly by a sign may well notice the sign, and come.
_SIGN_SHARE: Final = 10


@final
class Dangers:
    """`turn` counts the sneak's turns from this one."""

    def __init__(self, view: View, situation: Situation, room: i64 = 8) -> None:
        self._board: Final = view.board
        self._at: Final = situation
        self._signs: Final = view.rules.house_options.signs_noticed
        self._known: Final = Ledger(room)

    def passing(self, square: i64, turn: i64, stance: i64, door: i64) -> i64:
        """With this door open, if it is not -1."""
        return self._risk(square, turn, stance, PASSING, door)

    def crossing(self, square: i64, turn: i64, stance: i64, door: i64) -> i64:
        """The same, if its move does not end there."""
        mid_move = self._at.hiding.leg != 0 and stance != NOT_AT_ALL
        return self._risk(square, turn, stance, CROSSING if mid_move else PASSING, door)

    def staying(self, square: i64, turn: i64, stance: i64, moved: i64) -> i64:
        """Through the enemies' turns that follow."""
        at = self._at
        door = at.study.casing.floor.door_on(square)
        return self._risk(square, turn + 1, stance, at.hiding.move(moved), door)

    def showing(self, square: i64, stirred: bool) -> i64:
        """Of being there unhidden for a moment, now."""
        return self._risk(square, 0, NOT_AT_ALL, PASSING if stirred else STILL, -1)

    def lingering(self, square: i64) -> i64:
        """Of being there when the plan runs out, on a way that enemies use."""
        at, haunted = self._at, self._at.haunted
        risk = i64(at.prices.ground.linger[square])
        if haunted is None:
            return risk
        return risk + haunted.risk(1, square, -1, at.hiding.usual, STILL) // 2

    def leaving_open(self, door: i64, turn: i64) -> i64:
        if door < 0 or not self._signs or not self._board.starting_scenery.closed[door]:
            return 0
        return (
            self._risk(self._board.door_place(door), turn + 1, NOT_AT_ALL, LONG, door)
            // _SIGN_SHARE
        )

    def robbing(self, square: i64, turn: i64) -> i64:
        return (
            self._risk(square, turn + 1, NOT_AT_ALL, STILL, -1) // _SIGN_SHARE
            if self._signs
            else i64(0)
        )

    def _odds(self, stance: i64) -> Odds:
        at = self._at
        if stance == AS_IT_IS:
            return at.odds
        if stance == IN_A_HURRY:
            return at.hiding.hurried
        return at.hiding.usual if stance == ANEW else at.hiding.open

    def _risk(self, square: i64, turn: i64, stance: i64, question: i64, door: i64) -> i64:
        watch = self._at.watch
        if watch is None:
            return 0
        opened = door if door >= 0 and self._at.scenery.closed[door] else i64(-1)
        key = ((opened + 1 << SQUARE_BITS | square) * 64 + turn) * 32 + 8 * stance + question
        risk = self._known.get(key)
        if risk < 0:
            risk = watch.risk(turn, square, opened, self._odds(stance), question)
            self._known.put(key, risk)
        return risk
