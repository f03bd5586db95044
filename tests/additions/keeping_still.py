from tactics.rules.parts.part import Part


class KeepingStill(Part):
    """A bonus to a Hide made without moving. It changes the roll and the forecast alike."""

    name = "keeping-still"

    def __init__(self, parts, options):
        super().__init__(parts, options)
        self._bonus = options.number("still_bonus", 4, "Bonus to hide without having moved")

    def stealth_modifier(self, hider, moved):
        return 0 if moved else self._bonus
