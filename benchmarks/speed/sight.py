"""the time to find all that one square sees, over tcod's symmetric shadowcasting"""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from random import Random
from statistics import median
from time import perf_counter
from timeit import timeit

import numpy as np

from benchmarks.speed.figures import Figure, Options, Skipped
from tactics.world.board import Board
from tactics.world.layout import Layout, Terrain
from tactics.world.measure import NO_COVER
from tactics.world.sight import cover_of, in_sight

SIDE = 64
AGAIN = 20


def measure(options: Options) -> Iterator[Figure]:
    if not find_spec("tcod"):
        raise Skipped('tcod is missing. Get it with `pip install ".[bench]"`.')
    from tcod.constants import FOV_SYMMETRIC_SHADOWCAST
    from tcod.map import compute_fov

    luck = Random(1)
    walls = set(luck.sample(range(SIDE**2), SIDE**2 // 5))
    squares = bytes(square in walls for square in range(SIDE**2))
    layout = Layout(SIDE, SIDE, (Terrain(), Terrain(solid=True)), squares)
    clear = np.frombuffer(squares, np.uint8).reshape(SIDE, SIDE) == 0
    floor = [square for square in range(SIDE**2) if square not in walls]

    making, times = [], []
    ours = theirs = both = uncovered = uncovered_both = 0
    for origin in luck.choices(floor, k=options.batch(100)):
        began = perf_counter()
        board = Board(layout)
        making.append(perf_counter() - began)
        look = partial(board.seen_from, origin, board.scenery())
        cast = partial(compute_fov, clear, divmod(origin, SIDE), algorithm=FOV_SYMMETRIC_SHADOWCAST)
        times.append(
            (_microseconds(look, 1), _microseconds(look, AGAIN), _microseconds(cast, AGAIN))
        )

        lines, lit = look(), cast().ravel().tolist()
        seen = [square for square in floor if in_sight(lines[square])]
        plain = [square for square in seen if cover_of(lines[square]) == NO_COVER]
        ours += len(seen)
        theirs += sum(lit[square] for square in floor)
        both += sum(lit[square] for square in seen)
        uncovered += len(plain)
        uncovered_both += sum(lit[square] for square in plain)

    first, again, peer = map(median, zip(*times, strict=True))
    for name, time in (("First time", first), ("Again", again)):
        yield Figure(name, time / peer, "x", f"{time:,.1f} against {peer:,.1f} microseconds")
    yield Figure("Making the board", median(making) * 1e3, "ms", "once a map, and in neither ratio")
    yield Figure("We see", 100 * both / theirs, "%", "of the floor that tcod sees")
    yield Figure("tcod sees", 100 * both / ours, "%", "of the floor that we see")
    yield Figure("tcod sees", 100 * uncovered_both / uncovered, "%", "of what we see without cover")


def _microseconds(work: Callable[[], object], times: int) -> float:
    return timeit(work, number=times) / times * 1e6
