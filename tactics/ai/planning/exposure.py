"""What a ruleset makes of standing in the open, asked without any particular observer."""

from typing import Final

from mypy_extensions import i64

from tactics.engine.interface.rules import Rules
from tactics.engine.model.sensing import Sensing
from tactics.world.measure import BRIGHT, HEAVILY_OBSCURED, NO_COVER, SQUARE, UNOBSCURED


def in_the_open(light: i64, obscurement: i64) -> Sensing:
    """From across a room. It is shared, and must not be changed."""
    return _ACROSS_A_ROOM[3 * light + obscurement]


def _sensing(light: i64, obscurement: i64, squares: i64) -> Sensing:
    sensing = Sensing(squares * SQUARE)
    sensing.in_earshot = squares <= 6
    sensing.line_of_sight = sensing.audible = sensing.ears_work = True
    sensing.cover = sensing.screen = NO_COVER
    sensing.light = light
    sensing.obscurement = max(obscurement, BRIGHT - light)
    sensing.sees_in_gloom = light == BRIGHT
    sensing.visible = sensing.obscurement != HEAVILY_OBSCURED
    return sensing


def is_exposed(rules: Rules, light: i64, obscurement: i64) -> bool:
    """Whether standing in the open, so lit, rules out hiding."""
    return not rules.conceals(in_the_open(light, obscurement))


def _behind_a_wall(squares: i64, heard: bool) -> Sensing:
    sensing = Sensing(squares * SQUARE)
    sensing.ears_work = sensing.in_earshot = sensing.audible = heard
    return sensing


IN_EARSHOT: Final = _behind_a_wall(4, True)
UNSENSED: Final = _behind_a_wall(1000, False)
_ACROSS_A_ROOM: Final = [_sensing(light, fog, 7) for light in range(3) for fog in range(3)]


def needs_cover(rules: Rules) -> bool:
    """Whether standing in the open, in bright light, rules out hiding."""
    return is_exposed(rules, BRIGHT, UNOBSCURED)
