"""The turn loop, and forks of it."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from tactics.engine import opening
from tactics.engine.actions import alarm, climbing
from tactics.engine.actions.casting import cast_beforehand
from tactics.engine.actions.initiative import roll_order
from tactics.engine.actions.looking import look_around, look_at_enemies
from tactics.engine.agent import Agent, TapedAgent
from tactics.engine.battlefield import Battlefield
from tactics.engine.copying import copies
from tactics.engine.dice.rolling import Dice
from tactics.engine.encounter import Encounter
from tactics.engine.events.event import Listener
from tactics.engine.events.narrator import Narrator
from tactics.engine.events.turns import RoundBegan, StayedHidden, TurnBegan
from tactics.engine.magic import castings
from tactics.engine.model.actions import NOBODY, Action
from tactics.engine.model.contact import LOCATED, Contact
from tactics.engine.model.spell import ITS_CHECK
from tactics.engine.model.tally import TIMEOUT, Tally
from tactics.engine.model.tape import Tape
from tactics.engine.model.turn import Turn
from tactics.engine.model.unit import Notes, Unit
from tactics.engine.perception import attention, awareness, hearsay
from tactics.engine.view import View


@final
class Battle(Battlefield):
    """A function of the encounter, the seed and the index."""

    def __init__(
        self,
        encounter: Encounter,
        seed: i64 = 0,
        index: i64 = 0,
        listener: Listener | None = None,
        dice: Dice | None = None,
    ) -> None:
        super().__init__(encounter, dice or Dice(seed, index, encounter.lucks))
        self.agents: Final = [
            None if role.agent is None else cast(Agent, role.agent()) for role in encounter.cast
        ]
        self._narrator: Final = None if listener is None else Narrator(listener)
        if self._narrator is not None:
            self.listener, self.narrating = self._narrator.tell, True

    def trace(self, listener: Listener) -> None:
        """In place of narration, tell only where the objective's team steps, hides and falls."""
        self.listener, self.narrating = listener, False

    def flush(self) -> None:
        """Sum up the move that is under way."""
        if self._narrator is not None:
            self._narrator.flush()

    # Forks

    def fork(self, dice: Dice | None = None) -> Battle:
        """A copy, between two actions, that goes on as this battle would, but for new `dice`.

        Raises ForkError if it has a user's agent, or notes that are not plain data.
        """
        return Snapshot(self).fork(dice or self.dice.copy())

    def exchange(self, tape: Tape) -> None:
        super().exchange(tape)
        self.scripted = tape.keep(self.scripted)
        for agent in self.agents:
            if isinstance(agent, TapedAgent):
                agent.exchange(tape)

    # The turn loop

    def run(self) -> Tally:
        self.begin()
        while not self.over:
            unit = self.next_turn()
            if unit is not None:
                self.play_turn(unit)
                self.end_turn()
        return self.tally

    def begin(self) -> None:
        """The free Hide, everyone's first look, and initiative."""
        opening.set_on_routes(self)
        opening.settle(self)
        for unit in self.units:
            if unit.creature.casts:
                self._prepare(unit)
        for unit in self.units:
            opening.hide(self, unit, self.agents[unit.index])
        awareness.refresh_all(self)
        self.pass_on_tidings()
        self.state.order = roll_order(self, [unit for unit in self.units if unit.active], [])
        self.state.position = len(self.units)

    def begin_scene(self) -> None:
        """Nobody is hidden, and turns are taken by `start_turn` in any order."""
        self.scripted = True
        opening.settle(self)
        self.state.round = 1
        awareness.refresh_all(self)
        self.pass_on_tidings()

    def _prepare(self, unit: Unit) -> None:
        agent = self.agents[unit.index]
        if isinstance(agent, TapedAgent) and self.house.opening_casts and unit.active:
            cantrips: set[int] = set()  # they take no slot, and one may end as it is cast
            while (action := agent.prepare(self.view(unit))) and action.item not in cantrips:
                cast_beforehand(self, unit, action)
                if not unit.creature.magic.spells[action.item].level:
                    cantrips.add(action.item)

    def next_turn(self) -> Unit | None:
        """Start the turn of the next creature that has one. None once the battle is over."""
        state = self.state
        while not self.over:
            state.position += 1
            if state.position >= len(state.order):
                if state.round >= self.encounter.max_rounds:
                    self.finish(TIMEOUT)
                    break
                self._next_round()
            unit = self.units[state.order[state.position]]
            if unit.active and not unit.surprised:
                self.start_turn(unit)
                return unit
            if len(self.state.castings) and unit.active:
                castings.start_turn(self, unit)
                castings.end_turn(self, unit)
            self._lose_turn(unit)
        return None

    def _lose_turn(self, unit: Unit) -> None:
        if unit.surprised and not self.combat.surprise_lasts_round:
            unit.surprised, unit.reaction = False, True

    def _next_round(self) -> None:
        self.state.round += 1
        self.state.position = 0
        self.state.surprise_round = False
        for unit in self.units:
            if unit.surprised:
                unit.surprised = False
                unit.reaction = True
        if self.narrating:
            self.announce(RoundBegan(NOBODY, self.state.round))
        if self.state.alarm:
            alarm.bring_reinforcements(self)
            self.pass_on_tidings()

    def start_turn(self, unit: Unit) -> None:
        state = self.state
        if self.scripted:
            if unit.index in state.order:
                self._next_round()
                state.order = ()
            state.order = (*state.order, unit.index)
        state.acting = unit.index
        if not unit.active:
            return
        if not unit.creature.asleep:
            self.tally.turns += 1
            self.tally.units[unit.index].turns += 1
        if self.narrating:
            self.announce(TurnBegan(unit.index))
        self.combat.renew_reactions(self, unit)
        self.combat.fill(unit.turn, unit.creature, state.surprise_round)
        unit.turn.interaction = self.combat.free_interaction
        unit.turn.hushed, unit.stirred = unit.stirred, False
        unit.running = False
        if len(state.castings):
            castings.start_turn(self, unit)
        if len(unit.effects):
            attention.start_turn(self, unit)
        look_around(self, unit)
        look_at_enemies(self, unit)
        self.rules.start_turn(self, unit)
        if unit.prone:
            climbing.stand_up(self, unit)
        self.pass_on_tidings()

    def play_turn(self, unit: Unit) -> None:
        agent = self.agents[unit.index]
        if agent is not None and unit.active and not unit.surprised and not unit.creature.asleep:
            agent.take_turn(self.view(unit))

    def end_turn(self) -> None:
        unit = self.units[self.state.acting]
        self.end_move(unit)
        if unit.active and not self.over:
            if self.scripted:
                self._lose_turn(unit)
            awareness.fall_still(self, unit)
            self.rules.end_turn(self, unit)
            if self.encounter.inattentive:
                attention.end_turn(self, unit)
            if len(self.state.castings):
                castings.end_turn(self, unit)
            hearsay.fade_hints(self, unit)
            self.pass_on_tidings()
            if unit.hiding and self.is_hidden(unit):
                self.tally.units[unit.index].turns_hidden += 1
                if self.traces(unit):
                    self.tell(StayedHidden(unit.index, unit.square))
        unit.startled = False
        unit.turn = Turn()
        self.state.acting = -1
        self.flush()

    def view(self, unit: Unit) -> View:
        view = View(self, unit)
        view.note_torches()
        return view

    # What the layers below ask of their battle

    def try_action(self, unit: Unit, action: Action) -> bool:
        return View(self, unit).attempt(action)

    def end_guidance(self, unit: Unit) -> None:
        castings.end_by(self, unit, ITS_CHECK)

    def unhide(self, unit: Unit, cause: str, knowingly: bool = True) -> None:
        awareness.unhide(self, unit, cause, knowingly)

    def find(self, contact: Contact, cause: str) -> None:
        awareness.find(self, contact, cause)

    def locate(self, contact: Contact, cause: str) -> None:
        awareness.learn(self, contact, LOCATED, cause)

    def hint(self, contact: Contact) -> None:
        hearsay.hint(self, contact)

    def raise_alarm(self, unit: Unit) -> None:
        alarm.raise_alarm(self, unit)

    def look_again(self, unit: Unit) -> None:
        awareness.refresh_around(self, unit, "")

    def look_again_at(self, contact: Contact) -> None:
        awareness.refresh(self, contact, "")


@final
class Snapshot:
    """A battle in little memory, to fork any number of times. The battle must not go on."""

    def __init__(self, battle: Battle) -> None:
        tape = Tape()
        battle.exchange(tape)
        self.state: Final = tape.values
        # The part of the state that `exchange` does not cover.
        self.users_objects: Final[list[object]] = [
            unit.notes for unit in battle.units if _is_users(unit.notes)
        ]
        self.users_objects.extend([agent for agent in battle.agents if _is_users(agent)])
        self._pieces: Final = _pieces(battle) if self.users_objects else []
        self._encounter: Final = battle.encounter
        self._tally: Final = battle.tally

    def fork(self, dice: Dice) -> Battle:
        twin = Battle(self._encounter, dice=dice)
        twin.exchange(Tape(self.state))
        counts = Tape()
        self._tally.exchange(counts)
        twin.tally.exchange(Tape(counts.values))
        if self.users_objects:
            _adopt(twin, copies(self.users_objects, zip(self._pieces, _pieces(twin), strict=True)))
        return twin


def _pieces(battle: Battle) -> list[object]:
    """What users' objects may refer to."""
    contacts = battle.state.contacts
    return [battle, *battle.units, *battle.foes, *contacts, *[each.known for each in contacts]]


def _adopt(battle: Battle, objects: list[object]) -> None:
    for unit in battle.units:
        if _is_users(unit.notes):
            unit.notes = cast(Notes, objects.pop(0))


def _is_users(held: object) -> bool:
    return held is not None and type(held) is not Notes and not isinstance(held, TapedAgent)
