"""The ways in which a sneak can cover ground in one turn."""

from typing import Final, final

from mypy_extensions import i64

from tactics.ai.planning.hiding import Hiding
from tactics.ai.planning.odds import Odds
from tactics.ai.planning.risk import PERCENT

_TO_RUN: Final = 3 * PERCENT  # a Hide that it gives up may be slow to come again


@final
class Gait:
    """A move of up to `reach`, at these odds. Each step costs `noise`, and the whole `price`."""

    def __init__(self, reach: i64, odds: Odds, noise: i64, price: i64) -> None:
        self.reach: Final = reach
        self.odds: Final = odds
        self.noise: Final = noise
        self.price: Final = price


def gaits_of(hiding: Hiding, creeping: Odds, noise: i64) -> list[Gait]:
    """Creeping first. Then hurrying, and running to hide again, where those go farther."""
    gaits = [Gait(hiding.pace, creeping, 0, 0)]
    if hiding.hurry:
        gaits.append(Gait(hiding.pace + hiding.hurry, hiding.hurried, 0, 0))
    if hiding.run > gaits[-1].reach:
        gaits.append(Gait(hiding.run, hiding.open, noise, _TO_RUN))
    return gaits
