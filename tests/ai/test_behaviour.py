"""Each bundled script in small drawn scenes, where the test says whose turn it is."""

from itertools import groupby, pairwise

import pytest

from tactics.engine.events.attacks import AttackRolled
from tactics.engine.model.contact import LOCATED, UNAWARE
from tactics.rules import RULESETS

from .drawn import Scene

# Walling the rogue up puts the objective out of its reach, on purpose.
pytestmark = [
    pytest.mark.parametrize("rules", RULESETS),
    pytest.mark.filterwarnings("ignore::tactics.InputWarning"),
]


@pytest.fixture
def scene(tmp_path, rules):
    def draw(grid, kind="fight", ambient="bright", options="", **units):
        return Scene(tmp_path, rules, grid, kind, ambient, units, options=options)

    return draw


# The rogue is walled up, far from sight and hearing.
QUIET_HALL = """
    ################
    #A.........B####
    #...........####
    #..........C##R#
    ################
"""
SENTRY, PATROL = "agent = 'sentry'", "agent = 'patrol'"


def test_a_sentry_keeps_its_post(scene):
    hall = scene(QUIET_HALL, R="", A=SENTRY + "; route = ['A', 'B']").begin()
    hall.turns("A", 10)
    assert hall.trail("A") == []


def test_a_patrol_walks_its_route_in_order_and_round_again(scene):
    hall = scene(QUIET_HALL, R="", A=PATROL + "; route = ['B', 'C', 'A']").begin()
    stops = [hall.square(letter) for letter in "BCA"]
    ends = [square for square, _ in groupby(square for square, _ in hall.turns("A", 14))]
    assert [square for square in ends if square in stops][:6] == stops * 2


@pytest.mark.parametrize("script", [SENTRY, PATROL])
def test_a_guard_searches_every_third_round(scene, script):
    hall = scene(QUIET_HALL, R="", A=script + "; route = ['A', 'B']").begin()
    rounds = [n for n, (_, searched) in enumerate(hall.turns("A", 12)) if searched]
    assert [b - a for a, b in pairwise(rounds)] == [3, 3, 3]


# A sees R down the hall. B is behind a wall: in reach of a shout, but not of R's footsteps.
LONG_HALL = """
    ##########################
    #.......................##
    #A...............R....Y.##
    #.......................##
    #.########################
    #...B###################X#
    ##########################
"""


@pytest.mark.parametrize("script", [SENTRY, PATROL])
def test_a_shout_brings_a_guard_who_saw_nothing(scene, script):
    hall = scene(LONG_HALL, R="", A=script, B=script).begin()
    assert "A shouts" in hall.turn("A")
    assert hall.knows("B", "R").square == hall.square("R")
    hall.turns("B", 4)
    assert hall.apart(hall.units["B"].square, "R") <= 4


def test_without_a_shout_the_other_guard_stays_put(scene):
    hall = scene(LONG_HALL, R="", A=SENTRY + "; conditions = ['blinded']", B=SENTRY).begin()
    assert "shouts" not in hall.turn("A")
    hall.turns("B", 4)
    assert (hall.knows("B", "R").level, hall.trail("B")) == (UNAWARE, [])


@pytest.mark.parametrize("script", [SENTRY, PATROL])
def test_a_guard_chases_an_enemy_that_moves_and_attacks_it(scene, script):
    hall = scene(LONG_HALL, R="hp = 500", A=script).begin()
    hall.turn("A")
    assert hall.apart(hall.units["A"].square, "R") < hall.apart(hall.square("A"), "R")
    hall.spirit_away("R", "Y")
    hall.turns("A", 3)
    assert hall.apart(hall.units["A"].square, "Y") == 1
    assert "A attacks R with its spear" in hall.turn("A")


@pytest.mark.parametrize("script", [SENTRY, PATROL])
def test_a_guard_investigates_searches_around_gives_up_and_returns(scene, script):
    hall = scene(LONG_HALL, ambient="dark", R="", A=script + "; route = ['A']").begin()
    hall.spirit_away("R", "X")
    hall.tell("A", "R", "R")
    turns = hall.turns("A", 16)

    trail = hall.trail("A")
    arrival = trail.index(hall.square("R"))
    assert arrival + 1 == hall.apart(hall.square("A"), "R")  # by a shortest way
    searched = {square for square, did in turns[:8] if did and hall.apart(square, "R") <= 5}
    assert len(searched) >= 2
    assert hall.story().count("A gives up the search.") == 1
    assert [square for square, _ in turns[-3:]] == [hall.square("A")] * 3


@pytest.mark.parametrize("script", [SENTRY, PATROL])
def test_a_guard_that_loses_sight_of_an_enemy_goes_to_where_it_was(scene, script):
    hall = scene(LONG_HALL, R="", A=script).begin()
    assert hall.knows("A", "R").level >= LOCATED
    hall.spirit_away("R", "X")
    hall.turns("A", 2)
    assert hall.square("R") in hall.trail("A")


# The short way to the exit passes the guard, whom R can hear but not see. The long way is walled.
TWO_WAYS = """
    #############
    #.....A.....#
    #...........#
    #.#########.#
    #R#########>#
    #.#########.#
    #.#########.#
    #.#########.#
    #.#########.#
    #...........#
    #############
"""


def test_a_ghost_takes_the_long_way_round_a_sentry(scene):
    ghost = "agent = 'ghost'; stealth = 30"
    ways = scene(TWO_WAYS, "reach", options="still_noise = 60", R=ghost, A=SENTRY)
    ways.battle.run()
    assert (ways.battle.tally.first_detection, ways.tally("R").attacks_made) == (0, 0)
    assert ways.trail("R")[-1] == ways.square(">")
    assert min(ways.apart(square, "A") for square in ways.trail("R")) >= 3


def test_a_rusher_runs_straight_past_and_never_hides(scene):
    ways = scene(TWO_WAYS, "reach", R="agent = 'rusher'; hp = 500", A="")
    ways.battle.run()
    assert len(ways.trail("R")) == 2 + 10 + 2 and ways.trail("R")[-1] == ways.square(">")
    assert ways.tally("R").turns_hidden == 0
    assert "Stealth" not in ways.story()


PILLARS = """
    ################
    #..............#
    #..#..#........#
    #R.#......A....#
    #..#..#........#
    #..............#
    ################
"""


def test_an_assassin_strikes_from_hiding_and_hides_to_strike_again(scene):
    rogue = "agent = 'assassin'; stealth = 30"
    hall = scene(PILLARS, ambient="dim", R=rogue, A="hp = 60")
    hall.battle.run()
    tally = hall.tally("R")
    assert hall.tally("A").downed
    # An attack ends hiding, so a second one from hiding means that it hid again.
    assert tally.attacks_from_hiding >= max(2, tally.attacks_made / 2)


def test_a_skirmisher_shoots_and_then_moves(scene):
    in_the_open = PILLARS.replace("#R.#...", "#..#.R.")
    hall = scene(in_the_open, R="agent = 'skirmisher'", A=SENTRY + "; hp = 500").begin()
    hall.turn("R")
    mine = [event for event in hall.events if event.unit == 0]
    shot = next(n for n, e in enumerate(mine) if isinstance(e, AttackRolled))
    assert mine[shot].weapon == "shortbow"
    assert any(event.kind == "step" for event in mine[shot:])
    assert hall.apart(hall.units["R"].square, "A") > 1
