"""One side's best response: a search of its weights, a re-race, and a confirmation."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import isqrt
from random import Random
from statistics import fmean
from typing import TypeVar

from msgspec.structs import replace

from tactics.formats.specs.scenario import Scenario
from tactics.formats.specs.script import WeightSpec
from tactics.study.statistics.intervals import Estimate, approach, difference
from tactics.study.tuning.evaluation import Evaluator, Lineup, Side, searchable

_POPULATION = 16
_SHORT_LIST = 8
_FINALISTS = 3
# A coordinate is 0 at the starting value, and -1 and 1 at the range's ends. The search runs past
# them, which widens CMA-ES's first steps and lets it settle on an end.
_REACH = 1.8

T = TypeVar("T")
Point = Sequence[float]


@dataclass(frozen=True)
class Aim:
    """To raise the metric, to lower it, or to bring it to `target`."""

    rises: bool
    target: float | None = None

    def score(self, outcomes: Sequence[int]) -> float:
        mean = fmean(outcomes)
        if self.target is not None:
            return -abs(mean - self.target)
        return mean if self.rises else -mean

    def gain(self, before: Sequence[int], after: Sequence[int]) -> Estimate:
        if self.target is not None:
            return approach(before, after, self.target)
        return difference(before, after) if self.rises else difference(after, before)


@dataclass(frozen=True)
class Response:
    """The winner, with its outcomes and the starting lineup's in the confirmation."""

    lineup: Lineup
    before: list[int]
    after: list[int]
    gain: Estimate


def respond(
    evaluator: Evaluator,
    side: Side,
    start: Lineup,
    scenarios: Sequence[Scenario],
    aim: Aim,
    budget: int,
) -> Response:
    end = evaluator.spent + budget

    def race(lineups: Sequence[Lineup], battles: int) -> list[list[int]]:
        return evaluator.race([side.cast(scenarios, lineup) for lineup in lineups], battles)

    def scores(lineups: Sequence[Lineup], battles: int) -> list[float]:
        return list(map(aim.score, race(lineups, battles)))

    # A new cast costs as much as some 20 battles, so a larger budget also buys longer trials.
    searching = budget * 3 // 5
    generation = min(searching, _POPULATION * max(isqrt(searching * 2 // 3), len(scenarios)))
    promising: list[Point] = []
    with _evolution(start, f"{evaluator.seed} {evaluator.spent}") as evolution:
        for _ in range(searching // generation):
            points = evolution.ask()
            marks = scores([_lineup(start, point) for point in points], generation)
            evolution.tell(marks)
            ranked = _best_first(points, marks)
            # The mean of the better ones averages out the luck that picked each.
            centre = [fmean(axis) for axis in zip(*ranked[: _POPULATION // 3], strict=True)]
            promising = [centre, ranked[0], *promising]

    short_list = list(dict.fromkeys(_lineup(start, point) for point in promising))
    for places in (_SHORT_LIST, _FINALISTS):
        short_list = short_list[:places]
        short_list = _best_first(short_list, scores(short_list, budget // 10))

    before, after = race([start, short_list[0]], end - evaluator.spent)
    return Response(short_list[0], before, after, aim.gain(before, after))


def _best_first(entrants: Sequence[T], marks: Sequence[float]) -> list[T]:
    return [entrants[n] for n in sorted(range(len(marks)), key=lambda n: -marks[n])]


def _lineup(start: Lineup, point: Point) -> Lineup:
    coordinates = iter(point)
    lineup = []
    for script in start:
        moved = {weight: _moved(weight, next(coordinates)) for weight in searchable(script)}
        lineup.append(replace(script, weights=tuple(moved.get(w, w) for w in script.weights)))
    return tuple(lineup)


def _moved(weight: WeightSpec, coordinate: float) -> WeightSpec:
    """Rounded before it is played, so that the file is both readable and what was confirmed."""
    assert weight.range
    low, high = weight.range
    start = min(max(weight.value, low), high)
    value = start + coordinate * (high - start if coordinate > 0 else start - low)
    value = min(max(round(value, 0 if high - low >= 5 else 2), low), high)
    return replace(weight, value=value + 0.0)  # rounding can give -0.0, and the sum cannot


class _Evolution:
    """Optuna's CMA-ES, a generation at a time. It uses only ranks within a generation, so each
    can be judged on battles of its own."""

    def __init__(self, dimensions: int, seed: int) -> None:
        import optuna

        axis = optuna.distributions.FloatDistribution(-_REACH, _REACH)
        self._space: dict[str, optuna.distributions.BaseDistribution]
        self._space = {f"x{n:03}": axis for n in range(dimensions)}
        sampler = optuna.samplers.CmaEsSampler(seed=seed, popsize=_POPULATION)
        self._study = optuna.create_study(sampler=sampler, direction="maximize")
        # The sampler learns the space from a finished trial. This one is in no generation.
        origin = dict.fromkeys(self._space, 0.0)
        self._study.add_trial(
            optuna.create_trial(params=origin, distributions=self._space, value=0)
        )
        self._trials: list[optuna.Trial] = []

    def ask(self) -> list[Point]:
        self._trials = [self._study.ask(self._space) for _ in range(_POPULATION)]
        return [[trial.params[name] for name in self._space] for trial in self._trials]

    def tell(self, marks: Sequence[float]) -> None:
        for trial, mark in zip(self._trials, marks, strict=True):
            self._study.tell(trial, mark)


@contextmanager
def _evolution(start: Lineup, seed: str) -> Iterator[_Evolution]:
    from optuna import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity(logging.WARNING)
    try:
        dimensions = sum(len(searchable(script)) for script in start)
        yield _Evolution(dimensions, Random(seed).getrandbits(32))
    finally:
        logging.set_verbosity(verbosity)
