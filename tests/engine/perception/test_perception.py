"""Senses, sound, awareness and sharing."""

from functools import partial

import pytest

cases = pytest.mark.parametrize
SILENT = {"conditions": "silenced"}


@pytest.fixture
def play(scene):
    return partial(scene, "5e-2014")


def apart(feet, first="G", second="R"):
    return first + "." * (feet // 5 - 1) + second


@cases(
    ("grid", "ambient", "guard", "rogue", "level"),
    [
        (apart(200), "dim", {}, {}, "seen"),
        (apart(60), "dark", {}, {}, "located"),
        (apart(65), "dark", {}, {}, "unaware"),
        (apart(30), "dark", {"senses": {"darkvision": 30}}, {}, "seen"),
        (apart(35), "dark", {"senses": {"darkvision": 30}}, {}, "located"),
        (apart(30), "dark", {"traits": "low-light-vision"}, {}, "located"),
        (apart(100), "dark", {}, {"light": "torch"}, "seen"),
        (apart(40), "dark", {"light": "torch"}, {}, "seen"),
        (apart(45), "dark", {"light": "torch"}, {}, "located"),
        ("G.^.R", "bright", {}, {}, "located"),
        ("G.=.R", "bright", {}, {}, "seen"),
        ("G.#.R", "bright", {}, {}, "unaware"),
        ("G.R", "dark", {"senses": {"blindsight": 10}}, SILENT, "seen"),
        ("G#R", "dark", {"senses": {"blindsight": 10}}, {}, "unaware"),
        ("G#R", "dark", {"senses": {"tremorsense": 10}}, {}, "located"),
        ("G#.R", "dark", {"senses": {"tremorsense": 10}}, {}, "unaware"),
        ("G#R", "dark", {"senses": {"tremorsense": 10}}, {"traits": "flying"}, "unaware"),
        ("G.R", "bright", {}, {"conditions": "invisible"}, "located"),
        ("G.R", "dark", {"senses": {"truesight": 10}}, {"conditions": "invisible"}, "seen"),
        ("G.R", "bright", {"conditions": "blinded"}, {}, "located"),
        ("G.R", "dark", {"conditions": "deafened"}, {}, "unaware"),
        ("G.R", "dark", {}, SILENT, "unaware"),
        ("G.R", "dark", SILENT, {}, "unaware"),
        (apart(60), "bright", {"conditions": "distracted"}, {}, "seen"),
        (apart(65), "bright", {"conditions": "distracted"}, {}, "unaware"),
    ],
)
def test_what_is_known_of_one_who_is_heard_at_60_feet(play, grid, ambient, guard, rogue, level):
    assert play(grid, ambient=ambient, G=guard, R=rogue, still_noise=60).level() == level


@cases("guard", [{"senses": {"darkvision": 30}}, {"traits": "low-light-vision"}])
def test_dim_light_is_bright_to_some(play, guard):
    assert "clear view" in play("G.R", ambient="dim", G=guard).refusal("R hide")


@cases(("more", "farthest"), [({}, 40), ({"muffle": 10}, 50), ({"muffle": 40}, 20)])
@cases("barrier", ["+", "="])
def test_a_door_or_window_muffles(play, barrier, more, farthest):
    for feet, level in [(farthest, "located"), (farthest + 5, "unaware")]:
        grid = apart(feet - 5, "G" + barrier)
        assert play(grid, ambient="dark", still_noise=60, **more).level() == level


@cases(("feet", "heard"), [(60, True), (65, False)])
def test_speech_passes_on_a_last_known_square(play, feet, heard):
    s = play(apart(feet, "H", "G") + "..R", ambient="dark")
    assert s.level("H") == "unaware"
    assert s.do("G speak").level("H") == ("suspicious" if heard else "unaware")
    assert (s.contact("H").known.square == s.square("R")) == heard


@cases(("feet", "level"), [(120, "located"), (125, "unaware")])
def test_a_shout_and_a_fight_carry_120_feet(play, feet, level):
    assert play(apart(feet), ambient="dark").do("R shout").level() == level
    assert play(apart(feet) + "H", ambient="dark").do("R sword H", 2).level() == level


@cases(("feet", "hp", "heard"), [(30, 1, True), (35, 1, False), (35, 2, True)])
def test_a_kill_from_hiding_carries_30_feet(play, feet, hp, heard):
    # The killer is silenced, so that only its victim's end can be heard.
    s = play(apart(feet, "G", "H") + "R", ambient="dark", H={"hp": hp}, R=SILENT)
    s.turn("R hide", 20).do("R sword @H", 15)
    assert (s.level() != "unaware") == heard


def test_team_sharing_needs_no_voice(play):
    assert play("H#G.R").level("H") == "unaware"
    s = play("H#G.R", sharing="team")
    assert s.contact("H").known.square == s.square("R")


def test_lost_contact_leaves_the_last_known_square(play):
    s = play("G.Ra.b", light="bbbbkk", R=SILENT).do("R move b")
    assert (s.level(), s.contact().known.square) == ("suspicious", s.square("a"))


def test_walking_into_a_hider_stops_the_move_and_finds_it(play):
    s = play("GaR.b", ambient="dark").do("R hide", 20).do("G move b")
    assert (s.units["G"].square, s.level(), s.hidden()) == (s.square("a"), "located", False)


def test_putting_out_a_light_changes_what_is_seen(play):
    s = play("G..*R", ambient="dark")
    assert [s.level(), s.turn("R douse *").level(), s.do("R light *").level()] == [
        "seen",
        "located",
        "seen",
    ]


def test_heavy_armour_and_noisy_floors_hinder_stealth(scene):
    def total(s):
        return s.units["R"].stealth_total

    armour = {"traits": "heavy-armour"}
    assert total(scene("5e-2014", "G#R", R=armour).do("R hide", 18, 4)) == 4
    assert total(scene("5e-2014", "G#R~").do("R move ~").do("R hide", 18, 4)) == 4
    assert total(scene("miss-chance", "G#R", R=armour).do("R hide").do("R end-turn", 18)) == 16
