"""The tables of `list` and `rules`."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.padding import Padding

from tactics.engine.model.house import HOUSE_OPTIONS
from tactics.report.terminal.console import plain, table
from tactics.report.wording import spelt


def listing(catalogue: dict[str, Any]) -> Iterator[RenderableType]:
    sections = [name for name in catalogue if name != "format"]
    for section in sections:
        if section != sections[0]:
            yield ""
        rows = ((entry["name"], _about(entry)) for entry in catalogue[section])
        yield table((section.capitalize(), ""), rows, labels=2)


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
    yield Padding(plain(option["meaning"] + choices), (0, 0, 0, 4), expand=False)
