"""The signs of a drawn map, and the rows that hold them."""

import textwrap
from typing import Annotated, Any

from msgspec import Struct

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, shown
from tactics.formats.parsing.schema import (
    checked,
    entries,
    flag,
    label,
    one_of,
    readers,
    revise,
    table,
    whole,
)
from tactics.formats.parsing.values import LIGHTS, light_source
from tactics.world.layout import Terrain
from tactics.world.measure import COVER_NAMES

OUTSIDE = " "
GAP = 7  # blank squares, which puts floors beyond any 30-ft sense
_OBSCUREMENT_NAMES = ("none", "lightly", "heavily")


class Symbol(Struct, frozen=True):
    """What a character on the grid stands for."""

    solid: Annotated[bool, flag] = False
    window: Annotated[bool, flag] = False
    cover: Annotated[str, one_of(COVER_NAMES[:3], "cover")] = "none"
    obscures: Annotated[str, one_of(_OBSCUREMENT_NAMES, "obscurement")] = "none"
    difficult: Annotated[bool, flag] = False
    noisy: Annotated[bool, flag] = False
    climb_dc: Annotated[int, whole(0, limits.MODIFIER)] = 0
    open_sky: Annotated[bool, flag] = False
    door: Annotated[str, one_of(("none", "closed", "open"), "door")] = "none"
    secret_dc: Annotated[int, whole(0, limits.MODIFIER)] = 0
    locked: Annotated[int, whole(0, limits.MODIFIER)] = 0
    force: Annotated[int, whole(0, limits.MODIFIER)] = 0
    id: Annotated[str, label] = ""
    light: Annotated[tuple[int, int], light_source] = (0, 0)
    loot: Annotated[bool, flag] = False
    exit: Annotated[bool, flag] = False

    def terrain(self) -> Terrain:
        return Terrain(
            solid=self.solid,
            window=self.window,
            cover=COVER_NAMES.index(self.cover),
            obscures=_OBSCUREMENT_NAMES.index(self.obscures),
            difficult=self.difficult,
            noisy=self.noisy,
            climb_dc=self.climb_dc,
            open_sky=self.open_sky,
        )


FLOOR = Symbol()
_STANDARD = (
    (".", "floor", FLOOR),
    ("#", "wall", Symbol(solid=True)),
    ("+", "door", Symbol(door="closed")),
    ("/", "open-door", Symbol(door="open")),
    ("=", "window", Symbol(window=True)),
    ("*", "torch", Symbol(light=LIGHTS["torch"])),
    ("$", "loot", Symbol(loot=True)),
    (">", "exit", Symbol(exit=True)),
    ("%", "crates", Symbol(cover="half")),
    ("&", "statue", Symbol(cover="three-quarters")),
    ('"', "foliage", Symbol(obscures="lightly", difficult=True)),
    ("^", "fog", Symbol(obscures="heavily")),
    ("~", "water", Symbol(difficult=True, noisy=True)),
    (":", "rubble", Symbol(difficult=True)),
)
SIGNS = {OUTSIDE: Symbol(solid=True)} | {character: sign for character, _, sign in _STANDARD}
NAMED_SIGNS = {name: sign for _, name, sign in _STANDARD}
# What word processors and other games' maps put in place of ours.
_LOOKALIKES = {
    ".": ",_\N{MIDDLE DOT}\N{HORIZONTAL ELLIPSIS}",
    "#": "|-\N{FULL BLOCK}",
    "/": "\\",
    ">": "<",
    ":": ";",
    '"': "'\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}",
}


def advice_on(character: str) -> str:
    """What to do about a character that is no sign."""
    if character == "\t":
        return "Indent every row alike, and use spaces inside the grid."
    for meant, lookalikes in _LOOKALIKES.items():
        if character in lookalikes:
            return f"Did you mean {shown(meant)}? Or add it to [map.legend]."
    return f"Use a letter or one of {' '.join(SIGNS).strip()}, or add it to [map.legend]."


def _standard_sign(value: Any, where: Where) -> Symbol:
    name = label(value, where)
    return SIGNS[name] if name in SIGNS else NAMED_SIGNS[where.choose(name, NAMED_SIGNS, "sign")]


def _sign(value: Any, where: Where) -> Symbol:
    if isinstance(value, str):
        return _standard_sign(value, where)
    fields = entries(value, where, ["like", *readers(Symbol)])
    sign = revise(_standard_sign(fields.pop("like", "."), where / "like"), fields, where)
    if sum((sign.solid, sign.window, sign.cover != "none", sign.door != "none")) > 1:
        where.refuse("can be only one of solid, window, cover and door")
    for key in ("secret_dc", "locked", "force", "id"):
        if getattr(sign, key) and sign.door == "none":
            where.refuse(f'{key} is for doors. Add door = "closed".')
    for key in ("climb_dc", "open_sky"):
        if getattr(sign, key) and not (sign.solid or sign.window or sign.cover != "none"):
            where.refuse(f'{key} is for a wall, a window or cover. Add like = "wall".')
    check_lock(sign, where)
    return sign


def check_lock(sign: Symbol, where: Where) -> None:
    if sign.force and not sign.locked:
        where.refuse("force is the DC to break a lock. Add the DC to pick it, as in locked = 15.")
    if sign.locked and sign.door == "open":
        where.refuse("an open door cannot be locked")


def read_legend(value: Any, where: Where) -> tuple[tuple[str, Symbol], ...]:
    signs = table(value, where)
    for character in signs:
        if len(character) != 1 or character.isspace():
            where.refuse(f"{shown(character)} must be a single character, and not a space")
    return tuple((key, _sign(entry, where / shown(key))) for key, entry in signs.items())


_drawing = checked(str, "rows of signs between ''' marks", tidy=str)


def rows(value: Any, where: Where) -> tuple[str, ...]:
    """A grid without its indent, blank rows and trailing spaces."""
    lines = _drawing(value, where).replace("\N{NO-BREAK SPACE}", " ").splitlines()
    kept = textwrap.dedent("\n".join(line.rstrip() for line in lines if line.strip())).splitlines()
    if not kept:
        where.refuse("is empty")
    limits.check_size(max(map(len, kept)), len(kept), where)
    return tuple(kept)
