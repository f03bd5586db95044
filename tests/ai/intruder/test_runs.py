"""The run that a chase is judged by, against trying every run there is."""

from random import Random

import pytest

from tactics.ai.intruder.pursuers import Pursuer
from tactics.ai.intruder.pursuit import Leg, Pursuit
from tactics.ai.memory.mind import Mind
from tactics.ai.navigation.runs import Enemies, Runs, Start
from tactics.world.measure import SQUARE

from ..drawn import Scene

YARD = """
    ..........#...........#.......
    .A........#....%......#.......
    ....##........................
    ....##....#.....~~....#...B...
    ..........#.....~~....#.......
    ######.########.#######.######
    .R........#...................
    ....................#.......$>
"""


@pytest.mark.parametrize("retreats", [False, True])
def test_no_run_is_better_by_more_than_a_trifle(tmp_path, retreats):
    units = {"R": "agent = 'ghost'", "A": "", "B": ""}
    yard = Scene(tmp_path, "5e-2014", YARD, "steal", "bright", units).begin()
    view, agent, luck = yard.battle.view(yard.units["R"]), yard.battle.agents[0], Random(1)
    mind = Mind(view, agent.script.weights, agent.memory, True)
    leg = None if retreats else Leg(view.toward(yard.square("$")), 0, False)
    foes = [yard.knows("R", letter) for letter in "AB"]
    for foe, letter in zip(foes, "AB", strict=True):
        foe.creature, foe.in_contact = yard.units[letter].creature, True
    provoked = 0
    for _ in range(150):
        here = luck.choice(view.board.standable_squares())
        near = [s for s in view.board.standable_squares() if 0 < view.board.apart(here, s) <= 3]
        places = luck.sample(near, 2)
        chase = Pursuit(mind, [Pursuer(mind, *each) for each in zip(foes, places, strict=True)])

        def price(square, blows, chase=chase):
            ahead = chase.crowding(square) if retreats else chase.running(leg, square)
            wounds = sum(each.wounds(square) for each in chase.pursuers)
            return blows + ahead + (wounds if retreats or ahead else 0)

        enemies, start = Enemies(), Start(here, 0, True, False)
        for each in chase.pursuers:
            enemies.add(each.square, 1, each.parting_blow)
        runs = Runs(view, start, leg and leg.way, 18 * SQUARE, 0, enemies)
        runs.go_everywhere()
        # A rogue can Disengage and still Dash once.
        least = min(
            price(runs.square(n), runs.risk(n) * (runs.spent(n) > 12 * SQUARE))
            for n in range(runs.count)
        )
        assert price(*chase._best_run(leg, start, 18 * SQUARE)) <= least + 2000
        provoked += runs.provokes
    assert provoked > 100
