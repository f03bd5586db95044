"""Hiding and searching, which are the ruleset's to resolve."""

from typing import final

from mypy_extensions import i64

from tactics.engine.actions.knowledge import Knowledge
from tactics.engine.actions.verb import Verb
from tactics.engine.battlefield import Battlefield
from tactics.engine.interface.rules import Rules
from tactics.engine.model.actions import Action
from tactics.engine.model.unit import Unit


@final
class Hide(Verb):
    def __init__(self) -> None:
        super().__init__("hide", planned=True)

    def cost(self, rules: Rules, unit: Unit) -> i64:
        return rules.hide_cost(unit.creature)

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
