"""What one creature's step changes between others: its light shows them, and its body screens."""

from mypy_extensions import i64

from tactics.engine.battlefield import Battlefield
from tactics.engine.model.unit import Unit
from tactics.engine.perception import awareness
from tactics.world.measure import FOOT, SQUARE
from tactics.world.scenery import Torch


def look_again(battle: Battlefield, mover: Unit, left: i64) -> None:
    """At each whom it may have shown or screened since it left that square."""
    board, lights, lit = battle.board, mover.lights(), i64(0)
    for light in lights:
        lit = max(lit, light.dim * FOOT // SQUARE + 1)
    for other in battle.units:
        screens, shows = other.creature.naturally_stealthy, lit > 0 and not other.is_bright()
        if not (screens or shows) or not other.active or other is mover:
            continue
        apart = min(board.apart(left, other.square), board.apart(mover.square, other.square))
        screens = screens and apart <= mover.creature.span + other.span
        shows = shows and apart < lit + other.span
        if screens or (shows and _is_lit_anew(battle, other, lights, left)):
            for contact in battle.watched[other.index]:
                if contact.observer.active and contact.observer is not mover:
                    awareness.refresh(battle, contact, "")


def _is_lit_anew(battle: Battlefield, unit: Unit, lights: list[Torch], left: i64) -> bool:
    here, now = lights[0].square, _levels(battle, unit)
    for light in lights:
        light.square = left
    before = _levels(battle, unit)
    for light in lights:
        light.square = here
    return now != before


def _levels(battle: Battlefield, unit: Unit) -> i64:
    """The light on each of its squares, as one number."""
    levels: i64 = 0
    for square in unit.body(battle.board):
        levels = 3 * levels + battle.board.light.at(square, battle.scenery)
    return levels
