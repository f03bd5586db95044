"""The page that `play --report` writes."""

from os import PathLike

from tactics.formats.building.encounter import build_encounter
from tactics.formats.specs.scenario import Scenario
from tactics.report.html.shell import render, write_page
from tactics.report.maps.backdrop import backdrop
from tactics.report.maps.svg import ground
from tactics.report.narration.recording import record


def write_replay(path: str | PathLike[str], scenario: Scenario, seed: int, battle: int) -> None:
    recording = record(scenario, seed, battle)
    drawn = ground(
        build_encounter(scenario), light=False, doors=False, picture=backdrop(scenario.map)
    )
    write_page(
        path,
        f"{scenario.name}: battle {battle}",
        render("play.html", recording=recording),
        data={"recording": recording, "ground": drawn},
        scripts=["spells.js", "marks.js", "replay.js", "play.js"],
        styles=["replay.css"],
    )
