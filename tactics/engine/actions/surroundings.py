"""What one creature knows of the squares round it: who is on them, and what it can reach."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from tactics.engine.battlefield import Battlefield
from tactics.engine.interface.hooks import Outlook
from tactics.engine.model import vicinity
from tactics.engine.model.bodies import gap, nearest
from tactics.engine.model.contact import LOCATED, Foe
from tactics.engine.model.unit import Unit
from tactics.world.board import Board
from tactics.world.measure import NOWHERE
from tactics.world.veils import SILENCE, covers


class Surroundings(Outlook):
    """The part of `Knowledge` that allows for the size of its body."""

    def __init__(self, battle: Battlefield, me: Unit) -> None:
        super().__init__(me)
        self._battle: Final = battle
        self.board: Final[Board] = battle.encounter.boards[me.index]  # with its own steps
        self._odd_sized: Final[bool] = me.creature.span > 1 or me.unheeded

    def ally_on(self, square: i64) -> bool:
        """Whether one is where it would stand there."""
        occupant, me = self._battle.occupant(square), self.me
        if self._odd_sized:
            others = self._battle.others_on(me, square, self.span_at(square))
            return any(other.team == me.team for other in others)
        return (
            occupant >= 0 and occupant != me.index and self._battle.units[occupant].team == me.team
        )

    def foe_on(self, square: i64) -> bool:
        if self._odd_sized:
            others = self._battle.others_on(self.me, square, self.span_at(square))
            return any(self._is_located_foe(other.index) for other in others)
        occupant = self._battle.occupant(square)
        return occupant >= 0 and self._is_located_foe(occupant)

    def bars(self, square: i64) -> bool:
        """Whether an enemy or its chain keeps it from stepping there."""
        role = self.me.role
        chained = role.chain >= 0 and not vicinity.within_chain(
            self.board, role.start, role.chain, square
        )
        return chained or self.foe_on(square)

    def span_at(self, square: i64) -> i64:
        """Of its own body, if it stood there."""
        me = self.me
        if square == me.square:
            return me.span
        return self.board.room(square, me.creature.span, me.scenery)

    def apart(self, square: i64, foe: Foe) -> i64:
        """In squares, between itself there and an enemy where it was last known."""
        if not self._odd_sized and foe.span == 1:
            return self.board.apart(square, foe.square)
        return gap(self.board, square, self.span_at(square), foe.square, foe.span)

    def can_touch(self, ally: Unit) -> bool:
        return self.at_hand(nearest(self.board, ally.square, ally.span, self.me.square))

    def _is_located_foe(self, occupant: i64) -> bool:
        other = self._battle.units[occupant]
        return (
            other.team != self.me.team
            and self._battle.contact(self.me, other).known.level >= LOCATED
        )

    def free(self, square: i64) -> bool:
        """Whether it could end a move there, for all it knows."""
        return not self.ally_on(square) and not self.foe_on(square)

    def is_taken(self, square: i64) -> bool:
        """Whether anyone fills this one square, itself included, for all it knows."""
        occupant = self._battle.occupant(square)
        if occupant < 0:
            return False
        return self._battle.units[occupant].team == self.me.team or self._is_located_foe(occupant)

    def taken_squares(self) -> vec[i64]:
        """A number for each body that it knows to be in its way, from its place, size and side."""
        me, taken = self.me, vec[i64]()
        for other in self._battle.units:
            ally = other.team == me.team
            if other.active and (ally or self._is_located_foe(other.index)):
                taken = append(
                    taken,
                    ((other.square * 8 + other.span) * 2 + i64(ally)) * 2 + i64(other.unheeded),
                )
        return taken

    def at_hand(self, square: i64) -> bool:
        here = nearest(self.board, self.me.square, self.me.span, square)
        return vicinity.at_hand(self.board, here, square, self.me.scenery)

    def distance_to(self, square: i64) -> i64:
        here = nearest(self.board, self.me.square, self.me.span, square)
        return self.board.distance(here, square)

    def doors_at_hand(self) -> list[int]:
        me, board = self.me, self.board
        if me.span == 1:
            return board.doors_beside(me.square)
        return [door for square in me.body(board) for door in board.doors_beside(square)]

    def is_hushed(self, square: i64) -> bool:
        return covers(self.me.scenery.veils, SILENCE, square)

    def is_mute(self) -> bool:
        """One who stands in a silence cannot fail to know it."""
        me, veils = self.me, self._battle.scenery.veils
        return me.creature.silenced or (len(veils) > 0 and covers(veils, SILENCE, me.square))

    def door_seen_at(self, square: i64) -> i64:
        """A closed door in its view that fills or borders the square, or -1."""
        me = self.me
        for door in vicinity.doors_at(self.board, square):
            secret = door in me.barred and door not in me.known_locked
            shut = me.scenery.closed[door] != 0 and not secret
            if (
                shut
                and not me.creature.blinded
                and self.board.door_in_view(me.square, door, me.scenery)
            ):
                return door
        return -1

    def door_at(self, square: i64) -> i64:
        """The door within reach that fills or borders the square, or any for NOWHERE; else -1."""
        board = self.board
        for door in self.doors_at_hand():
            thin = board.door_square(door) == NOWHERE
            named = square in board.door_sides(door) if thin else square == board.door_square(door)
            if named or square == NOWHERE:
                return door
        return -1
