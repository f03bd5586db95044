"""What a spell does as it is cast. The caller has everyone look again."""

from mypy_extensions import i64

from tactics.engine.actions import locks
from tactics.engine.battlefield import Battlefield
from tactics.engine.dice.rolling import COMBAT
from tactics.engine.events.magic import Cause, Fizzled, PoolRolled, SpellCast, Teleported, Unlocked
from tactics.engine.magic import auras, castings, darkness
from tactics.engine.magic.areas import area_of
from tactics.engine.magic.saves import cover_bonus, saves
from tactics.engine.model import vicinity
from tactics.engine.model.actions import Action
from tactics.engine.model.bodies import nearest
from tactics.engine.model.casting import Casting
from tactics.engine.model.contact import MAGIC
from tactics.engine.model.creature import Creature
from tactics.engine.model.roll import Roll
from tactics.engine.model.spell import ALLY, ENEMY, LOCK, NO_SAVE, NO_VEIL, POINT, Spell
from tactics.engine.model.unit import Unit
from tactics.engine.perception import signs, voices
from tactics.world.links import walled_off
from tactics.world.measure import NO_COVER, NOWHERE
from tactics.world.sight import cover_of
from tactics.world.veils import WARD


def targets_of(unit: Unit, action: Action) -> list[int]:
    """With none named, the caster."""
    return list(
        dict.fromkeys([action.target if action.target >= 0 else unit.index, *action.others])
    )


def is_immune(creature: Creature, spell: Spell) -> bool:
    """To a spell that brings sleep. One that counts hit points also passes over any sleeper."""
    sleeps = spell.change is not None and "unconscious" in spell.change.conditions
    under = creature.asleep if spell.hit_points.count else creature.unconscious
    return sleeps and (creature.sleepless or under)


def pool_of(spell: Spell, slot: i64) -> Roll:
    dice = spell.hit_points
    return Roll(dice.count + (slot - spell.level) * spell.more_dice, dice.sides, dice.bonus)


def announce(battle: Battlefield, unit: Unit, action: Action, slot: i64, early: bool) -> None:
    if battle.narrating:
        spell = unit.creature.magic.spells[action.item]
        targets = targets_of(unit, action) if spell.aim in (ALLY, ENEMY) else []
        square = action.square if spell.aim in (POINT, LOCK) else i64(NOWHERE)
        battle.tell(SpellCast(unit.index, spell.name, slot, targets, square, spell.rounds, early))


def resolve(battle: Battlefield, unit: Unit, action: Action, slot: i64) -> None:
    spell, square = unit.creature.magic.spells[action.item], action.square
    if spell.aim == POINT and battle.state.round and _is_cut_off(battle, unit, square):
        _fizzle(battle, unit, spell)
        return
    if spell.teleports:
        _teleport(battle, unit, spell, square)
    if spell.aim == LOCK:
        _unlock(battle, unit, square)
    if spell.rounds and (spell.change is not None or spell.veil != NO_VEIL):
        _lay(battle, unit, action, slot)
    if spell.noise and spell.veil != WARD and battle.state.round:
        signs.clatter(battle, unit, unit.square if square == NOWHERE else square, spell.noise)


def _is_cut_off(battle: Battlefield, unit: Unit, square: i64) -> bool:
    """By a door that it took to be open."""
    links = battle.senses.links
    return all(
        walled_off(links.between(here, square, battle.scenery)) for here in unit.body(battle.board)
    )


def _fizzle(battle: Battlefield, unit: Unit, spell: Spell) -> None:
    if battle.narrating:
        battle.tell(Fizzled(unit.index, spell.name))


def _teleport(battle: Battlefield, unit: Unit, spell: Spell, square: i64) -> None:
    if battle.others_on(unit, square, 1) or _is_cut_off(battle, unit, square):
        _fizzle(battle, unit, spell)
        return
    before = unit.body(battle.board)
    battle.set_down(unit, square)
    if battle.narrating:
        battle.tell(Teleported(unit.index, square))
    auras.after_moving(battle, unit, before)


def _unlock(battle: Battlefield, unit: Unit, square: i64) -> None:
    for door in vicinity.doors_at(battle.board, square):
        if door in battle.state.locked:
            locks.release(battle, unit, door)
            if battle.narrating:
                battle.tell(Unlocked(unit.index, door))
            return


def _lay(battle: Battlefield, unit: Unit, action: Action, slot: i64) -> None:
    spell, board = unit.creature.magic.spells[action.item], battle.board
    area = area_of(board, spell, slot, action.square, battle.scenery) if spell.aim == POINT else []
    veil = None if spell.veil == NO_VEIL else board.veil(spell.veil, tuple(area))
    for other in battle.state.castings:
        if other.caster == unit.index and other.spell is spell and not spell.level:
            castings.end(battle, other, Cause.ANOTHER_SPELL)  # a cantrip is kept up once at most
    casting = castings.begin(battle, unit, spell, slot, action.square, veil)
    if spell.is_aura:
        auras.spread(battle, casting)
    elif spell.hostile:
        named = [battle.units[n] for n in targets_of(unit, action)]
        _overcome(battle, casting, slot, _within(battle, unit, spell, area) if area else named)
    elif spell.change is not None:
        for target in targets_of(unit, action):
            castings.take_hold(battle, casting, battle.units[target], spell.change)
    for bearer in battle.units:
        darkness.dispel_lights(battle, bearer)
    castings.drop_if_idle(battle, casting)


def _within(battle: Battlefield, caster: Unit, spell: Spell, area: list[int]) -> list[Unit]:
    return [
        unit
        for unit in battle.units
        if unit.active
        and not (spell.spares_allies and unit.team == caster.team)
        and any(square in area for square in unit.body(battle.board))
    ]


def _overcome(battle: Battlefield, casting: Casting, slot: i64, units: list[Unit]) -> None:
    spell, caster = casting.spell, battle.units[casting.caster]
    change = spell.onset or spell.change
    units = [unit for unit in units if not is_immune(unit.creature, spell)]
    if spell.hit_points.count:
        units = _weakest(battle, caster, pool_of(spell, slot), units)
    for unit in units:
        lasts = casting in battle.state.castings  # unless it has overcome its own caster
        held = lasts and not _resists(battle, casting, unit)
        if change is not None and held:
            castings.take_hold(battle, casting, unit, change)
        if unit.team == caster.team:
            continue
        unit.attacked_in = battle.state.round
        if unit.creature.can_act:
            voices.blame_blow(battle, unit, unit.square)
        elif held:
            signs.leave(battle, caster, MAGIC, unit.square)


def _resists(battle: Battlefield, casting: Casting, unit: Unit) -> bool:
    spell, dc = casting.spell, battle.units[casting.caster].creature.magic.dc
    if spell.save == NO_SAVE:
        return False
    cover: i64 = NO_COVER
    if spell.aim == POINT:
        there = nearest(battle.board, unit.square, unit.span, casting.square)
        cover = cover_of(battle.board.sight.between(casting.square, there, battle.scenery))
    return saves(battle, unit, spell.save, dc, spell.name, cover_bonus(cover, spell.save))


def _weakest(battle: Battlefield, caster: Unit, pool: Roll, units: list[Unit]) -> list[Unit]:
    left = battle.dice.total(caster.dice + COMBAT, pool.count, pool.sides) + pool.bonus
    if battle.narrating:
        battle.tell(PoolRolled(caster.index, repr(pool), left))
    overcome: list[Unit] = []
    for hp, index in sorted([(int(unit.hp), int(unit.index)) for unit in units]):
        left -= hp
        if left >= 0:
            overcome.append(battle.units[index])
    return overcome
