from tactics.extend import LOCATED, SIGNAL, Action, Agent, cast


class Herald(Agent):
    """Signals when it locates an enemy, and meets it with the first spell that it can cast."""

    def take_turn(self, view):
        foe = next((foe for foe in view.foes if foe.level >= LOCATED and not foe.out), None)
        if foe is not None:
            view.attempt(Action(SIGNAL))
            for spell in ("faerie-fire", "fire-bolt"):
                if view.attempt(cast(view.me.creature, spell, foe.square, foe.index)):
                    return
