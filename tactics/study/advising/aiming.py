"""A few changes that bring one metric to a target, while the scenario stays a heist."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp, log

from tactics.study.advising.trials import AS_WRITTEN, Idea, Trials, together
from tactics.study.statistics.intervals import Estimate

MOST_CHANGES = 4
_TRIED, _FINALISTS = 6, 2  # at each step
_CLOSE = 0.03
_MOST_ALARMS, _NEARLY_ALWAYS = 0.75, 0.9
_FEWEST_UNFOUND = 0.1

Chances = Callable[[str], float]  # by metric


@dataclass(frozen=True)
class Aim:
    """Where nobody `sneaks` out again, as in a fight, they are bound to be found."""

    metric: str
    target: float
    sneaks: bool

    def is_heist(self, chance: Chances, as_written: Chances) -> bool:
        """One that is loud as written may stay about as loud."""
        alarms = min(_NEARLY_ALWAYS, max(_MOST_ALARMS, as_written("alarm")))
        unfound = min(_FEWEST_UNFOUND, as_written("undetected") / 2, chance("success") / 3)
        return chance("alarm") <= alarms and chance("undetected") >= unfound * self.sneaks

    def is_met(self, figure: Estimate) -> bool:
        assert figure.low is not None and figure.high is not None
        return figure.low - _CLOSE / 2 <= self.target <= figure.high + _CLOSE / 2


def battles_a_step(battles: int) -> int:
    return (_TRIED - _FINALISTS) * battles // 3 + _FINALISTS * 2 * battles


def approach(trials: Trials, ideas: Sequence[Idea], aim: Aim, battles: int) -> Idea:
    """Adds one change at a time. All the `ideas` must have been tried alone."""

    def miss(idea: Idea) -> float:
        """What is no longer a heist is further off than anything that is."""
        heist = aim.is_heist(_chances(trials, idea), _chances(trials, AS_WRITTEN))
        return abs(trials.chance(idea, aim.metric) - aim.target) + (not heist)

    best = AS_WRITTEN
    chosen: list[Idea] = []
    trials.search([], 2 * battles)
    while len(chosen) < MOST_CHANGES and miss(best) > _CLOSE:
        free = [idea for idea in ideas if not idea.subjects & best.subjects]
        free.sort(key=lambda idea: _foreseen_miss(trials, best, idea, aim))
        steps = {together([*chosen, idea]) if chosen else idea: idea for idea in free[: 2 * _TRIED]}
        tried = trials.sound(steps)[:_TRIED]
        trials.search(tried, max(1, battles // 3))
        finalists = sorted(tried, key=miss)[:_FINALISTS]
        trials.search(finalists, 2 * battles)
        nearer = min([best, *finalists], key=miss)
        if nearer is best:
            break
        best, chosen = nearer, [*chosen, steps[nearer]]
    return best


def _chances(trials: Trials, idea: Idea) -> Chances:
    return lambda metric: trials.chance(idea, metric)


def _foreseen_miss(trials: Trials, so_far: Idea, more: Idea, aim: Aim) -> float:
    """Effects are taken to add up in the logarithm of the odds."""

    def foreseen(metric: str) -> float:
        ours, its, usual = (_logit(trials.chance(i, metric)) for i in (so_far, more, AS_WRITTEN))
        return 1 / (1 + exp(usual - ours - its))

    heist = aim.is_heist(foreseen, _chances(trials, AS_WRITTEN))
    return abs(foreseen(aim.metric) - aim.target) + (not heist)


def _logit(chance: float) -> float:
    """Drawn in a little, since a few battles can all go one way."""
    return log((chance + 0.02) / (1.02 - chance))
