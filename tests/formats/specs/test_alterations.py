"""`--set` on doors and lamps, new units, and the floors' names."""

import json

import pytest

import tactics
from tactics.formats.building.encounter import build_encounter, chart_of
from tactics.study.arguments import one_variant

from ..foundry_samples import mill

HOUSE = """
objective = { team = "party", kind = "reach" }
unit = [
    { id = "rogue", team = "party", creature = "rogue", agent = "ghost", at = "R" },
    { id = "cook", team = "staff", creature = "guard", agent = "patrol", at = "C", hp = 3 },
]
[map]
lamp = [{ at = [5, 1], bright = 10 }]
door = [{ points = [[7, 1], [7, 2]] }, { points = [[8, 1], [8, 2]], id = "inner" }]
stairs = [{ from = [9, 1], to = [20, 1] }]
grid = '''
###########        #####
#R*+./....#        #.C>#
###########        #####
'''
"""


@pytest.fixture
def changed(tmp_path):
    (tmp_path / "house.toml").write_text(HOUSE)
    return lambda settings: one_variant(tmp_path / "house.toml", None, None, settings)


def layout(scenario):
    return build_encounter(scenario).board.layout


def test_a_lamp_is_changed_whether_it_was_drawn_or_written(changed):
    settings = {"lamp.2,1.lit": False, "LAMP.[5, 1].Bright": 5, "lamp.4,1": {"bright": 15}}
    lamps = [(x.square - 24, x.bright, x.dim, x.lit) for x in layout(changed(settings)).lamps]
    assert lamps == [(2, 20, 40, False), (5, 5, 10, True), (4, 15, 30, True)]


def test_a_door_goes_by_its_square_a_square_beside_it_or_its_id(changed):
    settings = {"door.3,1.locked": 11, "door.5,1.locked": 12, "door.5,1.closed": True}
    settings |= {"door.6,1.secret_dc": 13, "door.Inner.locked": 14}
    doors = [(d.closed, d.locked_dc, d.secret_dc) for d in layout(changed(settings)).doors]
    assert doors == [(True, 11, 0), (True, 12, 0), (True, 0, 13), (True, 14, 0)]


def test_a_unit_is_added_whole_or_like_another(changed):
    maid = {"like": "Cook", "at": [20, 1], "agent": "sentry"}
    dog = {"team": "staff", "creature": "mastiff", "agent": "hunter", "at": [4, 1]}
    *_, first, second = changed({"unit.maid": maid, "unit.dog": dog, "unit.maid.ac": 7}).units
    assert (first.id, first.team, first.at, first.agent.name) == (
        "maid",
        "staff",
        (20, 1),
        "sentry",
    )
    assert (first.creature.hp, first.creature.ac) == (3, 7)
    assert (second.id, second.creature.name) == ("dog", "mastiff")


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("lamp.3,1.lit", False, r"there is no lamp on \[3, 1\]"),
        ("lamp.99,1.lit", False, "off the map"),
        ("lamp.torch.lit", False, "write lamp.X,Y.FIELD"),
        ("lamp.2,1.remove", True, "unknown key"),
        ("door.1,1.locked", 15, r"there is no door on \[1, 1\]"),
        ("door.7,1.locked", 15, "2 doors are as near"),
        ("door.outer.locked", 15, 'unknown door "outer"'),
        ("door.5,1.locked", 15, "an open door cannot be locked"),
        ("door.locked", 15, "write door.X,Y.FIELD"),
        ("unit.Cook", {"like": "rogue", "at": [4, 1]}, "there is such a unit already"),
        ("unit.maid", {"like": "cok", "at": [4, 1]}, 'Did you mean "cook"'),
        ("unit.maid", {"like": "cook"}, '"at" is missing'),
    ],
)
def test_a_slip_is_refused_by_its_setting(changed, key, value, cause):
    with pytest.raises(tactics.InputError, match=cause) as refusal:
        changed({key: value})
    assert str(refusal.value).startswith(f"--set {key}")


def test_floors_are_named_in_reading_order(changed):
    assert chart_of(changed({})).floors == [("Floor 1", 0, 0), ("Floor 2", 19, 0)]
    assert chart_of(changed({"map.floors": "Cellar"})).floors[0] == ("Cellar", 0, 0)
    assert chart_of(tactics.load("manor")).floors == []
    with pytest.raises(tactics.InputError, match="has 3 names, but the map has 2 floors"):
        changed({"map.floors": ["a", "b", "c"]})


@pytest.mark.filterwarnings("ignore::tactics.InputWarning")
def test_a_foundry_scenes_levels_keep_their_names(tmp_path):
    (tmp_path / "mill.json").write_text(json.dumps(scene := mill()))
    look = tactics.look(tmp_path / "mill.json", settings={"map.level": "all"})
    look.save(tmp_path / "mill.svg")
    drawn = (tmp_path / "mill.svg").read_text()
    assert all(f">{level['name']}</text>" in drawn for level in scene["levels"])
