"""The command that plays scripts against scripts."""

from typing import Annotated

import typer

import tactics
from tactics.cli.calling import play_and_show
from tactics.cli.options import Jobs, Json, Report, Rulesets, Scenarios, Scheduler, Seed, Settings
from tactics.study.defaults import MATCH_BATTLES, SEED

app = typer.Typer()


@app.command()
def tournament(
    context: typer.Context,
    scenarios: Scenarios,
    intruders: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="Scripts for the objective's team.  [default: bundled]"),
    ] = None,
    guards: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="Scripts for everyone else.  [default: bundled]"),
    ] = None,
    rules: Rulesets = None,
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
    from tactics.report.tournament import standings

    play_and_show(context, tactics.tournament, standings, scenarios=scenarios)
