"""A scene's `expect` tables, with every key checked."""

from dataclasses import dataclass
from math import sqrt

from tactics.formats.building.stage import Stage
from tactics.formats.parsing.errors import Where
from tactics.formats.specs.scene import ExpectSpec
from tactics.study.arguments import read_metric
from tactics.study.exact.facts import KINDS, Fact, spell
from tactics.study.statistics.intervals import average
from tactics.study.statistics.metrics import METRICS

TOLERANCE = 1e-6
# A true figure lies further than this from a sample's about once in 16,000 times.
STANDARD_ERRORS = 4
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Expectation:
    """`step` is the one that carries it, from 1, or None for the scene's own table."""

    step: int | None
    fact: Fact
    spec: ExpectSpec

    def met_by(self, actual: float | None, samples: int = 0) -> bool:
        low, high = self.spec.low, self.spec.high
        if actual is None:
            return False
        if high is not None:
            return low - _ROUNDING <= actual <= high + _ROUNDING
        luck = STANDARD_ERRORS * sqrt(low * (1 - low) / samples) if samples else 0
        return abs(actual - low) <= TOLERANCE + luck


def expectations_of(stage: Stage) -> list[Expectation]:
    scenario = stage.scenario
    tables: list[tuple[int | None, tuple[ExpectSpec, ...]]] = [
        *enumerate((step.expect for step in scenario.step), 1),
        (None, scenario.expect),
    ]
    found: dict[tuple[int | None, Fact], Expectation] = {}
    for step, specs in tables:
        top = (stage.where(step) if step else Where(scenario.file)) / "expect"
        for spec in specs:
            where = top / ".".join(spec.keys)
            fact = _fact(stage, spec, where)
            if step and fact[0] == "metrics":
                where.refuse("metrics are about whole battles. Move them to [expect].")
            is_chance = fact[0] != "metrics" or METRICS[fact[1]].estimate is not average
            if is_chance and max(spec.low, spec.high or 0) > 1:
                where.refuse("a chance runs from 0 to 1. For 40%, write 0.4.")
            if (step, fact) in found:
                where.refuse("is given twice")
            found[step, fact] = Expectation(step, fact, spec)
    return list(found.values())


def _fact(stage: Stage, spec: ExpectSpec, where: Where) -> Fact:
    first, *rest = spec.keys
    name = where.choose(first, [*KINDS, "refused", "exact", "metrics"], "key")
    if name in KINDS:
        return spell(stage, name, rest, where)
    if name != "metrics":
        if rest:
            where.refuse(f"write {name} = VALUE")
        return (name,)
    if len(rest) not in (1, 2):
        where.refuse("write metrics.METRIC = [LOW, HIGH]")
    part = where.choose(rest[1], ("mean", "low", "high"), "key") if rest[1:] else "mean"
    return name, read_metric(stage.scenario, rest[0], METRICS, where), part
