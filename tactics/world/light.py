"""How brightly each square is lit."""

from dataclasses import replace
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, u8

from tactics.world.grid import Grid
from tactics.world.layout import Layout, Wall
from tactics.world.measure import BRIGHT, DARK, DIM, FOOT, NOWHERE
from tactics.world.scenery import Scenery, Torch
from tactics.world.sight import Sight, centre_clear
from tactics.world.veils import DARKNESS, covers

# A ray is a lamp that can light a square: the lamp's number, this flag, and the level it gives.
_PAST_DOOR: Final = 4
_LAMP_SHIFT: Final = 3
_LEVEL_MASK: Final = 3
_END: Final = -1

_UNLISTED: Final = -1
_UNLIT: Final = -2  # no lamp can reach it
_UNMEASURED: Final = 255


def as_light_finds(layout: Layout) -> Layout:
    """The map whose lines of sight are this one's rays of light."""
    if not any(map(_is_odd, [*layout.walls, *[door.wall for door in layout.doors]])):
        return layout
    doors = [replace(d, wall=_for_light(d.wall)) if d.wall else d for d in layout.doors]
    return replace(layout, walls=tuple(map(_for_light, layout.walls)), doors=tuple(doors))


def _is_odd(wall: Wall | None) -> bool:
    return wall is not None and wall.blocks_light not in (None, wall.blocks_sight)


def _for_light(wall: Wall) -> Wall:
    return replace(wall, blocks_sight=not wall.blocks_sight) if _is_odd(wall) else wall


@final
class Light:
    def __init__(self, layout: Layout, grid: Grid, sight: Sight, start: Scenery) -> None:
        self._grid: Final = grid
        self._sight: Final = sight
        self._start: Final = start
        self._all_open: Final = Scenery(vec[u8]([0] * len(start.closed)), start.lit)
        self._all_closed: Final = Scenery(vec[u8]([1] * len(start.closed)), start.lit)
        self._lamps: Final = [Torch(lamp.square, lamp.bright, lamp.dim) for lamp in layout.lamps]
        self._ambient: Final = vec[u8](layout.painted or bytes([layout.ambient]) * grid.size)
        self._usual: Final = vec[u8]([_UNMEASURED] * grid.size)
        # Each square's rays run from its first to the next _END.
        self._first_rays: Final = vec[i32]([_UNLISTED] * grid.size)
        self._rays = vec[i32]()
        self._last_bright: i64 = 0

    def at(self, square: i64, scenery: Scenery) -> i64:
        """The best of the ambient level, the lit lamps and the torches."""
        if len(scenery.veils) and covers(scenery.veils, DARKNESS, square):
            return DARK
        level = i64(self._ambient[square])
        if level == BRIGHT or (self._first_rays[square] == _UNLIT and not scenery.torches):
            return level
        return self._lit(square, level, scenery)

    def _lit(self, square: i64, level: i64, scenery: Scenery) -> i64:
        if self._first_rays[square] != _UNLIT:
            level = self._lamplight(square, level, scenery)
        # In a crowd, the torch that was bright last time is the likeliest to be so again.
        torches, number = scenery.torches, self._last_bright
        for _tried in range(i64(len(torches))):
            if level == BRIGHT:
                break
            number = number if number < len(torches) else i64(0)
            torch = torches[number]
            glow = i64(DARK) if torch.square == NOWHERE else self._glow(torch, square)
            if glow > level and self._clear(torch, square, scenery):
                level = glow
                self._last_bright = number if glow == BRIGHT else self._last_bright
            number += 1
        return level

    def usual(self, square: i64) -> i64:
        """The level with doors and lamps as they start, and no torches."""
        level = i64(self._usual[square])
        if level == _UNMEASURED:
            level = self.at(square, self._start)
            self._usual[square] = u8(level)
        return level

    def reaches(self, lamp: i64, square: i64) -> i64:
        """The level that one lamp gives when lit, with the doors as they start."""
        source = self._lamps[lamp]
        glow = self._glow(source, square)
        return glow if glow != DARK and self._clear(source, square, self._start) else i64(DARK)

    def _glow(self, source: Torch, square: i64) -> i64:
        distance = self._grid.distance(source.square, square)
        if distance <= source.bright * FOOT and source.bright:
            return BRIGHT
        return DIM if distance <= source.dim * FOOT else DARK

    def _clear(self, source: Torch, square: i64, scenery: Scenery) -> bool:
        return centre_clear(self._sight.between(source.square, square, scenery))

    def _lamplight(self, square: i64, level: i64, scenery: Scenery) -> i64:
        at = i64(self._first_rays[square])
        if at == _UNLISTED:
            at = self._list_rays(square)
        while level != BRIGHT:
            ray = i64(self._rays[at])
            if ray == _END:
                break
            lamp = ray >> _LAMP_SHIFT
            if (
                ray & _LEVEL_MASK > level
                and scenery.lit[lamp]
                and (ray & _PAST_DOOR == 0 or self._clear(self._lamps[lamp], square, scenery))
            ):
                level = ray & _LEVEL_MASK
            at += 1
        return level

    def _list_rays(self, square: i64) -> i64:
        first: i64 = len(self._rays)
        for lamp in range(i64(len(self._lamps))):
            source = self._lamps[lamp]
            ray = self._glow(source, square)
            if ray != DARK and self._clear(source, square, self._all_open):
                if not self._clear(source, square, self._all_closed):
                    ray |= _PAST_DOOR
                self._rays = append(self._rays, i32(lamp << _LAMP_SHIFT | ray))
        self._first_rays[square] = i32(first) if len(self._rays) > first else i32(_UNLIT)
        self._rays = append(self._rays, _END)
        return first
