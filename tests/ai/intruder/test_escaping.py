"""A sneak that has been found, in scenes where what a careful player would do is plain."""

from pathlib import Path

import pytest

import tactics
from tactics.ai.planning.risk import PERCENT, chance_of, risk_of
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


def test_it_does_not_go_back_over_ground_where_it_would_only_be_seen_again(tmp_path):
    grid = """
        ####....................................
        #..#..........R............%...........>
        #..#.......""..........................>
        #..#......::::.........................>
        #..........."...........&...............
        ####................"...................
        .......%............"".........A........
    """
    bow = "{ name = 'bow', to_hit = 4, damage = '1d8+2', range = [150, 600] }"
    archer = f"agent = 'sentry'; multiattack = 2; attacks = [{bow}]"
    units = {"R": "agent = 'ghost'; hp = 8", "A": archer}
    field = Scene(tmp_path, "miss-chance", grid, "reach", "bright", units).begin()
    field.turn("R")
    assert field.battle.board.x(field.units["R"].square) > 14


@pytest.mark.parametrize("reacts", [True, False])
def test_it_spends_an_action_on_a_step_only_beside_one_who_could_strike_at_it(reacts):
    guards = ("foreman", "watchman1", "watchman2") if reacts else ()
    settings = {f"unit.{guard}.traits": "reactive-strike" for guard in guards}
    battles = (
        tactics.play("warehouse", rules="pf2e", battle=number, settings=settings)
        for number in range(1, 21)
    )
    assert any("Rogue steps." in str(battle.to_dict()) for battle in battles) == reacts


@pytest.mark.parametrize("percent", [0, 5, 50, 99])
def test_a_risk_turns_back_into_its_chance(percent):
    assert chance_of(risk_of(percent * PERCENT)) == pytest.approx(percent * PERCENT, abs=1)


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


@pytest.mark.parametrize("agent", ["assassin", "skirmisher"])
def test_it_covers_the_thief_and_leaves_once_the_loot_is_out(tmp_path, agent):
    grid = """
        >S$#............
        ####............
        ................
        R......A.......>
        ................
    """
    sentry = "agent = 'sentry'; hp = 500; perception = -30; speed = 0"
    units = {"R": f"agent = '{agent}'; stealth = 30", "S": "", "A": sentry}
    yard = Scene(tmp_path, "5e-2014", grid, "steal", "dim", units).begin()
    yard.step("S", "take", "$")
    assert "R attacks A" in yard.turn("R")
    yard.step("S", "move", ">")
    yard.step("S", "leave")
    told = "".join(yard.turn("R") for _ in range(8) if yard.units["R"].active)
    assert "R leaves" in told and "R attacks" not in told


def test_having_shaken_them_off_it_lies_low_and_does_not_count_itself_cornered(tmp_path):
    units = {"R": "agent = 'ghost'; stealth = 30", "A": "agent = 'sentry'; perception = -30"}
    hall = Scene(tmp_path, "action-tags", ">R.....A....$", "steal", "dim", units).begin()
    hall.step("R", "hide")
    memory = hall.battle.agents[0].memory
    memory.noticed, memory.noticed_on = hall.battle.state.round - 3, hall.square("A")
    memory.blocked = 2
    assert "R attacks" not in hall.turn("R") and hall.units["R"].hiding


def test_more_stealth_does_not_tempt_it_to_hide_where_a_pursuer_will_have_a_clear_view():
    house = tactics.load(Path(__file__).with_name("dead-ends.toml"))

    def success(stealth):
        settings = {"unit.rogue.stealth": stealth}
        played = tactics.run(house, rules="5e-2024", battles=150, seed=1, jobs=1, settings=settings)
        return played.results[0].metrics["success"].mean

    assert success(12) > success(2) - 0.06
