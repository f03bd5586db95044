"""Stat blocks. Nothing here changes during a battle. Distances are in feet."""

from __future__ import annotations

from itertools import count as counting
from math import cos, radians
from typing import Final, final

from mypy_extensions import i64

SIZES: Final = ("tiny", "small", "medium", "large", "huge", "gargantuan")
SENSES: Final = ("darkvision", "blindsight", "tremorsense", "truesight")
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
)
CONDITIONS: Final = ("invisible", "blinded", "deafened", "silenced", "distracted", "asleep")
ALL_ROUND: Final = -1  # as a facing
TAGS: Final = ("attack", "focus", "influence", "sneak", "search", "utilize")

_SERIALS: Final = counting()


@final
class Roll:
    """Dice and a bonus, as in 2d6+3."""

    def __init__(self, count: i64 = 0, sides: i64 = 0, bonus: i64 = 0) -> None:
        self.count: Final = count
        self.sides: Final = sides
        self.bonus: Final = bonus

    def twice_mean(self) -> i64:
        return self.count * (self.sides + 1) + 2 * self.bonus

    def __repr__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+d}" if self.bonus else "")


NO_ROLL: Final = Roll()


@final
class Attack:
    """Melee if it has a `reach`, else ranged. With a `radius` it hits an area."""

    def __init__(
        self,
        name: str,
        to_hit: i64,
        damage: Roll,
        *,
        reach: i64 = 0,
        normal_range: i64 = 0,
        long_range: i64 = 0,
        radius: i64 = 0,
        uses: i64 = 0,
        per_turn: i64 = 0,
        alone: bool = False,
        subtle: bool = False,
        tags: tuple[str, ...] = (),
    ) -> None:
        self.name: Final = name
        self.to_hit: Final = to_hit
        self.damage: Final = damage
        self.melee: Final = reach > 0
        self.normal_range: Final[i64] = reach if reach else normal_range
        self.long_range: Final[i64] = max(self.normal_range, long_range)
        self.radius: Final = radius
        self.uses: Final = uses  # in one battle; 0 is without limit
        self.per_turn: Final = per_turn  # in one multiattack; 0 is without limit
        self.alone: Final = alone or radius > 0  # it is no part of a multiattack
        self.subtle: Final = subtle
        self.tags: Final = tags

    def heft(self) -> i64:
        """In rough proportion to its mean damage against ordinary armour. It is never 0."""
        return max(1, self.damage.twice_mean()) * max(1, 10 + self.to_hit)

    def __repr__(self) -> str:
        return f"<Attack {self.name} {self.to_hit:+d}, {self.damage!r}>"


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
        traits: tuple[str, ...] = (),
        conditions: tuple[str, ...] = (),
        attacks: tuple[Attack, ...] = (),
        multiattack: i64 = 1,
        tags: dict[str, tuple[str, ...]] | None = None,
        bright_light: i64 = 0,
        dim_light: i64 = 0,
        lockpick: i64 = 0,
        strength: i64 = 0,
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
        self.sense_radius: Final = sense_radius
        self.sneak_attack: Final = sneak_attack
        self.bonus_die: Final = bonus_die if bonus_die.count or bonus_die.bonus else NO_ROLL
        self.attacks: Final = list(attacks)
        self.reach: Final[i64] = max([0] + [int(a.long_range) for a in attacks if a.melee])
        self.multiattack: Final = multiattack
        self.tags: Final = tags or {}
        self.bright_light: Final = bright_light  # the radii of a light that it carries
        self.dim_light: Final[i64] = max(bright_light, dim_light)

        self.lockpick: Final = lockpick
        self.strength: Final = strength
        self.distracted_chance: Final = distracted_chance  # percent, each round
        self.view_angle: Final[i64] = view_angle if view_angle < 360 else i64(0)  # 0 is all round
        self.view_cosine: Final[i64] = round(10_000 * cos(radians(view_angle) / 2))
        self.facing: Final = facing  # a way

        self._senses: Final = senses
        radii = senses or {}
        self.darkvision: Final[i64] = radii.get("darkvision", 0)
        self.blindsight: Final[i64] = radii.get("blindsight", 0)
        self.tremorsense: Final[i64] = radii.get("tremorsense", 0)
        self.truesight: Final[i64] = radii.get("truesight", 0)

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
        self.flying: Final = "flying" in traits
        self.spare_torch: Final = "spare-torch" in traits
        self.reactive_strike: Final = "reactive-strike" in traits
        self.senses_past_walls: Final[bool] = self.keen_smell or self.tremorsense > 0  # sound apart

        self.conditions: Final = conditions
        self.invisible: Final = "invisible" in conditions
        self.blinded: Final = "blinded" in conditions
        self.asleep: Final = "asleep" in conditions
        self.deafened: Final = "deafened" in conditions
        self.silenced: Final = "silenced" in conditions
        self.distracted: Final = "distracted" in conditions
        self.watchful: Final[bool] = not (self.blinded or self.distracted or self.view_angle)

    def altered(
        self, conditions: tuple[str, ...], perception: i64, facing: i64, more_stealth: i64 = 0
    ) -> Creature:
        return Creature(
            self.name,
            hp=self.hp,
            ac=self.ac,
            speed=self.speed + self.speed_penalty,
            speed_penalty=self.speed_penalty,
            initiative=self.initiative,
            stealth=self.stealth + more_stealth,
            perception=perception,
            size=SIZES[self.size],
            senses=self._senses,
            sense_radius=self.sense_radius,
            sneak_attack=self.sneak_attack,
            bonus_die=self.bonus_die,
            traits=self.traits,
            conditions=conditions,
            attacks=tuple(self.attacks),
            multiattack=self.multiattack,
            tags=self.tags,
            bright_light=self.bright_light,
            dim_light=self.dim_light,
            lockpick=self.lockpick,
            strength=self.strength,
            distracted_chance=self.distracted_chance,
            view_angle=i64(0) if facing == ALL_ROUND else self.view_angle,
            facing=facing,
        )

    def __repr__(self) -> str:
        return f"<Creature {self.name}: AC {self.ac}, {self.hp} hp>"


# What a creature takes for an enemy that it has not met.
STRANGER: Final = Creature("stranger", perception=2)
