"""A turn's budget."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from tactics.engine.model.actions import FREE, MINOR, MOVE_ACTION, TWO_ACTIONS
from tactics.engine.model.tape import Tape


@final
@mypyc_attr(free_list_len=1)
class Turn:
    """What a creature has left of its turn, and what it has done in it. A `Combat` fills it."""

    def __init__(self) -> None:
        self.standard: i64 = 0  # actions that can pay for anything
        self.move = False
        self.minor = False
        self.interaction = False  # the free one: a door, a lamp, the loot
        self.movement: i64 = 0
        self.attacks: i64 = 0  # still owed by a multiattack
        self.made: tuple[int, ...] = ()  # the attacks of that multiattack so far
        self.struck: i64 = 0  # attacks already made in this turn
        self.moved: i64 = 0  # ground covered, whatever it cost
        self.moving = False  # it has stepped, and that move has yet to end
        self.dashes: i64 = 0  # where movement is bought, the first is only its move
        self.handled: i64 = 0  # doors, lamps and loot
        self.diagonals: i64 = 0  # where they alternate
        self.acted = False  # spent a minor action or more
        self.disengaged = False
        self.spoke = False
        self.searched = False
        self.sneak_attacked = False
        self.slot_spent = False
        self.whispered = False  # the spell that it is casting is a sneak action
        self.hushed = False  # it had stirred until this turn began, and others have yet to listen

    def can_pay(self, cost: i64) -> bool:
        return (
            cost == FREE
            or self.standard > i64(cost == TWO_ACTIONS)
            or (self.move and cost <= MOVE_ACTION)
            or (self.minor and cost == MINOR)
        )

    def pay(self, cost: i64) -> None:
        if cost == FREE:
            return
        self.acted = True
        if self.minor and cost == MINOR:
            self.minor = False
        elif self.move and cost <= MOVE_ACTION:
            self.move = False
        else:
            self.standard = max(0, self.standard - 1 - i64(cost == TWO_ACTIONS))

    def forfeit(self) -> None:
        """The action under way is its last."""
        self.standard = 0
        self.move = self.minor = False

    def times_payable(self, cost: i64, reserve: i64) -> i64:
        """How often `cost` can be paid while something is kept back to pay `reserve`."""
        times: i64 = 0
        kept = reserve == FREE
        if self.minor:
            if not kept and reserve == MINOR:
                kept = True
            elif cost == MINOR:
                times += 1
        if self.move:
            if not kept and reserve <= MOVE_ACTION:
                kept = True
            elif cost <= MOVE_ACTION:
                times += 1
        return times + max(0, self.standard - i64(not kept) - i64(reserve == TWO_ACTIONS))

    def exchange(self, tape: Tape) -> None:
        self.standard = tape.keep(self.standard)
        self.move = tape.keep(self.move)
        self.minor = tape.keep(self.minor)
        self.interaction = tape.keep(self.interaction)
        self.movement = tape.keep(self.movement)
        self.attacks = tape.keep(self.attacks)
        self.made = tape.keep(self.made)
        self.struck = tape.keep(self.struck)
        self.moved = tape.keep(self.moved)
        self.moving = tape.keep(self.moving)
        self.dashes = tape.keep(self.dashes)
        self.handled = tape.keep(self.handled)
        self.diagonals = tape.keep(self.diagonals)
        self.acted = tape.keep(self.acted)
        self.disengaged = tape.keep(self.disengaged)
        self.spoke = tape.keep(self.spoke)
        self.searched = tape.keep(self.searched)
        self.sneak_attacked = tape.keep(self.sneak_attacked)
        self.slot_spent = tape.keep(self.slot_spent)
        self.whispered = tape.keep(self.whispered)
        self.hushed = tape.keep(self.hushed)
