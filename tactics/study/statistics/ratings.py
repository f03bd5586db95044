"""Bradley-Terry ratings for two sides that only ever play each other."""

from collections.abc import Sequence
from math import exp, log, sqrt
from random import Random
from statistics import fmean, stdev

from tactics.study.statistics.intervals import Estimate

Matrix = Sequence[Sequence[float]]

_POINTS = 400 / log(10)  # Elo's scale: 400 points multiply the odds by ten
_REDRAWS = 400
_MOST_PASSES = 200


def ratings(wins: Matrix, battles: int) -> tuple[list[Estimate], list[Estimate]]:
    """Of the rows and of the columns, where a row won `wins[row][column]` of `battles`."""
    # Half a win and half a loss more keep a clean sweep finite.
    shares = [[(won + 0.5) / (battles + 1) for won in row] for row in wins]
    luck, least = Random(0), 0.5 / (battles + 1)

    def redrawn(share: float) -> float:
        return min(1 - least, max(least, luck.gauss(share, sqrt(share * (1 - share) / battles))))

    fits = [_fit([list(map(redrawn, row)) for row in shares]) for _ in range(_REDRAWS)]
    spreads = [1.96 * stdev(values) for values in zip(*fits, strict=True)]
    found = [
        Estimate(rating, rating - spread, rating + spread)
        for rating, spread in zip(_fit(shares), spreads, strict=True)
    ]
    return found[: len(wins)], found[len(wins) :]


def _fit(shares: Matrix) -> list[float]:
    """The likeliest ratings, rows first. Each side's average is 0."""
    losses = [[1 - share for share in column] for column in zip(*shares, strict=True)]
    rows, columns = [0.0] * len(shares), [0.0] * len(losses)
    for _ in range(_MOST_PASSES):
        if _improve(rows, shares, columns) + _improve(columns, losses, rows) < 1e-6:
            break
    return [_POINTS * (value - fmean(side)) for side in (rows, columns) for value in side]


def _improve(side: list[float], shares: Matrix, opponents: list[float]) -> float:
    """One bounded step of Newton's method for each strength. Gives how far they moved."""
    moved = 0.0
    for number, won in enumerate(shares):
        chances = [1 / (1 + exp(opponent - side[number])) for opponent in opponents]
        step = (sum(won) - sum(chances)) / sum(chance * (1 - chance) for chance in chances)
        side[number] += max(-1.0, min(1.0, step))
        moved += abs(step)
    return moved
