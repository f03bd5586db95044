"""What is at work on a creature for a time, and the stat block that comes of it.

Rules and forecasts read only that stat block, and so need know no effect.
"""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.model.change import Change
from tactics.engine.model.creature import ALL_ROUND, Creature
from tactics.engine.model.house import House
from tactics.world.measure import STAIRS

# What ends an effect.
WAKING: Final = 0
NEXT_TURN: Final = 1  # the start of the creature's own
TURNING: Final = 2
FIRST_CASTING: Final = 3  # and up: the end of the casting that has this number

_SERIAL_BITS: Final = 40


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
        self._derived: Final[dict[int, Creature]] = {}
        self.facing: Final = [Change(facing=way) for way in range(STAIRS)]
        self.distracted: Final = Change(("distracted",))
        self._all_round: Final = Change(facing=ALL_ROUND)
        deaf = () if house.sleepers_hear else ("deafened",)
        self.asleep: Final = Change(("asleep", "blinded", *deaf), perception=-house.sleep_penalty)

    def under(self, base: Creature, effects: tuple[Effect, ...]) -> Creature:
        return self.changed(base, [effect.change for effect in effects])

    def at_its_best(self, base: Creature) -> Creature:
        """Awake, and looking all round."""
        return self.changed(base, [self._all_round])

    def at_post(self, base: Creature, facing: i64) -> Creature:
        """As it starts, unless it is distracted."""
        return self.changed(base, [self.facing[facing], *[self.asleep] * int(base.asleep)])

    def changed(self, base: Creature, changes: list[Change]) -> Creature:
        bits = 0
        for change in changes:
            bits |= change.bit
        key = bits << _SERIAL_BITS | int(base.serial)
        derived = self._derived.get(key)
        if derived is None:
            distinct = {change.bit: change for change in changes}
            derived = self._derived[key] = base.altered(list(distinct.values()))
        return derived
