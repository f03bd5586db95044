"""Each test's number is that of the clause it checks. More are in maps/scenes."""

from functools import partial

import pytest

cases = pytest.mark.parametrize
NEAR = "G...R"
INVISIBLE = {"R": {"conditions": "invisible"}}


@pytest.fixture
def play(scene):
    return partial(scene, "miss-chance", ambient="dim")


def hide(s, face, who="R"):
    return s.do(f"{who} hide").do(f"{who} end-turn", face)


@cases(("grid", "ambient"), [("G..%R", "bright"), (NEAR, "dim")])
def test_1_any_cover_or_concealment_will_do(play, grid, ambient):
    assert hide(play(grid, ambient=ambient), 11).hidden()


def test_1_not_in_the_open_nor_across_a_crate(play):
    assert not play(NEAR, ambient="bright").turn("R hide").hidden()
    assert not play("G%R", ambient="bright").turn("R hide").hidden()


def test_1_hiding_is_per_observer_and_free(play):
    s = play("G.%R..H", ambient="bright").do("R dash").do("R dash").do("R search")
    assert (hide(s, 11).hidden("G"), s.hidden("H")) == (True, False)


@cases(("dice", "damage"), [((11, 10), 1), ((11, 9), 0), ((10, 11), 0), ((10, 12), 1)])
def test_2_3_the_check_before_an_attack_gives_combat_advantage(play, dice, damage):
    s = play(NEAR).do("R hide")  # dim light is -2, and combat advantage +2
    assert s.damage("R bow G", *dice) == damage
    assert not s.do("R end-turn").hidden()


@cases("counts", [False, True])
def test_2_only_the_square_of_the_check_counts(play, counts):
    s = hide(play("G..R.a", light="ddddbd", path_counts=counts), 15)
    assert s.do("R move a").hidden() != counts


@cases(("face", "hidden"), [(16, True), (15, False)])
def test_3_hiding_after_an_attack_is_at_minus_ten(play, face, hidden):
    assert hide(play(NEAR, R={"stealth": 5}).do("R bow G", 2), face).hidden() == hidden


@cases("action", ["search", "move a", "focus"])
def test_4_any_action_forces_a_new_check(play, action):
    s = hide(play("G...Ra"), 15).turn("R wait")
    assert s.hidden()
    assert not s.do(f"R {action}").do("R end-turn", 10).hidden()


@cases(
    ("orders", "penalty"),
    [
        (["move a"], 0),
        (["move b"], 5),
        (["speak"], 5),
        (["run a"], 5),
        (["run b", "speak"], 15),
        (["move ~"], 2),
    ],
)
def test_5_modifiers_add_up(play, orders, penalty):
    s = play("G.~R.ab")
    for order in orders:
        s.do(f"R {order}")
    assert hide(s, 20).units["R"].stealth_total == 20 - penalty


@cases(("ties", "least"), [("observer", 13), ("hider", 12)])
def test_6_passive_perception_ignores_light(play, ties, least):
    more = {"ties": ties, "G": {"perception": 2}}
    assert hide(play("G........R", **more), least).hidden()
    assert not hide(play("G........R", **more), least - 1).hidden()


def test_6_no_comparison_until_sight_or_earshot(play):
    s = hide(play("G+R", muffle=40), 5)
    assert s.hidden()
    assert not s.do("G open").hidden()


def test_6_rival_everyone_compares(play):
    assert not hide(play("G#R", needs_sense=False), 5).hidden()


@cases(("order", "found"), [("G search", "R"), ("G search S", "S")])
def test_7_a_minor_action_rolls_for_one_target(play, order, found):
    s = hide(hide(play("S...G.R"), 15), 15, "S").do(order, 15)
    assert [who for who in "RS" if not s.hidden("G", who)] == [found]
    assert s.units["G"].turn.move and s.units["G"].turn.standard


def test_7_a_worse_roll_replaces_the_passive_value_until_the_next_roll(play):
    s = hide(play("Ga.....R", ambient="dark", darkness_as_invisible=False), 5)
    assert s.do("G search R", 2).do("G move a").hidden()
    assert not s.do("R focus").do("R end-turn", 5).hidden()


@cases(("order", "chance"), [("bow R", 75), ("sword R", 50), ("bomb @R", 25)])
def test_8_miss_chances(play, order, chance):
    need = 10 if "bomb" in order else 12  # dim light still counts, and hiding adds nothing
    s = hide(play("GR"), 15)
    assert s.level() == "rough"
    for dice, damage in [((need - 1,), 0), ((need, chance), 0), ((need, chance + 1), 1)]:
        assert s.damage(f"G {order}", *dice) == damage
        s.do("G end-turn")
    assert s.hidden()


@cases(
    ("radius", "goal", "near"),
    [(10, "b", True), (10, "c", False), (5, "b", False), (15, "c", True)],
)
def test_8_the_hider_must_be_near_its_last_known_square(play, radius, goal, near):
    s = hide(play("G..Rabc", rough_radius=radius), 15).do(f"R move {goal}").do("R end-turn", 20)
    assert s.damage("G bow R", *[19, 100] * near) == near


def test_8_being_told_gives_rough(play):
    s = hide(play("H+G..R", muffle=40, G={"perception": 9}, R={"conditions": "silenced"}), 15)
    assert s.level("H") == "unaware"
    assert s.do("G speak").level("H") == "rough"


def test_8_rival_a_hit_reveals(play):
    assert not hide(play(NEAR, hit_reveals=True), 15).do("G bow R", 19, 100).hidden()


@cases("unseen", [INVISIBLE, {"ambient": "dark"}])
@cases(("order", "chance"), [("bow R", 100), ("sword R", 75), ("bomb @R", 50)])
def test_9_an_invisible_hider_not_perceived_adds_25(play, unseen, order, chance):
    assert hide(play("GR", **unseen), 15).damage(f"G {order}", 19, chance) == 0
    if chance < 100:
        assert hide(play("GR", **unseen), 15).damage(f"G {order}", 19, chance + 1) == 1


def test_9_rival_darkness_is_not_invisibility(play):
    assert hide(play(NEAR, ambient="dark", darkness_as_invisible=False), 10).level() == "located"
