"""A spell's hold on creatures, and all that ends it. After an end, everyone looks again."""

from typing import Final

from mypy_extensions import i64

from tactics.engine.battlefield import Battlefield
from tactics.engine.events.magic import Cause, SpellEnded, TookHold
from tactics.engine.magic.saves import saves
from tactics.engine.model import spell as spells
from tactics.engine.model.casting import Casting
from tactics.engine.model.change import Change
from tactics.engine.model.effects import FIRST_CASTING, Effect
from tactics.engine.model.spell import CONSTITUTION, Spell
from tactics.engine.model.unit import Unit
from tactics.engine.perception import awareness
from tactics.world.scenery import Torch
from tactics.world.veils import WARD, Veil

_HARDEST_SAVE: Final = 30  # to keep concentration, in SRD 5.2
_CAUSES: Final = {
    spells.ITS_ATTACK: Cause.ATTACK,
    spells.ITS_CASTING: Cause.CASTING,
    spells.ITS_CHECK: Cause.CHECK,
    spells.DAMAGE: Cause.DAMAGE,
    spells.SHAKING: Cause.SHAKING,
}


def begin(
    battle: Battlefield, caster: Unit, spell: Spell, slot: i64, square: i64, veil: Veil | None
) -> Casting:
    state, number = battle.state, i64(FIRST_CASTING)
    for other in state.castings:
        number = max(number, other.number + 1)
    casting = Casting(number, spell, slot, caster.index, state.round + spell.rounds, square, veil)
    _keep(battle, (*state.castings, casting))
    return casting


def _keep(battle: Battlefield, castings: tuple[Casting, ...]) -> None:
    battle.state.castings = castings
    veils = [each.veil for each in castings if each.veil is not None]
    battle.scenery.veils = tuple([veil for veil in veils if veil.kind != WARD])


def look_again(battle: Battlefield) -> None:
    if battle.state.round:  # or the first look is still to come
        awareness.refresh_all(battle)


def hold_on(unit: Unit, casting: Casting) -> Change | None:
    for effect in unit.effects:
        if effect.ends == casting.number:
            return effect.change
    return None


def take_hold(battle: Battlefield, casting: Casting, unit: Unit, change: Change) -> None:
    """In place of any hold that it had. The caller has everyone look again."""
    if casting not in battle.state.castings:  # it has just overcome its own caster
        return
    battle.end_effects(unit, casting.number)
    battle.affect(unit, Effect(change, casting.caster, casting.number))
    rekindle(battle, unit)
    if battle.narrating:
        battle.tell(TookHold(unit.index, casting.spell.name, list(change.conditions)))
    if unit.creature.asleep:
        unit.prone = unit.prone or battle.combat.sleepers_prone
    if not unit.creature.can_act:
        stop_concentrating(battle, unit, Cause.CONCENTRATION)


def rekindle(battle: Battlefield, unit: Unit) -> None:
    """Give it the widest light of the spells that are on it."""
    bright = dim = i64(0)
    for effect in unit.effects if unit.active else ():
        if effect.change.dim_light > dim:
            bright, dim = effect.change.bright_light, effect.change.dim_light
    old = unit.glow
    unchanged = dim == 0 if old is None else old.bright == bright and old.dim == dim
    if unchanged:
        return
    unit.glow = Torch(unit.square, bright, dim) if dim else None
    battle.gather_lights()
    for other in battle.units:
        other.scenery.torches = [torch for torch in other.scenery.torches if torch is not old]


def release(battle: Battlefield, casting: Casting, unit: Unit, cause: Cause) -> None:
    """It ends for this one creature."""
    battle.end_effects(unit, casting.number)
    rekindle(battle, unit)
    if battle.narrating and unit.active:
        battle.tell(SpellEnded(unit.index, casting.spell.name, cause, False))
    drop_if_idle(battle, casting)
    look_again(battle)


def _is_idle(battle: Battlefield, casting: Casting) -> bool:
    return casting.veil is None and all(hold_on(unit, casting) is None for unit in battle.units)


def drop_if_idle(battle: Battlefield, casting: Casting) -> None:
    """A hostile one runs its course, as its caster cannot tell whom it may have caught unseen."""
    if not casting.spell.is_aura and not casting.spell.hostile and _is_idle(battle, casting):
        _keep(battle, tuple([each for each in battle.state.castings if each is not casting]))


def end(battle: Battlefield, casting: Casting, cause: Cause) -> None:
    kept_up = battle.units[casting.caster].active and not casting.spell.hostile
    matters = kept_up or not _is_idle(battle, casting)
    _keep(battle, tuple([each for each in battle.state.castings if each is not casting]))
    for unit in battle.units:
        battle.end_effects(unit, casting.number)
        rekindle(battle, unit)
        if casting.veil is not None and unit.team == battle.units[casting.caster].team:
            unit.scenery.veils = tuple([v for v in unit.scenery.veils if v is not casting.veil])
    if battle.narrating and matters:
        battle.tell(SpellEnded(casting.caster, casting.spell.name, cause, True))
    look_again(battle)


def end_by(battle: Battlefield, unit: Unit, ending: i64) -> None:
    """The spells on it that end when this happens."""
    for casting in battle.state.castings:
        if casting.spell.ends_on & ending and hold_on(unit, casting) is not None:
            release(battle, casting, unit, _CAUSES[ending])


def would_lose_by(battle: Battlefield, unit: Unit, ending: i64) -> bool:
    """Whether a spell that helps it would end."""
    return any(
        each.spell.ends_on & ending and not each.spell.hostile and hold_on(unit, each) is not None
        for each in battle.state.castings
    )


def concentration_of(battle: Battlefield, unit: Unit) -> Casting | None:
    for casting in battle.state.castings:
        if casting.caster == unit.index and casting.spell.concentration:
            return casting
    return None


def stop_concentrating(battle: Battlefield, unit: Unit, cause: Cause) -> None:
    casting = concentration_of(battle, unit)
    if casting is not None:
        end(battle, casting, cause)


def after_damage(battle: Battlefield, unit: Unit, damage: i64) -> None:
    end_by(battle, unit, spells.DAMAGE)
    concentrates = concentration_of(battle, unit) is not None
    dc = max(10, min(_HARDEST_SAVE, damage // 2) if battle.parts.revised_spells else damage // 2)
    if concentrates and not saves(battle, unit, CONSTITUTION, dc, ""):
        stop_concentrating(battle, unit, Cause.CONCENTRATION)


def after_leaving(battle: Battlefield, unit: Unit) -> None:
    """One who has left by an exit still concentrates, but takes its aura along."""
    for casting in battle.state.castings:
        if hold_on(unit, casting) is not None:
            release(battle, casting, unit, Cause.DAMAGE)
    if unit.hp <= 0:
        stop_concentrating(battle, unit, Cause.CONCENTRATION)
    for casting in battle.state.castings:
        if casting.caster == unit.index and casting.spell.is_aura:
            end(battle, casting, Cause.DISTANCE)


def start_turn(battle: Battlefield, unit: Unit) -> None:
    """A spell runs out as its caster's turn comes round, even if that turn is lost."""
    for casting in battle.state.castings:
        due = casting.caster == unit.index or not battle.units[casting.caster].active
        if casting.until < battle.state.round + i64(due):
            end(battle, casting, Cause.TIME)


def end_turn(battle: Battlefield, unit: Unit) -> None:
    """The second save of one who has so far felt only a spell's onset."""
    for casting in battle.state.castings:
        spell, change = casting.spell, casting.spell.change
        if spell.onset is None or change is None or hold_on(unit, casting) is not spell.onset:
            continue
        if saves(
            battle, unit, spell.save, battle.units[casting.caster].creature.magic.dc, spell.name
        ):
            release(battle, casting, unit, Cause.SAVE)
        else:
            take_hold(battle, casting, unit, change)
            look_again(battle)
