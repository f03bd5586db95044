"""A few changes that bring one metric to a target, while the scenario stays a heist."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, exp, log

from tactics.study.advising.changes import keener
from tactics.study.advising.trials import AS_WRITTEN, Idea, Trials, together
from tactics.study.statistics.intervals import Estimate

_MOST_CHANGES, _STEPS = 6, 8
_TRIED, _FINALISTS = 6, 2  # at each step
_CLOSE = 0.025
_PERCEPTION = 7  # the most that is added to it, or taken
_LOSSES = ("defeat", "timeout", "alarm", "out_with_losses", "driven_off", "all_down")
_LOUDNESS = 4  # points from the target that a point too loud counts for
_SLACK = 0.05  # of loudness, which the luck of other battles may add
_MOST_ALARMS, _NEARLY_ALWAYS = 0.75, 0.85
_FEWEST_UNFOUND = 0.15

Chances = Callable[[str], float]  # by metric


@dataclass(frozen=True)
class Aim:
    """Where nobody `sneaks` out again, as in a fight, they are bound to be found."""

    metric: str
    target: float
    sneaks: bool

    def too_loud(self, chance: Chances, as_written: Chances) -> float:
        """How far from being a heist. One that is loud as written may stay about as loud."""
        alarms = min(_NEARLY_ALWAYS, max(_MOST_ALARMS, as_written("alarm")))
        unfound = min(_FEWEST_UNFOUND, as_written("undetected") / 2, chance("success") / 3)
        return max(0.0, chance("alarm") - alarms, unfound * self.sneaks - chance("undetected"))

    def is_met(self, figure: Estimate, chance: Chances, as_written: Chances) -> bool:
        assert figure.low is not None and figure.high is not None
        near = figure.low - _CLOSE / 2 <= self.target <= figure.high + _CLOSE / 2
        return near and self.too_loud(chance, as_written) < _SLACK


def battles_a_step(battles: int) -> int:
    return (_TRIED - _FINALISTS) * battles // 3 + _FINALISTS * 2 * battles


def approach(trials: Trials, ideas: Sequence[Idea], aim: Aim, battles: int) -> Idea:
    search = _Search(trials, aim, battles)
    return search.trimmed(search.roughly(ideas))


class _Search:
    def __init__(self, trials: Trials, aim: Aim, battles: int) -> None:
        self._trials, self._aim, self._battles = trials, aim, battles
        trials.search([], 2 * battles)

    def roughly(self, ideas: Sequence[Idea]) -> Idea:
        """Adds one change at a time. If none of a step's helps, it tries the next likeliest."""
        trials, best, free, count = self._trials, AS_WRITTEN, list(ideas), 0
        trials.search(ideas, ceil(self._battles / 6))
        for _ in range(_STEPS):
            if self._miss_of(best) <= _CLOSE or count == _MOST_CHANGES:
                break
            free.sort(key=lambda idea: self._miss(partial(_foreseen, trials, best, idea)))
            steps = trials.sound(together([best, i]) if count else i for i in free[:_TRIED])
            trials.search(steps, ceil(self._battles / 3))
            if (nearer := self._nearest(best, steps)) is best:
                free = free[_TRIED:]
            else:
                best, count = nearer, count + 1
                free = [idea for idea in ideas if not idea.subjects & best.subjects]
        return best

    def trimmed(self, rough: Idea) -> Idea:
        """Whole guards and lamps are coarse steps. Perception is a fine one, so it is bisected."""
        trials, aim = self._trials, self._aim
        if self._miss_of(rough) <= _CLOSE:
            return rough
        tried: list[Idea] = []
        step, low, high, more = rough, -_PERCEPTION, _PERCEPTION, 0
        while True:
            is_over = trials.chance(step, aim.metric) > aim.target
            low, high = (more + 1, high) if is_over != (aim.metric in _LOSSES) else (low, more - 1)
            more = (low + high) // 2
            step = together([rough, keener(trials.scenario(rough), more)])
            if low > high or not trials.sound([step]):
                return self._nearest(rough, tried)
            trials.search([step], self._battles)
            tried.append(step)

    def _nearest(self, so_far: Idea, rivals: Sequence[Idea]) -> Idea:
        """One more change must be worth it."""
        finalists = sorted(rivals, key=self._miss_of)[:_FINALISTS]
        self._trials.search(finalists, 2 * self._battles)
        nearest = min(finalists, key=self._miss_of, default=so_far)
        return nearest if self._miss_of(nearest) < self._miss_of(so_far) - _CLOSE / 2 else so_far

    def _miss_of(self, idea: Idea) -> float:
        return self._miss(partial(self._trials.chance, idea))

    def _miss(self, chance: Chances) -> float:
        noise = self._aim.too_loud(chance, partial(self._trials.chance, AS_WRITTEN))
        return abs(chance(self._aim.metric) - self._aim.target) + _LOUDNESS * noise


def _foreseen(trials: Trials, so_far: Idea, more: Idea, metric: str) -> float:
    """Effects are taken to add up in the logarithm of the odds."""
    ours, its, usual = (_logit(trials.chance(idea, metric)) for idea in (so_far, more, AS_WRITTEN))
    return min(1.0, max(0.0, 1.04 / (1 + exp(usual - ours - its)) - 0.02))


def _logit(chance: float) -> float:
    """Drawn in a little, since a few battles can all go one way."""
    return log((chance + 0.02) / (1.02 - chance))
