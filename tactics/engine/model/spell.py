"""A spell, as a few general effects. Distances are in feet."""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.model.change import Change
from tactics.engine.model.roll import NO_ROLL, Roll

NO_SPELL: Final = -1

ABILITIES: Final = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
NO_SAVE: Final = -1
DEXTERITY: Final = 1
CONSTITUTION: Final = 2

# How long it takes to cast.
AN_ACTION: Final = 0
A_BONUS_ACTION: Final = 1
MINUTES: Final = 2  # and so only before a battle
TIME_NAMES: Final = ("action", "bonus-action", "minutes")

# What it is cast on.
SELF: Final = 0
ALLY: Final = 1  # the caster too
ENEMY: Final = 2
POINT: Final = 3
LOCK: Final = 4
AIM_NAMES: Final = ("self", "ally", "enemy", "point", "lock")

# What ends it early on a creature, as bits.
ITS_ATTACK: Final = 1
ITS_CASTING: Final = 2
ITS_CHECK: Final = 4  # one to which it adds a die
DAMAGE: Final = 8
SHAKING: Final = 16
ENDING_NAMES: Final = ("attack", "cast", "check", "damage", "shaking")

NO_VEIL: Final = -1


@final
class Spell:
    """Its area is a sphere of `radius` or a `cube`. On the caster itself, that is an aura.

    Each `more_` is for one level of slot above its own.
    """

    def __init__(
        self,
        name: str,
        level: i64,
        aim: i64,
        *,
        time: i64 = AN_ACTION,
        feet: i64 = 0,
        radius: i64 = 0,
        cube: i64 = 0,
        rounds: i64 = 0,
        concentration: bool = False,
        verbal: bool = True,
        tags: tuple[str, ...] = (),
        change: Change | None = None,
        onset: Change | None = None,
        ends_on: i64 = 0,
        save: i64 = NO_SAVE,
        hit_points: Roll = NO_ROLL,
        spares_allies: bool = False,
        veil: i64 = NO_VEIL,
        teleports: bool = False,
        noise: i64 = 0,
        hurts: bool = False,
        more_targets: i64 = 0,
        more_radius: i64 = 0,
        more_dice: i64 = 0,
    ) -> None:
        self.name: Final = name
        self.level: Final = level
        self.aim: Final = aim
        self.time: Final = time
        self.feet: Final = feet
        self.radius: Final = radius
        self.cube: Final = cube
        self.rounds: Final = rounds
        self.concentration: Final = concentration
        self.verbal: Final = verbal
        self.tags: Final = tags
        self.change: Final = change  # to those whom it takes hold of
        self.onset: Final = onset  # in place of that, until a second save is failed
        self.ends_on: Final = ends_on
        self.save: Final = save
        self.hit_points: Final = hit_points  # that it can overcome, the weakest first
        self.spares_allies: Final = spares_allies
        self.veil: Final = veil
        self.teleports: Final = teleports
        self.noise: Final = noise  # from where it lands or, of a ward, when it is tripped
        self.hurts: Final = hurts  # it is among the caster's attacks, and is cast as one
        self.more_targets: Final = more_targets
        self.more_radius: Final = more_radius
        self.more_dice: Final = more_dice  # of hit points or of damage
        self.hostile: Final[bool] = change is not None and aim in (ENEMY, POINT)
        self.is_aura: Final[bool] = aim == SELF and radius > 0

    def __repr__(self) -> str:
        return f"<Spell {self.name}>"


@final
class Magic:
    """What a creature can cast. With no `slots`, each spell but a cantrip can be cast once."""

    def __init__(
        self, spells: tuple[Spell, ...] = (), slots: tuple[int, ...] = (), dc: i64 = 13
    ) -> None:
        self.spells: Final = list(spells)
        self.slots: Final = slots  # from the first level up
        self.dc: Final = dc

    def slot_for(self, spent: tuple[int, ...], number: i64, least: i64) -> i64:
        """The lowest level, from `least` up, at which that spell can still be cast, or -1."""
        level = self.spells[number].level
        if not level or not self.slots:
            return level if not level or (least <= level and number not in spent) else i64(-1)
        for slot in range(max(least, level), i64(len(self.slots)) + 1):
            if spent.count(slot) < self.slots[slot - 1]:
                return slot
        return -1

    def after(self, spent: tuple[int, ...], number: i64, slot: i64) -> tuple[int, ...]:
        """What is `spent` is the level of each slot or, with no slots, each spell's number."""
        return (*spent, slot if self.slots else number) if slot else spent


NO_MAGIC: Final = Magic()
