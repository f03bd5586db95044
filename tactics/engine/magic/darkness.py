"""A spell's darkness dispels the light of a spell that is no greater."""

from mypy_extensions import i64

from tactics.engine.battlefield import Battlefield
from tactics.engine.events.magic import Cause
from tactics.engine.magic import castings
from tactics.engine.model.unit import Unit
from tactics.world.measure import FOOT
from tactics.world.sight import centre_clear
from tactics.world.veils import DARKNESS


def dispel_lights(battle: Battlefield, unit: Unit) -> None:
    """Those on this creature that shine into a darkness."""
    for casting in battle.state.castings:
        change = castings.hold_on(unit, casting)
        feet = i64(0) if change is None else change.dim_light
        if feet and _meets_darkness(battle, unit.square, feet, casting.slot):
            castings.end(battle, casting, Cause.DARKNESS)


def _meets_darkness(battle: Battlefield, source: i64, feet: i64, level: i64) -> bool:
    """A higher slot makes a light greater, but not a darkness."""
    board = battle.board
    for casting in battle.state.castings:
        veil = casting.veil
        if veil is not None and veil.kind == DARKNESS and casting.spell.level >= level:
            for square in veil.squares:
                near = board.distance(source, square) <= feet * FOOT
                if near and centre_clear(board.sight.between(source, square, battle.scenery)):
                    return True
    return False
