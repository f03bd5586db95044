"""Spells in an open fight. Each is worth what it does to the balance, for as long as that lasts."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.combat import fighting, weapons
from tactics.ai.intruder import goals, lures
from tactics.ai.magic import boons, hexes
from tactics.ai.magic.contest import Contest, Fighter
from tactics.ai.magic.offers import Offers, castable, concentration, reach_after
from tactics.ai.memory.mind import Mind
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.magic.areas import area_of
from tactics.engine.model.actions import CAST, Action
from tactics.engine.model.change import Change
from tactics.engine.model.spell import ALLY, ITS_ATTACK, NO_VEIL, SELF, Spell
from tactics.world.measure import SQUARE
from tactics.world.veils import WARD

_FIGHT_LASTS: Final = 3  # rounds
_CHASE_LASTS: Final = 2
_ESCAPE_LASTS: Final = 6
_VEIL_HOLDS: Final = 2  # before they have walked out of it
_TRIFLE: Final = 100  # hundredths of a hit point
_FRIENDLY_FIRE: Final = 60 * _TRIFLE  # for each ally whom it takes hold of
_HELPLESS: Final = 75  # percent of its hit points
_MOST_AIMED_AT: Final = 3


def best_spell(mind: Mind) -> Action | None:
    numbers = castable(mind)
    contest = Contest(mind) if numbers else None
    if contest is None or not contest.theirs:
        return None
    before = contest.balance()
    offers = Offers(_TRIFLE + _forgone(mind, contest, before))
    for number in numbers:
        spell = mind.me.creature.magic.spells[number]
        change = spell.change
        if spell.concentration and _must_concentrate(mind):
            continue
        if change is not None and spell.hostile:
            _hex(mind, contest, before, offers, number, change)
        elif change is not None:
            _boon(mind, contest, before, offers, number, change)
        elif spell.veil not in (NO_VEIL, WARD) and not contest.chasing:  # a thief would hide in it
            _veil(mind, contest, before, offers, number)
    return offers.best


def _forgone(mind: Mind, contest: Contest, before: i64) -> i64:
    """Its attack, or the Dash that would spare it a round of blows, or a spell that it breaks."""
    if contest.fleeing:
        harm = -before
    else:
        nearest = mind.view.foe(contest.theirs[0].index)
        harm = weapons.harm_a_turn(mind.me.creature, contest.theirs[0].creature, True)
        harm = harm if nearest is None else max(harm, fighting.harm_at_hand(mind, nearest))
    return harm * (_FIGHT_LASTS if lures.would_break_a_spell(mind) else 1)


def _must_concentrate(mind: Mind) -> bool:
    """It gives up a bonus once all who have it are found, and a hex that shows on no enemy."""
    casting = concentration(mind)
    if casting is None:
        return False
    change, view = casting.spell.change, mind.view
    if change is not None and change.conditions and casting.spell.hostile:
        shown = {*change.conditions, *(casting.spell.onset or change).conditions}
        return any(
            not foe.out and not shown.isdisjoint(foe.creature.conditions) for foe in view.foes
        )
    if change is None or change.conditions or casting.spell.hostile:
        return True
    return any(
        ally.hiding and not ally.exposed and view.holds(casting, ally) for ally in view.allies()
    )


def _rounds(contest: Contest, spell: Spell) -> i64:
    return min(_CHASE_LASTS if contest.chasing else _FIGHT_LASTS, spell.rounds)


def _gain(
    mind: Mind, contest: Contest, before: i64, spell: Spell, change: Change, foe: Fighter
) -> i64:
    """To take one out is nearly as good as to bring it down, for those who mean to do that."""
    changed = mind.view.changed(foe.creature, change)
    gain = (contest.balance_if(foe, changed) - before) * _rounds(contest, spell)
    return gain if changed.can_act or _runs(mind) else max(gain, foe.hp * _HELPLESS)


def _runs(mind: Mind) -> bool:
    return mind.view.intruding and not goals.must_fight(mind)


def _hex(
    mind: Mind, contest: Contest, before: i64, offers: Offers, number: i64, change: Change
) -> None:
    everyone = contest.ours + contest.bystanders + contest.theirs
    spell = mind.me.creature.magic.spells[number]
    gains = {
        each.index: _gain(mind, contest, before, spell, change, each)
        for each in contest.theirs
        if each.creature.can_act
    }
    for victim in contest.theirs[:_MOST_AIMED_AT]:
        for action in hexes.aims_at(mind, number, victim) if gains.get(victim.index, 0) > 0 else []:
            worth: i64 = 0
            for each, chance in hexes.chances(mind, action, everyone):
                worth += (
                    (-_FRIENDLY_FIRE if each.ours else gains.get(each.index, 0)) * chance // CERTAIN
                )
            offers.add(action, worth)


def _boon(
    mind: Mind, contest: Contest, before: i64, offers: Offers, number: i64, change: Change
) -> None:
    view, spell = mind.view, mind.me.creature.magic.spells[number]
    if contest.fleeing and reach_after(mind, number) < SQUARE:
        return  # they would know just where to strike
    for ally in contest.ours:
        action = Action(CAST, target=ally.index, item=number)
        if spell.aim not in (SELF, ALLY) or not ally.creature.can_act or view.refusal(action):
            continue
        changed = view.changed(ally.creature, change)
        if _runs(mind) and boons.exposure(mind, changed) > boons.exposure(mind, ally.creature):
            continue
        # What a runner carries with it serves all the way out.
        rounds = min(_ESCAPE_LASTS, spell.rounds) if contest.fleeing else _rounds(contest, spell)
        rounds = i64(1) if spell.ends_on & ITS_ATTACK and ally.attacks else rounds
        offers.add(action, (contest.balance_if(ally, changed) - before) * rounds)


def _veil(mind: Mind, contest: Contest, before: i64, offers: Offers, number: i64) -> None:
    me, spell = mind.me, mind.me.creature.magic.spells[number]
    for fighter in [*contest.ours[:1], *contest.theirs[:_MOST_AIMED_AT]]:
        action = Action(CAST, fighter.square, item=number)
        if not mind.view.refusal(action):
            area = area_of(mind.board, spell, me.slot_for(number, 0), fighter.square, me.scenery)
            gain = contest.balance(mind.board.veil(spell.veil, tuple(area))) - before
            offers.add(action, gain * min(_VEIL_HOLDS, spell.rounds))
