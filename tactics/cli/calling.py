"""Calls a function that plays many battles, with a progress bar, and shows its result."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import RenderableType


def play_and_show(
    function: Callable[..., Any],
    render: Callable[[Any], Iterable["RenderableType"]],
    *,
    json: bool,
    **arguments: Any,
) -> Any:
    """After Ctrl-C, it shows any finished battles. The status is still that of Ctrl-C."""
    from tactics.report import terminal
    from tactics.study.batch import Interrupted
    from tactics.study.provenance import ENGINE
    from tactics.study.results import Batches

    def show(outcome: Any) -> None:
        terminal.show(outcome.to_dict() if json else render(outcome))

    if ENGINE == "interpreted":
        terminal.warn("running interpreted, which is slow. Install it with a C compiler for speed.")
    try:
        with terminal.progress_bar() as bar:
            outcome = function(progress=bar, **arguments)
    except KeyboardInterrupt as stopped:
        if isinstance(stopped, Interrupted) and isinstance(stopped.known, Batches):
            show(stopped.known)
        else:
            terminal.warn("interrupted before there was a result.")
        raise
    show(outcome)
    if not json:
        name_report(arguments.get("report"))
    return outcome


def name_report(report: str | None) -> None:
    from tactics.report import terminal

    if report is not None:
        terminal.show_lines(map(terminal.plain, ["", f"Wrote {report}. Open it in a browser."]))
