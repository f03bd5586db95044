"""Each test's number is that of the clause it checks. More are in maps/scenes."""

from functools import partial

import pytest

cases = pytest.mark.parametrize
OPEN, CLOSE = "G...Rabcdefgh", "G..Ra"  # 20 and 15 ft


@pytest.fixture
def play(scene):
    return partial(scene, "adventure-song")


def test_1_hide_needs_no_cover_and_takes_the_move_action_once_a_turn(play):
    s = play(OPEN).do("R hide", 10)
    assert s.hidden()
    assert "once a turn" in s.refusal("R hide")
    assert "no action left" in s.do("R focus").refusal("R dash")


def test_1_rival_hide_takes_the_standard_action(play):
    assert "no action" in play(OPEN, hide_action="standard").do("R hide", 10).refusal("R bow G")


@cases(
    ("grid", "more", "dc"), [(OPEN, {}, 10), (CLOSE, {}, 15), (CLOSE, {"radius_penalty": 0}, 10)]
)
def test_2_one_dc_hides_in_place_and_another_allows_moving(play, grid, more, dc):
    assert not play(grid, **more).do("R hide", dc - 1).hidden()
    assert play(grid, **more).turn("R hide", dc).hidden()
    assert not play(grid, **more).do("R hide", dc + 4).do("R move a").hidden()
    assert play(grid, **more).do("R hide", dc + 5, 1).do("R move a").hidden()


@cases(
    ("creature", "dice", "farthest", "beyond"),
    [
        ({}, (3,), "c", "d"),
        ({"speed": 10}, (4,), "b", "c"),
        ({"speed": 60}, (3,), "c", "d"),
        ({"speed_penalty": 5}, (3,), "b", "c"),
        ({"traits": "cunning-action"}, (4, 3), "g", "h"),
    ],
)
def test_3_hidden_movement(play, creature, dice, farthest, beyond):
    s = play(OPEN, R=creature).do("R hide", 15, *dice).do(f"R move {farthest}")
    assert s.hidden() and s.units["R"].turn.standard
    assert not s.do(f"R move {beyond}").hidden()


def test_3_going_on_up_to_speed_is_part_of_the_hide(play):
    s = play(OPEN).do("R hide", 15, 1).do("R move f")
    assert not s.hidden() and s.units["R"].turn.standard


def test_4_hiding_lapses_unless_renewed_first(play):
    assert not play(OPEN).turn("R hide", 10).do("R end-turn").hidden()
    assert not play(OPEN).turn("R hide", 10).do("R search").hidden()
    s = play(OPEN).do("R hide", 15, 1).turn("R move a").do("R hide", 10)
    assert s.hidden() and s.contact().known.square == s.square("R")


@cases("subtle", [False, True])
def test_5_an_attack_ends_it_once_resolved_unless_subtle(play, subtle):
    dart = {"name": "dart", "to_hit": 0, "damage": 1, "range": 60, "subtle": subtle}
    s = play(OPEN, R={"attacks": dart}).do("R hide", 10)
    assert s.damage("R dart G", 8) == 1
    assert s.hidden() == subtle


def test_5_targeting_and_its_rivals(play):
    assert "singled out" in play(OPEN).do("R hide", 10).refusal("G bow R")
    assert play(OPEN, targeting="miss-chance").do("R hide", 10).damage("G bow R", 10, 76) == 1
    assert play(OPEN, targeting="guess-square").do("R hide", 10).damage("G bow R", 14) == 0
    assert play(OPEN, targeting="guess-square").do("R hide", 10).damage("G bow R", 15) == 1


@cases(
    ("grid", "more", "face", "rolls"),
    [
        (CLOSE, {}, 15, True),
        (OPEN, {}, 10, False),
        (OPEN, {"G": {"sense_radius": 20}}, 15, True),
        ("G#.R", {}, 15, True),
        ("G#.R", {"radius_through_walls": False}, 10, False),
    ],
)
def test_6_a_free_roll_within_the_sense_radius(play, grid, more, face, rolls):
    assert play(grid, **more).do("R hide", face).do("G wait", *[15] * rolls).hidden() != rolls


def test_6_a_minor_action_reaches_any_hider_in_line_of_sight(play):
    s = play("G" + "." * 20 + "R").do("R hide", 10).do("G search", 15)
    assert not s.hidden() and s.units["G"].turn.move and s.units["G"].turn.standard
    assert play("G.#.R").do("R hide", 10).do("G search").hidden()
    assert not play("G.#.R", search_needs_sight=False).do("R hide", 10).do("G search", 15).hidden()


def test_6_one_roll_a_turn(play):
    assert "once" in play(OPEN).do("R hide", 10).do("G search", 2).refusal("G search")
    assert play(CLOSE).do("R hide", 15).do("G wait", 2).do("G search").hidden()
    s = play(CLOSE, one_roll=False).do("R hide", 15).do("G wait", 2)
    assert not s.do("G search", 2).do("G search", 15).hidden()


@cases(("more", "dc"), [({}, 15), ({"spot_dc": 10}, 10), ({"spot_dc": 20}, 20)])
def test_7_the_roll_is_unopposed(play, more, dc):
    s = play(OPEN, R={"stealth": 30}, **more).do("R hide", 1, 1)
    assert s.turn("G search", dc - 1).hidden()
    assert not s.do("G search", dc).hidden()


@cases("on", [False, True])
def test_8_a_roll_on_entering_the_radius(play, on):
    s = play("G..aR", roll_on_entering=on).do("R hide", 15, 4)
    assert s.do("R move a", *[15] * on).hidden() != on


def test_8_only_entering_gives_the_roll(play):
    assert play("Gba.R", roll_on_entering=True).do("R hide", 15, 4).do("R move b", 14).hidden()
