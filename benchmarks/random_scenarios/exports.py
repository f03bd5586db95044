"""Maps as other programs save them, to lie under a drawn grid."""

import json

from benchmarks.random_scenarios.files import Folder, Table
from benchmarks.random_scenarios.luck import Luck

_PIXELS = 100


def export(luck: Luck, folder: Folder, width: int, height: int) -> Table:
    """Gives the keys of [map] that name the file and say how to read it."""
    return luck.choice((_universal, _universal, _foundry, _foundry, _tiled, _moving_ai))(
        luck, folder, width, height
    )


def _point(luck: Luck, width: int, height: int) -> tuple[float, float]:
    return round(luck.uniform(0, width), 2), round(luck.uniform(0, height), 2)


def _lines(luck: Luck, width: int, height: int) -> list[list[tuple[float, float]]]:
    """Short and free-hand, and some run off the map."""
    starts = [_point(luck, width, height) for _ in range(luck.randint(1, 5))]
    return [[(x, y), (x + luck.randint(-2, 2), y + luck.randint(1, 2))] for x, y in starts]


def _universal(luck: Luck, folder: Folder, width: int, height: int) -> Table:
    def lines() -> list[list[Table]]:
        return [[{"x": x, "y": y} for x, y in line] for line in _lines(luck, width, height)]

    document = {
        "resolution": {"map_size": {"x": width, "y": height}},
        "line_of_sight": lines(),
        "objects_line_of_sight": lines(),
        "portals": [{"bounds": line, "closed": luck.chance(0.5)} for line in lines()],
        "lights": [{"position": line[0], "range": luck.feet() / 5} for line in lines()],
    }
    return {
        "file": folder.write("map.dd2vtt", json.dumps(document)),
        "square_feet": luck.maybe(0.5, 5),
        "keep_lights": luck.flag(0.5),
        "open_portals": luck.choice(("windows", "open", "closed")),
        "objects": luck.choice(("walls", "ignored")),
        "light_range": luck.choice(("dim", "bright")),
    }


def _foundry(luck: Luck, folder: Folder, width: int, height: int) -> Table:
    walls = [
        {"c": [_PIXELS * n for point in line for n in point], "sight": luck.choice((0, 10, 20))}
        | {"light": luck.choice((0, 10, 20)), "door": luck.randint(0, 2), "ds": luck.randint(0, 2)}
        for line in _lines(luck, width, height)
    ]
    x, y = _point(luck, width * _PIXELS, height * _PIXELS)
    document = {"width": width * _PIXELS, "height": height * _PIXELS, "grid": _PIXELS}
    document |= {"padding": 0, "walls": walls, "lights": [{"x": x, "y": y, "dim": luck.feet()}]}
    return {
        "file": folder.write("map.json", json.dumps(document)),
        "limited_walls": luck.choice(("limited", "walls", "clear")),
        "level": luck.maybe(0.3, "all"),
        "lock_dc": luck.maybe(0.7, luck.dc()),
        "secret_dc": luck.maybe(0.7, luck.dc()),
    }


def _tiled(luck: Luck, folder: Folder, width: int, height: int) -> Table:
    size = {"width": width, "height": height}
    tiles = [int(luck.chance(0.05)) for _ in range(width * height)]
    document = {"orientation": "orthogonal", "tilewidth": 16, "tileheight": 16} | size
    document["layers"] = [{"type": "tilelayer", "name": "Walls", "data": tiles} | size]
    return {"file": folder.write("map.tmj", json.dumps(document)), "walls": ["Walls"]}


def _moving_ai(luck: Luck, folder: Folder, width: int, height: int) -> Table:
    rows = ["".join(luck.choices(".ST", (20, 1, 1), k=width)) for _ in range(height)]
    lines = ["type octile", f"height {height}", f"width {width}", "map", *rows]
    return {"file": folder.write("map.map", "\n".join(lines))}
