"""Rulesets as a user of the first release wrote them. Leave them be: they stand for such code."""

from tactics.extend import (
    ATTACK,
    CERTAIN,
    DASH,
    FOOT,
    HALF_COVER,
    MINOR,
    NO_RESULT,
    NO_SENSE,
    ROUGH,
    STRAIGHT,
    THREE_QUARTERS_COVER,
    UNAWARE,
    Fifth2014,
    Fifth2024,
    Notes,
    Ruleset,
    perception,
    perception_reaches,
    stealth,
    stealth_reaches,
)


class Methods(Fifth2014):
    """Overrides the methods that the inherited hooks go through."""

    def __init__(self, options):
        options.preset("sneak_speed", 25)
        options.preset("group_check", True)
        options.drop("retry_hide")
        super().__init__(options)
        self.bonus = options.number("bonus", 1, "Added to each total")
        self.margin = 0
        self.min_cover = THREE_QUARTERS_COVER

    def edge(self, observer, sensing):
        return NO_SENSE if sensing.distance > 50 * FOOT else super().edge(observer, sensing)

    def least_total(self, observer, edge):
        return super().least_total(observer, edge) - self.bonus

    def in_clear_view(self, sensing):
        return sensing.distance < 40 * FOOT and super().in_clear_view(sensing)

    def start_hiding(self, battle, unit, total):
        super().start_hiding(battle, unit, total + self.bonus)

    def compare_passive(self, battle, contact, sensing):
        if sensing.line_of_sight:
            super().compare_passive(battle, contact, sensing)

    def passive_holds(self, hider, observer, sensing):
        return super().passive_holds(hider, observer, sensing) if sensing.line_of_sight else CERTAIN


class Hooks(Fifth2014):
    """Overrides the hooks, which the inherited ones also ask."""

    def __init__(self, options):
        super().__init__(options)
        self.one_state = True
        self.surprise_loses_turn = False

    def conceals(self, sensing):
        return sensing.cover >= HALF_COVER or super().conceals(sensing)

    def hide(self, battle, unit):
        total = stealth(battle, unit, 2)
        if battle.narrating:
            battle.tell_roll(unit, f"{unit.name} melts away: {battle.rolled}.")
        self.start_hiding(battle, unit, total)

    def hide_chance(self, hider, observer, sensing, footing):
        if not self.conceals(sensing):
            return 0
        need = self.least_total(observer, self.edge(observer, sensing)) - 2
        return stealth_reaches(hider.creature, need, footing.noisy, False)

    def pass_chance(self, hider, observer, sensing):
        return super().pass_chance(hider, observer, sensing) * 9 // 10

    def search_cost(self):
        return MINOR

    def after_action(self, battle, unit, verb):
        if verb == DASH:
            battle.unhide(unit, "a dash")

    def keeps_hiding(self, creature, verb):
        return verb != DASH and super().keeps_hiding(creature, verb)

    def hit(self, battle, contact):
        battle.find(contact, "a hit")


class Harder(Fifth2024):
    def __init__(self, options):
        options.preset("passive_finds", False)
        options.preset("fast_pace", 30)
        super().__init__(options)
        self.hide_dc += 2

    def compare_passive(self, battle, contact, sensing):
        super().compare_passive(battle, contact, sensing)
        if sensing.distance <= 5 * FOOT and sensing.in_earshot:
            battle.find(contact, "breathing")


class Noise(Notes):
    def __init__(self):
        self.steps = []


class Afresh(Ruleset):
    """Keeps notes and results of its own, on the other combat."""

    family = "4e"

    def __init__(self, options):
        super().__init__(options)
        self.margin = 0.5
        self.edge = STRAIGHT

    def notes(self):
        return Noise()

    def conceals(self, sensing):
        return not sensing.visible or sensing.cover >= HALF_COVER or sensing.distance > 30 * FOOT

    def hide(self, battle, unit):
        unit.notes.steps.clear()
        total = stealth(battle, unit, 0)
        battle.conceal(unit)
        unit.stealth_total = total
        battle.say(unit, f"{unit.name} holds its breath.")

    def step(self, battle, unit, length, cost):
        unit.notes.steps.append(unit.square)

    def watch(self, battle, contact, sensing):
        if not self.conceals(sensing):
            battle.find(contact, "clear view")
        elif sensing.in_earshot:
            if contact.result == NO_RESULT:
                contact.result = perception(battle, contact.observer, self.edge)
            hider = contact.target
            if contact.result + len(hider.notes.steps) // 10 > hider.stealth_total + self.margin:
                return ROUGH
        return UNAWARE

    def search(self, battle, unit, target):
        for contact in battle.hiders(unit):
            if battle.hears(unit, contact.target.square, 20):
                battle.say(unit, f"{unit.name} listens for {contact.target.name}.")
                if perception(battle, unit, self.edge) >= 18:
                    battle.find(contact, "search")

    def keeps_hiding(self, creature, verb):
        return verb != ATTACK

    def hide_chance(self, hider, observer, sensing, footing):
        return stealth_reaches(hider.creature, 10, footing.noisy, True) * self.conceals(sensing)

    def search_chance(self, searcher, hider, sensing, total=NO_RESULT):
        return perception_reaches(searcher, 18, self.edge) if sensing.in_earshot else 0
