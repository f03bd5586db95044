"""The texts of scenarios that are large in one way each, within the limits of a file."""

from itertools import product
from random import Random

Square = tuple[int, int]


def torch_bearers(count: int, light: str = "torch") -> str:
    """Five rounds on a dark field of 100 by 100. The count includes three intruders."""
    starts = [(99, 99), (99, 50), (50, 99)]  # too far from the exit to end the battle early
    squares = Random(1).sample(list(product(range(2, 98), repeat=2)), 2 * count)
    text = _field(100, 5) + "".join(_intruder(n, at, "rusher") for n, at in enumerate(starts))
    for number in range(len(starts), count):
        text += _patrol(number, squares[number::count], f'light = "{light}"')
    return text


def patrols(count: int) -> str:
    """Each walks between two far squares of 600 by 600, for twenty rounds."""
    luck = Random(1)
    text = _field(600, 20) + _intruder(0, (2, 1), "sentry")
    for number in range(count):
        text += _patrol(number, [_anywhere(luck, 600) for _ in range(2)])
    return text


def long_routes(waypoints: int, random_start: bool = True) -> str:
    """One round on 400 by 400, with five patrols."""
    luck = Random(1)
    text = _field(400, 1) + _intruder(0, (2, 1), "sentry")
    for number in range(5):
        route = [_anywhere(luck, 400) for _ in range(waypoints)]
        text += _patrol(number, route, f"random_start = {str(random_start).lower()}")
    return text


def stalemate(rounds: int) -> str:
    """A rogue who never stirs, and four patrols who never come near."""
    text = _field(40, rounds) + _intruder(0, (2, 1), "sentry")
    for number in range(4):
        text += _patrol(number, [(25, 25 + 3 * number), (37, 25 + 3 * number)])
    return text


def _field(side: int, rounds: int) -> str:
    rows = "\n".join([">" + "." * (side - 1), *["." * side] * (side - 1)])
    return (
        f'format = 1\nmax_rounds = {rounds}\n\n[map]\nambient = "dark"\n'
        f"grid = '''\n{rows}\n'''\n\n"
        '[objective]\nteam = "intruders"\nkind = "reach"\n'
    )


def _anywhere(luck: Random, side: int) -> Square:
    """But for the intruder's corner."""
    return luck.randrange(20, side), luck.randrange(20, side)


def _intruder(number: int, at: Square, agent: str) -> str:
    """It outlasts any number of guards."""
    return (
        f'\n[[unit]]\nid = "rogue{number}"\nteam = "intruders"\ncreature = "rogue"\n'
        f'agent = "{agent}"\nat = {list(at)}\nhp = 100000\n'
    )


def _patrol(number: int, route: list[Square], line: str = "") -> str:
    return (
        f'\n[[unit]]\nid = "guard{number}"\nteam = "guards"\ncreature = "guard"\n'
        f'agent = "patrol"\nat = {list(route[0])}\nroute = {list(map(list, route))}\n{line}\n'
    )
