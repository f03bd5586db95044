"""The parts of a map that change during a battle: doors, lamps and carried lights."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8


@final
class Torch:
    """A carried light, with radii in feet. At NOWHERE it gives no light."""

    def __init__(self, square: i64, bright: i64, dim: i64) -> None:
        self.square: i64 = square
        self.bright: Final[i64] = bright
        self.dim: Final[i64] = dim


@final
class Scenery:
    """Which doors are closed and which lights burn, in truth or in someone's belief."""

    def __init__(self, closed: vec[u8], lit: vec[u8]) -> None:
        self.closed: Final = closed
        self.lit: Final = lit
        self.torches: list[Torch] = []
