"""The commands that vary a setting."""

from typing import Annotated, Any

import typer

import tactics
from tactics.cli.calling import play_and_show
from tactics.cli.options import BATCH, PLAYING, Scenario, joined, pairs, taking
from tactics.study.defaults import BATTLES

app = typer.Typer()


@app.command()
@taking(*BATCH)
def sweep(
    scenario: Scenario,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=VALUES",
            help="A key of --set, with A,B,C or LOW..HIGH or LOW..HIGH:STEP. Two make a grid.",
        ),
    ] = None,
    readings: Annotated[
        bool, typer.Option("--readings", help="Try every rival of every reading, and rank them.")
    ] = False,
    metric: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="What to show and rank by: a chance, or a mean such as rounds."
        ),
    ] = "success",
    rules: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="One ruleset or several.  [default: the scenario's]"),
    ] = None,
    **options: Any,
) -> None:
    """Play the same battles for each value of a setting."""
    from tactics.report.terminal import sweeps

    varied = pairs(vary, "--vary", "KEY=VALUES, as in unit.rogue.stealth=3,5,7")
    options |= {"vary": varied, "readings": readings, "metric": metric, "rules": joined(rules)}
    play_and_show(tactics.sweep, sweeps.tables, scenario=scenario, **options)


@app.command()
@taking(*PLAYING, "rules", "agents", "report", "out", "resume")
def solve(
    scenario: Scenario,
    vary: Annotated[
        list[str],
        typer.Option(metavar="KEY=LOW..HIGH", help="A key of --set, and the range to search."),
    ],
    target: Annotated[
        list[str], typer.Option(metavar="METRIC=VALUE", help="What is wanted, as in success=0.6.")
    ],
    battles: Annotated[
        int, typer.Option("-n", "--battles", metavar="N", help="Battles for each value tried.")
    ] = BATTLES,
    **options: Any,
) -> None:
    """Find the value of a setting that gives a wanted result."""
    from tactics.report.terminal import solution

    varied = pairs(vary, "--vary", "KEY=LOW..HIGH, as in unit.rogue.stealth=0..12")
    wanted = pairs(target, "--target", "METRIC=VALUE, as in success=0.6")
    options |= {"vary": varied, "target": wanted, "battles": battles}
    play_and_show(tactics.solve, solution.answer, scenario=scenario, **options)
