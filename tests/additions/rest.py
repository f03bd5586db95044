from tactics.engine.actions.verb import Verb


class Rest(Verb):
    """An action that gives back one hit point."""

    def __init__(self):
        super().__init__("rest", planned=True)

    def refusal(self, known, action):
        return "it is unhurt" if known.me.hp == known.me.creature.hp else ""

    def perform(self, battle, unit, action):
        super().perform(battle, unit, action)
        unit.hp += 1
