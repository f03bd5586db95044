"""Spell files: a few general effects, and what differs in SRD 5.2."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from tactics.engine.model import spell as spells
from tactics.engine.model.attack import Attack
from tactics.engine.model.change import Change
from tactics.engine.model.creature import CONDITIONS, TAGS, TRAITS
from tactics.engine.model.roll import NO_ROLL, Roll
from tactics.engine.model.spell import ABILITIES, AIM_NAMES, ENDING_NAMES, TIME_NAMES, Spell
from tactics.formats.parsing import limits, versions
from tactics.formats.parsing.bundled import bundled, locate
from tactics.formats.parsing.errors import Where, fold, shown
from tactics.formats.parsing.reading import read_toml
from tactics.formats.parsing.schema import (
    Reader,
    convert,
    entries,
    flag,
    label,
    list_of,
    one_of,
    readers,
    revise,
    struct_of,
    text,
    whole,
)
from tactics.formats.parsing.values import NO_DICE, Dice, dice, feet, light_source, modifier
from tactics.formats.specs.spell_keys import check_keys
from tactics.world.veils import VEIL_NAMES

_ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_RANGES = {"self": 0, "touch": 5}
_CANTRIP_GROWS_AT = (5, 11, 17)  # caster levels
# These are settled as a battle is set up.
_FIXED_TRAITS = ("flying", "animal", "spare-torch", "naturally-stealthy")

ability = one_of(ABILITIES, "ability")
_Feet = Annotated[int, feet()]


def _duration(value: Any, where: Where) -> int:
    """In rounds."""
    written = fold(str(value)).replace("-", " ").removeprefix("up to ")
    if written == "instantaneous":
        return 0
    if written.startswith("concentration"):
        where.refuse('takes only the time, as in "1 minute". Add concentration = true.')
    match = re.fullmatch(r"(\d{1,6}) ?(?:(round|minute|hour|day)s?)?", written)
    if not match:
        where.refuse(f'must be rounds, or a time such as "10 minutes", not {shown(value)}')
    return int(match[1]) * _ROUNDS_IN[match[2] or "round"]


def _range(value: Any, where: Where) -> int:
    if isinstance(value, str) and fold(value) in _RANGES:
        return _RANGES[fold(value)]
    return _squares(limits.FEET)(value, where)


def _squares(most: int) -> Reader[int]:
    def read(value: Any, where: Where) -> int:
        distance = feet(most)(value, where)
        if 0 < distance < 5:
            where.refuse(f"is in feet, and {distance} is less than a square, which is 5")
        return distance

    return read


def _time(value: Any, where: Where) -> str:
    """Also as the SRD prints it: "1 bonus action", or "10 minutes"."""
    written = fold(label(value, where)).removeprefix("1-")
    lengthy = re.fullmatch(r"(?:\d+-)?(?:minute|hour)s?", written)
    return "minutes" if lengthy else where.choose(written, TIME_NAMES, "casting time")


def _condition(value: Any, where: Where) -> str:
    name = one_of(CONDITIONS, "condition")(value, where)
    if name == "asleep":
        where.refuse('a spell\'s sleep is "unconscious", with ends_on = ["damage", "shaking"]')
    return name


def _trait(value: Any, where: Where) -> str:
    name = one_of(TRAITS, "trait")(value, where)
    if name in _FIXED_TRAITS:
        where.refuse(f"no spell can give {shown(name)}. Put it among the creature's own traits.")
    return name


def _pool(value: Any, where: Where) -> Dice:
    pool = dice(value, where)
    if pool != NO_DICE and not pool[0]:
        where.refuse(f'must be dice such as "5d8", not {shown(value)}')
    return pool


def _level(value: Any, where: Where) -> int:
    return 0 if isinstance(value, str) and fold(value) == "cantrip" else whole(0, 9)(value, where)


class SensesSpec(Struct, frozen=True):
    darkvision: _Feet = 0
    blindsight: _Feet = 0
    tremorsense: _Feet = 0
    truesight: _Feet = 0
    devils_sight: _Feet = 0


class _Gift(Struct, frozen=True):
    conditions: Annotated[tuple[str, ...], list_of(_condition)] = ()
    traits: Annotated[tuple[str, ...], list_of(_trait)] = ()
    senses: Annotated[SensesSpec, struct_of(SensesSpec)] = SensesSpec()
    stealth: Annotated[int, modifier] = 0
    perception: Annotated[int, modifier] = 0
    bonus_die: Annotated[Dice, dice] = NO_DICE
    stealth_die: Annotated[Dice, dice] = NO_DICE
    light: Annotated[tuple[int, int], light_source] = (0, 0)

    def build(self) -> Change | None:
        if self == _Gift():
            return None
        bright, dim = self.light
        return Change(
            self.conditions,
            traits=self.traits,
            senses={sense: radius for sense, radius in asdict(self.senses).items() if radius},
            stealth=self.stealth,
            perception=self.perception,
            bonus_die=_roll(self.bonus_die),
            stealth_die=_roll(self.stealth_die),
            bright_light=bright or -1,  # or the bearer's own square would be bright
            dim_light=dim,
        )


def _roll(written: Dice) -> Roll:
    return NO_ROLL if written == NO_DICE else Roll(*written)


class _PerSlot(Struct, frozen=True):
    targets: Annotated[int, whole(0, limits.UNITS)] = 0
    radius: Annotated[int, feet(limits.SPELL_RADIUS // 10)] = 0
    dice: Annotated[int, whole(0, limits.DICE // 10)] = 0


class SpellSpec(Struct, frozen=True):
    name: Annotated[str, label]
    level: Annotated[int, _level]
    target: Annotated[str, one_of(AIM_NAMES, "target")]
    id: str = ""  # its file's name
    description: Annotated[str, text] = ""
    time: Annotated[str, _time] = "action"
    range: Annotated[int, _range] = 0
    radius: Annotated[int, _squares(limits.SPELL_RADIUS)] = 0
    cube: Annotated[int, _squares(limits.SPELL_RADIUS)] = 0
    duration: Annotated[int, _duration] = 0
    concentration: Annotated[bool, flag] = False
    verbal: Annotated[bool, flag] = True
    tags: Annotated[tuple[str, ...], list_of(one_of(TAGS, "tag"))] = ()
    gives: Annotated[_Gift, struct_of(_Gift)] = _Gift()
    onset: Annotated[_Gift, struct_of(_Gift)] = _Gift()
    ends_on: Annotated[tuple[str, ...], list_of(one_of(ENDING_NAMES, "ending"))] = ()
    save: Annotated[str, ability] = ""
    hit_points: Annotated[Dice, _pool] = NO_DICE
    spares_allies: Annotated[bool, flag] = False
    area: Annotated[str, one_of(VEIL_NAMES, "area")] = ""
    teleport: Annotated[bool, flag] = False
    noise: _Feet = 0
    damage: Annotated[Dice, dice] = NO_DICE
    half: Annotated[bool, flag] = False
    per_slot: Annotated[_PerSlot, struct_of(_PerSlot)] = _PerSlot()
    revised: "SpellSpec | None" = None
    at_will: bool = False  # a monster's, which takes no slot and yet does not grow as a cantrip

    def names(self) -> tuple[str, ...]:
        """What a step may call it."""
        return tuple(dict.fromkeys((fold(self.id), fold(self.name))))

    def answers_to(self, name: str) -> bool:
        """Also by the path that it was listed under."""
        stem = re.split(r"[/\\]", fold(name).removesuffix(".toml"))[-1]
        return fold(name) in self.names() or stem == fold(self.id)

    def edition(self, revised: bool) -> "SpellSpec":
        return self.revised if revised and self.revised else self

    def build(self) -> Spell:
        return Spell(
            self.name,
            0 if self.at_will else self.level,
            AIM_NAMES.index(self.target),
            time=TIME_NAMES.index(self.time),
            feet=self.range,
            radius=self.radius,
            cube=self.cube,
            rounds=self.duration,
            concentration=self.concentration,
            verbal=self.verbal,
            tags=self.tags,
            change=self.gives.build(),
            onset=self.onset.build(),
            ends_on=sum(1 << ENDING_NAMES.index(name) for name in set(self.ends_on)),
            save=ABILITIES.index(self.save) if self.save else spells.NO_SAVE,
            hit_points=_roll(self.hit_points),
            spares_allies=self.spares_allies,
            veil=VEIL_NAMES.index(self.area) if self.area else spells.NO_VEIL,
            teleports=self.teleport,
            noise=self.noise,
            hurts=self.damage != NO_DICE,
            more_targets=self.per_slot.targets,
            more_radius=self.per_slot.radius,
            more_dice=self.per_slot.dice,
        )

    def attack(self, number: int, dc: int, caster_level: int) -> Attack:
        """Of one that does damage. A spell's attack bonus is its DC less 8."""
        count, sides, bonus = self.damage
        if not self.level:
            count *= 1 + sum(caster_level >= level for level in _CANTRIP_GROWS_AT)
        return Attack(
            self.name,
            dc - 8,
            Roll(count, sides, bonus),
            reach=self.range if self.range <= 5 else 0,
            normal_range=self.range,
            radius=self.radius,
            uses=limits.SLOTS if self.level and not self.at_will else 0,  # slots are the real limit
            tags=self.tags,
            save=ABILITIES.index(self.save) if self.save else spells.NO_SAVE,
            dc=dc,
            half=self.half,
            spell=number,
        )


def read_spell(path: Path) -> SpellSpec:
    where = Where(str(path))
    keys = ["format", *readers(SpellSpec), "revised"]
    fields = entries(read_toml(path, versions.SPELL), where, keys)
    changes = fields.pop("revised", None)
    spell = convert({"name": path.stem} | fields, where, SpellSpec, id=path.stem)
    _check(spell, where)
    if changes is None:
        return spell
    revised = revise(spell, changes, where / "revised")
    _check(revised, where / "revised")
    return replace(spell, revised=revised)


def _check(spell: SpellSpec, where: Where) -> None:
    check_keys(_given(spell, SpellSpec(spell.name, 0, "")), where)


def _given(struct: Struct, bare: Struct, prefix: str = "") -> dict[str, Any]:
    """The keys that are not at their defaults, with those of its tables as "gives.light"."""
    given = {}
    for key in readers(type(struct)):
        value, default = getattr(struct, key), getattr(bare, key)
        if value != default:
            given[prefix + key] = value
            if isinstance(value, Struct):
                given |= _given(value, default, f"{prefix}{key}.")
    return given


@cache
def bundled_spell(name: str) -> SpellSpec:
    return read_spell(bundled("spell")[name])


def read_spells(
    value: Any, where: Where, folder: Path, read: Callable[[Path], SpellSpec] = read_spell
) -> tuple[SpellSpec, ...]:
    """Bundled names, or files from `folder`."""

    def named(name: Any, where: Where) -> SpellSpec:
        path = locate(text(name, where), "spell", folder, where)
        return bundled_spell(path.stem) if bundled("spell").get(path.stem) == path else read(path)

    listed = tuple(dict.fromkeys(list_of(named, limits.SPELLS)(value, where)))
    names = Counter(name for spell in listed for name in spell.names())
    for name in (name for name, count in names.items() if count > 1):
        where.refuse(f"two of them go by {shown(name)}, so a plan could not tell them apart")
    return listed


def spell_list(value: Any, where: Where) -> tuple[SpellSpec, ...]:
    return read_spells(value, where, Path(where.source).parent)
