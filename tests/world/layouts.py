"""Maps for the tests: drawn by hand, or made at random from a seed."""

import random

from tactics.world.layout import Door, Lamp, Layout, Terrain, Wall
from tactics.world.measure import (
    DARK,
    DIM,
    FINE,
    HALF_COVER,
    HEAVILY_OBSCURED,
    LIGHTLY_OBSCURED,
    THREE_QUARTERS_COVER,
)

LEGEND = {
    ".": Terrain(),
    "#": Terrain(solid=True),
    "=": Terrain(window=True),
    "c": Terrain(cover=HALF_COVER),
    "s": Terrain(cover=THREE_QUARTERS_COVER),
    "f": Terrain(obscures=HEAVILY_OBSCURED),
    "~": Terrain(difficult=True),
    "n": Terrain(noisy=True, obscures=LIGHTLY_OBSCURED),
}
TURNS = {
    "as drawn": lambda rows: rows,
    "mirrored": lambda rows: [row[::-1] for row in rows],
    "upside down": lambda rows: rows[::-1],
    "transposed": lambda rows: list(map("".join, zip(*rows, strict=True))),
}


def wall(x0, y0, x1, y1, **blocks):
    """From ends given in squares."""
    return Wall(*(round(value * FINE) for value in (x0, y0, x1, y1)), **blocks)


def drawn(picture, doors=(), **fields):
    """A layout, then the squares of its capital letters in order. + and / are doors."""
    rows = picture.split()
    marks = "".join(rows)
    filling = [Door(i, closed=mark == "+") for i, mark in enumerate(marks) if mark in "+/"]
    layout = Layout(
        width=len(rows[0]),
        height=len(rows),
        terrains=tuple(LEGEND.values()),
        squares=bytes(list(LEGEND).index(mark) if mark in LEGEND else 0 for mark in marks),
        doors=(*filling, *doors),
        **fields,
    )
    return layout, *(marks.index(mark) for mark in sorted(filter(str.isupper, marks)))


def random_layout(seed, width=9, height=7):
    rng = random.Random(seed)
    size = width * height

    def segment(**blocks):
        # Coarse ends often meet corners and centres exactly, where mistakes are likeliest.
        grain = rng.choice([FINE, FINE, FINE // 2, 1])
        x, y = (rng.randrange(0, side * FINE + 1, grain) for side in (width, height))
        dx, dy = (rng.randrange(-2 * FINE, 2 * FINE + 1, grain) for _ in "xy")
        return Wall(x, y, x + dx, y + dy, **blocks) if dx or dy else segment(**blocks)

    weights = [60, rng.choice([3, 12]), 2, 3, 2, rng.choice([0, 3]), 6, 1]
    marks = rng.choices(list(LEGEND), weights, k=size)
    spots = rng.sample(range(size), 7)
    for spot in spots[:3]:
        marks[spot] = rng.choice("+/")
    walls = [segment() for _ in range(rng.randrange(5))]
    walls += [segment(blocks_sight=False, blocks_sound=False)]
    walls += [segment(blocks_movement=False, blocks_sound=False)]
    walls += [segment(limited=True) for _ in range(rng.choice([0, 8]))]
    walls += [segment(blocks_sight=seed % 3 == 0, blocks_light=seed % 3 != 0)] * (seed % 4 != 0)
    doors = [Door(wall=segment()), Door(wall=segment(blocks_sight=seed % 2 == 0), closed=False)]
    lamps = [
        Lamp(rng.randrange(size), rng.choice([5, 10]), rng.choice([15, 22]), rng.random() < 0.7)
        for _ in range(3)
    ]
    return drawn(
        " ".join("".join(marks[at : at + width]) for at in range(0, size, width)),
        doors=doors,
        walls=tuple(walls),
        lamps=tuple(lamps),
        ambient=DARK,
        painted=bytes(rng.choices([DARK, DIM], [4, 1], k=size)) if seed % 2 else b"",
        diagonals=seed % 3,
        stairs=((spots[2], spots[3]), (spots[4], spots[5]))[: rng.randrange(3)],
    )[0]


def random_sceneries(board, seed, count=3):
    rng = random.Random(seed)
    sceneries = [board.scenery() for _ in range(count)]
    for scenery in sceneries:
        for states in (scenery.closed, scenery.lit):
            for i in range(len(states)):
                states[i] = rng.randrange(2)
    return sceneries


def random_pairs(board, seed, count):
    rng = random.Random(seed)
    return [(rng.randrange(board.size), rng.randrange(board.size)) for _ in range(count)]
