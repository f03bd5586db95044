"""A sneak that has been found: when it runs, by which way, and when it must turn and fight."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from tactics.ai.combat import weapons
from tactics.ai.intruder import creeping, pursuers, watching
from tactics.ai.intruder.escaping import Escape
from tactics.ai.intruder.pursuit import Leg
from tactics.ai.memory.mind import AGAIN, CORNERED, DONE, Mind
from tactics.ai.planning.plan import STOPS
from tactics.ai.planning.values import Values
from tactics.engine.model.actions import DISENGAGE, FREE, HIDE
from tactics.engine.model.contact import Foe
from tactics.world.field import Field
from tactics.world.measure import FOOT, SQUARE

_CLEAR: Final = 6 * SQUARE  # from where it was noticed, which is where they will look
_HORIZON: Final = 24  # steps of its way on which an enemy may still stand when it gets there
_AT_HAND: Final = 4  # steps within which one who stands there is fought
_ROOM_TO_RUN: Final = 3  # steps; one who can take more is not cornered
_ROUND_OF_FIGHTING: Final = 20 * SQUARE  # the detour that it is worth


def is_chased(mind: Mind) -> bool:
    """Hiding counts for nothing if it cannot get clear before a pursuer comes up."""
    view, me, memory = mind.view, mind.me, mind.memory
    if not mind.hunted() or not view.hidden():
        return mind.hunted()
    slips = mind.board.distance(me.square, memory.noticed_on) + view.quiet_reach(FREE)
    if slips >= _CLEAR or view.round - memory.noticed > 1:
        return False
    return any(
        foe.in_contact
        and view.toward(foe.square).cost(me.square) <= foe.creature.speed * FOOT + SQUARE
        for foe in view.foes
    )


def run(mind: Mind, goals: list[int], short: i64, leaves: bool, stealth: Values | None) -> i64:
    """To within `short` of the nearest goal or, with none, to safety. See Escape for `stealth`."""
    watching.tracker_of(mind)  # for when it has shaken them off
    leg = _leg(mind, goals, short, leaves) if goals else None
    escape = Escape(mind, leg, stealth)
    planned = escape.plan()
    mind.ran = mind.ran or len(planned.path) > _ROOM_TO_RUN
    if leg is not None and _may_turn(mind):
        stays = not len(planned.path) and planned.then == STOPS and leg.to_go(mind.me.square) > 0
        if _turns_on(mind, _blocker(mind, leg.way, _AT_HAND) or (_at_bay(mind) if stays else None)):
            return AGAIN  # while it still has an action to fight with
    if escape.disengages and mind.act(DISENGAGE):
        return AGAIN
    answer = creeping.carry_out(mind, planned, False)
    if answer == DONE and mind.view.cost(HIDE) == FREE:
        mind.act(HIDE)
    return answer


def turns_at_bay(mind: Mind) -> bool:
    """Count itself cornered, if an enemy has come up to it."""
    return _may_turn(mind) and _turns_on(mind, _at_bay(mind))


def _may_turn(mind: Mind) -> bool:
    return mind.barred_by is None and weapons.can_attack(mind)


def _turns_on(mind: Mind, foe: Foe | None) -> bool:
    mind.barred_by = foe
    if foe is not None:
        mind.memory.blocked = max(mind.memory.blocked, CORNERED)
    return foe is not None


def _leg(mind: Mind, goals: list[int], short: i64, leaves: bool) -> Leg:
    view, leg = mind.view, Leg(_way_past(mind, goals), short, leaves)
    if list(view.loot()) == goals and not view.concealed_loot() and view.objective.exits:
        leg.then = way_out = Leg(_way(mind, view.objective.exits, []), 0, True)
        leg.beyond = way_out.to_go(goals[0])
    return leg


def _at_bay(mind: Mind) -> Foe | None:
    """Staying put is a reason to fight only an enemy who has come up to it."""
    foe = mind.quarry()
    return foe if foe is not None and mind.view.apart(mind.me.square, foe) <= 2 else None


def _way_past(mind: Mind, goals: list[int]) -> Field:
    """Counting the fight with each enemy who stands on it."""
    plain = _way(mind, goals, [])
    if _blocker(mind, plain, _HORIZON) is None:
        return plain
    placed = [foe for foe in pursuers.nearest(mind) if mind.view.foe_on(foe.square)]
    return _way(mind, goals, sorted([(int(foe.square), _fight(mind, foe)) for foe in placed]))


def _way(mind: Mind, goals: list[int], fights: list[tuple[int, int]]) -> Field:
    view, barred = mind.view, mind.me.barred
    if len(goals) == 1 and not fights:
        return view.toward(goals[0])
    key = ("past", tuple(goals), barred, tuple(fights))
    way = view.routes.recall(key)
    if way is None:
        tolls = vec[i32]([0] * mind.board.size)
        for square, toll in fights:
            tolls[square] = i32(toll)
        way = view.routes.keep(key, mind.board.paths.custom(goals, tolls, barred))
    return way


def _fight(mind: Mind, foe: Foe) -> int:
    return pursuers.rounds_to_beat(mind, foe) * _ROUND_OF_FIGHTING


def _blocker(mind: Mind, way: Field, steps: i64) -> Foe | None:
    """The first enemy who stands on the next so many steps of the way."""
    for here in way.squares_after(mind.me.square, steps):
        for foe in mind.view.foes if mind.view.foe_on(here) else []:
            if foe.in_contact and mind.view.apart(here, foe) == 0:
                return foe
    return None
