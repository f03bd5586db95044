"""The commands that play battles."""

from typing import Annotated

import typer

import tactics
from tactics.cli.calling import arguments, pairs, play_and_show
from tactics.cli.options import (
    Agents,
    Baseline,
    Battles,
    Jobs,
    Json,
    Out,
    Precision,
    Report,
    Resume,
    Rules,
    Rulesets,
    Scenario,
    Scenarios,
    Scheduler,
    Seed,
    Settings,
)
from tactics.study.defaults import BUDGET, SEED

app = typer.Typer()


@app.command()
def run(
    context: typer.Context,
    scenario: Scenario,
    battles: Battles = None,
    precision: Precision = None,
    seed: Seed = SEED,
    jobs: Jobs = None,
    rules: Rules = None,
    agents: Agents = None,
    settings: Settings = None,
    baseline: Baseline = None,
    out: Out = None,
    resume: Resume = None,
    scheduler: Scheduler = None,
    report: Report = None,
    json: Json = False,
) -> None:
    """Play a batch of battles under one ruleset."""
    from tactics.report import results

    study = play_and_show(context, tactics.run, results.batch)
    if study.baseline and not study.baseline.passed:
        raise typer.Exit(1)


@app.command()
def compare(
    context: typer.Context,
    scenario: Scenario,
    battles: Battles = None,
    precision: Precision = None,
    seed: Seed = SEED,
    jobs: Jobs = None,
    rules: Rulesets = None,
    agents: Agents = None,
    settings: Settings = None,
    tuned: Annotated[
        bool, typer.Option("--tuned", help="First tune both sides for each ruleset.")
    ] = False,
    budget: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"Battles of tuning for each ruleset.  [default: {BUDGET}]"),
    ] = None,
    control: Annotated[
        str | None,
        typer.Option(metavar="SCRIPT", help="Also give the gain over this script, such as rusher."),
    ] = None,
    out: Out = None,
    resume: Resume = None,
    scheduler: Scheduler = None,
    report: Report = None,
    json: Json = False,
) -> None:
    """Play the same battles under each ruleset, side by side."""
    from tactics.report import results

    play_and_show(context, tactics.compare, results.comparison)


@app.command()
def tune(
    context: typer.Context,
    scenarios: Scenarios,
    out: Annotated[
        str, typer.Option(metavar="FILE", help="The script to write. Several are named after it.")
    ],
    team: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Whom to tune.  [default: the objective's team]"),
    ] = None,
    budget: Annotated[
        int, typer.Option(metavar="N", help="The most battles to play, confirmation included.")
    ] = BUDGET,
    target: Annotated[
        str | None,
        typer.Option(metavar="METRIC=VALUE", help="Tune toward a difficulty, such as success=0.5."),
    ] = None,
    both: Annotated[bool, typer.Option("--both", help="Tune the two sides in turn.")] = False,
    resume: Resume = None,
    scheduler: Scheduler = None,
    seed: Seed = SEED,
    jobs: Jobs = None,
    rules: Rules = None,
    agents: Agents = None,
    settings: Settings = None,
    report: Report = None,
    json: Json = False,
) -> None:
    """Search for better weights for a team's scripts."""
    from tactics.report import tuning

    form = "METRIC=VALUE, as in success=0.5"
    wanted = None if target is None else pairs([target], "--target", form)
    play_and_show(context, tactics.tune, tuning.outcome, scenarios=scenarios, target=wanted)


@app.command()
def play(
    context: typer.Context,
    scenario: Scenario,
    battle: Annotated[
        int, typer.Option(metavar="K", help="Which battle of the batch; the first is 0.")
    ] = 0,
    seed: Seed = SEED,
    rules: Rules = None,
    agents: Agents = None,
    settings: Settings = None,
    report: Report = None,
    json: Json = False,
) -> None:
    """Narrate one battle of a batch, roll by roll."""
    from tactics.report import narration, terminal

    replay = tactics.play(**arguments(context))
    if json:
        terminal.show(replay.to_dict())
    else:
        terminal.show_lines(narration.narration(replay))
