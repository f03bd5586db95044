"""Spells cast by a sneak who is unnoticed. Each is worth the risk that it takes off the way."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.intruder import journeys, lures, showing, tricks, watching
from tactics.ai.magic import boons, hexes
from tactics.ai.magic.contest import Fighter, ally_of, enemy_of
from tactics.ai.magic.offers import Offers, castable, concentration
from tactics.ai.memory.mind import Mind
from tactics.ai.planning.dangers import Dangers
from tactics.ai.planning.risk import NO_WAY, PERCENT, risk_of
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.interface.rules import whispers
from tactics.engine.magic.areas import area_of
from tactics.engine.model.actions import CAST, SPEAK, Action
from tactics.engine.model.change import Change
from tactics.engine.model.contact import LOCATED
from tactics.engine.model.creature import Creature
from tactics.engine.model.spell import NO_VEIL, Spell
from tactics.world.measure import NOTICE_SQUARES
from tactics.world.scenery import Scenery
from tactics.world.veils import SILENCE, WARD, Veil

_STRANGERS_HEAR: Final = 40 * PERCENT  # the risk of words, where it cannot know who is near
_VEILED_AT: Final = (3, 6, 10, 14)  # steps ahead on its way


def best_spell(mind: Mind) -> Action | None:
    me, offers = mind.me, Offers(tricks.A_STIR)
    for number in [] if lures.would_break_a_spell(mind) else castable(mind):
        spell = me.creature.magic.spells[number]
        change = spell.change
        if spell.concentration and concentration(mind) is not None:
            continue
        if change is not None and spell.hostile:
            _hex(mind, offers, number, change)
        elif change is not None and not mind.view.rules.house_options.opening_casts:
            _boon(mind, offers, number)
        elif spell.veil not in (NO_VEIL, WARD):
            _veil(mind, offers, number)
    return offers.best


def risk_of_casting(mind: Mind, spell: Spell, overcome: list[int]) -> i64:
    """That it is heard or seen at it by any but those `overcome`."""
    view, me, rules = mind.view, mind.me, mind.view.rules
    if whispers(rules, me.creature, spell):
        return 0
    risk: i64 = _STRANGERS_HEAR if spell.verbal and not view.objective.cased else 0
    watching.tracker_of(mind)
    for track in mind.memory.tracks if spell.verbal else []:
        for course in [] if track.index in overcome else track.now.courses:
            if view.senses.carries(
                me.square, course.walk.end, rules.house_options.speech, me.scenery
            ):
                return NO_WAY
    stays_hidden = rules.keeps_hiding(me.creature, CAST) and rules.keeps_hiding(me.creature, SPEAK)
    if not stays_hidden and not overcome:
        risk += Dangers(view, showing.standing(mind)).showing(me.square, True)
    return risk


def _way_risk(mind: Mind, posts: list[tuple[Creature, int]], scenery: Scenery) -> i64:
    prices = watching.prices_with(mind, posts, scenery)
    return tricks.from_here(mind, journeys.values(mind, prices, boons.prize(mind)))


def _boon(mind: Mind, offers: Offers, number: i64) -> None:
    """Where none is cast beforehand. Its worth is for one meeting, and there are several."""
    view, me, spell = mind.view, mind.me, mind.me.creature.magic.spells[number]
    own = Offers(0)
    boons.offer(mind, own, number, [me, *[a for a in view.allies() if view.can_touch(a)]])
    if own.best is not None and spell.level and not view.refusal(own.best):
        offers.add(own.best, 4 * own.worth - risk_of_casting(mind, spell, []))


def _hex(mind: Mind, offers: Offers, number: i64, change: Change) -> None:
    """On sentries, where that takes them out of the reckoning."""
    view, me, spell = mind.view, mind.me, mind.me.creature.magic.spells[number]
    posts = watching.posts(mind) if journeys.is_mapped(mind, boons.prize(mind)) else []
    everyone = [ally_of(unit) for unit in [me, *view.allies()] if unit.active]
    sentries: list[Fighter] = []
    for foe in view.foes:
        if foe.met and not foe.out and (foe.level >= LOCATED or foe.relayed >= view.round - 1):
            everyone.append(enemy_of(foe))
            posted = any(square == foe.square for _, square in posts)
            if posted and foe.creature.can_act and not view.changed(foe.creature, change).can_act:
                sentries.append(everyone[-1])
    as_things_are = _way_risk(mind, posts, me.scenery) if sentries else i64(0)
    for sentry in sentries:
        others = [post for post in posts if post[1] != sentry.square]
        gain = as_things_are - _way_risk(mind, others, me.scenery)
        # It will be awake again for the way back.
        gain = min(gain, 4 * CERTAIN) // 2
        for action in hexes.aims_at(mind, number, sentry) if gain > offers.worth else []:
            caught, all_fall = hexes.chances(mind, action, everyone), i64(CERTAIN)
            for each, chance in caught:
                all_fall = i64(0) if each.ours else min(all_fall, chance)
            overcome = [int(each.index) for each, _ in caught]
            if all_fall and sentry.index in overcome:
                risk = risk_of(CERTAIN - all_fall) + risk_of_casting(mind, spell, overcome)
                offers.add(action, gain - risk)


def _veil(mind: Mind, offers: Offers, number: i64) -> None:
    """Over its way past the sentries, where none of them would notice it."""
    me, spell, goal = mind.me, mind.me.creature.magic.spells[number], boons.prize(mind)
    posts = watching.posts(mind) if journeys.is_mapped(mind, goal) else []
    risk = risk_of_casting(mind, spell, []) if posts else i64(NO_WAY)
    unveiled = i64(0) if risk == NO_WAY else _way_risk(mind, posts, me.scenery)
    if unveiled - risk <= offers.worth:
        return
    way = mind.view.toward(goal).squares_after(me.square, _VEILED_AT[-1])
    for centre in dict.fromkeys([int(way[min(len(way), n) - 1]) for n in _VEILED_AT if len(way)]):
        action = Action(CAST, centre, item=number)
        if mind.view.refusal(action):
            continue
        area = area_of(mind.board, spell, me.slot_for(number, 0), centre, me.scenery)
        veil, veiled = mind.board.veil(spell.veil, tuple(area)), me.scenery.with_own_lamps()
        veiled.veils = (*veiled.veils, veil)
        if not any(_would_notice(mind, veil, creature, post) for creature, post in posts):
            offers.add(action, unveiled - _way_risk(mind, posts, veiled) - risk)


def _would_notice(mind: Mind, veil: Veil, sentry: Creature, post: i64) -> bool:
    return veil.holds(post) or (
        veil.kind != SILENCE
        and any(
            mind.board.apart(post, square) <= NOTICE_SQUARES
            and mind.view.sensing(sentry, post, mind.me.role.creature, square).sees()
            for square in veil.squares
        )
    )
