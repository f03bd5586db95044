"""Levels, regions and the finer kinds of wall. The scenes are invented."""

import base64
import io
import json
import re
import warnings
from pathlib import Path

import pytest
from PIL import Image

import tactics
from tactics.formats.building.encounter import build_encounter

from .. import foundry_samples as f
from ..samples import refusal

pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")
NIGHT = {"darknessLevel": 1, "globalLight": {"enabled": False}}
LOFT = 15  # where the second level starts: after 8 squares and a gap of 7


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def heist(scene, table=""):
    Path("mill.json").write_text(json.dumps(scene), encoding="utf-8")
    Path("heist.toml").write_text(f"[map]\nfile = 'mill.json'\n{table}", encoding="utf-8")
    return "heist.toml"


def layout(scene, table=""):
    return build_encounter(tactics.load(heist(scene, table))).board.layout


def line(scene, start, end, table=""):
    return tactics.look(heist(scene, table), start=start, end=end).line


def lights(scene, table="", y=2):
    board = build_encounter(tactics.load(heist(scene, table))).board
    return "".join("kdb"[board.light.usual(y * board.width + x)] for x in range(board.width))


def assumed(scene, table=""):
    return "\n".join(tactics.look(heist(scene, table)).assumed)


def warned(scene, table=""):
    with warnings.catch_warnings(record=True, action="always") as caught:
        tactics.load(heist(scene, table))
    return "\n".join(str(each.message) for each in caught)


def uprights(found):
    return {wall.x0 // 64 for wall in found.walls if wall.x0 == wall.x1}


@pytest.mark.parametrize("scene", [f.mill(), f.tower()], ids=["14", "Levels"])
def test_one_level_is_played_and_the_others_are_named(scene):
    hall, loft = layout(scene), layout(scene, "level = 'loft'")
    assert (uprights(hall), len(hall.lamps), hall.width) == ({2}, 0, 8)
    assert (uprights(loft), len(loft.lamps), loft.stairs) == ({4}, 1, ())
    assert re.search('Only the level "Hall" is played, and not .*"Loft"', warned(scene))
    assert "Only the level" not in warned(scene, "level = 'Hall'")
    assert 'Only the level "Loft"' in assumed(scene, "level = 'loft'")
    assert 'Did you mean "Loft"?' in refusal(layout, scene, "level = 'lofty'")


def test_without_an_initial_level_the_lowest_is_played_with_the_walls_of_all():
    cellar = layout(f.mill(initialLevel=None))
    assert [(wall.y0, wall.y1) for wall in cellar.walls] == [(256, 256)]


def test_all_levels_lie_side_by_side_and_are_joined_by_their_stairs():
    found = layout(f.mill(), "level = 'all'")
    assert (found.width, found.height, uprights(found)) == (38, 5, {LOFT + 2, 2 * LOFT + 4})
    assert found.stairs == ((38 + LOFT + 6, 38 + 2 * LOFT + 6),)
    assert max(wall.x1 - wall.x0 for wall in found.walls) == 8 * 64  # none strays to the next
    up = line(f.mill(), (LOFT + 4, 1), (2 * LOFT + 7, 1), "level = 'all'")
    assert (up.walk_feet, up.sight) == (20, False)
    said = assumed(f.mill(), "level = 'all'")
    assert (
        '"Hall" from [15, 0], "Loft" from [30, 0]' in said and 'No stairs lead to "Cellar"' in said
    )
    assert "blank square" not in warned(f.mill(), "level = 'all'")


def test_a_stair_through_three_levels_has_a_square_for_each_flight():
    stairs = [f.region([f.box(6, 1, 1, 1)], "changeLevel")]
    (foot, first), (second, head) = layout(f.mill(regions=stairs), "level = 'all'").stairs
    assert (foot, first, head) == (38 + 6, 38 + LOFT + 6, 38 + 2 * LOFT + 6)
    assert abs(second - first) in (1, 38)


SCRIPT = {"source": "CONFIG.Levels.handlers.RegionHandler.stair(region,event);"}
LIFT = {"source": 'CONFIG.Levels.handlers.RegionHandler.elevator(region,event,"0,Hall|10,Loft")'}


@pytest.mark.parametrize("script", [None, SCRIPT, LIFT], ids=["drawing", "region", "elevator"])
def test_the_stairs_of_the_levels_module(script):
    span = {"elevation": {"bottom": 0, "top": 10}}
    regions = [f.region([f.box(6, 1, 1, 1)], "executeScript", script, **span)]
    scene = f.tower(drawings=[], regions=regions) if script else f.tower()
    assert layout(scene, "level = 'all'").stairs == ((23 + 6, 23 + LOFT + 6),)


def test_teleports_within_a_scene_are_stairs_and_give_way_to_the_scenarios_own():
    def end(name, x, to):
        return f.region([f.box(x, 0, 1, 1)], "teleportToken", {"destination": to}, _id=name)

    ends = [end("a", 0, "Scene.s.Region.b"), end("b", 7, "..a"), end("c", 3, "Scene.t.Region.a")]
    scene = f.scene(_id="s", regions=ends)
    assert layout(scene).stairs == ((0, 7),)
    assert "1 teleport to other scenes" in assumed(scene) and "one-way" not in assumed(scene)
    assert layout(scene, "[[map.stairs]]\nfrom = [0, 0]\nto = [5, 0]").stairs == ((0, 5),)


def test_wall_heights_make_levels_but_not_of_a_fence_a_lintel_or_a_pit():
    spans = {1: (0, 3), 2: (7, 10), 3: (-5, 0), 5: (20, 30), 6: (None, None)}
    scene = f.scene(walls=[f.wall(x, 0, x, 5, **f.heights(*span)) for x, span in spans.items()])
    assert [(w.x0 // 64, w.blocks_sight, w.open_sky) for w in layout(scene).walls] == [
        (1, False, True),
        (6, True, False),
    ]
    assert 'and not "elevation 20"' in assumed(scene) and "2 walls will be left out" in assumed(
        scene
    )


def test_an_upper_floor_ends_where_its_surface_does():
    surface = {"placement": "bottom", "move": True}
    floor = f.region([f.box(5, 0, 3, 2)], "defineSurface", surface, elevation={"bottom": 10})
    scene = f.mill(regions=[*f.mill()["regions"], floor])
    assert line(scene, (6, 1), (5, 0), "level = 'loft'").walk_feet == 5
    over = line(scene, (6, 1), (6, 3), "level = 'loft'")
    assert (over.walk_feet, over.sight) == (None, True)
    assert line(scene, (6, 1), (6, 3)).walk_feet == 10


def colours(scene, table, *squares):
    tactics.look(heist(scene, table)).save("mill.svg")
    drawn = re.findall(r'<image x="(\d+)"[^>]*base64,([^"]+)', Path("mill.svg").read_text("utf-8"))
    sheets = {int(x): Image.open(io.BytesIO(base64.b64decode(data))) for x, data in drawn}
    for x, y in squares:
        sheet = sheets[x // LOFT * LOFT]
        pixel = sheet.getpixel(((x % LOFT + 0.5) * sheet.width / 8, (y + 0.5) * sheet.height / 5))
        yield "".join(name for name, part in zip("rgb", pixel, strict=True) if part > 127)


def test_each_level_has_its_own_picture():
    Path("worlds/mill").mkdir(parents=True)
    Image.new("RGB", (80, 50), "red").save("Hall floor.png")
    Image.new("RGB", (80, 50), "blue").save("worlds/mill/Loft floor.png")
    Image.new("RGB", (80, 50), "lime").save("mill-Cellar.png")
    assert [*colours(f.mill(), "level = 'all'", (1, 1), (16, 1), (31, 1))] == ["g", "r", "b"]
    assert [*colours(f.mill(), "level = 'loft'", (1, 1))] == ["b"]


def test_a_tile_is_laid_on_its_floor_and_turned():
    half = Image.new("RGB", (40, 40), "red")
    half.paste("blue", (20, 0, 40, 40))
    half.save("boards.png")
    tile = f.box(2, 0, 4, 4, rotation=90, elevation=10, texture={"src": "a/boards.png"})
    seen = colours(f.tower(tiles=[tile]), "level = 'loft'", (3, 0), (3, 3), (0, 0))
    assert [*seen] == ["r", "b", "rgb"]  # clockwise, so its left is on top


def test_no_picture_is_sought_outside_the_scenes_folder(tmp_path):
    Image.new("RGB", (8, 5)).save("secret.png")
    Path("maps").mkdir()
    for name in ("../secret.png", str(tmp_path / "secret.png")):
        Path("maps/a.json").write_text(json.dumps(f.scene(background={"src": name})), "utf-8")
        assert not tactics.look("maps/a.json")._map.imported.sheets


def darkness(mode, modifier, *shapes):
    shapes = list(shapes) or [f.box(0, 0, 3, 5)]
    return [f.region(shapes, "adjustDarknessLevel", {"mode": mode, "modifier": modifier})]


DUSK = {"darknessLevel": 0.5, "globalLight": {"enabled": True}}
CIRCLE = {"type": "ellipse", "x": 400, "y": 250, "radiusX": 200, "radiusY": 100}
TRIANGLE = {"type": "polygon", "points": [0, 0, 800, 0, 0, 500]}


@pytest.mark.parametrize(
    ("keys", "table", "row"),
    [
        ({"regions": darkness(0, 1)}, "", "kkkbbbbb"),
        ({"regions": darkness(0, 1)}, "ambient = 'dim'", "kkkddddd"),
        ({"regions": darkness(0, 1)}, "light = '''\n.\n.\n.b\n.\n.'''", "kbkbbbbb"),
        ({"regions": darkness(2, 0.5)}, "", "dddbbbbb"),
        ({"regions": darkness(2, 0.5)}, "ambient = 'dark'", "kkkkkkkk"),
        ({"regions": darkness(2, 0.5), "environment": DUSK}, "", "kkkddddd"),
        ({"regions": darkness(1, 0.8), "environment": DUSK}, "", "bbbddddd"),
        (
            {"regions": darkness(0, 1, f.box(0, 0, 5, 5), f.box(1, 2, 2, 1, hole=True))},
            "",
            "kbbkkbbb",
        ),
        ({"regions": darkness(0, 1, CIRCLE)}, "", "bbkkkkbb"),
        ({"regions": darkness(0, 1, TRIANGLE)}, "", "kkkkbbbb"),
        ({"regions": darkness(0, 1, f.box(3, 0, 1, 5, rotation=90))}, "", "bkkkkkbb"),
        ({"regions": darkness(0, 1), "lights": [f.light(0.5, 2.5, 0, 5)]}, "", "ddkbbbbb"),
    ],
)
def test_darkness_regions(keys, table, row):
    assert lights(f.scene(**keys), table) == row


@pytest.mark.parametrize(
    ("walls", "lamp", "row"),
    [
        ([{}], {}, "bbbkkkkk"),
        ([{}], {"walls": False}, "bbbbbddk"),
        ([{}], {"walls": False, "hidden": True}, "kkkkkkkk"),
        ([{"sight": 0}], {}, "bbbkkkkk"),
        ([{"sight": 0, "move": 0, "sound": 0}], {}, "bbbkkkkk"),
        ([{"light": 0}], {}, "bbbbbddk"),
        ([{"sight": 10, "light": 10}], {}, "bbbbbddk"),
        ([{"sight": 10, "light": 10}] * 2, {}, "bbbbbkkk"),
    ],
)
def test_what_stops_light(walls, lamp, row):
    drawn = [f.wall(x, -1, x, 6, **keys) for x, keys in zip((3, 5), walls, strict=False)]
    scene = f.scene(environment=NIGHT, walls=drawn, lights=[f.light(0.5, 2.5, 20, 30, **lamp)])
    assert lights(scene) == row
    assert line(scene, (0, 2), (4, 2)).sight == (walls[0].get("sight", 20) != 20)


@pytest.mark.parametrize(
    ("reading", "seen"), [("limited", [True, False]), ("walls", [False] * 2), ("clear", [True] * 2)]
)
def test_limited_walls(reading, seen):
    scene = f.scene(walls=[f.wall(x, 0, x, 5, sight=10, light=10, sound=10) for x in (2, 5)])
    table = f"limited_walls = '{reading}'"
    assert [line(scene, (0, 2), (x, 2), table).sight for x in (4, 7)] == seen


def test_a_region_that_slows_is_difficult_ground():
    mud = f.region([f.box(2, 0, 2, 5)], "modifyMovementCost", {"difficulties": {"walk": 2}})
    found = layout(f.scene(regions=[mud]))
    assert [found.terrains[n].difficult for n in found.squares[:5]] == [0, 0, 1, 1, 0]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"weather": "fog"}, 'The weather, "fog"'),
        ({"regions": [f.region([f.box(0, 0, 1, 1)], "executeMacro")]}, '1 "executeMacro" region'),
        ({"regions": darkness(0, 1, {"type": "cone"})}, "1 region shape will be left out"),
        ({"regions": [{"shapes": 7}]}, "1 region could not be read"),
        ({"tiles": [f.box(0, 0, 1, 1, restrictions={"light": True})]}, "1 roof tile"),
        ({"templates": [{}]}, "1 template"),
    ],
)
def test_what_is_not_played_is_listed(keys, said):
    assert said in assumed(f.scene(**keys))


def test_a_newer_version_is_warned_of():
    assert "from Foundry 15" in warned(f.mill(_stats={"coreVersion": "15.401"}))
    assert "from Foundry" not in warned(f.mill())


def test_too_many_levels_or_regions_are_refused():
    assert "50 levels" in refusal(layout, f.mill(levels=[f.level(f"L{n}", n) for n in range(51)]))
    vast = f.scene(width=60_000, height=60_000, regions=darkness(0, 1, f.box(0, 0, 600, 600)) * 60)
    assert "its regions cover more than" in refusal(layout, vast)


ROOM = f.scene(
    environment=NIGHT,
    walls=[f.wall(4, 0, 4, 2), f.wall(4, 2, 4, 3, door=1), f.wall(4, 3, 4, 5)],
    lights=[f.light(1.4, 2.5, 5, 10)],
)


@pytest.mark.parametrize(
    ("keys", "row"),
    [
        ("", "bbbdkkkk"),
        ("remove = true", "kkkkkkkk"),
        ("lit = false", "kkkkkkkk"),
        ("bright = 0\ndim = 5", "dddkkkkk"),
        ("dim = 5", "bbbkkkkk"),
        ("at = [6, 2]", "kkkkdbbb"),
    ],
)
def test_an_imported_lamp_is_changed_by_its_id(keys, row):
    assert lights(ROOM, f"[[map.lamp]]\nid = 'Lamp-1-2'\n{keys}") == row


@pytest.mark.parametrize(
    ("table", "sight", "walk"),
    [
        ("", False, 20),
        ("[[map.wall]]\nid = 'wall-4-1'\nremove = true", True, 5),
        ("[[map.wall]]\nid = 'wall-4-1'\nblocks_sight = false", True, 20),
        ("[[map.wall]]\nid = 'wall-4-1'\npoints = [[4, 1], [4, 2]]", True, 5),
    ],
)
def test_an_imported_wall_is_changed_by_its_id(table, sight, walk):
    across = line(ROOM, (3, 0), (4, 0), table)
    assert (across.sight, across.walk_feet) == (sight, walk + 5 * (walk > 5))


def test_a_line_names_the_walls_on_it_and_a_removed_door_leaves_a_gap():
    seen = tactics.look(heist(ROOM), start=(3, 0), end=(4, 0))
    assert seen.to_dict()["line"]["walls"] == ["wall-4-1"]
    gone = "[[map.door]]\nid = 'door-4-2'\nremove = true"
    assert not layout(ROOM, gone).doors and line(ROOM, (0, 2), (7, 2), gone).sight


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("[[map.wall]]\nid = 'wall-4-2'\nremove = true", "wall 1, id: unknown imported wall"),
        ("[[map.lamp]]\nat = [1, 2]\nremove = true", 'remove: goes with the "id"'),
        ("[[map.door]]\nid = 'door-4-2'\nremove = true\nlocked = 9", "and no other key"),
        ("keep_lights = false\n[[map.lamp]]\nid = 'lamp-1-2'", "this map has none"),
    ],
)
def test_a_slip_in_a_change_is_refused(table, cause):
    assert cause in refusal(layout, ROOM, table)
