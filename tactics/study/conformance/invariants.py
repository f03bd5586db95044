"""What must be true of a battle between any two actions."""

from collections import Counter
from collections.abc import Iterator

from tactics.engine.battle import Battle
from tactics.engine.model.contact import ROUGH, SEEN, UNAWARE
from tactics.engine.model.effects import FIRST_CASTING
from tactics.engine.model.unit import Unit
from tactics.engine.model.vicinity import within_chain
from tactics.world.measure import NOWHERE
from tactics.world.veils import WARD

_SWEPT = 2_500  # squares; on a larger map, only those under a body are looked at


class BrokenInvariantError(Exception):
    """A state that no ruleset may leave a battle in."""


class Inspector:
    """Follows one battle, or its forks. It must be shown the start and the end of every turn."""

    def __init__(self) -> None:
        self._doors = b""

    def check(self, battle: Battle) -> None:
        for broken in self._broken(battle):
            raise BrokenInvariantError(broken)

    def _broken(self, battle: Battle) -> Iterator[str]:
        before, self._doors = self._doors, bytes(battle.scenery.closed)
        if battle.state.acting >= 0 and before != self._doors:
            actor = battle.units[battle.state.acting]
            if actor.creature.animal:
                yield f"{actor.name} is an animal, and has worked a door"
        for unit in battle.units:
            yield from _health(unit)
            yield from _slots(unit)
            if unit.active:
                yield from _place(battle, unit)
                yield from _hiding(battle, unit)
        yield from _floor(battle)
        yield from _castings(battle)
        yield from _effects(battle)
        yield from _lights(battle)


def _health(unit: Unit) -> Iterator[str]:
    if not 0 <= unit.hp <= unit.creature.hp or (unit.active and unit.hp == 0):
        yield f"{unit.name} is {'up' if unit.active else 'down'} with {unit.hp} hp"
    if unit.active and unit.turn.movement < 0:
        yield f"{unit.name} has less than no movement left"
    if unit.creature.animal and unit.loot:
        yield f"{unit.name} is an animal, and carries loot"


def _slots(unit: Unit) -> Iterator[str]:
    magic = unit.creature.magic
    once_each = {number: 1 for number, spell in enumerate(magic.spells) if spell.level}
    if Counter(unit.spent) - Counter(dict(enumerate(magic.slots, 1)) or once_each):
        yield f"{unit.name} has spent a slot that it did not have"


def _place(battle: Battle, unit: Unit) -> Iterator[str]:
    board, role = battle.board, unit.role
    if not 1 <= unit.span <= unit.creature.span:
        yield f"{unit.name} fills a space of side {unit.span}, which is not its size"
    room = board.room(unit.square, unit.span, battle.scenery)
    if not board.standable(unit.square) or room < unit.span:
        yield f"{unit.name} stands in a wall or a closed door"
    if role.chain >= 0 and not within_chain(board, role.start, role.chain, unit.square):
        yield f"{unit.name} is beyond its chain"


def _hiding(battle: Battle, unit: Unit) -> Iterator[str]:
    name, watchers = unit.name, battle.watchers(unit)
    if battle.rules.one_state and len({contact.hidden for contact in watchers}) > 1:
        yield f"{name} is hidden from only some enemies, though one_state is set"
    for contact in watchers:
        known, other = contact.known, contact.observer.name
        if contact.hidden and not unit.hiding:
            yield f"{name} is hidden from {other} without hiding"
        if contact.hidden and known.level == SEEN:
            yield f"{name} is both hidden from {other} and seen by it"
        if not UNAWARE <= known.level <= SEEN:
            yield f"{other}'s awareness of {name} is {known.level}, which is no level"
        astray = battle.board.apart(known.square, unit.square) > (known.level == ROUGH)
        if known.in_contact and (known.level < ROUGH or astray):
            yield f"{other} perceives {name} but does not know where it is"


def _floor(battle: Battle) -> Iterator[str]:
    board = battle.board
    filled: dict[int, int] = {}
    for unit in battle.units:
        for square in unit.body(board) if unit.active and not unit.unheeded else ():
            if (other := filled.setdefault(square, unit.index)) != unit.index:
                yield f"{unit.name} overlaps {battle.units[other].name} on {board.place(square)}"
    for square in range(board.size) if board.size <= _SWEPT else filled:
        if battle.occupant(square) != filled.get(square, -1):
            yield f"the floor's table is wrong about who is on {board.place(square)}"


def _castings(battle: Battle) -> Iterator[str]:
    now, castings = battle.state.round, battle.state.castings
    concentrating: set[int] = set()
    for casting in castings:
        caster, spell = battle.units[casting.caster], casting.spell
        if not now <= casting.until <= now + spell.rounds and not battle.over:
            yield f"{spell.name} outlasts its duration"
        if not spell.concentration:
            continue
        if caster.index in concentrating:
            yield f"{caster.name} concentrates on two spells"
        concentrating.add(caster.index)
        overcome = caster.creature.incapacitated and not caster.role.creature.incapacitated
        if overcome or not caster.hp:
            yield f"{caster.name} still concentrates, though it is out of action"
    veils = [each.veil for each in castings if each.veil and each.veil.kind != WARD]
    if Counter(veils) != Counter(battle.scenery.veils):
        yield "the fog, darkness and silence are not those of the spells at work"


def _effects(battle: Battle) -> Iterator[str]:
    spells = {casting.number: casting.spell for casting in battle.state.castings}
    if len(spells) < len(battle.state.castings):
        yield "two castings have one number"
    for unit in battle.units:
        for effect in (each for each in unit.effects if each.ends >= FIRST_CASTING):
            spell = spells.get(effect.ends)
            if spell is None or effect.change not in (spell.change, spell.onset):
                yield f"{unit.name} is under a spell that is not at work"


def _lights(battle: Battle) -> Iterator[str]:
    for unit in battle.units:
        if any(not unit.active or light.square != unit.square for light in unit.lights()):
            yield f"a light of {unit.name} burns where it is not"
        lit = unit.active and any(effect.change.dim_light for effect in unit.effects)
        if lit != (unit.glow is not None):
            yield f"{unit.name} {'lacks the light of its' if lit else 'has the light of no'} spell"
    burning = [torch for torch in battle.scenery.torches if torch.square != NOWHERE]
    if Counter(burning) != Counter(light for unit in battle.units for light in unit.lights()):
        yield "the lights on the map are not those that creatures have burning"
