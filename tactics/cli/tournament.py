"""The command that plays scripts against scripts."""

from typing import Annotated, Any

import typer

import tactics
from tactics.cli.calling import play_and_show
from tactics.cli.options import PLAYING, Rulesets, Scenarios, joined, taking
from tactics.study.defaults import MATCH_BATTLES

app = typer.Typer()


@app.command()
@taking(*PLAYING, "report")
def tournament(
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
    **options: Any,
) -> None:
    """Play intruder scripts against guard scripts, and rank them."""
    from tactics.report.terminal.tournament import standings

    options |= {"intruders": joined(intruders), "guards": joined(guards), "rules": joined(rules)}
    play_and_show(tactics.tournament, standings, scenarios=scenarios, battles=battles, **options)
