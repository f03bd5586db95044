"""The conformance check passes the bundled rulesets, and catches each kind of fault."""

import json

import pytest
from rich.console import Console, Group

from tactics.engine.dice.odds import CERTAIN
from tactics.formats.specs.rules import RulesSpec
from tactics.report.terminal.conformance import render
from tactics.rules import RULESETS
from tactics.rules.action_tags import ActionTags
from tactics.study.conformance import checks
from tactics.study.conformance.checks import conform

COUNTER = iter(range(10**9))


@pytest.fixture
def few_battles(monkeypatch):
    monkeypatch.setattr(checks, "_BATTLES", 2)
    monkeypatch.setattr(checks, "_REPLAYS", 2)


def failures(result):
    return {check.name: check.failures for check in result.checks if check.failed}


@pytest.mark.parametrize("name", RULESETS)
def test_bundled_rulesets_conform(name):
    result = conform(name)
    assert failures(result) == {}
    assert all(check.cases >= 9 for check in result.checks)
    assert json.loads(json.dumps(result.to_dict()))["passed"] is True


def rivals(names):
    return [
        pytest.param(RulesSpec(name, ((option.name, rival),)), id=f"{name}-{option.name}-{rival}")
        for name in names
        for option in RulesSpec(name).declared().values()
        for rival in option.rivals
    ]


@pytest.mark.parametrize("rules", rivals(RULESETS))
def test_every_rival_reading_conforms(rules, few_battles):
    assert failures(conform(rules)) == {}


class HiddenWithoutHiding(ActionTags):
    def hide(self, battle, unit):
        super().hide(battle, unit)
        unit.hiding = False


class Raises(ActionTags):
    def search(self, battle, unit, target):
        raise KeyError("scan")


class OwnLuck(ActionTags):
    def hide(self, battle, unit):
        super().hide(battle, unit)
        if battle.state.order and not battle.scripted:
            unit.stealth_total = next(COUNTER)


class RollsWhenNarrating(ActionTags):
    def hide(self, battle, unit):
        if battle.narrating:
            battle.dice.face(unit.dice, 20)
        super().hide(battle, unit)


class RemembersWhoHid(ActionTags):
    def __init__(self, options):
        super().__init__(options)
        self.hid = set()

    def hide(self, battle, unit):
        if battle.scripted or unit.index not in self.hid:
            super().hide(battle, unit)
        self.hid.add(unit.index)


class KeepsStateByUnit(ActionTags):
    def __init__(self, options):
        super().__init__(options)
        self.hid = set()

    def hide(self, battle, unit):
        if battle.scripted or unit not in self.hid:
            super().hide(battle, unit)
        self.hid.add(unit)


class HopefulHide(ActionTags):
    def hide_chance(self, hider, observer, sensing, footing):
        return super().hide_chance(hider, observer, sensing, footing) * 101 // 100


class HopefulPass(ActionTags):
    def pass_chance(self, hider, observer, sensing):
        return CERTAIN


class NeverSureOfAStep(ActionTags):
    def pass_chance(self, hider, observer, sensing):
        return CERTAIN // 2


class HopefulStay(ActionTags):
    def stay_chance(self, hider, observer, sensing, footing):
        return CERTAIN


class HopelessSearch(ActionTags):
    def search_chance(self, searcher, hider, sensing, total=0):
        return 0


@pytest.mark.parametrize(
    ("broken", "check", "words"),
    [
        (HiddenWithoutHiding, "invariants", "without hiding"),
        (OwnLuck, "twins", "a second play differs"),
        (RollsWhenNarrating, "narration", "the narrated play differs"),
        (RemembersWhoHid, "stateless", "keep state in Notes"),
        (KeepsStateByUnit, "forks", "a fork goes on differently"),
        (HopefulHide, "forecasts", "hide_chance"),
        (HopefulPass, "forecasts", "pass_chance"),
        (NeverSureOfAStep, "forecasts", "never certain"),
        (HopefulStay, "forecasts", "stay_chance"),
        (HopelessSearch, "forecasts", "search_chance"),
    ],
)
def test_each_fault_fails_its_check_first(broken, check, words, few_battles):
    result = conform(broken)
    assert not result.passed
    name, found = next(iter(failures(result).items()))
    assert name == check
    assert words in found[0].problem


def test_an_exception_is_reported_with_its_place_and_the_action(few_battles):
    console = Console(width=400, record=True)
    console.print(Group(*render(conform(Raises))))
    text = console.export_text()
    assert "KeyError: 'scan' in search (" in text
    assert "test_conformance.py, line" in text
    assert "random battle 0" in text
    assert ": search\n" in text
    assert "Raises does not conform." in text
