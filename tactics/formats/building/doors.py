"""A map's doors, whether drawn, imported or written as [[map.door]], and their ids."""

from collections.abc import Iterable, Mapping
from math import dist

from tactics.formats.building.places import Places
from tactics.formats.imports.model import ImportedDoor
from tactics.formats.parsing.errors import Where, fold
from tactics.formats.parsing.legend import Symbol, check_lock
from tactics.formats.parsing.values import Place
from tactics.formats.specs.map import Alteration, DoorSpec, MapSpec
from tactics.world.layout import Door, Wall
from tactics.world.measure import FINE

SHUT = Symbol(door="closed")
_Drawn = tuple[int, Wall | None, Symbol]  # the square that it fills, or else its line


class Doors:
    """Those that fill squares are numbered first, then the thin ones."""

    def __init__(
        self,
        places: Places,
        drawn: Mapping[int, Symbol],
        imported: Iterable[ImportedDoor],
        spec: MapSpec,
        where: Where,
    ) -> None:
        self._places = places
        self._in_squares = dict(drawn)
        self._imported = {door.id: (door.wall.fine(), sign_of(door)) for door in imported}
        self._thin: list[tuple[Wall, Symbol]] = []
        self.cut: list[int] = []  # the squares of written doors, which may be in a drawn wall
        for n, door in enumerate(spec.door, 1):
            check_lock(self._add(door, where.item(n)), where.item(n))

        doors: list[_Drawn] = [
            *((square, None, sign) for square, sign in self._in_squares.items()),
            *((-1, wall, sign) for wall, sign in (*self._imported.values(), *self._thin)),
        ]
        self.all = tuple(_door(*each) for each in doors)
        self.ids = tuple(sign.id for _, _, sign in doors)
        self._ids: dict[str, list[int]] = {}
        for number, name in enumerate(self.ids):
            if name:
                self._ids.setdefault(fold(name), []).append(number)
        self._alter(doors, spec.alterations)

    def _alter(self, doors: list[_Drawn], changes: Iterable[Alteration]) -> None:
        """Locks are checked last, since it may take two settings to close a door and lock it."""
        altered = {}
        for change in changes:
            if isinstance(change.to, DoorSpec):
                where = Where(change.setting)
                thin = self._thin_beside(change.name, where)
                for number in thin or self.named(change.name, where):
                    square, wall, sign = doors[number]
                    doors[number], altered[number] = (square, wall, change.to.over(sign)), where
        for number, where in altered.items():
            check_lock(doors[number][2], where)
        self.all = tuple(_door(*each) for each in doors)

    def _thin_beside(self, name: Place, where: Where) -> list[int]:
        """Those nearest to the square's centre, unless a door fills it."""
        if isinstance(name, str) or self._places.square(name, where) in self._in_squares:
            return []
        centre = (name[0] + 0.5) * FINE, (name[1] + 0.5) * FINE
        gaps = {
            number: dist(centre, ((wall.x0 + wall.x1) / 2, (wall.y0 + wall.y1) / 2))
            for number, door in enumerate(self.all)
            if (wall := door.wall)
        }
        nearest = min([1.5 * FINE, *gaps.values()])
        found = [number for number, gap in gaps.items() if gap == nearest]
        if len(found) > 1:
            where.refuse(f"{len(found)} doors are as near to that square. Name one by its id.")
        return found

    def _add(self, door: DoorSpec, where: Where) -> Symbol:
        if door.at is not None:
            square = self._places.square(door.at, where / "at")
            sign = self._in_squares[square] = door.over(self._in_squares.get(square, SHUT))
            self.cut.append(square)
        elif door.points:
            sign = door.over(SHUT)
            (ends,) = self._places.segments(door.points, where / "points")
            self._thin.append((Wall(*ends), sign))
        elif door.id and self._imported:
            name = (where / "id").choose(door.id, self._imported, "imported door")
            wall, before = self._imported[name]
            sign = door.over(before)
            self._imported[name] = wall, sign
            if door.remove:
                del self._imported[name]
        else:
            imported = ', or the "id" of an imported door' if self._imported else ""
            where.refuse(f'needs either "at", a square, or two "points"{imported}')
        return sign

    def named(self, name: Place, where: Where) -> list[int]:
        """Those with this id, which several may share, or the one that fills this place."""
        if isinstance(name, str) and (fold(name) in self._ids or len(name) > 1):
            return self._ids[where.choose(name, self._ids, "door")]
        square = self._places.square(name, where)
        found = [n for n, door in enumerate(self.all) if door.square == square]
        if not found:
            advice = ". A thin door goes by its id." if self._imported or self._thin else ""
            where.refuse(f"there is no door on {self._places.name(square)}{advice}")
        return found

    def name(self, door: int) -> str:
        """Its id or else its square. A thin door with no id has no name."""
        for name, doors in self._ids.items():
            if doors == [door]:
                return name
        y, x = divmod(self.all[door].square, self._places.width)
        return "" if y < 0 else f"{x},{y}"


def _door(square: int, wall: Wall | None, sign: Symbol) -> Door:
    return Door(square, wall, sign.door == "closed", sign.secret_dc, sign.locked, sign.force)


def sign_of(door: ImportedDoor) -> Symbol:
    state = "closed" if door.closed else "open"
    return Symbol(door=state, secret_dc=door.secret_dc, locked=door.locked, id=door.id)
