"""The scenario that `tactics new --map` writes: a theft, placed by the map's own ways."""

import os
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tactics.formats.building.chart import Chart
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.writing import quoted
from tactics.formats.specs.map import MapSpec
from tactics.world.board import Board
from tactics.world.measure import STAIRS

_LONGEST = 60  # steps from the way in to the loot
_ROOMY = 150  # squares that call for a second guard

_TEXT = """\
# Draw it with `tactics look FILE --out map.png`, and play it with `tactics run FILE`.
format = 1
name = {name}
rules = "5e-2014"     # `tactics list` shows the rulesets, creatures and agents
max_rounds = {rounds}

[map]
file = {file}
{readings}
# Paint terrain over the file's walls. [0, 0] is the top left, and . changes nothing.
#   #  wall     +  door     =  window    *  torch    ~  water   :  rubble
#   %  crates   &  statue   "  foliage   ^  fog
grid = '''
{blank}
'''

# Paint light: b bright, d dim, k dark. Lamps still shine on top of it.
light = '''
{blank}
'''
{doors}
[objective]
team = "intruders"
kind = "steal"        # take the loot and reach an exit; or reach, assassinate, fight
loot = [{loot}]
exits = [{start}]

[[unit]]
id = "rogue"
team = "intruders"
creature = "rogue"
agent = "ghost"       # the script that plays it
at = {start}
"""
_DOORS = """
# The file's doors, each named for the square [x, y] that holds its middle:
#   {ids}
# Change one by its id, and give a unit its key with keys = ["{first}"].
# [[map.door]]
# id = "{first}"
# locked = 15
"""
_GUARD = """
[[unit]]
id = "guard{number}"
team = "guards"
creature = "guard"
agent = "patrol"
at = {first}
route = [{first}, {second}]
"""


class _Way(NamedTuple):
    doors: int
    steps: int
    previous: int


def starter_on(spec: MapSpec, path: Path) -> str:
    """The text of a scenario to be saved at `path`."""
    where = Where(spec.file)
    chart = Chart(spec, where)
    board = Board(chart.layout)
    region = max(_regions(board), key=lambda squares: _promise(board, squares), default=[])
    if len(region) < 4:
        where.refuse("has no room for a cast: no four squares are joined by a walk")
    start = min(reversed(region), key=lambda square: _from_edge(board, square))
    ways = _flood(board, start, _LONGEST)
    loot = max(ways, key=lambda square: ways[square][:2])
    walk = [loot]
    while walk[-1] != start:
        walk.append(ways[walk[-1]].previous)

    text = _TEXT.format(
        name=quoted(Path(spec.file).stem),
        rounds=40 + len(walk) // 10 * 10,
        file=quoted(Path(os.path.relpath(spec.file, path.parent)).as_posix()),
        readings="".join(f"{line}\n" for line in _readings(spec)),
        doors=_doors(spec),
        blank="\n".join(["." * chart.width] * chart.height),
        loot=chart.name(loot),
        start=chart.name(start),
    )
    # One guard paces the half of the way that is nearer the loot, and another crosses that beat.
    near = [square for square in _flood(board, loot, max(3, len(walk) // 2)) if square != start]
    middle = walk[len(walk) // 2] if len(walk) > 4 else near[-1]
    beats = [(near[1], middle)]
    if len(region) >= _ROOMY and len(near) > 4:
        beats.append((near[-1], near[2]))
    for number, (first, second) in enumerate(beats, 1):
        text += _GUARD.format(number=number, first=chart.name(first), second=chart.name(second))
    return text


def _readings(spec: MapSpec) -> Iterator[str]:
    """Each assumption as a key to edit, or as a comment if it has none."""
    for each in spec.assumptions():
        yield f"# {' '.join(quoted(str(each))[1:-1].replace(chr(92), '').split())}"
        if each.key:
            yield each.setting()
    for key in spec.given:
        if key != "file":
            yield f"{key} = {quoted(getattr(spec, key))}"


def _doors(spec: MapSpec) -> str:
    ids = [door.id for door in spec.imported.doors] if spec.imported else []
    if not ids:
        return ""
    listed = textwrap.wrap(", ".join(ids), 96, break_on_hyphens=False)
    return _DOORS.format(ids="\n#   ".join(listed), first=ids[0])


def _from_edge(board: Board, square: int) -> int:
    y, x = divmod(square, board.width)
    return min(x, y, board.width - 1 - x, board.height - 1 - y)


def _promise(board: Board, squares: list[int]) -> tuple[bool, int, int]:
    """The rock round a dungeon is often open floor too, but it has no doors or lamps."""
    doors = {door for square in squares for door in board.doors_beside(square)}
    lamps = set(board.lamp_squares).intersection(squares)
    return len(squares) >= 12, len(doors) + len(lamps), len(squares)


def _regions(board: Board) -> Iterator[list[int]]:
    """Each ends with a square at one of its far ends."""
    met: set[int] = set()
    for square in board.standable_squares():
        if square not in met:
            region = list(_flood(board, square, board.size))
            met.update(region)
            yield region


def _flood(board: Board, start: int, most: int) -> dict[int, _Way]:
    """The squares within so many steps, nearest first, short of locked and secret doors."""
    scenery, doors = board.scenery(), board.layout.doors
    ways, queue = {start: _Way(0, 0, start)}, [start]
    for square in queue:
        here, open_ways = ways[square], board.ways(square)
        for way in range(STAIRS) if here.steps < most else ():
            if open_ways >> way & 1 and (there := board.neighbour(square, way)) not in ways:
                door = board.closed_door(square, way, scenery)
                if door < 0 or not (doors[door].locked_dc or doors[door].secret_dc):
                    ways[there] = _Way(here.doors + (door >= 0), here.steps + 1, square)
                    queue.append(there)
    return ways
