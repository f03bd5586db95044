"""A battle's map in characters, for `tactics look` and for scenes that fail."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from string import ascii_uppercase

from librt.vecs import vec
from mypy_extensions import i32

from tactics.engine.battle import Battle
from tactics.engine.encounter import Encounter
from tactics.engine.model.bodies import squares_of
from tactics.engine.model.unit import Unit
from tactics.study.looking.chains import chain_reach
from tactics.study.looking.kinds import KINDS, door_kind, terrain_kind, wall_kind, with_way_past
from tactics.world.board import Board
from tactics.world.layout import Layout, Wall
from tactics.world.measure import (
    DARK,
    FINE,
    LIGHT_NAMES,
    STAIRS,
)
from tactics.world.veils import VEIL_NAMES

_JOINTS = " │─└││┌├─┘─┴┐┤┬┼"  # a bit for each arm, clockwise from north
_MARKS = "123456789" + ascii_uppercase

Cell = tuple[str, str, int]  # its sign, its kind, and its square or -1


def mark(unit: Unit) -> str:
    return _MARKS[unit.index : unit.index + 1] or "@"


def fixtures(encounter: Encounter) -> dict[str, list[int]]:
    """The squares of each kind, as the battle starts."""
    layout = encounter.board.layout
    return {
        "stairs": [end for flight in layout.stairs for end in flight],
        "top": [drop.top for drop in layout.drops],
        "bottom": [drop.bottom for drop in layout.drops],
        "exit": encounter.objective.exits,
        "bell": list(layout.bells),
        "unlit": [lamp.square for lamp in layout.lamps if not lamp.lit],
        "lamp": [lamp.square for lamp in layout.lamps if lamp.lit],
        "loot": list(encounter.objective.loot),
    }


def veils(battle: Battle) -> list[tuple[str, tuple[int, ...]]]:
    """The kind and the squares of each spell's area."""
    laid = (casting.veil for casting in battle.state.castings)
    return [(f"veil-{VEIL_NAMES[veil.kind]}", veil.squares) for veil in laid if veil is not None]


def span_of(battle: Battle, unit: Unit) -> int:
    """One that has yet to arrive would fill what room there is."""
    room = battle.board.room(unit.square, unit.creature.span, battle.scenery)
    return room if unit.awaited else unit.span


def body_of(battle: Battle, unit: Unit) -> list[int]:
    return squares_of(battle.board, unit.square, span_of(battle, unit))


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
    """Its route by its own shortest ways, in pieces that end at stops, stairs and drops."""
    board, stops = battle.encounter.routes[unit.index].board, unit.role.route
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


def _outlines(battle: Battle) -> dict[int, tuple[str, str]]:
    """Only the edge of an area is marked, so that the ground within it still shows."""
    chains = [("chain", chain_reach(battle.encounter, unit.index)) for unit in battle.units]
    return {
        square: (KINDS[kind][0], kind)
        for kind, squares in [*chains, *veils(battle)]
        for square in _edge(battle.board, set(squares))
    }


def _edge(board: Board, area: set[int]) -> set[int]:
    """Its squares from which one can step out of it or, if walls close it in, all of them."""
    edge = {
        square
        for square in area
        for way in range(4)
        if board.ways(square) >> way & 1 and board.neighbour(square, way) not in area
    }
    return edge or area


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
        terrains = [with_way_past(terrain_kind(each), each) for each in layout.terrains]
        kinds = [
            LIGHT_NAMES[level] if terrains[terrain] == "floor" else terrains[terrain]
            for terrain, level in zip(layout.squares, self.light, strict=True)
        ]
        self._squares = [
            (" ", "") if rock else (KINDS[kind][0], kind)
            for kind, rock in zip(kinds, buried(layout), strict=True)
        ]
        self._dcs: dict[str, set[int]] = {}
        for terrain in set(layout.squares):
            self._dcs.setdefault(terrains[terrain], set()).add(layout.terrains[terrain].climb_dc)
        outlines = _outlines(battle)
        self._outlined = {kind for _, kind in outlines.values()}
        for square, sign in {**outlines, **(marks or {})}.items():
            if battle.board.standable(square):
                self._squares[square] = sign
        # By half squares, so that odd numbers are centres and even ones are edges.
        self._edges: dict[tuple[int, int], tuple[str, str]] = {}
        for wall in layout.walls:
            kind = with_way_past(wall_kind(wall), wall)
            self._trace(wall, kind)
            self._dcs.setdefault(kind, set()).add(wall.climb_dc)
        self._furnish(battle)
        for square, kind in (pins or {}).items():
            self._put([square], kind)
        for unit in sorted(battle.units, key=lambda unit: unit.active):
            if unit.active or unit.hp <= 0:
                side = "ours" if battle.is_intruder(unit) else "theirs"
                for square in unit.body(battle.board):
                    self._squares[square] = mark(unit), side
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

    def kinds(self) -> list[str]:
        """For a picture, which also shows the edges that other signs cover here."""
        drawn = {kind for _, kind in self.legend()} | self._outlined
        return [kind for kind in KINDS if kind in drawn]

    def meaning(self, kind: str) -> str:
        dcs = sorted(self._dcs.get(kind, set()) - {0})
        return KINDS[kind][1] + f" (DC {', '.join(map(str, dcs))})" * bool(dcs)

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
            return self._joint(square - 1, square) or (" ", "", square - 1)
        if x % 2 == 0:
            arms = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
            joint = _JOINTS[sum((arm in self._edges) << n for n, arm in enumerate(arms))]
            met = [self._edges[arm] for arm in arms if arm in self._edges]
            runs_on = joint in "│─" and len(met) == 2 and met[0] == met[1] and "-" in met[0][1]
            return (*met[0], -1) if runs_on else (joint, "thin", -1)
        if 0 < y < 2 * self._layout.height:
            return self._joint(square - width, square) or (" ", "", -1)
        return " ", "", -1

    def _joint(self, a: int, b: int) -> Cell | None:
        """What fills the space between two squares of wall, or of one creature."""
        (sign, kind), other = self._squares[a], self._squares[b]
        if kind.startswith("wall") and other[1].startswith("wall"):
            return (*(other if kind == "wall" else (sign, kind)), -1)
        return (" ", kind, -1) if kind in ("ours", "theirs") and other == (sign, kind) else None


def plain_plan(battle: Battle, names: Sequence[str]) -> list[str]:
    """The map, its legend and a line for each unit."""
    plan = FloorPlan(battle)
    rows = plan.rows(range(battle.board.width), False)
    lines = [(label + "".join(cell[0] for cell in cells)).rstrip() for label, cells in rows]
    lines.append("   ".join(f"{sign} {plan.meaning(kind)}" for sign, kind in plan.legend()))
    for unit, name in zip(battle.units, names, strict=True):
        if unit.active or unit.hp <= 0:
            state = ", down" if unit.hp <= 0 else ", hidden" if battle.is_hidden(unit) else ""
            lines.append(f"{mark(unit)} {name} at {battle.board.place(unit.square)}{state}")
        else:
            lines.append(f"  {name} is not on the map")
    return lines
