"""One attack roll against one creature, and its damage."""

from mypy_extensions import i64

from tactics.engine.actions import leaving, locks
from tactics.engine.battlefield import Battlefield
from tactics.engine.dice.rolling import COMBAT, STRAIGHT
from tactics.engine.events.attacks import AttackRolled, Damaged, FlatChecked, MissChanceRolled
from tactics.engine.events.rolls import D20
from tactics.engine.interface.rules import MISS_CHANCE
from tactics.engine.interface.terms import Terms
from tactics.engine.magic import castings
from tactics.engine.magic.saves import cover_bonus, saves
from tactics.engine.model.attack import Attack
from tactics.engine.model.contact import BODY, LOCATED, SEEN
from tactics.engine.model.spell import DEXTERITY
from tactics.engine.model.unit import Unit
from tactics.engine.perception import awareness, signs


def strike(battle: Battlefield, unit: Unit, attack: Attack, target: Unit, aim: i64) -> None:
    combat, terms = battle.combat, _terms(battle, unit, attack, target, aim)
    if attack.save >= 0:
        _force_a_save(battle, terms)
        return
    combat.weigh(battle, terms)
    for dc in terms.flat_checks:
        if _fails_flat_check(battle, terms, dc):
            return
    to_hit, to_crit = combat.hit_face(terms), combat.critical_face(terms)
    face = battle.dice.d20(unit.dice + COMBAT, terms.edge, to_hit, to_crit)
    hit = face >= to_hit
    critical = hit and face >= to_crit
    why = terms.circumstances
    if why is not None:
        roll = D20(face, terms.edge, battle.dice.dropped if terms.edge else 0, terms.bonus)
        battle.tell(
            AttackRolled(
                unit.index, target.index, attack.name, why, roll, terms.armour, hit, critical
            )
        )
    if hit and not _lost(battle, unit, terms.lost):
        _wound(battle, terms, critical)


def _force_a_save(battle: Battlefield, terms: Terms) -> None:
    attack, target = terms.attack, terms.target
    if _lost(battle, terms.attacker, terms.lost):
        return
    bonus = cover_bonus(battle, target, attack.save, terms.aim) if attack.radius else i64(0)
    saved = saves(battle, target, attack.save, attack.dc, attack.name, bonus)
    evades = attack.half and attack.save == DEXTERITY and target.creature.evasion
    halves = 2 - i64(saved) * (1 if attack.half else 2) - i64(evades and target.creature.can_act)
    if halves:
        _wound(battle, terms, False, halves)


def _terms(battle: Battlefield, unit: Unit, attack: Attack, target: Unit, aim: i64) -> Terms:
    rules, terms = battle.rules, Terms(battle, unit, attack, target, aim)
    if target.team != unit.team:
        contact = battle.contact(unit, target)
        if contact.known.level < LOCATED and rules.targeting == MISS_CHANCE:
            terms.lost = rules.miss_chance(contact, terms.sensing, attack)
            terms.unseen_target = rules.unseen_under_miss_chance(terms.sensing)
        else:
            terms.unseen_target = contact.known.level < SEEN
        unseen = battle.contact(target, unit).known.level < SEEN
        terms.unseen_attacker = unseen and not target.creature.asleep
    return terms


def _fails_flat_check(battle: Battlefield, terms: Terms, dc: i64) -> bool:
    unit = terms.attacker
    face = battle.dice.d20(unit.dice + COMBAT, STRAIGHT, dc, dc)
    battle.tally.note_roll(1, 1)
    if face < dc and terms.unseen_target:
        battle.tally.wasted_attacks += 1
    if battle.narrating:
        battle.tell(FlatChecked(unit.index, terms.target.index, terms.attack.name, face, dc))
    return face < dc


def _lost(battle: Battlefield, unit: Unit, chance: i64) -> bool:
    if chance <= 0:
        return False
    face = battle.dice.percentile(unit.dice + COMBAT, chance)
    battle.tally.note_roll(1, 1)
    if face <= chance:
        battle.tally.wasted_attacks += 1
    if battle.narrating:
        battle.tell(MissChanceRolled(unit.index, chance, face))
    return face <= chance


def _wound(battle: Battlefield, terms: Terms, critical: bool, halves: i64 = 2) -> None:
    combat, unit, target = battle.combat, terms.attacker, terms.target
    stream, weapon_dice, sneak_dice = (
        unit.dice + COMBAT,
        terms.attack.damage,
        unit.creature.sneak_attack,
    )
    weapon_hit = not terms.attack.radius and terms.attack.save < 0 and terms.attack.spell < 0
    may_sneak = sneak_dice.count > 0 and weapon_hit and not unit.turn.sneak_attacked
    sneak = may_sneak and combat.sneak_attacks(battle, terms)
    weapon = max(0, combat.damage(battle.dice, stream, weapon_dice, critical)) * halves // 2
    extra: i64 = 0
    if sneak:
        unit.turn.sneak_attacked = combat.sneak_attacks_once and unit.index == battle.state.acting
        extra = combat.damage(battle.dice, stream, sneak_dice, critical)
    dealt = weapon + extra
    damage = target.hp if combat.slays(terms, dealt) else max(0, min(target.hp, dealt))
    target.hp -= damage
    if target.team == battle.side:
        battle.tally.damage_taken += damage
    elif unit.team == battle.side:
        battle.tally.damage_dealt += damage
    if battle.narrating:
        dice = repr(weapon_dice) if halves == 2 else f"half of {weapon_dice!r}"
        more = repr(sneak_dice) if sneak else ""
        battle.tell(Damaged(unit.index, target.index, weapon, dice, extra, more, target.hp))
    _follow_wound(battle, unit, target, dealt)


def _follow_wound(battle: Battlefield, unit: Unit, target: Unit, damage: i64) -> None:
    if target.team != unit.team:
        contact = battle.contact(unit, target)
        if contact.hidden:
            battle.rules.hit(battle, contact)
        if contact.known.level == SEEN:
            contact.known.hp = target.hp
    if target.hp <= 0:
        if target.team != unit.team:
            signs.leave(battle, unit, BODY, target.square)
        leaving.drop(battle, target)
        if target.keys:
            locks.take_keys(battle, unit)
    elif damage:
        if len(battle.state.castings):
            castings.after_damage(battle, target, damage)
        awareness.wake(battle, target)
