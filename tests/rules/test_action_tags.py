"""Each test's number is that of the clause it checks. More are in maps/scenes."""

from functools import partial

import pytest

from tactics.engine.model.contact import BEARING_NAMES

cases = pytest.mark.parametrize
NEAR = "G.....R"


@pytest.fixture
def play(scene):
    return partial(scene, "action-tags", ambient="dim")


@cases("action", ["focus", "influence", "search", "utilize", "dash", "disengage"])
def test_1_6_an_action_without_the_sneak_tag_ends_hiding(play, action):
    assert not play(NEAR).turn("R hide", 15).do(f"R {action}").hidden()


def test_1_6_a_file_can_add_the_sneak_tag(play):
    dart = {"name": "dart", "to_hit": 0, "damage": 1, "range": 60, "tags": "sneak"}
    s = play(NEAR, R={"tags": {"focus": "sneak"}, "attacks": dart}).turn("R hide", 15)
    assert s.turn("R focus").turn("R dart G", 1, 10).hidden()


@cases(
    ("grid", "more", "allowed"),
    [
        (NEAR, {"ambient": "bright"}, False),
        ("G..&R", {"ambient": "bright"}, False),
        ("G.#.R", {"ambient": "bright"}, True),
        (NEAR, {"ambient": "bright", "G": {"conditions": "distracted"}}, True),
        (NEAR, {"ambient": "dark"}, True),
        (NEAR, {"G": {"senses": {"darkvision": 60}}}, True),
        (NEAR, {"G": {"senses": {"darkvision": 60}}, "darkvision_matters": True}, False),
        ("H#G..R", {"ambient": "bright"}, False),
    ],
)
def test_2_what_allows_hiding(play, grid, more, allowed):
    s = play(grid, **more)
    assert (s.refusal("R hide", *[15] * allowed) == "") == allowed
    assert s.hidden() == allowed


@cases(("change", "dc"), [(0, 15), (3, 18), (-5, 10)])
def test_3_hide_is_an_action_against_a_dc_that_zones_move(play, change, dc):
    more = {"zone": {"squares": "R", "hide_dc_change": change}, "G": {"perception": 20}}
    assert not play(NEAR, **more).do("R hide", dc - 1).hidden()
    s = play(NEAR, **more).do("R hide", dc)
    assert s.hidden()
    assert "no action left" in s.refusal("R bow G")


def test_4_nobody_targets_or_reacts_to_a_hider(play):
    s = play("GR..a").do("R hide", 15).do("R move a")
    assert "cannot be singled out" in s.refusal("G bow R")


@cases("sticks", [True, False])
def test_5_a_lapse_on_ones_own_turn_waits_for_its_end(play, sticks):
    s = play("G..R.a", light="ddddbd", lapse_sticks=sticks).turn("R hide", 15).do("R move a")
    assert s.hidden()
    if sticks:
        assert "already lost" in s.refusal("R hide")
    assert s.do("R end-turn").hidden() != sticks


def test_5_rival_ending_the_turn_in_the_light_still_ends_hiding(play):
    s = play("G..Ra", light="ddddb", lapse_sticks=False).do("R hide", 15)
    assert not s.turn("R move a").hidden()


def test_6_only_the_first_attack_has_advantage(play):
    s = play(NEAR, R={"multiattack": 2}).turn("R hide", 15)
    assert [s.damage("R bow G", 1, 10), s.damage("R bow G", 9)] == [1, 0]


def test_6_rival_hiding_ends_before_the_attack(play):
    assert play(NEAR, ambush_advantage=False).turn("R hide", 15).damage("R bow G", 9) == 0


@cases(
    ("grid", "more", "dice", "level"),
    [
        (NEAR, {}, (14,), "suspicious"),
        (NEAR, {}, (15, 14), "seen"),
        (NEAR, {}, (15, 15), "suspicious"),
        (NEAR, {}, (19, 20), "suspicious"),
        (NEAR, {}, (20, 20), "direction"),
        (NEAR, {"ambient": "dark"}, (15, 14), "located"),
        ("G......R", {}, (), "suspicious"),
        ("G.#.R", {}, (15, 14), "located"),
        ("G.#.R", {"scan_through_walls": False}, (), "unaware"),
    ],
)
def test_7_a_scan(play, grid, more, dice, level):
    s = play(grid, **more).do("R hide", 15).do("G search", *dice)
    assert s.level() == level
    assert "no action left" in s.refusal("G search")


@cases(
    ("grid", "bearing"),
    [("G..\n..R", "east"), ("R..\n..G", "west"), ("G.\n..\n.R", "south"), ("R.\n..\n.G", "north")],
)
def test_7_a_hint_names_the_longer_axis(play, grid, bearing):
    s = play(grid).do("R hide", 15).do("G search", 20, 20)
    assert BEARING_NAMES[s.contact().known.bearing] == bearing


@cases("rules", ["action-tags", "5e-2014", "miss-chance", "adventure-song", "listen-spot"])
def test_8_searching_an_object_finds_hidden_loot(scene, rules):
    s = scene(rules, ">R$#G", {"kind": "steal", "loot_dc": 12})
    assert "no loot" in s.turn("R search $", 11).refusal("R take $")
    assert s.do("R search $", 12).do("R take $").units["R"].loot == 1
    assert "no action left" in s.refusal("R search $")


def test_8_searching_an_object_finds_a_secret_door(play):
    s = play("R?a#G", legend={"?": {"door": "closed", "secret_dc": 15}})
    assert "no way" in s.turn("R search ?", 14).refusal("R move a")
    assert s.do("R search ?", 15).do("R move a").units["R"].square == s.square("a")


def test_8_searching_a_wall_does_not_find_loot_behind_it(play):
    s = play(">R#$\n....\n####\nG...", {"kind": "steal", "loot_dc": 12}).do("R search #", 20)
    assert s.battle.state.concealed == (s.square("$"),)
