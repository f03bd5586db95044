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
    from tactics.report.terminal import console
    from tactics.study.execution.batch import Interrupted
    from tactics.study.execution.provenance import ENGINE
    from tactics.study.results import Document

    def show(outcome: Any) -> None:
        console.show(outcome.to_dict() if json else render(outcome))

    if ENGINE == "interpreted":
        console.warn("running interpreted, which is slow. Install it with a C compiler for speed.")
    try:
        with console.progress_bar() as bar:
            outcome = function(progress=bar, **arguments)
    except KeyboardInterrupt as stopped:
        if isinstance(stopped, Interrupted) and isinstance(stopped.known, Document):
            show(stopped.known)
        else:
            console.warn("interrupted before there was a result.")
        if arguments.get("report") is not None:
            console.warn(f"no page was written to {arguments['report']}.")
        raise
    show(outcome)
    if not json:
        name_report(arguments.get("report"))
    return outcome


def name_report(report: str | None) -> None:
    from tactics.report.terminal import console

    if report is not None:
        console.show_lines(map(console.plain, ["", f"Wrote {report}. Open it in a browser."]))
