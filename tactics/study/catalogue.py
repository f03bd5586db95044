"""The functions behind `tactics list` and `tactics rules`. They return what `--json` prints."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from tactics.ai.script.conditions import CONDITIONS
from tactics.ai.script.runner import BEHAVIOURS
from tactics.ai.weights import WEIGHTS
from tactics.formats.parsing import versions
from tactics.formats.parsing.bundled import Kind, bundled
from tactics.formats.parsing.errors import Where
from tactics.formats.specs.creature import read_creature
from tactics.formats.specs.rules import RulesSource, RulesSpec, all_rules, read_rules
from tactics.formats.specs.scenario import read_scenario
from tactics.formats.specs.script import read_script

Entry = dict[str, Any]

_SECTIONS: dict[str, Callable[[], list[Entry]]] = {
    "scenarios": lambda: _files("scenario", read_scenario),
    "rulesets": lambda: [_ruleset(rules) for rules in all_rules()],
    "agents": lambda: _files("agent", read_script),
    "creatures": lambda: _files("creature", read_creature),
    "behaviours": lambda: _words(BEHAVIOURS),
    "conditions": lambda: _words(CONDITIONS),
    "weights": lambda: [
        {"name": name, "description": w.meaning, "default": w.default, "low": w.low, "high": w.high}
        for name, w in WEIGHTS.items()
    ],
}
_BUNDLED = ("scenarios", "rulesets", "agents", "creatures")


def catalogue(section: str | None = None) -> dict[str, Any]:
    """What is bundled, or one section: those, or a script's behaviours, conditions or weights."""
    sections = [Where("").choose(section, _SECTIONS, "list")] if section else _BUNDLED
    return {"format": versions.RESULTS} | {name: _SECTIONS[name]() for name in sections}


def describe_rules(name: RulesSource) -> dict[str, Any]:
    """A ruleset and its options. A `reading` is ours, where the author's text leaves it open.

    An option with `borrowed_from` is another ruleset's rule. The rest are the author's word.
    `value` differs from `default` where a house rule changes it.
    """
    rules = read_rules(name, Where(""))
    options = [
        {
            "name": option.name,
            "default": option.default,
            "value": option.value,
            "meaning": option.meaning,
            "reading": option.reading,
            "borrowed_from": option.borrowed or None,
            "rivals": list(option.rivals),
            "choices": list(option.choices),
        }
        for option in rules.declared().values()
    ]
    return {"format": versions.RESULTS, **_ruleset(rules), "options": options}


def _files(kind: Kind, read: Callable[[Path], Any]) -> list[Entry]:
    return [
        {"name": name, "description": read(path).description, "file": str(path)}
        for name, path in bundled(kind).items()
    ]


def _words(meanings: Mapping[str, str]) -> list[Entry]:
    return [{"name": name, "description": meaning} for name, meaning in meanings.items()]


def _ruleset(rules: RulesSpec) -> Entry:
    built = rules.build()
    return {
        "name": rules.name,
        "family": built.family,
        "extends": rules.base or None,
        "description": rules.description or built.summary,
        "credit": built.credit,
    }
