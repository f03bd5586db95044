"""The sneak's judgement, in scenes where what a careful player would do is plain."""

import runpy
from itertools import pairwise
from pathlib import Path

import pytest

import tactics
from tactics.engine.model.tally import SUCCESS
from tactics.rules import RULESETS

from ...world.layouts import TURNS
from ..drawn import Scene

PUZZLE_FOLDER = Path(__file__).parents[3] / "maps" / "scenes" / "puzzles"
PUZZLES = sorted(PUZZLE_FOLDER.glob("*.toml"))
NOT_FOURTH = [name for name, rules in RULESETS.items() if rules.family != "4e"]
GHOST = "agent = 'ghost'; stealth = 30"


def success(scenario, rules, battles, **options):
    (result,) = tactics.run(scenario, rules=rules, battles=battles, jobs=1, **options).results
    return result.metrics["success"].mean


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("rules", NOT_FOURTH)
def test_having_cased_the_place_it_solves_each_puzzle(puzzle, rules):
    assert success(puzzle, rules, 30, settings={"objective.knows": "patrols"}) >= 0.96


@pytest.mark.parametrize("rules", NOT_FOURTH)
def test_uncased_it_listens_at_a_door_until_the_patrol_has_gone(rules):
    path = PUZZLE_FOLDER / "door.toml"
    assert success(path, rules, 30) >= 0.85


def test_it_crosses_the_light_within_one_sneak_where_dousing_would_be_heard():
    events = tactics.play(PUZZLE_FOLDER / "lamp.toml", rules="pf2e").events
    assert events[-1].text.startswith("Success")
    assert not any("puts out" in event.text for event in events)


def test_it_steps_back_to_throw_a_pebble_where_throwing_ends_hiding():
    assert success(PUZZLE_FOLDER / "lure.toml", "pf2e", 10) == 1


def test_it_sets_off_where_closing_a_door_shortens_its_turn(tmp_path):
    text = runpy.run_path(str(PUZZLE_FOLDER.parents[2] / "benchmarks" / "heists.py"))["heist"](525)
    (tmp_path / "heist.toml").write_text(text, encoding="utf-8")
    (result,) = tactics.run(
        tmp_path / "heist.toml", rules="miss-chance", battles=20, jobs=1
    ).results
    assert result.metrics["timeout"].mean == 0


@pytest.mark.parametrize("puzzle", ["cross-behind", "niche", "lure"])
def test_a_rusher_does_not(puzzle):
    path = PUZZLE_FOLDER / f"{puzzle}.toml"
    assert success(path, "5e-2014", 30, agents={"rogue": "rusher"}) < 0.7


def test_it_fears_strangers_as_much_in_a_passage_that_runs_down_the_page(tmp_path):
    path = PUZZLE_FOLDER / "two-gaps.toml"
    head, grid, rest = path.read_text(encoding="utf-8").split("'''")
    turned = "\n".join(TURNS["transposed"](grid.split()))
    (tmp_path / path.name).write_text(f"{head}'''\n{turned}\n'''{rest}", encoding="utf-8")
    assert success(tmp_path / path.name, "5e-2014", 40) >= 0.85


# The patrol takes two turns each way. R hears all of it from behind the wall, and has no way out.
BEHIND_A_WALL = """
    ###############
    #A...........B#
    ######.########
    ####R..#####>##
    ###############
"""


@pytest.mark.filterwarnings("ignore::tactics.InputWarning")
def test_it_learns_the_length_of_a_lap_by_listening(tmp_path):
    units = {"R": GHOST, "A": "agent = 'patrol'; perception = -5; route = ['B', 'A']"}
    hall = Scene(tmp_path, "5e-2014", BEHIND_A_WALL, "reach", "dim", units).begin()
    hall.step("R", "hide")
    for _ in range(8):
        hall.turn("A")
        hall.turn("R")
    (track,) = hall.battle.agents[0].memory.tracks
    assert track.lap == 4


CORRIDOR = """
    ###########################
    #A.........R.............B#
    ##########.################
    ##########.###############>
    ###########################
"""


@pytest.mark.filterwarnings("ignore::tactics.InputWarning")
@pytest.mark.parametrize("rules", ["5e-2014", "action-tags"])
def test_it_steps_out_of_the_way_of_a_guard_that_it_hears_coming(tmp_path, rules):
    units = {"R": GHOST, "A": "agent = 'patrol'; perception = -30; route = ['B', 'A']"}
    hall = Scene(tmp_path, rules, CORRIDOR, "reach", "dark", units).begin()
    hall.step("R", "hide")
    for _ in range(10):
        hall.turn("A")
        hall.turn("R")
    assert max(map(hall.battle.board.x, hall.trail("A"))) == 25
    assert hall.battle.tally.first_detection == 0


@pytest.mark.parametrize("rules", ["5e-2014", "5e-2024", "action-tags"])
def test_it_keeps_out_of_the_light_of_a_torch_that_is_carried(tmp_path, rules):
    grid = """
        #########################
        #R......................#
        #.#####.#########.#####.#
        #.#####.#########.#####.#
        #A.....................B#
        #######################>#
        #########################
    """
    torch = "agent = 'patrol'; perception = -30; route = ['B', 'A']; light = [20, 40]"
    for seed in range(4):
        hall = Scene(tmp_path, rules, grid, "reach", "dark", {"R": GHOST, "A": torch}, seed)
        hall.spirit_away("A", "B")
        tally = hall.battle.run()
        assert (tally.outcome, tally.first_detection) == (SUCCESS, 0)


@pytest.mark.parametrize("rules", ["adventure-song", "action-tags"])
def test_it_takes_the_weapon_that_keeps_it_hidden(tmp_path, rules):
    weapons = (
        "[{ name = 'bow', to_hit = 5, damage = '1d6+4', range = 80 }, { name = 'dart', "
        "to_hit = 5, damage = '1d6+3', range = 80, subtle = true, tags = ['sneak'] }]"
    )
    rogue = f"agent = 'assassin'; stealth = 30; traits = []; attacks = {weapons}"
    units = {"R": rogue, "A": "agent = 'sentry'; hp = 60; perception = -30"}
    for seed in range(12):
        duel = Scene(tmp_path, rules, "A.....R", "fight", "dim", units, seed)
        assert duel.battle.run().outcome == SUCCESS
        assert "with its dart" in duel.story() and "with its bow" not in duel.story()


def test_it_goes_in_the_middle_of_a_silence_that_it_has_timed():
    ordinary = {"unit.rogue.stealth": 7}
    assert success(PUZZLE_FOLDER / "door.toml", "miss-chance", 20, settings=ordinary) >= 0.85


def test_after_a_long_wait_its_patience_comes_back_only_once_it_is_under_way(tmp_path):
    grid = "#R..............................>#A#"
    hall = Scene(tmp_path, "5e-2014", grid, "reach", "dim", {"R": GHOST, "A": ""}).begin()
    memory = hall.battle.agents[0].memory
    memory.stalled = memory.blocked = 20
    hall.turn("R")
    assert hall.trail("R") and memory.stalled == 20
    hall.turn("R")
    assert memory.stalled < 20


@pytest.mark.parametrize("rules", RULESETS)
def test_found_in_a_passage_it_fights_the_guard_who_fills_it(tmp_path, rules):
    units = {"R": "agent = 'ghost'; hp = 500", "A": "agent = 'sentry'"}
    passage = Scene(tmp_path, rules, "#R.A....>#", "reach", "bright", units)
    assert passage.battle.run().outcome == SUCCESS and passage.tally("A").downed


@pytest.mark.parametrize("rules", RULESETS)
def test_found_in_a_hall_it_runs_round_the_guard_and_takes_no_blow_in_passing(tmp_path, rules):
    grid = """
        ###############
        #.............#
        #.............#
        #R...A.......>#
        #.............#
        #.............#
        ###############
    """
    hall = Scene(tmp_path, rules, grid, "reach", "bright", {"R": "agent = 'ghost'", "A": ""})
    hall.begin().turn("R")
    assert hall.tally("R").attacks_received == hall.tally("R").attacks_made == 0
    assert hall.battle.board.x(hall.units["R"].square) > 8


@pytest.mark.parametrize("rules", RULESETS)
def test_it_runs_to_a_friend_who_is_attacked_out_of_its_sight(tmp_path, rules):
    grid = """
        ##########################
        #>R......................#
        ##############.###########
        #..........AS............#
        ##########################
    """
    units = {"R": GHOST, "S": "hp = 500", "A": "agent = 'sentry'; hp = 500"}
    hall = Scene(tmp_path, rules, grid, "reach", "bright", units).begin()
    for _ in range(4):
        hall.turn("A")
        hall.turn("R")
    assert hall.tally("R").attacks_made > 0


@pytest.mark.parametrize("rules", RULESETS)
def test_one_who_waits_for_the_thief_leaves_the_exit_clear(tmp_path, rules):
    grid = """
        ##############################
        #>#...........................
        #S...........R..............$.
        ##############################
        A#############################
    """
    waiter = "agent = 'ghost'; stealth = 20"
    hall = Scene(tmp_path, rules, grid, "steal", "dark", {"R": GHOST, "S": waiter, "A": ""}).begin()
    assert hall.square(">") not in [square for square, _ in hall.turns("S", 6)]


def test_one_who_is_cut_down_as_it_steps_off_the_exit_does_no_more(tmp_path):
    grid = "..A....................\n..>S...............R..$"
    units = {"R": GHOST, "S": "agent = 'ghost'; hp = 1; ac = 0; stealth = -30", "A": ""}
    downed = 0
    for seed in range(8):
        hall = Scene(tmp_path, "miss-chance", grid, "steal", "bright", units, seed).begin()
        hall.spirit_away("S", ">")
        hall.turn("S")
        downed += hall.tally("S").downed
    assert downed


@pytest.mark.parametrize("rules", ["5e-2014", "miss-chance"])
def test_it_does_not_wait_out_the_clock_before_loot_that_is_watched(rules):
    cased = {"objective.knows": "patrols"}
    (result,) = tactics.run("crypt", rules=rules, battles=20, jobs=1, settings=cased).results
    assert result.metrics["timeout"].mean == 0


GUARDROOM = """
format = 1
max_rounds = 30
map.grid = '''
>.........
########+#
..........
..........
..........
..........
..........
'''
objective = { team = "intruders", kind = "steal", loot = [[9, 6]], loot_dc = 15 }
unit = [
    { id = "rogue", team = "intruders", creature = "rogue", agent = "ghost", at = [3, 0] },
"""
PACING = """{{ team = "guards", creature = "guard", agent = "patrol", id = "g{0}", at = [0, {0}], \
route = [[0, {0}], [{1}, {0}]] }},
"""


def test_it_does_not_wait_out_the_clock_a_move_from_loot_among_many_guards(tmp_path):
    path = tmp_path / "guardroom.toml"
    guards = "".join(PACING.format(row, row + 2) for row in range(2, 7))
    path.write_text(f"{GUARDROOM}{guards}]", encoding="utf-8")
    (result,) = tactics.run(path, rules="5e-2024", battles=6, jobs=1).results
    assert result.metrics["timeout"].mean == 0


def test_a_party_does_not_wait_out_the_clock_for_a_gap_that_never_comes():
    cased = {"objective.knows": "patrols"}
    study = tactics.run("embassy", rules="action-tags", battles=8, jobs=1, settings=cased)
    assert study.results[0].metrics["timeout"].mean <= 1 / 8


def test_one_failed_hide_does_not_send_it_running(tmp_path):
    for seed in range(12):
        rogue = "agent = 'ghost'; stealth = 3"
        grid = "R" + "." * 60 + ">#A"
        hall = Scene(tmp_path, "adventure-song", grid, "reach", "dark", {"R": rogue, "A": ""}, seed)
        hall.begin()
        turns = [hall.turn("R") for _ in range(8)]
        for before, turn in pairwise(turns):
            assert "failure" in before or "failure" not in turn or "runs" not in turn


def test_a_leader_waits_for_a_follower_who_falls_behind(tmp_path):
    grid = "SR" + "." * 60 + ">#A"
    slow = GHOST + "; speed = 10; follow = 'R'; follow_gap = 10"
    units = {"R": GHOST, "S": slow, "A": "conditions = ['deafened']"}
    file = Scene(tmp_path, "5e-2014", grid, "reach", "dark", units).begin()
    gaps = []
    for _ in range(20):
        file.turn("R")
        file.turn("S")
        gaps.append(file.units["R"].square - file.units["S"].square)
    # The gap of two squares, six more of scouting, and one turn's move.
    assert max(gaps) <= 2 + 6 + 4 and file.units["S"].square > 10


ROUND_A_CORNER = """
    .R........A
    .##########
    ..X########
"""


def test_an_assassin_who_has_lost_its_mark_creeps_back_for_a_shot(tmp_path):
    units = {"R": "agent = 'assassin'; stealth = 30", "A": "agent = 'sentry'"}
    out_of_earshot = "footsteps = 10\nearshot = 10"
    hall = Scene(tmp_path, "5e-2014", ROUND_A_CORNER, "fight", "dim", units, 1, out_of_earshot)
    hall.begin().spirit_away("R", "X")
    hall.step("R", "hide")
    assert "R loses track of A" in hall.story()
    assert "R attacks A with its shortbow (unseen attacker" in hall.turn("R")
