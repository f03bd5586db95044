"""Works out what creatures could sense of each other, by the light, the walls and the veils."""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.model.bodies import squares_of
from tactics.engine.model.conventions import Conventions
from tactics.engine.model.creature import Creature
from tactics.engine.model.house import House
from tactics.engine.model.sensing import Sensing
from tactics.world.board import Board
from tactics.world.links import FAINT, NEAR, Links
from tactics.world.measure import (
    BRIGHT,
    DARK,
    DIM,
    FAR,
    FOOT,
    HEAVILY_OBSCURED,
    TOTAL_COVER,
    UNOBSCURED,
)
from tactics.world.scenery import Scenery
from tactics.world.sight import cover_of, in_sight, screen_of
from tactics.world.sound import Sound
from tactics.world.veils import DARKNESS, FOG, SILENCE, Veil, covers, screens

_SILENCES_KEPT: Final = 16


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
        self._walls: Final = walls
        self._muted: Final[dict[tuple[Veil, ...], Sound]] = {}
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
        """A large one fills all the room that it has there."""
        if observer.span + target.span > 2:
            board = self.board
            ours = squares_of(board, here, board.room(here, observer.span, scenery))
            theirs = squares_of(board, there, board.room(there, target.span, scenery))
            return self.of_bodies(observer, ours, target, theirs, scenery, False)
        link = self.links.between(here, there, scenery)
        return self.given(link, observer, here, target, there, scenery)

    def cover(
        self, observer: Creature, here: i64, target: Creature, there: i64, scenery: Scenery
    ) -> i64:
        """That part of `between` alone."""
        if observer.span + target.span > 2:
            return self.between(observer, here, target, there, scenery).cover
        return cover_of(self.links.between(here, there, scenery))

    def eye(self, observer: Creature, here: i64, there: i64, scenery: Scenery) -> i64:
        """Of the squares that it fills, the nearest of those with the best line to `there`."""
        return here if observer.span == 1 else self._best_eye(observer, here, there, scenery)

    def _best_eye(self, observer: Creature, here: i64, there: i64, scenery: Scenery) -> i64:
        board, best, least = self.board, here, i64(FAR)
        for square in squares_of(board, here, board.room(here, observer.span, scenery)):
            line = board.sight.between(square, there, scenery)
            rank = 4096 * (screen_of(line) + 4 * i64(not in_sight(line))) + board.apart(
                square, there
            )
            if rank < least:
                best, least = square, rank
        return best

    def carries(self, source: i64, square: i64, feet: i64, scenery: Scenery) -> bool:
        if len(scenery.veils) and self._is_hushed(source, square, feet, scenery):
            return False
        if feet == self.house.din:
            return self._shouts.between(source, square, scenery) & FAINT != 0
        if feet == self._faint:
            return self.links.between(source, square, scenery) & FAINT != 0
        return self._sound.carries(source, square, feet, scenery)

    def _is_hushed(self, a: i64, b: i64, feet: i64, scenery: Scenery) -> bool:
        """Whether there is a silence, and no sound gets round it."""
        silences = tuple([veil for veil in scenery.veils if veil.kind == SILENCE])
        if not silences:
            return False
        sound = self._muted.get(silences)
        if sound is None:
            if len(self._muted) >= _SILENCES_KEPT:
                self._muted.clear()
            mute = tuple([square for veil in silences for square in veil.squares])
            sound = self._muted[silences] = self.board.sound_without(self._walls, mute)
        return covers(silences, SILENCE, a) or not sound.carries(a, b, feet, scenery)

    def of_bodies(
        self,
        observer: Creature,
        here: list[int],
        target: Creature,
        there: list[int],
        scenery: Scenery,
        still: bool,
    ) -> Sensing:
        """Sight and cover are by the best two of their squares, and the other senses by any."""
        best, every = Sensing(FAR), Sensing(FAR)
        for eye in here:
            for square in there:
                link = self.links.between(eye, square, scenery)
                each = self.given(link, observer, eye, target, square, scenery, still)
                best = each if each.clarity() > best.clarity() else best
                every.add(each)
        best.add(every)
        return best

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
            if len(scenery.veils) and sensing.line_of_sight:
                sensing.line_of_sight = self._sees_past(observer, here, there, scenery.veils)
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
            if len(scenery.veils):
                self._hush(sensing, here, there, scenery)
        if observer.keen_smell and (self.house.sleepers_hear or not observer.asleep):
            scent = self._scent().between(here, there, scenery)
            sensing.smelt = scent & FAINT != 0 and not observer.unconscious
        return sensing

    def _sees_past(
        self, observer: Creature, here: i64, there: i64, veils: tuple[Veil, ...]
    ) -> bool:
        feet = max(observer.truesight, observer.devils_sight)
        pierces = feet > 0 and self.board.distance(here, there) <= feet * FOOT
        dark = not pierces and screens(veils, DARKNESS, here, there)
        return not dark and not screens(veils, FOG, here, there)

    def _hush(self, sensing: Sensing, here: i64, there: i64, scenery: Scenery) -> None:
        veils = scenery.veils
        sensing.ears_work = not covers(veils, SILENCE, here) and not covers(veils, SILENCE, there)
        if sensing.in_earshot:
            sensing.in_earshot = not self._is_hushed(here, there, self.house.earshot, scenery)

    def plain_to_see(
        self, link: i64, observer: Creature, target: Creature, there: i64, scenery: Scenery
    ) -> bool:
        """A quick test that is enough for `Sensing.sees`. The link may run either way."""
        return (
            in_sight(link)
            and observer.watchful
            and not target.invisible
            and not len(scenery.veils)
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
        if len(scenery.veils) and self._is_hushed(here, there, feet, scenery):
            return False
        if feet == house.earshot:
            return link & NEAR != 0
        return feet == self._faint or self._sound.carries(here, there, feet, scenery)

    def _gloom(self, observer: Creature, target: Creature, light: i64, distance: i64) -> i64:
        """The obscurement that comes from the light and from the two creatures."""
        if observer.blinded:
            return HEAVILY_OBSCURED
        if observer.truesight and distance <= observer.truesight * FOOT:
            return UNOBSCURED
        if target.invisible and not observer.sees_invisible:
            return HEAVILY_OBSCURED
        if light == DARK and observer.devils_sight and distance <= observer.devils_sight * FOOT:
            return UNOBSCURED
        if light == DIM and observer.low_light_vision:
            light = BRIGHT
        elif light != BRIGHT and observer.darkvision and distance <= observer.darkvision * FOOT:
            light = i64(BRIGHT) if self.conventions.darkvision_is_clear else light + 1
        return BRIGHT - light


def hears(creature: Creature) -> bool:
    return not (creature.deafened or creature.silenced)
