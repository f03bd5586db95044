"""`look` on large creatures, climbs, drops, chains and spells that are already at work."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import tactics

pytestmark = pytest.mark.usefixtures("command")
SVG = "{http://www.w3.org/2000/svg}"


def unit(name, at, more="", team="guards"):
    return f'[[unit]]\nid = "{name}"\nteam = "{team}"\ncreature = "commoner"\nat = {at}\n{more}\n'


def scenario(grid, *tables):
    Path("map.toml").write_text(f"[map]\ngrid = '''\n{grid}\n'''\n" + "\n".join(tables))
    return "map.toml"


def rows(output):
    """The squares of each numbered row of a spaced drawing."""
    lines = output.split("\n\n")[1].splitlines()[1:]
    return [line[3::2] for line in lines if line[0].isdigit()]


def picture():
    tactics.look("map.toml").save("map.svg")
    return ElementTree.parse("map.svg").getroot()


OGRE = unit("ogre", [0, 0], 'size = "large"')


def test_a_large_creature_fills_its_squares(command):
    scenario("....#.\n....#.\n....#.", OGRE, unit("troll", [5, 0], 'size = "large"'))
    output = command("look map.toml")[1]
    assert rows(output) == ["11..#2", "11..#.", "....#."]
    assert "filling 2 by 2" in output and "squeezed into 1 by 1" in output
    on_map = next(g for g in picture().iter(f"{SVG}g") if "scale(36)" in g.get("transform", ""))
    boxes = {(box.get("x"), box.get("width")) for box in on_map.iter(f"{SVG}rect")}
    assert boxes == {("0.1", "1.8"), ("5.1", "0.8")}


# Only the ogre's lower squares look along the lower row.
SPLIT = "..######\n........\n########"


def test_a_line_runs_from_the_best_square_of_a_body():
    scenario(SPLIT, OGRE)
    line = tactics.look("map.toml", start="ogre", end=(7, 1)).line
    assert (line.feet, line.walk_feet, line.sight, line.cover) == (30, 30, True, "none")
    assert tactics.look("map.toml", start=(0, 0), end=(7, 1)).line.cover != "none"


def test_a_large_creature_senses_from_its_whole_body():
    senses = tactics.look(scenario(SPLIT, OGRE), senses="ogre").to_dict()["senses"]
    assert senses[0][:2] == [None, None]
    assert senses[1] == [None, None] + ["clear"] * 6


def test_a_large_hider_must_hide_all_of_its_body_and_have_room_for_it():
    grid = "......^^..\n......^^..\n.........."
    guard = unit("guard", [0, 1], 'size = "large"')

    def chances(size):
        hider = unit("hider", [8, 0], f'size = "{size}"', "party")
        found = tactics.look(scenario(grid, guard, hider), hiding="hider", rules="5e-2024")
        return found.to_dict()["hiding"]

    medium, large = chances("medium"), chances("large")
    assert medium[1][6] == large[0][6] == 0.3  # all in the fog, +0 makes DC 15 on a 15
    assert large[1][6] == 0  # its lower half is in the open
    assert medium[2][1] is None and medium[0][1] == 0
    assert large[0][1] is None  # it would stand on the guard


WAYS_PAST = """[map.legend]
"!" = { like = "wall", climb_dc = 10 }
"?" = { like = "wall", climb_dc = 20 }
"(" = { like = "window", climb_dc = 5 }
"-" = { like = "wall", open_sky = true }
[[map.wall]]
points = [[8, 0], [8, 1], [8, 2]]
blocks_sight = false
climb_dc = 12
[[map.drop]]
from = [0, 0]
to = [8, 1]
feet = 20
climb_dc = 15
"""


def test_climbs_flights_and_drops_are_drawn_with_their_dcs(command):
    scenario(".!.(.-...\n.!.#.-.?.", WAYS_PAST)
    output = command("look map.toml")[1]
    assert rows(output) == ["▼╬.≠.∩...", ".╬.#.∩.╬▽"]
    assert output.count("╫") == 3  # in two rows, and in the legend
    meanings = [
        "wall to climb (DC 10, 20)",
        "window to climb through (DC 5)",
        "fence to climb (DC 12)",
        "wall to fly over",
        "top of a drop",
        "Drop of 20 ft from [0, 0] to [8, 1]: DC 15 to climb",
        "DC 10 to climb at [1, 0] and 1 more joined to it",
        "DC 20 to climb at [7, 1]",
    ]
    drawn = picture()
    for text in (output, " ".join(drawn.itertext())):
        assert [words for words in meanings if words not in text] == []
    plates = sorted(t.text for t in drawn.iter(f"{SVG}text") if t.get("class") == "m-note")
    assert plates == ["20 ft, DC 15", "DC 10", "DC 12", "DC 20", "DC 5"]


def test_a_report_has_them_in_its_legend(command):
    goal = '[objective]\nteam = "party"\nkind = "reach"'
    cast = unit("rogue", [6, 0], 'agent = "rusher"', "party")
    scenario(
        ".!.(.-.>.\n.!.#.-.?.",
        WAYS_PAST,
        goal,
        cast,
        unit("dog", [2, 0], 'agent = "sentry"\nchain = 5'),
    )
    assert command("run map.toml -n 2 -j 1 --report map.html")[0] == 0
    page = Path("map.html").read_text(encoding="utf-8")
    assert "wall to climb (DC 10, 20)" in page and "a chain\\u0027s reach" in page


def test_an_imported_map_takes_climbs_beside_its_assumptions(command):
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 4, "y": 1}}
    Path("keep.uvtt").write_text(json.dumps({"resolution": size}))
    scenario(".!..", 'file = "keep.uvtt"\nlegend."!" = { like = "wall", climb_dc = 10 }')
    output = command("look map.toml")[1]
    assert rows(output) == [".╬.."] and "Assumed of the file:" in output


def test_an_intruders_route_goes_over_a_wall_and_a_guards_round_it(command):
    def drawn(team):
        scenario(
            "..!..\n..!..\n.....\n>....",
            'legend."!" = { like = "wall", climb_dc = 5 }',
            '[objective]\nteam = "party"\nkind = "reach"',
            unit("walker", [1, 0], 'agent = "patrol"\nroute = [[3, 0]]', team),
            unit("other", [4, 3], 'agent = "sentry"', "guards" if team == "party" else "party"),
        )
        return [row[2] for row in rows(command("look map.toml")[1])]

    assert drawn("party") == ["╬", "╬", ".", "."]
    assert drawn("guards") == ["╬", "╬", "o", "."]


def test_a_chain_reaches_its_length_but_not_through_a_wall(command):
    scenario(".......#..\n.......#..", unit("dog", [6, 0], "chain = 15"))
    output = command("look map.toml")[1]
    assert rows(output) == ["...∞..1#..", "...∞...#.."]
    assert "on 15 ft of chain" in output
    assert "a chain's reach" in " ".join(picture().itertext())


def test_spells_that_are_at_work_from_the_start_count(command):
    spells = 'spells = ["darkness"]\nactive_spells = [{ spell = "darkness", to = [6, 0] }]'
    scenario("." * 12, unit("mage", [0, 0], spells))
    output = command("look map.toml")[1]
    assert rows(output) == ["1..d`````d.."]
    assert "Mage's Darkness: darkness round [6, 0], for 10 minutes" in output
    senses = tactics.look("map.toml", senses="mage").to_dict()["senses"][0]
    assert senses[1:4] == ["clear", "clear", "earshot"]
    assert not tactics.look("map.toml", start="mage", end=(11, 0)).line.sight
