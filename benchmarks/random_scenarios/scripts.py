"""A unit's agent: a bundled script, a changed one, or one made from nothing."""

import tomllib
from functools import cache

from benchmarks.random_scenarios.files import Folder, Table
from benchmarks.random_scenarios.luck import Luck
from tactics.ai.script.behaviours import BEHAVIOURS
from tactics.ai.script.conditions import CONDITIONS
from tactics.ai.weights import WEIGHTS
from tactics.formats.parsing import limits, versions
from tactics.formats.parsing.bundled import bundled


@cache
def bundled_priorities() -> dict[str, list[Table]]:
    return {
        name: tomllib.loads(path.read_text(encoding="utf-8"))["priority"]
        for name, path in bundled("agent").items()
    }


def choose_agent(luck: Luck, folder: Folder, intrudes: bool) -> str:
    """Most suit their side, since a battle in which nobody tries reaches few rules."""
    scripts = bundled_priorities()
    suited = [n for n in scripts if any(rule["do"] == "grab" for rule in scripts[n]) == intrudes]
    name = luck.one(suited if luck.chance(0.65) else scripts)
    if not luck.chance(luck.often("weights", 0.35)):
        return name
    priority = list(scripts[name]) if luck.chance(0.5) else []
    most = limits.LIST_LENGTH - len(priority)
    for _ in range(luck.amount("lists", luck.randint(1, 4 if priority else 14), 1, most)):
        priority.insert(luck.randint(0, len(priority)), _rule(luck))
    weights = luck.some(WEIGHTS, len(WEIGHTS))
    script = {
        "format": versions.AGENT,
        "name": luck.maybe(0.5, luck.name("script")),
        "description": luck.maybe(0.2, "Made at random"),
        "sneaks": luck.flag(0.8),
        "weights": {name: _weight(luck, name) for name in weights},
        "priority": priority,
    }
    return folder.add("agent", script)


def _rule(luck: Luck) -> Table:
    return {
        "do": luck.one(BEHAVIOURS),
        "when": luck.maybe(0.3, luck.some(CONDITIONS, 2)),
        "unless": luck.maybe(0.3, luck.choice((luck.one(CONDITIONS), luck.some(CONDITIONS, 3)))),
    }


def _weight(luck: Luck, name: str) -> float | Table:
    low, high, default = WEIGHTS[name].low, WEIGHTS[name].high, WEIGHTS[name].default
    if "weights" in luck.extremes:
        value = luck.choice((low, high, high, round(luck.uniform(low, high), 2)))
    else:
        value = round(luck.uniform(low, min(high, 3 * default + 1)), luck.choice((0, 2)))
    value = min(high, max(low, value))
    return value if luck.chance(0.8) else {"value": value, "range": [low, high]}
