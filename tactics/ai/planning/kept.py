"""A count of what the shared tables hold, so that they can be let go before they grow too large."""

from typing import final

from mypy_extensions import i64


@final
class Kept:
    def __init__(self) -> None:
        self.numbers: i64 = 0
