"""One small room, in each of the ways that Tiled saves it."""

import base64
import gzip
import json
import struct
import zlib

import zstandard

ROOM = ("########", "#....#.#", "#.#....#", "#......#", "######.#")
FLIPPED = 0xA0000000
# Tile 1 of the tileset collides. The second row's walls are flipped.
GIDS = [
    (2 | FLIPPED if y == 1 else 2) if sign == "#" else 1
    for y, row in enumerate(ROOM)
    for sign in row
]
PACKERS = {"": bytes, "zlib": zlib.compress, "zstd": zstandard.compress}
PACKERS["gzip"] = lambda data: gzip.compress(data, mtime=0)
COLLIDES = '<properties><property name="collides" type="bool" value="true"/></properties>'
TILESET = f'<tileset firstgid="1" name="stone"><tile id="1">{COLLIDES}</tile></tileset>'
JSON_COLLIDES = [{"name": "collides", "type": "bool", "value": True}]


def packed(gids, compression):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def data(form="csv", gids=GIDS):
    if form == "xml":
        return (
            "<data>" + "".join(f'<tile gid="{g}"/>' if g else "<tile/>" for g in gids) + "</data>"
        )
    if form == "csv":
        return f'<data encoding="csv">\n{",".join(map(str, gids))}\n</data>'
    return f'<data encoding="base64" compression="{form}">\n {packed(gids, form)}\n</data>'


def layer(inside, name="Ground", more=""):
    return f'<layer name="{name}" width="8" height="5" {more}>\n{inside}\n</layer>'


def tmx(body, tileset=TILESET, more=""):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<map orientation="orthogonal" width="8" '
        f'height="5" tilewidth="10" tileheight="20" {more}>\n{tileset}\n{body}\n</map>\n'
    )


def tmj(compression=None, **more):
    ground = {"type": "tilelayer", "name": "Ground", "width": 8, "height": 5, "data": GIDS}
    if compression is not None:
        ground |= {"encoding": "base64", "compression": compression}
        ground["data"] = packed(GIDS, compression)
    tilesets = [{"firstgid": 1, "tiles": [{"id": 1, "properties": JSON_COLLIDES}]}]
    whole = {"type": "map", "orientation": "orthogonal", "width": 8, "height": 5}
    whole |= {"tilewidth": 10, "tileheight": 20, "tilesets": tilesets, "layers": [ground]}
    return json.dumps(whole | more, indent=1)
