"""A battle as one creature knows it, and the only way that an agent can act on it."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from tactics.engine.actions import verbs
from tactics.engine.actions.knowledge import Knowledge
from tactics.engine.actions.verbs import VERBS
from tactics.engine.dice.rolling import CHOICE
from tactics.engine.events.turns import Decided, Intent
from tactics.engine.model.actions import Action
from tactics.engine.model.contact import LOCATED
from tactics.world.measure import NOWHERE


class IllegalActionError(ValueError):
    """An action that the creature could tell was not allowed. The message says why."""


@final
@mypyc_attr(free_list_len=1)
class View(Knowledge):
    def refusal(self, action: Action) -> str:
        """Why the action is illegal, or nothing. A legal one may still fizzle."""
        return verbs.refusal(self, action)

    def attempt(self, action: Action) -> bool:
        """Take the action if it is legal."""
        if self.refusal(action):
            return False
        verbs.perform(self._battle, self.me, action)
        return True

    def do(self, action: Action) -> None:
        """Take the action, or raise `IllegalActionError`."""
        if not self.attempt(action):
            raise IllegalActionError(f"{self.me.name} cannot do that: {self.refusal(action)}")

    def cost(self, verb: i64) -> i64:
        return VERBS[verb].cost(self.rules, self.me)

    def pick(self, count: i64) -> i64:
        """A random choice from 0 to `count - 1`, from the creature's own dice."""
        return self._battle.dice.pick(self.me.dice + CHOICE, count)

    def think(self, intent: Intent, square: i64 = NOWHERE) -> None:
        """Give the narration a reason for what follows."""
        if self._battle.narrating:
            self._battle.tell(Decided(self.me.index, intent, square))

    def give_up_on(self, door: i64) -> None:
        """Plan its ways from now on as if a locked door were a wall."""
        if self.me.locked_out(door):
            self.me.barred = (*self.me.barred, door)

    def stand_ready(self, enemy: i64) -> None:
        """Show its allies that it is ready to strike that one or, with NOBODY, none."""
        self.me.poised = enemy

    def note_torches(self) -> None:
        """Put the carried lights that it knows of into its own idea of the scenery."""
        battle, me = self._battle, self.me
        if battle.scenery.torches or me.scenery.torches:
            me.scenery.torches = [
                torch
                for unit in battle.units
                if unit.shines()
                and (unit.team == me.team or battle.contact(me, unit).known.level >= LOCATED)
                for torch in unit.lights()
            ]
