import pytest

from tactics.world.layout import Door, Lamp, Terrain, Wall, Zone
from tactics.world.measure import (
    BRIGHT,
    DARK,
    DIM,
    EUCLIDEAN,
    HALF_COVER,
    HEAVILY_OBSCURED,
    LIGHTLY_OBSCURED,
    THREE_QUARTERS_COVER,
)

from ..samples import layout, refusal


def terrains(drawn):
    return [drawn.terrains[index] for index in drawn.squares]


@pytest.mark.parametrize(
    ("sign", "terrain"),
    [
        *((sign, Terrain()) for sign in ".+/*$>aZé"),
        ("#", Terrain(solid=True)),
        (" ", Terrain(solid=True)),
        ("=", Terrain(window=True)),
        ("%", Terrain(cover=HALF_COVER)),
        ("&", Terrain(cover=THREE_QUARTERS_COVER)),
        ('"', Terrain(obscures=LIGHTLY_OBSCURED, difficult=True)),
        ("^", Terrain(obscures=HEAVILY_OBSCURED)),
        ("~", Terrain(difficult=True, noisy=True)),
        (":", Terrain(difficult=True)),
    ],
)
def test_each_sign_makes_its_terrain(tmp_path, sign, terrain):
    assert terrains(layout(tmp_path, f".{sign}.")) == [Terrain(), terrain, Terrain()]


def test_doors_and_torches_are_drawn(tmp_path):
    drawn = layout(tmp_path, ".+.\n*./")
    assert drawn.doors == (Door(1, closed=True), Door(5, closed=False))
    assert drawn.lamps == (Lamp(3, 20, 40),)


def test_short_rows_end_outside_the_map(tmp_path):
    drawn = layout(tmp_path, " ..\n.")
    assert (drawn.width, drawn.height) == (3, 2)
    assert [t.solid for t in terrains(drawn)] == [True, False, False, False, True, True]


def test_the_light_grid_paints_over_the_ambient_level(tmp_path):
    more = 'ambient = "dim"\ndiagonals = "euclidean"\nlight = """\nb.K\nd\n"""'
    drawn = layout(tmp_path, "...\n...", more)
    assert list(drawn.painted) == [BRIGHT, DIM, DARK, DIM, DIM, DIM]
    assert (drawn.ambient, drawn.diagonals) == (DIM, EUCLIDEAN)


def test_a_legend_adds_and_redefines_signs(tmp_path):
    more = """
        [map.legend]
        T = "statue"
        "!" = { like = "~", difficult = false, light = [5, 15] }
        "?" = { door = "closed", secret_dc = 14 }
        "%" = "#"
    """
    drawn = layout(tmp_path, "T!?%", more)
    assert terrains(drawn) == [
        Terrain(cover=THREE_QUARTERS_COVER),
        Terrain(noisy=True),
        Terrain(),
        Terrain(solid=True),
    ]
    assert drawn.lamps == (Lamp(1, 5, 15),)
    assert drawn.doors == (Door(2, secret_dc=14),)


def test_walls_doors_lamps_and_zones_go_by_coordinates(tmp_path):
    more = """
        [[map.wall]]
        points = [[1.75, 0], [1.75, 1], [2, 2]]
        blocks_sight = false
        [[map.door]]
        points = [[3, 0], [3, 1]]
        closed = false
        [[map.door]]
        at = [3, 1]
        secret_dc = 15
        [[map.lamp]]
        at = "L"
        bright = "10 ft"
        lit = false
        [[map.zone]]
        name = "hall"
        corners = [[2, 1], [1, 0]]
        squares = "L"
        hide_dc_change = -2
    """
    drawn = layout(tmp_path, "....\nL..#", more)
    assert drawn.walls == (
        Wall(112, 0, 112, 64, blocks_sight=False),
        Wall(112, 64, 128, 128, blocks_sight=False),
    )
    assert drawn.doors == (Door(7, secret_dc=15), Door(wall=Wall(192, 0, 192, 64), closed=False))
    assert not terrains(drawn)[7].solid
    assert drawn.lamps == (Lamp(4, 10, 20, lit=False),)
    assert drawn.zones == (Zone("hall", (1, 2, 4, 5, 6), -2),)


@pytest.mark.parametrize(
    ("grid", "more", "message"),
    [
        ("..\n.|", "", 'map, grid: unknown sign "|" at [1, 1]. Did you mean "#"?'),
        ("..\n.@", "", "add it to [map.legend]"),
        ("..\n\t..", "", "Indent every row alike"),
        ("", "", "map, grid: is empty"),
        ("." * 1001, "", "is 1,001 by 1 squares"),
        ("..\n..", 'light = "bb"', "map, light: is 2 by 1 squares, but the grid is 2 by 2"),
        ("..", 'light = ".x"', 'map, light: unknown sign "x" at [1, 0]'),
        ("..", 'legend = { ab = "#" }', '"ab" must be a single character'),
        ("..", 'legend = { a = "crate" }', 'Did you mean "crates"?'),
        ("..", 'legend = { a = { like = "#", cover = "half" } }', "can be only one of"),
        ("..", "wall = [{ points = [[0, 0]] }]", "wall 1, points: a wall needs at least two"),
        ("..", "wall = [{ points = [[0, 0], [9, 1]] }]", "[9, 1] is off the map"),
        ("..", "wall = [{ points = [[0, 0], [nan, 1]] }]", "must be a number from 0 to 1000"),
        ("..", "wall = [{ points = [[1, 1], [1, 1]] }]", "are all the same point"),
        ("..", "door = [{ closed = true }]", 'door 1: needs either "at"'),
        (".#", "lamp = [{ at = [1, 0] }]", "lamp 1, at: [1, 0] is in a wall"),
        ("..", "lamp = [{ at = [1, 0], dim = 5 }]", "dim must be at least 20"),
        ("..", 'zone = [{ name = "hall" }]', 'zone 1: needs "corners" or "squares"'),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_map_is_refused_with_the_place(tmp_path, grid, more, message):
    assert message in refusal(layout, tmp_path, grid, more)


def test_a_map_of_500_squares_a_side_is_within_the_limits(tmp_path):
    assert len(layout(tmp_path, "\n".join(["." * 500] * 500)).squares) == 250_000


def test_a_written_door_keeps_what_it_leaves_unsaid(tmp_path):
    more = """
        legend = { "?" = { door = "closed", secret_dc = 14, locked = 12 } }
        door = [{ at = [0, 0], id = "gate" }, { at = [1, 0], locked = 0 }]
    """
    assert layout(tmp_path, "/?", more).doors == (Door(0, closed=False), Door(1, secret_dc=14))
