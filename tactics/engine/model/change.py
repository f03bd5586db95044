"""What an effect does to a stat block."""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.model.roll import NO_ROLL, Roll

SAME_WAY: Final = -2  # as a facing

_BITS: Final[dict[object, int]] = {}


@final
class Change:
    """Modifiers add. A die, a sense or a light counts if it is better than the creature's own.

    Equal changes have the same `bit`, and do not add up.
    """

    def __init__(
        self,
        conditions: tuple[str, ...] = (),
        *,
        traits: tuple[str, ...] = (),
        senses: dict[str, int] | None = None,
        stealth: i64 = 0,
        perception: i64 = 0,
        bonus_die: Roll = NO_ROLL,
        stealth_die: Roll = NO_ROLL,
        bright_light: i64 = 0,
        dim_light: i64 = 0,
        facing: i64 = SAME_WAY,
    ) -> None:
        self.conditions: Final = conditions
        self.traits: Final = traits
        self.senses: Final = senses or {}
        self.stealth: Final = stealth
        self.perception: Final = perception
        self.bonus_die: Final = bonus_die
        self.stealth_die: Final = stealth_die  # in place of the bonus die, on Stealth alone
        self.bright_light: Final = bright_light
        self.dim_light: Final = dim_light
        self.facing: Final = facing
        numbers = stealth, perception, bright_light, dim_light, facing
        key = repr((conditions, traits, self.senses, bonus_die, stealth_die, numbers))
        self.bit: Final[int] = _BITS.setdefault(key, 1 << len(_BITS))
