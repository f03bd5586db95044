"""The risk that is still to come from each square in each round, where the patrols are known."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from tactics.ai.planning.district import District
from tactics.ai.planning.gaits import Gait
from tactics.ai.planning.hops import Hop
from tactics.ai.planning.moves import Moves
from tactics.ai.planning.prices import HALF
from tactics.ai.planning.risk import NO_WAY
from tactics.ai.planning.threats import Threat
from tactics.ai.planning.values import Values
from tactics.world.board import Board

_DOUBT: Final = 3  # times the values, which count on gaps that it has not seen


@final
class Timetable:
    """It is worked back from its last round, where the values of its `stages` take over.

    `threats` starts with the patrols as they stand in the `first` round. `late` is the price of
    each turn that is still to go at the end.
    """

    def __init__(
        self,
        district: District,
        gaits: list[Gait],
        stages: list[Values],
        threats: list[Threat],
        first: i64,
        late: i64,
    ) -> None:
        self.stages: Final = stages  # the goal, and what follows it if anything does
        self.last: Final[i64] = first + len(threats) - 1
        self._first: Final = first
        self._district: Final = district
        self._gaits: Final = gaits
        self._prices: Final = district.prices
        self._threats: Final = threats
        self._goals: Final = [
            vec[i32]([i32(values.arrived(i64(square))) for square in district.squares])
            for values in stages
        ]
        self._ahead: Final = {self.last: [self._at_the_end(values, late) for values in stages]}
        self._worked_out: i64 = -1  # a round
        self._moves: list[list[Moves]] = []  # in that round, by gait and by stage
        for now in range(self.last - 1, first, -1):
            self._work_out(now)
            self._ahead[now] = [self._least(now, stage) for stage in range(len(stages))]

    def ahead(self, values: Values, square: i64, now: i64) -> i64:
        """As a turn starts."""
        place = i64(self._district.places[square])
        risks = self._ahead[min(now, self.last)][self.stages.index(values)]
        return i64(NO_WAY) if place < 0 else i64(risks[place])

    def hops(self, board: Board, values: Values, square: i64, now: i64) -> vec[Hop]:
        """The best of each length, shortest first."""
        place, stage = i64(self._district.places[square]), self.stages.index(values)
        self._work_out(now)
        ways = [way for moves in self._moves for way in moves[stage].ways_from(place)]
        return vec[Hop](sorted([self._hop(board, square, steps) for steps in ways], key=_cost))

    def _hop(self, board: Board, square: i64, steps: list[int]) -> Hop:
        hop = Hop(square, vec[i64](), 0, 0)
        for step in steps:
            stride = self._district.strides[step]
            hop = hop.longer(stride, self._prices.step(board, hop.end, stride))
        return hop

    def _at_the_end(self, values: Values, late: i64) -> vec[i32]:
        risks = vec[i32]([NO_WAY] * self._district.size)
        for place in range(self._district.size):
            risk = values.ahead(i64(self._district.squares[place]), self._prices.pace, late)
            if risk < NO_WAY:
                risks[place] = i32(min(NO_WAY // 4, late + risk * _DOUBT))
        return risks

    def _least(self, now: i64, stage: i64) -> vec[i32]:
        """Of waiting, and of a move at each gait."""
        risks = self._stopping(now, stage, self._threat(now + 1).waiting)
        for number, gait in enumerate(self._gaits):
            moves, shown = self._moves[number][stage], self._threat(now).passing[number]
            for place in range(self._district.size):
                # To change its gait may give it away where it stands.
                risk = moves.least(place) + gait.price + (i64(shown[place]) if number else i64(0))
                risks[place] = i32(min(i64(risks[place]), risk))
        return risks

    def _threat(self, now: i64) -> Threat:
        return self._threats[now - self._first]

    def _stopping(self, now: i64, stage: i64, threat: vec[i32]) -> vec[i32]:
        squares, prices, risks = (
            self._district.squares,
            self._prices,
            self._ahead[now + 1][stage][:],
        )
        for place in range(i64(len(risks))):
            if risks[place] < NO_WAY // 2:
                price = prices.turn + prices.staying(i64(squares[place]))
                risks[place] += threat[place] + i32(price)
        return risks

    def _work_out(self, now: i64) -> None:
        if now != self._worked_out:
            passing = self._threat(now).passing
            self._moves = [self._by_stage(now, g, passing[n]) for n, g in enumerate(self._gaits)]
            self._worked_out = now

    def _by_stage(self, now: i64, gait: Gait, passing: vec[i32]) -> list[Moves]:
        staged: list[Moves] = []
        for stage in range(i64(len(self.stages)) - 1, -1, -1):
            moves = Moves(self._district, gait.reach // HALF, passing, gait.noise)
            goals = self._goals[stage]
            stopping = self._stopping(now, stage, self._threat(now + 1).resting)
            for place in range(self._district.size):
                moves.end_at(
                    place, 0, i64(0) if goals[place] and not staged else i64(stopping[place])
                )
            if staged:
                staged[0].lead_on(moves, goals)
            moves.spread()
            staged.insert(0, moves)
        return staged


def _cost(hop: Hop) -> int:
    return hop.cost
