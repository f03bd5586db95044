"""What `tactics advise` returns. A square is [x, y]."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tactics.study.results import Document, columns_of
from tactics.study.statistics.intervals import Estimate

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Variant:
    """The scenario with these `settings`, which `--set` takes as they are."""

    description: str
    settings: dict[str, Any]
    metrics: dict[str, Estimate] = field(repr=False)


@dataclass(frozen=True)
class Break:
    """In this `share` of the battles, `unit` makes the first find within 10 ft of `at`."""

    unit: str
    name: str
    cause: str
    at: list[int]
    share: Estimate


@dataclass(frozen=True)
class Hurdle:
    what: str
    dc: int
    at: list[int]


@dataclass(frozen=True)
class Way(Variant):
    """`path` and any `way_out` are as planned, in pieces that stairs and drops part.

    `passive` has the passive Perception of those who most often find the team, by name.
    """

    path: list[list[list[int]]] = field(repr=False)
    way_out: list[list[list[int]]] = field(repr=False)
    breaks: Break | None
    dcs: list[Hurdle]
    passive: dict[str, int]


@dataclass(frozen=True)
class Tweak(Variant):
    """One change, `by` the "gm" or the "party". It is `real` if its interval leaves out 0."""

    by: str
    at: list[int]
    effect: Estimate
    real: bool


@dataclass(frozen=True)
class Advice(Document):
    """Each figure is from the same `battles`, none of which the search saw.

    `metrics` are of the scenario as written. Effects are on `metric`. If the `target` is out of
    reach there is no `solution`, and `nearest` is the best that was found.
    """

    scenario: str
    team: str
    objective: str
    rules: str
    seed: int
    engine: str
    battles: int
    searched: int
    metric: str
    target: float | None
    metrics: dict[str, Estimate] = field(repr=False)
    costly_successes: Estimate | None = field(repr=False)
    levels: list[Variant]
    ways: list[Way]
    changes: list[Tweak]
    solution: Variant | None
    nearest: Variant | None

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each level, way and change, and for any solution. Needs pandas."""
        import pandas

        kinds: dict[str, Sequence[Variant]] = {
            "level": self.levels,
            "way": self.ways,
            "change": self.changes,
            "solution": [self.solution] if self.solution else [],
        }
        return pandas.DataFrame(
            {"kind": kind, "description": each.description} | columns_of(each.metrics)
            for kind, variants in kinds.items()
            for each in variants
        )
