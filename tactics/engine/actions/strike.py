"""The rolls that settle an attack, and its damage."""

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
from tactics.world.measure import NO_COVER


def strike(battle: Battlefield, unit: Unit, attack: Attack, target: Unit, aim: i64) -> None:
    combat, terms = battle.combat, _terms(battle, unit, attack, target, aim)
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
    if hit and not _lost(battle, terms):
        _wound(battle, terms, critical)


def force_saves(
    battle: Battlefield, unit: Unit, attack: Attack, victims: tuple[Unit, ...], aim: i64
) -> None:
    """All save before any is hurt, and the damage is rolled once."""
    struck = [_terms(battle, unit, attack, victim, aim) for victim in victims]
    shares = [int(_halves_taken(battle, terms)) for terms in struck]
    if any(shares):
        rolled = max(0, battle.combat.damage(battle.dice, unit.dice + COMBAT, attack.damage, False))
        for terms, halves in zip(struck, shares, strict=True):
            if halves:
                dice = repr(attack.damage) if halves == 2 else f"half of {attack.damage!r}"
                _harm(battle, terms, rolled * halves // 2, dice, 0, "")


def _halves_taken(battle: Battlefield, terms: Terms) -> i64:
    """A spell that singles out its target goes round cover, as Sacred Flame does."""
    attack, creature = terms.attack, terms.target.creature
    if _lost(battle, terms):
        return 0
    cover = i64(NO_COVER) if attack.needs_sight else terms.cover(False, False)
    bonus = cover_bonus(cover, attack.save)
    saved = saves(battle, terms.target, attack.save, attack.dc, attack.name, bonus)
    if not attack.half:
        return 0 if saved else 2
    able = creature.can_act or not battle.parts.revised_spells
    return 2 - i64(saved) - i64(creature.evasion and able and attack.save == DEXTERITY)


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


def _lost(battle: Battlefield, terms: Terms) -> bool:
    unit, chance = terms.attacker, terms.lost
    if chance <= 0:
        return False
    face = battle.dice.percentile(unit.dice + COMBAT, chance)
    battle.tally.note_roll(1, 1)
    if face <= chance:
        battle.tally.wasted_attacks += 1
    if battle.narrating:
        battle.tell(MissChanceRolled(unit.index, terms.target.index, chance, face))
    return face <= chance


def _wound(battle: Battlefield, terms: Terms, critical: bool) -> None:
    combat, unit = battle.combat, terms.attacker
    stream, weapon_dice, sneak_dice = (
        unit.dice + COMBAT,
        terms.attack.damage,
        unit.creature.sneak_attack,
    )
    weapon_hit = not terms.attack.radius and terms.attack.spell < 0
    may_sneak = sneak_dice.count > 0 and weapon_hit and not unit.turn.sneak_attacked
    sneak = may_sneak and combat.sneak_attacks(battle, terms)
    weapon = max(0, combat.damage(battle.dice, stream, weapon_dice, critical))
    extra: i64 = 0
    if sneak:
        unit.turn.sneak_attacked = combat.sneak_attacks_once and unit.index == battle.state.acting
        extra = combat.damage(battle.dice, stream, sneak_dice, critical)
    dice = repr(weapon_dice) if battle.narrating else ""
    if terms.attack.gains_by_advantage and terms.favoured and not terms.hampered:
        weapon += max(
            0, combat.damage(battle.dice, stream, terms.attack.advantage_damage, critical)
        )
        dice = dice and f"{dice}, and {terms.attack.advantage_damage!r} for advantage"
    _harm(battle, terms, weapon, dice, extra, repr(sneak_dice) if sneak and dice else "")


def _harm(battle: Battlefield, terms: Terms, weapon: i64, dice: str, extra: i64, more: str) -> None:
    """`dice` and `more` are how the weapon's damage and the extra are told."""
    unit, target, dealt = terms.attacker, terms.target, weapon + extra
    damage = target.hp if battle.combat.slays(terms, dealt) else max(0, min(target.hp, dealt))
    target.hp -= damage
    if target.team == battle.side:
        battle.tally.damage_taken += damage
    elif unit.team == battle.side:
        battle.tally.damage_dealt += damage
    if battle.narrating:
        battle.tell(Damaged(unit.index, target.index, weapon, dice, extra, more, target.hp))
    _follow_wound(battle, unit, target, dealt)


def _follow_wound(battle: Battlefield, unit: Unit, target: Unit, damage: i64) -> None:
    if target.team != unit.team:
        contact = battle.contact(unit, target)
        if contact.hidden and unit.active:
            battle.rules.hit(battle, contact)
        if contact.known.level == SEEN:
            contact.known.hp = target.hp
    if target.hp <= 0:
        if target.team != unit.team:
            signs.leave(battle, unit, BODY, target.square)
        leaving.drop(battle, target)
        if target.keys and unit.active:
            locks.take_keys(battle, unit)
    elif damage:
        if len(battle.state.castings):
            castings.after_damage(battle, target, damage)
        awareness.wake(battle, target)
