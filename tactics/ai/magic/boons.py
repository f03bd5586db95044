"""What a spell on an ally is worth to a party that means to go unnoticed."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.intruder import teamwork
from tactics.ai.magic.offers import Offers
from tactics.ai.memory.mind import Mind
from tactics.ai.memory.slots import can_spare
from tactics.ai.planning.exposure import UNSENSED
from tactics.ai.planning.glimpses import Glimpses
from tactics.ai.planning.hiding import unmarked
from tactics.ai.planning.risk import risk_of
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.model.actions import ATTACK, CAST, Action
from tactics.engine.model.cast import Waypoint
from tactics.engine.model.change import Change
from tactics.engine.model.creature import STRANGER, Creature
from tactics.engine.model.spell import ALLY, ITS_ATTACK, ITS_CASTING, SELF, Spell
from tactics.engine.model.unit import Unit
from tactics.world.measure import FAR, FOOT, NOWHERE, SQUARE

_TORCHBEARER: Final = Creature("stranger", perception=2, bright_light=20, dim_light=40)
_PLACES: Final = 16  # on the way, at which it is met
_GAPS: Final = (3, 8)  # steps from each to the one who meets it
_LONGEST_WAY: Final = 400  # steps
_ROUND_TRIP: Final = 5  # rounds for each full move of the way in, at a sneak's pace and back
_MOST_TRIES: Final = 4  # to Hide, before a meeting
_EXPOSURES_KEPT: Final = 4096


def prize(mind: Mind) -> i64:
    """What the party is making for, or NOWHERE."""
    goal = mind.view.objective
    places = [*mind.view.loot(), goal.target_start, *goal.exits]
    return next((place for place in places if place != NOWHERE), NOWHERE)


def exposure(mind: Mind, creature: Creature, alone: bool = False) -> i64:
    """The mean chance that it is noticed when it is met on the party's way.

    For one who goes `alone` it is the mean risk: a sure finding bars its way, so weighs most.
    """
    view, goal = mind.view, prize(mind)
    known = view.routes.exposures
    key = (creature.serial, mind.me.index, goal, mind.me.barred, alone)
    if key not in known:
        if len(known) >= _EXPOSURES_KEPT:
            known.clear()
        known[key] = _exposure(mind, creature, goal, alone)
    return known[key]


def _exposure(mind: Mind, creature: Creature, goal: i64, alone: bool) -> i64:
    view, rules, start = mind.view, mind.view.rules, mind.me.role.start
    onward = [] if goal == NOWHERE else list(view.toward(goal).squares_after(start, _LONGEST_WAY))
    way, hider, scenery = [start, *onward], unmarked(view, creature), mind.board.scenery()
    glimpses, noticed, meetings = Glimpses(view.senses_now(), creature), i64(0), i64(0)
    for place in range(0, len(way), 1 + len(way) // _PLACES):
        for gap in _GAPS:
            here = way[place + gap] if place + gap < len(way) else way[max(0, place - gap)]
            for watcher in (STRANGER, _TORCHBEARER):
                number = glimpses.between(watcher, here, way[place], scenery)
                sensing, footing = glimpses.every[number].sensing, glimpses.every[number].footing
                fails = CERTAIN - rules.hide_chance(hider, watcher, UNSENSED, footing)
                holds = rules.hide_chance(hider, watcher, sensing, footing.after(2 * SQUARE))
                holds = min(CERTAIN, holds * _tries(fails) // CERTAIN)
                found = rules.search_chance(watcher, creature, sensing) * mind.weights.search_risk
                chance = CERTAIN - holds * (CERTAIN - found // 100) // CERTAIN
                noticed += risk_of(chance) if alone else chance
                meetings += 1
    return noticed // meetings


def _tries(fails: i64) -> i64:
    """The mean number of Hides, times CERTAIN: one that fails outright is tried again."""
    tries: i64 = 0
    for _ in range(_MOST_TRIES):
        tries = CERTAIN + tries * fails // CERTAIN
    return tries


def _gain(mind: Mind, ally: Unit, spell: Spell, change: Change) -> i64:
    """The one who goes for the loot meets twice as many."""
    if any(_ends(spell, stop) for stop in ally.role.plan):
        return 0
    if not ally.active or ally.unheeded or any(e.change.bit == change.bit for e in ally.effects):
        return 0
    one_goes = not mind.view.has_allies or len(mind.view.loot()) > 0
    alone = one_goes and ally is (teamwork.thief(mind) or mind.me)
    changed = mind.view.changed(ally.creature, change)
    gain = exposure(mind, ally.creature, alone) - exposure(mind, changed, alone)
    return 2 * gain if alone else gain


def _ends(spell: Spell, stop: Waypoint) -> bool:
    attacks, casts = spell.ends_on & ITS_ATTACK != 0, spell.ends_on & ITS_CASTING != 0
    return (attacks and stop.verb == ATTACK) or (casts and stop.verb == CAST)


def _outlasts_the_job(mind: Mind, spell: Spell) -> bool:
    """One that ends on the way may leave a sneak where it cannot hide. A mere bonus does not."""
    goal, change = prize(mind), spell.change
    if change is None or not change.conditions or goal == NOWHERE:
        return True
    length = mind.view.toward(goal).cost(mind.me.square) % FAR
    return spell.rounds > _ROUND_TRIP * (1 + length // max(SQUARE, mind.me.creature.speed * FOOT))


def offer(mind: Mind, offers: Offers, number: i64, within_reach: list[Unit]) -> None:
    me, spell = mind.me, mind.me.creature.magic.spells[number]
    change = spell.change
    if change is None or spell.aim not in (SELF, ALLY) or not _outlasts_the_job(mind, spell):
        return
    if spell.aim == SELF:
        party = [me, *mind.view.allies()]
        near = [u for u in party if mind.board.distance(me.square, u.square) <= spell.radius * FOOT]
        worth = sum([_gain(mind, ally, spell, change) for ally in near])
        offers.add(Action(CAST, item=number), worth if can_spare(mind, number, 0) else 0)
        return
    ranked = sorted(
        [(-int(_gain(mind, ally, spell, change)), int(ally.index)) for ally in within_reach]
    )
    for slot in range(spell.level, max(spell.level, i64(len(me.creature.magic.slots))) + 1):
        chosen = [
            each for each in ranked[: 1 + (slot - spell.level) * spell.more_targets] if each[0] < 0
        ]
        if chosen and me.slot_for(number, slot) == slot and can_spare(mind, number, slot):
            action = Action(CAST, target=chosen[0][1], item=number)
            action.slot, action.others = slot, tuple([index for _, index in chosen[1:]])
            offers.add(action, -sum([gain for gain, _ in chosen]))
