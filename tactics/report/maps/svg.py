"""The map as SVG, in units of one square. Every picture, report and replay draws it with this.

Squares are merged into runs, and textures are dashes along those runs, so a drawing grows with
the map's edges and not its area. It uses no ids, so a page can hold it many times.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from string import ascii_uppercase

from rich.cells import cell_len

from tactics.engine.encounter import Encounter
from tactics.formats.parsing.errors import printable
from tactics.study.looking.chains import chain_reach
from tactics.study.looking.climbs import climbs, way_past
from tactics.study.looking.floor_plan import buried, fixtures
from tactics.study.looking.kinds import terrain_kind, wall_kind
from tactics.world.board import Board
from tactics.world.layout import Door, Layout, Terrain, Wall
from tactics.world.measure import DARK, DIM, FINE

# For each kind of terrain: the class that fills it, and dashed lines as (class, right, down).
_TEXTURES: dict[str, tuple[str, tuple[tuple[str, float, float], ...]]] = {
    "water": ("water", (("ripple", 0.1, 0.33), ("ripple", 0.4, 0.67))),
    "foliage": ("foliage", (("leaf", 0.28, 0.3), ("leaf", 0.7, 0.7))),
    "fog": ("fog", (("mist", 0, 0.17), ("mist", 0, 0.5), ("mist", 0, 0.83))),
    "rubble": ("", (("rubble", 0.08, 0.28), ("rubble", 0.3, 0.7))),
    "crates": ("", (("crate", 0.12, 0.5),)),
    "statue": ("", (("statue", 0.5, 0.5), ("plinth", 0.5, 0.5))),
    "window": ("wall", (("window", 0.2, 0.5),)),
    "wall": ("wall", ()),
}
SQUARE = "M0 0h1v1H0z"
_LINES = ("thin", "pane", "curtain", "limited")
_FLAT = ("water", "foliage", "fog", "rubble")
_TILE = "m-.42-.42h.84v.84h-.84z"
_DISC = "m-.27 0a.27 .27 0 1 0 .54 0a.27 .27 0 1 0-.54 0z"
_FLAME = "m0-.36q.3 .3 .22 .5a.235 .235 0 0 1-.44 0q-.08-.2 .22-.5z"
_DOWN = "m-.25-.2h.5l-.25 .44z"
_THIN_WAYS = {"climb": "ties", "fly": "skyline"}
# Strokes from a square's centre.
_ICONS = {
    "exit": (("exit", _TILE), ("arrow", "m-.1-.22l.24 .22l-.24 .22")),
    "loot": (("gold", "m0 .36l-.4-.44l.18-.22h.44l.18 .22zm-.4-.44h.8"),),
    "lamp": (("gold", _FLAME),),
    "unlit": (("gold m-out", _FLAME),),
    "stairs": (("badge", _TILE), ("sign", "m-.28 .27v-.18h.19v-.18h.19v-.18h.19")),
    "top": (("badge", _TILE), ("fall", _DOWN)),
    "bottom": (("badge", _TILE), ("fall m-foot", _DOWN)),
    "climb": (("rungs", "m-.2-.4v.8m.4 0v-.8m0 .16h-.4m0 .24h.4m0 .24h-.4"),),
    "fly": (("sky", "m-.34-.02q.2-.2 .34 .14q.14-.34 .34-.14"),),
    "bell": (
        ("gold", "m-.34 .2q.12-.1 .12-.3a.22 .22 0 0 1 .44 0q0 .2 .12 .3zm.25 0v.12h.18v-.12"),
    ),
    "lock": (
        ("badge", _DISC),
        ("lock", "m-.14-.03h.28v.2h-.28z"),
        ("sign", "m-.08 0v-.08a.08 .08 0 0 1 .16 0v.08"),
    ),
    "secret": (("badge", _DISC), ("sign", "m.09-.13c-.2-.1-.26 .08-.09 .13s.11 .23-.09 .13")),
}


def ground(
    encounter: Encounter,
    *,
    light: bool | bytes = True,
    doors: bool = True,
    under: str = "",
    over: str = "",
    picture: str = "",
    floors: Sequence[tuple[str, int, int]] = (),
) -> str:
    """A `<g>` with its origin at the top left. Light and doors are as the battle starts.

    `light` may give each square's level. `under` is SVG to lie on the floor, below all that stands.
    `over` lies on the doors too, and icons shrink into their squares' corners to let it show.
    `picture` is SVG that covers the floor. Without `doors`, chains are left out too: a replay
    draws both for itself, since not everyone knows of them.
    """
    board, layout = encounter.board, encounter.board.layout
    width, height = layout.width, layout.height
    lines = [f"M{x} 0v{height}" for x in range(1, width)]
    lines += [f"M0 {y}h{width}" for y in range(1, height)]
    masks = _terrain_masks(layout)
    parts = [path("floor", f"M0 0h{width}v{height}H0z"), picture]
    parts += [path(kind, area(masks[kind], width)) for kind in _FLAT if _TEXTURES[kind][0]]
    parts.append("" if picture else path("grid", "".join(lines)))
    if light:
        levels = light if isinstance(light, bytes) else _light_levels(board)
        parts.append(path("dim", area(_where(levels, DIM), width)))
        parts.append(path("dark", area(_where(levels, DARK), width)))
    parts.append(under)
    parts += [_dashes(kind, masks[kind], width) for kind in _FLAT]
    parts.append(path("rock", area(masks["rock"], width)))
    parts += [_texture(kind, masks[kind], width) for kind in _TEXTURES if kind not in _FLAT]
    parts += [path("zone", _outline(zone.squares, width)) for zone in layout.zones]
    if picture:
        parts.append(path("halo", "".join(map(_ends, layout.walls))))
    for kind in _LINES:
        parts.append(path(kind, "".join(_ends(w) for w in layout.walls if wall_kind(w) == kind)))
    parts += _ways_past(layout)
    leaves = [_leaf(layout, door, door.closed) for door in layout.doors if doors]
    parts += [*leaves, over]
    if doors:
        parts += [_badges(layout, door, bool(over)) for door in layout.doors if door.closed]
        reaches = (chain_reach(encounter, unit) for unit in range(len(encounter.cast)))
        parts += [path("chain", _outline(squares, width)) for squares in reaches]
    for kind, squares in fixtures(encounter).items():
        parts.append(_icon(kind, _centres(squares, width), bool(over)))
    for number, flight in enumerate(layout.stairs):
        letter = ascii_uppercase[number % 26] + str(number // 26 or "")
        parts += [_note(x + 0.5, y + 0.5, letter) for x, y in _centres(flight, width)]
    size = max(1.3, width / 45)
    parts += [_note(x, y, name, size, from_corner=True) for name, x, y in floors]
    parts += [_note(climb.x, climb.y, f"DC {climb.dc}") for climb in climbs(layout)]
    for drop in layout.drops:
        ((x, y),) = _centres([drop.top], width)
        parts.append(
            _note(x, y - 0.7, f"{drop.feet} ft" + f", DC {drop.climb_dc}" * bool(drop.climb_dc))
        )
    return f'<g class="m-ground">{"".join(parts)}</g>'


def _centres(squares: Iterable[int], width: int) -> list[tuple[float, float]]:
    return [(square % width + 0.5, square // width + 0.5) for square in squares]


def _ways_past(layout: Layout) -> Iterator[str]:
    for way, thin in _THIN_WAYS.items():
        mask = _mask(layout, [way_past(terrain) == way for terrain in layout.terrains])
        yield _icon(way, _centres((at.start() for at in re.finditer(b"\1", mask)), layout.width))
        yield path(thin, "".join(_ends(wall) for wall in layout.walls if way_past(wall) == way))


def _note(x: float, y: float, words: str, size: float = 1, *, from_corner: bool = False) -> str:
    """Set large and scaled down, because browsers round very small font sizes up."""
    across, up = size * (0.14 * cell_len(words) + 0.12), size * 0.28
    x, y = (x + across, y + up) if from_corner else (max(x, across), max(y, up))
    plate = path("badge", f"M{x - across:g} {y - up:g}h{2 * across:g}v{2 * up:g}h{-2 * across:g}z")
    place = f'transform="translate({x:g} {y:g}) scale({0.021 * size:g})"'
    return f'{plate}<text class="m-note" {place}>{as_text(words)}</text>'


def as_text(words: str) -> str:
    """Fit for XML, whatever a user has written."""
    return re.sub("[\ufffe\uffff]", "\ufffd", escape(printable(words)))


def veil(kind: str, squares: Iterable[int], width: int) -> str:
    """A spell's area, by a kind of the floor plan."""
    return path(f"veil m-{kind}", _loops(squares, width))


def _light_levels(board: Board) -> bytes:
    """By the lamps and doors as they start. Carried torches are left out."""
    solid = _mask(board.layout, [terrain.solid for terrain in board.layout.terrains])
    return bytes(DARK if wall else board.light.usual(at) for at, wall in enumerate(solid))


def _terrain_masks(layout: Layout) -> dict[str, bytes]:
    """A flag for each square, by kind. Rock is solid with no open square beside it."""
    kinds = [terrain_kind(terrain) for terrain in layout.terrains]
    masks = {kind: _mask(layout, [each == kind for each in kinds]) for kind in _TEXTURES}
    solid, rock = masks["wall"], buried(layout)
    walls = bytes(a - b for a, b in zip(solid, rock, strict=True))
    return masks | {"wall": walls, "rock": rock}


def _mask(layout: Layout, by_terrain: list[bool]) -> bytes:
    return layout.squares.translate(bytes(by_terrain).ljust(256, b"\0"))


def _where(values: bytes, wanted: int) -> bytes:
    return values.translate(bytes(value == wanted for value in range(256)))


def _runs(mask: bytes, width: int) -> Iterator[tuple[int, int, int]]:
    for y in range(len(mask) // width):
        for run in re.finditer(b"\1+", mask[y * width : (y + 1) * width]):
            yield run.start(), y, run.end() - run.start()


def area(mask: bytes, width: int) -> str:
    """Path data that fills the squares whose byte is 1, in few rectangles."""
    growing: dict[tuple[int, int, int], int] = {}  # the top, by left, length and bottom
    for x, y, length in _runs(mask, width):
        growing[x, length, y + 1] = growing.pop((x, length, y), y)
    return "".join(f"M{x} {top}h{n}v{end - top}h-{n}z" for (x, n, end), top in growing.items())


def _outline(squares: Iterable[int], width: int) -> str:
    inside = {divmod(square, width) for square in squares}
    edges = []
    for y, x in sorted(inside):
        edges += [f"M{x} {y + d}h1" for d in (0, 1) if (y + 2 * d - 1, x) not in inside]
        edges += [f"M{x + d} {y}v1" for d in (0, 1) if (y, x + 2 * d - 1) not in inside]
    return "".join(edges)


def _loops(squares: Iterable[int], width: int) -> str:
    """The outline as closed loops, which can be filled."""
    inside = {(square % width, square // width) for square in squares}
    onward: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for x, y in sorted(inside):
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
        for side, beyond in enumerate([(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]):
            if beyond not in inside:
                onward.setdefault(corners[side], []).append(corners[(side + 1) % 4])
    loops = []
    for point in onward:
        points = []
        while onward[point]:
            points.append(point := onward[point].pop())
        loops += ["M" + " ".join(f"{x} {y}" for x, y in points) + "z"] * bool(points)
    return "".join(loops)


def line_through(squares: Iterable[int], width: int) -> str:
    """Path data from centre to centre."""
    return "M" + " ".join(f"{x:g} {y:g}" for x, y in _centres(squares, width))


def path(kind: str, data: str) -> str:
    return f'<path class="m-{kind}" d="{data}"/>' if data else ""


def _texture(kind: str, mask: bytes, width: int) -> str:
    fill = _TEXTURES[kind][0]
    return (path(fill, area(mask, width)) if fill else "") + _dashes(kind, mask, width)


def _dashes(kind: str, mask: bytes, width: int) -> str:
    parts = []
    for name, right, down in _TEXTURES[kind][1]:
        runs = (f"M{x + right:g} {y + down:g}h{n - right:g}" for x, y, n in _runs(mask, width))
        parts.append(path(name, "".join(runs)))
    return "".join(parts)


def _icon(kind: str, centres: list[tuple[float, float]], small: bool = False) -> str:
    if small and centres:
        corners = [(2 * (x - 0.36), 2 * (y - 0.36)) for x, y in centres]
        return f'<g transform="scale(.5)">{_icon(kind, corners)}</g>'
    return "".join(
        path(name, "".join(f"M{x:g} {y:g}{strokes}" for x, y in centres))
        for name, strokes in _ICONS[kind]
    )


def _ends(wall: Wall) -> str:
    return f"M{wall.x0 / FINE:g} {wall.y0 / FINE:g}L{wall.x1 / FINE:g} {wall.y1 / FINE:g}"


def _leaf(layout: Layout, door: Door, closed: bool) -> str:
    """A closed door is a bar across the way, and an open one its two posts."""
    kind = "door" + " m-secret" * bool(door.secret_dc) + " m-open" * (not closed)
    return path(kind, _ends(door.wall or _across(layout, door.square)))


def _badges(layout: Layout, door: Door, small: bool = False) -> str:
    leaf = door.wall or _across(layout, door.square)
    x, y = (leaf.x0 + leaf.x1) / 2 / FINE, (leaf.y0 + leaf.y1) / 2 / FINE
    badges = ["secret"] * bool(door.secret_dc) + ["lock"] * bool(door.locked_dc)
    shifts = (-0.24, 0.24) if len(badges) == 2 else (0, 0)
    marks = zip(badges, shifts, strict=False)
    return "".join(_icon(badge, [(x + shift, y)], small) for badge, shift in marks)


def _across(layout: Layout, square: int) -> Wall:
    """The line from jamb to jamb of a door that fills a square."""

    def jamb(x: int, y: int) -> bool:
        inside = 0 <= x < layout.width and 0 <= y < layout.height
        return inside and layout.terrains[layout.squares[y * layout.width + x]].solid

    y, x = divmod(square, layout.width)
    left, top, half = x * FINE, y * FINE, FINE // 2
    if jamb(x, y - 1) + jamb(x, y + 1) > jamb(x - 1, y) + jamb(x + 1, y):
        return Wall(left + half, top, left + half, top + FINE)
    return Wall(left, top + half, left + FINE, top + half)


def sample(kind: str) -> str:
    """One square that shows a kind of thing, for a legend."""
    base, _, way = kind.partition("-")
    if base == "veil":
        return veil(kind, [0], 1)
    if way:
        thin = base in ("thin", "pane")
        return sample(base) + (path(_THIN_WAYS[way], "M0 .5h1") if thin else sample(way))
    if kind == "chain":
        return path(kind, "M.1 .5h.9")
    if kind in ("bright", "dim", "dark"):
        return "" if kind == "bright" else path(kind, SQUARE)
    if kind in _LINES:
        return path(kind, "M0 .5h1")
    if kind in ("door", "open", "lock", "secret"):
        leaf = Wall(0, FINE // 2, FINE, FINE // 2)
        drawn = Door(wall=leaf, secret_dc=kind == "secret", locked_dc=kind == "lock")
        square = Layout(1, 1, (Terrain(),), b"\0")
        return _leaf(square, drawn, kind != "open") + _badges(square, drawn)
    if kind in _TEXTURES:
        return _texture(kind, b"\1", 1)
    return _icon(kind, [(0.5, 0.5)])
