"""What spells make of a creature's coming or going: auras, wards and darkness."""

from mypy_extensions import i64

from tactics.engine.battlefield import Battlefield
from tactics.engine.events.magic import Cause, WardTripped
from tactics.engine.magic import castings, darkness
from tactics.engine.model.bodies import closest, nearest
from tactics.engine.model.casting import Casting
from tactics.engine.model.contact import MAGIC
from tactics.engine.model.senses import hears
from tactics.engine.model.unit import Unit
from tactics.engine.perception import awareness, signs
from tactics.world.measure import FOOT
from tactics.world.veils import WARD


def after_moving(battle: Battlefield, unit: Unit, body_before: list[int]) -> None:
    for casting in battle.state.castings:
        caster, veil = battle.units[casting.caster], casting.veil
        if casting.spell.is_aura and caster.team == unit.team:
            if spread(battle, casting):
                castings.look_again(battle)
        elif veil is not None and veil.kind == WARD and caster.team != unit.team:
            inside = [square for square in unit.body(battle.board) if veil.holds(square)]
            if inside and not any(veil.holds(square) for square in body_before):
                _trip(battle, casting, unit, inside[0])
    if unit.glow is not None:
        darkness.dispel_lights(battle, unit)


def spread(battle: Battlefield, casting: Casting) -> bool:
    """Over the caster's allies who are within it now. True if it takes hold of one."""
    caster, change, taken = battle.units[casting.caster], casting.spell.change, False
    for ally in battle.units if caster.active else []:
        if change is not None and ally.team == caster.team and ally.active and not ally.unheeded:
            here, there = closest(battle.board, caster.square, caster.span, ally.square, ally.span)
            near = battle.board.distance(here, there) <= casting.spell.radius * FOOT
            held = castings.hold_on(ally, casting) is not None
            if near and not held:
                castings.take_hold(battle, casting, ally, change)
                taken = True
            elif held and not near:
                castings.release(battle, casting, ally, Cause.DISTANCE)
    return taken


def _hears_bell(battle: Battlefield, unit: Unit, square: i64, feet: i64) -> bool:
    """As far off asleep as awake, which speech is not."""
    ear = nearest(battle.board, unit.square, unit.span, square)
    return hears(unit.creature) and battle.senses.carries(square, ear, feet, battle.scenery)


def _trip(battle: Battlefield, casting: Casting, unit: Unit, square: i64) -> None:
    """A ward that makes no noise tells its caster alone, wherever it is."""
    if battle.narrating:
        battle.tell(WardTripped(unit.index, casting.spell.name, square))
    feet = casting.spell.noise
    unit.startled = unit.startled or feet > 0
    for other in battle.units:
        told = _hears_bell(battle, other, square, feet) if feet else other.index == casting.caster
        if told and other.active and other.team != unit.team:
            other.wary = True
            awareness.wake(battle, other)
            signs.suspect(battle, other, MAGIC, square)
