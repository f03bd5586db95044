"""Numbers such as 1.000, which is one in some countries and a thousand in others."""

import re
from collections.abc import Callable
from typing import Any, Self, TypeVar

from tactics.formats.parsing.errors import InputError, Where, shown

_T = TypeVar("_T")
_GROUPED = re.compile(r"(-?[1-9]\d{0,2})[.,](\d{3})")


class _Spelt(float):
    """A float that remembers its zeros."""

    written: str

    @classmethod
    def of(cls, written: str) -> Self:
        number = cls(written)
        number.written = written
        return number


def decimal(written: str) -> float:
    """For parsers, so that a reader can still tell 1.000 from 1.0."""
    return _Spelt.of(written) if _GROUPED.fullmatch(written.removeprefix("+")) else float(written)


def unambiguous(
    read: Callable[[Any, Where], _T], tidy: Callable[[str], str]
) -> Callable[[Any, Where], _T]:
    """`read`, but refusing what may well mean thousands. `tidy` bares the number in a text."""

    def takes(value: Any, where: Where) -> bool:
        try:
            read(value, where)
        except InputError:
            return False
        return True

    def read_plain(value: Any, where: Where) -> _T:
        written = value.written if isinstance(value, _Spelt) else value
        if isinstance(written, str) and (found := _GROUPED.fullmatch(tidy(written))):
            large, small = int(found[1] + found[2]), float(f"{found[1]}.{found[2]}")
            # Where fractions are taken, 1.125 is an ordinary one. Nobody pads 1.5 to 1.500.
            ordinary = takes(value, where) and not found[2].endswith("0")
            if takes(large, where) and not ordinary:
                typed = shown(value) if isinstance(value, str) else written
                either = f", or {small:g} if you mean that" if takes(small, where) else ""
                where.refuse(f"{typed} could mean {large} or {small:g}. Write {large}{either}.")
        return read(value, where)

    return read_plain
