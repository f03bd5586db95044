"""The check that any ruleset should pass, whoever wrote it."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from traceback import extract_tb
from typing import TYPE_CHECKING

from tactics.formats.parsing.errors import Where, described
from tactics.formats.specs.rules import RulesSource, RulesSpec, read_rules
from tactics.study.conformance import forecasts
from tactics.study.conformance.arenas import arena
from tactics.study.conformance.invariants import BrokenInvariantError
from tactics.study.conformance.random_play import RandomBattle
from tactics.study.exact.small_scenes import staged
from tactics.study.results import Document

if TYPE_CHECKING:
    import pandas

_BATTLES = 42
_REPLAYS = 12
_MOST_FAILURES = 3  # shown for each check
_LAST_ACTIONS = 6


@dataclass(frozen=True)
class Failure:
    """`reproduce` names the case. The cases are the same on every run."""

    problem: str
    reproduce: str


@dataclass(frozen=True)
class Check:
    name: str
    meaning: str
    cases: int
    failed: int
    failures: list[Failure]  # the first few


@dataclass(frozen=True)
class Conformance(Document):
    passed: bool
    rules: str
    checks: list[Check]

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each check, with its first failure. Needs pandas."""
        import pandas

        return pandas.DataFrame(
            {"rules": self.rules, "check": each.name, "meaning": each.meaning}
            | {"cases": each.cases, "failed": each.failed, "passed": not each.failed}
            | (vars(each.failures[0]) if each.failures else {"problem": None, "reproduce": None})
            for each in self.checks
        )


def conform(rules: RulesSource | RulesSpec) -> Conformance:
    """Check a ruleset, named as for `--rules`. An exception in one of its hooks is a failure."""
    spec = rules if isinstance(rules, RulesSpec) else read_rules(rules, Where("--rules"))
    checks = []
    for name, meaning, cases in (
        ("invariants", "Random legal play leaves every state sound", _invariants),
        ("twins", "Two battles with one seed agree", _twins),
        ("narration", "Narrating a battle does not change it", _narration),
        ("stateless", "The ruleset object keeps no battle's state", _stateless),
        ("forks", "A fork of a battle goes on as its parent would", _forks),
        ("forecasts", "Forecasts match the odds when played out", _forecasts),
    ):
        results = list(cases(spec))
        failures = [failure for failure in results if failure]
        checks.append(Check(name, meaning, len(results), len(failures), failures[:_MOST_FAILURES]))
    return Conformance(not any(check.failed for check in checks), spec.name, checks)


def _raised(error: Exception) -> str:
    if isinstance(error, BrokenInvariantError):
        return str(error)
    frame = extract_tb(error.__traceback__)[-1]
    return f"{described(error)} in {frame.name} ({frame.filename}, line {frame.lineno})"


def _failure(problem: str, number: int, battle: RandomBattle) -> Failure:
    last = "; ".join(battle.log[-_LAST_ACTIONS:]) or "setting up"
    return Failure(problem, f"random battle {number}, which ends: {last}")


def _fresh(rules: RulesSpec, number: int, narrated: bool = False) -> RandomBattle:
    return RandomBattle(
        staged(arena(rules, number)), number, (lambda event: None) if narrated else None
    )


def _invariants(rules: RulesSpec) -> Iterator[Failure | None]:
    for number in range(_BATTLES):
        battle = _fresh(rules, number)
        try:
            list(battle.play())
        except Exception as error:
            yield _failure(_raised(error), number, battle)
        else:
            yield None


def _differs(
    rules: RulesSpec, number: int, twin: RandomBattle, turns: Iterator[Hashable], problem: str
) -> Failure | None:
    """Whether the twin's `turns` differ from those of the same battle played plainly."""
    battle = _fresh(rules, number)
    try:
        plain = list(battle.turns())
        battle = twin
        if all(ours == theirs for ours, theirs in zip_longest(plain, turns)):
            return None
    except Exception as error:
        problem = _raised(error)
    return _failure(problem, number, battle)


def _twins(rules: RulesSpec) -> Iterator[Failure | None]:
    problem = "a second play differs: use only battle.dice, and keep nothing in a class or module"
    for number in range(_REPLAYS):
        twin = _fresh(rules, number)
        yield _differs(rules, number, twin, twin.turns(), problem)


def _narration(rules: RulesSpec) -> Iterator[Failure | None]:
    problem = "the narrated play differs: roll and change nothing under `if battle.narrating`"
    for number in range(_REPLAYS):
        twin = _fresh(rules, number, narrated=True)
        yield _differs(rules, number, twin, twin.turns(), problem)


def _stateless(rules: RulesSpec) -> Iterator[Failure | None]:
    problem = "other battles on the same ruleset object change this one: keep state in Notes"
    for number in range(_REPLAYS):
        encounter = staged(arena(rules, number))
        twin = RandomBattle(encounter, number)
        other = RandomBattle(encounter, number + _BATTLES)
        yield _differs(rules, number, twin, _taking_turns(twin, other), problem)


def _taking_turns(battle: RandomBattle, other: RandomBattle) -> Iterator[Hashable]:
    others = other.turns()
    next(others, None)
    for state in battle.turns():
        yield state
        next(others, None)


def _forks(rules: RulesSpec) -> Iterator[Failure | None]:
    problem = "a fork goes on differently: keep state in Notes, and not in a table keyed by units"
    for number in range(_REPLAYS):
        twin = _fresh(rules, number)
        yield _differs(rules, number, twin, twin.turns(forking=True), problem)


def _forecasts(rules: RulesSpec) -> Iterator[Failure | None]:
    untested = {"stay_chance", "pass_chance"}
    for situation in forecasts.situations(rules.build().house_options.earshot):
        try:
            comparisons = list(forecasts.compare(rules, situation))
        except Exception as error:
            untested.clear()
            yield Failure(_raised(error), str(situation))
            continue
        for one in comparisons:
            untested.discard(one.forecast)
            problem = f"{one.forecast} comes to {one.expected:.2%}, but play gives {one.played:.2%}"
            yield None if one.agrees() else Failure(problem, str(situation))
    if untested:
        yield Failure(
            "pass_chance is never certain for a hider, so no step could be compared",
            "any hider in fog, out of the guard's sight and earshot",
        )
