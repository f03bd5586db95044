"""Draws a [map] table into a layout."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import repeat

from tactics.formats.building import floors
from tactics.formats.building.doors import Doors
from tactics.formats.building.fittings import lamps_of, relit, walls_of
from tactics.formats.building.places import Places
from tactics.formats.imports.model import ImportedMap, Kind
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, counted, shown
from tactics.formats.parsing.legend import FLOOR, OUTSIDE, SIGNS, Symbol, advice_on
from tactics.formats.parsing.values import Place
from tactics.formats.specs.map import LampSpec, MapSpec
from tactics.world.layout import Drop, Lamp, Layout, Terrain, Zone
from tactics.world.measure import BRIGHT, DARK, DIAGONAL_NAMES, DIM, LIGHT_NAMES

_UNPAINTED = 255


class Chart(Places):
    """A layout, with the letters, loot and exits that were drawn on it.

    It works by the character rather than by the square, as a large map has few of the first.
    """

    def __init__(self, spec: MapSpec, where: Where) -> None:
        super().__init__(spec.drawn())
        self._spec = spec
        self._where = where
        self._imported = spec.imported or ImportedMap(Kind("drawn"), self.width, self.height)
        self._legend = self._read_legend()
        self.loot = tuple(self._drawn(lambda sign: sign.loot))
        self.exits = tuple(self._drawn(lambda sign: sign.exit))
        drawn = self._drawn(lambda sign: sign.door != "none")
        self._doors = Doors(self, drawn, self._imported.doors, spec, where / "door")
        self._cut = set(self._doors.cut)
        self.door_ids = self._doors.ids
        self.layout = self._layout()
        self.floors = self._floors()

    def doors(self, name: Place, where: Where) -> list[int]:
        return self._doors.named(name, where)

    def door_name(self, door: int) -> str:
        return self._doors.name(door)

    def obstacle(self, square: int) -> str:
        """Why nobody can stand on this square."""
        sign = self._sign(square)
        if self._drawing[square] == OUTSIDE:
            return "is outside the map"
        if sign.solid or sign.window:
            return "is in a wall" if sign.solid else "is in a window"
        return "is on a low obstacle" if sign.cover != "none" else "has a wall through its centre"

    def _floors(self) -> list[tuple[str, int, int]]:
        """Each one's name and first square. One floor alone needs no name."""
        given, named = self._spec.floors, self._imported.floors
        if not named and (given or self.layout.stairs or self.layout.drops):
            corners = floors.corners(self._spec.drawn())
            named = tuple((f"Floor {n}", corner) for n, corner in enumerate(corners, 1))
        if len(given) > len(named):
            (self._where / "floors").refuse(
                f"has {counted(len(given), 'name')}, but the map has "
                f"{counted(len(named), 'floor')}. Draw floors with blank squares between them."
            )
        found = [(given[n] if n < len(given) else name, *at) for n, (name, at) in enumerate(named)]
        return found if given or len(found) > 1 else []

    def _read_legend(self) -> dict[str, Symbol]:
        """What each character on the grid stands for."""
        known = SIGNS | dict(self._spec.legend)
        for character in self._characters:
            if character not in known and not character.isalpha():
                at = self.name(self._drawing.index(character))
                (self._where / "grid").refuse(
                    f"unknown sign {shown(character)} at {at}. {advice_on(character)}"
                )
        return {character: known.get(character, FLOOR) for character in self._characters}

    def _drawn(self, wanted: Callable[[Symbol], object]) -> dict[int, Symbol]:
        characters = (character for character, sign in self._legend.items() if wanted(sign))
        return {square: self._legend[self._drawing[square]] for square in self.holding(characters)}

    def _sign(self, square: int) -> Symbol:
        return FLOOR if square in self._cut else self._legend[self._drawing[square]]

    def _layout(self) -> Layout:
        doors, lamps = self._doors.all, self._lamps()
        walls = walls_of(self._imported, self._spec.wall, self, self._where / "wall")
        limits.check_counts(self._where, walls=len(walls), doors=len(doors), lamps=len(lamps))
        ambient = LIGHT_NAMES.index(self._spec.ambient)
        taken: set[int] = set()
        stairs = self._flights("stairs", self._spec.stairs, taken)
        falls = self._flights("drop", [(d.top, d.bottom) for d in self._spec.drop], taken)
        stairs += self._imported_stairs(taken)
        drops = [
            Drop(*ends, drop.feet, drop.climb_dc)
            for ends, drop in zip(falls, self._spec.drop, strict=True)
        ]
        return Layout(
            self.width,
            self.height,
            *self._terrains(),
            ambient=ambient,
            painted=self._painted(ambient),
            diagonals=DIAGONAL_NAMES.index(self._spec.diagonals),
            walls=walls,
            doors=doors,
            lamps=lamps,
            zones=tuple(self._zones()),
            stairs=tuple(stairs),
            bells=tuple(self._bells()),
            drops=tuple(drops),
        )

    def _terrains(self) -> tuple[tuple[Terrain, ...], bytes]:
        """Each kind, and the number of each square's."""
        kinds: dict[Terrain, int] = {}
        numbers = {
            ord(character): kinds.setdefault(sign.terrain(), len(kinds))
            for character, sign in self._legend.items()
        }
        squares = bytearray(self._drawing.translate(numbers), "latin-1")
        for square in self._cut:
            squares[square] = kinds.setdefault(FLOOR.terrain(), len(kinds))
        return tuple(kinds), bytes(squares)

    def _painted(self, ambient: int) -> bytes:
        rows, where = self._spec.light, self._where / "light"
        if rows and (len(rows) != self.height or max(map(len, rows)) > self.width):
            where.refuse(
                f"is {max(map(len, rows))} by {len(rows)} squares, "
                f"but the grid is {self.width} by {self.height}"
            )
        paint = "".join(row.ljust(self.width) for row in rows)
        if stray := re.search("[^bdkBDK. ]", paint):
            where.refuse(
                f"unknown sign {shown(stray[0])} at {self.name(stray.start())}. "
                "Use b for bright, d for dim, k for dark and . for unchanged."
            )
        unpainted = _UNPAINTED if self._imported.shade else ambient
        levels = bytes.maketrans(b"bdk. ", bytes((BRIGHT, DIM, DARK, unpainted, unpainted)))
        painted = paint.lower().encode().translate(levels)
        if self._imported.shade is None:
            return painted
        squares = zip(painted or repeat(_UNPAINTED), *self._imported.shade, strict=False)
        return bytes(
            max(least, min(ambient, most)) if level == _UNPAINTED else level
            for level, least, most in squares
        )

    def _floor(self, place: Place, where: Where) -> int:
        square = self.square(place, where)
        if self._is_filled(square):
            where.refuse(f"{self.name(square)} {self.obstacle(square)}")
        return square

    def _is_filled(self, square: int) -> bool:
        sign = self._sign(square)
        return sign.solid or sign.window or sign.cover != "none"

    def _imported_stairs(self, taken: set[int]) -> Iterator[tuple[int, int]]:
        """They give way to whatever the scenario puts on either end."""
        for flight in self._imported.stairs:
            foot, head = map(self._imported.square, flight)
            if not any(end in taken or self._is_filled(end) for end in (foot, head)):
                yield foot, head

    def _flights(
        self, key: str, written: Iterable[tuple[Place, Place]], taken: set[int]
    ) -> list[tuple[int, int]]:
        """The ends of stairs or of drops, which are added to those `taken`."""
        flights = []
        for n, (foot, head) in enumerate(written, 1):
            where = (self._where / key).item(n)
            ends = self._floor(foot, where / "from"), self._floor(head, where / "to")
            if ends[0] == ends[1]:
                where.refuse(f"both ends are {self.name(ends[0])}")
            for end in taken.intersection(ends):
                where.refuse(f"other stairs or a drop already end on {self.name(end)}")
            taken.update(ends)
            flights.append(ends)
        return flights

    def _bells(self) -> Iterator[int]:
        for n, bell in enumerate(self._spec.bell, 1):
            yield self._floor(bell.at, (self._where / "bell").item(n) / "at")

    def _lamps(self) -> tuple[Lamp, ...]:
        drawn = self._drawn(lambda sign: sign.light[1])
        lamps = [Lamp(at, *sign.light) for at, sign in drawn.items() if at not in self._cut]
        lamps += lamps_of(self._imported, self._spec.lamp, self._lamp_square, self._where / "lamp")
        for change in self._spec.alterations:
            if isinstance(change.to, LampSpec):
                at = self.square(change.name, Where(change.setting))
                if all(lamp.square != at for lamp in lamps):
                    Where(change.setting).refuse(f"there is no lamp on {self.name(at)}")
                lamps = [relit(lamp, change.to) if lamp.square == at else lamp for lamp in lamps]
        return tuple(lamps)

    def _lamp_square(self, place: Place, where: Where) -> int:
        square = self.square(place, where)
        if self._sign(square).solid:
            where.refuse(f"{self.name(square)} {self.obstacle(square)}, so it lights nothing")
        return square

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
