"""The arguments and options that commands share."""

from typing import Annotated

import typer

from tactics.study.defaults import BATTLES

Scenario = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A scenario file, or a name from `tactics list`.")
]
Scenarios = Annotated[
    list[str],
    typer.Argument(metavar="SCENARIO...", help="Scenario files, or names from `tactics list`."),
]
Battles = Annotated[
    int | None,
    typer.Option(
        "-n",
        "--battles",
        metavar="N",
        help=f"Battles to play under each ruleset.  [default: {BATTLES}]",
    ),
]
Precision = Annotated[
    float | None,
    typer.Option(metavar="X", help="In place of -n: play until success is within X, such as 0.01."),
]
Baseline = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="What --json printed before. A real change gives status 1."),
]
Out = Annotated[
    str | None, typer.Option(metavar="FILE", help="Write a row for each battle: .csv or .parquet.")
]
Resume = Annotated[
    str | None,
    typer.Option(metavar="DIR", help="Keep the work here, and go on from what is there."),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the workers of a Dask scheduler.")
]
Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same battles.")]
Jobs = Annotated[
    int | None, typer.Option("-j", "--jobs", metavar="N", help="Processes.  [default: all cores]")
]
Rules = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A ruleset or house-rule file, in place of the scenario's."),
]
Rulesets = Annotated[
    list[str] | None,
    typer.Option("--rules", metavar="A,B", help="The rulesets to compare.  [default: all]"),
]
Agents = Annotated[
    list[str] | None,
    typer.Option("--agent", metavar="WHO=SCRIPT", help="Give a unit or a team another script."),
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="Change a value: rules.spot_dc=10, unit.rogue.stealth=9, map.ambient=dim, "
        "agent.guards.search_every=2, objective.escape=any, max_rounds=50.",
    ),
]
Report = Annotated[
    str | None, typer.Option(metavar="FILE.html", help="Also write a page that works offline.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
