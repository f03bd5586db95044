"""The conditions that a script's entries can test, all worked out at once as bits."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.intruder import goals, teamwork
from tactics.ai.memory.mind import Mind
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.model.contact import LOCATED, SEEN
from tactics.world.measure import NOWHERE

CONDITIONS: Final = {
    "enemy-located": "It knows the square of an enemy",
    "enemy-in-sight": "It sees an enemy",
    "enemy-adjacent": "It knows of an enemy on a neighbouring square",
    "several-enemies": "It has placed, or been told of, two or more enemies who may still be up",
    "has-lead": "It has news of an enemy from the last `persistence` rounds",
    "must-fight": "The objective calls for attacking the enemy it would go for",
    "hunted": "An enemy has plainly noticed it in the last few rounds",
    "cornered": "It is hunted, and its way is barred or it is still found after two turns held up",
    "waiting": "It has made no progress for half its `patience`, or its next move is a gamble",
    "stuck": "The same for three times its `patience`, or its next move is sure to be noticed",
    "hidden": "It is hidden, as far as it can tell",
    "hurt": "Its hit points are under the share `hurt_below`",
    "losing": "It is hurt, hunted, empty-handed, and far nearer an exit than its goal",
    "ally-in-trouble": "An ally has just been attacked, or a spell has it helpless",
    "can-win": "Its side is found out, but with the allies at hand it outweighs the enemy",
    "has-loot": "It carries loot",
    "has-attacked": "It has attacked in this turn",
    "job-done": "All the loot is taken, and no ally has any still to get out",
}


def bits(names: tuple[str, ...]) -> i64:
    return sum([1 << list(CONDITIONS).index(name) for name in set(names)])


_LOCATED: Final = bits(("enemy-located",))
_IN_SIGHT: Final = bits(("enemy-in-sight",))
_ADJACENT: Final = bits(("enemy-adjacent",))
_SEVERAL: Final = bits(("several-enemies",))
_HAS_LEAD: Final = bits(("has-lead",))
_MUST_FIGHT: Final = bits(("must-fight",))
_HUNTED: Final = bits(("hunted",))
_CORNERED: Final = bits(("cornered",))
_STUCK: Final = bits(("stuck",))
_HIDDEN: Final = bits(("hidden",))
_HURT: Final = bits(("hurt",))
_WAITING: Final = bits(("waiting",))
_LOSING: Final = bits(("losing",))
_ALLY_IN_TROUBLE: Final = bits(("ally-in-trouble",))
_CAN_WIN: Final = bits(("can-win",))
_HAS_LOOT: Final = bits(("has-loot",))
_HAS_ATTACKED: Final = bits(("has-attacked",))
_JOB_DONE: Final = bits(("job-done",))


def holding(mind: Mind, asked: i64) -> i64:
    """The dearer conditions are worked out only if they are among those `asked`."""
    view, me, memory = mind.view, mind.me, mind.memory
    facts: i64 = 0
    known: i64 = 0
    for foe in view.foes:
        # A sign does not say who left it, so it may be of an enemy already counted.
        if foe.square != NOWHERE and not foe.sign and not foe.out:
            known += 1
        if foe.level >= LOCATED and not foe.out:
            facts |= _LOCATED | (_IN_SIGHT if foe.level == SEEN else i64(0))
            if asked & ~facts & _ADJACENT and view.apart(me.square, foe) <= 1:
                facts |= _ADJACENT
    facts |= _SEVERAL if known > 1 else i64(0)
    if mind.hunted():
        facts |= _HUNTED | (_CORNERED if mind.cornered() else i64(0))
    facts |= _HAS_LEAD if asked & _HAS_LEAD and mind.lead() is not None else i64(0)
    facts |= _MUST_FIGHT if asked & _MUST_FIGHT and goals.must_fight(mind) else i64(0)
    stuck = memory.blocked >= 3 * mind.weights.patience or mind.daunted >= 2 * CERTAIN
    facts |= _STUCK if stuck else i64(0)
    facts |= _HIDDEN if view.hidden() else i64(0)
    facts |= _HURT if mind.hurt() else i64(0)
    facts |= _WAITING if 2 * memory.blocked >= mind.weights.patience or mind.daunted else i64(0)
    if memory.fleeing or (facts & _HURT and facts & _HUNTED and goals.losing(mind)):
        facts |= _LOSING
    if asked & (_ALLY_IN_TROUBLE | _CAN_WIN) and teamwork.ally_in_trouble(mind):
        facts |= _ALLY_IN_TROUBLE
    if view.has_allies and view.intruding and facts & (_HUNTED | _ALLY_IN_TROUBLE):
        facts |= _CAN_WIN if teamwork.can_win(mind) else i64(0)
    facts |= _HAS_LOOT if me.loot else i64(0)
    facts |= _JOB_DONE if asked & _JOB_DONE and teamwork.job_done(mind) else i64(0)
    return facts | (_HAS_ATTACKED if mind.attacked else i64(0))
