"""How a creature gets about."""

from typing import Final, final

from mypy_extensions import i64

from tactics.world.measure import SHUT, WINGS


@final
class Mover:
    """`span` is its side in squares. It can pass a barrier up to `passes`, and drop `falls` ft."""

    def __init__(self, span: i64 = 1, passes: i64 = SHUT, falls: i64 = 0) -> None:
        self.span: Final = span
        self.passes: Final = passes
        self.falls: Final = falls
        self.flies: Final[bool] = passes == WINGS


WALKER: Final = Mover()
