"""A sneak that has been found, in scenes where what a careful player would do is plain."""

import pytest

from tactics.rules import RULESETS

from ..drawn import Scene

FIFTH = [name for name, rules in RULESETS.items() if rules.family == "5e"]
BRUTE = "agent = 'patrol'; hp = 500; attacks = [{ name = 'axe', to_hit = 9, damage = '2d6' }]"

# The loot is at the end of a passage, where one guard could shut the thief in.
DEAD_END = """
    ########################################
    #......................................#
    #.####################################.#
    #.####################################.#
    #..................AB.R................#
    #>###########################.##########
    #############################.##########
    #############################.##########
    #############################.##########
    #############################.##########
    #############################.##########
    #############################$##########
    ########################################
"""


@pytest.mark.parametrize("rules", FIFTH)
def test_with_guards_at_its_heels_it_keeps_out_of_a_dead_end(tmp_path, rules):
    units = {"R": "agent = 'ghost'", "A": BRUTE, "B": BRUTE}
    ring = Scene(tmp_path, rules, DEAD_END, "steal", "bright", units).begin()
    ring.turn("R")
    assert ring.battle.board.y(ring.units["R"].square) <= 4


@pytest.mark.parametrize("rules", FIFTH)
def test_with_a_long_lead_it_goes_in(tmp_path, rules):
    slow = BRUTE + "; speed = 5"
    units = {"R": "agent = 'ghost'", "A": slow, "B": slow}
    ring = Scene(tmp_path, rules, DEAD_END, "steal", "bright", units).begin()
    ring.turn("R")
    assert ring.battle.board.y(ring.units["R"].square) > 4


def test_a_follower_who_is_seen_hides_though_it_is_where_it_should_be(tmp_path):
    grid = """
        ##########################
        #.#......................#
        #SR.....................A#
        #.#.....................$#
        #>########################
    """
    units = {"R": "agent = 'ghost'; follow = 'S'; stealth = 30", "S": "", "A": BRUTE}
    hall = Scene(tmp_path, "5e-2014", grid, "steal", "bright", units).begin()
    hall.turn("R")
    assert hall.units["R"].hiding


def test_it_sees_that_a_far_door_is_open_when_it_sees_a_guard_through_it(tmp_path):
    units = {"R": "", "A": ""}
    hall = Scene(tmp_path, "5e-2014", "#>R..................+A#", "reach", "bright", units).begin()
    hall.step("A", "open", "+")
    hall.battle.start_turn(hall.units["R"])
    assert not hall.units["R"].scenery.closed[0]
