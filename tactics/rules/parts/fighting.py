"""Where the stealth rules reach into a fight."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.dice.rolling import ADVANTAGE, STRAIGHT
from tactics.engine.interface.rules import FORBIDDEN, MISS_CHANCE, TARGETING_NAMES
from tactics.engine.interface.table import Table
from tactics.engine.model.attack import Attack
from tactics.engine.model.contact import Contact, Foe
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import Unit
from tactics.rules.parts.part import TARGETING, Part, Parts


@final
class Targeting(Part):
    name: ClassVar[str] = "targeting"
    slot: ClassVar[str] = TARGETING
    meaning: ClassVar[str] = (
        "A hider cannot be attacked, or its square is guessed, or hits may be lost"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        targeting = options.choice(
            "targeting", "guess-square", "How a hidden creature is attacked", TARGETING_NAMES
        )
        self.rules.targeting = TARGETING_NAMES.index(targeting)
        if options.declared["targeting"].default != "miss-chance":
            for name in ("rough_radius", "miss_ranged", "miss_melee", "miss_area"):
                options.borrow(name, "miss-chance")
        self.rules.rough_radius = options.number(
            "rough_radius",
            10,
            "Only with miss-chance targeting: feet that a hider may be from its last known square",
            rivals=(5, 15) if targeting == "miss-chance" else (),
        )
        self._miss_ranged: Final = options.number(
            "miss_ranged",
            75,
            "Only with miss-chance targeting: percent of ranged hits lost",
            high=100,
        )
        self._miss_melee: Final = options.number(
            "miss_melee",
            50,
            "Only with miss-chance targeting: percent of melee hits lost",
            high=100,
        )
        self._miss_area: Final = options.number(
            "miss_area", 25, "Only with miss-chance targeting: percent of area hits lost", high=100
        )

    def aim_refusal(self, foe: Foe) -> str:
        if self.rules.targeting == FORBIDDEN:
            return "a creature that is not located cannot be singled out"
        return ""

    def miss_chance(self, contact: Contact, sensing: Sensing, attack: Attack) -> i64:
        if attack.radius:
            return self._miss_area
        return self._miss_melee if attack.melee else self._miss_ranged


@final
class AimByEar(Part):
    name: ClassVar[str] = "aim-by-ear"
    meaning: ClassVar[str] = (
        "Under a miss chance, a hider is attacked by its sound, and at no other penalty"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._disadvantage_on_top: Final = options.reading(
            "disadvantage_on_top",
            False,
            "An unseen target gives disadvantage as well as the miss chance",
        )
        self._must_be_heard: Final = options.reading(
            "must_be_heard", True, "A hider neither seen nor heard cannot be singled out"
        )

    def aim_refusal(self, foe: Foe) -> str:
        if self.rules.targeting == MISS_CHANCE and self._must_be_heard and not foe.in_contact:
            return "a hider that is neither seen nor heard cannot be singled out"
        return ""

    def unseen_under_miss_chance(self, sensing: Sensing) -> bool:
        return self._disadvantage_on_top


@final
class SurpriseInInitiative(Part):
    name: ClassVar[str] = "surprise-in-initiative"
    meaning: ClassVar[str] = (
        "Surprise costs no turn, but hampers initiative, and being unseen helps it"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self.rules.surprise_loses_turn = False

    def initiative_edge(self, battle: Table, unit: Unit) -> i64:
        unseen = battle.is_hidden(unit) or unit.creature.invisible
        return i64(ADVANTAGE) if unseen else i64(STRAIGHT)


@final
class AlliesMakeWay(Part):
    name: ClassVar[str] = "allies-make-way"
    meaning: ClassVar[str] = "An ally's square is not difficult ground"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self.rules.combat_system.allies_hinder = False


@final
class RevisedSpells(Part):
    name: ClassVar[str] = "revised-spells"
    meaning: ClassVar[str] = "Spells and Devil's Sight follow SRD 5.2, and not 5.1"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        parts.revised_spells = True
