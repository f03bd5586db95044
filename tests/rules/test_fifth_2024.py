from functools import partial

import pytest

from tactics.engine.actions.initiative import start_fight
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.dice.rolling import ADVANTAGE, STRAIGHT
from tactics.engine.interface.hooks import Footing

cases = pytest.mark.parametrize
STATUE = "G..&R\n....a\n.....\n.....\n....b"


@pytest.fixture
def play(scene):
    return partial(scene, "5e-2024", ambient="dark")


def test_hide_is_an_action(play):
    assert "no action left" in play("G...R").do("R hide", 15).refusal("R bow G")


@cases(
    ("grid", "more", "allowed"),
    [
        ("G...R", {"ambient": "dim"}, False),
        ("G...R", {"ambient": "dark"}, True),
        ("G...R", {"ambient": "dark", "G": {"senses": {"darkvision": 60}}}, False),
        ("G...R", {"G": {"conditions": "distracted"}}, False),
        ("G.#.R", {}, True),
        ("G..&R", {}, True),
        ("G..&R", {"min_cover": "total"}, False),
        ("G..%R", {}, False),
        ("G..&R..H", {}, False),
    ],
)
def test_what_allows_hiding(play, grid, more, allowed):
    s = play(grid, **{"ambient": "bright"} | more)
    assert s.refusal("R hide", *[15] * allowed) == ("" if allowed else "it is in clear view")
    assert s.hidden() == allowed


@cases(("die", "more", "hidden"), [(14, {}, False), (15, {}, True), (12, {"hide_dc": 12}, True)])
def test_the_check_is_against_a_fixed_dc(play, die, more, hidden):
    assert play("G...R", **more).do("R hide", die).hidden() == hidden


@cases(("die", "hidden"), [(16, True), (17, False)])
def test_the_total_is_the_dc_of_a_search(play, die, hidden):
    assert play("G...R").turn("R hide", 17).do("G search", die).hidden() == hidden


@cases(
    ("grid", "die", "more", "hidden"),
    [
        ("G...R", 16, {}, False),
        ("G...R", 17, {}, True),
        ("G......R", 16, {}, True),  # unseen, and out of earshot
        ("G...R", 16, {"passive_finds": False}, True),
    ],
)
def test_the_total_is_the_dc_for_passive_perception(play, grid, die, more, hidden):
    assert play(grid, G={"perception": 6}, **more).do("R hide", die).hidden() == hidden


def test_hidden_is_one_state(play):
    s = play("G..R..H").turn("R hide", 15).do("H search", 15)
    assert (s.hidden("G"), s.hidden("H")) == (False, False)


def test_an_attack_has_advantage_and_ends_hiding_even_if_it_misses(play):
    s = play(STATUE, ambient="bright").turn("R hide", 15)
    assert not s.do("R bow G", 2, 3).hidden()


def test_a_hider_is_attacked_by_a_guess_with_disadvantage(play):
    s = play("G.R", ambient="bright", R={"conditions": "invisible"}).turn("R hide", 15)
    assert s.damage("G bow R", 19, 9) == 0
    assert s.do("G end-turn").damage("G bow R", 19, 10) == 1


def test_a_hider_has_advantage_on_initiative(play):
    s = play("G...R").do("R hide", 15)
    edges = [s.battle.rules.initiative_edge(s.battle, s.units[who]) for who in "RG"]
    assert edges == [ADVANTAGE, STRAIGHT]


def test_speech_ends_hiding_though_nobody_hears(play):
    assert not play("G" + "." * 20 + "R").do("R hide", 15).do("R speak").hidden()


@cases(
    ("more", "hidden"),
    [({}, False), ({"clear_view_finds": False}, True), ({"G": {"conditions": "distracted"}}, True)],
)
def test_a_clear_view_finds(play, more, hidden):
    assert play(STATUE, ambient="bright", **more).do("R hide", 15).do("R move b").hidden() == hidden


def test_there_is_no_speed_limit(play):
    assert play("G.R.....a").do("R hide", 15).do("R move a").hidden()


def test_the_surprised_keep_their_turn(play):
    s = play("G...R", G={"conditions": "deafened"})
    s.battle.start_turn(s.units["R"])
    assert not s.units["G"].wary
    start_fight(s.battle, s.units["R"])
    assert not s.units["G"].surprised and s.units["G"].reaction


@cases(("perception", "more", "faces"), [(0, {}, 6), (7, {}, 3), (7, {"passive_finds": False}, 6)])
def test_the_forecast_of_a_hide(play, perception, more, faces):
    s = play("G...R", G={"perception": perception}, **more)
    rogue, battle = s.units["R"], s.battle
    footing = Footing(battle.board, rogue.square, 0)
    sensing = battle.sense(s.contact())
    chance = battle.rules.hide_chance(rogue, s.units["G"].creature, sensing, footing)
    assert chance == faces * CERTAIN // 20
