"""Where a sneak expects the enemies that it knows of to be watching from."""

from typing import Final, final

from mypy_extensions import i64

from tactics.ai.mind import Mind, Track
from tactics.engine.state import LOCATED, Foe
from tactics.world.measure import NOWHERE

_RECALL: Final = 3  # rounds for which a walker's last known square is worth fearing
_TOO_FAR: Final = 30  # squares
SETTLED: Final = 2  # rounds of standing still that make an enemy a sentry


@final
class Watcher:
    """An enemy on a square, with the percent chance that it is, or will be, there."""

    def __init__(self, foe: Foe, square: i64, share: i64, now: bool) -> None:
        self.foe: Final = foe
        self.square: Final = square
        self.share: Final = share
        self.now: Final = now  # during this turn, rather than after its own next move
        self.moving = False
        self.onto_me = False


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
            track.still = track.still + 1 if track.square == foe.square else 0
            track.before = track.square if track.round == now - 1 else foe.square
            track.square, track.round = foe.square, now


def is_sentry(mind: Mind, foe: Foe) -> bool:
    track = mind.memory.tracks.get(foe.index)
    return track is not None and track.still >= SETTLED and track.square == foe.square


def watchers(mind: Mind) -> list[Watcher]:
    view, board = mind.view, mind.board
    found: list[Watcher] = []
    for foe in view.foes:
        if foe.out or foe.square == NOWHERE or board.apart(mind.me.square, foe.square) > _TOO_FAR:
            continue
        age = 0 if foe.in_contact else view.round - foe.when + 1
        sentry = is_sentry(mind, foe)
        if age > _RECALL and not sentry:
            continue
        watcher = Watcher(foe, foe.square, 100 if sentry else 100 >> age, True)
        watcher.onto_me = view.noticed_by(foe)
        found.append(watcher)
        ahead = _heading_for(mind, watcher) if foe.in_contact else foe.square
        if ahead != foe.square:
            later = Watcher(foe, ahead, 60, False)
            watcher.moving = later.moving = True
            found.append(later)
    return found


def _heading_for(mind: Mind, watcher: Watcher) -> i64:
    """Where it will be in a round: nearer, if it is after this creature, else straight on."""
    board, foe = mind.board, watcher.foe
    here = foe.square
    if watcher.onto_me:
        field = mind.view.toward(mind.me.square)
        for _ in range(foe.creature.speed // 5):
            way = field.way(here)
            if way >= 0:
                here = board.neighbour(here, way)
        return here
    track = mind.memory.tracks.get(foe.index)
    if track is None or track.before == here:
        return here
    x = 2 * board.x(here) - board.x(track.before)
    y = 2 * board.y(here) - board.y(track.before)
    for _ in range(board.apart(here, track.before)):
        east, south = _sign(x - board.x(here)), _sign(y - board.y(here)) * board.width
        for step in (east + south, east, south):
            if step and 0 <= here + step < board.size and board.way(here, here + step) >= 0:
                here += step
                break
    return here


def _sign(number: i64) -> i64:
    return 1 if number > 0 else -1 if number < 0 else 0
