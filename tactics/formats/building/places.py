"""Finds on a grid the places that a scenario names: letters, squares and points."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from tactics.formats.parsing.errors import Where, shown, suggestion
from tactics.formats.parsing.values import Place
from tactics.formats.specs.map import Points
from tactics.world.measure import FINE


class Places:
    def __init__(self, rows: Sequence[str]) -> None:
        self.width = max(map(len, rows))
        self.height = len(rows)
        self._drawing = "".join(row.ljust(self.width) for row in rows)
        self._characters = tuple(dict.fromkeys(self._drawing))
        self._letters: dict[str, list[int]] = {}
        for square in self.holding(filter(str.isalpha, self._characters)):
            self._letters.setdefault(self._drawing[square], []).append(square)

    def holding(self, characters: Iterable[str]) -> list[int]:
        """The squares on which any of these is drawn."""
        wanted = re.escape("".join(characters))
        return [at.start() for at in re.finditer(f"[{wanted}]", self._drawing)] if wanted else []

    def squares(self, place: Place, where: Where) -> list[int]:
        """A letter may be drawn on many squares."""
        if isinstance(place, str):
            for letter in (place, place.swapcase()):
                if letter in self._letters:
                    return self._letters[letter]
            advice = suggestion(place, sorted(self._letters))
            if "," in place:
                advice = 'Write a square as [x, y], and a list of letters as ["A", "B"].'
            where.refuse(f"{shown(place)} is not a letter on the grid. {advice}")
        x, y = place
        if x >= self.width or y >= self.height:
            where.refuse(
                f"[{x}, {y}] is off the map, which runs from [0, 0] "
                f"to [{self.width - 1}, {self.height - 1}]"
            )
        return [y * self.width + x]

    def square(self, place: Place, where: Where) -> int:
        first, *others = self.squares(place, where)
        if others:
            where.refuse(
                f"{shown(place)} is on the grid more than once: "
                f"at {self.name(first)} and {self.name(others[0])}"
            )
        return first

    def xy(self, square: int) -> tuple[int, int]:
        return square % self.width, square // self.width

    def name(self, square: int) -> str:
        return "[{}, {}]".format(*self.xy(square))

    def segments(self, points: Points, where: Where) -> list[tuple[int, int, int, int]]:
        """The ends of each part of a line, in the layout's fine units."""
        for x, y in points:
            if x > self.width or y > self.height:
                where.refuse(
                    f"[{x:g}, {y:g}] is off the map, whose far corner is "
                    f"[{self.width}, {self.height}]"
                )
        fine = [(round(x * FINE), round(y * FINE)) for x, y in points]
        segments = [(*start, *end) for start, end in pairwise(fine) if start != end]
        if not segments:
            where.refuse("are all the same point")
        return segments
