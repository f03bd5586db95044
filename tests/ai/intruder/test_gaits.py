"""How far a sneak reckons that a turn can take it, and at what odds."""

from itertools import pairwise, product

import pytest

from tactics.ai.intruder import watching
from tactics.ai.memory.mind import Memory, Mind
from tactics.ai.planning.odds import PASSING
from tactics.ai.weights import Weights
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.view import View
from tactics.world.measure import FOOT

from ..drawn import Scene


def mind_of(scene):
    return Mind(View(scene.battle, scene.units["R"]), Weights({}), Memory(True), True)


def hiding_under(folder, rules, options=""):
    scene = Scene(folder, rules, "R...>#A", "reach", "dark", {"R": "", "A": ""}, options=options)
    return watching.study_of(mind_of(scene.begin())).hiding


@pytest.mark.parametrize(
    ("rules", "options", "feet"),
    [
        ("hide-move-silently", "", (15, 15)),
        ("hide-move-silently", "brisk_penalty = 0", (30, 0)),
        ("hide-move-silently", "add = ['slow-pace']", (15, 5)),
        ("5e-2014", "", (20, 0)),
    ],
)
def test_it_can_hurry_only_where_speed_spoils_hiding_and_does_not_end_it(
    tmp_path, rules, options, feet
):
    hiding = hiding_under(tmp_path, rules, options)
    assert (hiding.pace // FOOT, hiding.hurry // FOOT) == feet


def test_a_hurried_step_is_heard_at_five_less(tmp_path):
    hiding = hiding_under(tmp_path, "hide-move-silently")
    # A listener at +2 is 20 ft off, for -2, and must pass the rogue's total.
    for odds, stealth in ((hiding.usual, 7), (hiding.hurried, 2)):
        unheard = sum(mine + stealth >= its for mine, its in product(range(1, 21), repeat=2))
        assert odds.holds(hiding.glimpses.overheard, PASSING) == CERTAIN * unheard // 400


PAST_A_SENTRY = """
    R.......................................>
    ####################.####################
    ####################A####################
"""


def test_it_hurries_until_it_comes_within_earshot(tmp_path):
    units = {"R": "agent = 'ghost'", "A": "agent = 'sentry'"}
    hall = Scene(
        tmp_path, "hide-move-silently", PAST_A_SENTRY, "reach", "dark", units, cased=True
    ).begin()
    ends = [0] + [square for square, _ in hall.turns("R", 8)]
    assert ends[-1] == hall.square(">")
    # From 9 on, the sentry would hear one who was not hiding; from 15 on, it has its Listen.
    assert any(to - start > 3 for start, to in pairwise(ends) if 9 <= to < 15)
    assert all(to - start <= 3 for start, to in pairwise(ends) if 15 <= to <= 22)


@pytest.mark.parametrize(("company", "feet"), [({}, 55), ({"S": ""}, 85)], ids=["alone", "party"])
def test_only_one_who_will_close_a_door_counts_the_action_for_it(tmp_path, company, feet):
    """A rogue can Dash twice, for 90 ft. To close the door takes the action of one Dash."""
    units = {"R": "", "A": ""} | company
    hall = Scene(tmp_path, "5e-2024", "SR+..>#A", "reach", "dark", units).begin()
    prices, board = watching.prices(mind_of(hall)), hall.battle.board
    assert prices.left_after(board, 1, board.stride_to(1, 2), 90 * FOOT) == feet * FOOT
