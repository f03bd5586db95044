"""The claims that the better scripts beat the plainer ones, and the figures that judge them."""

from collections.abc import Iterator, Sequence
from math import hypot, sqrt
from pathlib import Path
from statistics import NormalDist, fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import tactics
from benchmarks.heists import heist
from tactics.formats.parsing.bundled import bundled
from tactics.study.statistics.intervals import Sums, ratio, share

Pair = tuple[str, str]  # the intruders' script and the guards'

# What is claimed, the metric, the pair that should score higher, and the other.
CLAIMS = (
    ("undetected: ghost > rusher", "undetected", ("ghost", "patrol"), ("rusher", "patrol")),
    ("stopped: hunter > patrol", "stopped", ("ghost", "hunter"), ("ghost", "patrol")),
    ("stopped: patrol > random", "stopped", ("ghost", "patrol"), ("ghost", "random")),
)
MOST_TIMEOUTS = 0.05
Z = NormalDist().inv_cdf(0.975)


class Line(NamedTuple):
    rules: str
    claim: str
    figure: str
    verdict: str
    detail: str


def measure(
    battles: int, maps: int, seed: int, rules: str | None, jobs: int | None = None
) -> Iterator[Line]:
    own = [tactics.load(name) for name in bundled("scenario")]
    yield from duels(own, battles, seed, rules, jobs, sampled=False)
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"{seed + number}.toml") for number in range(maps)]
        for file in files:
            file.write_text(heist(int(file.stem)), encoding="utf-8")
        generated = [tactics.load(file) for file in files]
    yield from duels(generated, max(1, battles // 4), seed + 3, rules, jobs, sampled=True)
    yield from timeouts(own, battles, seed + 2, rules, jobs)


def duels(
    maps: Sequence[tactics.Scenario],
    battles: int,
    seed: int,
    rules: str | None,
    jobs: int | None,
    *,
    sampled: bool,
) -> Iterator[Line]:
    """Maps that are `sampled` stand for all such maps, so their choice widens the interval."""
    sides = (("ghost", "hunter,patrol,random"), ("rusher", "patrol"))
    options = {"rules": rules, "battles": battles, "jobs": jobs}
    played = [
        tactics.tournament(maps, intruders=intruders, guards=guards, seed=seed + n, **options)
        for n, (intruders, guards) in enumerate(sides)
    ]

    def counts(ruleset: str, pair: Pair, metric: str) -> list[int]:
        if metric == "stopped":
            return [battles - won for won in counts(ruleset, pair, "success")]
        return [
            round((match.metrics[metric].mean or 0) * battles)
            for part in played
            for match in part.matches
            if (match.rules, match.intruder, match.guard) == (ruleset, *pair)
        ]

    for ruleset in played[0].rules:
        for claim, metric, better, worse in CLAIMS:
            high, low = counts(ruleset, better, metric), counts(ruleset, worse, metric)
            first, second = (100 * fmean(side) / battles for side in (high, low))
            gain = first - second
            spread = 100 * (across_maps if sampled else across_battles)(high, low, battles)
            late = pooled(counts(ruleset, better, "timeout"), battles)[0]
            yield Line(
                ruleset,
                f"{claim}, {'generated' if sampled else 'bundled'}",
                f"{gain:.1f} ({gain - spread:.1f} to {gain + spread:.1f})",
                verdict(gain - spread, gain + spread),
                f"{first:.1f} v {second:.1f}; out of time {late}",
            )


def across_battles(high: list[int], low: list[int], battles: int) -> float:
    """Half the interval of the difference. One more win and loss keep a sweep's above zero."""

    def error(counts: list[int]) -> float:
        shares = [(count + 1) / (battles + 2) for count in counts]
        return sqrt(sum(p * (1 - p) / battles for p in shares)) / len(counts)

    return Z * hypot(error(high), error(low))


def across_maps(high: list[int], low: list[int], battles: int) -> float:
    """Half of Student's interval for the maps' own differences, but no less than the dice's."""
    gains = [a - b + battles for a, b in zip(high, low, strict=True)]  # `ratio` takes no negatives
    found = ratio(Sums.of(gains, [battles] * len(gains)))
    assert found.high is not None and found.mean is not None
    return max(found.high - found.mean, across_battles(high, low, battles))


def timeouts(
    maps: Sequence[tactics.Scenario], battles: int, seed: int, rules: str | None, jobs: int | None
) -> Iterator[Line]:
    late: dict[str, dict[str, int]] = {}
    for number, scenario in enumerate(maps):
        study = tactics.compare(
            scenario, battles=battles, seed=seed * 100 + number, rules=rules, jobs=jobs
        )
        for result in study.results:
            count = round((result.metrics["timeout"].mean or 0) * battles)
            late.setdefault(result.rules, {})[scenario.name] = count
    for ruleset, counts in late.items():
        text, low, high = pooled(list(counts.values()), battles)
        worst = max(counts, key=counts.__getitem__)
        yield Line(
            ruleset,
            f"timeouts under {MOST_TIMEOUTS:.0%}",
            text,
            verdict(MOST_TIMEOUTS - high, MOST_TIMEOUTS - low),
            f"most on {worst}: {pooled([counts[worst]], battles)[0]}",
        )


def pooled(counts: list[int], battles: int) -> tuple[str, float, float]:
    count, total = sum(counts), battles * len(counts)
    found = share(Sums(total, count, total, count, count, total))
    low, high = found.low or 0, found.high or 0
    return f"{100 * count / total:.1f} ({100 * low:.1f}-{100 * high:.1f})", low, high


def verdict(low: float, high: float) -> str:
    return "holds" if low > 0 else "FAILS" if high < 0 else "NOT SHOWN"
