"""From a command's parsed options to a call of its function, whose arguments have their names."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import typer

from tactics.formats.errors import Where, shown

if TYPE_CHECKING:
    from rich.console import RenderableType


def arguments(context: typer.Context, **instead: Any) -> dict[str, Any]:
    """All but `json`. A list of names becomes one A,B, and `--agent` and `--set` mappings."""
    given = {
        name: ",".join(value) if isinstance(value, (list, tuple)) else value
        for name, value in context.params.items()
        if name != "json"
    }
    if "agents" in given:
        given["agents"] = agents_from(context.params["agents"])
    if "settings" in given:
        given["settings"] = settings_from(context.params["settings"])
    return given | instead


def agents_from(written: Iterable[str] | None) -> dict[str, str]:
    return pairs(written, "--agent", "UNIT-OR-TEAM=SCRIPT, as in rogue=assassin", repeats=True)


def settings_from(written: Iterable[str] | None) -> dict[str, Any]:
    from tactics.formats.settings import parse_value

    found = pairs(written, "--set", "KEY=VALUE, as in unit.rogue.stealth=9", repeats=True)
    return {key: parse_value(value) for key, value in found.items()}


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


def play_and_show(
    context: typer.Context,
    function: Callable[..., Any],
    render: Callable[[Any], Iterable["RenderableType"]],
    **instead: Any,
) -> Any:
    """After Ctrl-C, it shows a study's finished battles. The status is still that of Ctrl-C."""
    from tactics.report import terminal
    from tactics.study.batch import Interrupted
    from tactics.study.commands import ENGINE
    from tactics.study.results import Study

    def show(outcome: Any) -> None:
        terminal.show(outcome.to_dict() if context.params["json"] else render(outcome))

    given = arguments(context, **instead)
    if ENGINE == "interpreted":
        terminal.warn("running interpreted, which is slow. Install it with a C compiler for speed.")
    try:
        with terminal.progress_bar() as bar:
            outcome = function(progress=bar, **given)
    except Interrupted as stopped:
        if isinstance(stopped.known, Study):
            show(stopped.known)
        raise
    show(outcome)
    return outcome
