"""One turn's best moves from every square at once, worked back from where they may end."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.ai.planning.district import District
from tactics.ai.planning.prices import HAND, NO_ROOM
from tactics.ai.planning.risk import NO_WAY, PERCENT, step_risk

_TRIFLE: Final = 3 * PERCENT // 10  # that a longer move must save, to be worth keeping
NO_MOVE: Final = -1

# The numbers of a move.
_PLACE: Final = 0
_NEEDS: Final = 1
_RISK: Final = 2
_STEP: Final = 3  # of the district's, or -1 where the move ends
_REST: Final = 4
_IN_LINE: Final = 5  # the next that needs as much movement
_NUMBERS: Final = 6


@final
class Moves:
    """Moves are tried shortest first, and one is kept only if it is safer than all the shorter.

    `reach` is in halves of a square. Each step costs `noise`, and the risk in `passing`.
    """

    def __init__(self, district: District, reach: i64, passing: vec[i32], noise: i64) -> None:
        self._district: Final = district
        self._reach: Final = reach
        self._passing: Final = passing
        self._noise: Final = noise
        self._moves = vec[i32](capacity=3 * _NUMBERS * district.size)
        self._lines: Final = vec[i32]([NO_MOVE] * (reach + 1))
        # For each place without a hand and with one: the safest move that has been offered.
        self._risks: Final = vec[i32]([NO_WAY] * (2 * district.size))
        self._needs: Final = vec[i32]([0] * (2 * district.size))
        self._settled: Final = self._risks[:]  # and the safest that has been led on from

    def end_at(self, place: i64, needs: i64, risk: i64) -> None:
        if risk < NO_WAY // 2 and needs >> 1 <= self._reach:
            self._offer(place, needs, risk, -1, NO_MOVE)

    def _offer(self, place: i64, needs: i64, risk: i64, step: i64, rest: i64) -> None:
        slot = 2 * place + (needs & HAND)
        if risk < i64(self._risks[slot]):
            self._risks[slot], self._needs[slot] = i32(risk), i32(needs)
        moves = append(append(self._moves, i32(place)), i32(needs))
        moves = append(append(append(moves, i32(risk)), i32(step)), i32(rest))
        self._moves = append(moves, self._lines[needs >> 1])
        self._lines[needs >> 1] = i32(len(self._moves) - _NUMBERS)

    def _is_beaten(self, slot: i64, needs: i64, risk: i64) -> bool:
        offered = i64(self._risks[slot]) <= risk and i64(self._needs[slot]) <= needs
        return offered or i64(self._settled[slot]) <= risk

    def spread(self) -> None:
        for length in range(self._reach):
            move = i64(self._lines[length])
            while move != NO_MOVE:
                self._lead_to(move)
                move = i64(self._moves[move + _IN_LINE])

    def _lead_to(self, move: i64) -> None:
        district, passing = self._district, self._passing
        place, needs = i64(self._moves[move + _PLACE]), i64(self._moves[move + _NEEDS])
        risk, slot = i64(self._moves[move + _RISK]), 2 * place + (needs & HAND)
        if self._is_beaten(slot, needs, risk - 1) or i64(self._settled[slot]) == risk:
            return
        self._settled[slot] = i32(risk)
        risk, there = risk + self._noise, i64(passing[place])
        origins, steps, tolls = district.origins, district.needs, district.tolls
        for step in range(i64(district.first[place]), i64(district.first[place + 1])):
            origin, total = i64(origins[step]), risk + i64(tolls[step])
            if there:
                total += step_risk(i64(passing[origin]), there)
            more = district.prices.joined(i64(steps[step]), needs, self._reach)
            if more == NO_ROOM or self._is_beaten(2 * origin, more, total + _TRIFLE):
                continue
            if not (more & HAND and self._is_beaten(2 * origin + 1, more, total + _TRIFLE)):
                self._offer(origin, more, total, step, move)

    def least(self, place: i64) -> i64:
        return min(i64(self._risks[2 * place]), i64(self._risks[2 * place + 1]))

    def lead_on(self, before: "Moves", goals: vec[i32]) -> None:
        """Offer it each move from its `goals` that leaves a hand for what is there."""
        for move in range(0, i64(len(self._moves)), _NUMBERS):
            place, needs = i64(self._moves[move + _PLACE]), i64(self._moves[move + _NEEDS])
            if goals[place] and not needs & HAND:
                before.end_at(place, needs | HAND, i64(self._moves[move + _RISK]))

    def ways_from(self, place: i64) -> list[list[int]]:
        """The steps of each move that was kept."""
        ways: list[list[int]] = []
        for move in range(0, i64(len(self._moves)), _NUMBERS):
            if i64(self._moves[move + _PLACE]) == place and self._moves[move + _STEP] >= 0:
                steps: list[int] = []
                rest = move
                while self._moves[rest + _STEP] >= 0:
                    steps.append(self._moves[rest + _STEP])
                    rest = i64(self._moves[rest + _REST])
                ways.append(steps)
        return ways
