"""The grids of the MovingAI pathfinding benchmarks."""

import re
from pathlib import Path

from tactics.formats.imports.model import Assumption, ImportedMap, Kind
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, shown
from tactics.formats.parsing.reading import read_text
from tactics.formats.parsing.schema import whole

# The benchmarks' lengths charge nothing extra for swamp, and never enter water from land.
_SIGNS = dict.fromkeys(".GS", ".") | dict.fromkeys("@OTW", "#")
_READINGS = {
    "T": "Trees (T) are walls",
    "W": "Water (W) is wall",
    "S": "Swamp (S) is plain floor",
}
_HEADER = re.compile(r"(type|height|width)\s+(.*)", re.IGNORECASE)


def read(path: Path, where: Where) -> ImportedMap:
    header: dict[str, str] = {}
    numbered = enumerate(map(str.strip, read_text(path).splitlines()), 1)
    lines = ((n, line) for n, line in numbered if line)
    for number, line in lines:
        if line.lower() == "map":
            break
        if not (found := _HEADER.fullmatch(line)):
            (where / f"line {number}").refuse(
                f'a MovingAI map starts with "type", "height", "width" and "map", not {shown(line)}'
            )
        header[found[1].lower()] = found[2]
    for key in ("height", "width"):
        if key not in header:
            where.refuse(f"is not a MovingAI map: {shown(key)} is missing")
    (where / "type").choose(header.get("type", "octile"), ("octile",), "kind of grid")
    width, height = (whole(0, 10**9)(header[key], where / key) for key in ("width", "height"))
    limits.check_size(width, height, where)

    rows: list[str] = []
    for number, line in lines:
        if len(rows) == height:
            (where / f"line {number}").refuse(f"is a row too many: the height is {height}")
        rows.append(_row(line, width, where / f"line {number}"))
    if len(rows) < height:
        where.refuse(f"has {len(rows)} rows, but its height is {height}")
    drawn = "".join(rows)
    signs = str.maketrans(_SIGNS)
    return ImportedMap(
        Kind("MovingAI"),
        width,
        height,
        grid=tuple(row.translate(signs) for row in rows),
        assumed=tuple(Assumption(said) for sign, said in _READINGS.items() if sign in drawn),
    )


def _row(line: str, width: int, where: Where) -> str:
    row = line.upper()
    if len(row) != width:
        where.refuse(f"has {len(row):,} squares, but the width is {width}")
    if strangers := set(row) - _SIGNS.keys():
        first = min(strangers, key=row.index)
        (where / f"column {row.index(first) + 1}").refuse(
            f"unknown sign {shown(first)}. A MovingAI map has only {' '.join(_SIGNS)}"
        )
    return row
