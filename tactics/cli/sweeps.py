"""The commands that vary a setting."""

from typing import Annotated

import typer

import tactics
from tactics.cli import options
from tactics.formats.errors import Where, shown
from tactics.study.defaults import BATTLES, SEED

app = typer.Typer()


@app.command()
def sweep(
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
    from tactics.report import results, sweeps, terminal

    changes = options.changes_from(agents, settings)
    results.warn_if_interpreted()

    def show(swept: "tactics.Sweep") -> None:
        terminal.show(swept.to_dict() if json else sweeps.tables(swept))

    with options.showing_interrupted(show), terminal.progress_bar() as bar:
        swept = tactics.sweep(
            scenario,
            vary=_pairs(vary or [], "--vary", "KEY=VALUES, as in unit.rogue.stealth=3,5,7"),
            readings=readings,
            metric=metric,
            battles=battles,
            precision=precision,
            seed=seed,
            jobs=jobs,
            rules=rules,
            out=out,
            resume=resume,
            scheduler=scheduler,
            progress=bar,
            report=report,
            **changes,
        )
    show(swept)


@app.command()
def solve(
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
    from tactics.report import results, sweeps, terminal

    changes = options.changes_from(agents, settings)
    changes["vary"] = _pairs(vary, "--vary", "KEY=LOW..HIGH, as in unit.rogue.stealth=0..12")
    changes["target"] = _pairs(target, "--target", "METRIC=VALUE, as in success=0.6")
    results.warn_if_interpreted()
    with terminal.progress_bar() as bar:
        solution = tactics.solve(
            scenario,
            battles=battles,
            seed=seed,
            jobs=jobs,
            rules=rules,
            scheduler=scheduler,
            progress=bar,
            **changes,
        )
    terminal.show(solution.to_dict() if json else sweeps.answer(solution))


def _pairs(arguments: list[str], option: str, form: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for argument in arguments:
        key, equals, value = (part.strip() for part in argument.partition("="))
        if not (key and equals):
            Where(option).refuse(f"takes {form}, not {shown(argument)}")
        if key in pairs:
            Where(f"{option} {key}").refuse("is given twice")
        pairs[key] = value
    return pairs
