"""What may be amiss with an imported map, once the scenario has painted over it."""

from collections.abc import Iterator

from tactics.formats.parsing.errors import counted
from tactics.formats.specs.map import MapSpec
from tactics.world.board import Board
from tactics.world.measure import BRIGHT, FINE, NOWHERE, STAIRS

_SAMPLE = 2_000  # squares
_FEW = 0.05


def doubts_about(spec: MapSpec, board: Board) -> Iterator[str]:
    if spec.imported is None:
        return
    yield from (str(each) for each in spec.assumptions() if each.warns)
    layout = board.layout
    if not layout.walls and not any(terrain.solid for terrain in layout.terrains):
        yield "has no walls. Paint # in [map] grid, or add [[map.wall]]."
    shut = [
        f"[{(wall.x0 + wall.x1) / 2 / FINE:.1f}, {(wall.y0 + wall.y1) / 2 / FINE:.1f}]"
        for number, door in enumerate(layout.doors)
        if (wall := door.wall) and not board.door_sides(number)
    ]
    if shut:
        yield (
            f"no step can pass {counted(len(shut), 'door')}, at {', '.join(shut[:5])}"
            f"{', ...' * (len(shut) > 5)}: too narrow, blocked, or on the map's edge"
        )
    squares = board.standable_squares()
    sample = squares[:: len(squares) // _SAMPLE + 1]
    if sum(_conceals(board, square) for square in sample) < _FEW * len(sample):
        yield (
            "has almost nowhere to hide but behind walls: it is brightly lit, and furniture in a "
            'picture gives no cover. Set ambient = "dark", or paint [map] light and grid.'
        )


def _conceals(board: Board, square: int) -> bool:
    layout = board.layout
    around = (board.neighbour(square, way) for way in range(STAIRS))
    return (
        board.light.usual(square) != BRIGHT
        or board.obscures(square) > 0
        or any(layout.terrains[layout.squares[at]].cover for at in around if at != NOWHERE)
    )
