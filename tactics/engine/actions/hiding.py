"""Hiding, searching and pointing out, which are the ruleset's to resolve."""

from typing import final

from mypy_extensions import i64

from tactics.engine.actions.knowledge import Knowledge
from tactics.engine.actions.verb import Verb
from tactics.engine.battlefield import Battlefield
from tactics.engine.interface.rules import Rules
from tactics.engine.model.actions import NOBODY, POINT_OUT, Action
from tactics.engine.model.contact import LOCATED, Foe
from tactics.engine.model.unit import Unit


@final
class Hide(Verb):
    def __init__(self) -> None:
        super().__init__("hide", planned=True)

    def cost(self, rules: Rules, unit: Unit) -> i64:
        return rules.combat_system.price(unit.turn, rules.hide_cost(unit.creature))

    def refusal(self, known: Knowledge, action: Action) -> str:
        return known.rules.hide_refusal(known)

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        battle.rules.hide(battle, unit)
        battle.look_again(unit)


@final
class Search(Verb):
    def __init__(self) -> None:
        super().__init__("search", planned=True)

    def cost(self, rules: Rules, unit: Unit) -> i64:
        return rules.search_cost()

    def refusal(self, known: Knowledge, action: Action) -> str:
        return known.rules.search_refusal(known)

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        battle.rules.search(battle, unit, action.target)
        unit.turn.searched = True


@final
class PointOut(Verb):
    """It names an enemy, or else takes the first that it has located."""

    def __init__(self) -> None:
        super().__init__("point-out")
        self.handy = True

    def refusal(self, known: Knowledge, action: Action) -> str:
        if POINT_OUT not in known.rules.hooks_of_parts.verbs:
            return "these rules have no Point Out"
        return "" if _pointed_at(known.foes, action) >= 0 else "it has located no such enemy"

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        target = _pointed_at(battle.foes[unit.index], action)
        if target >= 0:
            battle.parts.point_out(battle, unit, battle.units[target])


def _pointed_at(foes: list[Foe], action: Action) -> i64:
    for foe in foes:
        if foe.level >= LOCATED and not foe.out and action.target in (NOBODY, foe.index):
            return foe.index
    return NOBODY
