"""A creature learns only what it could know."""

import pytest

from tactics.engine.model.contact import LIT_LAMP

cases = pytest.mark.parametrize
UNSEEN = {"conditions": ["invisible", "silenced"]}
HEIST = {"kind": "steal"}


def leads(played):
    foes = played.battle.foes[played.units["G"].index]
    return [(foe.index, foe.level, foe.square, foe.sign) for foe in foes]


@cases("deed", ["douse *", "open +", "take $", "throw a"])
def test_a_sign_does_not_say_who_left_it(scene, deed):
    def after(who):
        played = scene("5e-2014", "G.a.*R+>\n....S$..\n........", HEIST, R=UNSEEN, S=UNSEEN)
        if who == "S":
            for letter, place in (("R", ">"), ("S", "R"), ("R", "S")):
                played.battle.place(played.units[letter], played.square(place))
        return leads(played.turn(f"{who} {deed}").do("G wait"))

    assert after("R") == after("S") != []


def test_a_blow_from_hiding_does_not_say_who_struck_it(scene):
    subtle = UNSEEN | {"attacks": {"name": "dart", "to_hit": 0, "damage": 1, "range": 60}}
    subtle["attacks"] |= {"tags": "sneak"}

    def after(who):
        played = scene("action-tags", "R..G..S", R=subtle, S=subtle)
        return leads(played.turn(f"{who} hide", 20).do(f"{who} dart G", 1, 2))

    assert after("R") == after("S") != []


def test_an_enemy_is_a_stranger_until_it_is_met(scene):
    played = scene("5e-2014", "G.a.*R+>\n.....$..", HEIST, R=UNSEEN | {"stealth": 9, "hp": 77})
    known = played.turn("R douse *").do("G wait").contact().known
    assert played.level() == "suspicious"
    assert (known.creature.stealth, known.creature.invisible) == (0, False) and known.hp != 77
    played.do("G move @R")
    assert (known.creature.stealth, known.hp) == (9, 77)


def test_one_who_only_hears_a_hider_learns_a_square_beside_it_and_no_more(scene):
    grid, places = "......\nG...R.\n......", set()
    for high in range(10, 21):
        played = scene("listen-spot", grid, ambient="dark").do("R hide", 2, high, 1, 8)
        first = played.contact().known.square
        assert played.level() == "rough"
        assert played.battle.board.apart(first, played.square("R")) == 1
        assert played.do("G search", 1, 8).contact().known.square == first
        places.add(first)
    assert len(places) == 8


def test_allies_are_told_the_rough_place_and_not_the_true_one(scene):
    played = scene("listen-spot", "H#....\n##....\nG...R.", ambient="dark", sharing="team")
    played.do("R hide", 2, 15, 1, 8)
    assert played.contact("H").known.square == played.contact().known.square != played.square("R")


def test_a_secret_door_is_a_wall_to_an_intruders_forecast_of_sound(scene):
    def forecast(played):
        me, guard = played.units["R"], played.units["G"]
        view = played.battle.view(me)
        return view.sensing(guard.creature, guard.square, me.creature, me.square).in_earshot

    legend = {"?": {"door": "closed", "secret_dc": 10}}
    played = scene("5e-2014", ">R?G", {"kind": "reach"}, legend=legend)
    assert played.battle.sense(played.contact()).in_earshot and not forecast(played)
    assert forecast(played.do("R inspect ?", 10))


def test_a_lamp_that_is_lit_is_noticed_as_lit(scene):
    played = scene("5e-2014", "G.a.bR>\n.....$.", HEIST, R=UNSEEN, lamp={"at": "b", "lit": False})
    assert played.turn("R light b").do("G wait").contact().known.sign == LIT_LAMP
    assert played.do("R douse b").battle.state.signs == []


def test_a_bell_tells_only_the_ringers_own_side(scene):
    played = scene("5e-2014", "bR.X#G#H\n#####.##", bell={"at": "b"}).do("R ring")
    assert played.battle.foes[played.units["G"].index] == []


@cases(("tells", "knows_where"), [(True, True), (False, False)])
def test_a_bell_that_only_warns_is_a_rival(scene, tells, knows_where):
    played = scene("5e-2014", "bG.R#H", bell={"at": "b"}, bell_tells=tells).do("G ring")
    assert played.level("H") == "suspicious"
    assert (played.contact("H").known.square == played.square("R")) == knows_where


@cases("grid", ["G..HR...S", "G..HS...R"])
def test_an_attack_on_a_lead_finds_whoever_is_there(scene, grid):
    killer = grid[4]
    played = scene("miss-chance", grid, R=UNSEEN, S=UNSEEN, H={"hp": 1}, invisible_miss=0)
    played.units["G"].wary = True
    played.do(f"{killer} sword H", 15)
    (lead,) = played.battle.foes[played.units["G"].index]
    played.do(f"G bow {lead.name}", 19, 100)
    assert played.units[killer].hp == 19
