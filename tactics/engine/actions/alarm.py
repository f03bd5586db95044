"""The bell, and those who come when it rings."""

from typing import final

from mypy_extensions import i64

from tactics.engine.actions.knowledge import Knowledge
from tactics.engine.actions.verb import Verb
from tactics.engine.battlefield import Battlefield
from tactics.engine.events.objects import AlarmRaised, BellRung
from tactics.engine.events.turns import Arrived
from tactics.engine.interface.rules import Rules
from tactics.engine.magic import auras, castings
from tactics.engine.model.actions import Action
from tactics.engine.model.bodies import gap
from tactics.engine.model.tally import DEFEAT
from tactics.engine.model.unit import Unit
from tactics.engine.model.vicinity import within_chain
from tactics.engine.perception import awareness, hearsay, voices
from tactics.world.measure import NOWHERE, WAYS
from tactics.world.veils import SILENCE, covers


@final
class Ring(Verb):
    """The whole map hears it, but for those in a silence or a spell's sleep."""

    def __init__(self) -> None:
        super().__init__("ring")
        self.loud = self.handy = True

    def is_interaction(self, rules: Rules) -> bool:
        return not rules.house_options.ring_costs_action

    def refusal(self, known: Knowledge, action: Action) -> str:
        bells = [bell for bell in known.bells if known.at_hand(bell)]
        if bells and all(known.is_hushed(bell) for bell in bells):
            return "the bell makes no sound"
        return "" if bells else "no bell is within reach"

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        bells = [
            b
            for b in battle.encounter.bells
            if gap(battle.board, unit.square, unit.span, b, 1) <= 1
        ]
        if all(covers(battle.scenery.veils, SILENCE, bell) for bell in bells):
            return
        if battle.narrating:
            battle.tell(BellRung(unit.index))
        _rouse_the_house(battle, unit)
        if unit.hiding:
            battle.rules.noise(battle, unit, battle.house.din)
        _judge(battle)


def raise_alarm(battle: Battlefield, unit: Unit) -> None:
    """By the rules' own doing, and so once at most."""
    if not battle.state.alarm and not battle.over:
        if battle.narrating:
            battle.tell(AlarmRaised(unit.index))
        _rouse_the_house(battle, unit)
        _judge(battle)


def _rouse_the_house(battle: Battlefield, unit: Unit) -> None:
    state = battle.state
    if not state.alarm:
        state.alarm, state.ringer = max(1, state.round), unit.index
    battle.tally.alarm = True
    for other in battle.units:
        deaf = other.creature.unconscious or covers(battle.scenery.veils, SILENCE, other.square)
        if other.active and other is not unit and not deaf:
            other.wary = other.wary or battle.combat.shouts_warn
            awareness.wake(battle, other)
            _hear_bell(battle, unit, other)


def _judge(battle: Battlefield) -> None:
    if battle.encounter.objective.fails_on_alarm:
        battle.finish(DEFEAT)


def _hear_bell(battle: Battlefield, ringer: Unit, listener: Unit) -> None:
    if battle.house.bell_tells:
        voices.tell(battle, ringer, listener)
    elif listener.team == ringer.team and not battle.foes[listener.index]:
        blamed = hearsay.suspect(battle, listener)
        if blamed is not None:
            hearsay.report(battle, blamed, NOWHERE, battle.state.round)


def bring_reinforcements(battle: Battlefield) -> None:
    """At the start of a round. One who finds no room waits for the next."""
    state = battle.state
    for unit in battle.units:
        if unit.awaited and state.round >= state.alarm + unit.role.arrives_after:
            square = _room_near(battle, unit.role.start)
            role = unit.role
            if square == NOWHERE or (
                role.chain >= 0 and not within_chain(battle.board, role.start, role.chain, square)
            ):
                continue
            for contact in battle.watching[unit.index]:
                # With one state, a hider who has been found without knowing it is found for all.
                hider = contact.target
                contact.hidden = battle.is_hidden(hider) if battle.rules.one_state else hider.hiding
            unit.awaited, unit.active, unit.wary = False, True, True
            battle.set_down(unit, square)
            if unit.role.creature.dim_light:
                unit.torch.square = square
                battle.scenery.torches = [*battle.scenery.torches, unit.torch]
            if len(state.castings):
                castings.rekindle(battle, unit)
                auras.after_moving(battle, unit, [])
            if not battle.scripted:
                last = battle.house.newcomers_last
                state.order = (*state.order, unit.index) if last else (unit.index, *state.order)
            if battle.narrating:
                battle.tell(Arrived(unit.index, square))
            _hear_bell(battle, battle.units[state.ringer], unit)
            awareness.refresh_all(battle)


def _room_near(battle: Battlefield, square: i64) -> i64:
    if battle.occupant(square) < 0:
        return square
    for way in range(i64(WAYS)):
        there = battle.board.neighbour(square, way)
        if (
            battle.board.ways(square) >> way & 1
            and battle.board.closed_door(square, way, battle.scenery) < 0
            and battle.occupant(there) < 0
        ):
            return there
    return NOWHERE
