"""A spell that has been cast, and has yet to end."""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.model.spell import Spell
from tactics.world.veils import Veil


@final
class Casting:
    """Its effects on creatures end by its `number`. It runs out in the round `until`."""

    def __init__(
        self,
        number: i64,
        spell: Spell,
        slot: i64,
        caster: i64,
        until: i64,
        square: i64,
        veil: Veil | None,
    ) -> None:
        self.number: Final = number
        self.spell: Final = spell
        self.slot: Final = slot
        self.caster: Final = caster
        self.until: Final = until
        self.square: Final = square
        self.veil: Final = veil
