"""Spell files: a few general effects, and what differs in SRD 5.2."""

import re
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
from tactics.world.veils import VEIL_NAMES

_ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_RANGES = {"self": 0, "touch": 5}
_CANTRIP_GROWS_AT = (5, 11, 17)  # caster levels
# Sleep that a noise can end, and being distracted, are not a spell's to give.
_GIVEN_CONDITIONS = [name for name in CONDITIONS if name != "asleep"]
_GIVEN_TRAITS = [name for name in TRAITS if name not in ("flying", "animal", "spare-torch")]

ability = one_of(ABILITIES, "ability")
_Feet = Annotated[int, feet()]
_Size = Annotated[int, feet(limits.SPELL_RADIUS)]


def _duration(value: Any, where: Where) -> int:
    """In rounds."""
    written = fold(str(value)).replace("-", " ").removeprefix("up to ")
    if written == "instantaneous":
        return 0
    match = re.fullmatch(r"(\d{1,6}) ?(?:(round|minute|hour|day)s?)?", written)
    if not match:
        where.refuse(f'must be rounds, or a time such as "10 minutes", not {shown(value)}')
    return int(match[1]) * _ROUNDS_IN[match[2] or "round"]


def _range(value: Any, where: Where) -> int:
    named = isinstance(value, str) and fold(value) in _RANGES
    return _RANGES[fold(value)] if named else feet()(value, where)


def _level(value: Any, where: Where) -> int:
    return 0 if isinstance(value, str) and fold(value) == "cantrip" else whole(0, 9)(value, where)


class SensesSpec(Struct, frozen=True):
    darkvision: _Feet = 0
    blindsight: _Feet = 0
    tremorsense: _Feet = 0
    truesight: _Feet = 0
    devils_sight: _Feet = 0


class _Gift(Struct, frozen=True):
    conditions: Annotated[tuple[str, ...], list_of(one_of(_GIVEN_CONDITIONS, "condition"))] = ()
    traits: Annotated[tuple[str, ...], list_of(one_of(_GIVEN_TRAITS, "trait"))] = ()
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
    time: Annotated[str, one_of(TIME_NAMES, "casting time")] = "action"
    range: Annotated[int, _range] = 0
    radius: _Size = 0
    cube: _Size = 0
    duration: Annotated[int, _duration] = 0
    concentration: Annotated[bool, flag] = False
    verbal: Annotated[bool, flag] = True
    tags: Annotated[tuple[str, ...], list_of(one_of(TAGS, "tag"))] = ()
    gives: Annotated[_Gift, struct_of(_Gift)] = _Gift()
    onset: Annotated[_Gift, struct_of(_Gift)] = _Gift()
    ends_on: Annotated[tuple[str, ...], list_of(one_of(ENDING_NAMES, "ending"))] = ()
    save: Annotated[str, ability] = ""
    hit_points: Annotated[Dice, dice] = NO_DICE
    spares_allies: Annotated[bool, flag] = False
    area: Annotated[str, one_of(VEIL_NAMES, "area")] = ""
    teleport: Annotated[bool, flag] = False
    noise: _Feet = 0
    damage: Annotated[Dice, dice] = NO_DICE
    half: Annotated[bool, flag] = False
    per_slot: Annotated[_PerSlot, struct_of(_PerSlot)] = _PerSlot()
    revised: "SpellSpec | None" = None

    def edition(self, revised: bool) -> "SpellSpec":
        return self.revised if revised and self.revised else self

    def build(self) -> Spell:
        return Spell(
            self.name,
            self.level,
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
            uses=limits.SLOTS if self.level else 0,  # its slots are the real limit
            tags=self.tags,
            save=ABILITIES.index(self.save) if self.save else spells.NO_SAVE,
            dc=dc,
            half=self.half,
            spell=number,
        )


# The targets with which each key has a meaning.
_AIMED_AT = {
    "gives": ("self", "ally", "enemy", "point"),
    "area": ("point",),
    "cube": ("point",),
    "radius": ("self", "point"),
    "teleport": ("point",),
    "damage": ("enemy", "point"),
    "save": ("enemy", "point"),
    "hit_points": ("enemy", "point"),
}
# And the keys that each needs beside it, of which any one will do.
_NEEDS = {
    "gives": ("duration",),
    "area": ("duration",),
    "concentration": ("duration",),
    "onset": ("save",),
    "half": ("save",),
    "save": ("gives", "damage"),
    "hit_points": ("gives",),
    "ends_on": ("gives",),
}
_EFFECTS = ("gives", "area", "teleport", "damage", "noise")
_NOT_WITH_DAMAGE = ("gives", "area", "teleport", "noise", "cube", "duration", "per_slot")


def _checked(spell: SpellSpec, where: Where) -> SpellSpec:
    bare = SpellSpec(spell.name, spell.level, spell.target)
    given = [key for key in readers(SpellSpec) if getattr(spell, key) != getattr(bare, key)]
    for key in given:
        if spell.target not in _AIMED_AT.get(key, AIM_NAMES):
            (where / key).refuse(f"is for a target of {' or '.join(map(shown, _AIMED_AT[key]))}")
        if key in _NEEDS and not set(_NEEDS[key]) & set(given):
            (where / key).refuse(f"needs {' or '.join(map(shown, _NEEDS[key]))} as well")
        if "damage" in given and key in _NOT_WITH_DAMAGE:
            (where / key).refuse("is not for a spell that does damage")
    if spell.target != "lock" and not set(_EFFECTS) & set(given):
        where.refuse(f"does nothing. Give it one of {', '.join(_EFFECTS)}.")
    if spell.target != "self" and not spell.range:
        where.refuse('needs a range, as in range = 60 or range = "touch"')
    if spell.target == "point" and "damage" in given and not spell.radius:
        where.refuse('needs a radius, or else target = "enemy"')
    if spell.time == "minutes" and ("damage" in given or spell.teleport or spell.target == "lock"):
        (where / "time").refuse("is only for a spell that lasts")
    return spell


def read_spell(path: Path) -> SpellSpec:
    where = Where(str(path))
    keys = ["format", *readers(SpellSpec), "revised"]
    fields = entries(read_toml(path, versions.SPELL), where, keys)
    changes = fields.pop("revised", None)
    spell = _checked(convert({"name": path.stem} | fields, where, SpellSpec, id=path.stem), where)
    if changes is None:
        return spell
    revised = revise(spell, changes, where / "revised")
    return replace(spell, revised=_checked(revised, where / "revised"))


_read_bundled = cache(read_spell)


def _named(value: Any, where: Where) -> SpellSpec:
    path = locate(text(value, where), "spell", Path(where.source).parent, where)
    return _read_bundled(path) if path in bundled("spell").values() else read_spell(path)


def spell_list(value: Any, where: Where) -> tuple[SpellSpec, ...]:
    """Bundled names, or files from the folder of the file that lists them."""
    return tuple(dict.fromkeys(list_of(_named, limits.SPELLS)(value, where)))
