import base64
import io
import json
import pickle
import re
import warnings
from pathlib import Path

import pytest
from PIL import Image

import tactics
from tactics.formats.building.encounter import build_encounter
from tactics.formats.imports import read_map
from tactics.formats.imports.model import ImportOptions
from tactics.formats.parsing import limits

from ..samples import refusal
from ..tiled_samples import tmj

pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def save(name, document):
    Path(name).write_text(json.dumps(document), encoding="utf-8")
    return Path(name)


def uvtt(x=4, closed=True, name="keep.dd2vtt", **more):
    """8 by 5 squares cropped at (10, 20), with a wall down `x` and a door in row 2."""
    x += 10
    return save(name, {
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 8, "y": 5}},
        "line_of_sight": [points((0, 0), (x, 0), (x, 22)), points((x, 23), (x, 99))],
        "portals": [{"bounds": points((x, 22), (x, 23)), "closed": closed}],
    } | more)  # fmt: skip


def foundry(**more):
    """8 by 5 squares of 100 pixels. A quarter's padding is 2 squares each way."""
    return save("scene.json", {"width": 800, "height": 500, "padding": 0.25, "grid": 100} | more)


def scenario(table):
    Path("heist.toml").write_text(f"[map]\n{table}", encoding="utf-8")
    return "heist.toml"


def across(file, **settings):
    keys = {f"map.{key}": value for key, value in settings.items()}
    return tactics.look(file, start=(1, 2), end=(6, 2), settings=keys).line


def warned(file):
    with warnings.catch_warnings(record=True, action="always") as caught:
        tactics.look(file)
    return "\n".join(str(each.message) for each in caught)


@pytest.mark.parametrize("name", ["a.dd2vtt", "a.UVTT", "a.df2vtt", "a.json"])
def test_the_origin_is_subtracted_and_the_rest_is_cropped(name):
    read = read_map(uvtt(name=name))
    assert [(w.start, w.end) for w in read.walls] == [((4, 0), (4, 2)), ((4, 3), (4, 5))]
    assert (read.width, read.height, len(read.doors)) == (8, 5, 1)


def test_a_byte_order_mark_changes_nothing():
    clean = read_map(file := uvtt())
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes() + b"\r\n")
    assert read_map(file) == clean


@pytest.mark.parametrize("x", [4, 4.3, 4.5])
def test_a_door_blocks_sight_and_can_be_walked_even_through_centres(x):
    line = across(uvtt(x))
    assert (line.sight, line.walk_feet) == (False, 25)


def test_a_slanting_door_through_a_centre_can_be_passed_and_leaves_no_gap():
    walls = [points((12, 20), (14, 22)), points((15, 23), (17, 25))]
    file = uvtt(line_of_sight=walls, portals=[{"bounds": points((14, 22), (15, 23))}])
    assert across(file).walk_feet == 25 and not across(file).sight


@pytest.mark.parametrize(
    ("reading", "sight", "walk"),
    [("windows", True, None), ("open", True, 25), ("closed", False, 25)],
)
def test_a_portal_that_is_not_closed(reading, sight, walk):
    line = across(uvtt(closed=False), open_portals=reading)
    assert (line.sight, line.walk_feet) == (sight, walk)


def test_outlines_of_objects_block_unless_ignored():
    file = uvtt(line_of_sight=[], portals=[], objects_line_of_sight=[points((13, 21), (13, 24))])
    assert not across(file).sight and across(file, objects="ignored").sight


def test_a_sconce_keeps_to_its_side_of_a_wall():
    file = uvtt(4.3, lights=[{"position": {"x": 14.2, "y": 20.5}, "range": 4}])
    (lamp,) = read_map(file).lamps
    assert (lamp.at, lamp.bright, lamp.dim) == ((3.5, 0.5), 10, 20)
    assert read_map(file, ImportOptions(light_range="bright")).lamps[0].dim == 40
    assert not read_map(file, ImportOptions(keep_lights=False)).lamps


@pytest.mark.parametrize(
    ("colour", "level"), [("ffffffff", "bright"), ("ff80807F", "dim"), ("ff101020", "dark")]
)
def test_ambient_light_follows_its_colour_unless_it_is_given(colour, level):
    file = uvtt(environment={"ambient_light": colour})
    assert across(file).light == level and across(file, ambient="dim").light == "dim"


@pytest.mark.parametrize(
    ("keys", "sight", "walk", "sound"),
    [
        ({"move": 1, "sense": 1}, True, True, True),
        ({"move": 1, "sense": 0}, False, True, False),
        ({"move": 0, "sight": 20, "sound": 0}, True, False, False),
        ({"move": 20, "sight": 30, "sound": 20}, False, True, True),
        ({"move": 0, "sight": 10, "sound": 0}, True, False, False),
    ],
)
def test_foundry_walls_block_each_thing_separately(keys, sight, walk, sound):
    (wall,) = read_map(foundry(walls=[{"c": [600, 200, 600, 700]} | keys])).walls
    assert (wall.start, wall.end) == ((4, 0), (4, 5))
    assert (wall.blocks_sight, wall.blocks_movement, wall.blocks_sound) == (sight, walk, sound)


def test_foundry_doors():
    kinds = [{"door": 1}, {"door": 1, "ds": 1}, {"door": 1, "ds": 2}, {"door": 2}]
    walls = [{"c": [300 + 100 * n, 200, 300 + 100 * n, 300]} | k for n, k in enumerate(kinds)]
    doors = read_map(foundry(walls=walls), ImportOptions(lock_dc=18)).doors
    found = [(door.closed, door.locked, door.secret_dc) for door in doors]
    assert found == [(True, 0, 0), (False, 0, 0), (True, 18, 0), (True, 0, 15)]


@pytest.mark.parametrize(
    ("distance", "units", "kind", "width"), [(5, "ft", 1, 8), (1.5, "m", 0, 8), (10, "Ft.", 1, 16)]
)
def test_foundry_units(distance, units, kind, width):
    grid = {"size": 100, "type": kind, "distance": distance, "units": units}
    light = {"x": 250, "y": 250, "config": {"bright": 2 * distance, "dim": 4 * distance}}
    read = read_map(foundry(grid=grid, lights=[light]))
    assert (read.width, read.lamps[0].bright, read.lamps[0].dim) == (
        width,
        width / 0.8,
        width * 2.5,
    )


@pytest.mark.parametrize(
    ("keys", "level"),
    [
        ({}, "dark"),
        ({"globalLight": True}, "bright"),
        ({"globalLight": True, "darkness": 0.5, "globalLightThreshold": 0.4}, "dark"),
        ({"environment": {"darknessLevel": 0.5, "globalLight": {"enabled": True}}}, "dim"),
    ],
)
def test_foundry_darkness(keys, level):
    assert read_map(foundry(**keys)).ambient == level


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"gridType": 2}, "hex grid"),
        ({"grid": {"type": 5}}, "hex grid"),
        ({"width": 10**8}, "the limits are"),
        ({"grid": 0}, "grid: Expected"),
        ({"walls": [{"c": [1, 2]}]}, r"walls\[0\].c"),
        ({"walls": [{"c": [0, 0, 1, 1]}] * (limits.SEGMENTS + 1)}, "the limit is 50,000"),
    ],
)
def test_refusals(keys, cause):
    with pytest.raises(tactics.InputError, match=cause):
        read_map(foundry(**keys))


def test_a_scenario_paints_over_the_file_and_adds_to_it():
    uvtt()
    grid = "\n".join(["%.......", *["........"] * 4])
    light = "\n".join(["kkkkkkkk"] * 5)
    file = scenario(
        f"file = 'keep.dd2vtt'\ngrid = '''\n{grid}'''\nlight = '''\n{light}'''\n"
        "[[map.wall]]\npoints = [[6, 0], [6, 5]]"
    )
    board = build_encounter(tactics.load(file)).board
    assert not board.standable(0) and len(board.layout.walls) == 3
    assert (across(file).light, across(file).walk_feet) == ("dark", None)
    with pytest.raises(tactics.InputError, match="the file's map is 8 by 5"):
        tactics.load(scenario("file = 'keep.dd2vtt'\ngrid = '...'"))


def test_warnings():
    assert "no walls" in warned(uvtt(line_of_sight=[]))
    assert "nowhere to hide" in warned(uvtt())
    assert "no step can pass 1 door, at [0.0, 2.5]" in warned(uvtt(0))
    uvtt()
    assert 'ambient = "bright"' in warned(scenario("file = 'keep.dd2vtt'"))
    assert not warned(scenario("file = 'keep.dd2vtt'\nambient = 'dark'\nsquare_feet = 5"))


def test_a_new_scenario_runs_at_once_from_another_folder():
    Path("heists").mkdir()
    file = tactics.new("heists/keep", map=uvtt(), settings={"map.ambient": "dark"})
    assert not warned(file)
    loaded = tactics.load(file)
    assert (loaded.units[0].at[0] < 4) != (loaded.objective.loot[0][0] < 4)  # beyond the door
    assert tactics.run(file, battles=3, jobs=1).results[0].battles == 3


def test_the_picture_is_drawn_small_and_is_not_carried():
    packed = io.BytesIO()
    Image.new("RGB", (3200, 2000), "red").save(packed, "PNG")
    file = tactics.new("keep", map=uvtt(image=base64.b64encode(packed.getvalue()).decode()))
    assert len(pickle.dumps(tactics.load(file).map)) < 2000 < len(packed.getvalue())
    tactics.look(file).save("keep.svg")
    jpeg = re.search(r'base64,([^"]+)', Path("keep.svg").read_text(encoding="utf-8"))[1]
    assert Image.open(io.BytesIO(base64.b64decode(jpeg))).size == (2000, 1250)
    tactics.run(file, battles=2, jobs=1, report="keep.html")
    assert "data:image/jpeg" in Path("keep.html").read_text(encoding="utf-8")


def test_a_damaged_picture_is_left_out():
    seen = tactics.look(uvtt(image="AAAA"))
    with pytest.warns(tactics.InputWarning, match="picture is left out"):
        seen.save("keep.svg")


@pytest.mark.parametrize(
    "shift",
    [{"shiftX": 130, "shiftY": -80}, {"background": {"offsetX": 130, "offsetY": -80}}],
    ids=["before 10", "from 10"],
)
def test_a_shifted_foundry_scene_keeps_the_squares_that_are_on_its_picture(shift):
    # The picture's corner is at pixel (200 - 130, 200 + 80), so square [0, 0] is at (100, 300).
    Path("scene.png").touch()
    walls = [{"c": [200, 0, 200, 2000]}, {"c": [0, 400, 2000, 400]}]
    read = read_map(foundry(walls=walls, lights=[{"x": 150, "y": 750, "dim": 10}], **shift))
    assert (read.width, read.height) == (8, 5)
    assert [(w.start, w.end) for w in read.walls] == [((1, 0), (1, 5)), ((0, 1), (8, 1))]
    assert [lamp.at for lamp in read.lamps] == [(0.5, 4.5)]
    assert read.sheets[0].pictures[0].box == pytest.approx((-0.3, -0.2, 8, 5))


def test_a_shift_of_less_than_half_a_square_moves_only_the_picture():
    Path("scene.png").touch()
    read = read_map(foundry(walls=[{"c": [600, 200, 600, 700]}], shiftX=-20, shiftY=40))
    assert (read.width, read.height, read.walls[0].start) == (8, 5, (4, 0))
    assert read.sheets[0].pictures[0].box == pytest.approx((0.2, -0.4, 8, 5))


KEYS = {
    "square_feet": ("10", {"keep.dd2vtt", "scene.json"}),
    "keep_lights": ("false", {"keep.dd2vtt", "scene.json"}),
    "open_portals": ("'open'", {"keep.dd2vtt"}),
    "objects": ("'ignored'", {"keep.dd2vtt"}),
    "light_range": ("'bright'", {"keep.dd2vtt"}),
    "limited_walls": ("'clear'", {"scene.json"}),
    "lock_dc": ("12", {"scene.json"}),
    "secret_dc": ("12", {"scene.json"}),
    "level": ("'all'", {"scene.json"}),
    "walls": ("[]", {"room.tmj"}),
}


@pytest.mark.parametrize("key", ImportOptions.__struct_fields__)
@pytest.mark.parametrize("file", ["keep.dd2vtt", "scene.json", "room.tmj", "room.map"])
def test_a_key_is_refused_for_a_kind_of_map_that_would_ignore_it(file, key):
    uvtt(), foundry()
    Path("room.tmj").write_text(tmj(), encoding="utf-8")
    Path("room.map").write_text("height 1\nwidth 2\nmap\n..", encoding="utf-8")
    value, takers = KEYS[key]
    heist = scenario(f"file = '{file}'\n{key} = {value}")
    if file in takers:
        assert key in tactics.load(heist).map.given
    else:
        assert refusal(tactics.load, heist).startswith(f"heist.toml: map, {key}: is not for {file}")


def test_a_setting_for_another_kind_of_map_is_refused_with_those_that_fit():
    message = refusal(tactics.look, uvtt(), settings={"map.lock_dc": 12})
    assert "Universal VTT maps take square_feet, keep_lights, open_portals" in message
    assert "only for a map that comes from a file" in refusal(
        tactics.load, scenario("grid = '..'\nlock_dc = 12")
    )


def test_doors_are_named_by_their_squares_whatever_their_order():
    ends = {
        "door-2-1": ((12, 21), (12, 22)),  # the left side of [2, 1]
        "door-2-1-2": ((12, 21), (13, 21)),  # its top
        "door-7-3": ((18, 23), (18, 24)),  # the map's right edge
    }
    for names in (list(ends), list(ends)[::-1]):
        portals = [{"bounds": points(*ends[name])} for name in names]
        assert [door.id for door in read_map(uvtt(portals=portals)).doors] == names


LOCKED_IN = """\
file = "keep.dd2vtt"
[[map.door]]
id = "Door 4 2"
locked = 30
[[unit]]
id = "warden"
team = "guards"
creature = "commoner"
at = [3, 2]
{keys}
[[step]]
unit = "warden"
do = "unlock"
[expect]
door.door-4-2.locked = {locked}
"""


@pytest.mark.parametrize(("keys", "locked"), [("", 1), ("keys = 'door-4-2'", 0)])
def test_an_imported_door_can_be_locked_and_opened_with_its_key(keys, locked):
    uvtt()
    assert tactics.check(scenario(LOCKED_IN.format(keys=keys, locked=locked))).passed


def test_a_change_to_an_imported_door_keeps_the_rest_of_it():
    foundry(walls=[{"c": [600, 400, 600, 500], "door": 2, "ds": 2}])
    heist = scenario("file = 'scene.json'\n[[map.door]]\nid = 'door-4-2'\nlocked = 0")
    (door,) = build_encounter(tactics.load(heist)).board.layout.doors
    assert (door.closed, door.locked_dc, door.secret_dc) == (True, 0, 15)
    heist = scenario("file = 'scene.json'\n[[map.door]]\nid = 'door-4-3'")
    assert 'door 1, id: unknown imported door "door-4-3". Did you mean "door-4-2"?' in refusal(
        tactics.load, heist
    )


def test_a_new_scenario_shows_how_to_lock_its_doors():
    file = tactics.new("keep", map=uvtt())
    text = re.sub(r"(?m)^# (?=\[\[map|id =|locked =)", "", file.read_text(encoding="utf-8"))
    file.write_text(text, encoding="utf-8")
    assert build_encounter(tactics.load(file)).board.layout.doors[0].locked_dc == 15


@pytest.mark.parametrize("name", ["a.dd2vtt", "a.json", "a.tmx", "a.tmj", "a.map"])
@pytest.mark.parametrize(
    ("content", "cause"), [(b"\xef\xbb\xbf\r\n", "is empty"), ("{}".encode("utf-16"), "not UTF-8")]
)
def test_a_file_that_is_empty_or_not_utf8_is_called_so(name, content, cause):
    Path(name).write_bytes(content)
    assert cause in refusal(read_map, Path(name))


@pytest.mark.parametrize("name", ["a.dd2vtt", "a.tmj"])
@pytest.mark.parametrize(
    ("content", "place"),
    [("// mine\n{}", "line 1, column 1"), ('\ufeff{\r\n"a": 1,\r\n  ?}', "line 3, column 3")],
)
def test_a_slip_in_json_is_given_by_its_line(name, content, place):
    Path(name).write_bytes(content.encode())
    assert re.search(f"is not valid JSON: .*{place}", refusal(read_map, Path(name)))
