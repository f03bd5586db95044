"""What an agent must offer."""

from mypy_extensions import mypyc_attr

from tactics.engine.model.actions import Action
from tactics.engine.model.cast import Role
from tactics.engine.model.routes import Routes
from tactics.engine.model.tape import Tape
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


@mypyc_attr(allow_interpreted_subclasses=True)
class TapedAgent(Agent):
    """One of ours. It lists its memory, so that a fork need not look into it."""

    def exchange(self, tape: Tape) -> None:
        raise NotImplementedError

    def habits(self, routes: Routes, role: Role, barred: tuple[int, ...]) -> tuple[list[int], int]:
        """What casing the place shows: the stops of its round, and the length of a turn's walk."""
        raise NotImplementedError

    def prepare(self, view: View) -> Action | None:
        """A spell to cast before the first turn. It is asked until it has no more."""
        return None
