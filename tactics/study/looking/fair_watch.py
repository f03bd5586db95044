"""Finds by playing how many guards make a new heist a fair one."""

import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from tactics.engine.battle import Battle
from tactics.engine.model.tally import SUCCESS
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing.errors import InputWarning
from tactics.formats.specs.scenario import read_scenario
from tactics.formats.starters.example import write_starter
from tactics.formats.starters.from_map import Starter

_BATTLES = 40  # for each number of guards that is tried
_FAIR = 0.65  # of heists succeed
_NEAR = 0.1


def fair_watch(starter: Starter) -> int:
    """The same for the same map, as the seed and the number of battles are fixed."""
    most = starter.most_guards
    if most <= 1:
        return most
    with (
        TemporaryDirectory() as folder,
        warnings.catch_warnings(action="ignore", category=InputWarning),
    ):
        draft = Path(folder, "draft.toml")
        scenario = read_scenario(write_starter(draft, starter.text(None, most)))

    def excess(guards: int) -> float:
        units = scenario.units[: len(scenario.units) - most + guards]
        encounter = build_encounter(replace(scenario, units=units))
        outcomes = [Battle(encounter, 0, n).run().outcome for n in range(_BATTLES)]
        return outcomes.count(SUCCESS) / _BATTLES - _FAIR

    tried: dict[int, float] = {}
    few, many = 1, most
    while few <= many:
        guards = (2 * few + many) // 3
        tried[guards] = excess(guards)
        if abs(tried[guards]) <= _NEAR:
            break
        few, many = (guards + 1, many) if tried[guards] > 0 else (few, guards - 1)
    return min(tried, key=lambda guards: abs(tried[guards]))
