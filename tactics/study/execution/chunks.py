"""Playing one chunk, and its battles as plain columns that can be stored and read back."""

import time
from collections.abc import Callable, Sequence
from itertools import chain
from operator import attrgetter
from pathlib import Path
from traceback import extract_tb, format_exception
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from tactics.engine.battle import Battle
from tactics.engine.events.attacks import Downed
from tactics.engine.events.event import Event, Listener
from tactics.engine.events.turns import StayedHidden, Stepped
from tactics.engine.model.tally import Heat, Tally
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing.errors import described
from tactics.study.execution.jobs import Job
from tactics.study.statistics.endings import ENDING_NAMES

T = TypeVar("T")
Reduce = Callable[[Job, Sequence[Tally], Heat | None, float], T]  # the last is CPU seconds
Column = list[Annotated[int, Meta(ge=-1, le=2**40)]]

COUNTS = (
    "outcome", "rounds", "turns", "first_detection", "found_by", "found_at",
    "damage_dealt", "damage_taken", "wasted_attacks", "stealth_dice",
)  # fmt: skip
UNIT_COUNTS = (
    "turns", "turns_hidden", "attacks_made", "attacks_from_hiding", "attacks_received",
    "found_first", "downed",
)  # fmt: skip
_FLAGS = ("noticed", "alarm")
_HEAT = ("walked", "hid", "fell")
_PACKAGE = Path(__file__).parents[2]


class BattleFailed(Exception):
    """Its arguments are the battle's number, a line on the cause, and the whole traceback."""


class Record(Struct, array_like=True):
    """A chunk's tallies, by column. Columns follow the order of the names above."""

    first: int
    seconds: Annotated[float, Meta(ge=0, le=1e9)]
    counts: list[Column]
    flags: list[list[bool]]
    found_how: list[str]
    units: list[list[Column]]
    heat: list[Column]
    endings: Column = []  # last, since earlier versions' records stop before it

    @classmethod
    def of(cls, job: Job, tallies: Sequence[Tally], heat: Heat | None, seconds: float) -> "Record":
        units = zip(*(tally.units for tally in tallies), strict=True)
        return cls(
            job.numbers.start,
            seconds,
            [list(map(attrgetter(name), tallies)) for name in COUNTS],
            [list(map(attrgetter(name), tallies)) for name in _FLAGS],
            [tally.found_how for tally in tallies],
            [[list(map(attrgetter(name), unit)) for name in UNIT_COUNTS] for unit in units],
            [list(getattr(heat, name)) for name in _HEAT] if heat else [],
            [tally.ending for tally in tallies],
        )

    def fits(self, job: Job, mapped: bool) -> bool:
        encounter = build_encounter(job.scenario)
        cast = len(job.scenario.units)
        columns: list[Sequence[object]] = [*self.counts, *self.flags, *chain(*self.units)]
        return (
            self.first == job.numbers.start
            and (len(self.counts), len(self.flags)) == (len(COUNTS), len(_FLAGS))
            and list(map(len, self.units)) == [len(UNIT_COUNTS)] * cast
            and {len(self.found_how), *map(len, columns)} == {len(job.numbers)}
            and list(map(len, self.heat)) == [encounter.board.size] * len(_HEAT) * mapped
            and set(self.column("outcome")) <= {1, 2, 3}
            and len(self.endings) in (0, len(job.numbers))
            and set(self.endings) <= ENDING_NAMES.keys()
            and max(self.column("found_by")) < cast
            and max(self.column("found_at")) < encounter.board.size
            and max(self.column("rounds")) <= job.scenario.max_rounds + 1
        )

    def column(self, name: str) -> list[int]:
        return self.counts[COUNTS.index(name)]

    def tallies(self) -> list[Tally]:
        tallies = [Tally(len(self.units)) for _ in self.found_how]
        columns: list[Sequence[object]] = [*self.counts, *self.flags, self.found_how]
        _fill(tallies, (*COUNTS, *_FLAGS, "found_how"), columns)
        if self.endings:
            _fill(tallies, ["ending"], [self.endings])
        for place, unit in enumerate(self.units):
            _fill([tally.units[place] for tally in tallies], UNIT_COUNTS, unit)
        return tallies

    def reduced(self, reduce: Reduce[T], job: Job) -> T:
        heat = Heat(len(self.heat[0])) if self.heat else None
        for name, column in zip(_HEAT, self.heat, strict=False):
            squares = getattr(heat, name)
            for square, count in enumerate(column):
                squares[square] = count
        return reduce(job, self.tallies(), heat, self.seconds)


def play_chunk(
    reduce: Reduce[T], job: Job, mapped: bool, recorded: bool
) -> tuple[T, Record | None]:
    encounter = build_encounter(job.scenario)
    began = time.process_time()
    heat, tallies = Heat(encounter.board.size) if mapped else None, []
    for number in job.numbers:
        try:
            battle = Battle(encounter, job.seed, number)
            if heat:
                battle.trace(_by_bodies(heat, battle))
            tallies.append(battle.run())
        except (Exception, SystemExit) as error:
            raise BattleFailed(number, _cause(error), "".join(format_exception(error))) from error
    seconds = time.process_time() - began
    record = Record.of(job, tallies, heat, seconds) if recorded else None
    return reduce(job, tallies, heat, seconds), record


def _by_bodies(heat: Heat, battle: Battle) -> Listener:
    """A large creature counts on every square that it fills."""

    def note(event: Event) -> None:
        if isinstance(event, (Stepped, StayedHidden, Downed)):
            for square in battle.units[event.unit].body(battle.board):
                heat.note(replace(event, square=square))

    large = any(unit.creature.span > 1 and unit.team == battle.side for unit in battle.units)
    return note if large else heat.note


def _fill(
    targets: Sequence[object], names: Sequence[str], columns: Sequence[Sequence[object]]
) -> None:
    for name, column in zip(names, columns, strict=True):
        for target, value in zip(targets, column, strict=True):
            setattr(target, name, value)


def _cause(error: BaseException) -> str:
    """With the last line that is not ours. Compiled frames have relative names."""
    frames = [
        f"{frame.filename}, line {frame.lineno}: "
        for frame in extract_tb(error.__traceback__)
        if not any(
            Path(frame.filename).is_relative_to(home) for home in (_PACKAGE, Path("tactics"))
        )
    ]
    return f"{''.join(frames[-1:])}{described(error)}"
