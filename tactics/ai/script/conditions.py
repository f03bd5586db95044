"""The conditions that a script's entries can test, all worked out at once as bits."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.intruder import goals, teamwork
from tactics.ai.memory.mind import Mind
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.model.contact import LOCATED, SEEN
from tactics.world.measure import NOWHERE

_LOCATED: Final = 1 << 0
_IN_SIGHT: Final = 1 << 1
_ADJACENT: Final = 1 << 2
_SEVERAL: Final = 1 << 3
_HAS_LEAD: Final = 1 << 4
_MUST_FIGHT: Final = 1 << 5
_HUNTED: Final = 1 << 6
_CORNERED: Final = 1 << 7
_WAITING: Final = 1 << 8
_STUCK: Final = 1 << 9
_HIDDEN: Final = 1 << 10
_HURT: Final = 1 << 11
_LOSING: Final = 1 << 12
_ALLY_IN_TROUBLE: Final = 1 << 13
_CAN_WIN: Final = 1 << 14
_HAS_LOOT: Final = 1 << 15
_HAS_ATTACKED: Final = 1 << 16
_JOB_DONE: Final = 1 << 17
# All that most guards ask.
_PLAIN: Final = _LOCATED | _IN_SIGHT | _ADJACENT | _SEVERAL | _HAS_LEAD | _HAS_ATTACKED

_CATALOGUE: Final = {
    "enemy-located": (_LOCATED, "It knows the square of an enemy"),
    "enemy-in-sight": (_IN_SIGHT, "It sees an enemy"),
    "enemy-adjacent": (_ADJACENT, "It knows of an enemy on a neighbouring square"),
    "several-enemies": (
        _SEVERAL,
        "It has placed, or been told of, two or more enemies who may still be up",
    ),
    "has-lead": (_HAS_LEAD, "It has news of an enemy from the last `persistence` rounds"),
    "must-fight": (_MUST_FIGHT, "The objective calls for attacking the enemy it would go for"),
    "hunted": (_HUNTED, "An enemy has plainly noticed it in the last few rounds"),
    "cornered": (
        _CORNERED,
        "It is hunted, and its way is barred or it is still found after two turns held up",
    ),
    "waiting": (
        _WAITING,
        "It has made no progress for half its `patience`, or its next move is a gamble",
    ),
    "stuck": (
        _STUCK,
        "The same for three times its `patience`, or its next move is sure to be noticed",
    ),
    "hidden": (_HIDDEN, "It is hidden, as far as it can tell"),
    "hurt": (_HURT, "Its hit points are under the share `hurt_below`"),
    "losing": (_LOSING, "It is hurt, hunted, empty-handed, and far nearer an exit than its goal"),
    "ally-in-trouble": (
        _ALLY_IN_TROUBLE,
        "An ally has just been attacked, or a spell has it helpless",
    ),
    "can-win": (
        _CAN_WIN,
        "Its side is found out, but with the allies at hand it outweighs the enemy",
    ),
    "has-loot": (_HAS_LOOT, "It carries loot"),
    "has-attacked": (_HAS_ATTACKED, "It has attacked in this turn"),
    "job-done": (_JOB_DONE, "All the loot is taken, and no ally has any still to get out"),
}
CONDITIONS: Final = {name: entry[1] for name, entry in _CATALOGUE.items()}


def bits(names: tuple[str, ...]) -> i64:
    return sum([_CATALOGUE[name][0] for name in set(names)])


def holding(mind: Mind, asked: i64) -> i64:
    """The dearer conditions are worked out only if they are among those `asked`."""
    view, me = mind.view, mind.me
    facts: i64 = 0
    known: i64 = 0
    for foe in view.foes:
        # A sign does not say who left it, so it may be of an enemy already counted.
        if foe.square != NOWHERE and not foe.sign and not foe.out:
            known += 1
        if foe.level >= LOCATED and not foe.out:
            facts |= _LOCATED | (i64(_IN_SIGHT) if foe.level == SEEN else i64(0))
            if asked & ~facts & _ADJACENT and view.apart(me.square, foe) <= 1:
                facts |= _ADJACENT
    facts |= i64(_SEVERAL) if known > 1 else i64(0)
    facts |= i64(_HAS_LEAD) if asked & _HAS_LEAD and mind.lead() is not None else i64(0)
    facts |= i64(_HAS_ATTACKED) if mind.attacked else i64(0)
    return facts | _of_itself(mind, asked) if asked & ~_PLAIN else facts


def _of_itself(mind: Mind, asked: i64) -> i64:
    view, me, memory = mind.view, mind.me, mind.memory
    facts: i64 = 0
    if mind.hunted():
        facts |= _HUNTED | (i64(_CORNERED) if mind.cornered() else i64(0))
    facts |= i64(_MUST_FIGHT) if asked & _MUST_FIGHT and goals.must_fight(mind) else i64(0)
    stuck = memory.blocked >= 3 * mind.weights.patience or mind.daunted >= 2 * CERTAIN
    facts |= i64(_STUCK) if stuck else i64(0)
    facts |= i64(_HIDDEN) if view.hidden() else i64(0)
    facts |= i64(_HURT) if mind.hurt() else i64(0)
    facts |= (
        i64(_WAITING) if 2 * memory.blocked >= mind.weights.patience or mind.daunted else i64(0)
    )
    if memory.fleeing or (facts & _HURT and facts & _HUNTED and goals.losing(mind)):
        facts |= _LOSING
    if asked & (_ALLY_IN_TROUBLE | _CAN_WIN) and teamwork.ally_in_trouble(mind):
        facts |= _ALLY_IN_TROUBLE
    if view.has_allies and view.intruding and facts & (_HUNTED | _ALLY_IN_TROUBLE):
        facts |= i64(_CAN_WIN) if teamwork.can_win(mind) else i64(0)
    facts |= i64(_HAS_LOOT) if me.loot else i64(0)
    facts |= i64(_JOB_DONE) if asked & _JOB_DONE and teamwork.job_done(mind) else i64(0)
    return facts
