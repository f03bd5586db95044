"""The Hide action of 2024, as a user would write it: on `Fifth2014`, with the public names."""

from tactics.extend import (
    ADVANTAGE,
    CERTAIN,
    HEAVILY_OBSCURED,
    NO_SENSE,
    STRAIGHT,
    Fifth2014,
    stealth,
    stealth_reaches,
)

DC = 15


class Subclass2024(Fifth2014):
    def __init__(self, options):
        options.preset("min_cover", "three-quarters")
        options.preset("ties", "observer")
        options.preset("sneak_speed", 0)
        options.preset("earlier_movement_counts", False)
        options.preset("fast_pace", 0)
        options.drop("group_check")
        super().__init__(options)
        self.one_state = True
        self.surprise_loses_turn = False
        self.passive_finds = options.flag("passive_finds", True, "Passive Perception finds")
        self.clear_view_finds = options.flag("clear_view_finds", True, "A clear view finds")

    def conceals(self, sensing):
        return not sensing.felt and (
            sensing.obscurement == HEAVILY_OBSCURED
            or sensing.screen >= self.min_cover
            or sensing.behind_creature
        )

    def in_clear_view(self, sensing):
        if sensing.felt:
            return True
        return self.clear_view_finds and sensing.looking and super().in_clear_view(sensing)

    def hide(self, battle, unit):
        total = stealth(battle, unit)
        if total < DC:
            battle.unhide(unit, "a failed Hide")
            return
        self.start_hiding(battle, unit, total)
        if not battle.concealed_from_all(unit):
            battle.unhide(unit, "clear view", False)

    def compare_passive(self, battle, contact, sensing):
        if self.passive_finds:
            super().compare_passive(battle, contact, sensing)

    def noise(self, battle, unit, feet):
        battle.unhide(unit, "noise")

    def initiative_edge(self, battle, unit):
        return ADVANTAGE if battle.is_hidden(unit) else STRAIGHT

    def hide_chance(self, hider, observer, sensing, footing):
        if not self.conceals(sensing):
            return 0
        need = self.least_total(observer, self.edge(observer, sensing))
        return stealth_reaches(hider.creature, need, footing.noisy, False)

    def passive_holds(self, hider, observer, sensing):
        return super().passive_holds(hider, observer, sensing) if self.passive_finds else CERTAIN

    def least_total(self, observer, edge):
        if edge == NO_SENSE or not self.passive_finds:
            return DC
        return max(DC, super().least_total(observer, edge))
