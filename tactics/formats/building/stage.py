"""Finds the units and places that a scene names, and builds the steps that the engine plays."""

from tactics.engine.model.actions import NOBODY
from tactics.engine.steps import Step
from tactics.formats.building.encounter import build_encounter, chart_of, site_of
from tactics.formats.building.spellcasting import casting_action
from tactics.formats.parsing.errors import Where, shown
from tactics.formats.specs.absentees import without_absentees
from tactics.formats.specs.scenario import Scenario
from tactics.formats.specs.scene import StepSpec
from tactics.world.measure import NOWHERE


class Stage:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario = without_absentees(scenario)
        self.encounter = build_encounter(scenario)
        self.chart = chart_of(scenario)
        self.ids = [unit.id for unit in scenario.units]
        self.steps = [self._step(step, self.where(n)) for n, step in enumerate(scenario.step, 1)]

    def where(self, step: int) -> Where:
        """Steps count from 1."""
        return (Where(self.scenario.file) / "step").item(step)

    def unit(self, name: str, where: Where) -> int:
        return self.ids.index(where.choose(name, self.ids, "unit"))

    def enemy(self, name: str, of: int, where: Where) -> int:
        unit, cast = self.unit(name, where), self.encounter.cast
        if cast[unit].team == cast[of].team:
            where.refuse(f"{shown(name)} is not an enemy of {shown(self.ids[of])}")
        return unit

    def _step(self, spec: StepSpec, where: Where) -> Step:
        unit = self.unit(spec.unit, where / "unit")
        actor = self.scenario.units[unit]
        if spec.do == "agent" and actor.agent is None:
            where.refuse(f'{shown(actor.id)} has no agent. Give it one, as in agent = "patrol".')
        if spec.do == "cast":
            step = Step(unit, spec.do, dice=spec.dice)
            step.casting = casting_action(site_of(self.scenario), unit, spec, where)
            return step
        attacks = [attack.name for attack in self.encounter.cast[unit].creature.attacks]
        attack = spec.attack and (where / "attack").choose(spec.attack, attacks, "attack")
        return Step(
            unit,
            spec.do,
            to=NOWHERE if spec.to is None else self.chart.square(spec.to, where / "to"),
            target=self.enemy(spec.target, unit, where / "target") if spec.target else NOBODY,
            attack=attacks.index(attack) if attack else -1,
            dice=spec.dice,
        )
