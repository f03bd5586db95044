"""Changes to a scenario from outside its file: `--rules`, `--agent` and `--set`."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tactics.engine.model.house import HOUSE_OPTIONS
from tactics.engine.model.mix import MixError
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, fold, shown, suggestion
from tactics.formats.parsing.python_classes import Code, blamed
from tactics.formats.parsing.schema import label, revise
from tactics.formats.parsing.thousands import decimal
from tactics.formats.specs.absentees import without_absentees
from tactics.formats.specs.map import alter_map, revise_map
from tactics.formats.specs.mix import MIX_KEYS, MixSpec, read_mix
from tactics.formats.specs.rules import RulesSpec
from tactics.formats.specs.scenario import CastReader, Scenario, UnitSpec
from tactics.formats.specs.script import AgentSource, ScriptSpec, read_agent

_EXAMPLES = "For example: unit.rogue.stealth=9, or rules.earshot=60."
_SECTIONS = ("rules", "house", "unit", "agent", "map", "door", "lamp", "objective", "max_rounds")


def parse_value(written: str) -> Any:
    """A value typed on the command line: TOML, in which a lone word needs no quotes."""
    try:
        return tomllib.loads(f"value = {written}", parse_float=decimal)["value"]
    except (ValueError, RecursionError):
        return written


def sets_an_option(key: str) -> bool:
    return fold(key.partition(".")[0]) in ("rules", "house")


def variants(
    scenario: Scenario,
    rulesets: Sequence[RulesSpec],
    agents: Mapping[str, AgentSource],
    settings: Mapping[str, Any],
) -> list[Scenario]:
    """The changed scenario under each ruleset. Paths count from the working directory."""
    cast = CastReader(Path())
    if house := scenario.rules.house:
        rulesets = [rules.in_house(house, Where(scenario.file) / "house") for rules in rulesets]
    for who, name in agents.items():
        where = Where(f"--agent {who}")
        scenario = _give_script(scenario, who, read_agent(name, where), where)

    mixing = _mixing_keys(rulesets, settings)
    if mixing:
        places = {name: Where(f"--set {key}") for key, name in mixing.items()}
        rulesets = _mix(rulesets, {name: settings[key] for key, name in mixing.items()}, places)

    for key, value in settings.items():
        if key in mixing:
            continue
        where = Where(f"--set {key}")
        section, _, rest = key.partition(".")
        if fold(section) not in map(fold, _SECTIONS):
            advice = f"{suggestion(section, _SECTIONS)} {_EXAMPLES}"
            where.refuse(f"unknown setting {shown(section)}. {advice}")
        match where.choose(section, _SECTIONS, "setting"):
            case "rules":
                rulesets = _set_option(rulesets, rest, value, where)
            case "house":
                option = where.choose(rest, HOUSE_OPTIONS, "rule of the house")
                rulesets = _set_option(rulesets, option, value, where)
            case "unit" if isinstance(value, dict) and "." not in rest:
                scenario = _add_unit(scenario, cast, rest, value, where)
            case "unit":
                scenario = _set_unit(scenario, cast, rest, value, where)
            case "agent":
                scenario = _set_weight(scenario, rest, value, where)
            case "map":
                changed = revise_map(scenario.map, {rest: value}, Path(), where)
                scenario = replace(scenario, map=changed)
            case "door" | "lamp" as kind:
                scenario = replace(scenario, map=alter_map(scenario.map, kind, rest, value, where))
            case "objective" if scenario.objective:
                objective = revise(scenario.objective, {rest: value}, where)
                scenario = replace(scenario, objective=objective)
            case "objective":
                where.refuse("the scenario has no [objective] to change")
            case _:
                scenario = revise(scenario, {key: value}, where)
    cast.warn()
    scenario = without_absentees(scenario)
    return [replace(scenario, rules=rules) for rules in rulesets]


def _mixing_keys(rulesets: Sequence[RulesSpec], settings: Mapping[str, Any]) -> dict[str, str]:
    """Those that change the parts. They go together, and first, as they decide the options."""
    found = {}
    for key in settings:
        section, _, name = map(fold, key.partition("."))
        if section == "rules" and name in MIX_KEYS and all(name in r.mix_keys() for r in rulesets):
            found[key] = name
    return found


def _mix(
    rulesets: Sequence[RulesSpec], fields: Mapping[str, Any], places: Mapping[str, Where]
) -> list[RulesSpec]:
    """Changes the rulesets that allow it; at least one must. Each loses the parts that it has."""
    listed = [name for rules in rulesets for name in rules.parts()]
    mix = read_mix(fields, places, listed)
    where = Where(" ".join(place.source for place in places.values()))
    changed, refusals = [], []
    for rules in rulesets:
        lost = tuple(name for name in mix.removed if name in rules.parts() or name not in listed)
        outcome = _tried(rules, replace(mix, removed=lost), where)
        if isinstance(outcome, MixError):
            refusals.append((rules.name, outcome))
        changed.append(rules if isinstance(outcome, MixError) else outcome)
    for name, refusal in refusals:
        if len(refusals) == len(rulesets):
            where.refuse(f"under {name}, {refusal}")
        where.warn(f"{name} is left as it is: {refusal}")
    return changed


def _tried(rules: RulesSpec, mix: MixSpec, where: Where) -> RulesSpec | MixError:
    codes = [part for part in mix.added if isinstance(part, Code)]
    blame = blamed(codes[0].file or codes[0].name, where, codes[0].file) if codes else nullcontext()
    with blame:
        try:
            return rules.mixed(mix)
        except MixError as error:
            return error


def _set_option(
    rulesets: Sequence[RulesSpec], name: str, value: Any, where: Where
) -> list[RulesSpec]:
    """Changes the rulesets that have this option; at least one must."""
    known = dict.fromkeys(option for rules in rulesets for option in (*rules.settable(), *MIX_KEYS))
    owner = rulesets[0].name if len(rulesets) == 1 else "ruleset"
    option = where.choose(name, known, f"{owner} option")
    return [
        rules.with_option(option, value, where) if option in rules.settable() else rules
        for rules in rulesets
    ]


def _give_script(scenario: Scenario, who: str, script: ScriptSpec, where: Where) -> Scenario:
    return _change_units(scenario, who, lambda unit: replace(unit, agent=script), where)


def _add_unit(
    scenario: Scenario, cast: CastReader, name: str, keys: dict[str, Any], where: Where
) -> Scenario:
    """With `like`, it has that unit's team, stat block, script and keys."""
    units = {unit.id: unit for unit in scenario.units}
    if fold(name) in map(fold, units):
        where.refuse(f"there is such a unit already. To change it, write unit.{name}.FIELD=VALUE.")
    if len(units) >= limits.UNITS:
        where.refuse(f"the limit is {limits.UNITS} units")
    fields = {fold(key): value for key, value in keys.items()} | {"id": name}
    if "like" not in fields:
        return replace(scenario, units=(*scenario.units, cast.unit(fields, where)))
    like = units[where.choose(label(fields.pop("like"), where / "like"), units, "unit")]
    if "at" not in fields:
        where.refuse('"at" is missing')
    copy = UnitSpec(name, like.team, like.at, like.creature, like.agent, keys=like.keys)
    return replace(scenario, units=(*scenario.units, cast.revise(copy, fields, where)))


def _set_unit(scenario: Scenario, cast: CastReader, key: str, value: Any, where: Where) -> Scenario:
    match = re.fullmatch(r"(?i)(.+?)\.(?:(senses|saves)\.)?([^.]+)", key)
    if not match:
        where.refuse("write unit.ID-OR-TEAM.FIELD, as in unit.rogue.stealth=9")
    who, table, field = match.groups()

    def change(unit: UnitSpec) -> UnitSpec:
        if not table:
            return cast.revise(unit, {field: value}, where)
        revised = revise(getattr(unit.creature, fold(table)), {field: value}, where)
        return replace(unit, creature=replace(unit.creature, **{fold(table): revised}))

    return _change_units(scenario, who, change, where)


def _set_weight(scenario: Scenario, key: str, value: Any, where: Where) -> Scenario:
    who, _, weight = key.rpartition(".")
    if not who:
        where.refuse("write agent.UNIT-OR-TEAM.WEIGHT, as in agent.guards.search_every=2")

    def change(unit: UnitSpec) -> UnitSpec:
        if unit.agent is None:
            where.refuse(f"{unit.id} has no agent")
        return replace(unit, agent=unit.agent.with_weight(weight, value, where))

    return _change_units(scenario, who, change, where)


def _change_units(
    scenario: Scenario, who: str, change: Callable[[UnitSpec], UnitSpec], where: Where
) -> Scenario:
    """`who` is a unit's id or, failing that, a team."""
    ids = [unit.id for unit in scenario.units]
    names = dict.fromkeys(ids + [unit.team for unit in scenario.units])
    who = fold(where.choose(who, names, "unit or team"))
    is_id = who in map(fold, ids)
    units = tuple(
        change(unit) if fold(unit.id if is_id else unit.team) == who else unit
        for unit in scenario.units
    )
    return replace(scenario, units=units)
