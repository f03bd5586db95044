"""Plays one scenario in several ways, which must agree and must keep the invariants."""

import csv
import multiprocessing
from pathlib import Path
from typing import Any

import tactics
from tactics.engine.battle import Battle
from tactics.engine.encounter import Encounter
from tactics.engine.events.event import Event
from tactics.formats.building.encounter import build_encounter
from tactics.report.narration.lines import happenings
from tactics.study.conformance.invariants import BrokenInvariantError, Inspector
from tactics.study.conformance.random_play import RandomBattle

Row = dict[str, str]

_INSPECTED = 2  # battles
_INSPECTED_TURNS = 200


class Difference(Exception):
    """Its arguments are what differs, and how."""


def try_scenario(path: Path, battles: int, narrated: int) -> set[str]:
    """Gives the things that came about in any battle."""
    try:
        # First, or forked workers would inherit the caches that one job had filled.
        shared, shared_rows = _batch(path, battles, jobs=2)
    finally:
        # Even after a failure, since this one's traceback or signal says more.
        alone, rows = _batch(path, battles, jobs=1)
    for n, (row, shared_row) in enumerate(zip(rows, shared_rows, strict=True)):
        _compare("one job and two", f"battle {n}", row, shared_row)
    if alone != shared:
        raise Difference("one job and two", f"{alone.to_dict()}\nagainst\n{shared.to_dict()}")

    replay = tactics.play(path, battle=narrated)
    told = {key: str(getattr(replay, key)) for key in ("outcome", "rounds", "turns")}
    _compare("the narration and the batch", f"battle {narrated}", told, rows[narrated])
    seen = {name for row in rows for name, happened in _happenings(row).items() if happened}

    encounter = build_encounter(tactics.load(path))
    for number in range(min(battles, _INSPECTED)):
        seen |= _inspect(encounter, number)
        _play_at_random(encounter, number)
    return seen


def _inspect(encounter: Encounter, number: int) -> set[str]:
    """The agents play, and a fork that is made at each turn must do as its parent does."""
    battle, inspector, seen = Battle(encounter, 0, number), Inspector(), set()
    try:
        battle.begin()
        inspector.check(battle)
        for _ in range(_INSPECTED_TURNS):
            if (unit := battle.next_turn()) is None:
                break
            inspector.check(battle)
            fork = battle.fork()
            for each in (fork, battle):
                each.play_turn(each.units[unit.index])
            inspector.check(battle)
            for each in (fork, battle):
                each.end_turn()
            inspector.check(battle)
            if _plain(fork) != _plain(battle):
                raise Difference("a fork and its parent", f"battle {number}, round {battle.round}")
            seen |= {"spell"} if battle.state.castings else set()
    except BrokenInvariantError as error:
        error.add_note(f"In battle {number}, round {battle.round}")
        raise
    return seen


def _plain(battle: Battle) -> object:
    units = [(u.square, u.span, u.hp, u.hiding, u.spent, u.creature) for u in battle.units]
    return units, [(each.hidden, each.known.level) for each in battle.state.contacts]


def _play_at_random(encounter: Encounter, number: int) -> None:
    """It does what no script would, and all of that must have words."""
    events: list[Event] = []
    battle = RandomBattle(encounter, number, events.append)
    try:
        list(battle.play())
        list(happenings(encounter, events))
    except Exception as error:
        error.add_note(f"In random play {number}, which ends: {'; '.join(battle.log[-4:])}")
        raise


def _batch(path: Path, battles: int, jobs: int) -> tuple[Any, list[Row]]:
    out, workers = path.with_name(f"jobs-{jobs}.csv"), set()

    def count_workers(_done: int, _total: int) -> None:
        workers.update(child.pid for child in multiprocessing.active_children())

    study = tactics.run(path, battles=battles, jobs=jobs, out=out, progress=count_workers)
    # A worker is started only when there are battles to give it.
    if jobs > 1 and len(workers) != jobs:
        raise RuntimeError(f"{len(workers)} workers played, not {jobs}")
    with out.open(encoding="utf-8-sig", newline="") as file:
        return study, list(csv.DictReader(file))


def _compare(what: str, battle: str, first: Row, second: Row) -> None:
    if unlike := [f"{k} {first[k]} against {second[k]}" for k in first if first[k] != second[k]]:
        raise Difference(what, f"{battle}: {', '.join(unlike[:8])}")


def _happenings(row: Row) -> dict[str, bool]:
    def any_unit(count: str) -> bool:
        return any(cell not in ("", "0") for key, cell in row.items() if key.endswith(f".{count}"))

    return {
        "noticed": row["unnoticed"] == "0",
        "detected": row["undetected"] == "0",
        "hidden": any_unit("turns_hidden"),
        "attacked": any_unit("attacks_made"),
        "downed": any_unit("downed"),
        "alarm": row["alarm"] == "1",
        row["outcome"]: True,
    }
