"""Finds by playing how many guards make a new heist a fair one."""

import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec.structs import replace

from tactics.engine.battle import Battle
from tactics.engine.model.tally import OUT_UNSEEN, SUCCESS
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing.errors import InputWarning
from tactics.formats.specs.scenario import read_scenario
from tactics.formats.starters.example import write_starter
from tactics.formats.starters.from_map import Starter

_BATTLES = 40  # for each number of guards that is tried
_FAIR = 0.65  # of heists succeed
_NEAR = 0.1


class Watch(NamedTuple):
    guards: int
    excess: float = 0  # of its success over a fair one
    always_sees: bool = False  # no trial was won by stealth alone


def fair_watch(starter: Starter) -> Watch:
    """The same for the same map, as the seed and the number of battles are fixed."""
    most = starter.most_guards
    if most <= 1:
        return Watch(most)
    with (
        TemporaryDirectory() as folder,
        warnings.catch_warnings(action="ignore", category=InputWarning),
    ):
        draft = Path(folder, "draft.toml")
        scenario = read_scenario(write_starter(draft, starter.text(None, most)))

    def trial(guards: int) -> Watch:
        units = scenario.units[: len(scenario.units) - most + guards]
        encounter = build_encounter(replace(scenario, units=units))
        tallies = [Battle(encounter, 0, n).run() for n in range(_BATTLES)]
        success = sum(tally.outcome == SUCCESS for tally in tallies) / _BATTLES
        return Watch(guards, success - _FAIR, all(tally.ending != OUT_UNSEEN for tally in tallies))

    tried: list[Watch] = []
    few, many = 1, most
    while few <= many:
        guards = (2 * few + many) // 3
        tried.append(watch := trial(guards))
        if abs(watch.excess) <= _NEAR:
            break
        few, many = (guards + 1, many) if watch.excess > 0 else (few, guards - 1)
    return min(tried, key=lambda watch: abs(watch.excess))
