"""Forecasts that are slow to work out, kept by the two creatures."""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.model.creature import Creature
from tactics.world.ledger import Ledger


@final
class Forecasts:
    """Keeps chances by two creatures and a case under 64."""

    def __init__(self) -> None:
        self._chances: Final = Ledger()

    def get(self, one: Creature, other: Creature, case: i64) -> i64:
        return self._chances.get(_key(one, other, case))

    def put(self, one: Creature, other: Creature, case: i64, chance: i64) -> None:
        self._chances.put(_key(one, other, case), chance)


def _key(one: Creature, other: Creature, case: i64) -> i64:
    return one.serial << 34 | other.serial << 6 | case
