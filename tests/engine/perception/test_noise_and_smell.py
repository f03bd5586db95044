"""How far one who is not hiding is heard or smelt, and checks that need a sense."""

from functools import partial

import pytest

from tactics.rules import RULESETS

cases = pytest.mark.parametrize
DOG, SILENT = {"traits": "keen-smell"}, {"conditions": "silenced"}
SENSELESS = {"conditions": ["blinded", "deafened"]}


@pytest.fixture
def play(scene):
    return partial(scene, "5e-2014", ambient="dark")


def apart(feet):
    """R and the square a are both this far from G."""
    return "G" + "." * (feet // 5 - 1) + "R\n" + "." * (feet // 5) + "a"


@cases(
    ("more", "still", "walking"),
    [
        ({}, 30, 60),
        ({"still_noise": 60}, 60, 60),
        ({"earshot": 15}, 15, 60),
        ({"earshot": 90}, 90, 90),
        ({"still_noise": 45, "footsteps": 20}, 45, 20),
        ({"still_noise": 10, "footsteps": 120}, 10, 120),
    ],
)
def test_how_far_the_still_and_the_walking_are_heard(play, more, still, walking):
    def heard(feet, *orders):
        played = play(apart(feet), **more)
        for order in orders:
            played.do(order)
        return played.level() == "located"

    assert heard(still) and not heard(still + 5)
    assert heard(walking, "R move a") and not heard(walking + 5, "R move a")


@cases(("order", "dice"), [("R move a", ()), ("R speak", ()), ("R bomb @G", (2,))])
def test_a_noise_lasts_until_a_turn_in_which_none_is_made(play, order, dice):
    played = play(apart(50)).turn(order, *dice)
    assert played.turn("G wait").level() == "located"
    assert played.do("R wait").level() == "suspicious"


def test_a_walker_is_not_lost_between_its_turns(play):
    played = play(apart(50)).turn("R move a").do("R dash")
    assert played.level() == "located"


@cases("diagonals", ["equal", "alternating", "euclidean"])
def test_hearing_that_only_roughly_places_is_a_rival(play, diagonals):
    played = play(apart(20), hearing_gives="rough", diagonals=diagonals)
    known, true = played.contact().known.square, played.square("R")
    assert played.level() == "rough"
    assert 0 < played.battle.board.paths.walk_feet(known, true) <= 5


@cases(
    ("option", "order", "dice"),
    [("speech_noise", "R speak", ()), ("fight_noise", "R shout", ())],
)
def test_the_ranges_of_voices_are_options(play, option, order, dice):
    assert play(apart(80), **{option: 80}).do(order, *dice).level() == "located"
    assert play(apart(80), **{option: 75}).do(order, *dice).level() == "unaware"


@cases(
    ("grid", "smelt"),
    [
        ("G.....R", True),
        ("G......R", False),
        ("G./.R", True),
        ("G.+.R", False),
        ("G.=.R", False),
        ("G#R\n.#.\n...", True),
        ("G#R\n.#.\n.#.\n...", False),
    ],
)
def test_smell_goes_30_feet_on_foot_whatever_the_silence(play, grid, smelt):
    assert (play(grid, G=DOG, R=SILENT).level() == "located") == smelt
    assert play(grid, R=SILENT).level() == "unaware"


def test_a_nose_helps_only_where_it_reaches(play):
    # Passive Perception is 10, or 15 with advantage.
    assert not play("G.R", G=DOG).do("R hide", 14).hidden()
    assert play("G+R", G=DOG).do("R hide", 14).hidden()
    assert not play("G+R", G=DOG).do("R hide", 9).hidden()
    assert not play(apart(50), G=DOG, smell_range=50).do("R hide", 14).hidden()


def test_a_hider_who_creeps_into_scent_round_a_wall_is_found(play):
    played = play("G#..aR\n.#....\n......", G=DOG, R=SILENT, earshot=0)
    assert played.do("R hide", 14).hidden() and not played.do("R move a").hidden()


def test_in_listen_spot_a_nose_is_only_an_extra_die(scene):
    assert scene("listen-spot", "G.R", ambient="dark", G=DOG, R=SILENT).level() == "unaware"


@cases("rules", RULESETS)
@cases("order", ["G search", "G search R"])
@cases(("guard", "rogue"), [(SENSELESS, {}), ({}, SILENT)], ids=["senseless", "silent"])
def test_no_check_is_made_without_a_sense(scene, rules, order, guard, rogue):
    played = scene(rules, "G.R", ambient="dark", G=guard, R=rogue)
    played.battle.conceal(played.units["R"])
    assert played.do(order).hidden()  # a die would fail the step


def test_a_sleeper_has_no_blindsight_or_tremorsense(play):
    senses = {"senses": {"blindsight": 30, "tremorsense": 30}}
    assert play("G.R", G=senses | {"asleep": True}, R=SILENT).level() == "unaware"
    assert play("G.R", G=senses, R=SILENT).level() == "seen"


@cases(("rules", "level"), [("5e-2014", "located"), ("miss-chance", "seen")])
def test_tremorsense_is_as_good_as_sight_in_4e_alone(scene, rules, level):
    assert scene(rules, "G.R", ambient="dark", G={"senses": {"tremorsense": 10}}).level() == level


@cases(("feet", "need"), [(10, 10), (5, 15)])
def test_4e_darkvision_leaves_no_shadow_in_its_range(scene, feet, need):
    def hits(face):
        seer = {"senses": {"darkvision": feet}}
        return scene("miss-chance", "R.G", light="bkk", R=seer).damage("R bow G", face)

    assert hits(need) and not hits(need - 1)


def test_noticing_the_unhidden_without_looking_is_a_rival(play):
    dreamer = {"ambient": "bright", "G": {"conditions": "distracted"}}
    assert play(apart(80), **dreamer).level() == "unaware"
    assert play(apart(80), inattention_blinds=False, **dreamer).level() == "seen"


@cases(("order", "dice", "level"), [("R speak", (), "rough"), ("R bomb @G", (2,), "located")])
def test_rough_hearing_holds_for_a_voice_and_not_for_an_attack(play, order, dice, level):
    assert play(apart(50), hearing_gives="rough").do(order, *dice).level() == level
