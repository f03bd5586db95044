"""A battle as its rules see it."""

from typing import Final

from mypy_extensions import i16, i64

from tactics.engine.dice.rolling import Dice
from tactics.engine.events.event import Event, Listener, Said, SaidOfRoll
from tactics.engine.events.rolls import D20
from tactics.engine.model.bodies import closest, gap, nearest, squares_of
from tactics.engine.model.contact import Contact, Foe
from tactics.engine.model.seating import Seating
from tactics.engine.model.senses import Senses, hears
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.state import State
from tactics.engine.model.tally import Tally
from tactics.engine.model.tape import Tape
from tactics.engine.model.tidings import Notice, Rolled
from tactics.engine.model.unit import Unit
from tactics.engine.model.vicinity import at_hand
from tactics.world.measure import NOWHERE


class Table:
    """`Battle` is the one kind there is. Users know this class by that name."""

    def __init__(
        self, senses: Senses, state: State, dice: Dice, side: i64, seating: Seating
    ) -> None:
        self.board: Final = senses.board
        self.house: Final = senses.house
        self.senses: Final = senses
        self.state: Final = state
        self.units: Final = state.units
        self.scenery: Final = state.scenery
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
        self._floor: Final = seating.empty_floor[:]
        self.guided: Final[list[Unit]] = []  # those who have just added a die to a check
        for unit in self.units:
            if unit.active:
                self._fill(unit, -1, unit.index)
        for unit in self.units:
            if unit.active and unit.creature.span > 1:
                self.set_down(unit, unit.square)

        # Indexes into the state. A unit's two lists name its enemies in the same order.
        self.watching: Final[list[list[Contact]]] = [[] for _ in self.units]
        self.watched: Final[list[list[Contact]]] = [[] for _ in self.units]
        self.foes: Final[list[list[Foe]]] = [[] for _ in self.units]
        for contact in state.contacts:
            self.watching[contact.observer.index].append(contact)
            self.watched[contact.target.index].append(contact)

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

    # Squares

    def occupant(self, square: i64) -> i64:
        """The index of the creature there, or -1. One who is passing an ally does not count."""
        return i64(self._floor[square])

    def place(self, unit: Unit, square: i64) -> None:
        """A large one fills all that the walls let it."""
        self._put(unit, square, self.board.room(square, unit.creature.span, self.scenery))

    def set_down(self, unit: Unit, square: i64) -> None:
        """The same for one who has not walked there, and so is squeezed by creatures too."""
        span = self.board.room(square, unit.creature.span, self.scenery)
        while span > 1 and self.others_on(unit, square, span):
            span -= 1
        self._put(unit, square, span)

    def _put(self, unit: Unit, square: i64, span: i64) -> None:
        self.vacate(unit)
        unit.square, unit.span = square, span
        self._fill(unit, -1, unit.index)
        if unit.torch.square != NOWHERE:
            unit.torch.square = square
        if unit.glow is not None:
            unit.glow.square = square

    def vacate(self, unit: Unit) -> None:
        self._fill(unit, unit.index, -1)

    def _fill(self, unit: Unit, was: i64, now: i64) -> None:
        floor = self._floor
        for south in range(i64(0) if unit.unheeded else unit.span):
            first = unit.square + south * self.board.width
            for square in range(first, first + unit.span):
                if i64(floor[square]) == was:
                    floor[square] = i16(now)

    def others_on(self, unit: Unit, corner: i64, span: i64) -> list[Unit]:
        """Those who would be in its way there."""
        found = {self.occupant(each) for each in squares_of(self.board, corner, span)}
        others = [self.units[n] for n in sorted(found) if n >= 0 and n != unit.index]
        return [] if unit.unheeded else others

    def stands_alone(self, unit: Unit) -> bool:
        """Whether it is not in the middle of passing an ally."""
        if unit.span == 1:
            return self.occupant(unit.square) == unit.index or unit.unheeded
        return not self.others_on(unit, unit.square, unit.span)

    def apart(self, unit: Unit, other: Unit) -> i64:
        """In squares, by their nearest."""
        return gap(self.board, unit.square, unit.span, other.square, other.span)

    def in_touch(self, unit: Unit, other: Unit) -> bool:
        """Whether one could lay a hand on the other."""
        here, there = closest(self.board, unit.square, unit.span, other.square, other.span)
        return at_hand(self.board, here, there, self.scenery)

    def gather_lights(self) -> None:
        self.scenery.torches = [torch for unit in self.units for torch in unit.lights()]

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
