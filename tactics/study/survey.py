"""What a report needs beyond the metrics: where, when and how. It grows with the map alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tactics.engine.model.tally import SUCCESS, Heat, Tally
from tactics.formats.specs.scenario import Scenario
from tactics.study.results import Result
from tactics.study.statistics.intervals import Estimate, proportion


class Ending(NamedTuple):
    rounds: int
    outcome: int
    found: bool


class Sighted(NamedTuple):
    square: int
    finder: int  # its place in the cast
    cause: str


@dataclass
class Survey:
    """Counts that come to the same in whatever order chunks are added. Finds are first finds."""

    battles: int = 0
    walked: Counter[int] = field(default_factory=Counter)  # these three by square
    hid: Counter[int] = field(default_factory=Counter)
    fell: Counter[int] = field(default_factory=Counter)
    finds: Counter[Sighted] = field(default_factory=Counter)
    found_in: Counter[int] = field(default_factory=Counter)  # by round
    endings: Counter[Ending] = field(default_factory=Counter)
    examples: dict[Ending, int] = field(default_factory=dict)  # the first battle to end so

    @classmethod
    def of(cls, numbers: range, tallies: Sequence[Tally], heat: Heat) -> "Survey":
        found = [tally for tally in tallies if tally.first_detection]
        endings = [Ending(t.rounds, t.outcome, t.first_detection > 0) for t in tallies]
        return cls(
            battles=len(tallies),
            walked=+Counter(dict(enumerate(heat.walked))),
            hid=+Counter(dict(enumerate(heat.hid))),
            fell=+Counter(dict(enumerate(heat.fell))),
            finds=Counter(Sighted(t.found_at, t.found_by, t.found_how) for t in found),
            found_in=Counter(tally.first_detection for tally in found),
            endings=Counter(endings),
            examples=dict(zip(reversed(endings), reversed(numbers), strict=True)),
        )

    def add(self, other: "Survey") -> None:
        self.battles += other.battles
        for name, counts in vars(self).items():
            if isinstance(counts, Counter):
                counts.update(getattr(other, name))
        for ending, number in other.examples.items():
            self.examples[ending] = min(number, self.examples.get(ending, number))

    def share(self, count: int) -> Estimate:
        """Of all the battles."""
        return proportion(count, self.battles)

    def finders(self) -> Counter[int]:
        """First finds, by the finder's place in the cast. Ties rank the same in every run."""
        counts: Counter[int] = Counter()
        for find, count in sorted(self.finds.items()):
            counts[find.finder] += count
        return counts

    def causes(self) -> dict[str, Estimate]:
        """Of first finds, the commonest first."""
        counts: Counter[str] = Counter()
        for find, count in self.finds.items():
            counts[find.cause] += count
        ranked = sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))
        return {cause: self.share(count) for cause, count in ranked}

    def undetected(self, rounds: int) -> list[Estimate]:
        """After each round from 0. A battle that ended unfound stays unfound."""
        left, curve = self.battles, []
        for number in range(rounds + 1):
            left -= self.found_in[number]
            curve.append(self.share(left))
        return curve

    def typical(self, *, success: bool) -> Ending | None:
        """Of median length, among those with the commonest outcome and discovery."""
        endings = sorted(each for each in self.endings if (each.outcome == SUCCESS) == success)
        kinds: Counter[tuple[int, bool]] = Counter()
        for ending in endings:
            kinds[ending.outcome, ending.found] += self.endings[ending]
        for kind, count in kinds.most_common(1):
            passed = 0
            for ending in endings:
                if (ending.outcome, ending.found) == kind:
                    passed += self.endings[ending]
                    if 2 * passed >= count:
                        return ending
        return None

    def longest(self) -> Ending:
        return max(self.endings)


@dataclass(frozen=True)
class Exhibit:
    """A surveyed batch. A command that is given a list of these adds its own to it."""

    label: str
    scenario: Scenario
    seed: int
    result: Result
    survey: Survey
