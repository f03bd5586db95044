"""Readers of the game's own kinds of value: distances, dice, lights and places."""

import re
from typing import Annotated, Any

from msgspec import Meta

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, shown
from tactics.formats.parsing.schema import (
    Reader,
    amount,
    checked,
    label,
    list_of,
    pair_of,
    unsigned,
    whole,
)

Dice = tuple[int, int, int]  # count, sides, bonus
Place = str | tuple[int, int]  # a letter on the grid, or x and y

NO_DICE: Dice = (0, 0, 0)
# Bright and dim radii, both measured from the source.
LIGHTS = {"none": (0, 0), "candle": (5, 10), "torch": (20, 40), "lantern": (30, 60)}

_DICE = re.compile(r"(\d{0,9}) ?d ?(\d{1,9})(?: ?([+-]) ?(\d{1,9}))?|(\d{1,9})")

modifier = whole(-limits.MODIFIER, limits.MODIFIER)


def without_unit(written: str) -> str:
    return re.sub(r"(?i)(ft\.?|feet|foot|')$", "", unsigned(written)).strip()


def feet(most: int = limits.FEET) -> Reader[int]:
    kind = Annotated[int, Meta(ge=0, le=most)]
    return amount(kind, f"a whole number of feet from 0 to {most:,}", without_unit)


def dice(value: Any, where: Where) -> Dice:
    written = " ".join(unsigned(str(value)).lower().replace("\N{EN DASH}", "-").split())
    match = _DICE.fullmatch(written)
    if not match:
        where.refuse(f'must be dice such as "2d6+3", or a whole number, not {shown(value)}')
    count, sides, sign, bonus, flat = match.groups()
    roll = (0, 0, int(flat)) if flat else (int(count or 1), int(sides), int(bonus or 0))
    if not flat and not (1 <= roll[0] <= limits.DICE and 1 <= roll[1] <= limits.DIE_SIDES):
        where.refuse(
            f"{shown(value)} must be 1 to {limits.DICE} dice of 1 to {limits.DIE_SIDES:,} sides"
        )
    if roll[2] > limits.MODIFIER:
        where.refuse(f"{shown(value)} adds more than the limit of {limits.MODIFIER:,}")
    return roll[0], roll[1], -roll[2] if sign == "-" else roll[2]


def percent(value: Any, where: Where) -> int:
    """A chance, written 0.3 or "30%", to the nearest percent."""
    written = str(value).strip()
    most = 100 if written.endswith("%") else 1
    read = checked(
        Annotated[float, Meta(ge=0, le=most)],
        'a chance such as 0.3 or "30%"',
        lambda text: text.strip().removesuffix("%").strip(),
    )
    chance: float = read(int(value) if isinstance(value, bool) else value, where)
    return round(chance * 100 / most)


def light_source(value: Any, where: Where) -> tuple[int, int]:
    if isinstance(value, str):
        return LIGHTS[where.choose(value, LIGHTS, "light")]
    bright, dim = pair_of(feet(), '"torch" or [bright, dim] in feet')(value, where)
    if dim < bright:
        where.refuse("both radii count from the source, so dim cannot be less than bright")
    return bright, dim


_coordinates = pair_of(whole(0, limits.SIDE), "a letter on the grid, or [x, y]")


def place(value: Any, where: Where) -> Place:
    return label(value, where) if isinstance(value, str) else _coordinates(value, where)


def is_lone_square(value: Any) -> bool:
    """Whether it is one [x, y], where a list of places may stand."""
    return isinstance(value, (list, tuple)) and bool(value) and isinstance(value[0], (int, float))


def places(value: Any, where: Where) -> tuple[Place, ...]:
    """A list of places, or a single one."""
    if is_lone_square(value):
        return (place(value, where),)
    return list_of(place)(value, where)
