"""Forecasts that turn on a Stealth total. They are joint, as several parts may test one roll."""

from collections.abc import Callable

from librt.vecs import vec
from mypy_extensions import i64, u8

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.interface.checks import Check, stealth_check
from tactics.engine.model.cast import Role
from tactics.engine.model.creature import Creature
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import NO_RESULT, Notes, Unit
from tactics.rules.parts.answers import ANY_TOTAL
from tactics.rules.parts.part import Parts
from tactics.world.scenery import Scenery


def chance_of_enough(
    parts: Parts,
    check: Check,
    observer: Creature,
    sensing: Sensing,
    dc: i64 = ANY_TOTAL,
    staying: bool = True,
) -> i64:
    """That a Hide with this check meets `dc`, and that its total is not then found."""
    check, least = parts.total_from(check), dc
    if staying or parts.compares_on_the_way:
        least = max(least, parts.total_needed(observer, sensing))
    if not parts.rolls_against_totals:
        return i64(CERTAIN) if least == ANY_TOTAL else check.chance(least)
    chance: i64 = 0
    total, highest = max(least, check.lowest()), check.highest()
    while total <= highest:
        chance += check.exactly(total) * parts.total_holds(observer, sensing, total, staying)
        total = check.after(total)
    return chance // CERTAIN


def over_totals_left(
    parts: Parts,
    hider: Creature,
    observer: Creature,
    sensing: Sensing,
    chance: Callable[[int], int],
) -> i64:
    """The mean `chance` of the totals that one who is still hidden from the observer may have."""
    if parts.fixed_total(hider) != NO_RESULT:
        return chance(parts.fixed_total(hider))
    check = parts.total_from(_usual_stealth(parts, hider))
    least = max(parts.total_unfound(hider, observer, sensing), check.lowest())
    summed: i64 = 0
    possible: i64 = 0
    total, highest = least, check.highest()
    while total <= highest:
        weight = check.exactly(total) * parts.total_holds(observer, sensing, total, True) // 1000
        summed += weight * chance(total)
        possible += weight
        total = check.after(total)
    return summed // possible if possible else i64(0)


def chance_to_beat(
    parts: Parts,
    check: Check,
    lead: i64,
    hider: Creature,
    observer: Creature,
    sensing: Sensing,
    total: i64,
) -> i64:
    """That the observer's check leads by `lead` the hider's total, which may be NO_RESULT."""
    if total != NO_RESULT:
        return check.chance(total + lead)
    return over_totals_left(parts, hider, observer, sensing, lambda each: check.chance(each + lead))


def _usual_stealth(parts: Parts, hider: Creature) -> Check:
    """As a searcher takes it to have been: made standing still, on a quiet floor."""
    rules = parts.rules
    if not parts.modifies_stealth:
        return stealth_check(hider, False, rules.combat_system.conventions.advantage)
    marks, nothing = vec[i64]([0] * rules.marks_per_unit), Scenery(vec[u8](), vec[u8]())
    return parts.stealth(Unit(0, Role("", "", hider, 0), 0, Notes(), marks, nothing), False, 0)
