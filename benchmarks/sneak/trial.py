"""Playing scenarios that are given as text, and judging the shares that come of it."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, NamedTuple
from zlib import crc32

import tactics
from benchmarks.heists import heist, patrolled

CASED = {"objective.knows": "patrols"}
Z = 1.96


class Figure(NamedTuple):
    """In points, with half of its 95% interval."""

    mean: float
    spread: float
    least: float = -100  # that it could be: 0 for a share

    def __str__(self) -> str:
        low, high = max(self.least, self.mean - self.spread), min(100, self.mean + self.spread)
        return f"{self.mean:5.1f} ({low:.1f} to {high:.1f})"

    def at_least(self, target: float) -> str:
        return _verdict(self.mean - target, self.spread)

    def at_most(self, target: float) -> str:
        return _verdict(target - self.mean, self.spread)


def _verdict(margin: float, spread: float) -> str:
    return "holds" if margin >= spread else "FAILS" if margin < -spread else "NOT SHOWN"


def over_maps(figures: Sequence[float], least: float = -100) -> Figure:
    """Maps stand for all such maps, so the interval is from how they differ."""
    students_t = Z + 2.4 / (len(figures) - 1) + 3 / (len(figures) - 1) ** 2
    return Figure(fmean(figures), students_t * stdev(figures) / sqrt(len(figures)), least)


def over_battles(shares: Sequence[float], battles: int) -> Figure:
    """Of their mean. One more win and loss keep a sweep's interval above zero."""
    padded = [(share / 100 * battles + 1) / (battles + 2) for share in shares]
    error = sqrt(sum(p * (1 - p) / battles for p in padded)) / len(shares)
    return Figure(fmean(shares), 100 * Z * error, 0)


@dataclass(frozen=True)
class Trial:
    folder: Path
    seed: int
    battles: int
    maps: int
    budget: int

    def patrolled(self) -> list[str]:
        return [patrolled(self.seed + number) for number in range(self.maps)]

    def mixed(self) -> list[str]:
        """Half of them patrolled, and half with doors, sentries and all kinds of light."""
        return [(patrolled, heist)[n % 2](self.seed + n) for n in range(self.maps)]

    def load(self, text: str) -> tactics.Scenario:
        file = self.folder / f"{crc32(text.encode())}.toml"
        file.write_text(text, encoding="utf-8")
        with warnings.catch_warnings(action="ignore", category=tactics.InputWarning):
            return tactics.load(file)

    def play(
        self, text: str, rules: str, settings: dict[str, Any], **more: Any
    ) -> dict[str, float]:
        """Each metric, with shares in points."""
        options = {"battles": self.battles, "seed": self.seed, "jobs": 1} | more
        with warnings.catch_warnings(action="ignore", category=tactics.InputWarning):
            study = tactics.run(self.load(text), rules=rules, settings=settings, **options)
        return {name: 100 * (each.mean or 0) for name, each in study.results[0].metrics.items()}
