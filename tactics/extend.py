"""All that a ruleset or an agent of your own may import. See docs/extending.md."""

from collections.abc import Iterable as _Iterable

from librt.vecs import vec as _vec
from mypy_extensions import i32 as _i32

from tactics.engine.agent import Agent
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.dice.rolling import ADVANTAGE, DISADVANTAGE, STRAIGHT
from tactics.engine.interface.hooks import Footing
from tactics.engine.interface.table import Table as Battle
from tactics.engine.model.actions import (
    ATTACK,
    CAST,
    CLOSE,
    DASH,
    DISENGAGE,
    DOUSE,
    FORCE,
    FREE,
    HIDE,
    INSPECT,
    LEAVE,
    LIGHT,
    MINOR,
    MOVE,
    MOVE_ACTION,
    OPEN,
    POINT_OUT,
    RING,
    RUN,
    SEARCH,
    SHOUT,
    SIGNAL,
    SNEAK,
    SPEAK,
    STANDARD,
    TAKE,
    THROW,
    UNLOCK,
    WAKE,
    Action,
)
from tactics.engine.model.actions import NOBODY as _NOBODY
from tactics.engine.model.actions import move_along as _move_along
from tactics.engine.model.attack import Attack
from tactics.engine.model.contact import (
    DIRECTION,
    LOCATED,
    ROUGH,
    SEEN,
    SUSPICIOUS,
    UNAWARE,
    Contact,
    Foe,
)
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import NO_RESULT, Notes, Unit
from tactics.engine.view import View
from tactics.formats.parsing.errors import fold as _fold
from tactics.rules.action_tags import ActionTags
from tactics.rules.adventure_song import AdventureSong
from tactics.rules.fifth_2014 import Fifth2014
from tactics.rules.fifth_2024 import Fifth2024
from tactics.rules.hide_move_silently import HideMoveSilently
from tactics.rules.listen_spot import ListenSpot
from tactics.rules.miss_chance import MissChance
from tactics.rules.parts.answers import NO_SENSE
from tactics.rules.parts.described import FreeCheck, SearchCheck
from tactics.rules.parts.described import Test as Check
from tactics.rules.parts.part import Part
from tactics.rules.pathfinder import Pathfinder2e
from tactics.rules.public_checks import perception, perception_reaches, stealth, stealth_reaches
from tactics.rules.ruleset import Ruleset
from tactics.world.measure import (
    BRIGHT,
    DARK,
    DIM,
    FOOT,
    HALF_COVER,
    HEAVILY_OBSCURED,
    LIGHTLY_OBSCURED,
    NO_COVER,
    THREE_QUARTERS_COVER,
    TOTAL_COVER,
    UNOBSCURED,
)
from tactics.world.measure import NOWHERE as _NOWHERE

__all__ = [
    "ADVANTAGE",
    "ATTACK",
    "BRIGHT",
    "CAST",
    "CERTAIN",
    "CLOSE",
    "DARK",
    "DASH",
    "DIM",
    "DIRECTION",
    "DISADVANTAGE",
    "DISENGAGE",
    "DOUSE",
    "FOOT",
    "FORCE",
    "FREE",
    "HALF_COVER",
    "HEAVILY_OBSCURED",
    "HIDE",
    "INSPECT",
    "LEAVE",
    "LIGHT",
    "LIGHTLY_OBSCURED",
    "LOCATED",
    "MINOR",
    "MOVE",
    "MOVE_ACTION",
    "NO_COVER",
    "NO_RESULT",
    "NO_SENSE",
    "OPEN",
    "POINT_OUT",
    "RING",
    "ROUGH",
    "RUN",
    "SEARCH",
    "SEEN",
    "SHOUT",
    "SIGNAL",
    "SNEAK",
    "SPEAK",
    "STANDARD",
    "STRAIGHT",
    "SUSPICIOUS",
    "TAKE",
    "THREE_QUARTERS_COVER",
    "THROW",
    "TOTAL_COVER",
    "UNAWARE",
    "UNLOCK",
    "UNOBSCURED",
    "WAKE",
    "Action",
    "ActionTags",
    "AdventureSong",
    "Agent",
    "Attack",
    "Battle",
    "Check",
    "Contact",
    "Creature",
    "Fifth2014",
    "Fifth2024",
    "Foe",
    "Footing",
    "FreeCheck",
    "HideMoveSilently",
    "ListenSpot",
    "MissChance",
    "Notes",
    "Options",
    "Part",
    "Pathfinder2e",
    "Ruleset",
    "SearchCheck",
    "Sensing",
    "Unit",
    "View",
    "cast",
    "move",
    "perception",
    "perception_reaches",
    "stealth",
    "stealth_reaches",
]


def move(squares: _Iterable[int]) -> Action:
    """A move through these squares, each beside the one before."""
    return _move_along(_vec[_i32](list(squares)))


def cast(
    creature: Creature,
    spell: str,
    square: int = _NOWHERE,
    target: int = _NOBODY,
    slot: int = 0,
    also: _Iterable[int] = (),
) -> Action:
    """A casting of the spell of that name. A view refuses it if the creature has no such spell."""
    names = [_fold(each.name) for each in creature.magic.spells]
    if _fold(spell) not in names:
        return Action(CAST, item=-1)
    number = names.index(_fold(spell))
    attacks = [attack.spell for attack in creature.attacks]
    verb, item = (ATTACK, attacks.index(number)) if number in attacks else (CAST, number)
    action = Action(verb, square, target, item)
    action.slot, action.others = slot, tuple(also)
    return action
