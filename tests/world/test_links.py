"""What the turn loop's shortcuts take for granted."""

from itertools import product

import pytest

from tactics.ai.prediction.floorplan import shut
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.senses import Senses
from tactics.rules.fifth_2014 import Fifth2014
from tactics.world.board import Board
from tactics.world.links import FAINT, NEAR, walled_off

from .layouts import random_layout, random_sceneries

CREATURES = [
    Creature(),
    Creature(conditions=("blinded",)),
    Creature(conditions=("distracted",)),
    Creature(conditions=("invisible",)),
    Creature(view_angle=90),
]


def pairs_and_links(seed):
    board = Board(random_layout(seed))
    rules = Fifth2014(Options({"earshot": 15, "footsteps": 30}))
    senses = Senses(board, rules.house_options, rules.combat_system.conventions)
    for scenery in random_sceneries(board, seed, 2):
        for a, b in product(board.standable_squares(), repeat=2):
            yield senses, scenery, a, b, senses.links.between(a, b, scenery)


@pytest.mark.parametrize("seed", range(6))
def test_walls_and_sound_are_the_same_both_ways(seed):
    for senses, scenery, a, b, link in pairs_and_links(seed):
        back = senses.links.between(b, a, scenery)
        assert walled_off(link) == walled_off(back)
        assert link & (NEAR | FAINT) == back & (NEAR | FAINT)


@pytest.mark.parametrize("seed", range(6))
def test_what_is_plain_to_see_by_the_link_back_is_seen(seed):
    plain = 0
    for senses, scenery, a, b, link in pairs_and_links(seed):
        for observer, target in product(CREATURES, CREATURES[::3]):
            if senses.plain_to_see(link, observer, target, a, scenery):
                plain += 1
                assert senses.between(observer, b, target, a, scenery).sees()
    assert plain


@pytest.mark.parametrize("seed", range(6))
def test_a_fixed_link_is_the_same_however_the_doors_stand(seed):
    seen = {}
    for senses, _, a, b, link in pairs_and_links(seed):
        assert seen.setdefault((a, b), link) == link or not senses.links.is_fixed(a, b)


@pytest.mark.parametrize("seed", range(6))
def test_the_planners_quick_links_leave_out_only_what_is_beyond_earshot(seed):
    for senses, scenery, a, b, link in pairs_and_links(seed):
        assert senses.near_links().between(a, b, scenery) & ~FAINT == link & ~FAINT
        every_door_open = shut(senses.board, ())
        heard = senses.links.between(a, b, every_door_open) & FAINT != 0
        assert senses.could_be_faint(a, b) == heard
