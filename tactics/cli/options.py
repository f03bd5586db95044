"""The arguments and options that commands share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer

from tactics.formats.errors import Where, shown
from tactics.study.defaults import BATTLES

Scenario = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A scenario file, or a name from `tactics list`.")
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


def changes_from(agents: list[str] | None, settings: list[str] | None) -> dict[str, Any]:
    from tactics.formats.settings import parse_value

    written = _pairs(settings, "--set", "KEY=VALUE, as in unit.rogue.stealth=9")
    return {
        "agents": _pairs(agents, "--agent", "UNIT-OR-TEAM=SCRIPT, as in rogue=assassin"),
        "settings": {key: parse_value(value) for key, value in written.items()},
    }


@contextmanager
def showing_interrupted(show: Callable[[Any], None]) -> Iterator[None]:
    """After Ctrl-C, shows what is known so far. The exit status is still that of Ctrl-C."""
    from tactics.study.batch import Interrupted

    try:
        yield
    except Interrupted as stopped:
        if stopped.known:
            show(stopped.known)
        raise


def _pairs(arguments: list[str] | None, option: str, form: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for argument in arguments or []:
        key, equals, value = (part.strip() for part in argument.partition("="))
        if not (key and equals):
            Where(option).refuse(f"takes {form}, not {shown(argument)}")
        pairs.pop(key, None)  # a repeated key takes its later turn, as well as its later value
        pairs[key] = value
    return pairs
