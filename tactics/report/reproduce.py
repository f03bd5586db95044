"""The command line that does what a call from Python did."""

from collections.abc import Iterator, Mapping
from itertools import product
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from tactics.formats.parsing.bundled import bundled
from tactics.formats.parsing.typing_out import toml_value
from tactics.formats.specs.scenario import Scenario
from tactics.formats.specs.settings import parse_value, sets_an_option, variants
from tactics.rules.catalogue import PARTS
from tactics.rules.parts.part import name_of
from tactics.study.arguments import listed, read_source
from tactics.study.results import Tuning

_WITHOUT_EFFECT = ("jobs", "progress", "resume", "scheduler")
_FLAGS = {"battles": "-n", "agents": "--agent", "settings": "--set"}


def command_words(command: str, arguments: Mapping[str, Any]) -> list[str]:
    (_, scenarios), *options = arguments.items()
    words = ["tactics", command, *_names(scenarios)]
    for name, value in options:
        required = command == "tune" and name == "out" and value is None
        words += option_words(name, "tuned.toml" if required else value)
    return words


def as_before_tuning(tuning: Tuning, arguments: Mapping[str, Any]) -> Mapping[str, Any]:
    """If it wrote over a script that it started from, settings bring the old weights back."""
    agents, settings = (arguments[name] or {} for name in ("agents", "settings"))
    plain = {key: value for key, value in settings.items() if not sets_an_option(key)}
    now: dict[tuple[str, str], float] = {}
    for source in listed(arguments["scenarios"]):
        scenario = read_source(source.file if isinstance(source, Scenario) else source)
        for unit in variants(scenario, [scenario.rules], agents, plain)[0].units:
            weights = unit.agent.weights if unit.agent else ()
            now |= {(unit.id, each.name): each.value for each in weights}
    restored = {
        f"agent.{unit}.{name}": was
        for side in tuning.sides
        for script in side.scripts
        for unit, (name, was) in product(script.units, script.before.items())
        if now.get((unit, name), was) != was
    }
    return {**arguments, "settings": {**settings, **restored}}


def changes_made(arguments: Mapping[str, Any]) -> Iterator[str]:
    """One sentence or none, since a page is read apart from its command."""
    agents, settings = (arguments.get(name) or {} for name in ("agents", "settings"))
    made = [f"{who} played by {_name(script)}" for who, script in agents.items()]
    made += [f"{key} = {_setting(value)}" for key, value in settings.items()]
    if made:
        yield f"Changed from the scenario's file: {'; '.join(made)}."


def option_words(name: str, value: Any) -> Iterator[str]:
    flag = _FLAGS.get(name, f"--{name}")
    if name in _WITHOUT_EFFECT or value is None or value is False:
        return
    if value is True:
        yield flag
    elif name == "vary":
        for key, values in value.items():
            spelt = values if isinstance(values, str) else ",".join(map(_toml, values))
            yield from (flag, f"{key}={spelt}")
    elif isinstance(value, Mapping):
        for key, entry in value.items():
            yield from (flag, f"{key}={_setting(entry) if name == 'settings' else _name(entry)}")
    elif spelt := ",".join(_names(value)):
        yield from (flag, spelt)


def _setting(value: Any) -> str:
    is_bare = isinstance(value, type) or (isinstance(value, str) and parse_value(value) == value)
    return _name(value) if is_bare else _toml(value)


def _names(given: Any) -> list[str]:
    return list(map(_name, given if isinstance(given, (list, tuple)) else [given]))


def _name(source: Any) -> str:
    if isinstance(source, Scenario):
        names = {path: name for name, path in bundled("scenario").items()}
        return names.get(Path(source.file), source.file)
    if isinstance(source, type):
        return name_of(source) if source in PARTS.values() else f"FILE.py:{source.__name__}"
    return fspath(source) if isinstance(source, PathLike) else str(source)


def _toml(value: Any) -> str:
    """A class, alone or in a list, goes by its name."""
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_toml, value))}]"
    return toml_value(_name(value) if isinstance(value, type) else value)
