import random
from dataclasses import astuple

import pytest

from tactics.study.statistics.intervals import Estimate, Sums, average, ratio, share


def each_battle(values):
    return Sums.of(values, [1] * len(values))


# The worked examples in Newcombe (1998), Statistics in Medicine 17.
@pytest.mark.parametrize(
    ("hits", "battles", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_shares_get_wilsons_interval(hits, battles, low, high):
    estimate = share(each_battle([1] * hits + [0] * (battles - hits)))
    assert astuple(estimate) == pytest.approx((hits / battles, low, high), abs=5e-5)


# The 97.5% points of t are 12.706 and 2.776; the standard errors, 1 and the root of a half.
@pytest.mark.parametrize(
    ("values", "spread"), [([19, 21], 12.706), ([18, 19, 20, 21, 22], 2.776 * 0.5**0.5)]
)
def test_means_get_students_interval(values, spread):
    expected = (20, 20 - spread, 20 + spread)
    assert astuple(ratio(each_battle(values))) == pytest.approx(expected, abs=2e-3)


# Newcombe's interval for 0 of 20 reaches 0.1611.
@pytest.mark.parametrize(
    ("xs", "ys", "expected"),
    [
        ([0] * 20, [1] * 20, (0, 0, 0.1611)),
        ([10] * 20, [1] * 20, (10, 10 - 1.611, 10 + 1.611)),
        ([10] * 20 + [0] * 80, [1] * 20 + [0] * 80, (10, 10 - 1.611, 10 + 1.611)),
        ([4, 12] * 10, [2, 6] * 10, (2, 2 - 0.3222, 2 + 0.3222)),
        ([0] * 20, [10] * 20, (0, 0, 0.01611)),
    ],
)
def test_equal_values_allow_for_battles_that_did_not_come_up(xs, ys, expected):
    assert astuple(average(Sums.of(xs, ys))) == pytest.approx(expected, abs=5e-4)


def test_values_with_a_spread_keep_students_interval():
    spread = 1.984 * (100 * 25 / 99 / 100) ** 0.5  # t with 99 degrees of freedom
    expected = (10, 10 - spread, 10 + spread)
    assert astuple(average(each_battle([5, 15] * 50))) == pytest.approx(expected, abs=1e-3)


def test_what_the_battles_cannot_tell_is_none():
    assert average(Sums.of([0, 0], [0, 0])) == Estimate(None, None, None)
    assert share(Sums.of([0, 0], [0, 0])) == Estimate(None, None, None)
    assert average(Sums.of([7, 0], [1, 0])) == Estimate(7, None, None)


def test_sums_add_up_across_chunks():
    assert Sums.of([1, 2], [3, 0]) + Sums.of([4], [5]) == Sums(2, 7, 8, 21, 23, 34)


@pytest.mark.parametrize("estimate", [share, average])
def test_intervals_cover_the_truth_when_a_battles_trials_are_alike(estimate):
    rng = random.Random(1)
    covered = 0
    for _ in range(1000):
        attacks = [rng.randrange(9) for _ in range(100)]
        from_hiding = [count if rng.random() < 0.3 else 0 for count in attacks]
        found = estimate(Sums.of(from_hiding, attacks))
        covered += found.low <= 0.3 <= found.high
    assert 925 <= covered <= 975
