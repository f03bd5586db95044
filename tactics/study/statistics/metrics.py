"""What is measured of each battle, and the sums of it over many."""

from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import add, attrgetter
from typing import Any, TypeAlias

from tactics.engine.model.tally import DEFEAT, SUCCESS, TIMEOUT, Tally
from tactics.study.statistics.endings import ENDINGS
from tactics.study.statistics.intervals import Estimate, Steps, Sums, average, share

Columns: TypeAlias = "tuple[array[int], array[int]]"


@dataclass(frozen=True)
class Metric:
    """`count` of a tally, divided by `per` of it if that is given, else by the battles."""

    estimate: Callable[[Sums], Estimate]
    count: Callable[[Any], int]
    per: Callable[[Any], int] | None = None

    def sums(self, tallies: Sequence[object]) -> Sums:
        xs = list(map(self.count, tallies))
        return Sums.of(xs, list(map(self.per, tallies))) if self.per else Sums.of_each(xs)

    def counts(self, tallies: Sequence[object]) -> Columns:
        ys = map(self.per, tallies) if self.per else [1] * len(tallies)
        return array("q", map(self.count, tallies)), array("q", ys)


def _ended(ending: int) -> Metric:
    return Metric(share, lambda tally: tally.ending == ending)


METRICS = {
    "success": Metric(share, lambda tally: tally.outcome == SUCCESS),
    "defeat": Metric(share, lambda tally: tally.outcome == DEFEAT),
    "timeout": Metric(share, lambda tally: tally.outcome == TIMEOUT),
    "undetected": Metric(share, lambda tally: not tally.first_detection),
    "unnoticed": Metric(share, lambda tally: not tally.noticed),
    "clean_success": Metric(
        share, lambda tally: tally.outcome == SUCCESS and not tally.first_detection
    ),
    "rounds": Metric(average, attrgetter("rounds")),
    "first_detection": Metric(
        average, attrgetter("first_detection"), per=lambda tally: tally.first_detection > 0
    ),
    "damage_dealt": Metric(average, attrgetter("damage_dealt")),
    "damage_taken": Metric(average, attrgetter("damage_taken")),
    "wasted_attacks": Metric(average, attrgetter("wasted_attacks")),
    "stealth_dice_per_round": Metric(average, attrgetter("stealth_dice"), per=attrgetter("rounds")),
    "alarm": Metric(share, attrgetter("alarm")),
} | {name: _ended(ending) for name, ending in ENDINGS.items()}
UNIT_METRICS = {
    "turns_hidden": Metric(average, attrgetter("turns_hidden")),
    "attacks_made": Metric(average, attrgetter("attacks_made")),
    "share_from_hiding": Metric(
        share, attrgetter("attacks_from_hiding"), per=attrgetter("attacks_made")
    ),
    "attacks_received": Metric(average, attrgetter("attacks_received")),
    "found_first": Metric(share, attrgetter("found_first")),
    "downed": Metric(share, attrgetter("downed")),
}
PAIRED = tuple(name for name, metric in METRICS.items() if metric.estimate is share)
IN_ROUNDS = ("rounds", "first_detection")
MARKED_BATTLES = 100_000
_DIGITS = bytes.maketrans(b"\0\1", b"01")


@dataclass(frozen=True)
class Totals:
    """Sums over some battles: `METRICS` in order, then `UNIT_METRICS` for each unit.

    `marks` has a bit a battle for each of `PAIRED`, the first battle's lowest, so add chunks in
    order. `counts` has each battle's figures for the `means` that were asked for. Past
    `MARKED_BATTLES` both are dropped, which keeps memory flat.
    """

    battles: int
    turns: int
    seconds: float
    sums: tuple[Sums, ...]
    marks: tuple[int, ...] = field(default=(), compare=False, repr=False)
    finds: Counter[tuple[int, int]] = field(default_factory=Counter)  # first, by finder and round
    counts: dict[str, Columns] = field(default_factory=dict, compare=False, repr=False)
    causes: Counter[tuple[int, str]] = field(default_factory=Counter)  # the same, by finder and how

    @classmethod
    def of(cls, tallies: Sequence[Tally], seconds: float, means: Sequence[str] = ()) -> "Totals":
        # A column at a time, so that the loops run inside map and sum.
        marks = {
            name: int(bytes(map(METRICS[name].count, reversed(tallies))).translate(_DIGITS), 2)
            for name in PAIRED
        }
        sums = [
            Sums.of_hits(marks[name].bit_count(), len(tallies))
            if name in marks
            else metric.sums(tallies)
            for name, metric in METRICS.items()
        ]
        for unit in zip(*(tally.units for tally in tallies), strict=True):
            sums += [metric.sums(unit) for metric in UNIT_METRICS.values()]
        finds = Counter((t.found_by, t.first_detection) for t in tallies if t.first_detection)
        turns = sum(tally.turns for tally in tallies)
        counts = {name: METRICS[name].counts(tallies) for name in means}
        causes = Counter((t.found_by, t.found_how) for t in tallies if t.first_detection)
        marked = tuple(marks.values())
        return cls(len(tallies), turns, seconds, tuple(sums), marked, finds, counts, causes)

    def __add__(self, other: "Totals") -> "Totals":
        marks = zip(self.marks, other.marks, strict=False)
        kept = self.battles + other.battles <= MARKED_BATTLES
        return Totals(
            self.battles + other.battles,
            self.turns + other.turns,
            self.seconds + other.seconds,
            tuple(map(add, self.sums, other.sums)),
            tuple(early | late << self.battles for early, late in marks if kept),
            self.finds + other.finds,
            {
                name: (xs + other.counts[name][0], ys + other.counts[name][1])
                for name, (xs, ys) in self.counts.items()
                if kept
            },
            self.causes + other.causes,
        )

    def count(self, metric: str) -> int:
        return self.sums[list(METRICS).index(metric)].x

    def metrics(self) -> dict[str, Estimate]:
        return self._estimates(METRICS, 0)

    def unit_metrics(self, unit: int) -> dict[str, Estimate]:
        return self._estimates(UNIT_METRICS, len(METRICS) + unit * len(UNIT_METRICS))

    def _estimates(self, metrics: dict[str, Metric], start: int) -> dict[str, Estimate]:
        return {
            name: metric.estimate(self.sums[position])
            for position, (name, metric) in enumerate(metrics.items(), start)
        }


def steps_of(terms: Sequence[tuple[Totals, int]]) -> dict[str, Steps]:
    """The signed sum of batches that start at the same battle, over the battles that all have."""
    battles = min(totals.battles for totals, _ in terms)
    shared = (1 << battles) - 1
    steps = {}
    for position, name in enumerate(PAIRED):
        signed = [(totals.marks[position] & shared, sign) for totals, sign in terms]
        steps[name] = Steps(
            battles,
            sum(sign * bits.bit_count() for bits, sign in signed),
            sum(s * t * (a & b).bit_count() for a, s in signed for b, t in signed),
        )
    return steps
