"""Small drawn heists, played to the end by scripts."""

import textwrap

from tactics.engine.battle import Battle
from tactics.engine.model.tally import SUCCESS
from tactics.report.narration.sentences import Teller

from ..formats.samples import encounter

PARTY = "RSTU"


class Heist:
    """R to U are the party, and other capitals the household. Each is given as its own keys."""

    def __init__(self, folder, rules, grid, kind="reach", ambient="bright", more="", **units):
        grid = textwrap.dedent(grid).strip()
        text = f"rules = '{rules}'\nmax_rounds = 60\n[map]\nambient = '{ambient}'\n"
        text += f"grid = '''\n{grid}\n'''\n[objective]\nteam = 'party'\nkind = '{kind}'\n{more}\n"
        for letter, fields in units.items():
            ours = letter in PARTY
            usual = {
                "creature": "rogue" if ours else "guard",
                "agent": "ghost" if ours else "sentry",
            }
            text += f"[[unit]]\nid = '{letter}'\nat = '{letter}'\n"
            text += f"team = '{'party' if ours else 'house'}'\n" + fields.replace("; ", "\n") + "\n"
            text += "".join(f"{k} = '{v}'\n" for k, v in usual.items() if f"{k} =" not in fields)
        self.encounter = encounter(folder, text)
        self.square = grid.replace("\n", "").index
        self._letters = list(units)

    def play(self, seed=1):
        self.events = []
        self.battle = Battle(self.encounter, seed, 0, self.events.append)
        self.tally = self.battle.run()
        self.won = self.tally.outcome == SUCCESS
        self.lines = [line for line in map(Teller(self.encounter).sentence, self.events) if line]
        self.story = " ".join(self.lines)
        return self

    def wins(self, battles=20, unfound=False):
        tallies = [Battle(self.encounter, 1, number).run() for number in range(battles)]
        return sum(t.outcome == SUCCESS and not (unfound and t.first_detection) for t in tallies)

    def trail(self, letter):
        index = self._letters.index(letter)
        return [e.square for e in self.events if e.kind == "step" and e.unit == index]

    def first(self, words):
        """The number of the first line that has them."""
        return next(number for number, line in enumerate(self.lines) if words in line)
