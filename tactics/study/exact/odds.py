"""The function behind `tactics odds SCENE`."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, cast

from tactics.engine.dice.rolling import DiceError
from tactics.formats.building.stage import Stage
from tactics.formats.parsing import versions
from tactics.formats.specs.rules import RulesSource
from tactics.formats.specs.script import AgentSource
from tactics.formats.specs.settings import variants
from tactics.study.arguments import Source, loaded, one_ruleset, read_seed
from tactics.study.defaults import SEED
from tactics.study.exact import outcomes
from tactics.study.exact.expectations import expectations_of
from tactics.study.exact.facts import KINDS, Fact, finder
from tactics.study.exact.outcomes import REFUSED
from tactics.study.statistics.intervals import Estimate

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Odds:
    """`chances` holds each fact under its keys in the JSON, as in ("hidden", "rogue")."""

    scenario: str
    rules: str
    steps: int
    exact: bool
    samples: int
    chances: dict[Fact, float] = field(repr=False)

    def interval(self, fact: Fact) -> Estimate:
        """95%, and of no width when the odds are exact."""
        return outcomes.interval(self.chances.get(fact, 0.0), self.samples)

    def to_dict(self) -> dict[str, Any]:
        document = {"format": versions.RESULTS, "rules": self.rules, "exact": self.exact}
        document |= self._nested(self.chances.__getitem__)
        if not self.exact:
            intervals = self._nested(lambda fact: [(i := self.interval(fact)).low, i.high])
            document |= {"samples": self.samples, "intervals": intervals}
        return document

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each fact. Needs pandas."""
        import pandas

        rows = [
            (".".join(fact), chance, (i := self.interval(fact)).low, i.high)
            for fact, chance in self.chances.items()
        ]
        return pandas.DataFrame(rows, columns=["fact", "chance", "low", "high"])

    def _nested(self, value: Callable[[Fact], object]) -> dict[str, Any]:
        tree: dict[str, Any] = {"refused": None} | {name: {} for name in KINDS}
        for fact in self.chances:
            branch = tree
            for key in fact[:-1]:
                branch = branch.setdefault(key, {})
            branch[fact[-1]] = value(fact)
        return tree


def odds(
    scene: Source,
    *,
    seed: int = SEED,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Odds:
    """The chances after a scene's steps. Only a scene too large to follow exactly uses `seed`."""
    scenario = loaded(scene)
    ruleset = one_ruleset(rules, scenario)
    stage = Stage(variants(scenario, [ruleset], agents or {}, settings or {})[0])
    expected = [each.fact for each in expectations_of(stage) if each.fact[0] in KINDS]
    followed = follow(stage, expected, read_seed(seed))

    of_units = ("hidden", "hurt", "down")
    always = [REFUSED, *((name, unit) for name in of_units for unit in stage.ids), *expected]
    chances = dict.fromkeys(always, 0.0) | chances_after(followed, len(stage.steps))
    kinds = ["refused", *KINDS]
    ranks = {unit: n for n, unit in enumerate(stage.ids)}

    def place(fact: Fact) -> tuple[object, ...]:
        order = KINDS[fact[0]].order if fact != REFUSED else ()
        level = order.index(fact[-1]) if order else 0
        who = fact[1:-1] if order else fact[1:]
        return kinds.index(fact[0]), [(ranks.get(key, -1), len(key), key) for key in who], level

    return Odds(
        stage.scenario.name,
        stage.scenario.rules.name,
        len(stage.steps),
        followed.exact,
        followed.samples,
        {fact: chances[fact] for fact in sorted(chances, key=place)},
    )


def chances_after(followed: outcomes.Chances, step: int) -> dict[Fact, float]:
    return cast("dict[Fact, float]", followed.after[step])


def follow(stage: Stage, expected: Collection[Fact], seed: int) -> outcomes.Chances:
    try:
        return outcomes.follow(stage.encounter, stage.steps, finder(stage, expected), seed=seed)
    except DiceError as error:
        (stage.where(_step_that_fixed(stage, error, seed)) / "dice").refuse(str(error))


def _step_that_fixed(stage: Stage, error: DiceError, seed: int) -> int:
    def fails(count: int) -> bool:
        try:
            outcomes.follow(stage.encounter, stage.steps[:count], lambda _: (), seed=seed)
        except DiceError:
            return True
        return False

    rolled_in = bisect_left(range(len(stage.steps)), True, key=fails)
    # A Hide that only declares an intent keeps its dice for a later step.
    face = int(str(error).split()[-1])
    fixers = [n for n, step in enumerate(stage.steps[:rolled_in], 1) if face in step.dice]
    return max(fixers, default=rolled_in)
