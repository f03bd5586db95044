"""Playing at random: the floor against which other scripts are measured."""

from mypy_extensions import i64

from tactics.ai.combat import weapons
from tactics.ai.memory.mind import DONE, Mind
from tactics.ai.navigation import moves, walking
from tactics.engine.model.actions import HIDE, SEARCH


def blunder(mind: Mind) -> i64:
    view = mind.view
    choices = moves.moves_within(mind, walking.one_move(mind))
    walking.follow(mind, choices.path(view.pick(choices.count)), False, False)
    deed, quarry = view.pick(4), mind.quarry()
    if deed == 0:
        mind.act(HIDE)
    elif deed == 1:
        mind.act(SEARCH)
    elif deed == 2 and quarry is not None:
        weapons.strike(mind, quarry)
    return DONE
