"""The same scenario mirrored, transposed or stretched. It works on the text of the file."""

import re
from collections.abc import Callable

Rows = list[str]
_PLACE = re.compile(r"\[(\d+), (\d+)\]")


def mirrored(text: str) -> str:
    last = len(_grid(text)[0]) - 1
    text = _PLACE.sub(lambda place: f"[{last - int(place[1])}, {place[2]}]", text)
    return _redrawn(text, lambda rows: [row[::-1] for row in rows])


def transposed(text: str) -> str:
    text = _PLACE.sub(r"[\2, \1]", text)
    return _redrawn(text, lambda rows: list(map("".join, zip(*rows, strict=True))))


def stretched(text: str) -> str:
    """One more of the last plain column that has a twin beside it, and then of such a row.

    Places must be drawn as letters.
    """

    def lengthened(rows: Rows) -> Rows:
        twins = [n for n in range(1, len(rows)) if rows[n] == rows[n - 1]]
        return rows[: twins[-1]] + rows[twins[-1] - 1 :] if twins else rows

    for _ in range(2):
        text = _redrawn(transposed(text), lengthened)
    return text


def _grid(text: str) -> Rows:
    return text.split("'''")[1].split()


def _redrawn(text: str, change: Callable[[Rows], Rows]) -> str:
    parts = text.split("'''")
    parts[1::2] = ["\n" + "\n".join(change(drawing.split())) + "\n" for drawing in parts[1::2]]
    return "'''".join(parts)
