"""One of a creature's attacks. Distances are in feet."""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.model.roll import NO_ROLL, Roll
from tactics.engine.model.spell import NO_SAVE, NO_SPELL


@final
class Attack:
    """Melee if it has a `reach`, else ranged. With a `radius` it hits an area.

    With a `save`, the target rolls against `dc`, and no attack roll is made. If it is the casting
    of a spell, `spell` is that spell's number among the creature's own.
    """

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
        save: i64 = NO_SAVE,
        dc: i64 = 0,
        half: bool = False,
        spell: i64 = NO_SPELL,
        advantage_damage: Roll = NO_ROLL,
    ) -> None:
        self.name: Final = name
        self.to_hit: Final = to_hit
        self.damage: Final = damage
        self.advantage_damage: Final = advantage_damage  # is added if the roll had advantage
        self.gains_by_advantage: Final[bool] = advantage_damage.twice_mean() > 0
        self.melee: Final = reach > 0
        self.normal_range: Final[i64] = reach if reach else normal_range
        self.long_range: Final[i64] = max(self.normal_range, long_range)
        self.radius: Final = radius
        self.uses: Final = uses  # in one battle; 0 is without limit
        self.per_turn: Final = per_turn  # in one multiattack; 0 is without limit
        self.alone: Final = alone or radius > 0 or spell >= 0  # it is no part of a multiattack
        self.subtle: Final = subtle
        self.tags: Final = tags
        self.save: Final = save
        self.dc: Final = dc
        self.half: Final = half  # of the damage is taken on a successful save
        self.spell: Final = spell
        self.limited: Final[bool] = uses > 0 or spell >= 0
        self.needs_sight: Final[bool] = spell >= 0 and save >= 0 and radius == 0

    def with_more_dice(self, count: i64) -> "Attack":
        """A spell, as it is cast from a higher slot."""
        return Attack(
            self.name,
            self.to_hit,
            Roll(self.damage.count + count, self.damage.sides, self.damage.bonus),
            reach=self.normal_range if self.melee else i64(0),
            normal_range=self.normal_range,
            radius=self.radius,
            tags=self.tags,
            save=self.save,
            dc=self.dc,
            half=self.half,
            spell=self.spell,
        )

    def heft(self) -> i64:
        """In rough proportion to its mean damage against ordinary armour. It is never 0."""
        return max(1, self.damage.twice_mean()) * max(1, 10 + self.to_hit)

    def __repr__(self) -> str:
        return f"<Attack {self.name} {self.to_hit:+d}, {self.damage!r}>"
