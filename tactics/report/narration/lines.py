"""A battle's events as the lines of `play`, of a failed scene and of the learning environment."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tactics.engine.battle import Battle
from tactics.engine.encounter import Encounter
from tactics.engine.events.event import Event
from tactics.engine.events.magic import Teleported
from tactics.engine.events.turns import Ended, Stepped, SteppedBack
from tactics.engine.model.tally import OUTCOME_NAMES
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.schema import whole
from tactics.formats.specs.scenario import Scenario
from tactics.report.endings import last_line
from tactics.report.narration.sentences import Teller
from tactics.report.narration.story import story
from tactics.study.arguments import read_seed
from tactics.study.execution.provenance import ENGINE
from tactics.study.results import Happening, Replay
from tactics.study.statistics.endings import ENDING_NAMES


def happenings(encounter: Encounter, events: Iterable[Event]) -> Iterator[Happening]:
    teller, board = Teller(encounter), encounter.board
    for event in events:
        unit = encounter.cast[event.unit].id if event.unit >= 0 else None
        if isinstance(event, (Stepped, SteppedBack, Teleported)):
            at = [board.x(event.square), board.y(event.square)]
            yield Happening(event.kind, unit, teller.sentence(event), at)
        elif text := teller.sentence(event):
            yield Happening(event.kind, unit, text, None)


def scene_lines(encounter: Encounter, events: Iterable[Event]) -> list[str]:
    told, indent = [], ""
    for line in happenings(encounter, events):
        if line.kind in ("round", "turn", "end"):
            told.append(line.text)
            indent = "  "
        elif line.text:
            told.append(indent + line.text)
    return told


def narrate(played: Scenario, seed: int, battle: int) -> Replay:
    seed = read_seed(seed)
    battle = whole(0, limits.SEED)(battle, Where("--battle"))
    encounter = build_encounter(played)
    events: list[Event] = []
    tally = Battle(encounter, seed, battle, events.append).run()

    def told(chosen: list[Event]) -> list[Happening]:
        return [
            replace(line, text=last_line(line.text, encounter, tally.ending))
            if line.kind == Ended.kind
            else line
            for line in happenings(encounter, chosen)
        ]

    return Replay(
        scenario=played.name,
        seed=seed,
        engine=ENGINE,
        rules=played.rules.name,
        family=encounter.rules.combat_system.name,
        battle=battle,
        outcome=OUTCOME_NAMES[tally.outcome],
        ending=ENDING_NAMES[tally.ending],
        rounds=tally.rounds,
        turns=tally.turns,
        events=told(events),
        story=told(story(encounter, events)),
    )
