"""Signs and pebbles, with fixed dice."""

import pytest

from tactics.rules import RULESETS

# R is never seen or heard, so whatever a guard learns comes from a sign.
UNSEEN = {"conditions": ["invisible", "silenced"]}
HEIST = {"kind": "steal"}
STORE = """
##########
#G..a.*R+.
#H.....$>#
##########
""".strip()


def store(scene, rules="5e-2014", grid=STORE, **more):
    return scene(rules, grid, HEIST, R=UNSEEN, **more)


def suspects(played, guard="G"):
    known = played.contact(guard).known
    return known.square if played.level(guard) == "suspicious" else None


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("order", ["R douse *", "R open +", "R take $"])
def test_a_sign_makes_a_guard_suspicious_of_its_square(scene, rules, order):
    played = store(scene, rules, STORE.replace("H", "."))
    assert played.level() == "unaware"
    played.turn(order).do("G move a")
    assert suspects(played) == played.square(order[-1])


@pytest.mark.parametrize("order", ["R douse *", "R open +", "R take $"])
@pytest.mark.parametrize(
    "change",
    [
        {"signs_noticed": False},
        {"G": {"conditions": ["blinded"]}},
        {"G": {"conditions": ["distracted"]}},
    ],
    ids=["option-off", "blinded", "distracted"],
)
def test_a_sign_can_go_unnoticed(scene, order, change):
    played = store(scene, **change).turn(order).do("G move a")
    assert played.level() == "unaware"


def test_a_door_alerts_one_guard_but_missing_loot_alerts_all(scene):
    def alerted(order):
        played = store(scene).turn(order).turn("G move a").turn("H move @G")
        return sum(played.level(guard) == "suspicious" for guard in "GH")

    assert (alerted("R open +"), alerted("R take $")) == (1, 2)


@pytest.mark.parametrize(("order", "squares"), [("R douse *", 12), ("R take $", 6)])
def test_a_sign_is_made_out_only_from_near_enough(scene, order, squares):
    sign = order[-1]
    rest = "$" if sign == "*" else "."
    played = store(scene, grid=f"G.ab{'.' * (squares - 1)}{sign}R>{rest}").turn(order)
    assert played.turn("G move a").level() == "unaware"
    assert played.turn("G move b").level() == "suspicious"


ROUND_A_CORNER = """
G.########
#.########
#.a..R+.$>
""".strip()


@pytest.mark.parametrize("closed_again", [False, True])
def test_a_door_closed_again_is_no_sign(scene, closed_again):
    played = store(scene, grid=ROUND_A_CORNER).turn("R open +")
    if closed_again:
        played.turn("R close +")
    assert played.level() == "unaware"
    assert played.do("G move a").level() == ("unaware" if closed_again else "suspicious")


def test_a_guards_own_door_is_no_sign(scene):
    played = store(scene, grid="G.a.H+.$>#R").turn("H open +").do("G move a")
    assert played.level() == "unaware"


@pytest.mark.parametrize(("ambient", "found"), [("bright", True), ("dark", False)])
def test_a_body_is_found_only_where_it_can_be_seen(scene, ambient, found):
    grid = ROUND_A_CORNER.replace("R+", "HR")
    deaf = {"conditions": ["deafened"]}
    killer = UNSEEN | {"senses": {"darkvision": 60}}
    played = scene("5e-2014", grid, HEIST, ambient=ambient, G=deaf, H={"hp": 1}, R=killer)
    played.battle.state.fighting = True
    played.do("R sword H", 15, 15)
    played.do("G move a")
    assert suspects(played) == (played.square("H") if found else None)


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize(("feet", "heard"), [(60, True), (65, False)])
def test_a_pebble_is_heard_within_60_feet_of_where_it_lands(scene, rules, feet, heard):
    played = store(scene, rules, f"R.....a{'.' * (feet // 5 - 1)}G$>").do("R throw a")
    assert suspects(played) == (played.square("a") if heard else None)


def test_a_deaf_guard_hears_no_pebble(scene):
    played = store(scene, grid="R.a.G$>", G={"conditions": ["deafened"]}).do("R throw a")
    assert played.level() == "unaware"


def test_a_pebble_does_not_fool_a_guard_who_sees_the_thrower(scene):
    played = scene("5e-2014", "R.a.G$>", HEIST).do("R throw a")
    assert (played.level(), played.contact().known.square) == ("seen", played.square("R"))


@pytest.mark.parametrize(
    ("grid", "to", "why"),
    [("R......aG$>", "a", "farther"), ("R.+a.G$>", "a", "in the way"), ("R.#G$>", "#", "floor")],
)
def test_a_throw_is_refused(scene, grid, to, why):
    assert why in store(scene, grid=grid).refusal(f"R throw {to}")


def test_a_throw_takes_the_action(scene):
    assert store(scene, grid="R.a.G$>").do("R throw a").refusal("R throw a")


def test_a_throw_is_a_sneak_action(scene):
    played = scene("action-tags", "R.a.......G$>", HEIST, ambient="dark").turn("R hide", 20)
    assert played.hidden()
    assert played.turn("R throw a").hidden()
