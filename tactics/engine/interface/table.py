"""A battle as its rules see it."""

from typing import Final

from mypy_extensions import i64

from tactics.engine.dice.rolling import Dice
from tactics.engine.events.event import Event, Listener, Said, SaidOfRoll
from tactics.engine.events.rolls import D20
from tactics.engine.interface.floor import Floor
from tactics.engine.model.bodies import nearest
from tactics.engine.model.contact import Contact, Foe
from tactics.engine.model.seating import Seating
from tactics.engine.model.senses import Senses, hears
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.state import State
from tactics.engine.model.tally import Tally
from tactics.engine.model.tape import Tape
from tactics.engine.model.tidings import Notice, Rolled
from tactics.engine.model.unit import Unit


class Table(Floor):
    """`Battle` is the one kind there is. Users know this class by that name."""

    def __init__(
        self, senses: Senses, state: State, dice: Dice, side: i64, seating: Seating
    ) -> None:
        super().__init__(senses.board, state, seating)
        self.house: Final = senses.house
        self.senses: Final = senses
        self.state: Final = state
        self.dice = dice
        self.side: Final = side  # the objective's team, or -1
        self.tally = Tally(len(state.units))
        self.over = False
        self.narrating = False
        self.listener: Listener | None = None
        self.last_roll: D20 | None = None  # when narrating
        self.last_face: i64 = 0
        # Parts hear of these between actions and steps, when they can safely act on them.
        self.heeds_checks = False
        self.heeds_notices = False
        self.tidings: Final[list[Rolled | Notice]] = []

        self._seating: Final = seating
        self.guided: Final[list[Unit]] = []  # those who have just added a die to a check

        # Indexes into the state. A unit's two lists name its enemies in the same order.
        self.watching: Final[list[list[Contact]]] = [[] for _ in self.units]
        self.watched: Final[list[list[Contact]]] = [[] for _ in self.units]
        self.foes: Final[list[list[Foe]]] = [[] for _ in self.units]
        for contact in state.contacts:
            self.watching[contact.observer.index].append(contact)
            self.watched[contact.target.index].append(contact)
        self._seat_everyone()

    def exchange(self, tape: Tape) -> None:
        """All that the rest of the battle depends on, but for the dice and the agents."""
        if tape.playing:
            for unit in self.units:
                self.vacate(unit)
        self.state.exchange(tape)
        self.over = tape.keep(self.over)
        self.tally.outcome = tape.keep(self.tally.outcome)
        for unit in self.units:
            known = tape.keep(tuple([foe.index for foe in self.foes[unit.index]]))
            if tape.playing:
                self.foes[unit.index] = [self.contact_between(unit.index, n).known for n in known]
                if unit.active:
                    self._fill(unit, -1, unit.index)

    @property
    def round(self) -> i64:
        """What happens before the first turn counts toward the first."""
        return max(1, self.state.round)

    # Who perceives whom

    def is_intruder(self, unit: Unit) -> bool:
        """Of the objective's team or, with no objective, of the first."""
        return unit.team == max(0, self.side)

    def contact(self, observer: Unit, target: Unit) -> Contact:
        """What stands between two enemies."""
        return self.contact_between(observer.index, target.index)

    def contact_between(self, observer: i64, target: i64) -> Contact:
        return self.state.contacts[self._seating.pair(observer, target)]

    def link(self, observer: Unit, target: Unit) -> i64:
        return self.senses.links.between(observer.square, target.square, self.scenery)

    def sense(self, contact: Contact) -> Sensing:
        return self.sense_between(contact.observer, contact.target)

    def sense_between(self, observer: Unit, target: Unit) -> Sensing:
        return self.sense_along(self.link(observer, target), observer, target)

    def sense_along(self, link: i64, observer: Unit, target: Unit) -> Sensing:
        senses, still = self.senses, not target.stirred
        eyes, hider = observer.creature, target.creature
        if observer.span + target.span == 2:
            here, there = observer.square, target.square
            sensing = senses.given(link, eyes, here, hider, there, self.scenery, still)
        else:
            ours, theirs = observer.body(self.board), target.body(self.board)
            sensing = senses.of_bodies(eyes, ours, hider, theirs, self.scenery, still)
        if target.creature.naturally_stealthy:
            sensing.behind_creature = any(
                other is not observer
                and other.shields(self.board, observer.square, target, target.square)
                for other in self.units
            )
        return sensing

    def hears(self, listener: Unit, square: i64, feet: i64) -> bool:
        """Whether a sound on `square` that carries `feet` reaches the listener."""
        house = self.house
        if listener.creature.asleep and feet < house.din and house.sleepers_earshot:
            feet = min(feet, house.earshot)
        ear = nearest(self.board, listener.square, listener.span, square)
        return (
            listener.active
            and hears(listener.creature)
            and self.senses.carries(square, ear, feet, self.scenery)
        )

    def watchers(self, unit: Unit) -> list[Contact]:
        """Each standing enemy's contact with `unit`."""
        return [contact for contact in self.watched[unit.index] if contact.observer.active]

    def hidden_from(self, unit: Unit) -> list[Contact]:
        """The contacts of the standing enemies from whom `unit` is hidden."""
        return [c for c in self.watched[unit.index] if c.hidden and c.observer.active]

    def hiders(self, observer: Unit) -> list[Contact]:
        """The observer's contacts with the enemies who are hidden from it."""
        return [contact for contact in self.watching[observer.index] if contact.hidden]

    def is_hidden(self, unit: Unit) -> bool:
        """From every standing enemy."""
        for contact in self.watched[unit.index]:
            if contact.observer.active and not contact.hidden:
                return False
        return unit.hiding

    def concealed_from_all(self, unit: Unit) -> bool:
        """Whether it really meets the requirement for hiding against every standing enemy."""
        raise NotImplementedError

    # Hiding and finding

    def conceal(self, unit: Unit) -> None:
        """Hide `unit` from everyone, and forget their results. `watch` then sorts them out."""
        unit.hiding = True
        unit.exposed = False
        for contact in self.watched[unit.index]:
            contact.start_over(True)

    def unhide(self, unit: Unit, cause: str, knowingly: bool = True) -> None:
        """End its hiding from everyone. Unless `knowingly`, it still thinks itself hidden."""
        raise NotImplementedError

    def find(self, contact: Contact, cause: str) -> None:
        raise NotImplementedError

    def locate(self, contact: Contact, cause: str) -> None:
        """Give the observer the square of one who stays hidden. `watch` says for how long."""
        raise NotImplementedError

    def hint(self, contact: Contact) -> None:
        """Give the observer the target's `direction`."""
        raise NotImplementedError

    def raise_alarm(self, unit: Unit) -> None:
        """As if `unit` had rung a bell."""
        raise NotImplementedError

    def look_again(self, unit: Unit) -> None:
        """Recheck perception both ways between `unit` and its enemies."""
        raise NotImplementedError

    def look_again_at(self, contact: Contact) -> None:
        raise NotImplementedError

    def compare_passively(self, contact: Contact, score: i64) -> None:
        """Count it as a table would: once for each score against each hiding."""
        if contact.compared != score:
            contact.compared = score
            self.tally.comparisons += 1

    # Events. Build one only if `narrating`.

    def tell(self, event: Event) -> None:
        """What merely plays itself out after the end is left out of the narration."""
        if not (self.over and self.narrating):
            self.announce(event)

    def announce(self, event: Event) -> None:
        if self.listener is not None:
            self.listener(event)

    def traces(self, unit: Unit) -> bool:
        """Whether anyone listens for where it steps, stays hidden and falls."""
        return self.listener is not None and (self.narrating or unit.team == self.side)

    def roll_told(self) -> D20:
        """The last check."""
        assert self.last_roll is not None
        return self.last_roll

    @property
    def rolled(self) -> str:
        """The last check in words, when narrating."""
        return "" if self.last_roll is None else str(self.last_roll)

    def say(self, unit: Unit, text: str) -> None:
        if self.narrating:
            self.tell(Said(unit.index, text))

    def tell_roll(self, unit: Unit, text: str) -> None:
        if self.narrating:
            self.tell(SaidOfRoll(unit.index, text))
