"""The command that plays scripts against scripts."""

from typing import Annotated

import typer

import tactics
from tactics.cli.options import (
    Jobs,
    Json,
    Report,
    Rulesets,
    Scheduler,
    Seed,
    Settings,
    changes_from,
)
from tactics.study.defaults import MATCH_BATTLES, SEED

app = typer.Typer()


@app.command()
def tournament(
    scenarios: Annotated[
        list[str],
        typer.Argument(metavar="SCENARIO...", help="Scenario files, or names from `tactics list`."),
    ],
    intruders: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="Scripts for the objective's team.  [default: bundled]"),
    ] = None,
    guards: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="Scripts for everyone else.  [default: bundled]"),
    ] = None,
    rulesets: Rulesets = None,
    battles: Annotated[
        int,
        typer.Option(
            "-n", "--battles", metavar="N", help="Battles for each pair, scenario and ruleset."
        ),
    ] = MATCH_BATTLES,
    seed: Seed = SEED,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    settings: Settings = None,
    report: Report = None,
    json: Json = False,
) -> None:
    """Play intruder scripts against guard scripts, and rank them."""
    from tactics.report import results, terminal
    from tactics.report.tournament import standings

    changes = changes_from(None, settings)["settings"]
    results.warn_if_interpreted()
    with terminal.progress_bar() as bar:
        played = tactics.tournament(
            scenarios,
            intruders=",".join(intruders or []),
            guards=",".join(guards or []),
            rules=",".join(rulesets or []),
            battles=battles,
            seed=seed,
            jobs=jobs,
            scheduler=scheduler,
            settings=changes,
            progress=bar,
            report=report,
        )
    terminal.show(played.to_dict() if json else standings(played))
