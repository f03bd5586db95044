"""Keeping tracks up to date. Hearing an enemy, seeing it and not hearing it all tell."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tactics.ai.prediction.guesses import STROLL, Guesses
from tactics.ai.prediction.rounds import Round
from tactics.ai.prediction.track import SEARCH_LASTS, Sighting, Track
from tactics.ai.prediction.whereabouts import UNKNOWN_PLACE, Walk, Whereabouts
from tactics.engine.model.contact import LOCATED, Foe
from tactics.engine.model.creature import Creature
from tactics.engine.view import View
from tactics.world.links import cut_off
from tactics.world.measure import FOOT, NOWHERE, SQUARE

_FORGOTTEN: Final = 24  # rounds without news, after which a walker may be anywhere
_STRAYS: Final = 30  # percent: that a turn is not as it was a lap ago
_TOO_FAR: Final = 24  # squares; it rules nothing out beyond


@final
class Tracker:
    """For the length of one look."""

    def __init__(self, view: View, guesses: Guesses, rounds: dict[int, Round]) -> None:
        self._view: Final = view
        self._guesses: Final = guesses
        self._rounds: Final = rounds

    def update(self, tracks: list[Track]) -> None:
        view = self._view
        if not tracks and self._rounds:
            for index, known in self._rounds.items():
                tracks.append(Track(index, known.at_first, view.round))
                tracks[-1].post = NOWHERE if known.walks else known.anywhere.courses[0].walk.end
        for met in view.foes:
            if met.square != NOWHERE and not met.sign and track_of(tracks, met.index) is None:
                tracks.append(Track(met.index, UNKNOWN_PLACE, view.round - 1))
                tracks[-1].met = view.round
        for track in tracks:
            foe = view.foe(track.index)
            if foe is not None and foe.out:
                track.now = track.haunts = UNKNOWN_PLACE
                track.lap, track.post, track.square = 0, NOWHERE, NOWHERE
            else:
                self._update(track, foe, self._rounds.get(track.index) if self._rounds else None)

    def rouse(self, tracks: list[Track], square: i64, feet: i64) -> None:
        """Those within so many feet have heard something on the square, and will come to look."""
        for track in tracks:
            pace = self._view.at_its_best(track.index).speed * FOOT
            drawn = self._guesses.drawn(track.now, square, pace, feet * FOOT)
            if drawn is not None:
                track.now, track.lure, track.roused, track.lap = drawn, square, track.round, 0

    def at_post(self, track: Track) -> Creature:
        """As it is while it keeps its post."""
        view, foe = self._view, self._view.foe(track.index)
        if foe is not None and foe.met:
            steady = not foe.creature.distracted_chance and track.now.posted
            return foe.creature if steady else view.at_its_best(track.index)
        return (
            view.at_post(track.index)
            if track.index in self._rounds
            else view.at_its_best(track.index)
        )

    def creature(self, track: Track) -> Creature:
        """As it is expected to be in the rounds to come."""
        return self.at_post(track) if track.now.posted else self._view.at_its_best(track.index)

    # What is to come

    def foreseen(self, track: Track, before: Whereabouts, ahead: i64) -> Whereabouts:
        """So many rounds ahead, given the round `before`. A lap that is known is gone through."""
        if not track.lap:
            return before.later()
        then = track.foreseen(ahead)
        if then.place is not None:
            return then.place
        due = track.silence(ahead, 1)
        back = track.foreseen(ahead + due).walk
        if back is None or due > track.silence(ahead, -1):
            return self._unheard(track, before.later(), then.ear, False)
        return self._returning(track, back, due, then.ear)

    def _returning(self, track: Track, walk: Walk, due: i64, ear: i64) -> Whereabouts:
        """So many rounds before this walk, guessed backwards from it.

        Guesses fade, so by forward ones alone each round would seem safer until it was back.
        """
        pace, backwards = self._pace(track), self._guesses.between(walk.end, walk.start)
        may = self._guesses.went_on(backwards, _left_after(backwards, pace), pace)
        for _ in range(due - 1):
            may = self._unheard(track, may, ear, False).later()
        return self._unheard(track, may, ear, False)

    def besides_lap(self, track: Track, ahead: i64) -> list[tuple[Whereabouts, int]]:
        """What else to fear of one whose lap is known, each with the percent of it that counts."""
        others: list[tuple[Whereabouts, int]] = []
        then = track.foreseen(ahead)
        walk, place = then.walk, then.place
        # Where it was lost in mid-turn, the place holds only the guessed rest of the walk.
        if walk and place and len(place.courses) and place.courses[0].walk.start != walk.start:
            others.append((self._guesses.walked(walk, STROLL, False), 100))
        if ahead == 1 and track.square != NOWHERE:
            others.append((track.now.later(), _STRAYS))
        return others

    def haunts(self, track: Track, ahead: i64) -> Whereabouts:
        """Where it may be if the guesses have lost it: on the ways that it is known to walk."""
        return (
            track.haunts
            if ahead
            else self._unheard(track, track.haunts, self._view.me.square, False)
        )

    # What has happened

    def _update(self, track: Track, foe: Foe | None, known: Round | None) -> None:
        view = self._view
        fresh = track.round < view.round
        came_from = track.square if track.round == view.round - 1 else i64(NOWHERE)
        while track.round < view.round:
            self._pass_round(track, known)
        if foe is not None and (foe.in_contact or foe.relayed >= view.round - 1):
            if fresh or track.square != foe.square:
                self._place(track, foe, known, came_from if fresh else i64(NOWHERE), fresh)
        elif foe is not None and not foe.sign and foe.square != track.news:
            self._lose(track, foe, known, foe.entered if came_from == NOWHERE else came_from)
        elif track.square == NOWHERE:
            track.now = self._unheard(
                track, track.now, view.me.square, fresh and came_from == NOWHERE
            )
        if track.lap and not len(track.now.courses) and track.past[-1].walk is not None:
            track.lap = 0  # it was due within hearing, and has not come
        lost = not len(track.now.courses) or (track.now.guessed and track.square == NOWHERE)
        if known is not None and lost and not track.is_roused():
            track.now = self._unheard(track, known.anywhere, view.me.square, False)

    def _pass_round(self, track: Track, known: Round | None) -> None:
        track.now = self.foreseen(track, track.now, 1)
        track.round += 1
        track.square = NOWHERE
        if track.post != NOWHERE and track.round - track.roused == SEARCH_LASTS:
            track.now = self._guesses.standing(track.post)
        if known is None and track.post == NOWHERE and track.round - track.heard > _FORGOTTEN:
            track.now, track.lap = UNKNOWN_PLACE, 0
        if known is None:
            # What it did a lap ago stands in, until there is better.
            lap_ago = track.foreseen(1) if track.lap else None
            told = lap_ago is not None and lap_ago.walk is not None
            track.log(
                lap_ago
                if lap_ago is not None and told
                else Sighting(self._view.me.square, None, None)
            )

    def _pace(self, track: Track) -> i64:
        speed = self._view.at_its_best(track.index).speed * FOOT
        return speed if track.is_roused() else min(speed, STROLL)

    def _place(
        self, track: Track, foe: Foe, known: Round | None, came_from: i64, fresh: bool
    ) -> None:
        """It is perceived where it stands."""
        guesses, square, whole = self._guesses, foe.square, came_from != NOWHERE
        walker = track.post == NOWHERE and track.news not in (NOWHERE, square)
        if not whole and (foe.entered != square or walker or self._has_moved(foe)):
            came_from = foe.entered
        lately = track.news == square and track.round - track.heard <= 3
        again = came_from == NOWHERE and (track.post == square or lately)
        track.square = track.news = square
        track.heard = track.round
        if track.is_roused():
            self._search_from(track, square)
        elif known is not None:
            self._place_on_round(track, known, came_from)
        elif foe.creature.asleep or (came_from == square if whole else again):
            track.now, track.post, track.lap = guesses.standing(square), square, 0
        elif not fresh and track.lap and _ends_on(track.now, square):
            return
        elif came_from == NOWHERE:
            track.now, track.post = guesses.met(square, self._pace(track)), NOWHERE
        else:
            walk = guesses.between(came_from, square)
            track.now, track.post = guesses.walked(walk, self._pace(track), whole), NOWHERE
            if track.past:
                track.note(Sighting(self._view.me.square, walk, track.now), walk)

    def _search_from(self, track: Track, square: i64) -> None:
        if track.lure != NOWHERE and self._view.board.apart(square, track.lure) <= 2:
            track.lure = NOWHERE
        track.now = self._guesses.searching(square, self._pace(track), track.lure)

    def _place_on_round(self, track: Track, known: Round, came_from: i64) -> None:
        square = track.square
        rest = self._through(track.now, square, False)
        if len(rest.courses) == 1 and not rest.guessed:
            track.now = rest
        elif known.crosses(square) or track.roused > 0:
            track.now = known.at(square, came_from)
        else:
            track.roused = track.round  # by something, or it would not be there
            self._search_from(track, square)

    def _has_moved(self, foe: Foe) -> bool:
        """It is heard from farther off than one who keeps still would be."""
        ear = self._view.me.square
        return foe.level == LOCATED and not self._perceives(ear, foe.creature, foe.square, True)

    def _lose(self, track: Track, foe: Foe, known: Round | None, start: i64) -> None:
        """It was last perceived in the middle of its turn."""
        square, ear, pace = foe.square, self._view.me.square, self._pace(track)
        track.news, track.heard = square, track.round
        if track.is_roused():
            self._search_from(track, square)
        elif known is not None:
            rest = self._through(track.now, square, True)
            rest = rest if len(rest.courses) else known.at(square, start).later()
            track.now = self._unheard(track, rest, ear, False)
        else:
            walk = self._guesses.between(start, square)
            left = _left_after(walk, pace)
            track.now, track.post = self._guesses.went_on(walk, left, pace), NOWHERE
            if track.past:
                track.note(Sighting(ear, walk, track.now), walk)

    def _through(self, may: Whereabouts, square: i64, in_passing: bool) -> Whereabouts:
        dropped = vec[i64]()
        for number in range(i64(len(may.courses))):
            walk = may.courses[number].walk
            if walk.step_onto(square) < 0 if in_passing else walk.end != square:
                dropped = append(dropped, number)
        return may.without(dropped)

    def _unheard(self, track: Track, may: Whereabouts, ear: i64, whole: bool) -> Whereabouts:
        """It is not perceived from `ear`, nor was it in the `whole` of its last turn."""
        creature, dropped = self._view.at_its_best(track.index), vec[i64]()
        for number in range(i64(len(may.courses))):
            walk = may.courses[number].walk
            heard = self._perceives(ear, creature, walk.end, walk.still)
            # A guess is too rough for a near thing on the way to rule it out.
            if whole and not heard and not may.guessed:
                for step in range(1, i64(len(walk.squares)) - 1):
                    heard = heard or self._perceives(ear, creature, i64(walk.squares[step]), False)
            if heard:
                dropped = append(dropped, number)
        return may.without(dropped)

    def _perceives(self, ear: i64, creature: Creature, square: i64, still: bool) -> bool:
        view = self._view
        if view.board.apart(ear, square) > _TOO_FAR:
            return False
        senses, me = view.senses, view.me
        link = senses.links.between(ear, square, me.scenery)
        return not cut_off(link) and (
            senses.audible(link, me.creature, ear, creature, square, me.scenery, still)
            or senses.plain_to_see(link, me.creature, creature, square, me.scenery)
        )


def _ends_on(may: Whereabouts, square: i64) -> bool:
    return len(may.courses) == 1 and may.courses[0].walk.end == square


def _left_after(walk: Walk, pace: i64) -> i64:
    return max(SQUARE, pace - SQUARE * (len(walk.squares) - 1))


def track_of(tracks: list[Track], index: i64) -> Track | None:
    for track in tracks:
        if track.index == index:
            return track
    return None
