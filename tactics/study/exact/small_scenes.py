"""Small built-in scenes, drawn in code."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from tactics.engine.agent import Agent
from tactics.engine.encounter import Encounter
from tactics.engine.model.cast import Role
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.schema import convert, revise
from tactics.formats.specs.creature import CreatureSpec
from tactics.formats.specs.rules import RulesSpec
from tactics.formats.specs.scenario import Scenario, UnitSpec

_WHERE = Where("built-in scene")


def drawn(
    rules: RulesSpec, chart: Mapping[str, Any], cast: Mapping[str, Mapping[str, Any]]
) -> Scenario:
    """`cast` maps letters on the grid to creatures' fields. R and S intrude; the others guard."""
    units = []
    for letter, fields in cast.items():
        team = "intruders" if letter in "RS" else "guards"
        creature = revise(CreatureSpec(letter), dict(fields), _WHERE)
        unit = {"id": letter, "team": team, "at": letter}
        units.append(convert(unit, _WHERE, UnitSpec, creature=creature))
    scenario = convert({"map": dict(chart)}, _WHERE, Scenario, file=_WHERE.source)
    return replace(scenario, units=tuple(units), rules=rules)


def staged(scenario: Scenario, *agents: Callable[[], Agent]) -> Encounter:
    """An encounter with a ruleset object that no battle has used, and these agents in order."""
    built = build_encounter(scenario)
    cast = list(built.cast)
    for number, agent in enumerate(agents):
        role = cast[number]
        cast[number] = Role(role.id, role.team, role.creature, role.start, agent=agent)
    return Encounter(built.board, scenario.rules.build(), cast, None, built.max_rounds)
