from tactics.extend import CERTAIN, NO_RESULT, NO_SENSE, Fifth2014, stealth_reaches


class SureSearch(Fifth2014):
    name = "sure-search"
    summary = "5e-2014, but a search is not rolled: it scores a fixed number plus Perception"
    credit = "An example"

    def __init__(self, options):
        super().__init__(options)
        self.take = options.number("take", 15, "The die that a searcher is given", high=20)

    def score(self, searcher, sensing):
        edge = self.edge(searcher, sensing)
        return None if edge == NO_SENSE else self.take + searcher.perception + 5 * edge

    def search(self, battle, unit, target):
        battle.say(unit, f"{unit.name} searches with care.")
        for contact in battle.hiders(unit):
            score = self.score(unit.creature, battle.sense(contact))
            if score is not None and score >= contact.target.stealth_total + self.margin:
                battle.find(contact, "search")

    # Agents plan by the forecast, so it must change with the rule.
    def search_chance(self, searcher, hider, sensing, total=NO_RESULT):
        score = self.score(searcher, sensing)
        if score is None:
            return 0
        if total != NO_RESULT:
            return CERTAIN if score >= total + self.margin else 0
        # A searcher knows only that the total was enough to pass it unnoticed.
        least = self.least_total(searcher, self.edge(searcher, sensing))
        hidden = stealth_reaches(hider, least, False, False)
        safe = stealth_reaches(hider, max(least, score - self.margin + 1), False, False)
        return CERTAIN * (hidden - safe) // hidden if hidden else 0
