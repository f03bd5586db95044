"""The commands that play battles."""

from typing import TYPE_CHECKING, Annotated

import typer

import tactics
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
    Scheduler,
    Seed,
    Settings,
    changes_from,
    showing_interrupted,
)
from tactics.formats.errors import Where, shown
from tactics.study.defaults import BUDGET, SEED

if TYPE_CHECKING:
    from tactics.study.results import Study

app = typer.Typer()


@app.command()
def run(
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
    from tactics.report import results, terminal

    changes = changes_from(agents, settings)
    results.warn_if_interpreted()

    def show(study: "Study") -> None:
        terminal.show(study.to_dict() if json else results.batch(study))

    with showing_interrupted(show), terminal.progress_bar() as bar:
        study = tactics.run(
            scenario,
            baseline=baseline,
            battles=battles,
            precision=precision,
            out=out,
            resume=resume,
            scheduler=scheduler,
            seed=seed,
            jobs=jobs,
            rules=rules,
            progress=bar,
            report=report,
            **changes,
        )
    show(study)
    if study.baseline and not study.baseline.passed:
        raise typer.Exit(1)


@app.command()
def compare(
    scenario: Scenario,
    battles: Battles = None,
    precision: Precision = None,
    seed: Seed = SEED,
    jobs: Jobs = None,
    rulesets: Rulesets = None,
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
    from tactics.report import results, terminal, tuning

    rules = ",".join(rulesets or [])
    changes = changes_from(agents, settings)
    results.warn_if_interpreted()

    def show(study: "Study") -> None:
        terminal.show(
            study.to_dict() if json else [*results.comparison(study), *tuning.behind(study)]
        )

    with showing_interrupted(show), terminal.progress_bar() as bar:
        study = tactics.compare(
            scenario,
            battles=battles,
            precision=precision,
            out=out,
            resume=resume,
            scheduler=scheduler,
            seed=seed,
            jobs=jobs,
            rules=rules,
            progress=bar,
            report=report,
            tuned=tuned,
            budget=budget,
            control=control,
            **changes,
        )
    show(study)


@app.command()
def tune(
    scenarios: Annotated[
        list[str], typer.Argument(metavar="SCENARIO...", help="Scenario files, or bundled names.")
    ],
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
    from tactics.report import results, terminal, tuning

    changes = changes_from(agents, settings)
    if target is not None:
        metric, equals, value = target.partition("=")
        if not equals:
            Where("--target").refuse(f"takes METRIC=VALUE, as in success=0.5, not {shown(target)}")
        changes["target"] = {metric: value}
    results.warn_if_interpreted()
    with terminal.progress_bar() as bar:
        found = tactics.tune(
            scenarios,
            team=team,
            out=out,
            budget=budget,
            both=both,
            scheduler=scheduler,
            resume=resume,
            seed=seed,
            jobs=jobs,
            rules=rules,
            progress=bar,
            report=report,
            **changes,
        )
    terminal.show(found.to_dict() if json else tuning.outcome(found))


@app.command()
def play(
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

    changes = changes_from(agents, settings)
    replay = tactics.play(scenario, battle=battle, seed=seed, rules=rules, report=report, **changes)
    if json:
        terminal.show(replay.to_dict())
    else:
        terminal.show_lines(narration.narration(replay))
