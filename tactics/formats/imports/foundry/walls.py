"""What a scene's walls and doors stop."""

from collections.abc import Iterator

from msgspec.structs import replace

from tactics.formats.imports.foundry.canvas import Canvas
from tactics.formats.imports.foundry.records import Wall
from tactics.formats.imports.model import (
    Assumption,
    ImportedDoor,
    ImportedWall,
    ImportOptions,
    tallied,
)

_SECRET, _OPEN, _LOCKED = 2, 1, 2
# What a wall does to a sense. The small numbers are from before version 9.
_NORMAL, _LIMITED, _PROXIMITY = (1, 20), (2, 10), (30, 40)
_LIMITED_MEANS = {
    "limited": "will stop sight and light at the second crossing, and muffle sound",
    "walls": "cannot be seen through",
    "clear": "can be seen through",
}


def barrier(
    drawn: Wall, low: bool, canvas: Canvas, options: ImportOptions
) -> ImportedWall | ImportedDoor | None:
    """One that is `low` stops only a step."""
    reading = options.limited_walls
    sight, light, sound = (0, 0, 0) if low else drawn.senses()
    opaque = _NORMAL + (() if reading == "clear" else _LIMITED)
    wall = ImportedWall(
        canvas.at(*drawn.c[:2]),
        canvas.at(*drawn.c[2:]),
        blocks_sight=sight in opaque,
        blocks_movement=bool(drawn.move),
        blocks_sound=sound in _NORMAL + (_LIMITED if reading == "walls" else ()),
        blocks_light=None if (light in opaque) == (sight in opaque) else light in opaque,
    )
    if drawn.door:
        secret = options.secret_dc * (drawn.door == _SECRET and drawn.ds != _OPEN)
        return ImportedDoor(
            wall, drawn.ds != _OPEN, secret, options.lock_dc * (drawn.ds == _LOCKED)
        )
    if not (wall.blocks_sight or wall.blocks_movement or wall.blocks_sound or wall.blocks_light):
        return None
    limited = reading == "limited" and (sight if wall.blocks_sight else light) in _LIMITED
    return replace(wall, limited=limited, open_sky=low and wall.blocks_movement)


def readings(walls: list[Wall], low: int, options: ImportOptions) -> Iterator[Assumption]:
    senses = [wall.senses() for wall in walls]
    limited = sum(any(sense in _LIMITED for sense in each) for each in senses)
    mixed = sum({*each[:2]} in ({10, 20}, {1, 2}) for each in senses)
    limited_doors = sum(bool(wall.door) and wall.senses()[0] in _LIMITED for wall in walls)
    exact = options.limited_walls == "limited"
    proximity = sum(any(sense in _PROXIMITY for sense in each) for each in senses)
    locked = sum(bool(wall.door) and wall.ds == _LOCKED for wall in walls)
    secret = sum(wall.door == _SECRET and wall.ds != _OPEN for wall in walls)
    return tallied(
        options,
        (limited, "limited (terrain) wall", _LIMITED_MEANS[options.limited_walls], "limited_walls"),
        (mixed * exact, "half-limited wall", "will treat light as it does sight", ""),
        (limited_doors * exact, "limited door", "cannot be seen through when closed", ""),
        (proximity, "proximity wall", "will be open to that sense at any distance", ""),
        (sum(bool(wall.dir) for wall in walls), "one-way wall", "will block both ways", ""),
        (low, "low wall", "will stop a step, but can be seen and flown over", ""),
        (locked, "locked door", f"can be picked at DC {options.lock_dc}", "lock_dc"),
        (secret, "secret door", f"can be found at DC {options.secret_dc}", "secret_dc"),
    )
