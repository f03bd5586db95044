import json
import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest

import tactics
from tactics.report.maps.svg import area

pytestmark = pytest.mark.usefixtures("command")

HALL = """format = 1
name = "</text> [red]Зал & \\u001b"
[map]
ambient = "dark"
grid = '''
####################
#G................R#
####################
'''
[[unit]]
id = "guard"
team = "guards"
creature = "commoner"
at = "G"
[[unit]]
id = "rogue"
team = "intruders"
creature = "commoner"
at = "R"
stealth = 3
"""


@pytest.fixture
def run(request):
    Path("hall.toml").write_text(HALL, encoding="utf-8")
    return request.getfixturevalue("command")


def bare_map(grid, more=""):
    Path("map.toml").write_text(f"format = 1\n[map]\ngrid = '''\n{grid}\n'''\n{more}")
    return "map.toml"


def test_a_line_is_answered_in_json(run):
    bare_map("*.~%.\n##+##\n.....", 'ambient = "dark"')
    status, output, _ = run("look map.toml --from 0,0 --to 2,0 --json")
    line = {"feet": 10, "walk_feet": 15, "sight": True, "cover": "none", "light": "bright"}
    expected = {"format": 1, "width": 5, "height": 3, "doors": 1, "lights": 1, "line": line}
    assert (status, json.loads(output)) == (0, expected)
    behind_crates = tactics.look("map.toml", start=(0, 0), end=(4, 0)).line
    assert (behind_crates.cover, behind_crates.walk_feet) == ("half", None)
    past_door = tactics.look("map.toml", start=(2, 0), end=(2, 2)).line
    assert (past_door.sight, past_door.walk_feet, past_door.light) == (False, 10, "dark")


def test_senses_reach_30_and_60_feet_in_the_dark(run):
    row = tactics.look("hall.toml", senses="guard").to_dict()["senses"][1]
    assert row[2:] == ["earshot"] * 6 + ["audible"] * 6 + [None] * 6
    settings = {"unit.guard.senses": {"darkvision": 10}}
    row = tactics.look("hall.toml", senses="guard", settings=settings).to_dict()["senses"][1]
    assert row[2:5] == ["partly", "partly", "earshot"]


def test_a_sleeper_sees_nothing(run):
    lit = {"map.ambient": "bright"}
    awake = tactics.look("hall.toml", senses="guard", settings=lit)
    assert awake.to_dict()["senses"][1][2:19] == ["clear"] * 17
    lit["unit.guard.conditions"] = ["asleep"]
    assert (
        "clear"
        not in tactics.look("hall.toml", senses="guard", settings=lit).to_dict()["senses"][1]
    )


def test_the_chance_of_hiding_follows_the_ruleset(run):
    def row(rules, ambient="dark"):
        found = tactics.look(
            "hall.toml", hiding="rogue", rules=rules, settings={"map.ambient": ambient}
        )
        return found.to_dict()["hiding"][1]

    assert row("5e-2024")[18] == 0.45  # +3 reaches DC 15 on a 12
    assert row("5e-2014")[18] == 1  # neither seen nor heard
    assert row("5e-2014", "bright")[:4] == [None, None, 0, 0]


def test_thin_walls_and_doors_lie_between_squares(run):
    walls = "[[map.wall]]\npoints = [[1.1, 0], [0.9, 1], [3, 1]]\n"
    bare_map("...\n...", walls + "[[map.door]]\npoints = [[1, 1], [1, 2]]\nlocked = 15\n")
    output = run("look map.toml")[1]
    assert "0  .│. . \n    ├────\n1  .±. . \n" in output
    assert "± locked door" in output and "DC 15 to pick" in output


def test_a_wide_map_comes_in_strips_that_lose_nothing(run):
    bare_map("~" * 200)
    lines = run("look map.toml")[1].splitlines()
    assert max(map(len, lines)) <= 80
    assert sum(line.count("~") for line in lines if line.startswith("0 ")) == 200


def test_pictures_hold_names_as_typed(run):
    assert "</text> [red]Зал & \\x1b" in run("look hall.toml")[1]
    for name in ("hall.svg", "hall.PNG"):
        assert run(f"look hall.toml --hiding rogue --from G --to rogue --out {name}")[0] == 0
    svg = ElementTree.parse("hall.svg").getroot()
    words = " ".join(svg.itertext())
    assert "</text> [red]Зал & \\x1b" in words and "85 ft straight" in words
    size = struct.unpack(">II", Path("hall.PNG").read_bytes()[16:24])
    assert size == (int(svg.get("width")), int(svg.get("height")))


def test_squares_merge_into_rectangles():
    assert area(bytes([1, 1, 0, 1, 1, 0, 0, 1, 1]), 3) == "M0 0h2v2h-2zM1 2h2v1h-2z"
    assert area(b"\1" * 90_000, 300) == "M0 0h300v300h-300z"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--from 1,1", "both --from and --to"),
        ("--from 1,1 --to 20,1", "off the map"),
        ("--from 1,1 --to -1,1", "takes X,Y"),
        ("--senses gaurd", 'Did you mean "guard"'),
        ("--hiding rogue --senses rogue", "not an enemy"),
        ("--rules 5e-2014,5e-2024", "one ruleset"),
        ("--out hall.toml", ".svg or .png"),
        ("--out nowhere/hall.svg", "cannot be written"),
    ],
)
def test_bad_arguments_are_refused(run, arguments, cause):
    status, output, errors = run(f"look hall.toml {arguments}")
    assert (status, output) == (2, "") and cause in errors


def test_a_new_scenario_runs_and_replaces_nothing(run):
    assert run("new heist")[0] == 0
    status, output, errors = run("run heist.toml -n 4 -j 1 --json")
    assert status == 0 and "warning" not in errors
    assert json.loads(output)["results"][0]["battles"] == 4
    status, _, errors = run("new hall.toml")
    assert status == 2 and "exists already" in errors
    assert Path("hall.toml").read_text(encoding="utf-8") == HALL


def test_doors_are_listed_by_id(run):
    portals = [{"bounds": [{"x": x, "y": 1}, {"x": x, "y": 2}], "closed": True} for x in (1, 2, 3)]
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 6, "y": 3}}
    Path("keep.uvtt").write_text(json.dumps({"resolution": size, "portals": portals}))
    Path("keep.toml").write_text(
        'map.file = "keep.uvtt"\nmap.door = [{ id = "door-2-1", locked = 12 }, '
        '{ id = "Pantry", at = [4, 0] }, { at = [5, 2] }]'
    )
    lines = run("look keep.toml")[1].splitlines()
    assert [line for line in lines if line.startswith("Door")] == [
        'Door "Pantry" at [4, 0]',
        'Door "door-2-1": DC 12 to pick',
        "Doors, as door-X-Y: door-1-1, door-3-1",
    ]
