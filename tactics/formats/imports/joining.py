"""Lays the levels of a building side by side on one grid, too far apart to sense each other."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from tactics.formats.imports.fitting import trimmed
from tactics.formats.imports.model import ImportedMap, ImportedWall, Point, Shade
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.legend import GAP, OUTSIDE
from tactics.world.measure import BRIGHT, DARK

Corner = tuple[int, int]


def corners_for(count: int, width: int, height: int, where: Where) -> list[Corner]:
    """In a row, or in more if one would be too long."""
    abreast = max(1, (limits.SIDE + GAP) // (width + GAP))
    corners = [(n % abreast * (width + GAP), n // abreast * (height + GAP)) for n in range(count)]
    limits.check_size(*_size(corners, width, height), where / "with all its levels")
    return corners


def _size(corners: Sequence[Corner], width: int, height: int) -> tuple[int, int]:
    return max(x for x, _ in corners) + width, corners[-1][1] + height


def side_by_side(levels: Sequence[ImportedMap], corners: Sequence[Corner]) -> ImportedMap:
    """The levels are all of one size."""
    first = levels[0]
    if len(levels) == 1:
        return first
    width, height = _size(corners, first.width, first.height)
    signs = np.full((height, width), ord(OUTSIDE), np.uint8)
    least, most = np.full_like(signs, DARK), np.full_like(signs, BRIGHT)
    for level, (x, y) in zip(levels, corners, strict=True):
        drawn = "".join(level.grid).encode() or b"." * level.width * level.height
        shades = zip((least, most), level.shade, strict=True) if level.shade else ()
        for layer, part in ((signs, drawn), *shades):
            rows = np.frombuffer(part, np.uint8).reshape(level.height, level.width)
            layer[y : y + level.height, x : x + level.width] = rows
    moved = [_moved(level, *corner) for level, corner in zip(levels, corners, strict=True)]
    return replace(
        first,
        width=width,
        height=height,
        grid=tuple(row.tobytes().decode() for row in signs),
        shade=Shade(least.tobytes(), most.tobytes()) if any(m.shade for m in levels) else None,
        **{
            key: tuple(each for level in moved for each in getattr(level, key))
            for key in ("walls", "doors", "lamps", "tokens", "sheets")
        },
    )


def _moved(level: ImportedMap, left: int, top: int) -> ImportedMap:
    """Trimmed first, or what strays off one level would stand on the next."""

    def point(at: Point) -> Point:
        return at[0] + left, at[1] + top

    def wall(each: ImportedWall) -> ImportedWall:
        return replace(each, start=point(each.start), end=point(each.end))

    leaves = ((door, trimmed(door.wall, level)) for door in level.doors)
    return replace(
        level,
        walls=tuple(wall(part) for each in level.walls if (part := trimmed(each, level))),
        doors=tuple(replace(door, wall=wall(leaf)) for door, leaf in leaves if leaf),
        lamps=tuple(replace(x, at=point(x.at)) for x in level.lamps if level.holds(x.at)),
        tokens=tuple(replace(token, at=point(token.at)) for token in level.tokens),
        sheets=tuple(replace(sheet, corner=(left, top)) for sheet in level.sheets),
    )
