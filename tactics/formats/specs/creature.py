"""Creature files, whose fields a scenario's units may also override."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import asdict, astuple

from tactics.engine.actions.verbs import ACTION_NAMES
from tactics.engine.model.attack import Attack
from tactics.engine.model.creature import CONDITIONS, SIZES, TAGS, TRAITS, Creature
from tactics.engine.model.roll import Roll
from tactics.engine.model.spell import ABILITIES, NO_SAVE, Magic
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
from tactics.formats.specs.spell import SensesSpec, SpellSpec, ability, spell_list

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
    damage: Annotated[Dice, dice]
    to_hit: Annotated[int | None, modifier] = None
    name: Annotated[str, label] = "weapon"
    advantage_damage: Annotated[Dice, dice] = NO_DICE
    reach: _Feet = 0
    range: Annotated[tuple[int, int], _range] = (0, 0)
    radius: _Feet = 0
    uses: Annotated[int, whole(0, limits.ROUNDS)] = 0
    per_turn: Annotated[int, whole(0, limits.ATTACKS)] = 0
    alone: Annotated[bool, flag] = False
    subtle: Annotated[bool, flag] = False
    tags: Annotated[tuple[str, ...], _tags] = ()
    save: Annotated[str, ability] = ""
    dc: Annotated[int, whole(0, limits.MODIFIER)] = 0
    half: Annotated[bool, flag] = False

    def build(self) -> Attack:
        normal, long = self.range
        return Attack(
            self.name,
            self.dc - 8 if self.to_hit is None else self.to_hit,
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
            save=ABILITIES.index(self.save) if self.save else NO_SAVE,
            dc=self.dc,
            half=self.half,
            advantage_damage=Roll(*self.advantage_damage),
        )


def attack_spec(value: Any, where: Where) -> _AttackSpec:
    attack = convert(value, where, _AttackSpec)
    if attack.to_hit is None and not attack.save:
        where.refuse('"to_hit" is missing')
    if bool(attack.save) != bool(attack.dc) or (attack.half and not attack.save):
        where.refuse('a saving throw needs both "save" and "dc", as in save = "dexterity", dc = 13')
    if attack.save and attack.to_hit is not None:
        where.refuse('has both "to_hit" and "save", but makes only one roll. Leave one out.')
    if attack.reach and attack.range[0]:
        where.refuse("has both a reach and a range. Write a thrown weapon as two attacks.")
    return attack


def _action_tags(value: Any, where: Where) -> tuple[tuple[str, tuple[str, ...]], ...]:
    actions = entries(value, where, ACTION_NAMES, "action")
    return tuple((action, _tags(tags, where / action)) for action, tags in actions.items())


class _Saves(Struct, frozen=True):
    strength: _Modifier = 0
    dexterity: _Modifier = 0
    constitution: _Modifier = 0
    intelligence: _Modifier = 0
    wisdom: _Modifier = 0
    charisma: _Modifier = 0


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
    athletics: Annotated[int | None, modifier] = None  # its strength, unless it is given
    saves: Annotated[_Saves, struct_of(_Saves)] = _Saves()
    size: Annotated[str, one_of(SIZES, "size")] = "medium"
    senses: Annotated[SensesSpec, struct_of(SensesSpec)] = SensesSpec()
    sense_radius: _Feet = 0
    sneak_attack: Annotated[Dice, dice] = NO_DICE
    bonus_die: Annotated[Dice, dice] = NO_DICE
    traits: Annotated[tuple[str, ...], list_of(one_of(TRAITS, "trait"))] = ()
    conditions: Annotated[tuple[str, ...], list_of(one_of(CONDITIONS, "condition"))] = ()
    asleep: Annotated[bool | None, flag] = None  # if given, it overrules `conditions`
    distracted: Annotated[int, percent] = 0
    view_angle: Annotated[int, whole(0, 360)] = 0
    attacks: Annotated[tuple[_AttackSpec, ...], list_of(attack_spec, limits.ATTACKS)] = ()
    multiattack: Annotated[int, whole(1, limits.ATTACKS)] = 1
    tags: Annotated[tuple[tuple[str, tuple[str, ...]], ...], _action_tags] = ()
    light: Annotated[tuple[int, int], light_source] = (0, 0)
    spells: Annotated[tuple[SpellSpec, ...], spell_list] = ()
    slots: Annotated[tuple[int, ...], list_of(whole(0, limits.SLOTS), 9)] = ()
    spell_dc: Annotated[int, whole(0, limits.MODIFIER)] = 13
    caster_level: Annotated[int, whole(1, 20)] = 1

    def build(self, revised: bool = False) -> Creature:
        """By SRD 5.2 if `revised`. Its spells that do damage follow its other attacks."""
        spells = [spell.edition(revised) for spell in self.spells]
        attacks = [attack.build() for attack in self.attacks] + [
            spell.attack(number, self.spell_dc, self.caster_level)
            for number, spell in enumerate(spells)
            if spell.damage != NO_DICE
        ]
        sees_in_dim_light = revised and self.senses.devils_sight > 0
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
            traits=self.traits + ("low-light-vision",) * sees_in_dim_light,
            conditions=conditions,
            lockpick=self.lockpick,
            strength=self.strength,
            distracted_chance=self.distracted,
            view_angle=self.view_angle,
            athletics=self.strength if self.athletics is None else self.athletics,
            saves=astuple(self.saves),
            magic=Magic(tuple(spell.build() for spell in spells), self.slots, self.spell_dc),
            attacks=tuple(attacks),
            multiattack=self.multiattack,
            tags=dict(self.tags),
            bright_light=self.light[0],
            dim_light=self.light[1],
        )


def read_creature(path: Path) -> CreatureSpec:
    return revise(CreatureSpec(path.stem), read_toml(path, versions.CREATURE), Where(str(path)))
