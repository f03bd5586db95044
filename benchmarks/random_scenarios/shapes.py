"""Bare grids: walls, floor and doorways."""

from itertools import accumulate, pairwise, zip_longest

from benchmarks.random_scenarios.luck import Luck
from tactics.formats.parsing import limits

Grid = list[list[str]]


def draw_shape(luck: Luck) -> Grid:
    if "vast map" in luck.extremes:
        width = luck.choice((limits.SIDE, 600))
        return _field(width, limits.SQUARES // width)
    if "most units" in luck.extremes:
        return _field(30, 24)
    if "crowd" in luck.extremes:
        return luck.choice((_field(20, 14), _rooms(luck, 5, 4)))
    if "long map" in luck.extremes:
        length = luck.choice((limits.SIDE, luck.randint(100, limits.SIDE)))
        corridor = _field(length, luck.choice((1, 1, 2, 3)))
        shapes = (corridor, _turned(corridor), _winding(luck), _maze(luck, 25, 20))
        return luck.choice(shapes)
    house = _rooms(luck, luck.randint(1, 4), luck.randint(1, 3))
    line = _field(luck.randint(2, 30), 1)
    shapes = {
        "house": (8, house),
        "field": (4, _field(luck.randint(4, 20), luck.randint(4, 14))),
        "floors": (3, _beside(house, _rooms(luck, 2, 1), luck.choice((7, 7, 1, 0)))),
        "cave": (2, _cave(luck)),
        "maze": (1, _maze(luck, luck.randint(2, 8), luck.randint(2, 6))),
        "line": (1, luck.choice((line, _turned(line)))),
        "cell": (1, _field(luck.randint(1, 3), luck.randint(1, 3))),
    }
    weights, grids = zip(*shapes.values(), strict=True)
    return luck.choices(grids, weights)[0]


def _field(width: int, height: int, sign: str = ".") -> Grid:
    return [[sign] * width for _ in range(height)]


def _turned(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def _beside(left: Grid, right: Grid, gap: int) -> Grid:
    rows = zip_longest(left, right)
    return [
        (a or [" "] * len(left[0])) + [" "] * gap + (b or [" "] * len(right[0])) for a, b in rows
    ]


def _rooms(luck: Luck, across: int, down: int) -> Grid:
    xs = [0, *accumulate(luck.randint(3, 8) for _ in range(across))]
    ys = [0, *accumulate(luck.randint(3, 7) for _ in range(down))]
    grid = _field(xs[-1] + 1, ys[-1] + 1, "#")
    for top, bottom in pairwise(ys):
        for left, right in pairwise(xs):
            for y in range(top + 1, bottom):
                grid[y][left + 1 : right] = "." * (right - left - 1)
            for sign in ("=", luck.choice("+++/..")):  # the way through is cut last
                if left and (sign != "=" or luck.chance(0.3)):
                    grid[luck.randrange(top + 1, bottom)][left] = sign
                if top and (sign != "=" or luck.chance(0.3)):
                    grid[top][luck.randrange(left + 1, right)] = sign
    return grid


def _cave(luck: Luck) -> Grid:
    """Ragged, but with a whole first row and one wall in each other, which fix its size."""
    width = luck.randint(6, 20)
    rows = [luck.choices(".# ", (12, 2, 1), k=width) for _ in range(luck.randint(4, 12))]
    for row in rows:
        row[luck.randrange(width)] = "#"
    return [["#"] * width, *rows]


def _winding(luck: Luck) -> Grid:
    """One passage that doubles back, so that walks are long and their ends near."""
    width, grid = luck.randint(20, 60), []
    for turn in range(luck.randint(10, 30)):
        gap = [".", *"#" * (width - 1)]
        grid += [["."] * width, gap if turn % 2 else gap[::-1]]
    return grid


def _maze(luck: Luck, across: int, down: int) -> Grid:
    grid, trail = _field(2 * across + 1, 2 * down + 1, "#"), [(1, 1)]
    while trail:
        x, y = trail[-1]
        grid[y][x] = "."
        ahead = [
            (a, b)
            for a, b in ((x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2))
            if 0 < a < 2 * across and 0 < b < 2 * down and grid[b][a] == "#"
        ]
        if ahead:
            a, b = luck.choice(ahead)
            grid[(y + b) // 2][(x + a) // 2] = "."
            trail.append((a, b))
        else:
            trail.pop()
    return grid
