"""The arguments and options that commands share, under the names that their functions take."""

from collections.abc import Callable, Iterable
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any

import typer

from tactics.formats.parsing.errors import Where, shown
from tactics.study.defaults import BATTLES, SEED

Scenario = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A scenario file, or a name from `tactics list`.")
]
Scenarios = Annotated[
    list[str],
    typer.Argument(metavar="SCENARIO...", help="Scenario files, or names from `tactics list`."),
]
Rulesets = Annotated[
    list[str] | None,
    typer.Option("--rules", metavar="A,B", help="The rulesets to compare.  [default: all]"),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]


def _option(
    flags: str, metavar: str, meaning: str, kind: object = str | None, default: object = None
) -> tuple[object, object]:
    return kind, typer.Option(default, *flags.split(), metavar=metavar, help=meaning)


_SHARED = {
    "battles": _option(
        "-n --battles", "N", f"Battles in each batch.  [default: {BATTLES}]", int | None
    ),
    "precision": _option(
        "--precision",
        "X",
        "In place of -n: play until success is within X, such as 0.01.",
        float | None,
    ),
    "rules": _option(
        "--rules", "NAME", "A ruleset or house-rule file, in place of the scenario's."
    ),
    "agents": _option(
        "--agent", "WHO=SCRIPT", "Give a unit or a team another script.", list[str] | None
    ),
    "settings": _option(
        "--set",
        "KEY=VALUE",
        "Change a value: rules.spot_dc=10, unit.rogue.stealth=9, map.ambient=dim, "
        "agent.guards.search_every=2, objective.escape=any, max_rounds=50.",
        list[str] | None,
    ),
    "seed": _option("--seed", "N", "The same seed gives the same battles.", int, SEED),
    "jobs": _option("-j --jobs", "N", "Processes.  [default: all cores]", int | None),
    "baseline": _option(
        "--baseline", "FILE", "What --json printed before. A real change gives status 1."
    ),
    "report": _option("--report", "FILE.html", "Also write a page that works offline."),
    "out": _option("--out", "FILE", "Write a row for each battle: .csv or .parquet."),
    "resume": _option("--resume", "DIR", "Keep the work here, and go on from what is there."),
    "scheduler": _option("--scheduler", "ADDRESS", "Play on the workers of a Dask scheduler."),
    "json": (Json, False),
}
# What all commands that play many battles take, and what those that play plain batches take.
PLAYING = ("settings", "seed", "jobs", "scheduler", "json")
BATCH = (*PLAYING, "battles", "precision", "agents", "report", "out", "resume")

_Command = Callable[..., None]


def taking(*names: str) -> Callable[[_Command], _Command]:
    """Gives a command these shared options, as its `**options`."""

    def decorate(command: _Command) -> _Command:
        @wraps(command)
        def parsed(**options: Any) -> None:
            for name, read in _READERS.items():
                if name in names:
                    options[name] = read(options[name])
            command(**options)

        *own, _options = signature(command).parameters.values()
        shared = [
            Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=default)
            for name, (kind, default) in _SHARED.items()
            if name in names
        ]
        vars(parsed)["__signature__"] = signature(command).replace(parameters=[*own, *shared])
        return parsed

    return decorate


def joined(lists: list[str] | None) -> str | None:
    """An option that takes A,B may also be repeated."""
    return ",".join(lists) if lists else None


def pairs(
    written: Iterable[str] | None, option: str, form: str, *, repeats: bool = False
) -> dict[str, str]:
    found: dict[str, str] = {}
    for argument in written or []:
        key, equals, value = (part.strip() for part in argument.partition("="))
        if not (key and equals):
            Where(option).refuse(f"takes {form}, not {shown(argument)}")
        if key in found and not repeats:
            Where(f"{option} {key}").refuse("is given twice")
        found.pop(key, None)  # a repeated key takes its later turn, as well as its later value
        found[key] = value
    return found


def _agents(written: Iterable[str] | None) -> dict[str, str]:
    return pairs(written, "--agent", "UNIT-OR-TEAM=SCRIPT, as in rogue=assassin", repeats=True)


def _settings(written: Iterable[str] | None) -> dict[str, Any]:
    from tactics.formats.specs.settings import parse_value

    found = pairs(written, "--set", "KEY=VALUE, as in unit.rogue.stealth=9", repeats=True)
    return {key: parse_value(value) for key, value in found.items()}


_READERS = {"agents": _agents, "settings": _settings}
