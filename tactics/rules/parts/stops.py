"""For rules that judge a hider where it stops, and not on its way."""

from typing import Final, final

from tactics.engine.interface.table import Table
from tactics.engine.model.attack import Attack
from tactics.engine.model.options import Options
from tactics.engine.model.unit import Unit
from tactics.rules.parts.part import Part, Parts


@final
class Stops(Part):
    """Enemies look at a hider as its turn ends, and just before it attacks."""

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self.at_any_range = False
        self._judged: Final = parts.unit_mark("is being judged")

    def has_stopped(self, battle: Table, hider: Unit) -> bool:
        return battle.state.acting != hider.index or self.is_judged(hider)

    def is_judged(self, hider: Unit) -> bool:
        return hider.marks[self._judged] != 0

    def judge(self, battle: Table, hider: Unit) -> None:
        """Now, though it is the hider's turn."""
        if not hider.hiding:
            return
        hider.marks[self._judged] = 1
        if self.at_any_range:
            for contact in battle.watchers(hider):
                battle.look_again_at(contact)
        else:
            battle.look_again(hider)
        hider.marks[self._judged] = 0

    def before_attack(self, battle: Table, unit: Unit, attack: Attack) -> None:
        # A check that is made again before an attack calls for the judgement itself.
        if not unit.turn.struck and not self.parts.lists("turn-end-check"):
            self.judge(battle, unit)

    def after_turn(self, battle: Table, unit: Unit) -> None:
        self.judge(battle, unit)
