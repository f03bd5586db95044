"""One battle as the replay viewer needs it: each event, and what it changed.

The state is a flat table, and a frame holds only the entries that differ from the frame before.
docs/reports.md lists them.
"""

from collections.abc import Container, Iterable
from functools import cache
from itertools import count
from typing import Any

from tactics.ai.memory.mind import Mind
from tactics.ai.script.runner import ScriptedAgent
from tactics.engine.battle import Battle
from tactics.engine.encounter import Encounter
from tactics.engine.events.event import Event
from tactics.engine.events.magic import SpellEnded
from tactics.engine.events.noticing import Perceived
from tactics.engine.events.turns import Ended, RoundBegan, TurnBegan
from tactics.engine.model.contact import DIRECTION, Foe
from tactics.engine.model.tally import OUTCOME_NAMES
from tactics.engine.model.unit import Unit
from tactics.engine.objective import is_first_detection
from tactics.engine.view import View
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing import versions
from tactics.formats.specs.scenario import Scenario
from tactics.report.endings import last_line
from tactics.report.narration.first_find import reason
from tactics.report.narration.lights import Lights
from tactics.report.narration.sentences import Teller
from tactics.report.narration.spellbook import Spellbook
from tactics.report.narration.viewpoints import Witness
from tactics.study.looking.chains import chain_reach
from tactics.world.board import Board
from tactics.world.measure import DIAGONAL_NAMES, FINE
from tactics.world.scenery import Scenery

_KNOWLEDGE = ("knows", "belief", "doors:", "lamps:", "light:", "veils")
_SCENERY = ("doors", "light", "glow")
_REMOVAL = ("status", "knows", "loot", "carries", "glow", "spells")
_CONDITIONS = ("invisible", "outlined", "incapacitated", "unconscious")
_FIRST_ROUNDS, _LAST_ROUNDS = 200, 100
EXCERPT_ROUNDS = _FIRST_ROUNDS + _LAST_ROUNDS


def record(scenario: Scenario, seed: int, battle: int, *, excerpt: bool = False) -> dict[str, Any]:
    """Battle number `battle` of the batch with this seed, ready for JSON.

    Recording costs far more than playing. An `excerpt` of a long battle keeps only its start, its
    first find and its end.
    """
    encounter, skipped = build_encounter(scenario), set()
    if excerpt:
        tally = Battle(encounter, seed, battle).run()
        skipped = set(range(_FIRST_ROUNDS + 1, tally.rounds - _LAST_ROUNDS + 1))
        skipped -= {tally.first_detection + step for step in (-1, 0, 1)}
    recorder = Recorder(encounter, seed, battle, skipped)
    recorder.battle.run()
    return recording_of(recorder, scenario, seed, battle)


def recording_of(
    recorder: "Recorder", scenario: Scenario, seed: int, battle: int
) -> dict[str, Any]:
    encounter, tally = recorder.battle.encounter, recorder.battle.tally
    board = encounter.board
    return {
        "format": versions.RECORDING,
        "scenario": scenario.name,
        "rules": scenario.rules.name,
        "seed": seed,
        "battle": battle,
        "outcome": OUTCOME_NAMES[tally.outcome],
        "rounds": tally.rounds,
        "width": board.width,
        "height": board.height,
        "diagonals": DIAGONAL_NAMES[board.diagonals],
        "doors": [_door(board, door) for door in range(board.door_count)],
        "lamps": list(board.lamp_squares),
        "bells": list(encounter.bells),
        "units": [_cast(recorder.battle, unit) for unit in recorder.battle.units],
        "light": "".join(map(str, recorder.lights.usual)),
        "layers": recorder.lights.layers,
        "castings": recorder.spells.castings(),
        "frames": recorder.frames,
        "first_find": recorder.first_find,
    }


def _door(board: Board, number: int) -> dict[str, Any]:
    door = board.layout.doors[number]
    if door.wall is not None:
        ends = [end / FINE for end in (door.wall.x0, door.wall.y0, door.wall.x1, door.wall.y1)]
    else:
        y, x = divmod(door.square, board.layout.width)
        beside = [door.square + dx for dx in (-1, 1) if 0 <= x + dx < board.width]
        upright = all(board.standable(square) for square in beside)
        ends = [x + 0.5, y, x + 0.5, y + 1] if upright else [x, y + 0.5, x + 1, y + 0.5]
    return {"ends": ends, "thin": door.wall is not None, "secret": door.secret_dc > 0}


def _cast(battle: Battle, unit: Unit) -> dict[str, Any]:
    rules, creature = battle.rules, unit.role.creature
    radii = {
        "earshot": 0 if creature.deafened else rules.house_options.earshot,
        "darkvision": creature.darkvision,
        "blindsight": creature.blindsight,
        "tremorsense": creature.tremorsense,
        "truesight": creature.truesight,
        **rules.ranges_of(creature),
    }
    return {
        "id": unit.role.id,
        "name": unit.name,
        "team": unit.role.team,
        "intruder": battle.is_intruder(unit),
        "hp": creature.hp,
        "view_angle": creature.view_angle,
        "radii": {name: feet for name, feet in radii.items() if feet},
        "slots": list(creature.magic.slots),
        "chain": chain_reach(battle.encounter, unit.index),
    }


class Recorder:
    """One frame stands for each run of `skipped` rounds."""

    def __init__(
        self, encounter: Encounter, seed: int, index: int, skipped: Container[int] = ()
    ) -> None:
        self.battle = Battle(encounter, seed, index, self._listen)
        self.lights = Lights(encounter.board)
        self.spells = Spellbook(self.battle)
        self.frames: list[dict[str, Any]] = []
        self.first_find: dict[str, Any] | None = None
        self._events: list[Event] = []  # of this turn, until then
        self._skipped = skipped
        self._skipping = False
        self._last: dict[str, Any] | None = None  # the frame before, unless a gap has come between
        self._teller = Teller(encounter)
        self._witnesses = [Witness(self.battle, unit, self.spells) for unit in self.battle.units]
        self._state: dict[str, Any] = {}

    def _listen(self, event: Event) -> None:
        if isinstance(event, RoundBegan):
            self._begin_round(event)
        if self._skipping:
            self.spells.number()
            return
        self._add_frame(event)
        if self.first_find:
            return
        if isinstance(event, TurnBegan):
            self._events.clear()
        battle = self.battle
        if isinstance(event, Perceived) and is_first_detection(
            battle, battle.units[event.target], event.level
        ):
            self.first_find = {
                "frame": len(self.frames) - 1,
                "round": max(1, battle.state.round),
                "reason": reason(self._teller, event, self._events),
            }
        self._events.append(event)

    def _begin_round(self, event: RoundBegan) -> None:
        if event.round in self._skipped and not self._skipping:
            self._add_frame(event)
            until = next(number for number in count(event.round) if number not in self._skipped)
            self.frames[-1]["text"] = f"The replay skips from round {event.round} to round {until}."
            self._last = None
        self._skipping = event.round in self._skipped

    def _add_frame(self, event: Event) -> None:
        text = self._teller.sentence(event)
        if not text and event.kind != "step":
            return
        versions = self._versions(event) if text else {}
        now = self._read()
        changes = {key: value for key, value in now.items() if self._state.get(key) != value}
        last = self._last
        if last is not None:
            late = self._late(event, last, changes)
            for key in [key for key in changes if key.startswith(late)]:
                last.setdefault("set", {})[key] = self._state[key] = changes.pop(key)
        if last and last["kind"] == "step" and "text" not in last and event.kind == "note":
            frame = last  # the sentence for a move comes after its last step
        else:
            frame = self._last = {"kind": event.kind, "unit": event.unit}
            self.frames.append(frame)
            if changes:
                frame["set"] = changes
            self._state = now
        if text:
            frame["text"] = text
            frame["known"] = versions.pop(text, [])
            if versions:
                frame["reworded"] = [[words, units] for words, units in versions.items()]
        if isinstance(event, Ended):
            frame["text"] = last_line(text, self.battle.encounter, self.battle.tally.ending)

    def _versions(self, event: Event) -> dict[str, list[int]]:
        versions: dict[str, list[int]] = {}
        for unit, witness in enumerate(self._witnesses):
            if version := witness.version(event):
                versions.setdefault(version, []).append(unit)
        return versions

    def _late(self, event: Event, last: dict[str, Any], changes: dict[str, Any]) -> tuple[str, ...]:
        """The entries whose change belongs to the last frame: some deeds are told, then done."""
        late: tuple[str, ...] = ("alarm",)
        if event.kind in ("step", "turn", "round") or (
            last["kind"] == "step" and "text" not in last
        ):
            late += _KNOWLEDGE
        if not isinstance(event, SpellEnded):
            late += ("castings",)
        if "doors" in changes:
            late += _SCENERY[:2] if event.kind == "step" else _SCENERY
        if any(key.startswith("status") and changes[key] in ("down", "left") for key in changes):
            late += _REMOVAL
        if last["kind"] == "roll" and changes.get(f"hiding:{last['unit']}"):
            late += ("hiding", "hidden")
        return late

    def _read(self) -> dict[str, Any]:
        battle = self.battle
        state: dict[str, Any] = {
            "round": battle.state.round,
            "alarm": battle.state.alarm,
            "doors": _doors(battle.scenery, battle.state.locked, ()),
            "lamps": "".join(map(str, battle.scenery.lit)),
            "light": self.lights.fixed(battle.scenery),
            "loot": list(battle.state.loot),
            **self.spells.read(),
        }
        secret = battle.encounter.secret_doors
        for unit in battle.units:
            view, creature = View(battle, unit), unit.creature
            unfound = [
                door for door in unit.barred if door in secret and door not in unit.known_locked
            ]
            own = {
                "at": unit.square,
                "hp": unit.hp,
                "status": _status(unit),
                "hiding": int(view.hidden()),
                "hidden": int(battle.is_hidden(unit)),
                "facing": creature.facing if creature.view_angle else -1,
                "carries": unit.loot,
                "glow": self.lights.glow(unit.lights(), battle.scenery),
                "doors": _doors(unit.scenery, unit.known_locked, unfound),
                "lamps": "".join(map(str, unit.scenery.lit)),
                "light": self.lights.fixed(unit.scenery),
                "loot": [] if unit.loot_missing and not view.intruding else list(view.loot()),
                "belief": self._belief(view),
            }
            # Most creatures never have these, and so are given no entry.
            if creature.span > 1:
                own["span"] = unit.span
            if (conditions := _conditions(unit)) or f"conditions:{unit.index}" in self._state:
                own["conditions"] = conditions
            state.update(zip(_keys(tuple(own), unit.index), own.values(), strict=True))
            for foe in view.foes:
                state[f"knows:{unit.index}:{foe.index}"] = [
                    foe.level,
                    foe.square,
                    _flags(foe),
                    foe.hp,
                    *([foe.bearing] if foe.level == DIRECTION else []),
                ]
        return state

    def _belief(self, view: View) -> list[int]:
        """Its guesses, while they are about the latest news of an enemy that it has lost."""
        agent = self.battle.agents[view.me.index]
        if not isinstance(agent, ScriptedAgent) or not view.me.active:
            return []
        mind = Mind(view, agent.script.weights, agent.memory, agent.script.sneaks)
        lead, belief = mind.lead(), agent.memory.belief
        if lead is None or lead.in_contact:
            return []
        current = belief.about == lead.index and belief.news == mind.news_round(lead)
        return sorted(belief.squares) if current else []


@cache
def _keys(names: tuple[str, ...], unit: int) -> list[str]:
    return [f"{name}:{unit}" for name in names]


def _doors(scenery: Scenery, locked: Iterable[int], unfound: Iterable[int]) -> str:
    """A letter for each: open, closed, locked, or a wall for all the creature knows."""
    letters = ["c" if closed else "o" for closed in scenery.closed]
    for letter, doors in (("l", locked), ("w", unfound)):
        for door in doors:
            if scenery.closed[door]:
                letters[door] = letter
    return "".join(letters)


def _flags(foe: Foe) -> int:
    flags = foe.in_contact | foe.met << 1 | foe.out << 2 | bool(foe.sign) << 3
    return flags | foe.creature.invisible << 4 | foe.span - 1 << 5


def _conditions(unit: Unit) -> list[str]:
    conditions = [name for name in _CONDITIONS if getattr(unit.creature, name)]
    return conditions + ["prone"] * (unit.prone and not unit.creature.asleep)


def _status(unit: Unit) -> str:
    if not unit.active:
        return "awaited" if unit.awaited else "down" if unit.hp <= 0 else "left"
    return "asleep" if unit.creature.asleep else "distracted" if unit.creature.distracted else "up"
