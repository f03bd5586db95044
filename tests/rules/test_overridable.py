"""What a subclass of `Fifth2014` or `Fifth2024` can count on."""

import pytest

from tactics.engine.model.options import Options
from tactics.extend import UNOBSCURED, Fifth2014, Fifth2024
from tactics.rules import RULESETS


@pytest.fixture
def under(scene, monkeypatch):
    def play(rules, *arguments, **more):
        monkeypatch.setitem(RULESETS, "mine", rules)
        return scene("mine", *arguments, **more)

    return play


def test_what_conceals_under_2024_is_enough_to_hide_at_any_distance(under):
    class DimIsEnough(Fifth2024):
        def conceals(self, sensing):
            return sensing.obscurement != UNOBSCURED

    assert under(DimIsEnough, "GR", ambient="dim").do("R hide", 15).hidden()


def test_an_override_on_the_instance_is_heeded(under):
    class NeverInClearView(Fifth2014):
        def __init__(self, options):
            super().__init__(options)
            self.in_clear_view = lambda sensing: False

    played = under(NeverInClearView, "G.#R\n...a", ambient="bright")
    assert played.do("R hide", 15).do("R move a").hidden()


@pytest.mark.parametrize(("face", "hidden"), [(4, False), (5, True)])
def test_disadvantage_costs_passive_perception_5_on_either_combat(under, face, hidden):
    class OnFourth(Fifth2014):
        family = "4e"

    played = under(OnFourth, "G..R", ambient="dim", G={"conditions": "deafened"})
    assert played.do("R hide", face).hidden() == hidden


def test_its_own_names_and_early_assignments_do_no_harm():
    class Mine(Fifth2024):
        parts = ("head", "arm")

        def __init__(self, options):
            self.margin = self.min_cover = self.hide_dc = 9
            super().__init__(options)
            self.house = self.combat = True

    rules = Mine(Options())
    assert (rules.margin, rules.hide_dc) == (0, 15)
