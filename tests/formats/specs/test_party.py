"""Parties, plans, locks, bells and floors, as files write them."""

import warnings

import pytest

import tactics
from tactics.engine.model.actions import INSPECT, UNLOCK, WAIT
from tactics.formats.building.encounter import build_encounter
from tactics.formats.specs.settings import variants

from ..samples import edited, encounter, layout, refusal, write

HEIST = """\
max_rounds = 2

[map]
grid = '''
>PCRA+$U       D.G
.....#!.       ..V
'''
legend."!" = { door = "closed", locked = 12, id = "Pantry" }
door = [{ at = [5, 0], id = "study", locked = 15, force = 18 }]
stairs = [{ from = "U", to = "D" }]
bell = [{ at = [15, 1] }]

[objective]
team = "party"
kind = "steal"
escape = ["rogue", "Paladin"]
stealth_bonus = 10

[[unit]]
id = "rogue"
team = "party"
creature = "rogue"
agent = "ghost"
at = "R"
route = [[4, 1], { at = "A", wait = 2, do = "unlock", to = [5, 0] }]

[[unit]]
id = "cleric"
team = "party"
creature = "cleric"
agent = "ghost"
at = "C"
follow = "rogue"

[[unit]]
id = "paladin"
team = "party"
creature = "paladin"
agent = "ghost"
at = "P"
follow = "cleric"
follow_gap = "20 ft"

[[unit]]
id = "guard"
team = "house"
creature = "guard"
agent = "patrol"
at = "G"
keys = ["pantry", [5, 0]]
facing = "Southwest"
distracted = 0.3
"""


def changed(folder, settings):
    scenario = tactics.load(write(folder, HEIST))
    return build_encounter(variants(scenario, [scenario.rules], {}, settings)[0])


def test_a_heist_is_read(tmp_path):
    built = encounter(tmp_path, HEIST)
    rogue, cleric, paladin, guard = built.cast
    assert [(s.square, s.wait, s.verb, s.to) for s in rogue.plan] == [
        (22, 0, WAIT, -1),
        (4, 2, UNLOCK, 5),
    ]
    assert (cleric.follow, paladin.follow, paladin.follow_gap) == (0, 1, 20)
    assert [role.creature.stealth for role in built.cast] == [17, 11, 10, 1]
    assert (guard.keys, guard.facing, guard.creature.distracted_chance) == ((1, 0), 6, 30)
    drawn = built.board.layout
    assert [(door.locked_dc, door.force_dc) for door in drawn.doors] == [(15, 18), (12, 0)]
    assert (drawn.stairs, drawn.bells, built.objective.must_escape) == (((7, 15),), (33,), (0, 2))


def test_searching_a_place_inspects_it(tmp_path):
    assert encounter(tmp_path, edited(HEIST, ("unlock", "search"))).cast[0].plan[1].verb == INSPECT


@pytest.mark.parametrize(("written", "percent"), [("30%", 30), (" 5 % ", 5), (1, 100), (False, 0)])
def test_a_chance_is_a_fraction_or_a_percentage(tmp_path, written, percent):
    guard = changed(tmp_path, {"unit.guard.distracted": written}).cast[3]
    assert guard.creature.distracted_chance == percent


def test_the_chain_closes_over_one_who_is_absent(tmp_path):
    built = changed(tmp_path, {"unit.cleric.absent": True})
    assert [(role.id, role.follow) for role in built.cast[:2]] == [("rogue", -1), ("paladin", 0)]
    assert built.objective.must_escape == (0, 1)


def test_the_next_in_line_takes_over_an_absent_leaders_plan(tmp_path):
    built = changed(tmp_path, {"unit.rogue.absent": True})
    cleric, paladin, _ = built.cast
    assert (cleric.follow, len(cleric.plan), paladin.follow) == (-1, 2, 0)
    assert built.objective.must_escape == (1,)


def test_results_leave_out_the_absent_and_count_alarms_only_with_a_bell(tmp_path):
    path = write(tmp_path, HEIST)
    (result,) = tactics.run(path, battles=2, jobs=1, settings={"unit.paladin.absent": True}).results
    assert list(result.units) == ["rogue", "cleric", "guard"] and "alarm" in result.metrics
    (result,) = tactics.run(path, battles=2, jobs=1, settings={"map.bell": []}).results
    assert "alarm" not in result.metrics


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('at = "R"', 'at = "R"\nfollow = "paladin"', "rogue follows paladin follows cleric"),
        ('follow = "rogue"', 'follow = "rouge"', 'unit "cleric", follow: unknown unit "rouge"'),
        ('follow = "rogue"', 'follow = "guard"', "is on another team"),
        ('"Paladin"]', '"guard"]', 'escape: "guard" is not on the objective\'s team'),
        ('["rogue", "Paladin"]', '"rogue"', 'a list of ids, as in ["rogue"]'),
        ("locked = 12, ", "", 'keys: the door "pantry" has no lock'),
        ('["pantry",', '["panty",', 'unknown door "panty"'),
        ("locked = 15, ", "", "door 1: force is the DC to break a lock"),
        ("force = 18", "closed = false", "an open door cannot be locked"),
        ("to = [5, 0] }", "to = [6, 1] }", "route 2: no door on [6, 1] is within reach"),
        ('to = "D" }', 'to = "D" }, { from = "A", to = "D" }', "stairs 2: other stairs or a drop"),
        ("[15, 1]", "[5, 1]", "bell 1, at: [5, 1] is in a wall"),
        ("0.3", "30", 'distracted: must be a chance such as 0.3 or "30%"'),
        ("distracted = 0.3", "random_start = true", "needs a route"),
        ("distracted = 0.3", 'route = [{ at = "V", wait = 1 }]', "only the objective's team"),
        ('at = "R"', 'at = "R"\narrives_after = 2', "is not for the objective's own team"),
    ],
)
def test_what_does_not_fit_is_refused_with_its_place(tmp_path, old, new, message):
    assert message in refusal(encounter, tmp_path, edited(HEIST, (old, new)))


def test_floors_drawn_too_close_get_a_warning(tmp_path):
    stairs = 'stairs = [{ from = "U", to = "D" }]'
    with pytest.warns(tactics.InputWarning, match="stairs 1: its floors are drawn 6 blank squares"):
        layout(tmp_path, "U.      .D", stairs)
    with warnings.catch_warnings(action="error"):
        layout(tmp_path, "U.       .D", stairs)
        layout(tmp_path, "U#D", stairs)  # a ladder over a wall
