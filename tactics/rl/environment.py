"""The turn loop, paused before each action of a learner."""

from collections.abc import Mapping, Sequence
from operator import index
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from tactics.engine.actions import verbs
from tactics.engine.battle import Battle
from tactics.engine.events.attacks import OutOfReach
from tactics.engine.events.event import Event
from tactics.engine.model.cast import FIGHT
from tactics.engine.model.tally import OUTCOME_NAMES, SUCCESS, TIMEOUT
from tactics.engine.model.unit import Unit
from tactics.engine.view import IllegalActionError
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.schema import whole
from tactics.formats.specs.rules import RulesSource
from tactics.formats.specs.scenario import Scenario
from tactics.formats.specs.script import AgentSource
from tactics.report.endings import last_line
from tactics.report.narration.lines import happenings
from tactics.rl import choices, observation
from tactics.rl.aiming import Chosen
from tactics.rl.layouts import LAYOUTS
from tactics.study.arguments import Source, one_variant
from tactics.study.defaults import SEED

# Speech is free, so only a limit ends every turn. Four moves' worth of steps come on top.
_ACTIONS_A_TURN = 16
_INDENTS = {"round": "", "end": "", "turn": "  "}


def env(
    scenario: Source,
    *,
    learners: str | Sequence[str] | None = None,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    render_mode: str | None = None,
    layout: int = 1,
) -> "Environment":
    """`learners` names units or teams: by default, the objective's team. Scripts play the others.

    `rules`, `agents` and `settings` are as for `tactics.run`. `layout` 2 has larger
    observations, which also hold magic, climbs and bodies. Raises InputError.
    """
    variant = one_variant(scenario, rules, agents, settings)
    return Environment(variant, learners, render_mode, layout)


class Environment(AECEnv):  # type: ignore[misc]
    """One step is one action within a turn. Make one with `env`."""

    # The number in the name is the version of the observations and actions.
    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": "tactics_v1",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        scenario: Scenario,
        learners: str | Sequence[str] | None,
        render_mode: str | None,
        layout: int,
    ) -> None:
        super().__init__()
        self._layout = LAYOUTS[whole(1, len(LAYOUTS))(layout, Where("layout")) - 1]
        self.metadata = self.metadata | {"name": self._layout.name}
        modes = self.metadata["render_modes"]
        self.render_mode = render_mode and Where("render_mode").choose(render_mode, modes, "mode")
        self._encounter = build_encounter(scenario)
        self._seats = self._seats_of(learners)
        self.possible_agents = list(self._seats)
        self.action_spaces = {name: spaces.Discrete(len(choices.ACTIONS)) for name in self._seats}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(-1, 1, (self._layout.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(choices.ACTIONS),), np.int8),
            )
            for name in self._seats
        }
        self._seed, self._number = SEED, -1
        self._events: list[Event] = []
        self._steps_left = 0
        self._chosen: Chosen | None = None  # by the selected agent, who has yet to aim it

    def _seats_of(self, learners: str | Sequence[str] | None) -> dict[str, int]:
        encounter, where = self._encounter, Where("learners")
        if learners is None:
            learners = encounter.objective.team
        names = [*encounter.teams, *(role.id for role in encounter.cast)]
        asked = [learners] if isinstance(learners, str) else learners
        chosen = {where.choose(name, names, "unit or team") for name in asked}
        if not chosen:
            where.refuse("name at least one unit or team")
        return {r.id: n for n, r in enumerate(encounter.cast) if chosen & {r.id, r.team}}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Battle 0 of `seed`, or with none the next battle. The option `battle` names another."""
        number = (options or {}).get("battle", self._number + 1 if seed is None else 0)
        number = whole(0, limits.SEED)(index(number), Where("battle"))
        if seed is not None:
            self._seed = whole(0, limits.SEED)(index(seed), Where("seed"))
        self._number = number
        self._events, self._chosen = [], None
        listener = self._events.append if self.render_mode else None
        self._battle = Battle(self._encounter, self._seed, number, listener)
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}
        # If the battle ends before any learner's turn, this one takes an idle step to hear of it.
        self.agent_selection = self.agents[0]
        self._battle.begin()
        self._play_scripts()

    def observe(self, agent: str) -> dict[str, Any]:
        view = self._battle.view(self._unit(agent))
        chosen, rounds = self._chosen if view.my_turn() else None, self._encounter.max_rounds
        return {
            "observation": observation.observe(view, rounds, self._layout, chosen),
            "action_mask": choices.mask(view, chosen),
        }

    def step(self, action: int | None) -> None:
        """An action outside the mask raises IllegalActionError, and changes nothing."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise IllegalActionError(f"{self.agent_selection} is still in play, and must act")
        battle, unit = self._battle, self._unit(self.agent_selection)
        ended = index(action) == choices.END_TURN
        if not ended:
            self._act(unit, index(action))
        self._steps_left -= 1
        if ended or not self._steps_left or not unit.active or unit.surprised or battle.over:
            self._chosen = None
            if battle.state.acting >= 0:
                battle.end_turn()
            self._play_scripts()
        if battle.over:
            self._settle()

    def render(self) -> str | None:
        """The narration since the last call. It tells everything, so it is not for learners."""
        if not self.render_mode:
            return None
        self._battle.flush()
        lines, ending = [], self._battle.tally.ending
        for each in happenings(self._encounter, self._events):
            ends = each.kind == "end"
            if text := last_line(each.text, self._encounter, ending) if ends else each.text:
                lines.append(f"{_INDENTS.get(each.kind, '    ')}{text}\n")
        self._events.clear()
        return "".join(lines)

    def close(self) -> None:
        self._events.clear()

    def _unit(self, agent: str) -> Unit:
        return self._battle.units[self._seats[agent]]

    def _act(self, unit: Unit, number: int) -> None:
        view = self._battle.view(unit)
        action = choices.offered(view, number, self._chosen)
        if action is None:
            raise IllegalActionError(f"action {number} is not in the mask of {unit.role.id}")
        if isinstance(action, Chosen):
            self._chosen = action
            return
        self._chosen = None
        if not view.attempt(action):
            # It aimed at an enemy placed only roughly, who is out of reach after all.
            verbs.pay(view.rules, unit, action)
            unit.turn.attacks = max(0, unit.turn.attacks - 1)
            self._battle.tell(OutOfReach(unit.index))

    def _play_scripts(self) -> None:
        """Up to the start of a learner's turn, or the end of the battle."""
        battle = self._battle
        while (unit := battle.next_turn()) is not None:
            if unit.role.id in self._seats and not battle.over:
                self.agent_selection = unit.role.id
                self._steps_left = _ACTIONS_A_TURN + 4 * unit.creature.speed // 5
                return
            battle.play_turn(unit)
            battle.end_turn()

    def _settle(self) -> None:
        """Those who fell or left earlier are paid now too: the result is their team's."""
        battle = self._battle
        outcome = battle.tally.outcome
        drawn = outcome == TIMEOUT and self._encounter.objective.kind == FIGHT
        for name in self.agents:
            won = (outcome == SUCCESS) == (self._unit(name).team == battle.side)
            self.rewards[name] = 0.0 if drawn else 1.0 if won else -1.0
            self.terminations[name] = True
            self.infos[name] = {
                "outcome": OUTCOME_NAMES[outcome],
                "rounds": battle.tally.rounds,
                "detected": battle.tally.first_detection > 0,
            }
        self._accumulate_rewards()
