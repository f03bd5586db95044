"""What can be true after a scene's steps. `odds` reports these, and `[expect]` names them.

A fact is its keys in the output, such as ("awareness", "guard", "rogue", "seen"). To add a kind,
add a row to `KINDS` and to the table in docs/scenes.md.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from tactics.engine.battle import Battle
from tactics.engine.magic import castings
from tactics.engine.model.contact import AWARENESS_NAMES, SEEN
from tactics.engine.model.creature import CONDITIONS
from tactics.engine.model.tally import OUTCOME_NAMES
from tactics.engine.model.unit import Unit
from tactics.formats.building.stage import Stage
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, shown
from tactics.formats.parsing.schema import whole
from tactics.formats.parsing.values import Place, feet, place
from tactics.world.measure import COVER_NAMES, LIGHT_NAMES

Fact = tuple[str, ...]
# Gives one key its proper spelling, knowing the keys before it.
Key = Callable[[Stage, Fact, str, Where], str]
# Gives the keys of the facts that hold, knowing those of its kind that the scene expects.
Finder = Callable[[Stage, Battle, Collection[Fact]], Iterable[Fact]]

_PAIR_OF_NUMBERS = re.compile(r"\[? *(\d+) *, *(\d+) *\]?")
_DOOR_STATES = ("open", "closed", "locked")
_BELL_STATES = ("rung", "silent")
# Those that no stat block has.
_CIRCUMSTANCES: dict[str, Callable[[Battle, Unit], bool]] = {
    "prone": lambda _, unit: unit.prone,
    "squeezed": lambda _, unit: unit.span < unit.creature.span,
    "concentrating": lambda battle, unit: castings.concentration_of(battle, unit) is not None,
}


@dataclass(frozen=True)
class Kind:
    heading: str
    keys: dict[str, Key]
    find: Finder
    order: Sequence[str] = ()  # of the last key's values


def _unit(stage: Stage, before: Fact, written: str, where: Where) -> str:
    return stage.ids[stage.unit(written, where)]


def _enemy(stage: Stage, before: Fact, written: str, where: Where) -> str:
    return stage.ids[stage.enemy(written, stage.ids.index(before[-1]), where)]


def _ally(stage: Stage, before: Fact, written: str, where: Where) -> str:
    ally, unit, cast = stage.unit(written, where), stage.ids.index(before[-1]), stage.encounter.cast
    if ally == unit or cast[ally].team != cast[unit].team:
        where.refuse(f"{shown(written)} is not an ally of {shown(before[-1])}")
    return stage.ids[ally]


def _spell(stage: Stage, before: Fact, written: str, where: Where) -> str:
    known = sorted({spell.id for unit in stage.scenario.units for spell in unit.creature.spells})
    if not known:
        where.refuse("nobody in this scene has a spell")
    return where.choose(written, known, "spell")


def _condition(stage: Stage, before: Fact, written: str, where: Where) -> str:
    return where.choose(written, [*CONDITIONS, *_CIRCUMSTANCES], "condition")


def _slot_level(stage: Stage, before: Fact, written: str, where: Where) -> str:
    levels = len(stage.encounter.cast[stage.ids.index(before[-1])].creature.magic.slots)
    if not levels:
        where.refuse(f"{shown(before[-1])} has no slots")
    return str(whole(1, levels)(written, where))


def _slot_count(stage: Stage, before: Fact, written: str, where: Where) -> str:
    return str(whole(0, limits.SLOTS)(written, where))


def _place_in(written: str, where: Where) -> Place:
    pair = _PAIR_OF_NUMBERS.fullmatch(written)
    return place(pair.groups() if pair else written, where)


def _place(stage: Stage, before: Fact, written: str, where: Where) -> str:
    square = stage.chart.square(_place_in(written, where), where)
    if not stage.encounter.board.standable(square):
        where.refuse(f"{stage.chart.name(square)} {stage.chart.obstacle(square)}")
    return _name(stage, square)


def _door(stage: Stage, before: Fact, written: str, where: Where) -> str:
    door, *others = stage.chart.doors(_place_in(written, where), where)
    if others:
        where.refuse("several doors have this id. Name one by its square.")
    return stage.chart.door_name(door)


def _feet(stage: Stage, before: Fact, written: str, where: Where) -> str:
    return str(feet()(written, where))


def _outcome(stage: Stage, before: Fact, written: str, where: Where) -> str:
    if stage.scenario.objective is None:
        where.refuse("a scene without an [objective] has no outcome")
    return where.choose(written, OUTCOME_NAMES[:3], "outcome")  # steps never run out of time


def _level(names: Sequence[str]) -> Key:
    return lambda stage, before, written, where: where.choose(written, names, "level")


def _name(stage: Stage, square: int) -> str:
    y, x = divmod(square, stage.chart.width)
    return f"{x},{y}"


def _units_that(holds: Callable[[Battle, Unit], bool]) -> Finder:
    return lambda stage, battle, _: [
        (stage.ids[unit.index],) for unit in battle.units if holds(battle, unit)
    ]


def _is_hidden(battle: Battle, unit: Unit) -> bool:
    if battle.parts.hide_leaves_located:
        return unit.active and all(each.known.level < SEEN for each in battle.watchers(unit))
    return battle.is_hidden(unit)


def _on_the_map(battle: Battle) -> list[Unit]:
    """The fallen still lie there; those who took an exit do not."""
    return [unit for unit in battle.units if unit.active or unit.hp <= 0]


def _under(stage: Stage, battle: Battle, _: Collection[Fact]) -> Iterator[Fact]:
    for casting in battle.state.castings:
        number = battle.units[casting.caster].creature.magic.spells.index(casting.spell)
        name, veil = stage.scenario.units[casting.caster].creature.spells[number].id, casting.veil
        for unit in battle.units:
            inside = veil is not None and any(map(veil.holds, unit.body(battle.board)))
            if unit.active and (inside or castings.hold_on(unit, casting) is not None):
                yield stage.ids[unit.index], name


def _conditions(stage: Stage, battle: Battle, expected: Collection[Fact]) -> Iterator[Fact]:
    for name, condition in expected:
        unit, test = battle.units[stage.ids.index(name)], _CIRCUMSTANCES.get(condition)
        if unit.active and (test(battle, unit) if test else getattr(unit.creature, condition)):
            yield name, condition


def _slots(stage: Stage, battle: Battle, expected: Collection[Fact]) -> Iterator[Fact]:
    for name, level, left in expected:
        unit = battle.units[stage.ids.index(name)]
        if unit.creature.magic.slots[int(level) - 1] - unit.spent.count(int(level)) == int(left):
            yield name, level, left


def _signals(stage: Stage, battle: Battle, _: Collection[Fact]) -> Iterator[Fact]:
    for unit in battle.units:
        for ally in unit.signals:
            yield stage.ids[unit.index], stage.ids[ally]


def _awareness(stage: Stage, battle: Battle, _: Collection[Fact]) -> Iterator[Fact]:
    for c in battle.state.contacts:
        yield stage.ids[c.observer.index], stage.ids[c.target.index], AWARENESS_NAMES[c.known.level]


def _cover(stage: Stage, battle: Battle, _: Collection[Fact]) -> Iterator[Fact]:
    present = _on_the_map(battle)
    for observer in present:
        for target in present:
            if observer.team != target.team:
                cover = COVER_NAMES[battle.sense_between(observer, target).cover]
                yield stage.ids[observer.index], stage.ids[target.index], cover


def _light(stage: Stage, battle: Battle, _: Collection[Fact]) -> Iterator[Fact]:
    for unit in _on_the_map(battle):
        yield stage.ids[unit.index], LIGHT_NAMES[battle.board.light.at(unit.square, battle.scenery)]


def _at(stage: Stage, battle: Battle, _: Collection[Fact]) -> Iterator[Fact]:
    for unit in _on_the_map(battle):
        yield stage.ids[unit.index], _name(stage, unit.square)


def _near(stage: Stage, battle: Battle, expected: Collection[Fact]) -> Iterator[Fact]:
    squares = {stage.ids[unit.index]: unit.square for unit in _on_the_map(battle)}
    for unit, goal, most in expected:
        if unit in squares:
            x, y = map(int, goal.split(","))
            walk = battle.board.paths.walk_feet(squares[unit], y * stage.chart.width + x)
            if walk is not None and walk <= int(most):
                yield unit, goal, most


def _doors(stage: Stage, battle: Battle, expected: Collection[Fact]) -> Iterator[Fact]:
    for name in {fact[0] for fact in expected}:
        pair = _PAIR_OF_NUMBERS.fullmatch(name)
        (door,) = stage.chart.doors((int(pair[1]), int(pair[2])) if pair else name, Where(""))
        shut = "locked" if door in battle.state.locked else "closed"
        yield name, shut if battle.scenery.closed[door] else "open"


def _alarm(stage: Stage, battle: Battle, _: Collection[Fact]) -> Iterator[Fact]:
    if stage.encounter.has_alarm:
        yield ("rung" if battle.state.alarm else "silent",)


def _outcomes(stage: Stage, battle: Battle, _: Collection[Fact]) -> Iterator[Fact]:
    if stage.scenario.objective is not None:
        yield (OUTCOME_NAMES[battle.tally.outcome],)


_UNIT: dict[str, Key] = {"UNIT": _unit}
_PAIR: dict[str, Key] = {"OBSERVER": _unit, "ENEMY": _enemy}
KINDS = {
    "hidden": Kind("Hidden", _UNIT, _units_that(_is_hidden)),
    "hurt": Kind("Hurt", _UNIT, _units_that(lambda _, unit: unit.hp < unit.creature.hp)),
    "down": Kind("Down", _UNIT, _units_that(lambda _, unit: unit.hp <= 0)),
    "asleep": Kind("Asleep", _UNIT, _units_that(lambda _, u: u.active and u.creature.asleep)),
    "distracted": Kind(
        "Distracted", _UNIT, _units_that(lambda _, u: u.active and u.creature.distracted)
    ),
    "condition": Kind("Condition", _UNIT | {"CONDITION": _condition}, _conditions),
    "under": Kind("Under a spell", _UNIT | {"SPELL": _spell}, _under),
    "slots": Kind("Slots left", _UNIT | {"LEVEL": _slot_level, "COUNT": _slot_count}, _slots),
    "signal": Kind("Had a signal", _UNIT | {"ALLY": _ally}, _signals),
    "awareness": Kind(
        "Awareness", _PAIR | {"LEVEL": _level(AWARENESS_NAMES)}, _awareness, AWARENESS_NAMES[::-1]
    ),
    "cover": Kind("Cover", _PAIR | {"LEVEL": _level(COVER_NAMES)}, _cover, COVER_NAMES),
    "light": Kind("Light", _UNIT | {"LEVEL": _level(LIGHT_NAMES)}, _light, LIGHT_NAMES),
    "at": Kind("Square", _UNIT | {"PLACE": _place}, _at),
    "near": Kind("Within feet", _UNIT | {"PLACE": _place, "FEET": _feet}, _near),
    "door": Kind("Door", {"DOOR": _door, "STATE": _level(_DOOR_STATES)}, _doors, _DOOR_STATES),
    "alarm": Kind("Alarm", {"STATE": _level(_BELL_STATES)}, _alarm, _BELL_STATES),
    "outcome": Kind("Outcome", {"OUTCOME": _outcome}, _outcomes, OUTCOME_NAMES),
}


def spell(stage: Stage, name: str, written: Sequence[str], where: Where) -> Fact:
    """The fact of this kind that the keys mean."""
    keys = KINDS[name].keys
    if len(written) != len(keys):
        where.refuse(f"write {'.'.join([name, *keys])} = CHANCE")
    fact: Fact = (name,)
    for key, word in zip(keys.values(), written, strict=True):
        fact += (key(stage, fact, word, where),)
    return fact


def finder(stage: Stage, expected: Collection[Fact]) -> Callable[[Battle], list[Fact]]:
    asked = {name: {fact[1:] for fact in expected if fact[0] == name} for name in KINDS}
    return lambda battle: [
        (name, *keys)
        for name, kind in KINDS.items()
        for keys in kind.find(stage, battle, asked[name])
    ]
