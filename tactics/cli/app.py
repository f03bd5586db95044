"""The `tactics` command. Each subcommand imports what it needs, so that `--help` is quick."""

import io
import sys
import warnings
from typing import Annotated, Any

import typer

import tactics
from tactics.formats.errors import InputError, InputWarning, Where, shown
from tactics.study.defaults import BATTLES, SEED

app = typer.Typer(
    help="Play thousands of stealth encounters, and see what each set of hiding rules does.\n\n"
    "Start with: tactics compare manor",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Scenario = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A scenario file, or a name from `tactics list`.")
]
Battles = Annotated[
    int, typer.Option("-n", "--battles", metavar="N", help="Battles to play under each ruleset.")
]
Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same battles.")]
Jobs = Annotated[
    int | None, typer.Option("-j", "--jobs", metavar="N", help="Processes.  [default: all cores]")
]
Rules = Annotated[
    str | None, typer.Option(metavar="NAME", help="A ruleset in place of the scenario's own.")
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
Json = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]


@app.command()
def run(
    scenario: Scenario,
    battles: Battles = BATTLES,
    seed: Seed = SEED,
    jobs: Jobs = None,
    rules: Rules = None,
    agents: Agents = None,
    settings: Settings = None,
    json: Json = False,
) -> None:
    """Play a batch of battles under one ruleset."""
    from tactics.report import results, terminal

    changes = _changes(agents, settings)
    results.warn_if_interpreted()
    with terminal.progress_bar() as bar:
        study = tactics.run(
            scenario, battles=battles, seed=seed, jobs=jobs, rules=rules, progress=bar, **changes
        )
    terminal.show(study.to_dict() if json else results.batch(study))


@app.command()
def compare(
    scenario: Scenario,
    battles: Battles = BATTLES,
    seed: Seed = SEED,
    jobs: Jobs = None,
    rulesets: Rulesets = None,
    agents: Agents = None,
    settings: Settings = None,
    json: Json = False,
) -> None:
    """Play the same battles under each ruleset, side by side."""
    from tactics.report import results, terminal

    rules = ",".join(rulesets or [])
    changes = _changes(agents, settings)
    results.warn_if_interpreted()
    with terminal.progress_bar() as bar:
        study = tactics.compare(
            scenario, battles=battles, seed=seed, jobs=jobs, rules=rules, progress=bar, **changes
        )
    terminal.show(study.to_dict() if json else results.comparison(study))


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
    json: Json = False,
) -> None:
    """Narrate one battle of a batch, roll by roll."""
    from tactics.report import narration, terminal

    changes = _changes(agents, settings)
    replay = tactics.play(scenario, battle=battle, seed=seed, rules=rules, **changes)
    if json:
        terminal.show(replay.to_dict())
    else:
        terminal.show_lines(narration.narration(replay))


@app.command("list")
def list_bundled(
    section: Annotated[
        str | None,
        typer.Argument(
            help="scenarios, rulesets, agents or creatures; "
            "or, for writing scripts, behaviours, conditions or weights."
        ),
    ] = None,
    json: Json = False,
) -> None:
    """List the bundled scenarios, rulesets, agents and creatures."""
    from tactics.report import catalogue, terminal

    found = tactics.catalogue(section)
    terminal.show(found if json else catalogue.listing(found))


@app.command()
def rules(
    name: Annotated[str | None, typer.Argument(help="A ruleset. Without one, list them.")] = None,
    json: Json = False,
) -> None:
    """Show a ruleset's options, and which of them are our readings."""
    from tactics.report import catalogue, terminal

    if name is None:
        list_bundled("rulesets", json)
    else:
        found = tactics.describe_rules(name)
        terminal.show(found if json else catalogue.ruleset(found))


def _changes(agents: list[str] | None, settings: list[str] | None) -> dict[str, Any]:
    from tactics.formats.settings import parse_value

    written = _pairs(settings, "--set", "KEY=VALUE, as in unit.rogue.stealth=9")
    return {
        "agents": _pairs(agents, "--agent", "UNIT-OR-TEAM=SCRIPT, as in rogue=assassin"),
        "settings": {key: parse_value(value) for key, value in written.items()},
    }


def _pairs(arguments: list[str] | None, option: str, form: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for argument in arguments or []:
        key, equals, value = (part.strip() for part in argument.partition("="))
        if not (key and equals):
            Where(option).refuse(f"takes {form}, not {shown(argument)}")
        pairs.pop(key, None)  # a repeated key takes its later turn, as well as its later value
        pairs[key] = value
    return pairs


def _show_warning(message: Warning | str, *_source: object, **_more: object) -> None:
    from tactics.report.terminal import warn

    warn(f"warning: {message}")


def main() -> None:
    # A name that the terminal's encoding lacks must not cost the user their results.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings(action="default", category=InputWarning):
            warnings.showwarning = _show_warning
            app(prog_name="tactics")
    except InputError as error:
        from tactics.report.terminal import warn

        warn(str(error))
        sys.exit(2)
