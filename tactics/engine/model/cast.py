"""Who takes part in a battle, and what they are after."""

from collections.abc import Callable
from typing import Final, final
from zlib import crc32

from mypy_extensions import i64

from tactics.engine.model.actions import NOBODY, WAIT, Action
from tactics.engine.model.creature import Creature
from tactics.world.measure import NOWHERE

STEAL: Final = 0
REACH: Final = 1
ASSASSINATE: Final = 2
FIGHT: Final = 3
OBJECTIVE_NAMES: Final = ("steal", "reach", "assassinate", "fight")


# What a stop of a plan waits for.
AT_ONCE: Final = 0
WAY_CLEAR: Final = 1
ENEMY_PASSED: Final = 2
ALLY_SIGNALLED: Final = 3

UNCHAINED: Final = -1


@final
class Waypoint:
    """A stop in an intruder's plan: it does `verb` there, to the square `to`, and then waits.

    First it waits `until` something holds of the creature `watched`, for `at_most` rounds.
    """

    def __init__(self, square: i64, wait: i64 = 0, verb: i64 = WAIT, to: i64 = NOWHERE) -> None:
        self.square: Final = square
        self.wait: Final = wait
        self.verb: Final = verb
        self.to: Final = to
        self.until: i64 = AT_ONCE
        self.watched: i64 = NOBODY
        self.at_most: i64 = 0
        self.victim: i64 = NOBODY  # of its attack
        self.together = False  # with every ally who is to strike the same enemy so
        self.casting: Action | None = None
        self.after_loot = False  # it is on the way out, and waits while the script fetches the loot


@final
class Role:
    """One member of the cast. `agent` makes a fresh `Agent` for each battle."""

    def __init__(
        self,
        id: str,
        team: str,
        creature: Creature,
        start: i64,
        *,
        name: str = "",
        agent: Callable[[], object] | None = None,
        route: tuple[int, ...] = (),
        random_start: bool = False,
        plan: tuple[Waypoint, ...] = (),
        follow: i64 = -1,
        follow_gap: i64 = 15,
        keys: tuple[int, ...] = (),
        facing: i64 = 0,
        arrives_after: i64 = 0,
        master: i64 = NOBODY,
        chain: i64 = UNCHAINED,
        hidden: bool | None = None,
        cast_before: tuple[Action, ...] = (),
    ) -> None:
        self.id: Final = id
        self.name: Final = name or id
        self.team: Final = team
        self.creature: Final = creature
        self.start: Final = start
        self.agent: Final = agent
        self.route: Final = list(route)
        self.random_start: Final = random_start  # anywhere on the way round its route
        self.plan: Final = list(plan)
        self.follow: Final = follow  # an index in the cast
        self.follow_gap: Final = follow_gap
        self.keys: Final = keys  # to these doors
        self.facing: Final = facing
        self.arrives_after: Final = arrives_after  # above 0, rounds after the alarm
        self.master: Final = master  # of a familiar, an index in the cast
        self.chain: Final = chain  # feet from its start
        self.hidden: Final = hidden  # at the start. With None, that is its agent's choice
        self.cast_before: Final = cast_before  # the spells that are at work as a battle begins
        # Dice follow the id, so a creature keeps its luck when the cast around it changes.
        self.luck: Final[i64] = crc32(id.encode())


@final
class Objective:
    """What `team` is after. `target` is the victim's index in the cast."""

    def __init__(
        self,
        team: str,
        kind: str,
        *,
        loot: tuple[int, ...] = (),
        loot_dc: i64 = 0,
        exits: tuple[int, ...] = (),
        target: i64 = -1,
        target_start: i64 = NOWHERE,
        escape: str = "all",
        fail_on: str = "",
        must_escape: tuple[int, ...] = (),
        knows: str = "map",
    ) -> None:
        self.team: Final = team
        self.kind: Final[i64] = OBJECTIVE_NAMES.index(kind)
        self.loot: Final = loot
        self.loot_dc: Final = loot_dc  # above 0, the loot must be found by searching
        self.exits: Final = list(exits)
        self.target: Final = target
        self.target_start: Final = target_start  # where the team was told to look
        self.one_escape_wins: Final = escape == "any"
        self.fails_if_detected: Final = fail_on == "detected"
        self.fails_on_alarm: Final = fail_on == "alarm"
        self.must_escape: Final = must_escape  # if not empty, only these need get out
        self.cased: Final = knows == "patrols"  # the team knows its enemies' posts and rounds
