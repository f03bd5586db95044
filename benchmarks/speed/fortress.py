"""A seeded heist on a 300 by 300 map. `python benchmarks/speed/fortress.py` prints it."""

from itertools import pairwise, product
from random import Random

SIDE = 300
GUARDS = 20
_WALLS = range(0, SIDE, 13)  # the last falls on the map's edge
_MIDDLES = [wall + 6 for wall in _WALLS[:-1]]


def fortress() -> str:
    """The text of a scenario file: from one corner to the loot in the middle, and back."""
    luck = Random(1)
    grid = _rooms(luck)
    vault = len(_MIDDLES) // 2
    grid[1][1], grid[_MIDDLES[vault]][_MIDDLES[vault]] = ">", "$"
    rows = "\n".join(map("".join, grid))
    text = (
        f'format = 1\nname = "Fortress"\nmax_rounds = 300\n\n'
        f"[map]\nambient = \"dim\"\ngrid = '''\n{rows}\n'''\n\n"
        '[objective]\nteam = "intruders"\nkind = "steal"\n\n'
        '[[unit]]\nid = "rogue"\nteam = "intruders"\ncreature = "rogue"\nagent = "ghost"\n'
        "at = [2, 1]\n"
    )
    posts = luck.sample(list(product(range(1, len(_MIDDLES) - 2), repeat=2)), GUARDS)
    for number, (column, row) in enumerate(posts, 1):
        route = [[_MIDDLES[column + c], _MIDDLES[row + r]] for c, r in ((0, 0), (2, 0), (1, 2))]
        text += (
            f'\n[[unit]]\nid = "guard{number}"\nteam = "guards"\ncreature = "guard"\n'
            f'agent = "patrol"\nat = {route[0]}\nroute = {route}\n'
        )
    return text


def _rooms(luck: Random) -> list[list[str]]:
    """Each is joined to all its neighbours, and furnished away from its walls and its middle."""
    grid = [["#" if x in _WALLS or y in _WALLS else "." for x in range(SIDE)] for y in range(SIDE)]
    for (left, right), (top, bottom) in product(pairwise(_WALLS), repeat=2):
        xs, ys = range(left + 2, right - 1), range(top + 2, bottom - 1)
        if left:
            grid[luck.choice(ys)][left] = luck.choice("++/.")
        if top:
            grid[top][luck.choice(xs)] = luck.choice("++/.")
        free = [(x, y) for x, y in product(xs, ys) if x not in _MIDDLES and y not in _MIDDLES]
        signs = "%%%&##" + luck.choice(["*", "", ""])
        for sign, (x, y) in zip(signs, luck.sample(free, len(signs)), strict=True):
            grid[y][x] = sign
    return grid


if __name__ == "__main__":
    print(fortress(), end="")
