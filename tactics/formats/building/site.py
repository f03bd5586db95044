"""A scenario's board, as its cast and its objective are placed on it."""

from msgspec.structs import replace

from tactics.engine.interface.part_hooks import PartHooks
from tactics.formats.building import floors
from tactics.formats.building.chart import Chart
from tactics.formats.building.regions import Regions
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.legend import GAP
from tactics.formats.parsing.values import NO_DICE
from tactics.formats.specs.creature import CreatureSpec
from tactics.formats.specs.scenario import Scenario, UnitSpec
from tactics.world.board import Board


class Site:
    def __init__(self, scenario: Scenario, chart: Chart, board: Board, parts: PartHooks) -> None:
        self.scenario = scenario
        self.chart = chart
        self.board = board
        self.has_alarm = parts.raises_alarm or len(board.layout.bells) > 0
        self.doubts: list[tuple[Where, str]] = []  # what can be played, but is probably a mistake
        self.stat_blocks = [self._stat_block(unit, parts.revised_spells) for unit in scenario.units]
        # Like creatures are one object, so that what is worked out about one serves for all.
        built = {spec: spec.build(parts.revised_spells) for spec in dict.fromkeys(self.stat_blocks)}
        self.creatures = [built[spec] for spec in self.stat_blocks]
        self._ids = {unit.id: n for n, unit in enumerate(scenario.units)}
        self._check_fittings()
        self.on_foot = Regions(board)
        # For those who take to walls and windows.
        self.regions = Regions(
            board,
            (
                creature
                for unit, creature in zip(scenario.units, self.creatures, strict=True)
                if scenario.intrudes(unit) or creature.flying
            ),
        )

    def _stat_block(self, unit: UnitSpec, revised: bool) -> CreatureSpec:
        spec, goal = unit.creature, self.scenario.objective
        if goal and self.scenario.intrudes(unit):
            spec = replace(spec, stealth=spec.stealth + goal.stealth_bonus)
        if unit.familiar_of:
            harmless = tuple(s for s in spec.spells if s.edition(revised).damage == NO_DICE)
            spec = replace(spec, attacks=(), spells=harmless, traits=(*spec.traits, "animal"))
        return spec

    def unit(self, name: str, where: Where) -> int:
        return self._ids[where.choose(name, self._ids, "unit")]

    def standing(self, square: int, where: Where) -> int:
        if not self.board.standable(square):
            where = where.on(self.chart.xy(square))
            where.refuse(f"{self.chart.name(square)} {self.chart.obstacle(square)}")
        return square

    def region(self, square: int) -> int:
        return self.regions.of(square)

    def _check_fittings(self) -> None:
        where, layout = Where(self.scenario.file) / "map", self.board.layout
        for n, bell in enumerate(layout.bells, 1):
            self.standing(bell, (where / "bell").item(n))
        for n, flight in enumerate(layout.stairs, 1):
            for end in flight:
                self.standing(end, (where / "stairs").item(n))
        for n, drop in enumerate(layout.drops, 1):
            for end in (drop.top, drop.bottom):
                self.standing(end, (where / "drop").item(n))
        for n, gap in floors.crowded(self.scenario.map.drawn(), layout.stairs):
            cause = (
                f"its floors are drawn {gap} blank square{'' if gap == 1 else 's'} apart. "
                f"Leave {GAP}, or senses that pass through walls will reach across."
            )
            self.doubts.append(((where / "stairs").item(n + 1), cause))
