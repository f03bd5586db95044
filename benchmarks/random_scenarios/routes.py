"""Patrols, and the plans of the objective's team."""

from typing import Any

from benchmarks.random_scenarios.files import Table
from benchmarks.random_scenarios.ground import Ground
from benchmarks.random_scenarios.luck import Luck
from tactics.engine.actions.verbs import PLAN_VERBS
from tactics.formats.parsing import limits

_THROW_SQUARES = 6


def patrol(luck: Luck, ground: Ground, region: list[int]) -> list[Any]:
    return [ground.place(luck, square) for square in luck.choices(region, k=_length(luck))]


def plan(luck: Luck, ground: Ground, region: list[int], loot: list[int]) -> list[Any]:
    reached, stops = set(region), []
    for _ in range(_length(luck)):
        verb = luck.choice(PLAN_VERBS)
        ways = _ways_to(verb, luck, ground, luck.choice(region), loot)
        ways = [(at, to) for at, to in ways if at in reached]
        if not ways or luck.chance(0.15):
            stops.append(ground.place(luck, luck.choice(region)))
            continue
        at, to = luck.choice(ways)
        stop: Table = {"at": ground.place(luck, at), "do": verb}
        stop["to"] = None if to is None else ground.place(luck, to)
        stops.append(stop | {"wait": luck.maybe(0.25, luck.rounds(3))})
    return stops


def _length(luck: Luck) -> int:
    return luck.amount("lists", luck.randint(1, 5), 1, limits.LIST_LENGTH)


def _ways_to(
    verb: str, luck: Luck, ground: Ground, square: int, loot: list[int]
) -> list[tuple[int, int | None]]:
    """Where to stand, and what to do it to. `square` serves if any will do."""
    board = ground.board
    if verb in ("open", "close", "unlock", "force"):
        ways: list[tuple[int, int | None]] = []
        for door in luck.some(range(board.door_count), 3):
            sides, filled = board.door_sides(door), board.door_square(door)
            ways += [
                (at, to) for at in sides for to in (None, *([filled] if filled >= 0 else sides))
            ]
        return ways
    if verb in ("douse", "light"):
        return [(at, to) for to in luck.some(board.lamp_squares, 3) for at in ground.around(to, 1)]
    if verb == "throw":
        return [(square, to) for to in ground.around(square, _THROW_SQUARES)]
    if verb in ("take", "inspect", "search"):
        things = [*luck.some(loot, 2), square]
        return [(at, luck.maybe(0.6, to)) for to in things for at in ground.around(to, 1)]
    return [(square, None)]
