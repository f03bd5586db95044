"""Hands and weapons need a way that is open to movement."""

import pytest

cases = pytest.mark.parametrize
FIFTH, FOURTH = "5e-2014", "miss-chance"
PIKE = {"attacks": {"name": "pike", "to_hit": 0, "damage": 1, "reach": 10}}


def pane(x, top=0, bottom=1, **more):
    return {"points": [[x, top], [x, bottom]], "blocks_sight": False} | more


@cases(
    ("grid", "order", "more"),
    [
        ("R$>G", "R take $", {"objective": {"kind": "steal"}}),
        ("R*.G", "R douse *", {}),
        ("Rb.G", "R ring", {"bell": {"at": "b"}}),
        ("RS#G", "R wake @S", {"S": {"asleep": True}}),
        ("R+.G", "R open +", {}),
    ],
)
def test_nothing_is_handled_through_a_window(scene, grid, order, more):
    assert scene(FIFTH, grid, **more).refusal(order) == ""
    assert scene(FIFTH, grid, wall=pane(0.9), **more).refusal(order) != ""


@cases("rules", [FIFTH, FOURTH])
def test_a_window_stops_blows_and_not_arrows(scene, rules):
    assert "bars the way" in scene(rules, "RG", wall=pane(1)).refusal("R sword G")
    assert "bars the way" in scene(rules, "R=G\n...", R=PIKE).refusal("R pike G")
    assert scene(rules, "R=G").damage("R bow G", 10) == 1
    assert scene(rules, "aRG", wall=pane(2)).damage("R move a") == 0


def test_an_arm_goes_over_a_crate_and_round_a_corner(scene):
    assert scene(FIFTH, "R%G", R=PIKE).damage("R pike G", 12) == 1
    assert scene(FIFTH, "R#\n.G").damage("R sword G", 19) == 1
    assert scene(FIFTH, "R.\n.G", wall=pane(1)).damage("R sword G", 10) == 1
    assert "bars" in scene(FIFTH, "R.\n.G", wall=pane(1, 0, 2)).refusal("R sword G")


def test_a_lamp_on_a_crate_or_in_a_window_is_within_reach(scene):
    for grid in ("R%.G", "R=.G"):
        played = scene(FIFTH, grid, lamp={"at": [1, 0]}).do(f"R douse {grid[1]}")
        assert not played.battle.scenery.lit[0]


def test_an_ally_behind_a_window_gives_no_flank(scene):
    assert scene(FOURTH, "RGS").damage("R sword G", 8) == 1
    assert scene(FOURTH, "RGS", wall=pane(2)).damage("R sword G", 9) == 0


def test_a_long_reach_by_the_maps_diagonals_is_a_rival(scene):
    grid, more = "R..\n...\n..G", {"diagonals": "alternating", "R": PIKE}
    assert scene(FIFTH, grid, **more).damage("R pike G", 10) == 1
    assert "out of range" in scene(FIFTH, grid, reach_in_squares=False, **more).refusal("R pike G")
