"""What the commands return. `to_dict` gives exactly what `--json` prints."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from tactics.engine.model.options import Value
from tactics.formats.parsing import versions
from tactics.study.statistics.intervals import Estimate

if TYPE_CHECKING:
    import pandas

_OPTIONAL = (
    "tunings", "baseline", "interrupted", "differences", "control", "timing", "costly_successes",
    "lacking", "leads",
)  # fmt: skip


@dataclass(frozen=True)
class Document:
    """What a command returns. Its fields, and theirs, are public: they are the keys of its JSON."""

    def to_dict(self) -> dict[str, Any]:
        return {"format": versions.RESULTS, **asdict(self)}


@dataclass(frozen=True)
class Control:
    """The same battles with `script` on the objective's team. `gains` are the team's own over it,
    and `differences` are those gains less the first ruleset's."""

    script: str
    metrics: dict[str, Estimate]
    gains: dict[str, Estimate]
    differences: dict[str, Estimate]


@dataclass(frozen=True)
class Change:
    """A figure against its saved value. `rise` has the wider interval that decides `real`."""

    key: str
    before: Estimate
    after: Estimate
    rise: Estimate
    real: bool


@dataclass(frozen=True)
class Baseline:
    file: str
    passed: bool
    changes: list[Change]


@dataclass(frozen=True)
class Timing:
    """In this `share` of the battles, `unit` makes the first find in one of these `rounds`."""

    unit: str
    rounds: list[int]
    share: Estimate


@dataclass(frozen=True)
class Find:
    """In this `share` of all the battles, `unit` makes the first find, and by this `cause`."""

    unit: str
    cause: str
    share: Estimate


@dataclass(frozen=True)
class Result:
    """One batch. `options` holds those that were changed from the ruleset's defaults.

    `differences` are from the study's first result, paired by battle. The first has none.
    `leads` are over each other ruleset, by its name, in the few metrics that rank them.
    There is a `timing` only if most battles turn on it. `costly_successes` is the share of the
    successes that leave someone down, and is there only if that is more than half.
    """

    rules: str
    family: str
    options: dict[str, Value]
    battles: int
    turns: int
    seconds: float = field(compare=False)  # CPU time in battles, summed over the workers
    metrics: dict[str, Estimate]
    units: dict[str, dict[str, Estimate]] = field(repr=False)
    differences: dict[str, Estimate] = field(default_factory=dict, repr=False)
    control: Control | None = field(default=None, repr=False)
    timing: Timing | None = field(default=None, repr=False)
    costly_successes: Estimate | None = field(default=None, repr=False)
    finds: list[Find] = field(default_factory=list, repr=False)  # the commonest first
    leads: dict[str, dict[str, Estimate]] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class TunedScript:
    """`before` and `after` hold the weights that were searched, and `text` is the whole file."""

    name: str
    units: list[str]
    before: dict[str, float]
    after: dict[str, float]
    text: str = field(repr=False)
    file: str | None = None


@dataclass(frozen=True)
class TunedSide:
    """A gain above 0 is good for `team`, and is real (`improved`) if its whole interval is."""

    team: str
    improved: bool
    gain: Estimate
    best_response: Estimate | None  # what a fresh search still gains, if both sides were tuned
    scripts: list[TunedScript]


@dataclass(frozen=True)
class Tuning(Document):
    """`before` and `after` are the metric with the starting scripts and with those given here."""

    scenarios: list[str]
    rules: list[str]
    seed: int
    budget: int
    battles: int
    confirmed_on: int
    metric: str
    target: float | None
    before: Estimate
    after: Estimate
    sides: list[TunedSide]

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each side. Needs pandas."""
        import pandas

        return pandas.DataFrame(
            {"team": side.team, "improved": side.improved}
            | columns_of({"before": self.before, "after": self.after, "gain": side.gain})
            | columns_of({"best_response": side.best_response} if side.best_response else {})
            for side in self.sides
        )


@dataclass(frozen=True)
class Batches(Document):
    """What a study and a sweep share: batches of one scenario."""

    scenario: str
    team: str
    objective: str
    seed: int
    engine: str
    results: list[Result]
    interrupted: bool = False

    def to_dict(self) -> dict[str, Any]:
        document = super().to_dict()
        drop_empty(document, *document["results"])
        return document

    def to_frame(self, *, units: bool = False) -> "pandas.DataFrame":
        """A row for each ruleset or, with `units`, for each ruleset and unit. Needs pandas."""
        import pandas

        return pandas.DataFrame([row for each in self.results for row in rows_of(each, units)])


@dataclass(frozen=True, kw_only=True)
class Study(Batches):
    """A batch for each ruleset. `team` is the side that the metrics are about."""

    tunings: list[Tuning] = field(default_factory=list, repr=False)  # one for each result, if tuned
    baseline: Baseline | None = field(default=None, repr=False)


def drop_empty(*parts: dict[str, Any]) -> None:
    """JSON has these keys only where they hold something."""
    for part in parts:
        for key in _OPTIONAL:
            if not part.get(key):
                part.pop(key, None)


def rows_of(result: Result, units: bool) -> list[dict[str, Any]]:
    """A batch's row of a data frame or, with `units`, one for each of its units."""
    batch = {"rules": result.rules, "family": result.family, "battles": result.battles}
    if units:
        return [batch | {"unit": unit} | columns_of(each) for unit, each in result.units.items()]
    gains = result.control.gains if result.control else {}
    paired = {f"{name}_difference": each for name, each in result.differences.items()}
    paired |= {f"{name}_gain": each for name, each in gains.items()}
    return [batch | columns_of(result.metrics | paired)]


def columns_of(metrics: dict[str, Estimate]) -> dict[str, float]:
    """Three columns of a data frame for each estimate."""
    return {
        name + suffix: float("nan") if value is None else value
        for name, estimate in metrics.items()
        for suffix, value in (("", estimate.mean), ("_low", estimate.low), ("_high", estimate.high))
    }


@dataclass(frozen=True)
class Happening:
    """An event of a battle. `unit` is an id, and `at` is [x, y]."""

    kind: str
    unit: str | None
    text: str
    at: list[int] | None


@dataclass(frozen=True)
class Replay(Document):
    """One battle, roll by roll. `story` is its `events` without the routine."""

    scenario: str
    seed: int
    engine: str
    rules: str
    family: str
    battle: int
    outcome: str
    ending: str
    rounds: int
    turns: int
    events: list[Happening] = field(repr=False)
    story: list[Happening] = field(repr=False)

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each event. What comes before the first round is in round 0. Needs pandas."""
        import pandas

        rows, number = [], 0
        for event in self.events:
            number += event.kind == "round"
            rows.append((number, event.kind, event.unit, event.text, *(event.at or (None, None))))
        frame = pandas.DataFrame(rows, columns=["round", "kind", "unit", "text", "x", "y"])
        return frame.astype({"x": "Int64", "y": "Int64"})
