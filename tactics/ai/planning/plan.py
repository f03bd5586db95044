"""What a search answers, and the words in which it is put."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

# How it is hidden.
AS_IT_IS: Final = 0
ANEW: Final = 1
NOT_AT_ALL: Final = 2
IN_A_HURRY: Final = 3  # for the rest of the turn

# What it does at the end of a move.
HIDES: Final = 1
ARRIVES: Final = 2
STOPS: Final = 3  # its turn ends


@final
class Plan:
    """What to do first, and the risk of all the rest. Battles share it, so it never changes."""

    def __init__(
        self, path: vec[i32], then: i64, risk: i64, gamble: i64 = 0, safe: i64 = 0
    ) -> None:
        self.path: Final = path
        self.then: Final = then
        self.risk: Final = risk
        self.gamble: Final = gamble  # the part that known enemies have in its first turn
        self.safe: Final = safe  # steps before they have any
