"""The levels of play of `compare --robust`. Each is a few settings on top of the user's own."""

from dataclasses import dataclass
from itertools import product
from typing import Any

from tactics.formats.specs.scenario import Scenario, UnitSpec
from tactics.formats.specs.settings import variants

Settings = dict[str, Any]

AS_WRITTEN = "as written"
_ROUTINES = ("patrol", "keep-post")  # the behaviours that heed search_every


@dataclass(frozen=True)
class Level:
    guards: str
    intruders: str
    settings: Settings


def levels_of(scenario: Scenario) -> list[Level]:
    """No two are the same, and one has no settings: the scenario as it was given."""
    return [
        Level(guards, intruders, theirs | ours)
        for (guards, theirs), (intruders, ours) in product(
            levels_of_guards(scenario).items(),
            levels_of_intruders(scenario).items(),
        )
    ]


def levels_of_guards(scenario: Scenario) -> dict[str, Settings]:
    return _distinct(scenario, _guards(scenario))


def levels_of_intruders(scenario: Scenario) -> dict[str, Settings]:
    return _distinct(scenario, _intruders(scenario))


def unvaried(scenario: Scenario) -> list[str]:
    """The enemies who play alike at every level, since they have no routine of searching."""
    return [unit.id for unit in _side(scenario, ours=False) if not _has_routine(unit)]


def _guards(scenario: Scenario) -> dict[str, Settings]:
    ids = [unit.id for unit in _side(scenario, ours=False) if _has_routine(unit)]
    if not ids:
        return {AS_WRITTEN: {}}
    keys = [f"agent.{each}.search_every" for each in ids]
    return {"lax": dict.fromkeys(keys, 0), AS_WRITTEN: {}, "vigilant": dict.fromkeys(keys, 1)}


def _intruders(scenario: Scenario) -> dict[str, Settings]:
    assert scenario.objective
    careless = {f"unit.{unit.id}.agent": "careless" for unit in _side(scenario, ours=True)}
    cased = {"objective.knows": "patrols"}
    if scenario.objective.knows == "map":
        return {"careless": careless, AS_WRITTEN: {}, "cased": cased}
    uncased = {"objective.knows": "map"}
    return {"careless": careless | uncased, "uncased": uncased, "cased": cased}


def _distinct(scenario: Scenario, levels: dict[str, Settings]) -> dict[str, Settings]:
    """A level that changes nothing takes the place of the scenario as written."""
    made = {
        name: variants(scenario, [scenario.rules], {}, each)[0] for name, each in levels.items()
    }
    kept: dict[Scenario, str] = {}
    for name in sorted(levels, key=lambda name: name == AS_WRITTEN):
        kept.setdefault(made[name], name)
    return {
        name: {} if made[name] == scenario else settings
        for name, settings in levels.items()
        if name in kept.values()
    }


def _side(scenario: Scenario, *, ours: bool) -> list[UnitSpec]:
    return [unit for unit in scenario.units if scenario.intrudes(unit) == ours]


def _has_routine(unit: UnitSpec) -> bool:
    """A Python agent has no weights."""
    return unit.agent is not None and any(rule.do in _ROUTINES for rule in unit.agent.priority)
