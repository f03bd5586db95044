"""`compare` on several maps or at several levels of play: one comparison in many conditions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import TYPE_CHECKING, Any

from tactics.study.comparing.levels import unvaried
from tactics.study.comparing.orderings import Ordering, judged, limit_of
from tactics.study.comparing.stages import Stage
from tactics.study.execution.batch import Interrupted, Pool, Progress
from tactics.study.execution.jobs import play_flags
from tactics.study.execution.ledger import RANKED, Ledger, every_pair, less
from tactics.study.execution.provenance import ENGINE
from tactics.study.execution.shared_battles import Length, fill
from tactics.study.results import Document, Result, columns_of, drop_empty, rows_of
from tactics.study.survey import Exhibit

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Condition:
    """A map at the level of play that `settings` give. `results` are as `compare` gives them.

    `limit` is "floor" or "ceiling" if every ruleset is there. If its battles went just as in an
    earlier condition, it is `same_as` that, and is not judged again. `unvaried` are the enemies
    whom no level changes.
    """

    label: str
    scenario: str
    team: str
    objective: str
    guards: str | None
    intruders: str | None
    settings: dict[str, Any]
    unvaried: list[str]
    limit: str | None
    same_as: str | None
    results: list[Result] = field(repr=False)


@dataclass(frozen=True)
class Comparison(Document):
    """An ordering for each pair of rulesets. After Ctrl-C, none unless every batch was begun."""

    scenarios: list[str]
    rules: list[str]
    robust: bool
    seed: int
    engine: str
    orderings: list[Ordering] = field(repr=False)
    conditions: list[Condition] = field(repr=False)
    interrupted: bool = False

    def to_dict(self) -> dict[str, Any]:
        document = super().to_dict()
        drop_empty(document, *(each for part in document["conditions"] for each in part["results"]))
        return document

    def to_frame(self, *, units: bool = False, orderings: bool = False) -> "pandas.DataFrame":
        """A row for each condition and ruleset, and with `units` for each unit. With `orderings`,
        a row for each pair of rulesets and condition. Needs pandas."""
        import pandas

        names = ("scenario", "guards", "intruders", "limit")
        places = {
            each.label: {"condition": each.label} | {name: getattr(each, name) for name in names}
            for each in self.conditions
        }
        if orderings:
            return pandas.DataFrame(
                {"higher": each.higher, "lower": each.lower, "verdict": each.verdict}
                | places[lead.condition]
                | columns_of({"difference": lead.difference})
                | {"clear": lead.clear, "real": lead.real}
                for each in self.orderings
                for lead in each.leads
            )
        return pandas.DataFrame(
            places[each.label] | row
            for each in self.conditions
            for result in each.results
            for row in rows_of(result, units)
        )


def compare_across(
    pool: Pool,
    stages: Sequence[Stage],
    length: Length,
    seed: int,
    progress: Progress | None,
    exhibits: list[Exhibit] | None,
) -> Comparison:
    """The `exhibits` are of the first map as it was given."""
    width = len(stages[0].scenarios)
    spans = [range(n * width, (n + 1) * width) for n in range(len(stages))]
    ledger = Ledger(
        [scenario for stage in stages for scenario in stage.scenarios],
        (pair for span in spans for pair in every_pair(span)),
        RANKED,
    )
    labels = [stage.label for stage in stages for _ in range(width)]
    flags = [play_flags(None, stage.settings()) for stage in stages for _ in range(width)]
    try:
        surveys = fill(
            pool, ledger, length, seed, progress, labels, flags, surveying=exhibits is not None
        )
    except KeyboardInterrupt:
        known = _comparison(stages, spans, ledger, seed, interrupted=True)
        raise Interrupted(known if known.conditions else None) from None
    if exhibits is not None:
        span = next(span for stage, span in zip(stages, spans, strict=True) if not stage.settings())
        for n in span:
            scenario, result = ledger.variants[n], ledger.ranked(n, span)
            exhibits.append(Exhibit(result.rules, scenario, seed, result, surveys[n]))
    return _comparison(stages, spans, ledger, seed, interrupted=False)


def _comparison(
    stages: Sequence[Stage], spans: Sequence[range], ledger: Ledger, seed: int, *, interrupted: bool
) -> Comparison:
    conditions: list[Condition] = []
    for stage, span in zip(stages, spans, strict=True):
        if results := [ledger.ranked(n, span) for n in span if n in ledger.totals]:
            conditions.append(_condition(stage, results, conditions))
    rules = [scenario.rules.name for scenario in stages[0].scenarios]
    orderings = []
    if len(ledger.totals) == len(ledger.variants):
        counted = {
            c.label: span for c, span in zip(conditions, spans, strict=True) if not c.same_as
        }
        differences = {
            (rules[later], rules[earlier]): {
                label: ledger.paired(less(span[later], span[earlier]))["success"]
                for label, span in counted.items()
            }
            for earlier, later in combinations(range(len(rules)), 2)
        }
        orderings = judged(differences, [each.label for each in conditions if each.limit])
    maps = list(dict.fromkeys(stage.map for stage in stages))
    robust = stages[0].level is not None
    return Comparison(maps, rules, robust, seed, ENGINE, orderings, conditions, interrupted)


def _condition(stage: Stage, results: list[Result], earlier: Sequence[Condition]) -> Condition:
    scenario, level = stage.scenarios[0], stage.level
    assert scenario.objective
    twins = (c.label for c in earlier if c.scenario == stage.map and c.results == results)
    whole = len(results) == len(stage.scenarios)
    return Condition(
        label=stage.label,
        scenario=stage.map,
        team=scenario.objective.team,
        objective=scenario.objective.kind,
        guards=level.guards if level else None,
        intruders=level.intruders if level else None,
        settings=stage.settings(),
        unvaried=unvaried(scenario) if level else [],
        limit=limit_of([each.metrics["success"] for each in results]) if whole else None,
        same_as=next(twins, None),
        results=results,
    )
