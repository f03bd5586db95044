"""The most that input may ask for. These keep memory small and 64-bit sums from wrapping."""

from tactics.formats.parsing.errors import Where

FILE_CHARACTERS = 4_000_000
FILE_KEYS = 110_000
FILE_VALUES = 450_000
KEY_PARTS = 20
MONSTER_CHARACTERS = 32_000_000
MONSTER_VALUES = 1_500_000
MONSTER_RECORDS = 50_000
NAME_CHARACTERS = 200
SIDE = 1_000
SQUARES = 360_000
SEGMENTS = 50_000
WALL_SQUARES = 2_000_000
MAP_BYTES = 300_000_000
GEOMETRY_BYTES = 30_000_000
DOORS = 10_000
LAMPS = 10_000
LEVELS = 50
STAIRS = 1_000
SCENE_PARTS = 10_000  # of each kind: tokens, tiles, drawings and regions
REGION_SQUARES = 20_000_000
SHAPE_SQUARES = 1_000  # what each shape counts for, besides those that it covers
ZONE_SQUARES = 1_000_000
UNITS = 500
ROUNDS = 10_000
LIST_LENGTH = 1_000
EXTENDS = 50
ATTACKS = 20
SPELLS = 100
SLOTS = 100
SPELL_RADIUS = 200
DICE = 100
DIE_SIDES = 1_000
MODIFIER = 1_000
HIT_POINTS = 100_000
FEET = 10_000
SPEED = 1_000
BATTLES = 10**9
ADVICE_BATTLES = 50_000
TUNING_BATTLES = 10**7
SEED = 2**62
JOBS = 1_024
STEPS = 1_000
EXPECTATIONS = 10_000
TILED_BYTES = 20_000_000
TILED_PARTS = 200_000
TILED_TILES = 8_000_000


def check_size(width: float, height: float, where: Where) -> None:
    """For a reader to call before it makes anything of that size."""
    if not (width >= 1 and height >= 1):
        where.refuse(f"is {width:g} by {height:g} squares, which is no map")
    if max(width, height) > SIDE or width * height > SQUARES:
        where.refuse(
            f"is {width:,.0f} by {height:,.0f} squares; the limits are {SIDE:,} a side "
            f"and {SQUARES:,} in all"
        )


def check_counts(where: Where, *, walls: int = 0, doors: int = 0, lamps: int = 0) -> None:
    counts = (
        ("doors", doors, DOORS),
        ("wall segments", walls, SEGMENTS),
        ("lamps", lamps, LAMPS),
    )
    for kind, count, most in counts:
        if count > most:
            where.refuse(f"has {count:,} {kind}; the limit is {most:,}")
