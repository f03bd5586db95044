"""The plans for situations that keep coming up, which many battles of a batch open with."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from tactics.ai.planning.plan import Plan
from tactics.world.register import Register

_NUMBERS_KEPT: Final = 1_000_000
_TRACES: Final = 1 << 16


@final
class Playbook:
    """Most situations never come again, so a plan is kept only the second time that it is made."""

    def __init__(self) -> None:
        self.row: Final = Register[Plan](_NUMBERS_KEPT)
        self._traces: Final = vec[i32]([0] * _TRACES)

    def note(self, plan: Plan) -> None:
        """For the situation in `row`."""
        trace = self.row.digest >> 31
        if i64(self._traces[trace % _TRACES]) == trace:
            self.row.keep(plan)
        self._traces[trace % _TRACES] = i32(trace)
