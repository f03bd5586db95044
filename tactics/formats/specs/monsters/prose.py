"""Printed text, made plain enough to read by pattern."""

import html
import re
from typing import Any

Record = dict[str, Any]

_LONGEST = 2_000  # characters of an entry that are read
_TITLE = 60
_TYPESET = str.maketrans(
    {"\N{MINUS SIGN}": "-", "\N{EN DASH}": "-", "\N{RIGHT SINGLE QUOTATION MARK}": "'"}
    | dict.fromkeys("*_\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}")
)


def unmarked(text: str) -> str:
    """Without emphasis, and with typeset signs as they are typed."""
    return text.translate(_TYPESET)


def plain(value: Any) -> str:
    """On one line, in lower case."""
    return " ".join(unmarked(html.unescape(str(value or "")[:_LONGEST])).lower().split())


def title(value: Any) -> str:
    """A name that is short enough to list."""
    name = " ".join(str(value or "").split()).rstrip(".") or "an entry without a name"
    return name if len(name) <= _TITLE else f"{name[: _TITLE - 3]}..."


def count_in(value: Any) -> int | None:
    """Some files have 3 as "3" or as 3.0."""
    found = re.fullmatch(r"\s*(\d{1,6})(?:\.0)?\s*", str(value))
    return int(found[1]) if found else None


def proficiency_at(level: float) -> int:
    """Of a character's level, or of a challenge rating."""
    return 2 + int(max(0, level - 1)) // 4


def challenge_of(written: Any) -> int:
    """Rounded down, so "1/2" is 0."""
    whole = re.match(r"(\d{1,2})(?![\d/])", str(written).strip())
    return int(whole[1]) if whole else 0


class Notes:
    """What was not played as it is printed."""

    def __init__(self) -> None:
        self.changes: list[str] = []
        self.left_out: list[str] = []
