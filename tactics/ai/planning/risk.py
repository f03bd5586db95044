"""The currency of plans. Risks add up along a way, and CERTAIN is about one sure discovery."""

from typing import Final

from mypy_extensions import i64

from tactics.engine.dice.odds import CERTAIN

PERCENT: Final = 10_000
NO_WAY: Final = 2_000_000_000


def price_of_a_round(caution: i64) -> i64:
    """For one who would spend so many hundredths of a round to escape one chance in three."""
    return CERTAIN * 100 // max(25, 3 * caution)


def risk_of(chance: i64) -> i64:
    """Near to minus the logarithm of the chance of escaping it, but three for a certainty."""
    if chance >= CERTAIN:
        return 3 * CERTAIN + (chance - CERTAIN) // 4
    return chance * 3 * CERTAIN // (3 * CERTAIN - 2 * chance)


def chance_of(risk: i64) -> i64:
    """The reverse of `risk_of`, up to a certainty."""
    return min(CERTAIN, risk * 3 * CERTAIN // (3 * CERTAIN + 2 * risk))


def step_risk(before: i64, after: i64) -> i64:
    """Of a step between squares where passing has these risks. One watcher counts once."""
    return max(0, after - before) + after // 16
