"""The commands that draw a map, and start a scenario."""

import shutil
from json import dumps
from typing import Annotated, Any

import typer

import tactics
from tactics.cli.options import (
    Json,
    taking,
)
from tactics.formats.parsing import versions

app = typer.Typer()


@app.command()
@taking("rules", "settings")
def look(
    scenario: Annotated[
        str,
        typer.Argument(metavar="SCENARIO-OR-MAP", help="A file, or a name from `tactics list`."),
    ],
    start: Annotated[
        str | None,
        typer.Option("--from", metavar="X,Y", help="A line's start; or a letter, or a unit."),
    ] = None,
    end: Annotated[str | None, typer.Option("--to", metavar="X,Y", help="Its end.")] = None,
    senses: Annotated[
        str | None, typer.Option(metavar="UNIT", help="Mark what this unit sees and hears.")
    ] = None,
    hiding: Annotated[
        str | None,
        typer.Option(
            metavar="UNIT",
            help="Mark this unit's chance of hiding on each square; with --senses, from that unit.",
        ),
    ] = None,
    out: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw to a .svg or .png file instead.")
    ] = None,
    json: Json = False,
    **options: Any,
) -> None:
    """Draw a map.

    It can mark what a creature senses, where it can hide, or one line of sight.
    """
    from tactics.report.maps import characters
    from tactics.report.terminal import console

    found = tactics.look(scenario, start=start, end=end, senses=senses, hiding=hiding, **options)
    if out is not None:
        found.save(out)
    if json:
        console.show(found.to_dict())
    elif out is None:
        console.show_lines(characters.drawing(found, shutil.get_terminal_size().columns))
    else:
        answer = characters.answer(found) if found.line else []
        console.show_lines(
            map(console.plain, [*characters.assumptions(found.assumed), *answer, f"Wrote {out}"])
        )


@app.command()
@taking("settings")
def new(
    file: Annotated[str, typer.Argument(help="A name that no file has yet.")] = "scenario.toml",
    map_file: Annotated[
        str | None,
        typer.Option(
            "--map", metavar="FILE", help="A Universal VTT, Foundry, Tiled or MovingAI map."
        ),
    ] = None,
    creatures: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="A file of monsters for the map's tokens. Repeatable."),
    ] = None,
    **options: Any,
) -> None:
    """Write a short, commented scenario that runs as it is."""
    from tactics.formats.parsing.typing_out import typed
    from tactics.report.terminal import console

    path = str(tactics.new(file, map=map_file, creatures=creatures or (), **options))
    if map_file is not None:
        tactics.load(path)  # for its warnings
        console.show_lines([console.plain("What was assumed of the map is under [map].")])
    steps = [f"  tactics {command} {typed([path])}" for command in ("look", "compare")]
    console.show_lines(map(console.plain, [f"Wrote {path}. Edit it, then try:", *steps]))


@app.command()
@taking("battles", "rules", "agents", "settings", "seed", "jobs")
def edit(
    scenario: Annotated[
        str | None,
        typer.Argument(
            metavar="[SCENARIO-OR-MAP]",
            help="A file, or a name from `tactics list`. A map, or nothing, starts a new one.",
        ),
    ] = None,
    port: Annotated[int, typer.Option(metavar="N", help="By default, any that is free.")] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address to open.")
    ] = False,
    json: Json = False,
    **options: Any,
) -> None:
    """Edit a heist in the browser, and watch its odds move.

    The options change the battles that are played, and not the file. Ctrl-C ends it.
    """

    def announce(address: str) -> None:
        if json:
            print(dumps({"format": versions.RESULTS, "address": address}), flush=True)
        else:
            print(f"Open {address}", "Ctrl-C ends it. Unsaved work is kept.", sep="\n", flush=True)

    tactics.edit(scenario, port=port, browser=not no_browser, ready=announce, **options)
