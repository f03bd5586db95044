"""Dice as a stat block writes them."""

from typing import Final, final

from mypy_extensions import i64


@final
class Roll:
    """Dice and a bonus, as in 2d6+3."""

    def __init__(self, count: i64 = 0, sides: i64 = 0, bonus: i64 = 0) -> None:
        self.count: Final = count
        self.sides: Final = sides
        self.bonus: Final = bonus

    def twice_mean(self) -> i64:
        return self.count * (self.sides + 1) + 2 * self.bonus

    def __repr__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+d}" if self.bonus else "")


NO_ROLL: Final = Roll()


def better(own: Roll, other: Roll) -> Roll:
    return other if other is not NO_ROLL and other.twice_mean() > own.twice_mean() else own
