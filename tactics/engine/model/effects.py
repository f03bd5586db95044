"""What is at work on a creature for a time, and the stat block that comes of it.

Rules and forecasts read only that stat block, and so need know no effect.
"""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.model.creature import ALL_ROUND, Creature
from tactics.engine.model.house import House
from tactics.world.measure import STAIRS

# What ends an effect.
WAKING: Final = 0
NEXT_TURN: Final = 1  # the start of the creature's own
TURNING: Final = 2

_SAME_WAY: Final = -2
_SERIAL_BITS: Final = 40


@final
class Change:
    """What an effect does to a stat block. Get one from `StatBlocks.change`."""

    def __init__(self, bit: int, conditions: tuple[str, ...], perception: i64, facing: i64) -> None:
        self.bit: Final = bit
        self.conditions: Final = conditions
        self.perception: Final = perception
        self.facing: Final = facing


@final
class Effect:
    """`source` is the index of the creature who caused it."""

    def __init__(self, change: Change, source: i64, ends: i64) -> None:
        self.change: Final = change
        self.source: Final = source
        self.ends: Final = ends


@final
class StatBlocks:
    """The same creature under the same changes is one object, as the caches need."""

    def __init__(self, house: House) -> None:
        self._changes: Final[dict[object, Change]] = {}
        self._derived: Final[dict[int, Creature]] = {}
        deaf = () if house.sleepers_hear else ("deafened",)
        self.asleep: Final = self.change(("asleep", "blinded", *deaf), -house.sleep_penalty)
        self.distracted: Final = self.change(("distracted",))
        self.facing: Final = [self.change(facing=way) for way in range(STAIRS)]
        self._all_round: Final = self.change(facing=ALL_ROUND)

    def change(
        self, conditions: tuple[str, ...] = (), perception: i64 = 0, facing: i64 = _SAME_WAY
    ) -> Change:
        new = Change(1 << len(self._changes), conditions, perception, facing)
        return self._changes.setdefault((conditions, perception, facing), new)

    def under(self, base: Creature, effects: tuple[Effect, ...]) -> Creature:
        bits = 0
        for effect in effects:
            bits |= effect.change.bit
        return self._with(base, bits)

    def at_its_best(self, base: Creature) -> Creature:
        """Awake, and looking all round."""
        return self._with(base, self._all_round.bit)

    def at_post(self, base: Creature, facing: i64) -> Creature:
        """As it starts, unless it is distracted."""
        return self._with(base, self.facing[facing].bit | (self.asleep.bit if base.asleep else 0))

    def _with(self, base: Creature, bits: int) -> Creature:
        key = bits << _SERIAL_BITS | int(base.serial)
        derived = self._derived.get(key)
        if derived is None:
            changes = [change for change in self._changes.values() if change.bit & bits]
            derived = self._derived[key] = _changed(base, changes)
        return derived


def _changed(base: Creature, changes: list[Change]) -> Creature:
    # A stat block's "asleep" says only how the creature starts.
    conditions = tuple([name for name in base.conditions if name != "asleep"])
    perception, facing = base.perception, base.facing
    for change in changes:
        conditions += change.conditions
        perception += change.perception
        facing = facing if change.facing == _SAME_WAY else change.facing
    return base.altered(conditions, perception, facing)
