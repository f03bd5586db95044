"""Draws a [map] table into a layout, and finds the places that a scenario names on it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from tactics.formats import limits
from tactics.formats.errors import Where, fold, shown, suggestion
from tactics.formats.imports.model import ImportedMap, ImportedWall, check_counts
from tactics.formats.map import MapSpec, Points
from tactics.formats.signs import FLOOR, OUTSIDE, SIGNS, Sign, advice_on, check_lock
from tactics.formats.values import Place
from tactics.world.layout import Door, Lamp, Layout, Terrain, Wall, Zone
from tactics.world.measure import BRIGHT, DARK, DIAGONAL_NAMES, DIM, FINE, LIGHT_NAMES

_PAINTS = {"b": BRIGHT, "d": DIM, "k": DARK}


def _fine(wall: ImportedWall) -> Wall:
    x0, y0, x1, y1 = (round(value * FINE) for value in (*wall.start, *wall.end))
    return Wall(x0, y0, x1, y1, wall.blocks_sight, wall.blocks_movement, wall.blocks_sound)


class Chart:
    """A layout, with the letters, loot and exits that were drawn on it."""

    def __init__(self, spec: MapSpec, where: Where) -> None:
        self._spec = spec
        self._where = where
        self._rows = spec.drawn()
        self.width = max(map(len, self._rows))
        self.height = len(self._rows)
        self._imported = spec.imported or ImportedMap("", self.width, self.height)
        self._letters: dict[str, list[int]] = defaultdict(list)
        self._door_ids: dict[str, list[int]] = {}
        self._signs = list(self._read_signs())
        self.loot = tuple(square for square, sign in enumerate(self._signs) if sign.loot)
        self.exits = tuple(square for square, sign in enumerate(self._signs) if sign.exit)
        self.layout = self._layout()

    def squares(self, place: Place, where: Where) -> list[int]:
        """A letter may be drawn on many squares."""
        if isinstance(place, str):
            for letter in (place, place.swapcase()):
                if letter in self._letters:
                    return self._letters[letter]
            advice = suggestion(place, sorted(self._letters))
            where.refuse(f"{shown(place)} is not a letter on the grid. {advice}")
        x, y = place
        if x >= self.width or y >= self.height:
            where.refuse(
                f"[{x}, {y}] is off the map, which runs from [0, 0] "
                f"to [{self.width - 1}, {self.height - 1}]"
            )
        return [y * self.width + x]

    def square(self, place: Place, where: Where) -> int:
        first, *others = self.squares(place, where)
        if others:
            where.refuse(
                f"{shown(place)} is on the grid more than once: "
                f"at {self.name(first)} and {self.name(others[0])}"
            )
        return first

    def doors(self, name: Place, where: Where) -> list[int]:
        """Those with this id, which several may share, or the one that fills this place."""
        if isinstance(name, str) and (fold(name) in self._door_ids or len(name) > 1):
            return self._door_ids[where.choose(name, self._door_ids, "door")]
        square = self.square(name, where)
        found = [n for n, door in enumerate(self.layout.doors) if door.square == square]
        if not found:
            where.refuse(f"there is no door on {self.name(square)}")
        return found

    def door_name(self, door: int) -> str:
        """Its id or else its square. A thin door with no id has no name."""
        square = self.layout.doors[door].square
        for name, doors in self._door_ids.items():
            if doors == [door]:
                return name
        return "" if square < 0 else f"{square % self.width},{square // self.width}"

    def name(self, square: int) -> str:
        return f"[{square % self.width}, {square // self.width}]"

    def obstacle(self, square: int) -> str:
        """Why nobody can stand on this square."""
        y, x = divmod(square, self.width)
        sign = self._signs[square]
        if self._rows[y].ljust(self.width)[x] == OUTSIDE:
            return "is outside the map"
        if sign.solid or sign.window:
            return "is in a wall" if sign.solid else "is in a window"
        return "is on a low obstacle" if sign.cover != "none" else "has a wall through its centre"

    def _read_signs(self) -> Iterator[Sign]:
        legend = SIGNS | dict(self._spec.legend)
        for y, row in enumerate(self._rows):
            for x, character in enumerate(row.ljust(self.width)):
                if character.isalpha():
                    self._letters[character].append(y * self.width + x)
                elif character not in legend:
                    (self._where / "grid").refuse(
                        f"unknown sign {shown(character)} at [{x}, {y}]. {advice_on(character)}"
                    )
                yield legend.get(character, FLOOR)

    def _layout(self) -> Layout:
        doors = self._doors()
        walls = self._walls()
        lamps = self._lamps()
        check_counts(self._where, walls=len(walls), doors=len(doors), lamps=len(lamps))

        terrains: dict[Terrain, int] = {}
        index = {
            sign: terrains.setdefault(sign.terrain(), len(terrains))
            for sign in dict.fromkeys(self._signs)
        }
        ambient = LIGHT_NAMES.index(self._spec.ambient)
        return Layout(
            self.width,
            self.height,
            tuple(terrains),
            bytes(index[sign] for sign in self._signs),
            ambient=ambient,
            painted=bytes(self._painted(ambient)),
            diagonals=DIAGONAL_NAMES.index(self._spec.diagonals),
            walls=walls,
            doors=doors,
            lamps=lamps,
            zones=tuple(self._zones()),
            stairs=tuple(self._stairs()),
            bells=tuple(self._bells()),
        )

    def _painted(self, ambient: int) -> Iterator[int]:
        rows, where = self._spec.light, self._where / "light"
        if rows and (len(rows) != self.height or max(map(len, rows)) > self.width):
            where.refuse(
                f"is {max(map(len, rows))} by {len(rows)} squares, "
                f"but the grid is {self.width} by {self.height}"
            )
        for y, row in enumerate(rows):
            for x, character in enumerate(row.ljust(self.width)):
                if character.lower() not in _PAINTS and character not in ". ":
                    where.refuse(
                        f"unknown sign {shown(character)} at [{x}, {y}]. "
                        "Use b for bright, d for dim, k for dark and . for unchanged."
                    )
                yield _PAINTS.get(character.lower(), ambient)

    def _segments(self, points: Points, where: Where) -> list[tuple[int, int, int, int]]:
        for x, y in points:
            if x > self.width or y > self.height:
                where.refuse(
                    f"[{x:g}, {y:g}] is off the map, whose far corner is "
                    f"[{self.width}, {self.height}]"
                )
        fine = [(round(x * FINE), round(y * FINE)) for x, y in points]
        segments = [(*start, *end) for start, end in pairwise(fine) if start != end]
        if not segments:
            where.refuse("are all the same point")
        return segments

    def _walls(self) -> tuple[Wall, ...]:
        return tuple(map(_fine, self._imported.walls)) + tuple(
            Wall(*ends, wall.blocks_sight, wall.blocks_movement, wall.blocks_sound)
            for n, wall in enumerate(self._spec.wall, 1)
            for ends in self._segments(wall.points, (self._where / "wall").item(n) / "points")
        )

    def _doors(self) -> tuple[Door, ...]:
        in_squares = {at: sign for at, sign in enumerate(self._signs) if sign.door != "none"}
        thin: list[tuple[int, Wall | None, Sign]] = []
        for each in self._imported.doors:
            state = "closed" if each.closed else "open"
            sign = Sign(door=state, secret_dc=each.secret_dc, locked=each.locked)
            thin.append((-1, _fine(each.wall), sign))
        for n, door in enumerate(self._spec.door, 1):
            where = (self._where / "door").item(n)
            if door.at is None:
                sign = door.over(FLOOR)
                thin.append((-1, Wall(*self._segments(door.points, where / "points")[0]), sign))
            else:
                square = self.square(door.at, where / "at")
                sign = in_squares[square] = door.over(in_squares.get(square, FLOOR))
                self._signs[square] = FLOOR  # it may be cut into a drawn wall
            check_lock(sign, where)
        doors = [*((square, None, sign) for square, sign in in_squares.items()), *thin]
        for number, (_, _, sign) in enumerate(doors):
            if sign.id:
                self._door_ids.setdefault(fold(sign.id), []).append(number)
        return tuple(
            Door(square, wall, sign.door == "closed", sign.secret_dc, sign.locked, sign.force)
            for square, wall, sign in doors
        )

    def _floor(self, place: Place, where: Where) -> int:
        square = self.square(place, where)
        sign = self._signs[square]
        if sign.solid or sign.window or sign.cover != "none":
            where.refuse(f"{self.name(square)} {self.obstacle(square)}")
        return square

    def _stairs(self) -> Iterator[tuple[int, int]]:
        taken: set[int] = set()
        for n, (foot, head) in enumerate(self._spec.stairs, 1):
            where = (self._where / "stairs").item(n)
            ends = self._floor(foot, where / "from"), self._floor(head, where / "to")
            if ends[0] == ends[1]:
                where.refuse(f"both ends are {self.name(ends[0])}")
            for end in taken.intersection(ends):
                where.refuse(f"other stairs already end on {self.name(end)}")
            taken.update(ends)
            yield ends

    def _bells(self) -> Iterator[int]:
        for n, bell in enumerate(self._spec.bell, 1):
            yield self._floor(bell.at, (self._where / "bell").item(n) / "at")

    def _lamps(self) -> tuple[Lamp, ...]:
        lamps = [Lamp(at, *sign.light) for at, sign in enumerate(self._signs) if sign.light[1]]
        for each in self._imported.lamps:
            square = int(each.at[1]) * self.width + int(each.at[0])
            lamps.append(Lamp(square, each.bright, each.dim, each.lit))
        for n, lamp in enumerate(self._spec.lamp, 1):
            where = (self._where / "lamp").item(n) / "at"
            square = self.square(lamp.at, where)
            if self._signs[square].solid:
                where.refuse(f"{self.name(square)} {self.obstacle(square)}, so it lights nothing")
            dim = 2 * lamp.bright if lamp.dim is None else lamp.dim
            lamps.append(Lamp(square, lamp.bright, dim, lamp.lit))
        return tuple(lamps)

    def _zones(self) -> Iterator[Zone]:
        covered = 0
        for n, zone in enumerate(self._spec.zone, 1):
            where = (self._where / "zone").item(n)
            squares: set[int] = set()
            for place in dict.fromkeys(zone.squares):
                squares.update(self.squares(place, where / "squares"))
            if zone.corners:
                corners = [self.square(corner, where / "corners") for corner in zone.corners]
                left, right = sorted(corner % self.width for corner in corners)
                top, bottom = sorted(corner // self.width for corner in corners)
                for y in range(top, bottom + 1):
                    squares.update(range(y * self.width + left, y * self.width + right + 1))
            covered += len(squares)
            if covered > limits.ZONE_SQUARES:
                where.refuse(f"the zones cover more than the limit of {limits.ZONE_SQUARES:,}")
            yield Zone(zone.name, tuple(sorted(squares)), zone.hide_dc_change)
