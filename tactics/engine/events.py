"""What a battle tells its listener. Events are built only when there is one."""

from typing import Final, final


@final
class Event:
    """One thing that happened.

    `kind` is "round", "turn", "step", "roll", "note" or "end". `unit` is the index of
    the creature concerned, or -1. `text` is a plain sentence; a "step" has none, and
    `square` is where it led.
    """

    def __init__(self, kind: str, unit: int, text: str, square: int = -1) -> None:
        self.kind: Final = kind
        self.unit: Final = unit
        self.text: Final = text
        self.square: Final = square

    def __repr__(self) -> str:
        return f"<Event {self.kind}: {self.text or self.square}>"
