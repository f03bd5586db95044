"""The list of verbs, and what is done round each of them."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from tactics.engine.actions.alarm import Ring
from tactics.engine.actions.attacking import MakeAttack
from tactics.engine.actions.casting import Cast
from tactics.engine.actions.doors import Force, Unlock, WorkDoor
from tactics.engine.actions.hiding import Hide, PointOut, Search
from tactics.engine.actions.knowledge import Knowledge
from tactics.engine.actions.lamps import WorkLamp
from tactics.engine.actions.leaving import Leave, Take
from tactics.engine.actions.looking import Inspect
from tactics.engine.actions.moving import Move, Pace, Sneak
from tactics.engine.actions.speaking import Signal, Speak, Throw, Wake
from tactics.engine.actions.verb import Verb, Wait
from tactics.engine.battlefield import Battlefield
from tactics.engine.interface.rules import Rules
from tactics.engine.model.actions import DASH, DISENGAGE, FREE, MOVE, RUN, STANDARD, Action
from tactics.engine.model.unit import Unit
from tactics.engine.perception import awareness
from tactics.world.measure import NOWHERE

# A verb's number is its place here, and is public. A new one goes last.
VERBS: Final = vec[Verb](
    [
        Move(),
        Pace("dash", DASH),
        Pace("run", RUN),
        Pace("disengage", DISENGAGE),
        Hide(),
        Search(),
        Inspect(),
        MakeAttack(),
        WorkDoor("open", close=False),
        WorkDoor("close", close=True),
        WorkLamp("douse", light=False),
        WorkLamp("light", light=True),
        Take(),
        Leave(),
        Speak("speak", planned=True),
        Speak("shout", shout=True),
        Verb("focus"),
        Speak("influence", cost=STANDARD),
        Verb("utilize"),
        Throw(),
        Unlock(),
        Force(),
        Ring(),
        Wake(),
        Wait(),
        Sneak(),
        PointOut(),
        Cast(),
        Signal(),
    ]
)
ACTION_NAMES: Final = tuple([verb.name for verb in VERBS])
PLAN_VERBS: Final = tuple([verb.name for verb in VERBS if verb.planned])


def refusal(known: Knowledge, action: Action) -> str:
    me = known.me
    if not 0 <= action.verb < len(VERBS) or not NOWHERE <= action.square < known.board.size:
        return "there is no such action or place"
    if not known.my_turn():
        return "it is out of the battle" if not me.active else "it is not its turn"
    verb = VERBS[action.verb]
    if me.surprised and not verb.effortless:
        return "it is surprised"
    if me.creature.asleep and not verb.effortless:
        return "it is asleep"
    if me.creature.incapacitated and not verb.effortless and action.verb != MOVE:
        return "it is incapacitated"
    if me.creature.animal and verb.handy:
        return "an animal cannot do that"
    if not me.turn.can_pay(verb.price(known.rules, me, action)):
        return "it has no action left for that"
    return verb.refusal(known, action)


def pay(rules: Rules, unit: Unit, action: Action) -> i64:
    """Gives what it cost."""
    verb = VERBS[action.verb]
    cost = verb.price(rules, unit, action)
    if cost != FREE:
        rules.combat_system.pay(unit.turn, action.verb, cost)
    elif verb.is_interaction(rules):
        unit.turn.interaction = False
    unit.turn.handled += i64(verb.is_interaction(rules))
    return cost


def _fits_in_a_move(rules: Rules, unit: Unit, verb: Verb) -> bool:
    """A free door does, and so does a Dash where movement is not bought a move at a time."""
    if verb.travels:
        return not rules.combat_system.buys_movement
    return unit.turn.interaction and verb.is_interaction(rules)


def perform(battle: Battlefield, unit: Unit, action: Action) -> None:
    """Resolve an action that is known to be legal."""
    rules, verb = battle.rules, VERBS[action.verb]
    if unit.turn.moving and action.verb != MOVE and not _fits_in_a_move(rules, unit, verb):
        battle.end_move(unit)
    rules.before_action(battle, unit, action.verb)
    cost = pay(rules, unit, action)
    verb.perform(battle, unit, action)
    if cost != FREE and unit.active and not battle.over:
        rules.after_action(battle, unit, action.verb)
    if not verb.travels:
        awareness.fall_still(battle, unit)
    battle.pass_on_tidings()
