"""Where a sneak expects the enemies that it knows of to be watching from."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tactics.ai.memory.mind import LONG_AGO, Mind
from tactics.ai.memory.track import Track
from tactics.ai.navigation.map_guesses import Heading, MapGuesses
from tactics.engine.model.contact import LOCATED, Foe
from tactics.world.measure import FAR, NOWHERE

_RECALL: Final = 3  # rounds for which a walker's last known square is worth fearing
_TOO_FAR: Final = 30  # squares
_MOST: Final = 3
_NUMBER_BITS: Final = 12
_NUMBER_MASK: Final = 0xFFF
_UNTRACKED: Final = Track()


@final
@mypyc_attr(free_list_len=1)
class Watcher:
    """An enemy on a square, with the percent chance that it is, or will be, there."""

    def __init__(self, foe: Foe, square: i64, share: i64, now: bool) -> None:
        self.foe: Final = foe
        self.square: Final = square
        self.share: Final = share
        self.now: Final = now  # during this turn, rather than after its own next move
        self.heading: Heading | None = None
        self.onto_me = False
        self.bars = True  # whether merely passing it can give a hider away


def track_foes(mind: Mind) -> None:
    """Once a round, note how each located enemy has moved."""
    tracks = mind.memory.tracks
    for number, foe in enumerate(mind.view.foes):
        if number == len(tracks):
            tracks.append(Track())
        if foe.level >= LOCATED and not foe.out:
            tracks[number].note(foe.square, mind.view.round)


def sentries(mind: Mind) -> list[Foe]:
    foes = mind.view.foes
    return [
        foes[number]
        for number, track in enumerate(mind.memory.tracks)
        if track.stands_on(foes[number].square) and not foes[number].out
    ]


def _never_moved(mind: Mind, foe: Foe) -> bool:
    """One who was not seen walking there, and has no cause to leave, may be a sentry."""
    trodden = mind.me.trodden
    return len(trodden) > 0 and not trodden[foe.square] and mind.memory.noticed == LONG_AGO


def watchers(mind: Mind, guesses: MapGuesses) -> list[Watcher]:
    """For the few nearest enemies: where each is, and where it may be after its next move."""
    found: list[Watcher] = []
    rank: i64 = -1
    for _ in range(_MOST):
        rank = _next_nearest(mind, rank)
        if rank == FAR:
            break
        number = rank & _NUMBER_MASK
        foe, track = mind.view.foes[number], _track(mind, number)
        watcher = Watcher(foe, foe.square, 100 // (1 + _age(mind, foe, track)), True)
        watcher.onto_me = mind.view.noticed_by(foe)
        found.append(watcher)
        walks = foe.in_contact and track.square != NOWHERE and not track.stands_on(foe.square)
        if not walks or mind.hunted() or mind.has_lured():
            continue
        watcher.heading = heading = guesses.heading(
            track.before, foe.square, foe.creature.speed // 5
        )
        habit = track.habit(foe.square)
        if habit != NOWHERE:
            found.append(Watcher(foe, habit, 100, False))
            continue
        for share, square in heading.ends:
            if share >= 20:
                found.append(Watcher(foe, square, min(100, share), False))
    return found


def _next_nearest(mind: Mind, after: i64) -> i64:
    """The least rank above this of an enemy worth fearing, or FAR: its distance, then number."""
    least: i64 = FAR
    for number, foe in enumerate(mind.view.foes):
        if not foe.out and foe.square != NOWHERE:
            apart = mind.board.apart(mind.me.square, foe.square)
            rank = apart << _NUMBER_BITS | number
            near = after < rank < least and apart <= _TOO_FAR
            if near and (foe.in_contact or _age(mind, foe, _track(mind, number)) <= _RECALL):
                least = rank
    return least


def _track(mind: Mind, number: i64) -> Track:
    return mind.memory.tracks[number] if number < len(mind.memory.tracks) else _UNTRACKED


def _age(mind: Mind, foe: Foe, track: Track) -> i64:
    """How many rounds stale its idea of the enemy's square is."""
    if foe.in_contact or track.stands_on(foe.square):
        return 0
    age = mind.view.round - foe.when + 1
    return i64(1) if age > _RECALL and _never_moved(mind, foe) else age
