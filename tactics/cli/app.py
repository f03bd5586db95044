"""The `tactics` command. Each subcommand imports what it needs, so that `--help` is quick."""

import sys
import warnings
from functools import partial
from typing import Annotated

import typer

from tactics.cli import battles, maps, reference, scenes, sweeps, tournament
from tactics.cli.notices import show_warning
from tactics.cli.streams import guarded_errors, guarded_output
from tactics.formats.parsing.errors import InputError, InputWarning

app = typer.Typer(
    help="Play thousands of stealth encounters, and see what each set of hiding rules does.\n\n"
    "Start with: tactics compare manor",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for group in (battles, sweeps, tournament, scenes, maps, reference):
    app.add_typer(group.app)


def _show_version(asked: bool) -> None:
    if asked:
        from tactics.study.execution.provenance import ENGINE, release

        print(f"tactics {release()}, {ENGINE}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, help="Show the version, and if it is compiled."
        ),
    ] = False,
) -> None:
    pass


@guarded_errors()
def main() -> None:
    try:
        with guarded_output(), warnings.catch_warnings(action="default", category=InputWarning):
            warnings.showwarning = partial(show_warning, sys.argv[1:2] == ["look"])
            app(prog_name="tactics")
    except InputError as error:
        from tactics.report.terminal.console import warn

        warn(*str(error).split("\n"))
        sys.exit(2)
