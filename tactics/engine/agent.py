"""What an agent must offer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from tactics.engine.view import View


@mypyc_attr(allow_interpreted_subclasses=True)
class Agent:
    """Plays one creature for one battle. Its attributes are that creature's memory."""

    def sneaks(self) -> bool:
        """Whether it takes the free Hide before the first turn."""
        return False

    def take_turn(self, view: View) -> None:
        """Act through `view`. The turn ends when this returns."""
        raise NotImplementedError
