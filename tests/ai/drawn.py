"""A small drawn scene, where the test says whose turn it is."""

import textwrap

from tactics.engine.battle import Battle
from tactics.engine.perception import hearsay
from tactics.engine.steps import Step, play_step
from tactics.report.narration.sentences import Teller

from ..formats.samples import encounter


class Scene:
    """Units are named by their letters. R and S are rogues, and the others are guards."""

    def __init__(self, folder, rules, grid, kind, ambient, units, seed=1, options="", cased=False):
        grid = textwrap.dedent(grid).strip()
        if options:
            (folder / "house.toml").write_text(f"extends = '{rules}'\n{options}")
            rules = "house.toml"
        text = f"rules = '{rules}'\n[map]\nambient = '{ambient}'\ngrid = '''\n{grid}\n'''\n"
        text += f"[objective]\nteam = 'rogues'\nkind = '{kind}'\n"
        text += "knows = 'patrols'\n" * cased
        for letter, fields in units.items():
            creature = "rogue" if letter in "RS" else "guard"
            text += f"[[unit]]\nid = '{letter}'\nat = '{letter}'\nteam = '{creature}s'\n"
            text += f"creature = '{creature}'\n" + fields.replace("; ", "\n") + "\n"
        self.events = []
        self.battle = Battle(encounter(folder, text), seed, 0, self.events.append)
        self.units = dict(zip(units, self.battle.units, strict=True))
        self.square = grid.replace("\n", "").index

    def begin(self):
        self.battle.begin_scene()
        return self

    def turn(self, letter):
        """Play one turn, and give its narration."""
        start = len(self.events)
        self.battle.start_turn(self.units[letter])
        self.battle.play_turn(self.units[letter])
        self.battle.end_turn()
        return self.story(start)

    def turns(self, letter, count):
        """For each turn: the square where it ended, and whether it searched."""
        unit, ends = self.units[letter], []
        for _ in range(count):
            self.battle.start_turn(unit)
            self.battle.play_turn(unit)
            ends.append((unit.square, unit.turn.searched))
            self.battle.end_turn()
        return ends

    def spirit_away(self, letter, to):
        self.battle.place(self.units[letter], self.square(to))
        self.battle.look_again(self.units[letter])

    def knows(self, observer, target):
        return self.battle.contact(self.units[observer], self.units[target]).known

    def tally(self, letter):
        return self.battle.tally.units[self.units[letter].index]

    def trail(self, letter):
        index = self.units[letter].index
        return [e.square for e in self.events if e.kind == "step" and e.unit == index]

    def apart(self, square, letter):
        return self.battle.board.apart(square, self.square(letter))

    def step(self, letter, do, to=None, dice=()):
        place = {"to": self.square(to)} if to else {}
        assert play_step(self.battle, Step(self.units[letter].index, do, dice=dice, **place)) == ""
        if do != "end-turn":
            self.step(letter, "end-turn")

    def tell(self, letter, of, at):
        """Give it fresh word that an enemy was on that square."""
        contact = self.battle.contact(self.units[letter], self.units[of])
        assert hearsay.report(self.battle, contact, self.square(at), self.battle.state.round)

    def story(self, start=0):
        return " ".join(map(Teller(self.battle.encounter).sentence, self.events[start:]))
