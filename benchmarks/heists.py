"""Seeded heists on which no script was tuned. `python benchmarks/heists.py 7` prints one."""

import sys
from itertools import accumulate
from random import Random
from typing import NamedTuple

Room = tuple[int, int]  # its column and row
Square = tuple[int, int]


class Style(NamedTuple):
    """Each sign is drawn from its string."""

    columns: tuple[int, int]  # the fewest and the most
    rows: tuple[int, int]
    widths: tuple[int, int]  # of a room, with one wall
    heights: tuple[int, int]
    lights: str
    needed_ways: str
    other_ways: str
    furniture: str


MIXED = Style((3, 4), (2, 3), (6, 10), (5, 8), "...bdk", "++/.", "++.=#", '%%%&":~')
PLAIN = Style((4, 4), (3, 3), (8, 8), (8, 8), ".", ".", "...#", "##%%&")


class House:
    """Rooms of uneven sizes in rows and columns, each reachable from every other."""

    def __init__(self, luck: Random, style: Style = MIXED) -> None:
        self.luck, self.style = luck, style
        columns = luck.randint(*style.columns)
        self.xs = [0, *accumulate(luck.randint(*style.widths) for _ in range(columns))]
        self.ys = [
            0,
            *accumulate(luck.randint(*style.heights) for _ in range(luck.randint(*style.rows))),
        ]
        self.rooms = [(c, r) for c in range(len(self.xs) - 1) for r in range(len(self.ys) - 1)]
        self.grid = [["#"] * (self.xs[-1] + 1) for _ in range(self.ys[-1] + 1)]
        self.light = [["."] * len(row) for row in self.grid]
        for room in self.rooms:
            level = luck.choice(style.lights)
            for x, y in self.floor(room):
                self.grid[y][x], self.light[y][x] = ".", level
        self._join()
        for room in self.rooms:
            self._furnish(room)

    def floor(self, room: Room, margin: int = 0) -> list[Square]:
        column, row = room
        return [
            (x, y)
            for x in range(self.xs[column] + 1 + margin, self.xs[column + 1] - margin)
            for y in range(self.ys[row] + 1 + margin, self.ys[row + 1] - margin)
        ]

    def put(self, sign: str, room: Room, margin: int = 0) -> list[int]:
        free = [(x, y) for x, y in self.floor(room, margin) if self.grid[y][x] == "."]
        x, y = self.luck.choice(free)
        self.grid[y][x] = sign
        return [x, y]

    def break_in(self) -> tuple[str, list[Room]]:
        """Puts an exit and the loot at opposite ends. Gives the rogue, and the rooms to guard."""
        entry = self.luck.choice([room for room in self.rooms if room[0] == 0])
        vault = self.luck.choice([room for room in self.rooms if room[0] == len(self.xs) - 2])
        self.put(">", entry)
        self.put("$", vault, 1)
        rogue = _unit("rogue", "intruders", "rogue", "ghost", self.put("R", entry))
        return rogue, [room for room in self.rooms if room != entry]

    def text(self, name: str, ambient: str, units: list[str]) -> str:
        grid, light = ("\n".join(map("".join, rows)) for rows in (self.grid, self.light))
        return (
            f'format = 1\nname = "{name}"\nmax_rounds = 120\n\n[map]\nambient = "{ambient}"\n'
            f"grid = '''\n{grid}\n'''\nlight = '''\n{light}\n'''\n\n"
            '[objective]\nteam = "intruders"\nkind = "steal"\n' + "".join(units)
        )

    def _join(self) -> None:
        """A random tree of doors and arches, then some loops and windows."""
        luck = self.luck
        walls = [
            ((c, r), other)
            for c, r in self.rooms
            for other in ((c + 1, r), (c, r + 1))
            if other in self.rooms
        ]
        luck.shuffle(walls)
        wing = {room: room for room in self.rooms}
        for one, other in walls:
            joined = wing[one] == wing[other]
            sign = luck.choice(self.style.other_ways if joined else self.style.needed_ways)
            old, new = wing[one], wing[other]
            wing = {room: new if part == old else part for room, part in wing.items()}
            x, y = luck.choice(self.floor(one, 1))
            x, y = (self.xs[other[0]], y) if one[1] == other[1] else (x, self.ys[other[1]])
            self.grid[y][x] = sign

    def _furnish(self, room: Room) -> None:
        """Away from the walls, so that no doorway is blocked."""
        for _ in range(self.luck.randint(0, len(self.floor(room, 1)) // 4)):
            self.put(self.luck.choice(self.style.furniture), room, 1)
        if self.luck.random() < 0.35:
            self.put("*", room, 1)


def heist(seed: int) -> str:
    """The text of a scenario file."""
    luck = Random(seed)
    house = House(luck)
    rogue, guarded = house.break_in()
    units = [rogue]
    for letter in "ABCDE"[: luck.randint(2, len(house.rooms) // 3 + 1)]:
        creature = luck.choice(["guard"] * 5 + ["veteran", "scout", "mastiff"])
        start = house.put(letter, luck.choice(guarded))
        units.append(_unit(f"guard-{letter.lower()}", "guards", creature, "patrol", start))
        if luck.random() < 0.5:
            stops = [house.put(".", room) for room in luck.sample(guarded, luck.randint(1, 3))]
            units[-1] += f"route = {[*stops, start]}\n"
    return house.text(f"Heist {seed}", luck.choice(["dim", "dim", "dark", "bright"]), units)


def patrolled(seed: int) -> str:
    """Twelve dim rooms joined by arches, and three guards on rounds who notice no signs."""
    luck = Random(seed)
    house = House(luck, PLAIN)
    rogue, guarded = house.break_in()
    units = [rogue]
    inner = [room for room in guarded if room[0] > 0]
    for letter in "ABC":
        stops = [house.put(".", room, 2) for room in luck.sample(inner, 3)]
        start = house.put(letter, luck.choice(inner))
        units.append(_unit(f"guard-{letter.lower()}", "guards", "guard", "patrol", start))
        units[-1] += f"route = {stops}\nrandom_start = true\n"
    return house.text(f"Patrolled {seed}", "dim", units) + "\n[house]\nsigns_noticed = false\n"


def _unit(name: str, team: str, creature: str, agent: str, at: list[int]) -> str:
    return (
        f'\n[[unit]]\nid = "{name}"\nteam = "{team}"\ncreature = "{creature}"\n'
        f'agent = "{agent}"\nat = {at}\n'
    )


if __name__ == "__main__":
    print(heist(int(sys.argv[1])), end="")
