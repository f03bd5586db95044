"""A battle as perception and actions see it."""

from typing import Final

from mypy_extensions import i64

from tactics.engine.dice.rolling import Dice
from tactics.engine.encounter import Encounter
from tactics.engine.events.turns import Ended
from tactics.engine.interface.table import Table
from tactics.engine.model.actions import NOBODY, Action
from tactics.engine.model.effects import Effect
from tactics.engine.model.state import State, fresh
from tactics.engine.model.tidings import Notice
from tactics.engine.model.unit import Unit
from tactics.world.stride import end_of, hindered

_MOST_TIDINGS: Final = 64  # at one time, for each creature


class Battlefield(Table):
    """The table, with the encounter that it was set up from."""

    def __init__(self, encounter: Encounter, dice: Dice) -> None:
        super().__init__(
            encounter.senses, _opening_state(encounter), dice, encounter.side, encounter.seating
        )
        self.encounter: Final = encounter
        self.rules: Final = encounter.rules
        self.combat: Final = encounter.rules.combat_system
        self.parts: Final = encounter.rules.hooks_of_parts
        self.heeds_checks, self.heeds_notices = self.parts.heeds_checks, self.parts.heeds_notices
        self.in_a_burst = False  # whose victims all fall before the outcome is judged
        self.scripted = False  # steps replace initiative

    def end_move(self, unit: Unit) -> None:
        if unit.turn.moving:
            unit.turn.moving = False
            if unit.active and not self.over:
                self.parts.end_move(self, unit)
                self.pass_on_tidings()

    def pass_on_tidings(self) -> None:
        if len(self.guided) or len(self.tidings):  # apart, so that the usual case is inlined
            self._pass_on_tidings()

    def _pass_on_tidings(self) -> None:
        """What parts do on hearing them may add more, so a chain of those is cut short."""
        while len(self.guided):
            self.end_guidance(self.guided.pop())
        heard: i64 = 0
        while heard < len(self.tidings) and heard < _MOST_TIDINGS * len(self.units):
            tiding = self.tidings[heard]
            heard += 1
            if isinstance(tiding, Notice):
                self.parts.after_notice(self, tiding)
            else:
                self.parts.after_check(self, tiding)
        if heard:
            self.tidings.clear()

    def concealed_from_all(self, unit: Unit) -> bool:
        return all(
            not contact.observer.active or self.rules.conceals(self.sense(contact))
            for contact in self.watched[unit.index]
        )

    def felt(self, unit: Unit, stride: i64) -> i64:
        """The stride as it is for this mover, who may have to squeeze past an ally."""
        occupant = self.occupant(end_of(stride)) if self.combat.allies_hinder else i64(-1)
        if occupant < 0 or occupant == unit.index:
            return stride
        return hindered(stride) if self.units[occupant].team == unit.team else stride

    def affect(self, unit: Unit, effect: Effect) -> None:
        """Whoever calls this or `end_effects` has the others look again."""
        self._derive(unit, (*unit.effects, effect))

    def end_effects(self, unit: Unit, ending: i64) -> None:
        for effect in unit.effects:
            if effect.ends == ending:
                self._derive(unit, tuple([each for each in unit.effects if each.ends != ending]))
                return

    def _derive(self, unit: Unit, effects: tuple[Effect, ...]) -> None:
        unit.effects = effects
        unit.creature = self.encounter.stat_blocks.under(unit.role.creature, effects)

    def end_guidance(self, unit: Unit) -> None:
        """The spells that lasted until it added their die to a check."""
        raise NotImplementedError

    def try_action(self, unit: Unit, action: Action) -> bool:
        """Take an action on the way through another, if it is legal."""
        raise NotImplementedError

    def finish(self, outcome: i64) -> None:
        if self.over:
            return
        self.over = True
        fallen = standing = i64(0)
        for unit in self.units:
            if unit.team == self.side and unit.role.master < 0:
                fallen, standing = fallen + i64(unit.hp <= 0), standing + i64(unit.hp > 0)
        self.tally.note_outcome(outcome, fallen, standing)
        self.tally.rounds = self.state.round
        if self.narrating:
            self.announce(Ended(NOBODY, outcome, self.state.round))


def _opening_state(encounter: Encounter) -> State:
    board, goal, side = encounter.board, encounter.objective, encounter.side
    scenery = board.scenery()
    units: list[Unit] = []
    for number, role in enumerate(encounter.cast):
        team, notes = encounter.teams.index(role.team), encounter.rules.notes()
        unit = Unit(number, role, team, notes, fresh(encounter.unit_marks), board.scenery())
        units.append(unit)
        if unit.team == side or side < 0:
            unit.barred = encounter.secret_doors
        elif encounter.locked_doors:
            # Those who live there know the locks, and walk round the ones they cannot open.
            unit.known_locked = encounter.locked_doors
            unit.barred = tuple([door for door in unit.known_locked if door not in role.keys])
        if role.creature.animal:
            unit.barred = unit.shut_doors()
        unit.unheeded = role.master >= 0 and encounter.rules.house_options.familiars_ignored
        if role.creature.dim_light and unit.active:
            unit.torch.square = unit.square
            scenery.torches = [*scenery.torches, unit.torch]
    state = State(units, scenery, goal.loot, encounter.battle_marks, encounter.contact_marks)
    state.locked = encounter.locked_doors
    if goal.loot_dc:
        state.concealed = goal.loot
    return state
