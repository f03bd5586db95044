"""Writes scenario number N."""

from pathlib import Path

from benchmarks.random_scenarios.cast import Cast
from benchmarks.random_scenarios.files import Folder, toml
from benchmarks.random_scenarios.house_rules import choose_house, choose_rules, revises_spells
from benchmarks.random_scenarios.luck import EXTREMES, Luck
from benchmarks.random_scenarios.maps import draw_map
from tactics.formats.parsing import limits, versions


def write_scenario(number: int, path: Path) -> Path:
    """Into the folder at `path`, with the files that it names."""
    folder, luck = Folder(path), Luck(number, "scenario")
    ground = draw_map(Luck(number, "map"), folder)
    rules = choose_rules(Luck(number, "rules"), folder)
    cast = Cast(number, ground, folder, revises_spells(rules, folder))
    scenario = {
        "format": versions.SCENARIO,
        "name": f"Random {number}",
        "description": f"At their limits: {', '.join(sorted(luck.extremes)) or 'none'}",
        "rules": rules,
        "max_rounds": _rounds(luck, number, len(cast.units)),
        "house": choose_house(Luck(number, "house")),
        "map": ground.table(),
        "objective": cast.objective,
        "unit": cast.units,
    }
    return path / folder.write("scenario.toml", toml(scenario))


def _rounds(luck: Luck, number: int, units: int) -> int | None:
    if luck.extremes & {"crowd", "most units"}:
        return max(1, 160 // units)
    if luck.extremes & {"speed", "vast map"}:
        return luck.randint(2, 12)
    if "rounds" in luck.extremes and luck.extremes.isdisjoint(("long map", "lists", "weights")):
        return (1, 300, 1000, limits.ROUNDS)[number // (2 * len(EXTREMES)) % 4]  # each in turn
    return luck.choice((5, 15, 20, 30, 30, 50, None))
