"""The intervals against true values, on made-up battles whose chances are known."""

from random import Random
from types import SimpleNamespace

import pytest

from tactics.study.comparing.baseline import judged
from tactics.study.execution.shared_battles import Length, play_shared
from tactics.study.statistics.intervals import Sums, average, margin, share
from tactics.study.statistics.metrics import METRICS, PAIRED, Totals

TRIALS = 1000  # a true coverage of 95% is then measured within 2 points, 99.7% of the time


class Coins:
    """Stands for a pool. Variant k wins with `chances[k]`, half the time on the shared roll."""

    def __init__(self, chances, seed):
        self.chances, self.roll = chances, Random(seed).random

    def declare(self, *inputs, **options):
        pass

    def totals(self, jobs, progress, surveys, means):
        shared = [self.roll() for _ in jobs[0].numbers]
        return [self._totals(chance, shared, means) for chance in self.chances]

    def _totals(self, chance, shared, means):
        roll, n = self.roll, len(shared)
        bits = "".join("01"[(each if roll() < 0.5 else roll()) < chance] for each in shared)
        wins = bits.count("1")
        sums = (Sums(n, wins, n, wins, wins, n),) * len(METRICS)
        counts = dict.fromkeys(means, (tuple(map(int, bits)), (1,) * n))
        return Totals(n, 0, 0.0, sums, (int(bits[::-1], 2),) * len(PAIRED), counts=counts)


@pytest.fixture
def played():
    rules = SimpleNamespace(name="coin", changed=dict, combat=lambda: "5e")
    scenario = SimpleNamespace(rules=rules, units=(), max_rounds=1, map=None, has_alarm=bool)

    def play(chances, length, controls=()):
        casts = {"controls": [scenario] * len(controls)}
        return [
            play_shared(
                Coins([*chances, *controls], seed), [scenario] * len(chances), length, 1, **casts
            )
            for seed in range(TRIALS)
        ]

    return play


def covers(estimates, truth):
    return 0.93 <= sum(each.low <= truth <= each.high for each in estimates) / TRIALS <= 0.975


@pytest.mark.parametrize("chance", [0.05, 0.5, 0.8])
@pytest.mark.parametrize("length", [Length(300), Length.read(None, 0.025)])
def test_success_is_covered(played, chance, length):
    found = [results[0].metrics["success"] for results in played([chance], length)]
    assert covers(found, chance)
    assert not covers(found, chance + 0.03)
    if length.precision:
        assert max(map(margin, found)) <= length.precision


@pytest.mark.parametrize("length", [Length(200), Length.read(None, 0.05)])
def test_differences_and_gains_are_covered(played, length):
    seconds = [results[1] for results in played([0.5, 0.6], length, controls=[0.3, 0.15])]
    assert covers([each.differences["success"] for each in seconds], 0.6 - 0.5)
    assert covers([each.control.gains["success"] for each in seconds], 0.6 - 0.15)
    assert covers([each.control.differences["success"] for each in seconds], 0.45 - 0.2)


def coverage(draw, truth):
    """Of a mean of 200 battles."""
    roll = Random(1)
    found = [average(Sums.of_each([draw(roll) for _ in range(200)])) for _ in range(TRIALS)]
    return sum(each.low <= truth <= each.high for each in found) / TRIALS


def test_a_mean_is_covered():
    assert 0.93 <= coverage(lambda roll: roll.randint(1, 20), 10.5) <= 0.975


@pytest.mark.parametrize("expected", [0.5, 1, 3, 4, 6, 8, 12])
@pytest.mark.parametrize(("usual", "rare"), [(0, 1), (3, 4), (100, 20), (10, 20)])
def test_a_mean_is_covered_when_few_battles_differ(usual, rare, expected):
    """Student's interval alone holds the truth 39% of the time at 0.5, and 63% at 1."""
    chance = expected / 200
    truth = usual + chance * (rare - usual)
    assert coverage(lambda roll: rare if roll.random() < chance else usual, truth) >= 0.87


def test_a_baseline_of_equal_values_passes_luck_and_fails_a_change():
    def passes(values):
        before, after = ({"rounds": average(Sums.of_each(each))} for each in ([5] * 200, values))
        return judged("saved", before, after).passed

    assert passes([5] * 200) and passes([5] * 193 + [6] * 7)
    assert not passes([6] * 200)


def test_luck_seldom_fails_a_baseline_and_a_change_nearly_always_does():
    roll = Random(1).random

    def figures(chances):
        wins = (sum(roll() < chance for _ in range(300)) for chance in chances)
        return {str(k): share(Sums(300, x, 300, x, x, 300)) for k, x in enumerate(wins)}

    def failures(after, trials):
        pairs = ((figures([0.5, 0.1, 0.01]), figures(after)) for _ in range(trials))
        return sum(not judged("saved", *pair).passed for pair in pairs) / trials

    assert failures([0.5, 0.1, 0.01], TRIALS) <= 0.02
    assert failures([0.7, 0.1, 0.01], 100) >= 0.9
