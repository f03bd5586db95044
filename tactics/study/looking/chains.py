"""How far a chained creature can go."""

from tactics.engine.encounter import Encounter
from tactics.engine.model.bodies import squares_of
from tactics.engine.model.vicinity import within_chain
from tactics.world.measure import STAIRS


def chain_reach(encounter: Encounter, unit: int) -> list[int]:
    """The squares that its body can come to fill, with every door open. Empty if it is loose."""
    role, board = encounter.cast[unit], encounter.routes[unit].board
    if role.chain < 0:
        return []
    corners, met = [role.start], {role.start}
    for here in corners:
        ways = (way for way in range(STAIRS + 1) if board.ways(here) >> way & 1)
        for there in {board.neighbour(here, way) for way in ways} - met:
            if within_chain(board, role.start, role.chain, there):
                met.add(there)
                corners.append(there)
    scenery, span = board.starting_scenery, role.creature.span
    bodies = (squares_of(board, at, board.room(at, span, scenery)) for at in corners)
    return sorted({square for body in bodies for square in body})
