"""Battles of random legal actions, inspected after each action."""

from collections.abc import Hashable, Iterator
from random import Random

from tactics.engine.actions.verbs import ACTION_NAMES
from tactics.engine.battle import Battle
from tactics.engine.copying import ForkError
from tactics.engine.encounter import Encounter
from tactics.engine.events.event import Listener
from tactics.engine.model.actions import CAST, HIDE, Action
from tactics.engine.view import View
from tactics.study.conformance.invariants import Inspector
from tactics.study.conformance.random_actions import random_action
from tactics.study.exact.fingerprint import fingerprint

_TURNS = 32
_TRIES = 5  # actions offered in a turn


class RandomBattle:
    """A function of the encounter and `number`. `log` holds what has been done so far."""

    def __init__(self, encounter: Encounter, number: int, listener: Listener | None = None) -> None:
        self._encounter = encounter
        self._number = number
        self._listener = listener
        self._random = Random(number)
        self.log: list[str] = []

    def turns(self, forking: bool = False) -> Iterator[Hashable]:
        """Plays on, giving the state after each turn. If `forking`, each action is a new fork's."""
        return map(fingerprint, self.play(forking))

    def play(self, forking: bool = False) -> Iterator[Battle]:
        battle = Battle(self._encounter, 1, self._number, self._listener)
        inspector, first = Inspector(), battle.units[0]
        if battle.rules.opening_hide and first.active and first.role.agent is None:
            self.log.append(f"{first.name} takes the opening Hide")
            battle.rules.hide_at_start(battle, first)
        battle.begin()
        inspector.check(battle)
        for _ in range(_TURNS):
            self.log.append("the next turn starts")
            unit = battle.next_turn()
            if unit is None:
                return
            inspector.check(battle)
            for _ in range(_TRIES):
                if forking:
                    battle = _successor(battle)
                view = battle.view(battle.units[unit.index])
                action = random_action(self._random, view)
                self.log.append(_worded(view, action))
                if view.attempt(action):
                    inspector.check(battle)
                else:
                    self.log.pop()
            self.log.append(f"{unit.name} ends its turn")
            battle.end_turn()
            inspector.check(battle)
            yield battle


def _successor(battle: Battle) -> Battle:
    """A fork. The parent plays on a little, which shows whatever the two still share."""
    try:
        fork = battle.fork()
    except ForkError:  # exact odds then replay, which is only slower
        return battle
    battle.view(battle.units[battle.state.acting]).attempt(Action(HIDE))
    battle.end_turn()
    return fork


def _worded(view: View, action: Action) -> str:
    words = f"{view.me.name} on {view.board.place(view.me.square)}: {ACTION_NAMES[action.verb]}"
    if len(action.path):
        words += f" to {view.board.place(int(action.path[-1]))}"
    if action.verb == CAST and view.me.creature.casts:
        words += f" {view.me.creature.magic.spells[action.item].name}"
    return words
