"""A scenario's `[house]` table, and `--set house.OPTION`."""

import pytest

import tactics
from tactics.extend import Fifth2014
from tactics.formats.parsing.bundled import bundled
from tactics.formats.specs.rules import all_rules
from tactics.formats.specs.settings import variants

from ..samples import CELLAR, refusal, write

cases = pytest.mark.parametrize
FEW = {"battles": 20, "jobs": 1}
HOUSE = '[House]\nEarshot = "5 ft"\nkeys-relock = true\n'


@pytest.fixture
def cellar(tmp_path):
    return write(tmp_path, CELLAR + HOUSE)


def test_it_holds_under_every_ruleset(cellar):
    scenario = tactics.load(cellar)
    for each in [scenario, *variants(scenario, all_rules(), {}, {})]:
        house = each.rules.build().house_options
        assert (house.earshot, house.keys_relock) == (5, True)


@cases("section", ["house", "rules"])
def test_it_plays_as_the_settings_do_and_the_results_say_so(tmp_path, section):
    plain = bundled("scenario")["manor"]
    housed = write(tmp_path, plain.read_text(encoding="utf-8") + HOUSE)
    settings = {f"{section}.earshot": 5, f"{section}.keys_relock": True}
    (written,) = tactics.run(housed, **FEW).results
    (given,) = tactics.run(plain, settings=settings, **FEW).results
    assert written.metrics == given.metrics != tactics.run(plain, **FEW).results[0].metrics
    assert written.options == given.options == {"earshot": 5, "keys_relock": True}


def test_a_house_rule_overrides_it_and_a_setting_overrides_both(cellar, tmp_path):
    rules = write(tmp_path, 'extends = "5e-2024"\nearshot = 15', "rule.toml")

    def earshot(**more):
        return tactics.run(cellar, battles=1, jobs=1, **more).results[0].options["earshot"]

    assert earshot(rules=rules) == 15
    assert earshot(rules=rules, settings={"house.earshot": 60}) == 60


def test_a_sweep_keeps_both_the_table_and_the_settings(cellar):
    vary, settings = {"max_rounds": [30, 40]}, {"house.earshot": 60}
    for cell in tactics.sweep(cellar, vary=vary, settings=settings, battles=2, jobs=1).results:
        assert cell.options == {"earshot": 60, "keys_relock": True}


@cases(
    ("line", "said"),
    [
        ("earshoot = 5", 'house: unknown rule of the house "earshoot". Did you mean "earshot"?'),
        ("sneak_speed = 5", 'house: unknown rule of the house "sneak_speed"'),
        ("earshot = -5", "house, earshot: must be a whole number from 0 to 1000, not -5"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, said):
    assert said in refusal(tactics.load, write(tmp_path, f"{CELLAR}[house]\n{line}\n"))


def test_a_stealth_rule_is_not_set_as_a_rule_of_the_house(cellar):
    said = refusal(tactics.run, cellar, settings={"house.sneak_speed": 5})
    assert said.startswith('--set house.sneak_speed: unknown rule of the house "sneak_speed"')


def test_a_ruleset_in_python_may_drop_or_narrow_an_option(cellar):
    class Drops(Fifth2014):
        def __init__(self, options):
            options.drop("earshot")
            super().__init__(options)

    class Narrows(Fifth2014):
        def __init__(self, options):
            super().__init__(options)
            options.number("earshot", 30, "Feet", low=10)

    assert tactics.run(cellar, rules=Drops, **FEW).results[0].options == {"keys_relock": True}
    said = refusal(tactics.run, cellar, rules=Narrows)
    assert "house, earshot: under Narrows, must be a whole number from 10" in said
