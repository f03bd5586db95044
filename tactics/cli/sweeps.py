"""The commands that vary a setting."""

from typing import Annotated

import typer

import tactics
from tactics.cli import options
from tactics.cli.calling import pairs, play_and_show
from tactics.study.defaults import BATTLES, SEED

app = typer.Typer()


@app.command()
def sweep(
    context: typer.Context,
    scenario: options.Scenario,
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
        str, typer.Option(metavar="NAME", help="The chance to show and rank by.")
    ] = "success",
    battles: Annotated[
        int | None,
        typer.Option(
            "-n", "--battles", metavar="N", help=f"Battles for each value.  [default: {BATTLES}]"
        ),
    ] = None,
    precision: options.Precision = None,
    seed: options.Seed = SEED,
    jobs: options.Jobs = None,
    rules: options.Rules = None,
    agents: options.Agents = None,
    settings: options.Settings = None,
    report: options.Report = None,
    out: options.Out = None,
    resume: options.Resume = None,
    scheduler: options.Scheduler = None,
    json: options.Json = False,
) -> None:
    """Play the same battles for each value of a setting."""
    from tactics.report import sweeps

    varied = pairs(vary, "--vary", "KEY=VALUES, as in unit.rogue.stealth=3,5,7")
    play_and_show(context, tactics.sweep, sweeps.tables, vary=varied)


@app.command()
def solve(
    context: typer.Context,
    scenario: options.Scenario,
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
    seed: options.Seed = SEED,
    jobs: options.Jobs = None,
    rules: options.Rules = None,
    agents: options.Agents = None,
    settings: options.Settings = None,
    scheduler: options.Scheduler = None,
    json: options.Json = False,
) -> None:
    """Find the value of a setting that gives a wanted result."""
    from tactics.report import sweeps

    varied = pairs(vary, "--vary", "KEY=LOW..HIGH, as in unit.rogue.stealth=0..12")
    wanted = pairs(target, "--target", "METRIC=VALUE, as in success=0.6")
    play_and_show(context, tactics.solve, sweeps.answer, vary=varied, target=wanted)
