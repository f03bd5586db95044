"""The risk on every square at once from one round of the patrols' turns."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.ai.planning.district import District
from tactics.ai.planning.gaits import Gait
from tactics.ai.planning.gazes import Gaze
from tactics.ai.planning.kept import Kept
from tactics.ai.planning.odds import LONG, PASSING, STILL, STOPPED
from tactics.ai.planning.pairs import last_of, worst_of
from tactics.ai.planning.risk import risk_of
from tactics.ai.planning.vantages import HARMLESS
from tactics.ai.prediction.floorplan import Floorplan
from tactics.ai.prediction.whereabouts import SURE
from tactics.engine.dice.odds import CERTAIN
from tactics.world.scenery import Scenery


@final
class Footprints:
    """With the doors as in `scenery`, but that one stands open for whoever is in it."""

    def __init__(self, floor: Floorplan, scenery: Scenery, kept: Kept) -> None:
        self._floor: Final = floor
        self._scenery: Final = scenery
        self._kept: Final = kept

    def of(self, gaze: Gaze) -> vec[i32]:
        """Each square that it is a danger to, followed by its worst glimpse and its last."""
        if not len(gaze.footprint):
            listed = vec[i32]()
            for square in self._floor.board.standable_squares():
                both = self._glimpses(gaze, square)
                if both != HARMLESS:
                    listed = append(append(listed, i32(square)), i32(worst_of(both)))
                    listed = append(listed, i32(last_of(both)))
            gaze.footprint = listed
            self._kept.numbers += len(listed)
        return gaze.footprint

    def _glimpses(self, gaze: Gaze, square: i64) -> i64:
        board, door, closed = self._floor.board, self._floor.door_on(square), self._scenery.closed
        opens = door >= 0 and closed[door] != 0
        if opens:
            closed[door] = 0
        both = gaze.of(square, board.x(square), board.y(square), self._scenery, False)
        if opens:
            closed[door] = 1
        return both


@final
class Threat:
    """It adds up chances for each place of the district, and then settles them into risks."""

    def __init__(self, district: District, gaits: list[Gait]) -> None:
        self._places: Final = district.places
        self._gaits: Final = gaits
        # Of standing there through the turns, after a move and after none.
        self.resting: Final = vec[i32]([0] * district.size)
        self.waiting: Final = self.resting[:]
        # Of passing once they are over, at each gait.
        self.passing: Final = [self.resting[:] for _ in gaits]

    def add(self, footprint: vec[i32], chance: i64) -> None:
        odds = self._gaits[0].odds
        for at in range(0, i64(len(footprint)), 3):
            place = i64(self._places[i64(footprint[at])])
            if place >= 0:
                worst, last = i64(footprint[at + 1]), i64(footprint[at + 2])
                stopped = odds.holds(last, STOPPED)
                self.resting[place] += _fails(odds.holds(worst, LONG) * stopped // CERTAIN, chance)
                self.waiting[place] += _fails(odds.holds(worst, STILL) * stopped // CERTAIN, chance)
        for number, gait in enumerate(self._gaits):
            passing = self.passing[number]
            for at in range(0, i64(len(footprint)), 3):
                place = i64(self._places[i64(footprint[at])])
                if place >= 0:
                    holds = gait.odds.holds(i64(footprint[at + 2]), PASSING)
                    passing[place] += _fails(holds, chance)

    def settle(self) -> None:
        for risks in [self.resting, self.waiting, *self.passing]:
            for place in range(i64(len(risks))):
                if risks[place]:
                    risks[place] = i32(risk_of(i64(risks[place])))


def _fails(holds: i64, chance: i64) -> i32:
    return i32((CERTAIN - holds) * chance // SURE)
