"""The parts of a map that change during a battle: doors, lamps, carried lights and veils."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from tactics.world.veils import Veil


@final
class Torch:
    """A carried light, with radii in feet. At NOWHERE it gives no light."""

    def __init__(self, square: i64, bright: i64, dim: i64) -> None:
        self.square: i64 = square
        self.bright: Final[i64] = bright
        self.dim: Final[i64] = dim


_NO_TORCHES: Final[list[Torch]] = []


@final
class Scenery:
    """Which doors are closed and which lights burn, in truth or in someone's belief."""

    def __init__(self, closed: vec[u8], lit: vec[u8]) -> None:
        self.closed: Final = closed
        self.lit: Final = lit
        self.torches = _NO_TORCHES  # it is replaced, and never changed
        self.veils: tuple[Veil, ...] = ()

    def with_doors(self, closed: vec[u8]) -> "Scenery":
        """It shares the lamps and the veils, and has no torches."""
        other = Scenery(closed, self.lit)
        other.veils = self.veils
        return other

    def with_own_lamps(self) -> "Scenery":
        """It shares the doors and the veils, and has no torches."""
        other = Scenery(self.closed, self.lit[:])
        other.veils = self.veils
        return other

    def ambience(self) -> object:
        """A key for the lamps and the veils."""
        return (bytes(self.lit), self.veils) if len(self.veils) else bytes(self.lit)
