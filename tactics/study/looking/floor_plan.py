"""A battle's map in characters, for `tactics look` and for scenes that fail."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from string import ascii_uppercase

from librt.vecs import vec
from mypy_extensions import i32

from tactics.engine.battle import Battle
from tactics.engine.encounter import Encounter
from tactics.engine.model.unit import Unit
from tactics.world.layout import Door, Layout, Terrain, Wall
from tactics.world.measure import (
    DARK,
    FINE,
    HALF_COVER,
    HEAVILY_OBSCURED,
    LIGHT_NAMES,
    LIGHTLY_OBSCURED,
    STAIRS,
)

# Each kind of thing: its sign (upright then level, if it lies between squares) and its meaning.
KINDS = {
    "bright": (".", "bright light"),
    "dim": (",", "dim light"),
    "dark": ("`", "darkness"),
    "wall": ("#", "wall"),
    "thin": ("│─", "thin wall"),
    "pane": ("╎╌", "see-through wall"),
    "curtain": ("┊┈", "curtain"),
    "window": ("=", "window"),
    "door": ("+", "closed door"),
    "open": ("/", "open door"),
    "lock": ("±", "locked door"),
    "secret": ("§", "secret door"),
    "crates": ("%", "half cover"),
    "statue": ("&", "three-quarters cover"),
    "foliage": ('"', "lightly obscured"),
    "fog": ("^", "fog"),
    "water": ("~", "noisy ground"),
    "rubble": (":", "difficult ground"),
    "lamp": ("*", "lamp"),
    "unlit": ("°", "unlit lamp"),
    "stairs": ("≡", "stairs"),
    "bell": ("Ω", "bell"),
    "loot": ("$", "loot"),
    "exit": (">", "exit"),
    "route": ("o", "route"),
    "line": ("•", "the line"),
    "from": ("(", "its start"),
    "to": (")", "its end"),
}
_JOINTS = " │─└││┌├─┘─┴┐┤┬┼"  # a bit for each arm, clockwise from north
_MARKS = "123456789" + ascii_uppercase

Cell = tuple[str, str, int]  # its sign, its kind, and its square or -1


def mark(unit: Unit) -> str:
    return _MARKS[unit.index : unit.index + 1] or "@"


def terrain_kind(terrain: Terrain) -> str:
    if terrain.solid or terrain.window:
        return "wall" if terrain.solid else "window"
    if terrain.cover:
        return "crates" if terrain.cover == HALF_COVER else "statue"
    if terrain.obscures == HEAVILY_OBSCURED:
        return "fog"
    if terrain.obscures == LIGHTLY_OBSCURED:
        return "foliage"
    return "water" if terrain.noisy else "rubble" if terrain.difficult else "floor"


def wall_kind(wall: Wall) -> str:
    if not wall.blocks_movement:
        return "curtain"
    return "thin" if wall.blocks_sight else "pane"


def door_kind(door: Door, closed: bool, locked: bool) -> str:
    if not closed:
        return "open"
    return "secret" if door.secret_dc else "lock" if locked else "door"


def fixtures(encounter: Encounter) -> dict[str, list[int]]:
    """The squares of each kind, as the battle starts."""
    layout = encounter.board.layout
    return {
        "stairs": [end for flight in layout.stairs for end in flight],
        "exit": encounter.objective.exits,
        "bell": list(layout.bells),
        "unlit": [lamp.square for lamp in layout.lamps if not lamp.lit],
        "lamp": [lamp.square for lamp in layout.lamps if lamp.lit],
        "loot": list(encounter.objective.loot),
    }


def buried(layout: Layout) -> bytes:
    """A flag for each square that is solid, with only solid squares round it."""
    solid = layout.squares.translate(bytes(t.solid for t in layout.terrains).ljust(256, b"\0"))
    width, rock = layout.width, bytearray(solid)
    for y in range(layout.height):
        for run in re.finditer(b"\0+", solid[y * width : (y + 1) * width]):
            left, right = max(0, run.start() - 1), min(width, run.end() + 1)
            for row in range(max(0, y - 1), min(layout.height, y + 2)):
                rock[row * width + left : row * width + right] = bytes(right - left)
    return bytes(rock)


def light_of(battle: Battle) -> bytes:
    layout, light = battle.board.layout, battle.board.light
    return bytes(
        DARK if layout.terrains[terrain].solid else light.at(square, battle.scenery)
        for square, terrain in enumerate(layout.squares)
    )


def walks(battle: Battle, unit: Unit) -> Iterator[list[int]]:
    """Its route by the shortest ways, in pieces that end at each stop and flight of stairs."""
    board, stops = battle.board, unit.role.route
    here = unit.role.start
    for stop in stops if unit.role.plan else stops + stops[:1]:
        field = board.paths.custom([stop], vec[i32](), () if unit.role.plan else unit.barred)
        piece = [here]
        while (way := field.way(here)) >= 0:
            here = board.neighbour(here, way)
            if way == STAIRS:
                yield piece
                piece = []
            piece.append(here)
        yield piece


class FloorPlan:
    """`marks` gives squares of open ground another sign and kind, and `pins` any square."""

    def __init__(
        self,
        battle: Battle,
        marks: Mapping[int, tuple[str, str]] | None = None,
        pins: Mapping[int, str] | None = None,
    ) -> None:
        self._layout = layout = battle.board.layout
        self.light = light_of(battle)
        terrains = [terrain_kind(terrain) for terrain in layout.terrains]
        kinds = [
            LIGHT_NAMES[level] if terrains[terrain] == "floor" else terrains[terrain]
            for terrain, level in zip(layout.squares, self.light, strict=True)
        ]
        self._squares = [
            (" ", "") if rock else (KINDS[kind][0], kind)
            for kind, rock in zip(kinds, buried(layout), strict=True)
        ]
        for square, sign in (marks or {}).items():
            if battle.board.standable(square):
                self._squares[square] = sign
        # By half squares, so that odd numbers are centres and even ones are edges.
        self._edges: dict[tuple[int, int], tuple[str, str]] = {}
        for wall in layout.walls:
            self._trace(wall, wall_kind(wall))
        self._furnish(battle)
        for square, kind in (pins or {}).items():
            self._put([square], kind)
        for unit in sorted(battle.units, key=lambda unit: unit.active):
            if unit.active or unit.hp <= 0:
                side = "ours" if unit.team == max(0, battle.side) else "theirs"
                self._squares[unit.square] = mark(unit), side
        self.thin = bool(self._edges)

    def _put(self, squares: Iterable[int], kind: str) -> None:
        for square in squares:
            self._squares[square] = KINDS[kind][0], kind

    def _furnish(self, battle: Battle) -> None:
        for kind, squares in fixtures(battle.encounter).items():
            self._put(squares, kind)
        for lamp, lit in zip(self._layout.lamps, battle.scenery.lit, strict=True):
            if bool(lit) != lamp.lit:
                self._put([lamp.square], "lamp" if lit else "unlit")
        for number, door in enumerate(self._layout.doors):
            closed = bool(battle.scenery.closed[number])
            kind = door_kind(door, closed, number in battle.state.locked)
            if door.wall:
                self._trace(door.wall, kind)
            else:
                self._put([door.square], kind)

    def _trace(self, wall: Wall, kind: str) -> None:
        """Put a wall between each two neighbours whose centres it parts."""
        signs, half = KINDS[kind][0], FINE // 2
        for level in (False, True):
            ends = [(wall.x0, wall.y0), (wall.x1, wall.y1)]
            (a0, b0), (a1, b1) = sorted(end if level else end[::-1] for end in ends)
            for row in range(-((half - a0) // FINE), (a1 - half) // FINE + 1) if a0 < a1 else ():
                across = b0 + (b1 - b0) * (row * FINE + half - a0) / (a1 - a0)
                along, edge = 2 * row + 1, 2 * int(across / FINE + 0.5)
                self._edges[(along, edge) if level else (edge, along)] = signs[-level], kind

    def legend(self) -> list[tuple[str, str]]:
        """The sign and kind of each standard thing that is drawn."""
        drawn = {kind for _, kind in {*self._squares, *self._edges.values()}}
        return [(signs[0], kind) for kind, (signs, _) in KINDS.items() if kind in drawn]

    def rows(self, columns: range, spaced: bool) -> Iterator[tuple[str, list[Cell]]]:
        """Each row's label and cells, after a ruler. Thin walls always space the squares out."""
        spaced = spaced or self.thin
        width, height = self._layout.width, self._layout.height
        margin, step = len(str(height - 1)) + 1, 1 + spaced
        ruler = "".join(str(x).ljust(5 * step) for x in columns[::5])
        yield " " * (margin + spaced) + ruler.rstrip(), []
        walled = {y for _, y in self._edges}
        halves = range(2 * columns.start + 1 - spaced, 2 * columns.stop + 1, 3 - step)
        for y in range(2 * height + 1):
            if y % 2 or y in walled:
                label = f"{y // 2} " if y % 2 else ""
                yield label.rjust(margin), [self._cell(x, y, width) for x in halves]

    def _cell(self, x: int, y: int, width: int) -> Cell:
        square = y // 2 * width + x // 2
        if x % 2 and y % 2:
            return *self._squares[square], square
        if (x, y) in self._edges:
            return *self._edges[x, y], -1
        if y % 2:
            if not 0 < x < 2 * width:
                return " ", "", -1
            walled = self._squares[square - 1][1] == self._squares[square][1] == "wall"
            return ("#", "wall", -1) if walled else (" ", "", square - 1)
        if x % 2 == 0:
            arms = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
            return _JOINTS[sum((arm in self._edges) << n for n, arm in enumerate(arms))], "thin", -1
        if 0 < y < 2 * self._layout.height:
            above, below = self._squares[square - width], self._squares[square]
            if above[1] == below[1] == "wall":
                return "#", "wall", -1
        return " ", "", -1


def plain_plan(battle: Battle, names: Sequence[str]) -> list[str]:
    """The map, its legend and a line for each unit."""
    plan = FloorPlan(battle)
    rows = plan.rows(range(battle.board.width), False)
    lines = [(label + "".join(cell[0] for cell in cells)).rstrip() for label, cells in rows]
    lines.append("   ".join(f"{sign} {KINDS[kind][1]}" for sign, kind in plan.legend()))
    for unit, name in zip(battle.units, names, strict=True):
        if unit.active or unit.hp <= 0:
            state = ", down" if unit.hp <= 0 else ", hidden" if battle.is_hidden(unit) else ""
            lines.append(f"{mark(unit)} {name} at {battle.board.place(unit.square)}{state}")
        else:
            lines.append(f"  {name} is not on the map")
    return lines
