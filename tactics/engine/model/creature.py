"""Stat blocks. Nothing here changes during a battle. Distances are in feet."""

from __future__ import annotations

from itertools import count as counting
from math import cos, radians
from typing import Final, final

from mypy_extensions import i64

from tactics.engine.model.attack import Attack
from tactics.engine.model.change import SAME_WAY, Change
from tactics.engine.model.roll import NO_ROLL, Roll, better
from tactics.engine.model.spell import NO_MAGIC, Magic

SIZES: Final = ("tiny", "small", "medium", "large", "huge", "gargantuan")
SENSES: Final = ("darkvision", "blindsight", "tremorsense", "truesight", "devils_sight")
TRAITS: Final = (
    "cunning-action",
    "nimble-escape",
    "naturally-stealthy",
    "stealth-advantage",
    "perception-advantage",
    "perception-disadvantage",
    "keen-sight",
    "keen-hearing",
    "keen-smell",
    "low-light-vision",
    "heavy-armour",
    "flying",
    "spare-torch",
    "reactive-strike",
    "animal",
    "sees-invisible",
    "sleepless",
    "evasion",
)
CONDITIONS: Final = (
    "invisible",
    "blinded",
    "deafened",
    "silenced",
    "distracted",
    "asleep",
    "outlined",
    "incapacitated",
    "unconscious",
)
ALL_ROUND: Final = -1  # as a facing
TAGS: Final = ("attack", "focus", "influence", "sneak", "search", "utilize")

_SERIALS: Final = counting()


@final
class Creature:
    """The defaults are a commoner's. `tags` adds action tags, by the action's name."""

    def __init__(
        self,
        name: str = "commoner",
        *,
        hp: i64 = 4,
        ac: i64 = 10,
        speed: i64 = 30,
        speed_penalty: i64 = 0,
        initiative: i64 = 0,
        stealth: i64 = 0,
        perception: i64 = 0,
        size: str = "medium",
        senses: dict[str, int] | None = None,
        sense_radius: i64 = 0,
        sneak_attack: Roll = NO_ROLL,
        bonus_die: Roll = NO_ROLL,
        stealth_die: Roll = NO_ROLL,
        traits: tuple[str, ...] = (),
        conditions: tuple[str, ...] = (),
        attacks: tuple[Attack, ...] = (),
        multiattack: i64 = 1,
        tags: dict[str, tuple[str, ...]] | None = None,
        bright_light: i64 = 0,
        dim_light: i64 = 0,
        lockpick: i64 = 0,
        strength: i64 = 0,
        athletics: i64 = 0,
        saves: tuple[int, ...] = (0, 0, 0, 0, 0, 0),
        magic: Magic = NO_MAGIC,
        distracted_chance: i64 = 0,
        view_angle: i64 = 0,
        facing: i64 = 0,
    ) -> None:
        self.serial: Final[i64] = next(_SERIALS)  # a quick key for what is worked out about it
        self.name: Final = name
        self.hp: Final = hp
        self.ac: Final = ac
        self.speed: Final[i64] = max(0, speed - speed_penalty)
        self.speed_penalty: Final = speed_penalty
        self.initiative: Final = initiative
        self.stealth: Final = stealth
        self.perception: Final = perception
        self.size: Final[i64] = SIZES.index(size)
        self.span: Final[i64] = max(1, self.size - 1)  # the side of its space, in squares
        self.sense_radius: Final = sense_radius
        self.sneak_attack: Final = sneak_attack
        self.bonus_die: Final = bonus_die if bonus_die.count or bonus_die.bonus else NO_ROLL
        self.stealth_die: Final = better(self.bonus_die, stealth_die)
        self.attacks: Final = list(attacks)
        self.reach: Final[i64] = max([0] + [int(a.long_range) for a in attacks if a.melee])
        self.multiattack: Final = multiattack
        self.tags: Final = tags or {}
        self.bright_light: Final = bright_light  # the radii of a light that it carries
        self.dim_light: Final[i64] = max(bright_light, dim_light)

        self.lockpick: Final = lockpick
        self.strength: Final = strength
        self.athletics: Final = athletics
        self.saves: Final = saves  # by ability
        self.magic: Final = magic
        self.casts: Final[bool] = len(magic.spells) > 0
        self.distracted_chance: Final = distracted_chance  # percent, each round
        self.view_angle: Final[i64] = view_angle if view_angle < 360 else i64(0)  # 0 is all round
        self.view_cosine: Final[i64] = round(10_000 * cos(radians(view_angle) / 2))
        self.facing: Final = facing  # a way

        radii = senses or {}
        self._senses: Final = radii
        self.flying: Final = "flying" in traits
        self.darkvision: Final[i64] = radii.get("darkvision", 0)
        self.blindsight: Final[i64] = radii.get("blindsight", 0)
        self.tremorsense: Final[i64] = 0 if self.flying else radii.get("tremorsense", 0)
        self.truesight: Final[i64] = radii.get("truesight", 0)
        self.devils_sight: Final[i64] = radii.get("devils_sight", 0)

        self.traits: Final = traits
        self.cunning: Final = "cunning-action" in traits
        self.nimble: Final[bool] = self.cunning or "nimble-escape" in traits
        self.stealth_advantage: Final = "stealth-advantage" in traits
        self.perception_advantage: Final = "perception-advantage" in traits
        self.perception_disadvantage: Final = "perception-disadvantage" in traits
        self.naturally_stealthy: Final = "naturally-stealthy" in traits
        self.keen_sight: Final = "keen-sight" in traits
        self.keen_hearing: Final = "keen-hearing" in traits
        self.keen_smell: Final = "keen-smell" in traits
        self.keen: Final[bool] = self.keen_sight or self.keen_hearing or self.keen_smell
        self.low_light_vision: Final = "low-light-vision" in traits
        self.heavy_armour: Final = "heavy-armour" in traits
        self.spare_torch: Final = "spare-torch" in traits
        self.reactive_strike: Final = "reactive-strike" in traits
        self.animal: Final = "animal" in traits
        self.sees_invisible: Final = "sees-invisible" in traits
        self.sleepless: Final = "sleepless" in traits
        self.evasion: Final = "evasion" in traits
        # A wall between its square and another's leaves more than sound between the two.
        self.past_walls: Final[bool] = self.keen_smell or self.tremorsense > 0 or self.span > 1

        self.conditions: Final = conditions
        self.outlined: Final = "outlined" in conditions
        self.invisible: Final[bool] = "invisible" in conditions and not self.outlined
        self.unconscious: Final = "unconscious" in conditions  # a sleep that no noise ends
        self.incapacitated: Final[bool] = "incapacitated" in conditions or self.unconscious
        self.blinded: Final[bool] = "blinded" in conditions or self.unconscious
        self.asleep: Final[bool] = "asleep" in conditions or self.unconscious
        self.deafened: Final[bool] = "deafened" in conditions or self.unconscious
        self.can_act: Final[bool] = not (self.asleep or self.incapacitated)
        self.silenced: Final = "silenced" in conditions
        self.distracted: Final = "distracted" in conditions
        self.watchful: Final[bool] = not (self.blinded or self.distracted or self.view_angle)

    def altered(self, changes: list[Change]) -> Creature:
        """A stat block's "asleep" says only how the creature starts, and so is left out."""
        conditions = tuple([name for name in self.conditions if name != "asleep"])
        traits, senses, facing = self.traits, dict(self._senses), self.facing
        stealth, perception = self.stealth, self.perception
        bonus_die, stealth_die = self.bonus_die, self.stealth_die
        bright, dim = self.bright_light, self.dim_light
        for change in changes:
            conditions, traits = conditions + change.conditions, traits + change.traits
            for sense, feet in change.senses.items():
                senses[sense] = max(feet, senses.get(sense, 0))
            stealth, perception = stealth + change.stealth, perception + change.perception
            bonus_die = better(bonus_die, change.bonus_die)
            stealth_die = better(stealth_die, change.stealth_die)
            if change.dim_light > dim:
                bright, dim = change.bright_light, change.dim_light
            facing = facing if change.facing == SAME_WAY else change.facing
        return Creature(
            self.name,
            hp=self.hp,
            ac=self.ac,
            speed=self.speed + self.speed_penalty,
            speed_penalty=self.speed_penalty,
            initiative=self.initiative,
            stealth=stealth,
            perception=perception,
            size=SIZES[self.size],
            senses=senses,
            sense_radius=self.sense_radius,
            sneak_attack=self.sneak_attack,
            bonus_die=bonus_die,
            stealth_die=stealth_die,
            traits=traits,
            conditions=conditions,
            attacks=tuple(self.attacks),
            multiattack=self.multiattack,
            tags=self.tags,
            bright_light=bright,
            dim_light=dim,
            lockpick=self.lockpick,
            strength=self.strength,
            athletics=self.athletics,
            saves=self.saves,
            magic=self.magic,
            distracted_chance=self.distracted_chance,
            view_angle=i64(0) if facing == ALL_ROUND else self.view_angle,
            facing=facing,
        )

    def __repr__(self) -> str:
        return f"<Creature {self.name}: AC {self.ac}, {self.hp} hp>"


# What a creature takes for an enemy that it has not met.
STRANGER: Final = Creature("stranger", perception=2)
THING: Final = Creature("thing")  # to ask whether a square can be seen
