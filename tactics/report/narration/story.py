"""The story of a battle: its events, less the routine that a GM would not read out."""

from collections.abc import Iterable

from msgspec.structs import replace

from tactics.engine.encounter import Encounter
from tactics.engine.events import noticing, objects, stealth, turns
from tactics.engine.events.event import Event
from tactics.engine.model.contact import LOCATED

_UNTOLD = (
    turns.Stepped,
    turns.StayedHidden,
    noticing.AttentionChanged,
    stealth.NobodyInReach,
    stealth.RollAlreadyHad,
)
# An enemy's turn with nothing more than these is passed over.
_ROUNDS = (turns.Moved, turns.PaceChanged, objects.DoorWorked, objects.KeyTurned)
_LULL = 3  # rounds, after which a shout or a glimpse is news again


def story(encounter: Encounter, events: Iterable[Event]) -> list[Event]:
    teller = _Story(encounter)
    for event in events:
        teller.hear(event)
    told: list[Event] = []
    for event in teller.told:
        _join(told, event)
    return told


def _join(told: list[Event], event: Event) -> None:
    """An empty round is dropped, and a move that nothing breaks but a Dash is told as one."""
    last = told[-1] if told and told[-1].unit == event.unit else None
    match last, event:
        case turns.RoundBegan(), turns.RoundBegan():
            told[-1] = event
        case turns.Moved(feet=before), turns.Moved(feet=more):
            told[-1] = replace(event, feet=before + more)
        case turns.Moved(), turns.PaceChanged(pace="dash"):
            told.insert(-1, event)
        case _:
            told.append(event)


def _take_back(event: Event, events: list[Event]) -> None:
    """It came in this round or the last, so a long story is not searched."""
    rounds = 0
    for at in reversed(range(len(events))):
        if events[at] is event:
            del events[at]
            return
        rounds += isinstance(events[at], turns.RoundBegan)
        if rounds > 1:
            return


class _Story:
    def __init__(self, encounter: Encounter) -> None:
        team = encounter.teams[max(0, encounter.side)]
        self._ours = {n for n, role in enumerate(encounter.cast) if role.team == team}
        self.told: list[Event] = []
        self._round = 0
        self._acting = -1
        self._turn: list[Event] = []
        self._last_turns: dict[int, list[Event]] = {}
        self._met: set[int] = set()  # the enemies whom the team has come upon
        self._watchers: dict[int, set[int]] = {unit: set() for unit in self._ours}
        self._lost: dict[int, tuple[int, Event]] = {}  # when each member shook off the last
        self._said: dict[object, int] = {}  # the round in which each repeated thing last came up

    def hear(self, event: Event) -> None:
        if isinstance(event, (turns.TurnBegan, turns.RoundBegan, turns.Ended)):
            self._end_turn()
            self._acting = event.unit
            if isinstance(event, turns.RoundBegan):
                self._round = event.round
            if not isinstance(event, turns.TurnBegan):
                self.told.append(event)
        elif self._is_news(event):
            self._turn.append(event)

    def _end_turn(self) -> None:
        turn, self._turn = self._turn, []
        routine = all(isinstance(event, _ROUNDS) for event in turn)
        in_touch = any(self._acting in each for each in self._watchers.values())
        waits_on = turn == self._last_turns.get(self._acting) and all(
            isinstance(event, turns.Decided) for event in turn
        )
        self._last_turns[self._acting] = turn
        if not waits_on and (self._acting in self._ours or in_touch or not routine):
            self.told += turn

    def _is_news(self, event: Event) -> bool:
        match event:
            case noticing.Perceived() if event.target not in self._ours:
                new = event.unit in self._ours and event.target not in self._met
                self._met |= {event.target} if new else set()
                return new
            case noticing.Perceived() if event.level < LOCATED:
                return not self._watchers[event.target] and self._after_a_lull("glimpse", event)
            case noticing.Perceived():
                return self._picks_up_trail(event)
            case noticing.LostTrack():
                return self._loses_trail(event)
            case noticing.Spoke():
                return bool(event.told) and self._after_a_lull("call", event)
            case noticing.Hinted():
                return self._after_a_lull("hint", event)
        return not isinstance(event, _UNTOLD)

    def _after_a_lull(self, what: str, event: Event) -> bool:
        last, self._said[what, event.unit] = self._said.get((what, event.unit)), self._round
        return last is None or self._round - last > _LULL

    def _picks_up_trail(self, event: noticing.Perceived) -> bool:
        """A trail that is picked up again by the next round was never lost."""
        watchers = self._watchers[event.target]
        cold = not watchers
        watchers.add(event.unit)
        when, loss = self._lost.pop(event.target, (0, None))
        if loss is not None and self._round - when <= 1:
            for events in (self.told, self._turn):
                _take_back(loss, events)
            return False
        return cold

    def _loses_trail(self, event: noticing.LostTrack) -> bool:
        watchers = self._watchers.get(event.target, set())
        last = watchers == {event.unit}
        watchers.discard(event.unit)
        if last:
            self._lost[event.target] = self._round, event
        return last
