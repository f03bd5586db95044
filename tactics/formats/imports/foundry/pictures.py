"""A level's picture: its background, and the tiles that lie on its floor."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tactics.formats.imports.foundry.canvas import Canvas
from tactics.formats.imports.foundry.levels import Level, Levels
from tactics.formats.imports.foundry.records import Records, Tile, figure, inside
from tactics.formats.imports.model import Picture, Sheet

_TILES = 40  # the largest, as each is decoded


def sheet_of(
    level: Level, path: Path, records: Records, levels: Levels, canvas: Canvas
) -> Sheet | None:
    floor = levels.underfoot(records.tiles, level)
    layers = [
        *_background(level, path, level == levels.initial, canvas),
        *(picture for tile in floor[:_TILES] for picture in _tile(tile, path, records, canvas)),
    ]
    return Sheet(canvas.box, tuple(layers)) if layers else None


def _background(level: Level, path: Path, initial: bool, canvas: Canvas) -> Iterator[Picture]:
    left, top, width, height = canvas.box
    wide = width * _setting(level.textures, "scaleX", 1)
    high = height * _setting(level.textures, "scaleY", 1)
    x = left + width / 2 + _setting(level.textures, "offsetX", 0) * canvas.scale
    y = top + height / 2 + _setting(level.textures, "offsetY", 0) * canvas.scale
    x -= wide * _setting(level.textures, "anchorX", 0.5)
    y -= high * _setting(level.textures, "anchorY", 0.5)
    own = [f"{path.stem}-{level.name}", *[path.stem] * initial]
    if found := Picture.beside(path, level.background, (x, y, wide, high), own):
        yield replace(found, turn=_setting(level.textures, "rotation", 0))


def _tile(tile: Tile, path: Path, records: Records, canvas: Canvas) -> Iterator[Picture]:
    x, y = tile.x, tile.y
    if records.levels:  # from version 14, a tile is placed by its anchor
        x -= tile.width * _setting(tile.texture, "anchorX", 0.5)
        y -= tile.height * _setting(tile.texture, "anchorY", 0.5)
    box = *canvas.at(x, y), tile.width * canvas.scale, tile.height * canvas.scale
    if found := Picture.beside(path, str(inside(tile.texture, "src") or tile.img or ""), box, []):
        yield replace(found, turn=tile.rotation or 0)


def _setting(settings: Any, key: str, default: float) -> float:
    value = figure(inside(settings, key))
    return default if value is None else value
