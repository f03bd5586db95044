"""Calling out, waking a sleeper, and making a noise somewhere else."""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.actions.knowledge import Knowledge
from tactics.engine.actions.verb import A_SQUARE, ANYTHING, FreeVerb, Verb
from tactics.engine.battlefield import Battlefield
from tactics.engine.events.objects import PebbleThrown
from tactics.engine.interface.rules import Rules
from tactics.engine.magic import castings
from tactics.engine.model.actions import FREE, Action
from tactics.engine.model.spell import SHAKING
from tactics.engine.model.unit import Unit
from tactics.engine.perception import awareness, signs, voices
from tactics.world.measure import FOOT, NOWHERE, TOTAL_COVER
from tactics.world.sight import cover_of


@final
class Speak(Verb):
    def __init__(
        self, name: str, *, shout: bool = False, cost: i64 = FREE, planned: bool = False
    ) -> None:
        super().__init__(name, planned=planned)
        self.loud = True
        self.handy = not shout  # an animal's shout is a bark
        self._shout: Final = shout
        self._cost: Final = cost

    def cost(self, rules: Rules, unit: Unit) -> i64:
        return self._cost

    def refusal(self, known: Knowledge, action: Action) -> str:
        return "it is silenced" if known.is_mute() else ""

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        voices.call_out(battle, unit, self._shout)


@final
class Wake(Verb):
    """Shake an ally awake, and whisper what it knows."""

    def __init__(self) -> None:
        super().__init__("wake", A_SQUARE)
        self.handy = True

    def refusal(self, known: Knowledge, action: Action) -> str:
        for ally in known.allies():
            there = ally.active and action.square in ally.body(known.board)
            if there and not ally.creature.can_act:
                return "" if known.can_touch(ally) else "the sleeper is out of reach"
        return "no ally sleeps there"

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        for ally in battle.units:
            if ally.team == unit.team and ally.active and action.square in ally.body(battle.board):
                castings.end_by(battle, ally, SHAKING)
                awareness.wake(battle, ally)
                voices.tell(battle, unit, ally)


@final
class Signal(FreeVerb):
    """A bird's call, or the like, that was agreed beforehand."""

    def __init__(self) -> None:
        super().__init__("signal", planned=True)

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        voices.signal(battle, unit)


@final
class Throw(Verb):
    """A pebble."""

    def __init__(self) -> None:
        super().__init__("throw", ANYTHING, planned=True)
        self.handy = True

    def refusal(self, known: Knowledge, action: Action) -> str:
        me, board, square = known.me, known.board, action.square
        feet = known.rules.house_options.throw_range
        if not feet:
            return "these rules have no pebbles"
        if square == NOWHERE or not board.standable(square):
            return "a pebble must land on the floor"
        if known.distance_to(square) > feet * FOOT:
            return "that is farther than it can throw"
        blocked = cover_of(board.sight.between(me.square, square, me.scenery)) == TOTAL_COVER
        return "something is in the way" if blocked else ""

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        if battle.narrating:
            battle.tell(PebbleThrown(unit.index, action.square))
        signs.clatter(battle, unit, action.square, battle.house.speech)
