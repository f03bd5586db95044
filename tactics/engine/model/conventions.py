"""What a game's core rules say of checks and senses."""

from typing import Final, final


@final
class Conventions:
    def __init__(self, *, advantage: bool, darkvision_is_clear: bool, tremors_see: bool) -> None:
        self.advantage: Final = advantage  # without it, each help or hindrance is 2 points
        self.darkvision_is_clear: Final = darkvision_is_clear  # or else one step brighter
        self.tremors_see: Final = tremors_see  # tremorsense is as good as sight
