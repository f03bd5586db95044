"""Numbers that tell shared objects apart, as quick keys for what is worked out about them."""

from itertools import count
from typing import Final

from mypy_extensions import i64

_SERIALS: Final = count(1)


def next_serial() -> i64:
    return next(_SERIALS)
