"""What a map's boards share, however their creatures get about."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from tactics.world.blockers import Blockers
from tactics.world.doors import Doors
from tactics.world.grid import Grid
from tactics.world.layout import Layout
from tactics.world.light import Light, as_light_finds
from tactics.world.passages import Passages
from tactics.world.scenery import Scenery
from tactics.world.sight import Sight
from tactics.world.sound import Sound
from tactics.world.steps import Steps


@final
class Tables:
    def __init__(self, layout: Layout, muffle: i64, memory: i64) -> None:
        grid, door_count = Grid(layout), i64(len(layout.doors))
        blockers = Blockers(layout, grid)
        self.grid: Final = grid
        self.steps: Final = Steps(grid, blockers)
        self.start: Final = Scenery(
            vec[u8](bytes([door.closed for door in layout.doors])),
            vec[u8](bytes([lamp.lit for lamp in layout.lamps])),
        )
        self.sight: Final = Sight(grid, blockers, door_count, slots=max(1, memory // 256))
        self.sound: Final = Sound(grid, self.steps, door_count, muffle, budget=memory // 6)
        rays, to_light = self.sight, as_light_finds(layout)
        if to_light is not layout:
            rays = Sight(grid, Blockers(to_light, grid), door_count, slots=max(1, memory // 1024))
        self.light: Final = Light(layout, grid, rays, self.start)
        self.doors: Final = Doors(layout, grid, self.steps)
        self.passages: Final = Passages(layout, grid, self.steps)
        self.hide_dc_changes: Final = vec[i32]([0] * grid.size)
        for zone in layout.zones:
            for square in set(zone.squares):
                self.hide_dc_changes[square] += zone.hide_dc_change
