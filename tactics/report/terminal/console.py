"""Writing to the terminal, where users' text must stay text."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, JustifyMethod, RenderableType, RenderResult
from rich.padding import Padding
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from tactics.formats.parsing.errors import printable

_WIDTH = 80


def plain(text: str, style: str = "") -> Text:
    """Text that no name in it can style, or use to move the cursor."""
    return Text(printable(text), style)


def indented(text: str, spaces: int) -> Padding:
    return Padding(plain(text), (0, 0, 0, spaces), expand=False)


def subheading(text: str) -> Iterator[RenderableType]:
    yield ""
    yield plain(text, "bold")


class Unbroken:
    """A line to be copied, which the terminal may wrap but Rich must not."""

    def __init__(self, line: Text) -> None:
        self._line = line

    def __rich_console__(self, console: Console, _options: ConsoleOptions) -> RenderResult:
        return self._line.render(console, end="\n")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], *, labels: int = 1) -> Table:
    """The first `labels` columns are words; the others are figures, set to the right."""
    built = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for position, heading in enumerate(headings):
        justify: JustifyMethod = "left" if position < labels else "right"
        lines = Text("\n").join(map(plain, heading.split("\n")))
        built.add_column(lines, justify=justify, overflow="fold")
    for row in rows:
        built.add_row(*map(plain, row))
    return built


def side_by_side(rows: Sequence[Sequence[str]], *, labels: int = 1) -> Iterator[RenderableType]:
    """The first row holds headings. Columns that do not fit go on in another table, each of which
    repeats the `labels` and is followed by a blank line."""
    widths = [max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True)]
    room = _WIDTH + 2 - sum(widths[:labels])
    most = len(widths) if sum(widths[labels:]) <= room else max(1, room // max(widths[labels:]))
    for start in range(labels, len(widths), most):
        headings, *body = ([*row[:labels], *row[start : start + most]] for row in rows)
        yield table(headings, body, labels=labels)
        yield ""


def show(output: dict[str, Any] | Iterable[RenderableType]) -> None:
    """A JSON document, or paragraphs and tables."""
    if isinstance(output, dict):
        print(json.dumps(output, indent=2))
    else:
        Console().print(Group(*output), crop=False)


def show_lines(lines: Iterable[Text]) -> None:
    """Lines are left unbroken, so that they can be searched and compared."""
    Console().print(Text("\n").join(lines), soft_wrap=True)


def warn(*lines: str) -> None:
    print("tactics:", "\n".join(map(printable, lines)), file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """On standard error, if that is a terminal."""
    console = Console(stderr=True)
    bar = Progress(
        "Battles",
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_interactive,
        # A refreshing thread would be running when the workers are forked.
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    with bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
