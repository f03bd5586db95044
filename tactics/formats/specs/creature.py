"""Creature files, whose fields a scenario's units may also override."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import asdict

from tactics.engine.actions.verbs import ACTION_NAMES
from tactics.engine.model.creature import CONDITIONS, SIZES, TAGS, TRAITS, Attack, Creature, Roll
from tactics.formats.parsing import limits, versions
from tactics.formats.parsing.errors import Where, shown
from tactics.formats.parsing.reading import read_toml
from tactics.formats.parsing.schema import (
    convert,
    entries,
    flag,
    label,
    list_of,
    one_of,
    pair_of,
    revise,
    struct_of,
    text,
    whole,
)
from tactics.formats.parsing.values import (
    NO_DICE,
    Dice,
    dice,
    feet,
    light_source,
    modifier,
    percent,
)

_Feet = Annotated[int, feet()]
_Modifier = Annotated[int, modifier]

_tags = list_of(one_of(TAGS, "tag"))


def _range(value: Any, where: Where) -> tuple[int, int]:
    """[80, 320], "80/320 ft" as stat blocks print it, or one distance."""
    if isinstance(value, str) and "/" in value:
        value = value.split("/")
    if not isinstance(value, (list, tuple)):
        value = [value, value]
    normal, long = pair_of(feet(), "[normal, long] in feet")(value, where)
    if not 0 < normal <= long:
        where.refuse(f"must be [normal, long], above 0 and in that order, not {shown(value)}")
    return normal, long


class _AttackSpec(Struct, frozen=True):
    to_hit: _Modifier
    damage: Annotated[Dice, dice]
    name: Annotated[str, label] = "weapon"
    reach: _Feet = 0
    range: Annotated[tuple[int, int], _range] = (0, 0)
    radius: _Feet = 0
    uses: Annotated[int, whole(0, limits.ROUNDS)] = 0
    per_turn: Annotated[int, whole(0, limits.ATTACKS)] = 0
    alone: Annotated[bool, flag] = False
    subtle: Annotated[bool, flag] = False
    tags: Annotated[tuple[str, ...], _tags] = ()

    def build(self) -> Attack:
        normal, long = self.range
        return Attack(
            self.name,
            self.to_hit,
            Roll(*self.damage),
            reach=self.reach or (0 if normal else 5),
            normal_range=normal,
            long_range=long,
            radius=self.radius,
            uses=self.uses,
            per_turn=self.per_turn,
            alone=self.alone,
            subtle=self.subtle,
            tags=self.tags,
        )


def _attack(value: Any, where: Where) -> _AttackSpec:
    attack = convert(value, where, _AttackSpec)
    if attack.reach and attack.range[0]:
        where.refuse("has both a reach and a range. Write a thrown weapon as two attacks.")
    return attack


def _action_tags(value: Any, where: Where) -> tuple[tuple[str, tuple[str, ...]], ...]:
    actions = entries(value, where, ACTION_NAMES, "action")
    return tuple((action, _tags(tags, where / action)) for action, tags in actions.items())


class _Senses(Struct, frozen=True):
    darkvision: _Feet = 0
    blindsight: _Feet = 0
    tremorsense: _Feet = 0
    truesight: _Feet = 0


class CreatureSpec(Struct, frozen=True):
    name: Annotated[str, label]
    description: Annotated[str, text] = ""
    hp: Annotated[int, whole(1, limits.HIT_POINTS)] = 4
    ac: Annotated[int, whole(0, limits.MODIFIER)] = 10
    speed: Annotated[int, feet(limits.SPEED)] = 30
    speed_penalty: Annotated[int, feet(limits.SPEED)] = 0
    initiative: _Modifier = 0
    stealth: _Modifier = 0
    perception: _Modifier = 0
    lockpick: _Modifier = 0
    strength: _Modifier = 0
    size: Annotated[str, one_of(SIZES, "size")] = "medium"
    senses: Annotated[_Senses, struct_of(_Senses)] = _Senses()
    sense_radius: _Feet = 0
    sneak_attack: Annotated[Dice, dice] = NO_DICE
    bonus_die: Annotated[Dice, dice] = NO_DICE
    traits: Annotated[tuple[str, ...], list_of(one_of(TRAITS, "trait"))] = ()
    conditions: Annotated[tuple[str, ...], list_of(one_of(CONDITIONS, "condition"))] = ()
    asleep: Annotated[bool | None, flag] = None  # if given, it overrules `conditions`
    distracted: Annotated[int, percent] = 0
    view_angle: Annotated[int, whole(0, 360)] = 0
    attacks: Annotated[tuple[_AttackSpec, ...], list_of(_attack, limits.ATTACKS)] = ()
    multiattack: Annotated[int, whole(1, limits.ATTACKS)] = 1
    tags: Annotated[tuple[tuple[str, tuple[str, ...]], ...], _action_tags] = ()
    light: Annotated[tuple[int, int], light_source] = (0, 0)

    def build(self) -> Creature:
        conditions = self.conditions
        if self.asleep is not None:
            awake = tuple(name for name in conditions if name != "asleep")
            conditions = (*awake, "asleep") if self.asleep else awake
        return Creature(
            self.name,
            hp=self.hp,
            ac=self.ac,
            speed=self.speed,
            speed_penalty=self.speed_penalty,
            initiative=self.initiative,
            stealth=self.stealth,
            perception=self.perception,
            size=self.size,
            senses=asdict(self.senses),
            sense_radius=self.sense_radius,
            sneak_attack=Roll(*self.sneak_attack),
            bonus_die=Roll(*self.bonus_die),
            traits=self.traits,
            conditions=conditions,
            lockpick=self.lockpick,
            strength=self.strength,
            distracted_chance=self.distracted,
            view_angle=self.view_angle,
            attacks=tuple(attack.build() for attack in self.attacks),
            multiattack=self.multiattack,
            tags=dict(self.tags),
            bright_light=self.light[0],
            dim_light=self.light[1],
        )


def read_creature(path: Path) -> CreatureSpec:
    return revise(CreatureSpec(path.stem), read_toml(path, versions.CREATURE), Where(str(path)))
