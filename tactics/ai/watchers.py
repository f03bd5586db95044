"""Where a sneak expects the enemies that it knows of to be watching from."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tactics.ai.lore import Heading, lore_of
from tactics.ai.mind import LONG_AGO, Mind, Track
from tactics.engine.state import LOCATED, Foe
from tactics.world.measure import NOWHERE

_RECALL: Final = 3  # rounds for which a walker's last known square is worth fearing
_TOO_FAR: Final = 30  # squares
_MOST: Final = 3
SETTLED: Final = 2  # rounds of standing still that make an enemy a sentry


@final
@mypyc_attr(acyclic=True, free_list_len=1)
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
    tracks, now = mind.memory.tracks, mind.view.round
    for foe in mind.view.foes:
        if foe.level < LOCATED or foe.out:
            continue
        track = tracks.get(foe.index)
        if track is None:
            tracks[foe.index] = Track(foe.square, now)
        elif track.round != now:
            if track.round == now - 1 and track.before != track.square:
                track.habits[track.before * mind.board.size + track.square] = foe.square
            track.still = track.still + 1 if track.square == foe.square else i64(0)
            track.before = track.square if track.round == now - 1 else foe.square
            track.square, track.round = foe.square, now


def is_sentry(mind: Mind, foe: Foe) -> bool:
    track = mind.memory.tracks.get(foe.index)
    return track is not None and track.still >= SETTLED and track.square == foe.square


def _never_moved(mind: Mind, foe: Foe) -> bool:
    """One who was not seen walking there, and has no cause to leave, may be a sentry."""
    trodden = mind.me.trodden
    return len(trodden) > 0 and not trodden[foe.square] and mind.memory.noticed == LONG_AGO


def watchers(mind: Mind) -> list[Watcher]:
    """For the few nearest enemies: where each is, and where it may be after its next move."""
    view, board, here = mind.view, mind.board, mind.me.square
    near: list[Watcher] = []
    for foe in view.foes:
        if foe.out or foe.square == NOWHERE or board.apart(here, foe.square) > _TOO_FAR:
            continue
        age = i64(0) if foe.in_contact or is_sentry(mind, foe) else view.round - foe.when + 1
        if age > _RECALL and _never_moved(mind, foe):
            age = 1
        if age <= _RECALL:
            watcher = Watcher(foe, foe.square, 100 // (1 + age), True)
            watcher.onto_me = view.noticed_by(foe)
            near.append(watcher)
            slot: i64 = len(near) - 1
            while slot and board.apart(here, near[slot - 1].square) > board.apart(here, foe.square):
                near[slot] = near[slot - 1]
                slot -= 1
            near[slot] = watcher
    found: list[Watcher] = []
    for watcher in near[:_MOST]:
        found.append(watcher)
        foe, track = watcher.foe, mind.memory.tracks.get(watcher.foe.index)
        if mind.hunted() or not foe.in_contact or track is None or is_sentry(mind, foe):
            continue
        if mind.has_lured():
            continue
        watcher.heading = heading = lore_of(view).heading(
            track.before, foe.square, foe.creature.speed // 5
        )
        habit = track.habits.get(track.before * board.size + foe.square, -1)
        if habit >= 0:
            found.append(Watcher(foe, habit, 100, False))
            continue
        for share, square in heading.ends:
            if share >= 20:
                found.append(Watcher(foe, square, min(100, share), False))
    return found
