"""The regions that slow a walker."""

from collections.abc import Iterable

import numpy as np

from tactics.formats.imports.foundry.areas import Areas
from tactics.formats.imports.foundry.canvas import Canvas
from tactics.formats.imports.foundry.records import Region, figure, inside

_COST, _DIFFICULT = SLOWING = "modifyMovementCost", "dnd5e.difficultTerrain"


def ground(regions: Iterable[Region], canvas: Canvas, areas: Areas) -> tuple[str, ...]:
    """Rows of signs, or none if all is plain floor."""
    slow = np.zeros((canvas.height, canvas.width), np.bool_)
    for region in regions:
        costs = [figure(inside(each, "difficulties", "walk")) or 1 for each in region.doing(_COST)]
        if max(costs, default=1) > 1 or region.doing(_DIFFICULT):
            window, covered = areas.of(region)
            slow[window] |= covered
    if not slow.any():
        return ()
    return tuple(row.tobytes().decode() for row in np.where(slow, b":", b"."))
