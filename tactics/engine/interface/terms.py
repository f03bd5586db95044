"""The circumstances of one attack roll."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tactics.engine.dice.rolling import STRAIGHT
from tactics.engine.interface.table import Table
from tactics.engine.model.attack import Attack
from tactics.engine.model.bodies import closest, nearest
from tactics.engine.model.unit import Unit
from tactics.world.measure import COVER_NAMES, FOOT, HALF_COVER, NO_COVER
from tactics.world.sight import cover_of

COVERED: Final = [f"{name} cover" for name in COVER_NAMES]


@final
@mypyc_attr(free_list_len=1)
class Terms:
    """The engine says who perceives whom. A `Combat` then works out what that is worth."""

    def __init__(self, battle: Table, unit: Unit, attack: Attack, target: Unit, aim: i64) -> None:
        self._battle: Final = battle
        self.attacker: Final = unit
        self.attack: Final = attack
        self.target: Final = target
        self.aim: Final = aim
        self.sensing: Final = battle.sense_between(unit, target)
        self.adjacent: Final[bool] = battle.apart(unit, target) <= 1
        self.unseen_target = not self.sensing.visible
        self.unseen_attacker = False
        self.lost: i64 = 0  # the percent of hits lost to a miss chance
        self.flat_checks: tuple[int, ...] = ()  # DCs that a bare d20 must meet first

        self.bonus: i64 = attack.to_hit
        self.armour: i64 = target.creature.ac
        self.favoured = False  # advantage, or combat advantage
        self.hampered = False
        self.edge: i64 = STRAIGHT
        self.deadly = False  # any hit is critical
        self.circumstances: Final[list[str] | None] = [] if battle.narrating else None

    def favour(self, circumstance: str) -> None:
        self.favoured = True
        self._note(circumstance)

    def hamper(self, circumstance: str) -> None:
        self.hampered = True
        self._note(circumstance)

    def penalise(self, amount: i64, circumstance: str) -> None:
        self.bonus -= amount
        self._note(circumstance)

    def defend(self, amount: i64, circumstance: str) -> None:
        self.armour += amount
        self._note(circumstance)

    def _note(self, circumstance: str) -> None:
        if self.circumstances is not None:
            self.circumstances.append(circumstance)

    def ranges_past(self) -> i64:
        """How often the shot goes beyond another length of its normal range."""
        if self.attack.melee:
            return 0
        distance = self.sensing.distance
        if self.attack.radius:
            distance = self._battle.board.distance(self.attacker.square, self.aim)
        return max(0, distance - 1) // max(1, self.attack.normal_range * FOOT)

    def at_long_range(self) -> bool:
        return self.ranges_past() > 0

    def cover(self, enemies_count: bool, allies_count: bool) -> i64:
        """An area's comes from its centre. A body on the line gives half, and adds to no other."""
        battle, unit, target, cover = self._battle, self.attacker, self.target, self.sensing.cover
        board = battle.board
        if self.adjacent and not self.attack.radius:
            return cover
        origin, there = closest(board, unit.square, unit.span, target.square, target.span)
        if self.attack.radius:
            there = nearest(board, target.square, target.span, self.aim)
            origin, cover = self.aim, cover_of(board.sight.between(self.aim, there, battle.scenery))
        if cover != NO_COVER or board.apart(origin, there) <= 1:
            return cover
        for other in battle.units:
            counts = allies_count if other.team == self.attacker.team else enemies_count
            third = other.active and other is not target and battle.occupant(origin) != other.index
            if counts and third and other.is_across(board, origin, there):
                return HALF_COVER
        return NO_COVER
