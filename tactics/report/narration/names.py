"""What sentences call the creatures, the places and a roll."""

from tactics.engine.encounter import Encounter
from tactics.engine.events.rolls import D20


class Names:
    def __init__(self, encounter: Encounter) -> None:
        self._cast = encounter.cast
        self._board = encounter.board

    def name(self, unit: int) -> str:
        return self._cast[unit].name

    def subject(self, unit: int) -> str:
        """The name that a sentence begins with."""
        return self._cast[unit].name

    def names(self, units: list[int]) -> str:
        return ", ".join(map(self.name, units))

    def place(self, square: int) -> str:
        return self._board.place(square)

    def door(self, door: int) -> str:
        return self.place(self._board.door_place(door))


def against(roll: D20, dc: int) -> str:
    return f"{roll} against DC {dc}: {'success' if roll.total >= dc else 'failure'}"
