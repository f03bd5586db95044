"""All that changes in a battle."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tactics.engine.model.casting import Casting
from tactics.engine.model.contact import Contact
from tactics.engine.model.tape import Tape
from tactics.engine.model.unit import Unit
from tactics.world.scenery import Scenery


@final
class Sign:
    """Something amiss. `item` is the number of the door or lamp."""

    def __init__(self, kind: i64, square: i64, item: i64, noticed_by: tuple[int, ...] = ()) -> None:
        self.kind: Final = kind
        self.square: Final = square
        self.item: Final = item
        self.noticed_by = noticed_by


@final
class State:
    def __init__(
        self,
        units: list[Unit],
        scenery: Scenery,
        loot: tuple[int, ...],
        marks: vec[i64],
        contact_marks: vec[i64],
    ) -> None:
        self.marks: Final = fresh(marks)  # what the ruleset's parts keep on the whole battle
        self.units: Final = units
        self.scenery: Final = scenery
        self.contacts: Final = [
            Contact(a, b, fresh(contact_marks)) for a in units for b in units if a.team != b.team
        ]
        self.round: i64 = 0
        self.order: tuple[int, ...] = ()  # initiative; in a scene, who has gone this round
        self.position: i64 = -1  # in `order`
        self.acting: i64 = -1  # whose turn is running
        self.fighting = False
        self.surprise_round = False  # in which a turn is one action
        self.loot = loot  # where each piece that nobody holds lies
        self.concealed: tuple[int, ...] = ()  # those pieces that have yet to be found
        self.loot_out: i64 = 0
        self.disturbed = False  # some door has been worked
        self.doused: tuple[int, ...] = ()  # lamps that have been touched
        self.locked: tuple[int, ...] = ()
        self.alarm: i64 = 0  # the round in which it was first rung
        self.ringer: i64 = -1
        self.signs: list[Sign] = []
        self.castings: tuple[Casting, ...] = ()
        self.kept_dice: tuple[int, ...] = ()  # in a scene, fixed for a check that is yet to come

    def exchange(self, tape: Tape) -> None:
        for unit in self.units:
            unit.exchange(tape)
        self._exchange_scenery(self.scenery, tape)
        for unit in self.units:
            self._exchange_scenery(unit.scenery, tape)
        for contact in self.contacts:
            contact.exchange(tape)
        signs = tape.keep(tuple([(s.kind, s.square, s.item, s.noticed_by) for s in self.signs]))
        if tape.playing:
            self.signs = [Sign(kind, square, item, by) for kind, square, item, by in signs]
        cast = [
            (c.number, c.spell, c.slot, c.caster, c.until, c.square, c.veil) for c in self.castings
        ]
        self.castings = tuple([Casting(*fields) for fields in tape.keep(tuple(cast))])
        tape.keep_numbers(self.marks)
        self.round = tape.keep(self.round)
        self.order = tape.keep(self.order)
        self.position = tape.keep(self.position)
        self.acting = tape.keep(self.acting)
        self.fighting = tape.keep(self.fighting)
        self.surprise_round = tape.keep(self.surprise_round)
        self.loot = tape.keep(self.loot)
        self.concealed = tape.keep(self.concealed)
        self.loot_out = tape.keep(self.loot_out)
        self.disturbed = tape.keep(self.disturbed)
        self.doused = tape.keep(self.doused)
        self.locked = tape.keep(self.locked)
        self.alarm = tape.keep(self.alarm)
        self.ringer = tape.keep(self.ringer)
        self.kept_dice = tape.keep(self.kept_dice)

    def _exchange_scenery(self, scenery: Scenery, tape: Tape) -> None:
        tape.keep_bytes(scenery.closed)
        tape.keep_bytes(scenery.lit)
        scenery.veils = tape.keep(scenery.veils)
        torches = [unit.torch for unit in self.units]
        torches += [unit.glow for unit in self.units if unit.glow is not None]
        lit = tape.keep(tuple([torches.index(torch) for torch in scenery.torches]))
        if tape.playing:
            scenery.torches = [torches[n] for n in lit]


def fresh(marks: vec[i64]) -> vec[i64]:
    """A copy, unless there is nothing in it to change."""
    return marks[:] if len(marks) else marks


def without(items: tuple[int, ...], item: int) -> tuple[int, ...]:
    place = items.index(item)
    return items[:place] + items[place + 1 :]
