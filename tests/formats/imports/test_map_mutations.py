"""A damaged map of any kind is played or refused. Nothing else may come of it."""

import json
import os
from random import Random

import pytest

import tactics

from .. import foundry_samples as f
from .. import tiled_samples as tiled
from ..mutants import mutant

pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")
MUTANTS = int(os.environ.get("TACTICS_MUTANTS", 80))


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


UVTT = {
    "format": 0.3,
    "resolution": {
        "map_origin": {"x": 1, "y": 1},
        "map_size": {"x": 9, "y": 6},
        "pixels_per_grid": 70,
    },
    "line_of_sight": [points((5, 1), (5, 3)), points((5, 4), (5.2, 5.5), (5, 7))],
    "objects_line_of_sight": [points((7, 2), (8, 2), (8, 3), (7, 2))],
    "portals": [{"bounds": points((5, 3), (5, 4)), "closed": True, "rotation": 0}],
    "lights": [{"position": {"x": 3, "y": 3}, "range": 3, "intensity": 1, "color": "ffeccd8b"}],
    "environment": {"baked_lighting": True, "ambient_light": "ff202020"},
    "image": "",
}
FOUNDRY = {
    "name": "Cellar",
    "width": 900,
    "height": 600,
    "padding": 0.1,
    "grid": {"size": 100, "type": 1, "distance": 5, "units": "ft"},
    "background": {"src": "cellar.png", "offsetX": 0, "offsetY": 0},
    "environment": {"darknessLevel": 0.8, "globalLight": {"enabled": False}},
    "walls": [
        {"c": [500, 100, 500, 300], "move": 20, "sight": 20, "sound": 20, "door": 0, "dir": 0},
        {"c": [500, 300, 500, 400], "move": 20, "sight": 20, "door": 1, "ds": 2},
        {"c": [500, 400, 520, 700], "move": 0, "sight": 30, "threshold": {"sight": 10}},
    ],
    "lights": [{"x": 300, "y": 300, "hidden": False, "config": {"dim": 20, "bright": 10}}],
}
OLD_FOUNDRY = {
    "width": 900,
    "height": 600,
    "grid": 100,
    "gridType": 1,
    "gridDistance": 1.5,
    "gridUnits": "m",
    "padding": 0,
    "shiftX": 0,
    "img": "cellar.png",
    "darkness": 1,
    "globalLight": False,
    "walls": [{"c": [400, 0, 400, 300], "move": 1, "sense": 1, "door": 2, "ds": 0}],
    "lights": [{"x": 200, "y": 200, "dim": 6, "bright": 3, "angle": 360}],
}
OBJECTS = (
    f'<group offsetx="2">{tiled.COLLIDES}<objectgroup name="Things">'
    '<object x="40" y="40" width="9" height="9" rotation="10"><ellipse/></object>'
    '<object x="30" y="60" gid="2"/><object x="1" y="1"><polygon points="0,0 12,0 0,30"/></object>'
    "</objectgroup></group>"
)
CHUNK = (
    '<data encoding="base64" compression="zstd"><chunk x="-8" y="0" width="8" height="5">'
    f"{tiled.packed(tiled.GIDS, 'zstd')}</chunk></data>"
)
SURFACE = {"placement": "bottom", "move": True}
REGIONS = [
    f.region([f.box(4, 0, 4, 3), f.box(5, 2, 1, 1, hole=True)], "defineSurface", SURFACE)
    | {"elevation": {"bottom": 10, "top": 20}},
    f.region([{"type": "polygon", "points": [0, 0, 300, 0, 0, 300]}], "adjustDarknessLevel")
    | {"levels": ["hall"]},
    f.region([{"type": "circle", "x": 50, "y": 50, "radius": 40}], "teleportToken") | {"_id": "a"},
    *f.mill()["regions"],
]
TOKENS = [
    f.token("Rogue", 0, 0, 1, level="hall", light={"bright": 5, "dim": 9}, sight={"angle": 90}),
    f.token("Ogre", 5, 0, -1, level="loft", width=2, delta={"effects": [{"statuses": ["sleep"]}]}),
]
BOARDS = [f.box(4, 0, 4, 4, elevation=10, rotation=90, texture={"src": "boards.png"})]
LARGE_TILES = (
    '<tileset firstgid="1" tilewidth="10" tileheight="20"><tileoffset x="2" y="0"/><tile id="1">'
    f'<image width="10" height="25"/><properties><property name="body" type="class">'
    f"{tiled.COLLIDES}</property></properties></tile></tileset>"
)
SHAPES = (
    f'<objectgroup>{tiled.COLLIDES}<object x="30" y="40" width="4" height="9"><capsule/></object>'
    '<object x="9" y="9" width="50" height="9"><text>Hall</text></object></objectgroup>'
)
FILES = {
    "levels-14.json": json.dumps(f.mill(regions=REGIONS, tokens=TOKENS), indent=1),
    "levels-module.json": json.dumps(f.tower(tiles=BOARDS), indent=1),
    "large-tiles.tmx": tiled.tmx(tiled.layer(tiled.data()) + SHAPES, LARGE_TILES),
    "room.dd2vtt": json.dumps(UVTT, indent=1),
    "foundry.json": json.dumps(FOUNDRY, indent=1),
    "old-foundry.json": json.dumps(OLD_FOUNDRY, indent=1),
    "objects.tmx": tiled.tmx(tiled.layer(tiled.data("gzip")) + OBJECTS),
    "infinite.tmx": tiled.tmx(tiled.layer(CHUNK), more='infinite="1"'),
    "csv.tmx": tiled.tmx(tiled.layer(tiled.data())),
    "array.tmj": tiled.tmj(),
    "tiled.json": tiled.tmj("zlib"),
    "room.map": "type octile\nheight 5\nwidth 8\nmap\n" + "\n".join(tiled.ROOM).replace("#", "@"),
}


def play(path):
    scenario = path.with_name("heist.toml")
    scenario.unlink(missing_ok=True)
    try:
        tactics.new(
            scenario, map=path, settings={"map.level": "all"} if "levels" in path.name else {}
        )
    except tactics.InputError as error:
        assert path.name in str(error) and len(str(error)) < 600
        return "refused"
    assert tactics.run(scenario, battles=1, jobs=1).results[0].battles == 1
    return "played"


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_map_is_played_or_refused(tmp_path, name):
    path = tmp_path / name
    path.write_bytes(FILES[name].encode())
    assert play(path) == "played"
    outcomes = set()
    for seed in range(MUTANTS):
        path.write_bytes(mutant(FILES[name], Random(f"{name} {seed}")))
        outcomes.add(play(path))
    assert outcomes == {"played", "refused"}
