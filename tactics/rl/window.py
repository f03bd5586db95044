"""The map round a creature, as planes."""

from collections.abc import Iterator, Mapping, Sequence

from tactics.engine.model.bodies import squares_of
from tactics.engine.model.contact import LOCATED
from tactics.engine.model.creature import Creature
from tactics.engine.view import View
from tactics.rl.knowledge import offset, place_of, secret_doors
from tactics.rl.layouts import FIELDS_V2, RADIUS, SQUARES, Numbers, Values, fill
from tactics.world.measure import NOWHERE, STAIRS, TOTAL_COVER
from tactics.world.stride import NO_STRIDE, OFF_THE_GROUND
from tactics.world.veils import VEIL_NAMES, WARD

WAYS = ("north", "east", "south", "west")

_WINDOW = [(x, y) for y in range(-RADIUS, RADIUS + 1) for x in range(-RADIUS, RADIUS + 1)]
_PLANES = {name: number for number, name in enumerate(FIELDS_V2["map"])}
_PASSING_WAYS = [*enumerate(WAYS), (STAIRS, "stairs")]
_ANYONE = Creature()


def toward(view: View, square: int) -> tuple[int, int]:
    board, here = view.board, view.me.square
    return board.x(square) - board.x(here), board.y(square) - board.y(here)


def place(view: View, square: int) -> Values:
    east, south = toward(view, square)
    return {"east": east / SQUARES, "south": south / SQUARES}


def _floor(view: View, planes: Numbers) -> Iterator[tuple[int, Numbers]]:
    """Each square in the window that it knows for floor, with that square's numbers."""
    board = view.board
    walled = {board.door_square(door) for door in secret_doors(view)}
    for east, south in _WINDOW:
        square = offset(board, view.me.square, east, south)
        if square != NOWHERE and board.standable(square) and square not in walled:
            yield square, planes[south + RADIUS, east + RADIUS]


def _mark(view: View, planes: Numbers, things: Mapping[str, Sequence[int]]) -> None:
    for name, squares in things.items():
        for square in squares:
            east, south = toward(view, square)
            if max(abs(east), abs(south)) <= RADIUS:
                planes[south + RADIUS, east + RADIUS, _PLANES[name]] = 1


def draw_ground(view: View, planes: Numbers) -> None:
    """The first planes, in order, by the doors and lights that it knows of."""
    board, me = view.board, view.me
    here, scenery, barred = me.square, me.scenery, secret_doors(view)
    for square, numbers in _floor(view, planes):
        ways = board.ways(square)
        walkable, door_beside = [False] * 4, False
        for way in range(4):
            if ways >> way & 1:
                door = board.closed_door(square, way, scenery)
                walkable[way] = door not in barred
                door_beside = door_beside or (door >= 0 and walkable[way])
        sensing = view.sensing(me.creature, here, _ANYONE, square)
        values: tuple[float, ...] = (
            1,
            *walkable,
            door_beside,
            ways >> STAIRS & 1 != 0,
            board.difficult(square),
            board.noisy(square),
            board.obscures(square) / 2,
            board.light.at(square, scenery) / 2,
            sensing.visible,
            sensing.cover / TOTAL_COVER,
        )
        numbers[: len(values)] = values


def draw_things(view: View, planes: Numbers) -> None:
    board, lit = view.board, view.me.scenery.lit
    foes = [foe for foe in view.foes if not foe.out and foe.square != NOWHERE]
    things = {
        "lamp": board.lamp_squares,
        "lamp_lit": [square for lamp, square in enumerate(board.lamp_squares) if lit[lamp]],
        "exit": view.objective.exits,
        "loot": list(view.loot()),
        "ally": [ally.square for ally in view.allies() if ally.active],
        "foe": [foe.square for foe in foes if foe.level >= LOCATED],
        "rumour": [place_of(board, foe) for foe in foes if foe.level < LOCATED],
        "locked": [board.door_place(door) for door in view.me.known_locked],
        "key": [board.door_place(door) for door in view.me.keys if door not in secret_doors(view)],
        "bell": view.bells,
    }
    _mark(view, planes, things)


def draw_passages(view: View, planes: Numbers) -> None:
    """Its own climbs, flights and drops, each on the square where it starts."""
    board = view.board
    heights = {drop.top: drop.feet for drop in board.layout.drops}
    for square, numbers in _floor(view, planes):
        numbers[_PLANES["drop"]] = heights.get(square, 0) / 200
        for way, name in _PASSING_WAYS:
            stride = board.stride(square, way)
            if stride != NO_STRIDE and stride & OFF_THE_GROUND:
                dc = board.passage(square, stride).dc
                fill(numbers, "map", {f"over_{name}": 1, f"climb_{name}": dc / 30})


def draw_veils(view: View, planes: Numbers) -> None:
    """Those that it has met, and its own side's."""
    ours = [casting.veil for casting in view.own_castings() if casting.veil is not None]
    for veil in [*view.me.scenery.veils, *(veil for veil in ours if veil.kind == WARD)]:
        _mark(view, planes, {VEIL_NAMES[veil.kind]: veil.squares})


def draw_bodies(view: View, planes: Numbers) -> None:
    board = view.board
    located = [foe for foe in view.foes if not foe.out and foe.level >= LOCATED]
    bodies = {
        "own_body": view.me.body(board),
        "ally_body": [each for ally in view.allies() if ally.active for each in ally.body(board)],
        "foe_body": [each for foe in located for each in squares_of(board, foe.square, foe.span)],
    }
    _mark(view, planes, bodies)
