"""A scenario's random draws, and which of its values go to their limits."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

from tactics.formats.parsing import limits
from tactics.formats.parsing.values import LIGHTS

T = TypeVar("T")

EXTREMES = (
    *("speed", "distances", "modifiers", "dice", "hit points", "attacks"),
    *("options", "weights", "rounds", "lists", "long map", "speed and long map", "spells"),
)
# These are slow to play, so each has an even number in so many, and no other extreme.
RARE_EXTREMES = {"crowd": (48, 50), "vast map": (124, 250), "most units": (376, 2500)}


def extremes_of(number: int) -> set[str]:
    """Odd numbers take them in turn, so that a short run meets them all. The rest are ordinary."""
    if number % 2 == 0:
        return {name for name, (first, every) in RARE_EXTREMES.items() if number % every == first}
    luck = Random(f"{number} extremes")
    names = [EXTREMES[number // 2 % len(EXTREMES)], *luck.sample(EXTREMES, luck.choice((0, 0, 1)))]
    return {part for name in names for part in name.split(" and ")}


class Luck(Random):
    """Each part draws on its own, so that a new trait or option leaves the maps as they were."""

    def __init__(self, number: int, part: str) -> None:
        super().__init__(f"{number} {part}")
        self.extremes = extremes_of(number)

    def chance(self, share: float) -> bool:
        return self.random() < share

    def maybe(self, share: float, value: T) -> T | None:
        """A key whose value is None is not written."""
        return value if self.chance(share) else None

    def one(self, known: Iterable[T]) -> T:
        return self.choice(list(known))

    def some(self, known: Iterable[T], most: int) -> list[T]:
        """At least one, if there is any."""
        known = list(known)
        return self.sample(known, min(len(known), self.randint(1, most)))

    def flag(self, share: float) -> bool | None:
        return self.maybe(share, self.chance(0.5))

    def often(self, extreme: str, share: float) -> float:
        """The chance of a key that carries an extreme."""
        return max(share, 0.7) if extreme in self.extremes else share

    def amount(self, extreme: str, usual: int, low: int, high: int) -> int:
        if extreme not in self.extremes or self.chance(0.25):
            return usual
        return self.choice((low, high, high, self.randint(low, high)))

    def modifier(self) -> int:
        return self.amount("modifiers", self.randint(-3, 10), -limits.MODIFIER, limits.MODIFIER)

    def dc(self, low: int = 0) -> int:
        return self.amount("modifiers", self.randint(5, 20), low, limits.MODIFIER)

    def feet(self, most: int = 60, low: int = 0) -> int:
        usual = self.randrange(5, most + 1, 5) if self.chance(0.8) else self.randint(low, most)
        return self.amount("distances", usual, low, limits.FEET)

    def rounds(self, most: int) -> int:
        return self.amount("rounds", self.randint(1, most), 0, limits.ROUNDS)

    def dice(self, low: int = 0) -> str | int:
        """A plain number is at least `low`."""
        count = self.amount("dice", self.randint(1, 3), 1, limits.DICE)
        sides = self.amount("dice", self.choice((1, 4, 6, 8, 12)), 1, limits.DIE_SIDES)
        bonus = self.amount("dice", self.randint(-3, 5), -limits.MODIFIER, limits.MODIFIER)
        roll = f"{count}d{sides}"
        return self.choice((roll, *[f"{roll}{bonus:+}"] * 3, max(low, abs(bonus))))

    def light(self) -> str | list[int]:
        return self.one(LIGHTS) if self.chance(0.5) else sorted((self.feet(), self.feet()))

    def name(self, usual: str) -> str:
        if "lists" in self.extremes:
            return usual.ljust(limits.NAME_CHARACTERS, "x")
        return self.choice((usual, usual, f"{usual} l'Étrange", f'[b]{{0}} "{usual}" %s'))
