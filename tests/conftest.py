"""The `scene` fixture: a drawn grid, played a step at a time with fixed dice."""

import gc

import pytest
from msgspec.structs import replace

from tactics.engine.battle import Battle
from tactics.engine.model.contact import AWARENESS_NAMES
from tactics.engine.model.tally import OUTCOME_NAMES
from tactics.engine.steps import Step, play_step
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.schema import convert, revise
from tactics.formats.specs.creature import CreatureSpec
from tactics.formats.specs.scenario import Scenario, UnitSpec

WHERE = Where("scene")
MAP_KEYS = ("ambient", "light", "diagonals", "legend", "zone", "lamp", "wall", "bell", "stairs")
WEAPONS = [
    {"name": "sword", "to_hit": 0, "damage": 1},
    {"name": "bow", "to_hit": 0, "damage": 1, "range": [60, 120]},
    {"name": "bomb", "to_hit": 0, "damage": 1, "range": 60, "radius": 5},
]
NO_MORE = 0  # no die has this face, so a roll that the test did not foresee raises


def pytest_collection_finish():
    # Otherwise much of the run goes on the collector's walks over the tests and the maps' tables.
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def own_settings_folder(monkeypatch, tmp_path_factory, request):
    """Commands remember there what they have said."""
    folder = tmp_path_factory.getbasetemp() / "settings" / str(abs(hash(request.node.nodeid)))
    for name in ("XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(folder))


class Scene:
    """R to U are intruders, X and Y a third team, other capitals guards, small letters places.

    Each has 20 hp, AC 10, +0 in everything and WEAPONS, unless a keyword named after it says
    otherwise. Other keywords are keys of the map, the `objective`, or the ruleset's options.
    """

    def __init__(self, rules, grid, objective=None, **more):
        letters = sorted(filter(str.isupper, grid))
        fields = {"rules": rules, "map": {"grid": grid}}
        fields["map"] |= {key: more.pop(key) for key in MAP_KEYS if key in more}
        if objective:
            fields["objective"] = {"team": "intruders"} | objective
        scenario = convert(fields, WHERE, Scenario, file="scene")
        units = tuple(self._unit(letter, more.pop(letter, {})) for letter in letters)
        chosen = scenario.rules
        for name, value in more.items():
            chosen = chosen.with_option(name, value, WHERE)
        self.encounter = build_encounter(replace(scenario, units=units, rules=chosen))
        self.battle = Battle(self.encounter, listener=self._listen)
        self.units = dict(zip(letters, self.battle.units, strict=True))
        self._rows = scenario.map.grid
        self._unrolled = []
        self.battle.begin_scene()

    @staticmethod
    def _unit(letter, fields):
        creature = revise(CreatureSpec(letter), {"hp": 20, "attacks": WEAPONS} | fields, WHERE)
        team = "intruders" if letter in "RSTU" else "others" if letter in "XY" else "guards"
        return convert(
            {"id": letter, "team": team, "at": letter}, WHERE, UnitSpec, creature=creature
        )

    def _listen(self, event):
        if event.kind == "roll":
            self._unrolled = list(self.battle.dice.fixed)

    def square(self, sign):
        """Where the sign was drawn."""
        y = next(y for y, row in enumerate(self._rows) if sign in row)
        return y * self.battle.board.layout.width + self._rows[y].index(sign)

    def refusal(self, order, *dice):
        """Play "R hide", "R move a", "R bow G" or "R bow G a", rolling exactly these dice.

        A capital is a target, but "@G" is the square where G was drawn.
        """
        who, verb, *rest = order.split()
        unit, state = self.units[who], self.battle.state
        if state.acting not in (-1, unit.index):
            self.do(f"{self.battle.units[state.acting].name} end-turn")
        named = {}
        weapons = [attack.name for attack in unit.creature.attacks]
        if verb in weapons:
            verb, named["attack"] = "attack", weapons.index(verb)
        for word in rest:
            if word in self.units:
                named["target"] = self.units[word].index
            else:
                named["to"] = self.square(word[-1])
        self._unrolled = [*dice, NO_MORE]
        refused = play_step(self.battle, Step(unit.index, verb, dice=(*dice, NO_MORE), **named))
        state.kept_dice = ()
        assert self._unrolled == [NO_MORE], f"{order}: not all dice were rolled. {refused}"
        return refused

    def do(self, order, *dice):
        assert self.refusal(order, *dice) == ""
        return self

    def turn(self, order, *dice):
        """One step, and then the end of the turn."""
        return self.do(order, *dice).do(f"{order[0]} end-turn")

    def damage(self, order, *dice):
        before = sum(unit.hp for unit in self.units.values())
        self.do(order, *dice)
        return before - sum(unit.hp for unit in self.units.values())

    def contact(self, observer="G", target="R"):
        return self.battle.contact(self.units[observer], self.units[target])

    def level(self, observer="G", target="R"):
        return AWARENESS_NAMES[self.contact(observer, target).known.level]

    def hidden(self, observer="G", target="R"):
        return self.contact(observer, target).hidden

    def outcome(self):
        return OUTCOME_NAMES[self.battle.tally.outcome]


@pytest.fixture
def scene():
    return Scene
