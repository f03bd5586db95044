"""95% intervals, from whole-number sums that are the same in whatever order they were added."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import copysign, hypot, pi, sqrt, tan
from operator import add, mul, sub
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A mean with its 95% interval. What the battles cannot tell is None."""

    mean: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Sums:
    """Over battles that each count an x per a y. For a plain mean, every y is 1."""

    counted: int = 0  # battles whose y is not 0
    x: int = 0
    y: int = 0
    xx: int = 0
    xy: int = 0
    yy: int = 0

    @classmethod
    def of(cls, xs: Sequence[int], ys: Sequence[int]) -> "Sums":
        xx, xy, yy = (sum(map(mul, a, b)) for a, b in ((xs, xs), (xs, ys), (ys, ys)))
        return cls(len(ys) - ys.count(0), sum(xs), sum(ys), xx, xy, yy)

    @classmethod
    def of_each(cls, xs: Sequence[int]) -> "Sums":
        """For a plain mean, which takes fewer passes."""
        battles, x = len(xs), sum(xs)
        return cls(battles, x, battles, sum(map(mul, xs, xs)) if any(xs) else 0, x, battles)

    @classmethod
    def of_hits(cls, hits: int, battles: int) -> "Sums":
        """For what either happens in a battle or does not."""
        return cls(battles, hits, battles, hits, hits, battles)

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(*map(add, vars(self).values(), vars(other).values()))

    def variance(self) -> float:
        """Of the ratio x / y, by the delta method, without the small-sample correction."""
        x, y = self.x, self.y
        return (self.xx * y * y - 2 * self.xy * x * y + self.yy * x * x) / y**4


@dataclass(frozen=True)
class Steps:
    """Sums over battles, each of which gives a difference between outcomes of 0 or 1."""

    battles: int = 0
    x: int = 0
    xx: int = 0

    def __add__(self, other: "Steps") -> "Steps":
        return Steps(self.battles + other.battles, self.x + other.x, self.xx + other.xx)

    def estimate(self, *, reach: float = 1.0, z: float = _Z) -> Estimate:
        """The mean of steps from -`reach` to `reach`. Agresti and Min add half a pair to each of
        the four kinds, so that a few pairs which all agree prove nothing."""
        if not self.battles:
            return Estimate(None, None, None)
        mean, n = self.x / self.battles, self.battles + 2
        centre = self.x / n
        spread = z * sqrt(((self.xx + reach) / n - centre**2) / n)
        low, high = min(mean, centre - spread), max(mean, centre + spread)
        return Estimate(mean, max(-reach, low), min(reach, high))


def share(sums: Sums) -> Estimate:
    """Wilson's interval. Trials within one battle are alike, and so count for less than each."""
    if not sums.y:
        return Estimate(None, None, None)
    p = sums.x / sums.y
    variance = sums.variance()
    n = min(sums.y, p * (1 - p) / variance) if variance else sums.counted
    centre = p + _Z**2 / (2 * n)
    spread = _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n))
    scale = 1 + _Z**2 / n
    # Spelt out at 0 and 1, where rounding could leave the mean outside its own interval.
    low = (centre - spread) / scale if p > 0 else 0.0
    high = (centre + spread) / scale if p < 1 else 1.0
    return Estimate(p, low, high)


def proportion(hits: int, battles: int) -> Estimate:
    """The share of battles in which something happened."""
    return share(Sums.of_hits(hits, battles))


def ratio(sums: Sums) -> Estimate:
    """Student's interval, for a count that cannot be negative. `average` widens it if rare."""
    if not sums.y:
        return Estimate(None, None, None)
    mean = sums.x / sums.y
    if sums.counted < 2:
        return Estimate(mean, None, None)
    freedom = sums.counted - 1
    spread = student(freedom) * sqrt(sums.variance() * sums.counted / freedom)
    return Estimate(mean, max(0.0, mean - spread), mean + spread)


def average(sums: Sums) -> Estimate:
    """Student's interval, made to reach as far as battles too rare to have come up could."""
    found = ratio(sums)
    if found.mean is None or found.low is None or found.high is None:
        return found
    reach = unseen(sums)
    low, high = min(found.low, found.mean - reach), max(found.high, found.mean + reach)
    return Estimate(found.mean, max(0.0, low), high)


def unseen(sums: Sums) -> float:
    """How far battles too rare to have come up could move a mean.

    Values that all agree show no spread, yet Wilson's interval allows that a share of battles would
    differ. They are taken to differ by a typical value, and by no less than a count of one.
    """
    # Weighted by size, so that many zeros do not hide how large the other values are.
    typical = max(sums.xx / sums.xy if sums.xy else 0, sums.counted / sums.y)
    return typical * _Z**2 / (sums.counted + _Z**2)


def capped(estimate: Estimate, limit: float) -> Estimate:
    """For a value that cannot pass `limit`."""
    if estimate.high is None:
        return estimate
    return Estimate(estimate.mean, estimate.low, min(estimate.high, float(limit)))


def difference(before: Sequence[int], after: Sequence[int]) -> Estimate:
    """The rise in a share, from outcomes of 0 or 1 that are paired by position."""
    return _paired(list(map(sub, after, before)), _Z)


def approach(before: Sequence[int], after: Sequence[int], target: float) -> Estimate:
    """How much nearer to `target` a share has come, from paired outcomes.

    That is the smaller of the two shares' difference and their sum's distance from twice the
    target, up to its sign. Each gets a 97.5% interval, so that together they hold at least 95%.
    """
    z = NormalDist().inv_cdf(0.9875)
    fall = _paired(list(map(sub, before, after)), z)
    total = _paired([both - 1 for both in map(add, before, after)], z)

    def nearer(fall: float | None, total: float | None) -> float:
        assert fall is not None and total is not None
        excess = total + 1 - 2 * target
        return copysign(min(abs(fall), abs(excess)), fall * excess) or 0.0

    corners = [nearer(x, y) for x in (fall.low, fall.high) for y in (total.low, total.high)]
    return Estimate(nearer(fall.mean, total.mean), min(corners), max(corners))


def gap(before: Estimate, after: Estimate, risk: float) -> Estimate:
    """The rise between unpaired estimates, in an interval that misses with a chance of `risk`.

    Newcombe's method: each end combines the two intervals' arms on that side.
    """
    if before.mean is None or after.mean is None:
        return Estimate(None, None, None)
    rise = after.mean - before.mean
    if before.low is None or before.high is None or after.low is None or after.high is None:
        return Estimate(rise, None, None)
    scale = NormalDist().inv_cdf(1 - risk / 2) / _Z
    down = hypot(after.mean - after.low, before.high - before.mean)
    up = hypot(after.high - after.mean, before.mean - before.low)
    return Estimate(rise, rise - scale * down, rise + scale * up)


def margin(estimate: Estimate) -> float:
    """The longer of an interval's two arms."""
    assert estimate.mean is not None and estimate.low is not None and estimate.high is not None
    return max(estimate.mean - estimate.low, estimate.high - estimate.mean)


def negated(estimate: Estimate) -> Estimate:
    """A difference taken the other way round."""
    ends = (estimate.mean, estimate.high, estimate.low)
    return Estimate(*(None if value is None else 0.0 - value for value in ends))


def scaled(estimate: Estimate, factor: float) -> Estimate:
    """By a factor above 0."""
    ends = (estimate.mean, estimate.low, estimate.high)
    return Estimate(*(None if value is None else value * factor for value in ends))


def sign_of(difference: Estimate) -> int:
    """1 or -1 if the whole interval has that sign, and otherwise 0."""
    return ((difference.low or 0) > 0) - ((difference.high or 0) < 0)


def stands_out(effect: Estimate, tried: int) -> bool:
    """Whether a 95% interval, widened by Bonferroni's rule for `tried` of them, leaves out 0."""
    if effect.low is None or effect.high is None:
        return False
    widening = NormalDist().inv_cdf(1 - 0.025 / tried) / _Z
    return abs(effect.low + effect.high) > widening * (effect.high - effect.low)


def _paired(steps: list[int], z: float) -> Estimate:
    return Steps(len(steps), sum(steps), len(steps) - steps.count(0)).estimate(z=z)


def student(freedom: int) -> float:
    """The 97.5% point of t. Fisher's series is within 1%, and spares a slow SciPy import."""
    if freedom == 1:
        return tan(0.475 * pi)
    z = _Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / float(freedom) ** power for power, term in enumerate(terms))
