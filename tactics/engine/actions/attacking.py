"""Making an attack: whom it falls on, and all that follows from it."""

from typing import final

from mypy_extensions import i64

from tactics.engine import objective
from tactics.engine.actions.aiming import attack_refusal, body_in_burst, can_hit_body, in_range
from tactics.engine.actions.initiative import start_fight
from tactics.engine.actions.knowledge import Knowledge
from tactics.engine.actions.strike import force_saves, strike
from tactics.engine.actions.verb import ANYTHING, Verb, casting_cost
from tactics.engine.battlefield import Battlefield
from tactics.engine.events.attacks import Aimed, OpportunityTaken
from tactics.engine.interface.rules import MISS_CHANCE, Rules
from tactics.engine.magic import castings
from tactics.engine.model.actions import FREE, STANDARD, Action
from tactics.engine.model.attack import Attack
from tactics.engine.model.bodies import closest, squares_of
from tactics.engine.model.contact import LOCATED, SEEN, Foe
from tactics.engine.model.spell import ITS_ATTACK, ITS_CASTING
from tactics.engine.model.unit import Unit
from tactics.engine.perception import awareness, voices
from tactics.world.measure import FOOT, NOWHERE


@final
class MakeAttack(Verb):
    def __init__(self) -> None:
        super().__init__("attack", ANYTHING, planned=True)

    def cost(self, rules: Rules, unit: Unit) -> i64:
        return FREE if unit.turn.attacks else STANDARD

    def price(self, rules: Rules, unit: Unit, action: Action) -> i64:
        attacks = unit.creature.attacks
        spell = attacks[action.item].spell if 0 <= action.item < len(attacks) else i64(-1)
        return self.cost(rules, unit) if spell < 0 else casting_cost(rules, unit, spell)

    def refusal(self, known: Knowledge, action: Action) -> str:
        return attack_refusal(known, action)

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        turn, attack = unit.turn, unit.creature.attacks[action.item]
        if turn.attacks:
            turn.attacks -= 1
        elif not attack.alone and battle.combat.has_multiattack:
            turn.attacks = unit.creature.multiattack - 1
        if turn.attacks:
            turn.made = (*turn.made, action.item)
        target = battle.units[action.target] if action.target >= 0 else None
        aim = action.square
        if target is not None:
            known = battle.contact(unit, target).known
            if aim == NOWHERE or known.level >= LOCATED:
                aim = known.square
                if attack.radius and known.span > 1 and known.level >= LOCATED:
                    aim = _square_in_reach(battle, unit, attack, known)
        battle.rules.before_attack(battle, unit, attack)
        if not battle.state.fighting:
            start_fight(battle, unit)
        if battle.combat.shots_provoke and not attack.melee:
            provoke(battle, unit, NOWHERE)
        if unit.active and not battle.over:
            _attack(battle, unit, action.item, target, aim, action.slot)
        turn.struck += 1


def _reaches(battle: Battlefield, unit: Unit, attack: Attack, square: i64, span: i64) -> bool:
    rules, senses, scenery = battle.rules, battle.senses, battle.scenery
    return can_hit_body(rules, senses, attack, unit.square, unit.span, square, span, scenery)


def _square_in_reach(battle: Battlefield, unit: Unit, attack: Attack, foe: Foe) -> i64:
    """Of those that a large enemy fills, for all it knows."""
    rules, senses = battle.rules, battle.senses
    for square in squares_of(battle.board, foe.square, foe.span):
        if can_hit_body(rules, senses, attack, unit.square, unit.span, square, 1, unit.scenery):
            return square
    return foe.square


def provoke(battle: Battlefield, unit: Unit, onward: i64) -> None:
    """Opportunity attacks on a creature about to step to `onward` or, with none, to shoot."""
    for contact in battle.watched[unit.index]:
        if contact.known.level != SEEN:
            continue
        enemy = contact.observer
        ready = enemy.reaction and enemy.active and battle.combat.reacts(enemy.creature)
        near = ready and battle.apart(enemy, unit) * 5 <= enemy.creature.reach
        if near and enemy.creature.can_act and not _holds_back(battle, enemy):
            _opportunity(battle, enemy, unit, onward)
            if not unit.active or battle.over:
                return


def _holds_back(battle: Battlefield, unit: Unit) -> bool:
    if not battle.combat.hiders_hold_back:
        return False
    return unit.hiding or castings.would_lose_by(battle, unit, ITS_ATTACK)


def _opportunity(battle: Battlefield, enemy: Unit, unit: Unit, onward: i64) -> None:
    """With the heaviest of the melee attacks that it provokes."""
    board = battle.board
    best: i64 = -1
    most: i64 = 0
    here, there = enemy.square, onward
    if onward != NOWHERE:
        here, there = closest(board, enemy.square, enemy.span, onward, unit.span)
    for number, attack in enumerate(enemy.creature.attacks):
        if not attack.melee or attack.radius or attack.spell >= 0 or not enemy.has_uses(number):
            continue
        leaves = onward != NOWHERE and not in_range(battle.rules, board, attack, here, there)
        provoked = battle.combat.provokes(battle.apart(enemy, unit) == 1, leaves)
        if (
            provoked
            and attack.heft() > most
            and _reaches(battle, enemy, attack, unit.square, unit.span)
        ):
            best, most = number, attack.heft()
    if best >= 0:
        enemy.reaction = False
        if battle.narrating:
            battle.tell(OpportunityTaken(enemy.index))
        if not battle.state.fighting:
            start_fight(battle, enemy)
        _attack(battle, enemy, best, unit, unit.square, 0)


def _spend_slot(unit: Unit, attack: Attack, least: i64) -> Attack:
    spell, slot = unit.creature.magic.spells[attack.spell], unit.slot_for(attack.spell, least)
    unit.spend(attack.spell, slot)
    more = (slot - spell.level) * spell.more_dice
    return attack.with_more_dice(more) if more else attack


def _attack(
    battle: Battlefield, unit: Unit, number: i64, target: Unit | None, aim: i64, slot: i64
) -> None:
    attack = unit.creature.attacks[number]
    if attack.uses:
        unit.attacks_used = (*unit.attacks_used, number)
    if attack.spell >= 0:
        attack = _spend_slot(unit, attack, slot)
    unit.stirred = True
    if attack.radius:
        victims = _in_burst(battle, unit, attack, aim)
    else:
        struck = _single_victim(battle, unit, attack, target, aim)
        victims = () if struck is None else (struck,)
    _count(battle, unit, target, victims)
    from_hiding = False
    for victim in victims:
        if victim.team != unit.team and battle.contact(victim, unit).hidden:
            from_hiding = True
    if from_hiding:
        battle.tally.units[unit.index].attacks_from_hiding += 1
    if battle.narrating and (attack.radius or not victims):
        battle.tell(Aimed(unit.index, attack.name, aim, not victims))
    battle.in_a_burst = len(victims) > 1
    if attack.save >= 0:
        force_saves(battle, unit, attack, victims, aim)
    else:
        for victim in victims:
            strike(battle, unit, attack, victim, aim)
    battle.in_a_burst = False
    if len(victims) > 1 and not all(victim.active for victim in victims):
        objective.judge(battle)
    if battle.over or not unit.active:
        return
    silent = from_hiding and len(victims) == 1 and not victims[0].active
    if len(battle.state.castings):
        castings.end_by(battle, unit, ITS_ATTACK)
        if attack.spell >= 0:
            castings.end_by(battle, unit, ITS_CASTING)
    battle.rules.after_attack(battle, unit, attack)
    if attack.spell >= 0:
        voices.say_spell(battle, unit, attack.spell)
    for victim in victims:
        if victim.active and victim.team != unit.team:
            _react(battle, victim, unit)
    voices.din(battle, unit, target, aim, battle.house.quiet_kill if silent else battle.house.din)


def _single_victim(
    battle: Battlefield, unit: Unit, attack: Attack, target: Unit | None, aim: i64
) -> Unit | None:
    board, rules = battle.board, battle.rules
    if target is not None and rules.targeting == MISS_CHANCE:
        if not target.active or board.distance(aim, target.square) > rules.rough_radius * FOOT:
            return _lurker(battle, unit, attack, aim)
    else:
        occupant = battle.occupant(aim)
        if target is None or not target.active or target.square != aim:
            if occupant < 0 or battle.units[occupant].team == unit.team:
                return None
            target = battle.units[occupant]
    return target if _reaches(battle, unit, attack, target.square, target.span) else None


def _lurker(battle: Battlefield, unit: Unit, attack: Attack, aim: i64) -> Unit | None:
    """The unlocated enemy nearest to the aim, since a lead may be of another than it supposes."""
    nearest: Unit | None = None
    least = battle.rules.rough_radius * FOOT + 1
    for contact in battle.watching[unit.index]:
        other = contact.target
        distance = battle.board.distance(aim, other.square)
        unlocated = other.active and not other.unheeded and contact.known.level < LOCATED
        if (
            unlocated
            and distance < least
            and _reaches(battle, unit, attack, other.square, other.span)
        ):
            nearest, least = other, distance
    return nearest


def _in_burst(battle: Battlefield, unit: Unit, attack: Attack, aim: i64) -> tuple[Unit, ...]:
    board = battle.board
    if not _reaches(battle, unit, attack, aim, 1):
        return ()
    caught = [
        other
        for other in battle.units
        if other.active
        and (other is not unit or attack.spell >= 0)
        and (other.team != unit.team or battle.combat.areas_hit_allies)
        and body_in_burst(board, attack, aim, other.square, other.span, battle.scenery)
    ]
    return tuple(caught)


def _count(battle: Battlefield, unit: Unit, target: Unit | None, victims: tuple[Unit, ...]) -> None:
    tally = battle.tally
    tally.units[unit.index].attacks_made += 1
    for victim in victims:
        tally.units[victim.index].attacks_received += 1
        victim.attacked_in = battle.state.round
    if not victims:
        tally.wasted_attacks += 1
        if target is not None:
            tally.units[target.index].attacks_received += 1


def _react(battle: Battlefield, victim: Unit, attacker: Unit) -> None:
    """The victim knows where the attack came from, unless the attacker is still hidden."""
    contact = battle.contact(victim, attacker)
    if contact.hidden:
        if not contact.known.in_contact:
            voices.blame_blow(battle, victim, victim.square)
    elif contact.known.level < LOCATED:
        awareness.find(battle, contact, "own attack")
