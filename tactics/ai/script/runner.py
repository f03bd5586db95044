"""Agent scripts: priority lists of named behaviours, and the agent that plays one."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tactics.ai.intruder import goals, urgency
from tactics.ai.magic import preparing
from tactics.ai.memory.mind import AGAIN, DONE, Memory, Mind
from tactics.ai.navigation.rooms import round_of_rooms
from tactics.ai.script import behaviours, conditions
from tactics.ai.weights import Weights
from tactics.engine.agent import Agent, TapedAgent
from tactics.engine.model.actions import Action
from tactics.engine.model.cast import Role
from tactics.engine.model.routes import Routes
from tactics.engine.model.tape import Tape
from tactics.engine.view import View
from tactics.world.measure import FOOT

_MOST_PASSES: Final = 24
_FACT_BITS: Final = 26  # room for the conditions
_FACTS: Final = (1 << _FACT_BITS) - 1


@final
class Rule:
    """One entry: `do` is tried if all of `when` hold and none of `unless`."""

    def __init__(self, do: str, when: tuple[str, ...] = (), unless: tuple[str, ...] = ()) -> None:
        self.do: Final = do
        self.when: Final = conditions.bits(when)
        self.unless: Final = conditions.bits(unless)
        tests = self.unless << _FACT_BITS | self.when
        self.entry: Final[i64] = behaviours.number_of(do) << 2 * _FACT_BITS | tests


@final
class Script:
    def __init__(
        self, name: str, rules: list[Rule], weights: dict[str, float], sneaks: bool
    ) -> None:
        self.name: Final = name
        self.rules: Final = rules
        self.weights: Final = Weights(weights)
        self.sneaks: Final = sneaks
        self.tidy: Final = any(rule.do == "close-door" for rule in rules)
        self.casts: Final = any(rule.do == "cast" for rule in rules)
        # The entries as numbers, which are quicker to go down. Most creatures have no spells.
        self.entries: Final = vec[i64]([rule.entry for rule in rules])
        self.mundane: Final = vec[i64]([rule.entry for rule in rules if rule.do != "cast"])
        self.asked: i64 = 0  # the conditions that any entry tests
        for rule in rules:
            self.asked |= rule.when | rule.unless

    def agent(self) -> Agent:
        return ScriptedAgent(self)


@final
class ScriptedAgent(TapedAgent):
    """Tries the entries in order, and starts again from the top after each that acts."""

    def __init__(self, script: Script) -> None:
        self.script: Final = script
        self.memory: Final = Memory(script.tidy)

    def sneaks(self) -> bool:
        return self.script.sneaks

    def exchange(self, tape: Tape) -> None:
        self.memory.exchange(tape)

    def habits(self, routes: Routes, role: Role, barred: tuple[int, ...]) -> tuple[list[int], int]:
        idly = [r.do for r in self.script.rules if not r.when and r.do in ("patrol", "keep-post")]
        if idly[:1] != ["patrol"]:
            return [], 0
        pace = min(self.script.weights.pace, role.creature.speed * FOOT)
        return role.route or round_of_rooms(routes, role.start, barred), pace

    def prepare(self, view: View) -> Action | None:
        mind = Mind(view, self.script.weights, self.memory, self.script.sneaks)
        return preparing.next_spell(mind) if self.script.casts else None

    def take_turn(self, view: View) -> None:
        mind = Mind(view, self.script.weights, self.memory, self.script.sneaks)
        for _pass in range(i64(_MOST_PASSES)):
            mind.observe()
            mind.tracker = None
            if self._first_that_acts(mind) != AGAIN or not view.my_turn():
                break
        mind.observe()
        goals.note_progress(mind)
        urgency.note_turn(mind)

    def _first_that_acts(self, mind: Mind) -> i64:
        facts = conditions.holding(mind, self.script.asked)
        failed = facts << _FACT_BITS | ~facts & _FACTS
        entries = self.script.entries if mind.me.creature.casts else self.script.mundane
        for entry in entries:
            if not entry & failed:
                answer = behaviours.behave(entry >> 2 * _FACT_BITS, mind)
                if answer in (AGAIN, DONE):
                    return answer
                if not mind.me.active:  # it fell in the attempt
                    break
        return DONE
