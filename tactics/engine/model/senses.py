"""What one creature's senses could make of another, before any roll."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tactics.engine.model.conventions import Conventions
from tactics.engine.model.creature import Creature
from tactics.engine.model.house import House
from tactics.world.board import Board
from tactics.world.links import FAINT, NEAR, Links
from tactics.world.measure import (
    BRIGHT,
    DARK,
    DIM,
    FOOT,
    HEAVILY_OBSCURED,
    TOTAL_COVER,
    UNOBSCURED,
)
from tactics.world.scenery import Scenery
from tactics.world.sight import cover_of, in_sight, screen_of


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

    def sees(self) -> bool:
        """Whether sight could find a hider."""
        return self.visible and self.looking

    def reaches(self) -> bool:
        """Whether sight, hearing or smell could."""
        return self.in_earshot or self.smelt or self.sees()

    def any_sense(self) -> bool:
        """Whether the observer has a sense to roll with, where a rule sets the range itself."""
        return self.ears_work or self.felt or self.reaches()


@final
class Senses:
    """A board, with the ranges at which a ruleset lets creatures be heard and smelt.

    They work as if the doors in `walls` were walls.
    """

    def __init__(
        self, board: Board, house: House, conventions: Conventions, walls: tuple[int, ...] = ()
    ) -> None:
        sound = board.sound_without(walls)
        faint = max(house.earshot, max(house.footsteps, house.still_noise))
        self.board: Final = board
        self.links: Final = board.links(house.earshot, faint, sound=sound)
        self._shouts: Final = board.links(house.din, house.din, False, sound)
        self.house: Final = house
        self.conventions: Final = conventions
        self._sound: Final = sound
        self._faint: Final[i64] = faint
        self._scents: Links | None = None
        self._near_links: Links | None = None

    def near_links(self) -> Links:
        """With no sound beyond earshot, and so with far fewer doors that bear on them."""
        if self._near_links is None:
            feet = self.house.earshot
            self._near_links = self.board.links(feet, feet, sound=self._sound)
        return self._near_links

    def could_be_faint(self, here: i64, there: i64) -> bool:
        return self._sound.could_carry(here, there, self._faint)

    def _scent(self) -> Links:
        """Made on first use, since most casts have no nose."""
        if self._scents is None:
            feet = self.house.smell_range
            self._scents = self.board.links(feet, feet, False, self.board.scent())
        return self._scents

    def between(
        self, observer: Creature, here: i64, target: Creature, there: i64, scenery: Scenery
    ) -> Sensing:
        link = self.links.between(here, there, scenery)
        return self.given(link, observer, here, target, there, scenery)

    def carries(self, source: i64, square: i64, feet: i64, scenery: Scenery) -> bool:
        if feet == self.house.din:
            return self._shouts.between(source, square, scenery) & FAINT != 0
        if feet == self._faint:
            return self.links.between(source, square, scenery) & FAINT != 0
        return self._sound.carries(source, square, feet, scenery)

    def given(
        self,
        link: i64,
        observer: Creature,
        here: i64,
        target: Creature,
        there: i64,
        scenery: Scenery,
        still: bool = False,
    ) -> Sensing:
        board = self.board
        sensing = Sensing(board.distance(here, there))
        sensing.cover = cover_of(link)
        if observer.tremorsense and not target.flying and not observer.asleep:
            sensing.felt = sensing.distance <= observer.tremorsense * FOOT
        if sensing.cover != TOTAL_COVER:
            sensing.screen = screen_of(link)
            sensing.line_of_sight = in_sight(link)
            if sensing.line_of_sight:
                sensing.light = board.light.at(there, scenery)
                gloom = self._gloom(observer, target, sensing.light, sensing.distance)
                sensing.sees_in_gloom = gloom == UNOBSCURED
                sensing.obscurement = max(gloom, board.obscures(there))
            blindsight = observer.blindsight > 0 and sensing.distance <= observer.blindsight * FOOT
            if (blindsight and not observer.asleep) or (
                sensing.felt and self.conventions.tremors_see
            ):
                sensing.felt = sensing.sees_in_gloom = True
                sensing.obscurement = UNOBSCURED
            sensing.visible = sensing.obscurement != HEAVILY_OBSCURED
        sensing.looking = not observer.distracted
        if observer.view_angle and sensing.looking:
            sensing.looking = board.within_cone(here, observer.facing, observer.view_cosine, there)
        if hears(observer) and not target.silenced:
            sensing.ears_work = True
            sensing.in_earshot = link & NEAR != 0
            sensing.audible = self.audible(link, observer, here, target, there, scenery, still)
        if observer.keen_smell and (self.house.sleepers_hear or not observer.asleep):
            sensing.smelt = self._scent().between(here, there, scenery) & FAINT != 0
        return sensing

    def plain_to_see(
        self, link: i64, observer: Creature, target: Creature, there: i64, scenery: Scenery
    ) -> bool:
        """A quick test that is enough for `Sensing.sees`. The link may run either way."""
        return (
            in_sight(link)
            and observer.watchful
            and not target.invisible
            and self.board.obscures(there) != HEAVILY_OBSCURED
            and self.board.light.at(there, scenery) != DARK
        )

    def audible(
        self,
        link: i64,
        observer: Creature,
        here: i64,
        target: Creature,
        there: i64,
        scenery: Scenery,
        still: bool,
    ) -> bool:
        """Whether the target is heard, if it is not hiding."""
        if not link & FAINT or not hears(observer) or target.silenced:
            return False
        house = self.house
        feet = house.still_noise if still else house.footsteps
        if observer.asleep and house.sleepers_earshot:
            feet = min(feet, house.earshot)
        if feet == house.earshot:
            return link & NEAR != 0
        return feet == self._faint or self._sound.carries(here, there, feet, scenery)

    def _gloom(self, observer: Creature, target: Creature, light: i64, distance: i64) -> i64:
        """The obscurement that comes from the light and from the two creatures."""
        if observer.blinded:
            return HEAVILY_OBSCURED
        if observer.truesight and distance <= observer.truesight * FOOT:
            return UNOBSCURED
        if target.invisible:
            return HEAVILY_OBSCURED
        if light == DIM and observer.low_light_vision:
            light = BRIGHT
        elif light != BRIGHT and observer.darkvision and distance <= observer.darkvision * FOOT:
            light = i64(BRIGHT) if self.conventions.darkvision_is_clear else light + 1
        return BRIGHT - light


def hears(creature: Creature) -> bool:
    return not (creature.deafened or creature.silenced)
