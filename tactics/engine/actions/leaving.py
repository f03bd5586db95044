"""Taking the loot, and leaving the battle by an exit or by falling."""

from typing import final

from tactics.engine import objective
from tactics.engine.actions.knowledge import Knowledge
from tactics.engine.actions.verb import A_SQUARE, FreeVerb, Interaction
from tactics.engine.battlefield import Battlefield
from tactics.engine.events.attacks import Downed
from tactics.engine.events.objects import Left, LootTaken
from tactics.engine.magic import castings
from tactics.engine.model.actions import Action
from tactics.engine.model.contact import MISSING_LOOT
from tactics.engine.model.state import without
from tactics.engine.model.unit import Unit
from tactics.engine.perception import awareness, signs
from tactics.world.measure import NOWHERE


@final
class Take(Interaction):
    def __init__(self) -> None:
        super().__init__("take", A_SQUARE, planned=True)

    def refusal(self, known: Knowledge, action: Action) -> str:
        if action.square not in known.loot() or action.square in known.concealed_loot():
            return "it knows of no loot there"
        return "" if known.at_hand(action.square) else "the loot is out of reach"

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        square = action.square
        if square in battle.state.loot:
            battle.state.loot = without(battle.state.loot, square)
            unit.loot += 1
            if square in battle.encounter.objective.loot:
                signs.leave(battle, unit, MISSING_LOOT, square)
            if battle.narrating:
                battle.tell(LootTaken(unit.index))


@final
class Leave(FreeVerb):
    def __init__(self) -> None:
        super().__init__("leave")

    def refusal(self, known: Knowledge, action: Action) -> str:
        me, exits = known.me, known.objective.exits
        on_exit = me.square in exits or any(square in exits for square in me.body(known.board))
        return "" if on_exit else "it is not on an exit"

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        if battle.narrating:
            battle.tell(Left(unit.index, unit.loot))
        battle.state.loot_out += unit.loot
        _remove(battle, unit)


def drop(battle: Battlefield, unit: Unit) -> None:
    if battle.traces(unit):
        battle.tell(Downed(unit.index, unit.square))
    battle.tally.units[unit.index].downed = 1
    battle.state.loot += (unit.square,) * unit.loot
    _remove(battle, unit)


def _remove(battle: Battlefield, unit: Unit) -> None:
    battle.vacate(unit)
    unit.active = False
    unit.loot = 0
    awareness.withdraw(battle, unit)
    objective.judge(battle)
    if len(battle.state.castings):
        castings.after_leaving(battle, unit)
    if unit.torch.square != NOWHERE or battle.encounter.body_cover:
        unit.torch.square = NOWHERE
        awareness.refresh_all(battle)
