"""Lighting and putting out a lamp or, with no square, the light that a creature carries."""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.actions.knowledge import Knowledge
from tactics.engine.actions.verb import A_SQUARE, Interaction
from tactics.engine.battlefield import Battlefield
from tactics.engine.events.objects import LampWorked
from tactics.engine.model.actions import Action
from tactics.engine.model.contact import DOUSED_LAMP, LIT_LAMP
from tactics.engine.model.unit import Unit
from tactics.engine.perception import awareness, signs
from tactics.world.measure import NOWHERE


@final
class WorkLamp(Interaction):
    def __init__(self, name: str, *, light: bool) -> None:
        super().__init__(name, A_SQUARE, planned=True)
        self._light: Final = light

    def refusal(self, known: Knowledge, action: Action) -> str:
        me, square = known.me, action.square
        if square == NOWHERE:
            if not me.torch.dim:
                return "it carries no light"
            lit = me.torch.square != NOWHERE
        else:
            if square not in known.board.lamp_squares or not known.at_hand(square):
                return "there is no lamp within reach"
            lit = me.scenery.lit[known.board.lamp_squares.index(square)] != 0
        if lit == self._light:
            return "it is already lit" if lit else "it is already out"
        return ""

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        square, light = action.square, self._light
        if square == NOWHERE:
            unit.torch.square = unit.square if light else i64(NOWHERE)
            battle.gather_lights()
        for lamp, place in enumerate(battle.board.lamp_squares):
            if place == square:
                if (battle.scenery.lit[lamp] != 0) != light:
                    signs.toggle(battle, unit, LIT_LAMP if light else DOUSED_LAMP, square, lamp)
                battle.scenery.lit[lamp] = 1 if light else 0
                unit.scenery.lit[lamp] = battle.scenery.lit[lamp]
                if lamp not in battle.state.doused:
                    battle.state.doused = (*battle.state.doused, lamp)
        if battle.narrating:
            battle.tell(LampWorked(unit.index, square, light))
        awareness.refresh_all(battle)
