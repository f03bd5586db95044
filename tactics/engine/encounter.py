"""Everything about a battle that is fixed before it starts, shared by a whole batch."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tactics.engine.dice.rolling import STRAIGHT
from tactics.engine.interface.checks import check_by
from tactics.engine.interface.rules import Rules
from tactics.engine.model.beat import Beat
from tactics.engine.model.cast import Objective, Role
from tactics.engine.model.creature import Creature
from tactics.engine.model.effects import StatBlocks
from tactics.engine.model.routes import Routes
from tactics.engine.model.seating import Seating
from tactics.engine.model.senses import Senses
from tactics.world.board import Board
from tactics.world.measure import SHUT, WINGS
from tactics.world.mover import Mover

_DECEIVED_KEPT: Final = 4


@final
class Encounter:
    """Encounters that differ only in rules or cast can share one board, and its tables."""

    def __init__(
        self,
        board: Board,
        rules: Rules,
        cast: list[Role],
        objective: Objective | None = None,
        max_rounds: i64 = 100,
    ) -> None:
        self.board: Final = board
        self.rules: Final = rules
        self.cast: Final = cast
        self.objective: Final = objective or Objective("", "fight")
        self.max_rounds: Final = max_rounds
        self.teams: Final = list(dict.fromkeys([role.team for role in cast]))
        team = self.objective.team
        self.side: Final[i64] = self.teams.index(team) if team in self.teams else -1
        self.lucks: Final[list[int]] = [role.luck for role in cast]
        self.senses: Final = Senses(board, rules.house_options, rules.combat_system.conventions)
        self._deceived: Final[dict[tuple[int, ...], Senses]] = {}
        self.body_cover: Final = any(role.creature.naturally_stealthy for role in cast)
        self.secret_doors: Final = tuple(
            [number for number, door in enumerate(board.layout.doors) if door.secret_dc]
        )
        self._secret: Final = frozenset(self.secret_doors)
        self.locked_doors: Final = tuple(
            [n for n, door in enumerate(board.layout.doors) if door.locked_dc and door.closed]
        )
        self.bells: Final = list(board.layout.bells)
        self.has_alarm: Final = len(self.bells) > 0 or rules.hooks_of_parts.raises_alarm
        self.inattentive: Final = any(_inattentive(role.creature) for role in cast)
        self.stat_blocks: Final = StatBlocks(rules.house_options)
        self.has_sleepers: Final = self.inattentive or any(role.creature.casts for role in cast)
        # For each role: the steps that it may take, and the ways that it would choose.
        self.boards: Final = [board.for_mover(mover_of(role.creature)) for role in cast]
        self.on_foot: Final = Routes(board)
        self.routes: Final = _routes(self.on_foot, cast, team)
        self.beats: Final = {
            number: Beat(self.routes[number], role.route, self.doors_against(role))
            for number, role in enumerate(cast)
            if role.random_start
        }
        self.seating: Final = Seating(board, cast)
        self.battle_marks: Final = vec[i64]([0] * rules.hooks_of_parts.marks_per_battle)
        self.unit_marks: Final = vec[i64]([0] * rules.marks_per_unit)
        self.contact_marks: Final = vec[i64]([0] * rules.marks_per_contact)

    def doors_against(self, role: Role) -> tuple[int, ...]:
        """Those that one of the household walks round, as they start."""
        if role.creature.animal:
            return tuple([n for n, door in enumerate(self.board.layout.doors) if door.closed])
        return tuple([door for door in self.locked_doors if door not in role.keys])

    def senses_behind(self, barred: tuple[int, ...]) -> Senses:
        """As they seem to one who takes the secret doors among these for walls."""
        if not len(barred) or not len(self.secret_doors):
            return self.senses
        walls = tuple([door for door in barred if door in self._secret])
        if not walls:
            return self.senses
        senses = self._deceived.pop(walls, None)
        if senses is None:
            senses = Senses(self.board, self.rules.house_options, self.senses.conventions, walls)
        self._deceived[walls] = senses
        if len(self._deceived) > _DECEIVED_KEPT:
            del self._deceived[next(iter(self._deceived))]
        return senses


def mover_of(creature: Creature, falls: i64 = WINGS) -> Mover:
    if creature.flying:
        return Mover(creature.span, WINGS)
    best = check_by(creature, creature.athletics, STRAIGHT).highest()
    return Mover(creature.span, i64(SHUT) if creature.animal else max(SHUT, best), falls)


def _routes(on_foot: Routes, cast: list[Role], team: str) -> list[Routes]:
    """A household keeps to its doors and stairs, and nobody takes a fall that might well kill."""
    board, shared = on_foot.board, {on_foot.board: on_foot}
    routes: list[Routes] = []
    for role in cast:
        creature = role.creature
        bold = role.team == team or creature.flying
        mover = mover_of(creature, creature.hp // 6 * 10) if bold else Mover(creature.span)
        own = board.for_mover(mover)
        if own not in shared:
            shared[own] = Routes(own)
        routes.append(shared[own])
    return routes


def _inattentive(creature: Creature) -> bool:
    return creature.asleep or creature.distracted_chance > 0 or creature.view_angle > 0
