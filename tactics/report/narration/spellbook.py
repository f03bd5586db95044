"""The spells of one battle, as its recording holds them. docs/reports.md lists the entries."""

from typing import Any

from tactics.engine.battle import Battle
from tactics.engine.events import magic
from tactics.engine.events.event import Event
from tactics.engine.magic.castings import hold_on
from tactics.engine.model.casting import Casting
from tactics.engine.model.spell import ENDING_NAMES
from tactics.engine.model.unit import Unit
from tactics.world.veils import VEIL_NAMES, Veil

_Bond = tuple[Casting, int, bool]  # with one whom it holds or, if true, with its caster


class Spellbook:
    """It numbers each casting for good, since the engine's numbers are used again."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._numbers: dict[Casting, int] = {}
        self._veils: dict[Veil, int] = {}
        self._casters: dict[Veil, int] = {}
        self._bonds: list[_Bond] = []  # as last read
        self._broken: list[_Bond] = []  # the latest to have gone

    def castings(self) -> list[dict[str, Any]]:
        return list(map(_described, self._numbers))

    def number(self) -> None:
        """Those at work. A creature may remember a veil long after it has gone."""
        for casting in self._battle.state.castings:
            number = self._numbers.setdefault(casting, len(self._numbers))
            if casting.veil is not None:
                self._veils[casting.veil] = number
                self._casters[casting.veil] = casting.caster

    def read(self) -> dict[str, Any]:
        """Nothing, where nobody has a spell."""
        units, at_work = self._battle.units, self._battle.state.castings
        if not any(unit.creature.casts for unit in units):
            return {}
        self.number()
        self._broken, self._bonds = self._just_broken(), self._bonds_now()
        state: dict[str, Any] = {"castings": [self._numbers[casting] for casting in at_work]}
        for unit in units:
            state[f"veils:{unit.index}"] = self._met_by(unit)
            state[f"spells:{unit.index}"] = [
                [self._numbers[casting], int(change is casting.spell.onset)]
                for casting in at_work
                if (change := hold_on(unit, casting)) is not None
            ]
            if unit.creature.casts:
                state[f"slots:{unit.index}"] = _left_to_cast(unit)
        return state

    def behind(self, event: Event) -> Casting | None:
        """The casting that an event tells of, which names only its spell."""
        at_work = self._battle.state.castings
        match event:
            case magic.TookHold():
                latest = self._battle.units[event.unit].effects[-1].ends
                found = [casting for casting in at_work if casting.number == latest]
            case magic.SpellEnded():
                found = [
                    c for c, *whose in self._just_broken() if whose == [event.unit, event.wholly]
                ]
            case magic.SaveRolled():
                found = [casting for casting in at_work if casting.spell.name == event.against]
            case magic.WardTripped():
                team = self._battle.units[event.unit].team
                found = [
                    casting
                    for casting in at_work
                    if casting.spell.name == event.spell
                    and self._battle.units[casting.caster].team != team
                ]
            case _:
                found = []
        return found[-1] if found else None

    def has_freed(self, casting: Casting, unit: int) -> bool:
        return (casting, unit, False) in self._just_broken()

    def _just_broken(self) -> list[_Bond]:
        """A move is summed up between a spell's end and its event, so it may have been read."""
        bonds = self._bonds_now()
        return [bond for bond in self._bonds if bond not in bonds] or self._broken

    def _bonds_now(self) -> list[_Bond]:
        units, at_work = self._battle.units, self._battle.state.castings
        holds = [(c, u.index, False) for c in at_work for u in units if hold_on(u, c) is not None]
        return [(casting, casting.caster, True) for casting in at_work] + holds

    def _met_by(self, unit: Unit) -> list[int]:
        """Its enemies' veils, as it last noticed them."""
        units, known = self._battle.units, unit.scenery.veils
        return [self._veils[veil] for veil in known if units[self._casters[veil]].team != unit.team]


def _described(casting: Casting) -> dict[str, Any]:
    spell, veil = casting.spell, casting.veil
    described = {
        "spell": spell.name,
        "caster": casting.caster,
        "until": casting.until,
        "concentration": spell.concentration,
        "ends_on": [name for bit, name in enumerate(ENDING_NAMES) if spell.ends_on >> bit & 1],
        "aura": spell.radius * spell.is_aura,
    }
    if veil is not None:
        described |= {"area": VEIL_NAMES[veil.kind], "squares": list(veil.squares)}
    return described


def _left_to_cast(unit: Unit) -> list[int] | list[str]:
    """Slots by level or, for one who has none, the spells that it has yet to cast."""
    known = unit.creature.magic
    if known.slots:
        return [most - unit.spent.count(level) for level, most in enumerate(known.slots, 1)]
    spells = enumerate(known.spells)
    return [spell.name for number, spell in spells if spell.level and number not in unit.spent]
