"""A map as plain values: what a file reader makes and a board is built from.

A square is the number `y * width + x`. Points of walls are in 1/64 of a square.
"""

from dataclasses import dataclass

from tactics.world.measure import BRIGHT, EQUAL, NO_COVER, UNOBSCURED


@dataclass(frozen=True)
class Terrain:
    """What fills a square."""

    solid: bool = False
    window: bool = False
    cover: int = NO_COVER  # above none, a low obstacle
    obscures: int = UNOBSCURED  # heavily is fog, which also blocks sight through it
    difficult: bool = False
    noisy: bool = False
    climb_dc: int = 0  # above 0, what bars the square can be climbed or flown past
    open_sky: bool = False  # it can be flown past


@dataclass(frozen=True)
class Wall:
    """A thin segment. One that stops movement but not sound is a window: it muffles."""

    x0: int
    y0: int
    x1: int
    y1: int
    blocks_sight: bool = True
    blocks_movement: bool = True
    blocks_sound: bool = True
    climb_dc: int = 0  # as for terrain
    open_sky: bool = False
    blocks_light: bool | None = None  # None is as for sight
    limited: bool = False  # sight and light pass the first such wall, and stop at the second


@dataclass(frozen=True)
class Door:
    """Fills `square`, or else is the thin segment `wall`."""

    square: int = -1
    wall: Wall | None = None
    closed: bool = True
    secret_dc: int = 0  # above 0, it must be found by searching
    locked_dc: int = 0  # above 0, it takes a key, or a check to pick it
    force_dc: int = 0  # to break the lock; 0 is five more than to pick it


@dataclass(frozen=True)
class Drop:
    """A fall from one square to another, however far apart they are drawn."""

    top: int
    bottom: int
    feet: int = 10
    climb_dc: int = 0  # above 0, it can be climbed either way


@dataclass(frozen=True)
class Lamp:
    """A fixed light. Both radii are in feet from its square."""

    square: int
    bright: int = 20
    dim: int = 40
    lit: bool = True


@dataclass(frozen=True)
class Zone:
    """An area where hiding is harder or easier by `hide_dc_change`."""

    name: str
    squares: tuple[int, ...]
    hide_dc_change: int = 0


@dataclass(frozen=True)
class Layout:
    width: int
    height: int
    terrains: tuple[Terrain, ...]
    squares: bytes  # an index into `terrains` for each square
    ambient: int = BRIGHT
    painted: bytes = b""  # if not empty, each square's own ambient level
    diagonals: int = EQUAL
    walls: tuple[Wall, ...] = ()
    doors: tuple[Door, ...] = ()
    lamps: tuple[Lamp, ...] = ()
    zones: tuple[Zone, ...] = ()
    stairs: tuple[tuple[int, int], ...] = ()  # pairs of squares one step apart
    bells: tuple[int, ...] = ()
    drops: tuple[Drop, ...] = ()
