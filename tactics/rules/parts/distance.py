"""Perception that fades with distance."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.rules.parts.part import Part, Parts
from tactics.world.measure import FOOT


@final
class DistancePenalty(Part):
    name: ClassVar[str] = "distance-penalty"
    meaning: ClassVar[str] = "Perception, passive or rolled, is lower for each whole 10 ft"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._per_10_feet: Final = options.number(
            "per_10_feet", 1, "Penalty to Perception for each whole 10 ft to the hider", high=100
        )

    def perception_modifier(self, observer: Creature, sensing: Sensing) -> i64:
        return -self._per_10_feet * (sensing.distance // (10 * FOOT))
