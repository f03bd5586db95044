"""Turns, attacks and surprise in both families."""

import pytest

cases = pytest.mark.parametrize
FIFTH, FOURTH = "5e-2014", "miss-chance"
both = cases("rules", [FIFTH, FOURTH])
CUNNING = {"traits": "cunning-action"}
SNEAK = {"sneak_attack": "1d6", "multiattack": 2}
INVISIBLE = {"conditions": "invisible"}
TRACK = "G#R.....ab....cd....ef"  # a is 30 ft from R, c 60 and e 90


def axe(to_hit=0, damage="1d8+2", **more):
    return {"attacks": {"name": "axe", "to_hit": to_hit, "damage": damage} | more}


def test_a_5e_turn_is_movement_an_action_and_a_cunning_bonus_action(scene):
    s = scene(FIFTH, TRACK)
    assert "farther" in s.refusal("R move b")
    assert "farther" in s.refusal("R dash d")
    assert "no action left" in s.do("R dash c").refusal("R dash")
    assert "farther" in scene(FIFTH, TRACK, R=CUNNING).do("R dash").do("R dash e").refusal(
        "R move f"
    )


@cases(("verb", "dice"), [("hide", (15,)), ("dash", ()), ("disengage", ())])
def test_cunning_action_leaves_the_action(scene, verb, dice):
    scene(FIFTH, "G#R", R=CUNNING).do(f"R {verb}", *dice).do("R focus")
    assert "no action left" in scene(FIFTH, "G#R").do(f"R {verb}", *dice).refusal("R focus")


def test_a_4e_turn_trades_down(scene):
    assert "farther" in scene(FOURTH, TRACK).refusal("R move d")
    assert "no action left" in scene(FOURTH, TRACK).do("R move c").do("R search").refusal(
        "R search"
    )
    s = scene(FOURTH, TRACK).do("R search").do("R search").do("R search")
    assert "no action left" in s.refusal("R search")
    assert "no action left" in scene(FOURTH, TRACK).do("R focus").refusal("R focus")


def test_running_adds_two_squares_and_costs_in_attack_and_defence(scene):
    s = scene(FOURTH, "G.R.......ab")
    assert "farther" in s.refusal("R run b")
    assert s.do("R run a").damage("R bow G", 14) == 0
    assert s.damage("G bow R", 8) == 1


def test_difficult_ground_costs_double(scene):
    s = scene(FIFTH, "R:::ab#G", R={"speed": 35})
    assert "farther" in s.refusal("R move b")
    s.do("R move a")


def test_alternating_diagonals_count_over_the_whole_turn(scene):
    s = scene(FIFTH, "R..#G\n.a.##\n..b##", diagonals="alternating", R={"speed": 10})
    assert "farther" in s.do("R move a").refusal("R move b")


def test_allies_can_be_passed_and_enemies_cannot(scene):
    s = scene(FIFTH, "RSaGb")
    assert "ally stands" in s.refusal("R move @S")
    assert "enemy is in the way" in s.refusal("R move b")
    s.do("R move a")


@cases(
    ("rules", "more", "part"),
    [(FIFTH, {}, "standard"), (FOURTH, {"free_interaction": True}, "minor"), (FOURTH, {}, "move")],
)
def test_what_a_second_door_costs(scene, rules, more, part):
    s = scene(rules, "R+.#G", **more).do("R open")
    assert getattr(s.units["R"].turn, part)
    assert not getattr(s.do("R close").units["R"].turn, part)


@cases(
    ("rules", "grid", "more", "need"),
    [
        (FIFTH, "R..G", {"G": {"ac": 14}}, 14),
        (FIFTH, "R.%G", {}, 12),
        (FIFTH, "R.&G", {}, 15),
        (FIFTH, "R..G", {"ambient": "dim"}, 10),
        (FIFTH, "RG", {"crowded_shots": False}, 10),
        (FIFTH, "R..G", {"ambient": "dark"}, 10),  # both unseen, which cancels
        (FOURTH, "R.%G", {}, 12),
        (FOURTH, "R.&G", {}, 15),
        (FOURTH, "R..G", {"ambient": "dim"}, 12),
        (FOURTH, "R..G", {"G": INVISIBLE}, 15),
        (FOURTH, "R..G", {"R": INVISIBLE}, 8),
        (FOURTH, "R" + "." * 12 + "G", {}, 12),
    ],
)
def test_the_face_that_a_shot_needs(scene, rules, grid, more, need):
    assert scene(rules, grid, **more).damage("R bow G", need - 1) == 0
    assert scene(rules, grid, **more).damage("R bow G", need) == 1


@cases(
    ("grid", "more", "damage"),
    [("R..G", {"R": INVISIBLE}, 1), ("R..G", {"G": INVISIBLE}, 0), ("R" + "." * 12 + "G", {}, 0)],
)
def test_advantage_and_disadvantage(scene, grid, more, damage):
    assert scene(FIFTH, grid, **more).damage("R bow G", 5, 15) == damage


@both
def test_a_natural_1_misses_and_damage_is_rolled(scene, rules):
    assert scene(rules, "RG", R=axe(30)).damage("R axe G", 1) == 0
    assert scene(rules, "RG", R=axe(30)).damage("R axe G", 2, 5) == 7


@cases(
    ("rules", "ac", "dice", "damage"),
    [(FIFTH, 40, (3, 4), 9), (FOURTH, 20, (), 10), (FOURTH, 21, (3,), 5)],
)
def test_a_natural_20_hits_and_in_4e_is_critical_if_its_total_hits(scene, rules, ac, dice, damage):
    assert scene(rules, "RG", R=axe(), G={"ac": ac}).damage("R axe G", 20, *dice) == damage


def test_naturals_mean_nothing_on_checks(scene):
    assert not scene("action-tags", "G#R", R={"stealth": -6}).do("R hide", 20).hidden()
    assert scene("action-tags", "G#R", R={"stealth": 14}).do("R hide", 1).hidden()


def test_reach_counts_squares(scene):
    assert scene(FIFTH, "R.\n.G", diagonals="euclidean").damage("R sword G", 10) == 1
    assert scene(FIFTH, "R.G", R=axe(damage=1, reach=10)).damage("R axe G", 10) == 1


@both
def test_an_area_attack_rolls_against_all_in_it_but_not_through_walls(scene, rules):
    s = scene(rules, "R...GaSH").do("R bomb a", 10, 10)
    assert [s.units[who].hp for who in "GHS"] == [19, 20, 19]
    wide = axe(damage=1, range=60, radius=15)
    assert scene(rules, "R...a#G", R=wide).damage("R axe a") == 0


def test_4e_areas_ignore_concealment(scene):
    assert scene(FOURTH, "R...G", G=INVISIBLE).damage("R bomb @G", 10) == 1


@cases("targeting", ["forbidden", "guess-square"])
def test_an_area_attack_may_always_aim_at_a_hider(scene, targeting):
    s = scene(FIFTH, "G...R", ambient="dim", targeting=targeting).do("R hide", 20)
    assert s.damage("G bomb @R", 10, 10) == 1


def test_targeting_can_be_swapped(scene):
    def hidden(targeting):
        return scene(FIFTH, "G...R", ambient="dim", targeting=targeting).do("R hide", 20)

    assert "singled out" in hidden("forbidden").refusal("G bow R")
    assert hidden("miss-chance").damage("G bow R", 10, 75) == 0
    assert hidden("miss-chance").damage("G bow R", 10, 76) == 1


@both
def test_multiattack(scene, rules):
    s = scene(rules, "RG", R={"multiattack": 2}).do("R sword G", 10).do("R sword G", 10)
    assert "no action left" in s.refusal("R sword G")


@both
def test_opportunity_attacks(scene, rules):
    assert scene(rules, "GRa").damage("R move a", 10) == 1
    assert scene(rules, "GRa").damage("R disengage a") == 0
    assert scene(rules, "GRa", R=INVISIBLE).damage("R move a") == 0


def test_5e_provokes_on_leaving_reach_once_a_round_and_4e_on_any_step_once_a_turn(scene):
    assert scene(FIFTH, "GR\n.a").damage("R move a") == 0
    assert scene(FOURTH, "GR\n.a").damage("R move a", 10) == 1
    assert scene(FIFTH, "bSGRa").do("R move a", 10).damage("S move b") == 0
    assert scene(FOURTH, "bSGRa").do("R move a", 10).damage("S move b", 10) == 1


def test_a_shift_is_one_square(scene):
    assert "farther" in scene(FOURTH, "GR.a").refusal("R disengage a")


def test_a_hider_takes_no_opportunity_attack(scene):
    def hidden(**more):
        return scene(FIFTH, "RxGa", ambient="dim", **more).do("R hide", 20).do("R move x")

    assert hidden().damage("G move a") == 0
    assert hidden(hiders_hold_back=False).damage("G move a", 2, 10) == 1


def test_5e_sneak_attack(scene):
    s = scene(FIFTH, "RG", R=SNEAK | INVISIBLE)
    assert [s.damage("R sword G", 1, 10, 4), s.damage("R sword G", 1, 10)] == [5, 1]
    assert scene(FIFTH, "R..GS", R=SNEAK).damage("R bow G", 10, 4) == 5
    assert scene(FIFTH, "R..G.S", R=SNEAK).damage("R bow G", 10) == 1
    assert scene(FIFTH, "R..GS", R=SNEAK, G=INVISIBLE).damage("R bow G", 10, 10) == 1


def test_4e_sneak_attack_needs_combat_advantage_which_flanking_gives(scene):
    assert scene(FOURTH, "RGS", R=SNEAK).damage("R sword G", 8, 4) == 5
    assert scene(FOURTH, "RG\n.S", R=SNEAK).damage("R sword G", 10) == 1
    assert scene(FOURTH, "RGS", R=INVISIBLE).damage("R sword G", 7) == 0


AMBUSH = "R" + "." * 12 + "G+H"  # out of hearing, and only G is lit
DARK_END = {"light": "k" * 13 + "bbb", "R": axe(damage=1, range=120)}


def test_the_unaware_lose_the_first_round_and_their_reaction(scene):
    s = scene(FIFTH, AMBUSH, **DARK_END).do("R axe G", 1, 10)
    assert s.refusal("G dash") == "it is surprised"
    assert not s.units["G"].reaction
    assert s.turn("R wait").do("G dash").units["G"].reaction


def test_one_who_has_perceived_an_enemy_is_not_surprised(scene):
    s = scene(FIFTH, "R..G", ambient="dim").turn("R hide", 20).do("R bow G", 1, 10)
    assert s.refusal("G dash") == ""


@cases(
    ("call", "more", "surprised"),
    [("shout", {}, False), ("speak", {}, True), ("shout", {"shouts_warn": False}, True)],
)
def test_a_shout_prevents_surprise(scene, call, more, surprised):
    s = scene(FIFTH, AMBUSH, **DARK_END, **more).do(f"H {call}").do("R axe G", 1, 10)
    assert s.units["G"].surprised == surprised


def test_one_surprised_by_an_opportunity_attack_stops_moving(scene):
    s = scene(FIFTH, "GR.a", G={"conditions": ["invisible", "silenced"]}).do("R move a", 2, 2)
    assert s.units["R"].surprised
    assert s.units["R"].square == s.square("R")


def test_a_multiattack_keeps_to_its_routine(scene):
    attacks = [
        {"name": "bite", "to_hit": 0, "damage": 1, "per_turn": 1},
        {"name": "claw", "to_hit": 0, "damage": 1, "per_turn": 2},
        {"name": "tail", "to_hit": 0, "damage": 1, "alone": True},
    ]
    beast = {"multiattack": 3, "attacks": attacks}
    s = scene("5e-2014", "RG", R=beast).do("R bite G", 10)
    assert "no room" in s.refusal("R bite G") and "no room" in s.refusal("R tail G")
    s.do("R claw G", 10).do("R claw G", 10)
    s = scene("5e-2014", "RG", R=beast).do("R tail G", 10)
    assert "no action left" in s.refusal("R claw G")
