"""What a creature needs in order to hide from an observer."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.interface.table import Table
from tactics.engine.model.contact import SEEN, Contact
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.rules.parts.part import CONCEALMENT, Part, Parts
from tactics.world.measure import (
    BRIGHT,
    COVER_NAMES,
    HEAVILY_OBSCURED,
    LIGHTLY_OBSCURED,
    NO_COVER,
    SQUARE,
    UNOBSCURED,
)


class CoverOrGloom(Part):
    name: ClassVar[str] = "cover-or-gloom"
    slot: ClassVar[str] = CONCEALMENT
    meaning: ClassVar[str] = (
        "Hiding needs enough cover, any obscurement, or an observer who is not looking"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        min_cover = options.choice(
            "min_cover",
            "total",
            "The least cover that allows hiding",
            COVER_NAMES[1:],
            rivals=("three-quarters",),
        )
        self.min_cover: i64 = COVER_NAMES.index(min_cover)
        self._hide_in_melee: Final = options.reading(
            "hide_in_melee",
            False,
            "Light obscurement is enough to Hide from an adjacent enemy who sees the hider",
        )

    def conceals(self, sensing: Sensing) -> bool:
        return not sensing.felt and (
            sensing.obscurement != UNOBSCURED
            or sensing.screen >= self.min_cover
            or sensing.behind_creature
            or not sensing.looking
        )

    def lets_vanish(self, sensing: Sensing) -> bool:
        face_to_face = (
            sensing.distance < 2 * SQUARE
            and sensing.sees()
            and sensing.obscurement == LIGHTLY_OBSCURED
            and sensing.screen < self.min_cover
            and not sensing.behind_creature
        )
        return self._hide_in_melee or not face_to_face

    def sees_it_hide(self, battle: Table, contact: Contact) -> bool:
        # What keeps a hider hidden may not be enough to let it hide.
        if contact.hidden or battle.apart(contact.observer, contact.target) > 1:
            return False
        sensing = battle.sense(contact)
        return self.rules.conceals(sensing) and not self.rules.lets_vanish(sensing)


@final
class CoverOrDarkness(CoverOrGloom):
    name: ClassVar[str] = "cover-or-darkness"
    meaning: ClassVar[str] = "Hiding needs enough cover, or heavy obscurement"

    def __init__(self, parts: Parts, options: Options) -> None:
        options.preset("min_cover", "three-quarters", ("total",))
        options.preset("hide_in_melee", True)
        options.drop("hide_in_melee")
        super().__init__(parts, options)

    def conceals(self, sensing: Sensing) -> bool:
        return not sensing.felt and (
            sensing.obscurement == HEAVILY_OBSCURED
            or sensing.screen >= self.min_cover
            or sensing.behind_creature
        )


@final
class AnyCover(Part):
    name: ClassVar[str] = "any-cover"
    slot: ClassVar[str] = CONCEALMENT
    meaning: ClassVar[str] = (
        "Hiding needs any cover or obscurement, or an observer who is not looking"
    )

    def conceals(self, sensing: Sensing) -> bool:
        return not sensing.felt and (
            sensing.screen != NO_COVER
            or sensing.obscurement != UNOBSCURED
            or sensing.behind_creature
            or not sensing.looking
        )


@final
class Shadow(Part):
    name: ClassVar[str] = "shadow"
    slot: ClassVar[str] = CONCEALMENT
    meaning: ClassVar[str] = "Hiding needs a place out of sight, or out of bright light"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._darkvision_matters: Final = options.reading(
            "darkvision_matters",
            False,
            "Shadow does not hide one from a creature that sees clearly in it",
        )

    def conceals(self, sensing: Sensing) -> bool:
        if not sensing.sees():
            return True
        if sensing.line_of_sight and sensing.light == BRIGHT:
            return False
        return not self._darkvision_matters or not sensing.sees_in_gloom


@final
class Unobserved(Part):
    name: ClassVar[str] = "unobserved"
    meaning: ClassVar[str] = "Nobody can start to hide from one who sees it, whatever its cover"

    def lets_vanish(self, sensing: Sensing) -> bool:
        return not sensing.sees()

    def sees_it_hide(self, battle: Table, contact: Contact) -> bool:
        return contact.known.level == SEEN and battle.sense(contact).sees()
