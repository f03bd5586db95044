"""The commands that play battles."""

from typing import Annotated, Any

import typer

import tactics
from tactics.cli.calling import name_report, play_and_show
from tactics.cli.options import (
    BATCH,
    PLAYING,
    Json,
    Rulesets,
    Scenario,
    Scenarios,
    joined,
    pairs,
    taking,
)
from tactics.study.defaults import ADVICE_BATTLES, BUDGET, EXPLAIN_BUDGET, ROBUST_BATTLES

app = typer.Typer()


@app.command()
@taking(*BATCH, "rules", "baseline")
def run(scenario: Scenario, **options: Any) -> None:
    """Play a batch of battles under one ruleset."""
    from tactics.report.terminal import results

    study = play_and_show(tactics.run, results.batch, scenario=scenario, **options)
    if study.baseline and not study.baseline.passed:
        raise typer.Exit(1)


@app.command()
@taking(*BATCH)
def compare(
    scenarios: Scenarios,
    rules: Rulesets = None,
    robust: Annotated[
        bool,
        typer.Option(
            "--robust",
            help="Repeat at several levels of play on both sides, and say which orderings hold "
            f"at all of them. -n is then {ROBUST_BATTLES} by default.",
        ),
    ] = False,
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
    **options: Any,
) -> None:
    """Play the same battles under each ruleset, side by side, on one map or several."""
    from tactics.report.terminal import conditions, results

    def tables(outcome: Any) -> Any:
        several = isinstance(outcome, tactics.Comparison)
        return conditions.tables(outcome) if several else results.comparison(outcome)

    options |= {"rules": joined(rules), "tuned": tuned, "budget": budget, "control": control}
    play_and_show(tactics.compare, tables, scenario=scenarios, robust=robust, **options)


@app.command()
@taking("agents", "settings", "seed", "jobs", "report", "json")
def explain(
    scenario: Scenario,
    rules: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="The two rulesets or house-rule files.  [required]"),
    ] = None,
    battles: Annotated[
        int | None,
        typer.Option(
            "-n",
            "--battles",
            metavar="N",
            help=f"Battles in each batch.  [default: up to {EXPLAIN_BUDGET} over all batches]",
        ),
    ] = None,
    **options: Any,
) -> None:
    """Say why two rulesets give different results."""
    from tactics.report.terminal import explanation

    options |= {"rules": joined(rules), "battles": battles}
    play_and_show(tactics.explain, explanation.tables, scenario=scenario, **options)


@app.command()
@taking("rules", "agents", "settings", "seed", "jobs", "report", "json")
def advise(
    scenario: Scenario,
    target: Annotated[
        str | None,
        typer.Option(metavar="METRIC=VALUE", help="Also find changes that give success=0.6, say."),
    ] = None,
    battles: Annotated[
        int, typer.Option("-n", "--battles", metavar="N", help="Battles behind each figure.")
    ] = ADVICE_BATTLES,
    **options: Any,
) -> None:
    """Find the best ways in, where each breaks, and the changes that matter most."""
    from tactics.report.terminal import advice

    options |= {"target": _wanted(target), "battles": battles}
    play_and_show(tactics.advise, advice.tables, scenario=scenario, **options)


def _wanted(target: str | None) -> dict[str, str] | None:
    form = "METRIC=VALUE, as in success=0.5"
    return None if target is None else pairs([target], "--target", form)


@app.command()
@taking(*PLAYING, "rules", "agents", "report", "resume")
def tune(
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
    **options: Any,
) -> None:
    """Search for better weights for a team's scripts."""
    from tactics.report.terminal import tuning

    wanted = _wanted(target)
    options |= {"out": out, "team": team, "budget": budget, "target": wanted, "both": both}
    play_and_show(tactics.tune, tuning.outcome, scenarios=scenarios, **options)


@app.command()
@taking("rules", "agents", "settings", "seed", "report")
def play(
    scenario: Scenario,
    battle: Annotated[
        int, typer.Option(metavar="K", help="Which battle of the batch; the first is 0.")
    ] = 0,
    full: Annotated[
        bool, typer.Option("--full", help="Print every turn, move and sighting.")
    ] = False,
    json: Json = False,
    **options: Any,
) -> None:
    """Tell the story of one battle of a batch, roll by roll."""
    from tactics.report.terminal import console, narration

    replay = tactics.play(scenario, battle=battle, **options)
    if json:
        console.show(replay.to_dict())
    else:
        console.show_lines(narration.narration(replay, full=full))
        name_report(options["report"])
