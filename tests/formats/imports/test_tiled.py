import base64
import json
import tracemalloc
from math import sqrt

import pytest

import tactics
from tactics.formats.imports import movingai, tiled
from tactics.formats.imports.model import ImportOptions
from tactics.formats.parsing.errors import Where

from .. import tiled_samples as s

GROUND = s.layer(s.data())
EMPTY = "." * 8


@pytest.fixture
def read(tmp_path):
    def read(text, walls=(), **others):
        for ending, content in {"tmx": text, **others}.items():
            (tmp_path / f"a.{ending}").write_bytes(content.encode())
        return tiled.read(tmp_path / "a.tmx", ImportOptions(walls=walls), Where("a.tmx"))

    return read


@pytest.mark.parametrize("form", ["xml", "csv", *s.PACKERS])
def test_every_xml_encoding(read, form):
    text = s.tmx(s.layer(s.data(form)))
    assert read(text).grid == s.ROOM
    assert read("\ufeff" + text.replace("\n", "\r\n")).grid == s.ROOM


@pytest.mark.parametrize("form", [None, *s.PACKERS])
def test_every_json_encoding(read, form):
    assert read(s.tmj(form)).grid == s.ROOM


def test_tilesets_in_files_of_their_own_and_from_old_versions(read):
    tsj = json.dumps({"tiles": [{"id": 1, "properties": s.JSON_COLLIDES}]})
    assert read(s.tmx(GROUND, '<tileset firstgid="1" source="a.tsj"/>'), tsj=tsj).grid == s.ROOM
    assert read(s.tmj(tilesets=[{"firstgid": 1, "source": "a.tsx"}]), tsx=s.TILESET).grid == s.ROOM
    old = {"firstgid": 1, "tileproperties": {"1": {"Collides": "true"}}}
    assert read(s.tmj(tilesets=[old])).grid == s.ROOM


def test_a_tile_belongs_to_the_last_tileset_that_starts_at_or_before_it(read):
    assert read(s.tmx(GROUND, s.TILESET + '<tileset firstgid="2"/>')).grid == (EMPTY,) * 5


def test_named_layers_groups_and_offsets(read):
    pillar = s.layer(s.data(gids=[1] + [0] * 39), "Pillar", 'offsety="20" visible="0"')
    text = s.tmx(f'<group name="Stone work" offsetx="30">{pillar}</group>')
    assert read(text).grid == (EMPTY,) * 5
    assert '"Stone work", "Pillar"' in read(text).assumed[0].said
    for name in ("pillar", "stone-work"):
        assert read(text, (name,)).grid == (EMPTY, "...#....", EMPTY, EMPTY, EMPTY)
    with pytest.raises(tactics.InputError, match='Did you mean "Pillar"'):
        read(text, ("Pilar",))


def test_an_infinite_map_spans_its_chunks(read):
    chunks = (
        '<chunk x="-2" y="-1" width="2" height="1">2,1</chunk>'
        '<chunk x="0" y="0" width="2" height="1">0,2</chunk>'
    )
    found = read(s.tmx(s.layer(f'<data encoding="csv">{chunks}</data>'), more='infinite="1"'))
    assert found.grid == ("#...", "...#")
    assert "tile -2, -1" in found.assumed[1].said


@pytest.mark.parametrize(
    ("shape", "squares"),
    [
        ('x="10" y="20" width="20" height="20">', {(1, 1), (2, 1)}),
        ('x="10" y="20" width="20" height="10" rotation="90">', {(0, 1)}),
        ('gid="1" x="10" y="40" width="10" height="20">', {(1, 1)}),
        ('x="0" y="0"><polygon points="0,0 22,0 0,44"/>', {(0, 0), (1, 0), (0, 1)}),
        ('x="-20" y="-40" width="40" height="80"><ellipse/>', {(0, 0), (1, 0), (0, 1)}),
        ('x="10" y="20"><point/>', set()),
        ('x="70" y="80" template="a.tx">', {(7, 4)}),
    ],
)
def test_objects_fill_the_squares_whose_centres_they_hold(read, shape, squares):
    text = s.tmx(f'<objectgroup name="Things">{s.COLLIDES}<object {shape}</object></objectgroup>')
    grid = read(text, tx='<template><object width="50" height="50"/></template>').grid
    assert {(x, y) for y in range(5) for x in range(8) if grid[y][x] == "#"} == squares


def tileset(inside="", size=(10, 20), more=""):
    sizes = 'tilewidth="{}" tileheight="{}"'.format(*size)
    return f'<tileset firstgid="1" name="stone" {sizes} {more}>{inside}</tileset>'


def solid(found):
    return {(x, y) for y, row in enumerate(found.grid) for x, c in enumerate(row) if c == "#"}


WALL = f'<tile id="0">{s.COLLIDES}</tile>'
IN_A_CLASS = f'<properties><property name="body" type="class">{s.COLLIDES}</property></properties>'
TURNED = 0x20000001


@pytest.mark.parametrize(
    ("tiles", "gid", "squares"),
    [
        (tileset(f'<tile id="0">{IN_A_CLASS}</tile>'), 1, {(2, 3)}),
        (tileset(WALL, (20, 40)), 1, {(2, 2), (3, 2), (2, 3), (3, 3)}),
        (tileset(WALL, (40, 20)), 1, {(2, 3), (3, 3), (4, 3), (5, 3)}),
        (tileset(WALL, (40, 20)), TURNED, {(2, 2), (3, 2), (2, 3), (3, 3)}),
        (tileset(WALL, (40, 40), 'tilerendersize="grid"'), 1, {(2, 3)}),
        (tileset(WALL, (4, 4)), 1, {(2, 3)}),
        (tileset(f'<tileoffset x="20" y="-20"/>{WALL}'), 1, {(4, 2)}),
        (tileset(f'<tileoffset x="3" y="4"/>{WALL}'), 1, {(2, 3)}),
        (
            tileset(f'<tile id="0"><image width="10" height="40"/>{s.COLLIDES}</tile>', (90, 90)),
            1,
            {(2, 2), (2, 3)},
        ),
    ],
    ids=["class", "large", "wide", "turned", "fitted", "small", "offset", "nudged", "collection"],
)
def test_a_tile_covers_what_tiled_draws_it_on(read, tiles, gid, squares):
    gids = [gid * (n == 3 * 8 + 2) for n in range(40)]
    assert solid(read(s.tmx(s.layer(s.data(gids=gids)), tiles))) == squares


def test_a_class_in_json_and_a_class_that_says_nothing(read):
    body = [{"name": "body", "type": "class", "value": {"mass": 2, "collides": True}}]
    tiles = [{"id": 0, "type": "Floor"}, {"id": 1, "properties": body}]
    found = read(s.tmj(tilesets=[{"firstgid": 1, "tiles": tiles}]))
    assert found.grid == s.ROOM and "1 tile will not collide by a class's" in found.assumed[1].said


@pytest.mark.parametrize("named", [True, False])
def test_a_tile_that_does_not_collide_is_a_gap_in_a_layer_that_does(read, named):
    gap = tileset(f'<tile id="0">{s.COLLIDES.replace("true", "false")}</tile>')
    things = '<objectgroup name="Ground"><object gid="1" x="10" y="40"/></objectgroup>'
    text = s.tmx(s.layer(s.COLLIDES * (not named) + s.data()) + things, gap)
    assert read(text, ("Ground",) * named).grid == s.ROOM


def test_capsules_texts_and_offset_tile_objects(read):
    def objects(inside, tiles=s.TILESET):
        return read(s.tmx(f"<objectgroup>{s.COLLIDES}{inside}</objectgroup>", tiles))

    # Its ends are half circles of 40 pixels, so of four squares by two.
    capsule = objects('<object x="0" y="0" width="80" height="100"><capsule/></object>')
    assert capsule.grid == (".######.", *["########"] * 3, ".######.")
    text = objects('<object x="0" y="0" width="80" height="40"><text>Hall</text></object>')
    assert (solid(text), text.walls) == (set(), ())
    # An object twice the tile's size doubles the offset.
    shifted = tileset('<tileoffset x="10" y="0"/>')
    large = objects('<object gid="1" x="0" y="20" width="20" height="20"/>', shifted)
    assert solid(large) == {(2, 0), (3, 0)}


def test_a_polyline_is_a_thin_wall_and_other_objects_are_left_out(read):
    line = f'<object x="10" y="20">{s.COLLIDES}<polyline points="0,0 20,0 20,40"/></object>'
    found = read(s.tmx(f'<objectgroup>{line}<object width="50" height="50"/></objectgroup>'))
    assert [(w.start, w.end) for w in found.walls] == [((1, 1), (3, 1)), ((3, 1), (3, 3))]
    assert found.grid == (EMPTY,) * 5


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("orthogonal", "hexagonal", "is a hexagonal map"),
        ("orthogonal", "isometric", "is an isometric map"),
        ("orthogonal", "staggered", "staggered isometric"),
        ("<map ", '<!DOCTYPE map [<!ENTITY a "aaaa">]><map ', "XML entities"),
        ('width="8"', 'width="90000"', "the limits are"),
        ("2,2,2,", "", 'layer "Ground".*needs 40 tiles, not 28'),
        ("2,2,2,", "2,x,2,", "not a tile's number"),
        ('"csv"', '"base64"', "damaged"),
        ('name="stone"', 'source="gone.tsx"', 'tileset "gone.tsx": is missing'),
        (GROUND, '<layer width="600" height="600"><data/></layer>' * 30, "8,000,000 tiles"),
        (GROUND, s.layer(s.data("xml", [0] * 360_001)), "limit of 360,000 squares"),
        (GROUND, "<a/>" * 200_001, "limit of about 200,000"),
        (GROUND, "<group>" * 5000 + "</group>" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(read, old, new, cause):
    with pytest.raises(tactics.InputError, match=cause):
        read(s.tmx(GROUND).replace(old, new))


@pytest.mark.parametrize("method", ["zlib", "gzip", "zstd"])
def test_no_more_is_unpacked_than_the_layer_holds(read, method):
    bomb = base64.b64encode(s.PACKERS[method](bytes(30_000_000))).decode()
    text = s.tmx(s.layer(f'<data encoding="base64" compression="{method}">{bomb}</data>'))
    tracemalloc.start()
    with pytest.raises(tactics.InputError, match="needs 40 tiles, not more"):
        read(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


MAZE = "type octile\nheight 4\nwidth 5\nmap\n..@..\n.ST.G\n..W..\n.....\n"


def maze(folder, text=MAZE):
    (folder / "a.map").write_bytes(text.encode())
    return movingai.read(folder / "a.map", Where("a.map"))


def test_movingai_signs(tmp_path):
    for text in (MAZE, "\ufeff" + MAZE.swapcase().replace("\n", " \r\n\r\n  ")):
        assert maze(tmp_path, text).grid == ("..#..",) * 3 + (".....",)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (".ST", ".S?", "line 6, column 3: unknown sign"),
        (".ST", ".S", "line 6: has 4 squares"),
        ("height 4", "height 5", "has 4 rows"),
        ("height 4", "height 3", "line 8: is a row too many"),
        ("height 4", "height 4000", "the limits are"),
        ("octile", "hex", '"hex"'),
    ],
)
def test_movingai_refusals(tmp_path, old, new, cause):
    with pytest.raises(tactics.InputError, match=cause):
        maze(tmp_path, MAZE.replace(old, new))


@pytest.mark.filterwarnings("ignore::tactics.InputWarning")
@pytest.mark.parametrize(
    ("start", "end", "squares"),
    [((0, 0), (1, 3), 2 + sqrt(2)), ((1, 2), (3, 2), 4), ((0, 0), (4, 0), 6 + 2 * sqrt(2))],
)
def test_euclidean_walks_cut_no_corners(tmp_path, start, end, squares):
    maze(tmp_path)
    (tmp_path / "a.toml").write_text('[map]\nfile = "a.map"\ndiagonals = "euclidean"\n')
    line = tactics.look(tmp_path / "a.toml", start=start, end=end).line
    assert line.walk_feet == pytest.approx(5 * squares, abs=0.005)
