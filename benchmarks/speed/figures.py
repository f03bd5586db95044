"""What a part is given, and what it gives back."""

from dataclasses import dataclass
from math import ceil


@dataclass(frozen=True)
class Options:
    size: float
    peer_python: str
    released_python: str | None

    def batch(self, usual: int) -> int:
        return ceil(usual * self.size)


class Skipped(Exception):
    """Says what is missing, and how to get it."""


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    detail: str = ""
    least: float | None = None
    most: float | None = None

    def verdict(self) -> str:
        if self.least is not None:
            return f"at least {self.least:,}: {'met' if self.value >= self.least else 'MISSED'}"
        if self.most is not None:
            return f"at most {self.most:,}: {'met' if self.value <= self.most else 'MISSED'}"
        return ""

    def number(self) -> str:
        return f"{self.value:,.{2 if self.value < 100 else 0}f}"

    def __str__(self) -> str:
        figure = f"{self.number():>7} {self.unit:<4}"
        return f"  {self.name:<48}{figure}{self.verdict():<24}{self.detail}".rstrip()
