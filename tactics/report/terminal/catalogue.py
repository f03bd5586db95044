"""The tables of `list` and `rules`."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from rich.console import RenderableType

from tactics.engine.model.house import HOUSE_OPTIONS
from tactics.report.terminal.console import indented, plain, table
from tactics.report.wording import spelt


def listing(catalogue: dict[str, Any]) -> Iterator[RenderableType]:
    sections = [name for name in catalogue if name != "format"]
    for section in sections:
        if section != sections[0]:
            yield ""
        if section == "parts":
            yield from _parts(catalogue[section])
            continue
        rows = {entry["name"]: _about(entry) for entry in catalogue[section]}
        if section == "creatures":
            rows = _by_class(rows)
        yield table((section.capitalize(), ""), rows.items(), labels=2)


def _by_class(creatures: dict[str, str]) -> dict[str, str]:
    """Those named for a level, as rogue-5 is, go in the row of the plain name."""
    levels: dict[str, list[str]] = {name: [] for name in sorted(creatures)}
    for name in creatures:
        plain_name, _, level = name.rpartition("-")
        if level.isdigit() and plain_name in creatures:
            levels[plain_name].append(name)
            del levels[name]
    return {
        name: creatures[name] + f". By level: {', '.join(others)}" * bool(others)
        for name, others in levels.items()
    }


def _parts(parts: list[dict[str, Any]]) -> Iterator[RenderableType]:
    for slot, alike in groupby(parts, itemgetter("slot")):
        yield plain(f"One part says {slot}" if slot else "Any number of these", "bold underline")
        for part in alike:
            users = ", ".join(part["rulesets"]) or "no bundled ruleset, by default"
            needs = f" Needs {' or '.join(part['needs'])}." if part["needs"] else ""
            yield plain(part["name"], "bold") + f"  (in {users})"
            yield indented(f"{part['description']}.{needs}", 4)
        yield ""
    yield plain('A house rule mixes them: add = ["sense-radius"], or remove = ["slow-pace"].')
    yield plain("One that fills a slot replaces the one there.")


def _about(entry: dict[str, Any]) -> str:
    if "family" in entry:
        return "{description} ({family} family)".format_map(entry)
    if "default" in entry:
        return "{description} ({default:g}; from {low:g} to {high:g})".format_map(entry)
    return str(entry["description"])


def ruleset(rules: dict[str, Any]) -> Iterator[RenderableType]:
    yield plain("{name} ({family} family)".format_map(rules), "bold")
    yield plain(rules["description"])
    yield plain(f"Extends {rules['extends']}: " * bool(rules["extends"]) + rules["credit"])
    yield ""
    rows = ((p["name"] + " (added)" * p["added"], p["description"]) for p in rules["parts"])
    yield table(("Parts", ""), rows, labels=2)
    if rules["removed"]:
        yield plain(f"Taken out: {', '.join(rules['removed'])}.")
    for option in rules["options"]:
        if option["name"] not in HOUSE_OPTIONS:
            yield from _option(option, rules["extends"])
    yield ""
    yield plain("Rules of the house, which a scenario can set in its [house] table", "underline")
    for option in rules["options"]:
        if option["name"] in HOUSE_OPTIONS:
            yield from _option(option, rules["extends"])
    yield ""
    yield plain("Change one with --set rules.OPTION=VALUE. Distances are in feet.")
    yield plain('A house rule is a file: extends = "RULESET", then its options, words in quotes.')
    yield plain("It can also add or remove parts (tactics list parts), or take another combat.")


def _option(option: dict[str, Any], extends: str | None) -> Iterator[RenderableType]:
    source = "the author's word"
    if option["reading"]:
        rivals = [spelt(rival) for rival in option["rivals"]]
        source = f"our reading; {'rival' if len(rivals) == 1 else 'rivals'}: {', '.join(rivals)}"
    elif option["borrowed_from"]:
        source = f"borrowed from {option['borrowed_from']}"
    if option["value"] != option["default"]:
        source = f"house rule; {extends} has {spelt(option['default'])}"
    yield ""
    yield plain(f"{option['name']} = {spelt(option['value'])}", "bold") + f"  ({source})"
    choices = f". One of: {', '.join(option['choices'])}" if option["choices"] else ""
    yield indented(option["meaning"] + choices, 4)
