"""The page that `play --report` writes."""

from os import PathLike

from tactics.formats.specs.scenario import Scenario
from tactics.report.html.grounds import Grounds
from tactics.report.html.shell import render, write_page
from tactics.report.narration.recording import record

VIEWER = ("spells.js", "marks.js", "stage.js", "legend.js", "viewpoint.js", "replay.js")


def write_replay(path: str | PathLike[str], scenario: Scenario, seed: int, battle: int) -> None:
    recording, grounds = record(scenario, seed, battle), Grounds()
    grounds.number(scenario)
    write_page(
        path,
        f"{scenario.name}: battle {battle}",
        render("play.html", recording=recording),
        data={"recording": recording, **grounds.data},
        scripts=[*VIEWER, "play.js"],
        styles=["stage.css", "replay.css"],
    )
