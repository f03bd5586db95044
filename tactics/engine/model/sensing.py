"""What one creature's senses could make of another, before any roll."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from tactics.world.measure import DARK, HEAVILY_OBSCURED, TOTAL_COVER


@final
@mypyc_attr(free_list_len=1)
class Sensing:
    """From an observer on one square to a target on another."""

    def __init__(self, distance: i64) -> None:
        self.distance = distance
        self.line_of_sight = False  # whatever the light
        self.cover: i64 = TOTAL_COVER
        self.screen: i64 = TOTAL_COVER  # the cover that counts for hiding
        self.light: i64 = DARK  # on the target; worked out only with a line of sight
        self.obscurement: i64 = HEAVILY_OBSCURED  # heavy whenever it cannot be seen
        self.sees_in_gloom = False  # poor light is nothing to this observer here
        self.visible = False  # by sight or as good as sight
        self.felt = False  # by blindsight or tremorsense
        self.behind_creature = False  # a larger one, for the naturally stealthy
        self.looking = True
        self.smelt = False
        self.ears_work = False  # neither deafness nor silence rules out hearing it
        self.in_earshot = False  # a hider could be heard
        self.audible = False  # a creature that is not hiding would be

    def clarity(self) -> i64:
        """Ranks what sight makes of it."""
        view = 4 * i64(self.sees()) + 2 * i64(self.visible) + i64(self.line_of_sight)
        return ((3 * view - self.obscurement) * 4 - self.screen) * 4 - self.cover

    def add(self, other: "Sensing") -> None:
        """Take in all but sight from another pair of the same two bodies' squares."""
        self.distance = min(self.distance, other.distance)
        self.felt |= other.felt
        self.smelt |= other.smelt
        self.ears_work |= other.ears_work
        self.in_earshot |= other.in_earshot
        self.audible |= other.audible

    def sees(self) -> bool:
        """Whether sight could find a hider."""
        return self.visible and self.looking

    def reaches(self) -> bool:
        """Whether sight, hearing or smell could."""
        return self.in_earshot or self.smelt or self.sees()

    def any_sense(self) -> bool:
        """Whether the observer has a sense to roll with, where a rule sets the range itself."""
        return self.ears_work or self.felt or self.reaches()
