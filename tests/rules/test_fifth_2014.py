"""Each test's number is that of the clause it checks. More are in maps/scenes."""

from functools import partial

import pytest

cases = pytest.mark.parametrize
NEAR, FAR = "G.....R", "G......R"  # 30 and 35 ft


@pytest.fixture
def play(scene):
    return partial(scene, "5e-2014", ambient="dim")


def test_1_hide_is_an_action(play):
    assert "no action left" in play(NEAR).do("R hide", 15).refusal("R bow G")


@cases(
    ("grid", "more", "allowed"),
    [
        ("G...R", {}, False),
        ("G...R", {"ambient": "dim"}, True),
        ("G...R", {"R": {"conditions": "invisible"}}, True),
        ("G.#.R", {}, True),
        ("G..&R", {}, False),
        ("G..&R", {"min_cover": "three-quarters"}, True),
        ("G..%R", {"min_cover": "three-quarters"}, False),
        ("G..SR", {"R": {"size": "small", "traits": "naturally-stealthy"}}, True),
        ("G..SR", {"R": {"traits": "naturally-stealthy"}}, False),
        ("G..SR", {"R": {"size": "small"}}, False),
    ],
)
def test_1_what_allows_hiding(play, grid, more, allowed):
    s = play(grid, **{"ambient": "bright"} | more)
    assert s.refusal("R hide", *[15] * allowed) == ("" if allowed else "it is in clear view")
    assert s.hidden() == allowed


def test_2_the_total_stands_and_cannot_be_rolled_again(play):
    s = play(NEAR).turn("R hide", 15).turn("R wait")
    assert "stands" in s.refusal("R hide")
    assert s.do("G search", 15).hidden()
    assert not s.do("G end-turn").do("G search", 16).hidden()
    assert s.do("R hide", 19).hidden()


def test_2_rival_retry_hide(play):
    assert not play(NEAR, retry_hide=True).turn("R hide", 15).do("R hide", 2).hidden()


@cases(
    ("grid", "more", "passive"),
    [
        (NEAR, {}, 10),
        (NEAR, {"G": {"perception": 3}}, 13),
        (NEAR, {"G": {"traits": "keen-hearing"}}, 15),
        (NEAR, {"best_sense": False}, 5),
        (NEAR, {"earshot": 15}, 5),
        (NEAR, {"G": {"conditions": "deafened"}}, 5),
        (FAR, {}, 5),
        (FAR, {"earshot": 60}, 10),
        (FAR, {"G": {"traits": "keen-sight"}}, 10),
        ("G+R", {}, 10),
    ],
)
def test_3_5_passive_perception_by_the_best_sense_loses_ties(play, grid, more, passive):
    assert play(grid, **more).do("R hide", passive).hidden()
    assert not play(grid, **more).do("R hide", passive - 1).hidden()


@cases(("goal", "hidden"), [("a", False), ("b", True)])
def test_3_forty_feet_last_turn_cost_five(play, goal, hidden):
    s = play("G......ab..R").turn(f"G dash {goal}")
    assert s.do("R hide", 5).hidden() == hidden


def test_4_search_is_an_action_and_a_poor_roll_lowers_nothing(play):
    s = play("Ga.....R").do("R hide", 7).do("G search", 20, 1)
    assert s.hidden()
    assert "no action left" in s.refusal("G search")
    assert not s.do("G move a").hidden()


def test_5_rival_observer_wins_ties(play):
    assert not play(NEAR, ties="observer").do("R hide", 10).hidden()
    assert not play(NEAR, ties="observer").do("R hide", 15).do("G search", 15).hidden()


@cases(("guard", "hidden"), [({}, False), ({"conditions": "distracted"}, True)])
def test_6_a_clear_view_finds_on_any_step_unless_distracted(play, guard, hidden):
    s = play("G..R.a", light="ddddbd", G=guard).do("R hide", 20).do("R move a")
    assert s.hidden() == hidden


@cases(("reading", "hidden"), [("requirement", False), ("no-cover", True)])
def test_6_whether_a_hider_behind_crates_is_in_clear_view(play, reading, hidden):
    more = {"light": "bbbbdb", "clear_view": reading}
    assert play("G.%aR.", **more).do("R hide", 20).do("R move a").hidden() == hidden


def test_6_rival_clear_view_still_needs_the_requirement_to_hide(play):
    unaware = {"conditions": ["blinded", "deafened"]}
    s = play("G.%R#H", ambient="bright", clear_view="no-cover", R=unaware).do("R hide", 20)
    assert (s.hidden("G"), s.hidden("H")) == (False, True)


@cases(("goal", "hidden"), [("a", True), ("b", False)])
def test_7_more_than_twenty_feet_ends_hiding(play, goal, hidden):
    assert play("G.R...ab").do("R hide", 20).do(f"R move {goal}").hidden() == hidden


@cases("counts", [False, True])
def test_7_movement_before_the_hide(play, counts):
    s = play("G.R..a..b", earlier_movement_counts=counts)
    assert s.do("R move a").do("R hide", 20).do("R move b").hidden() != counts


@cases(
    ("group", "faces", "totals"),
    [
        (False, (3, 12, 18), [3, 12, 18]),
        (True, (3, 18, 12), [12] * 3),
        (True, (3, 18, 12, 7), [12] * 4),
    ],
)
def test_8_a_group_uses_its_upper_median(play, group, faces, totals):
    s = play("G#RSTU", group_check=group)
    for who, face in zip("RSTU", faces, strict=False):
        s.do(f"{who} hide", face)
    assert [s.units[who].stealth_total for who in "RSTU"[: len(faces)]] == totals


@cases(("faces", "damage"), [((2, 10), 1), ((2, 9), 0)])
def test_9_an_attack_has_advantage_and_ends_hiding(play, faces, damage):
    s = play(NEAR).turn("R hide", 15)
    assert s.damage("R bow G", *faces) == damage
    assert s.level() == "seen"


def test_10_the_right_square_has_disadvantage_and_a_wrong_one_misses(play):
    s = play("G..Ra", G={"multiattack": 3}).do("R hide", 15).do("R move a")
    assert s.damage("G bow R @R") == 0
    assert s.damage("G bow R a", 19, 9) == 0
    assert s.contact().known.square == s.square("R")
    assert s.damage("G bow R a", 19, 10) == 1
