"""Checks that the better scripts beat the plainer ones. Exit status 1 if a claim is not shown."""

import argparse
import secrets
import sys
from collections.abc import Sequence
from math import hypot, sqrt
from pathlib import Path
from statistics import NormalDist, fmean
from tempfile import TemporaryDirectory

from heists import heist

import tactics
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=200, help="battles a bundled map; default: 200")
    parser.add_argument("--maps", type=int, default=16, help="generated maps; default: 16")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="default: fresh")
    parser.add_argument("--rules", help="as in 5e-2014,listen-spot; default: all")
    options = parser.parse_args()
    if options.maps < 2:
        parser.error("--maps must be at least 2")
    try:
        held = measure(options.n, options.maps, options.seed, options.rules)
    except tactics.InputError as error:
        parser.error(str(error))
    print(f"\n{sum(held)} of {len(held)} claims hold.")
    sys.exit(not all(held))


def measure(battles: int, maps: int, seed: int, rules: str | None) -> list[bool]:
    print(f"Seed {seed}. Figures are percentages, and brackets hold 95% intervals.", flush=True)
    own = [tactics.load(name) for name in bundled("scenario")]
    held = duels("Bundled", own, battles, seed, rules, sampled=False)
    held += timeouts(own, battles, seed + 2, rules)
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"{seed + number}.toml") for number in range(maps)]
        for file in files:
            file.write_text(heist(int(file.stem)), encoding="utf-8")
        generated = [tactics.load(file) for file in files]
    return held + duels("Generated", generated, max(1, battles // 4), seed + 3, rules, sampled=True)


def duels(
    title: str,
    maps: Sequence[tactics.Scenario],
    battles: int,
    seed: int,
    rules: str | None,
    *,
    sampled: bool,
) -> list[bool]:
    """Maps that are `sampled` stand for all such maps, so their choice widens the interval."""
    sides = (("ghost", "hunter,patrol,random"), ("rusher", "patrol"))
    played = [
        tactics.tournament(
            maps, intruders=intruders, guards=guards, rules=rules, battles=battles, seed=seed + n
        )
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

    print(f"\n{title} maps: {len(maps)}, with {battles} battles a match ({played[0].engine})")
    held = []
    for ruleset in played[0].rules:
        print(ruleset)
        for claim, metric, better, worse in CLAIMS:
            high, low = counts(ruleset, better, metric), counts(ruleset, worse, metric)
            gain = (fmean(high) - fmean(low)) / battles
            spread = (across_maps if sampled else across_battles)(high, low, battles)
            held.append(gain > spread)
            first, second = (100 * fmean(side) / battles for side in (high, low))
            print(
                f"  {claim:27}{first:5.1f} v {second:5.1f}"
                f"{100 * gain:+7.1f} ({100 * (gain - spread):+.1f} to {100 * (gain + spread):+.1f})"
                f"  {verdict(gain - spread, gain + spread)}"
            )
        late = (
            f"{guard} {pooled(counts(ruleset, ('ghost', guard), 'timeout'), battles)[0]}"
            for guard in ("hunter", "patrol")
        )
        print(f"  ghost out of time against {', '.join(late)}", flush=True)
    return held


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
    maps: Sequence[tactics.Scenario], battles: int, seed: int, rules: str | None
) -> list[bool]:
    print(f"\nTimeouts under {MOST_TIMEOUTS:.0%}: bundled maps with their own scripts")
    late: dict[str, dict[str, int]] = {}
    for number, scenario in enumerate(maps):
        study = tactics.compare(scenario, battles=battles, seed=seed * 100 + number, rules=rules)
        for result in study.results:
            count = round((result.metrics["timeout"].mean or 0) * battles)
            late.setdefault(result.rules, {})[scenario.name] = count
    held = []
    for ruleset, counts in late.items():
        text, low, high = pooled(list(counts.values()), battles)
        worst = max(counts, key=counts.__getitem__)
        held.append(high < MOST_TIMEOUTS)
        print(
            f"  {ruleset:20}{text:18}{verdict(MOST_TIMEOUTS - high, MOST_TIMEOUTS - low):11}"
            f"most on {worst}: {pooled([counts[worst]], battles)[0]}"
        )
    return held


def pooled(counts: list[int], battles: int) -> tuple[str, float, float]:
    count, total = sum(counts), battles * len(counts)
    found = share(Sums(total, count, total, count, count, total))
    low, high = found.low or 0, found.high or 0
    return f"{100 * count / total:.1f} ({100 * low:.1f}-{100 * high:.1f})", low, high


def verdict(low: float, high: float) -> str:
    return "holds" if low > 0 else "FAILS" if high < 0 else "NOT SHOWN"


if __name__ == "__main__":
    main()
