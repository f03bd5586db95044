"""The [map] table."""

from benchmarks.random_scenarios.exports import export
from benchmarks.random_scenarios.files import Folder, Table
from benchmarks.random_scenarios.ground import LEGEND_LETTER, Ground, drawing
from benchmarks.random_scenarios.luck import Luck
from benchmarks.random_scenarios.shapes import Grid, draw_shape
from tactics.formats.parsing import limits
from tactics.formats.parsing.legend import OUTSIDE, SIGNS
from tactics.world.measure import COVER_NAMES, DIAGONAL_NAMES, LIGHT_NAMES

_FURNITURE = [sign for sign, means in SIGNS.items() if not (means.loot or means.exit)]
_FURNITURE.remove(OUTSIDE)
_LOWERED = {"#": "1", "=": "2", "%": "3"}
_DOOR_IDS = ("vault", "cellar", "iron gate")


def draw_map(luck: Luck, folder: Folder) -> Ground:
    while True:
        grid = draw_shape(luck)
        keys = _drawn(luck, grid)
        if luck.chance(0.12) and "vast map" not in luck.extremes:
            keys |= export(luck, folder, len(grid[0]), len(grid))
        ground = Ground(grid, keys, folder)
        if ground.floor:  # walls may have filled a tiny map
            return Ground(grid, keys | _fittings(luck, ground, keys), folder)


def _drawn(luck: Luck, grid: Grid) -> Table:
    """All that decides where one can stand."""
    width, height = len(grid[0]), len(grid)
    legend = {sign: _sign(luck) for sign in luck.some(f"!?@7¤{LEGEND_LETTER}", 5)}
    legend = legend if luck.chance(0.5) else {}
    # One obstacle would cut a long passage short.
    clear = "long map" in luck.extremes and luck.chance(0.8)
    signs = list('*"^~:+/') if clear else [*luck.some(_FURNITURE, 12), *legend]
    for _ in range(min(300, round(width * height * luck.choice((0, 0.05, 0.1, 0.25))))):
        x, y = luck.randrange(width), luck.randrange(height)
        if grid[y][x] == ".":
            grid[y][x] = luck.choice(signs)

    if luck.chance(0.4):
        legend |= _lowered(luck, grid)
    walls = [_wall(luck, width, height) for _ in range(0 if clear else luck.choice((0, 0, 2, 5)))]
    doors = _square_doors(luck, grid)
    for _ in range(luck.choice((0, 0, 1, 3))):
        # A partition with a gap, so that the door is worth opening.
        x, y = luck.randint(0, width), luck.randrange(height)
        ends = [[x, y], [x, y + 1]] if luck.chance(0.8) else _line(luck, width, height)[:2]
        doors.append({"points": ends} | _door(luck))
        for top, bottom in ((max(0, y - 4), y), (y + 1, min(height, y + 5))):
            if top < bottom and not clear:
                walls.append({"points": [[x, top], [x, bottom]]} | _way_over(luck, 0.3))
    return {
        "ambient": luck.maybe(0.9, luck.choice(LIGHT_NAMES)),
        "floors": luck.maybe(0.1, ["Cellar"]),
        "diagonals": luck.maybe(0.8, luck.choice(DIAGONAL_NAMES)),
        "light": _painted(luck, width, height) if luck.chance(0.3) else None,
        "legend": legend or None,
        "wall": walls or None,
        "door": doors or None,
    }


def _way_over(luck: Luck, share: float) -> Table:
    return {
        "climb_dc": luck.maybe(share, luck.dc()),
        "open_sky": luck.maybe(share, luck.chance(0.8)),
    }


def _lowered(luck: Luck, grid: Grid) -> Table:
    """Redraws some walls, windows and cover as signs that can be climbed or flown over."""
    for row in grid:
        share = luck.choice((0.2, 1))
        for x, sign in enumerate(row):
            if sign in _LOWERED and luck.chance(share):
                row[x] = _LOWERED[sign]
    return {low: {"like": sign} | _way_over(luck, 0.7) for sign, low in _LOWERED.items()}


def _sign(luck: Luck) -> str | Table:
    if luck.chance(0.15):
        return luck.choice((luck.choice(_FURNITURE), "statue", "open-door"))
    body = luck.choice(
        (
            {},
            {"like": luck.choice(_FURNITURE)},
            {"solid": True} | _way_over(luck, 0.4),
            {"window": True} | _way_over(luck, 0.4),
            {"cover": luck.choice(COVER_NAMES[:3])},
            {"door": luck.choice(("none", "open"))},
            {"door": "closed"} | _lock(luck),
            {luck.choice(("loot", "exit")): True},
        )
    )
    return body | {
        "obscures": luck.maybe(0.3, luck.choice(("none", "lightly", "heavily"))),
        "difficult": luck.flag(0.4),
        "noisy": luck.flag(0.4),
        "light": luck.maybe(0.15, luck.light()),
    }


def _lock(luck: Luck) -> Table:
    locked = luck.maybe(0.6, luck.dc(1))
    return {
        "locked": locked,
        "force": locked and luck.maybe(0.5, luck.dc()),
        "secret_dc": luck.maybe(0.25, luck.dc()),
        "id": luck.maybe(0.6, luck.choice(_DOOR_IDS)),
    }


def _door(luck: Luck) -> Table:
    lock = _lock(luck)
    return lock | {"closed": True if lock["locked"] else luck.flag(0.6)}


def _square_doors(luck: Luck, grid: Grid) -> list[Table]:
    """Drawn doors with more said of them, and new ones cut anywhere."""
    squares = [(x, y) for y, row in enumerate(grid) for x, sign in enumerate(row) if sign in "+/"]
    chosen = luck.some(squares, 6) if luck.chance(0.7) else []
    for _ in range(luck.choice((0, 0, 1, 2))):
        x, y = luck.randrange(len(grid[0])), luck.randrange(len(grid))
        if grid[y][x] in SIGNS and (x, y) not in chosen:
            chosen.append((x, y))
    return [{"at": square} | _door(luck) for square in chosen]


def _line(luck: Luck, width: int, height: int) -> list[list[float]]:
    """On the grid's lines, through centres, or free-hand."""
    parts = luck.choice((1, 1, 2, 10))
    x, y = luck.randint(0, width * parts), luck.randint(0, height * parts)
    points, count = [(x, y)], luck.randint(2, 4)
    while len(points) < count:
        x = min(width * parts, max(0, x + luck.choice((0, luck.randint(-3 * parts, 3 * parts)))))
        y = min(height * parts, max(0, y + luck.choice((0, luck.randint(-3 * parts, 3 * parts)))))
        if (x, y) != points[-1]:
            points.append((x, y))
    return [[x / parts, y / parts] for x, y in points]


def _wall(luck: Luck, width: int, height: int) -> Table:
    blocks = {f"blocks_{what}": luck.flag(0.5) for what in ("sight", "movement", "sound", "light")}
    blocks["limited"] = luck.flag(0.4)
    over = {} if blocks["blocks_movement"] is False else _way_over(luck, 0.4)
    return {"points": _line(luck, width, height)} | blocks | over


def _painted(luck: Luck, width: int, height: int) -> str:
    patch = luck.randint(1, 6)
    rows = [luck.choices("bdk.", k=width // patch + 1) for _ in range(height // patch + 1)]
    return drawing([[rows[y // patch][x // patch] for x in range(width)] for y in range(height)])


def _fittings(luck: Luck, ground: Ground, keys: Table) -> Table:
    def anywhere() -> list[int]:
        return ground.xy(luck.choice(ground.floor))

    def lamp() -> Table:
        bright = luck.maybe(0.8, luck.feet(30))
        dim = min(limits.FEET, (20 if bright is None else bright) + luck.feet(30))
        return {
            "at": anywhere(),
            "bright": bright,
            "dim": luck.maybe(0.6, dim),
            "lit": luck.flag(0.5),
        }

    def zone() -> Table:
        extent = luck.choice(({"corners": [anywhere(), anywhere()]}, {"squares": [anywhere()]}))
        return extent | {"name": luck.maybe(0.5, "boards"), "hide_dc_change": luck.modifier()}

    # Floors that are drawn apart need more flights, for one of them to join the two.
    flights = 4 if OUTSIDE in ground.table()["grid"] else luck.choice((0, 0, 0, 1, 2))
    flights = 0 if "long map" in luck.extremes and luck.chance(0.8) else flights
    count = min(2 * (flights + luck.choice((0, 0, 1, 3))), len(ground.floor))
    ends = [ground.xy(square) for square in luck.sample(ground.floor, count)]
    pairs = [{"from": a, "to": b} for a, b in zip(ends[::2], ends[1::2], strict=False)]
    drops = [
        pair | {"feet": luck.maybe(0.7, luck.feet(40)), "climb_dc": luck.maybe(0.5, luck.dc())}
        for pair in pairs[flights:]
    ]
    imported = [name for name in ground.chart.door_ids if name.startswith("door-")]
    changed = [{"id": name, "closed": True, "locked": luck.dc()} for name in luck.some(imported, 2)]
    # Taking things away leaves every square that can be stood on.
    walls, lamps = (ground.imported.walls, ground.imported.lamps) if ground.imported else ((), ())
    gone = [{"id": name, "remove": True} for name in luck.some(imported, 1)]
    amended = [{"id": x.id} | luck.choice(({"remove": True}, lamp())) for x in luck.some(lamps, 1)]
    fittings = {
        "door": (keys["door"] or []) + changed + gone,
        "wall": (keys["wall"] or []) + [{"id": x.id, "remove": True} for x in luck.some(walls, 1)],
        "stairs": pairs[:flights],
        "drop": drops,
        "bell": [{"at": anywhere()} for _ in range(luck.choice((0, 1, 1, 2)))],
        "lamp": [lamp() for _ in range(luck.choice((0, 1, 2, 4)))] + amended,
        "zone": [zone() for _ in range(luck.choice((0, 0, 1, 3)))],
    }
    return {key: tables or None for key, tables in fittings.items()}
