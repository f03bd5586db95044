"""Patrols, and the plans of the objective's team."""

from typing import Any

from benchmarks.random_scenarios.castings import Castings
from benchmarks.random_scenarios.files import Table
from benchmarks.random_scenarios.ground import Ground
from benchmarks.random_scenarios.luck import Luck
from benchmarks.random_scenarios.member import Member
from tactics.engine.actions.verbs import VERBS
from tactics.formats.parsing import limits

_THROW_SQUARES = 6


def patrol(luck: Luck, ground: Ground, region: list[int]) -> list[Any]:
    return [ground.place(luck, square) for square in luck.choices(region, k=_length(luck))]


def plan(
    luck: Luck, ground: Ground, region: list[int], loot: list[int], me: Member, cast: list[Member]
) -> list[Any]:
    verbs = [v.name for v in VERBS if v.planned and not (v.handy and me.creature.animal)]
    verbs += ["attack", "signal", *["cast"] * 8 * me.creature.casts]
    reached, stops = set(region), []
    for _ in range(_length(luck)):
        verb, square = luck.choice(verbs), luck.choice(region)
        stop: Table | None = None
        if verb == "cast":
            stop = Castings(luck, ground, me, cast).at_a_stop(square, reached)
        elif verb == "attack":
            if me.creature.attacks and (enemies := me.enemies(cast)):
                stop = {"at": ground.place(luck, square), "target": luck.choice(enemies)}
                stop["together"] = luck.flag(0.8)
        elif ways := [w for w in _ways_to(verb, luck, ground, square, loot) if w[0] in reached]:
            at, to = luck.choice(ways)
            stop = {"at": ground.place(luck, at)}
            stop["to"] = None if to is None else ground.place(luck, to)
        if stop and luck.chance(0.85):
            stops.append(stop | {"do": verb} | _waiting(luck, me, cast))
        else:
            at = ground.place(luck, square)
            stops.append(luck.choice((at, at, {"at": at} | _waiting(luck, me, cast))))
    return stops


def _waiting(luck: Luck, me: Member, cast: list[Member]) -> Table:
    cues: list[str | Table] = ["clear"]
    cues += [{"passed": name} for name in luck.some(me.enemies(cast), 1)]
    cues += [{"signal": name} for name in luck.some(me.allies(cast), 1)]
    until = luck.maybe(0.3, luck.choice(cues))
    return {
        "wait": luck.maybe(0.25, luck.rounds(3)),
        "until": until,
        "at_most": until and luck.maybe(0.8, luck.rounds(5)),
        "after_loot": luck.maybe(0.1, True),
    }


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
