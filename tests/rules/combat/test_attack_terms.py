"""Crowding, bodies, sleepers, surprise and flanking. Everyone has AC 10 and +0 to hit."""

import pytest

from tactics.engine.actions.initiative import start_fight
from tactics.engine.battle import Battle
from tactics.engine.encounter import Encounter
from tactics.engine.model.contact import SEEN

cases = pytest.mark.parametrize
FIFTH, NEW_FIFTH, FOURTH = "5e-2014", "5e-2024", "miss-chance"
ASLEEP = {"conditions": ["asleep", "deafened"]}
UNNOTICED = {"conditions": ["invisible", "silenced"]}
BLIND = {"conditions": "blinded"}


def weapons(*each):
    return {"attacks": [{"to_hit": 0, "damage": 1} | attack for attack in each]}


AXE = weapons({"name": "axe", "damage": "1d8+2"})


def needs(scene, rules, grid, order, **more):
    """The lowest face of a single die that hits."""
    return next(face for face in range(1, 21) if scene(rules, grid, **more).damage(order, face) > 0)


def test_a_5e_shot_beside_an_enemy_who_sees_it_has_disadvantage(scene):
    assert scene(FIFTH, "HR..G").damage("R bow G", 15, 5) == 0
    assert scene(FIFTH, "H.R..G").damage("R bow G", 15) == 1
    assert scene(FIFTH, "HR..G", H=BLIND).damage("R bow G", 15) == 1
    assert scene(FIFTH, "HR..G", H=ASLEEP).damage("R bow G", 15) == 1
    assert scene(FIFTH, "SR..G").damage("R bow G", 15) == 1


@cases("order", ["R bow G", "R bomb @G"])
def test_a_4e_shot_beside_an_enemy_provokes_before_it_is_made(scene, order):
    played = scene(FOURTH, "HR..G").do(order, 10, 10)
    assert [played.units[who].hp for who in "RG"] == [19, 19]
    assert scene(FOURTH, "HR..G", R={"hp": 1}).do(order, 10).units["G"].hp == 20
    assert scene(FOURTH, "HR..G", crowded_shots=False).do(order, 10).units["R"].hp == 20


@cases(
    ("rules", "grid", "need"),
    [
        (FIFTH, "R.H.G", 12),
        (FIFTH, "R.S.G", 12),
        (FIFTH, "R.HS.G", 12),
        (FIFTH, "R.H&G", 15),
        (FIFTH, "R...G\n..H..", 10),
        (FIFTH, "R.G.H", 10),
        (FOURTH, "R.H.G", 12),
        (FOURTH, "R.S.G", 10),
    ],
)
def test_a_body_on_the_line_is_half_cover(scene, rules, grid, need):
    assert needs(scene, rules, grid, "R bow G") == need


@cases(("rules", "need"), [(FIFTH, 12), (FOURTH, 10)])
def test_a_body_covers_from_a_long_reach_in_5e_alone(scene, rules, need):
    assert needs(scene, rules, "RHG", "R pike G", R=weapons({"name": "pike", "reach": 10})) == need


def test_a_body_is_nothing_to_hide_behind(scene):
    assert "clear view" in scene(FIFTH, "G.SR", min_cover="half").refusal("R hide")


@cases(("rules", "squares"), [(FIFTH, 5), ("listen-spot", 5), (NEW_FIFTH, 6), (FOURTH, 6)])
def test_an_allys_square_is_difficult_in_2014_alone(scene, rules, squares):
    def gets(far):
        played = scene(rules, "RS" + "." * (far - 2) + "a#G")
        if rules == FOURTH:
            played.do("R focus")  # which leaves one move action
        return played.refusal("R move a") == ""

    assert gets(squares) and not gets(squares + 1)


def test_an_ally_on_difficult_ground_costs_no_more(scene):
    assert scene(FIFTH, "RS...a#G", legend={"S": {"difficult": True}}).refusal("R move a") == ""


@cases("rules", [FIFTH, NEW_FIFTH])
def test_a_5e_sleeper_is_unconscious_and_prone(scene, rules):
    assert scene(rules, "RG", R=AXE, G=ASLEEP).damage("R axe G", 2, 10, 3, 4) == 9
    # From afar advantage and disadvantage cancel, and a hit is an ordinary one.
    bow = weapons({"name": "bow", "damage": "1d8", "range": 60})
    assert scene(rules, "R.G", R=bow, G=ASLEEP).damage("R bow G", 10, 3) == 3


def test_a_woken_sleeper_is_prone_until_it_spends_half_its_speed(scene):
    def woken():
        return scene(FIFTH, "RG..ab", G={"asleep": True}, R={"multiattack": 2})

    assert woken().damage("R sword G", 2, 10) == 1
    assert woken().do("R sword G", 2, 10).damage("R sword G", 2, 10) == 1
    assert "farther" in woken().refusal("G move b")
    assert woken().do("G disengage a").damage("R bow G", 10) == 1


def test_a_4e_sleeper_is_helpless(scene):
    assert needs(scene, FOURTH, "RG", "R sword G", G=ASLEEP) == 3
    assert needs(scene, FOURTH, "R.G", "R bow G", G=ASLEEP) == 3
    assert needs(scene, FOURTH, "R.G", "R bow G", G=ASLEEP, sleepers_prone=True) == 5
    assert scene(FOURTH, "RG", R=AXE, G=ASLEEP).damage("R axe G", 3, 1) == 3


@cases(("hp", "damage"), [(22, 10), (21, 21)])
def test_a_coup_de_grace_is_critical_and_slays_at_half_the_hit_points(scene, hp, damage):
    played = scene(FOURTH, "RG", R=AXE, G=ASLEEP | {"hp": hp}, coup_de_grace=True)
    assert played.damage("R axe G", 3) == damage


def test_a_4e_surprise_round_is_one_action_each(scene):
    played = scene(FOURTH, "aR.G#bS", R=UNNOTICED, S=UNNOTICED).do("R bow G", 1)
    assert "farther" in played.refusal("R move a")
    assert "no action left" in played.refusal("R search")
    assert "no action left" in played.do("S move b").refusal("S search")
    played.turn("S wait").do("R search").do("R move a").do("R focus")


def test_with_nobody_surprised_a_4e_fight_has_no_surprise_round(scene):
    scene(FOURTH, "aR.G").do("R bow G", 1).do("R move a").do("R search")


def test_the_surprised_grant_combat_advantage_in_4e_even_to_one_whom_they_see(scene):
    def ambushed(rules):
        played = scene(rules, "R.G", R=UNNOTICED | {"multiattack": 2})
        return played.do("R bow G", *[1] * (1 + (rules == FIFTH)))

    played = ambushed(FOURTH)
    played.contact().known.level = SEEN
    assert played.damage("R bow G", 8) == 1
    played = ambushed(FIFTH)
    played.contact().known.level = SEEN
    assert played.damage("R bow G", 9) == 0


@cases(("whole_round", "reaction"), [(True, False), (False, True)])
def test_when_the_surprised_get_their_reaction_back(scene, whole_round, reaction):
    played = scene(FIFTH, "R.G", R=UNNOTICED, surprise_lasts_round=whole_round)
    assert played.do("R bow G", 1, 1).turn("G wait").units["G"].reaction == reaction


@cases(
    ("ally", "need"),
    [({}, 8), (BLIND, 10), ({"attacks": []}, 10), (ASLEEP, 10)],
    ids=["able", "blinded", "unarmed", "asleep"],
)
def test_only_an_ally_who_can_attack_flanks(scene, ally, need):
    assert needs(scene, FOURTH, "RGS", "R sword G", S=ally) == need


def test_the_blinded_have_no_combat_advantage(scene):
    assert needs(scene, FOURTH, "RG", "R sword G", R=BLIND, G=BLIND) == 15


def test_any_enemy_of_the_target_allows_a_5e_sneak_attack(scene):
    assert scene(FIFTH, "R..GX", R={"sneak_attack": "1d6"}).damage("R bow G", 10, 4) == 5


def test_an_opportunity_attack_uses_the_heaviest_weapon_whose_reach_is_left(scene):
    arms = weapons({"name": "whip", "reach": 10}, {"name": "fist", "damage": 2}, {"damage": 3})
    assert scene(FIFTH, "GRa", G=arms).damage("R move a", 10) == 3
    assert scene(FIFTH, "G.Ra", G=arms).damage("R move a", 10) == 1
    assert scene(FOURTH, "GRa", G=arms).damage("R move a", 10) == 3


def test_an_area_that_spares_allies_is_a_rival(scene):
    played = scene(FIFTH, "R...GaS", areas_hit_allies=False).do("R bomb a", 10)
    assert [played.units[who].hp for who in "GS"] == [19, 20]


def fight_order(played, seed):
    old = played.encounter
    battle = Battle(Encounter(old.board, old.rules, old.cast), seed)
    battle.begin()
    order = battle.state.order
    first = battle.next_turn()
    start_fight(battle, first)
    return order, battle.state.order


def test_keeping_the_order_is_a_rival_to_fresh_initiative(scene):
    def kept(**more):
        orders = [fight_order(scene(FIFTH, "R.S.G.H", **more), seed) for seed in range(12)]
        return all(before == after for before, after in orders)

    assert kept(fresh_initiative=False) and not kept()


def test_2024_initiative_favours_the_invisible_and_not_the_sleeper(scene):
    def initiative(faces, **more):
        old = scene(NEW_FIFTH, "R.G", **more).encounter
        events = []
        battle = Battle(old, listener=events.append)
        battle.begin()
        battle.units[0].wary, battle.state.acting = True, 1
        battle.dice.fixed = list(faces)
        start_fight(battle, battle.units[1])
        return events[-1].totals

    assert initiative([4, 17]) == [(0, 4)]
    assert initiative([4, 17], G={"conditions": "invisible"}) == [(0, 17)]
    assert initiative([17, 4], G=ASLEEP) == [(0, 4)]


def test_a_4e_door_ends_a_move_and_a_path_must_allow_for_that(scene):
    grid = "R.+....ab#G"  # 5 ft to the door, then a whole second move
    played = scene(FOURTH, grid)
    assert "farther" in played.refusal("R move b")
    assert played.do("R move a").units["R"].square == played.square("a")
    scene(FOURTH, "R+..........a#G").do("R move a")


def test_one_woken_as_its_turn_starts_stands_before_it_acts(scene):
    played = scene("adventure-song", "GR", G={"asleep": True}, sleepers_prone=True, earshot=0)
    assert not played.do("R hide", 15).do("G wait", 20).units["G"].prone
