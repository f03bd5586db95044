"""The functions behind `tactics list` and `tactics rules`. They return what `--json` prints."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tactics.ai.script.behaviours import BEHAVIOURS
from tactics.ai.script.conditions import CONDITIONS
from tactics.ai.weights import WEIGHTS
from tactics.formats.parsing import versions
from tactics.formats.parsing.bundled import Kind, bundled
from tactics.formats.parsing.errors import Where
from tactics.formats.specs.creature import read_creature
from tactics.formats.specs.mix import MixSpec
from tactics.formats.specs.rules import RulesSource, RulesSpec, all_rules, read_rules
from tactics.formats.specs.scenario import read_scenario
from tactics.formats.specs.script import read_script
from tactics.formats.specs.spell import read_spell
from tactics.rules.catalogue import PARTS
from tactics.rules.mixing import slot_of
from tactics.rules.parts.part import Part, is_clause, name_of

if TYPE_CHECKING:
    import pandas

Entry = dict[str, Any]

_SECTIONS: dict[str, Callable[[], list[Entry]]] = {
    "scenarios": lambda: _files("scenario", read_scenario),
    "rulesets": lambda: [_ruleset(rules) for rules in all_rules()],
    "parts": lambda: _parts(),
    "agents": lambda: _files("agent", read_script),
    "creatures": lambda: _files("creature", read_creature),
    "spells": lambda: _files("spell", read_spell),
    "behaviours": lambda: _words(BEHAVIOURS),
    "conditions": lambda: _words(CONDITIONS),
    "weights": lambda: [
        {"name": name, "description": w.meaning, "default": w.default, "low": w.low, "high": w.high}
        for name, w in WEIGHTS.items()
    ],
}
_BUNDLED = ("scenarios", "rulesets", "agents", "creatures", "spells")


class Catalogue(dict[str, Any]):
    """A list of entries for each section."""

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each entry, with its section. Needs pandas."""
        import pandas

        return pandas.DataFrame(
            {"section": section} | entry
            for section in self
            if section in _SECTIONS
            for entry in self[section]
        )


class Description(dict[str, Any]):
    """A ruleset, with its parts and its options."""

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each option. Needs pandas."""
        import pandas

        return pandas.DataFrame({"rules": self["name"]} | option for option in self["options"])


def catalogue(section: str | None = None) -> Catalogue:
    """What is bundled, or one section: those, parts, behaviours, conditions or weights."""
    sections = [Where("").choose(section, _SECTIONS, "list")] if section else _BUNDLED
    return Catalogue(format=versions.RESULTS, **{name: _SECTIONS[name]() for name in sections})


def describe_rules(name: RulesSource) -> Description:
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
    own = replace(rules, mix=MixSpec(), options=()).build().parts_in_play
    kinds = list(filter(is_clause, rules.build().parts_in_play))
    parts = [_part(kind) | {"added": kind not in own} for kind in kinds]
    removed = [name_of(kind) for kind in own if is_clause(kind) and kind not in kinds]
    described = {"parts": parts, "removed": removed, "options": options}
    return Description(format=versions.RESULTS, **_ruleset(rules), **described)


def _parts() -> list[Entry]:
    played = {rules.name: rules.build().parts_in_play for rules in all_rules()}
    return [
        _part(kind) | {"rulesets": [name for name, kinds in played.items() if kind in kinds]}
        for kind in PARTS.values()
    ]


def _part(kind: type[Part]) -> Entry:
    written = (vars(kind).get("__doc__") or "").strip().partition("\n")[0].rstrip(".")
    return {
        "name": name_of(kind),
        "description": kind.meaning or written,
        "slot": slot_of(kind) or None,
        "needs": list(kind.needs),
    }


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
        "family": built.combat_system.name,
        "extends": rules.base or None,
        "description": rules.description or built.summary,
        "credit": built.credit,
    }
