"""House rules that add parts, remove them and change the combat."""

import random
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

import tactics
from tactics.engine.model.mix import MixError
from tactics.formats.specs.rules import RulesSpec
from tactics.rules import RULESETS
from tactics.rules.catalogue import PARTS
from tactics.rules.parts.part import is_clause

cases = pytest.mark.parametrize
mixes = SimpleNamespace(
    **runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "mixes.py"))
)
CHANGES = [change for name in RULESETS for change in mixes.changes(name)]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def house(extends, text, name="mine.toml"):
    Path(name).write_text(f'extends = "{extends}"\n{text}\n', encoding="utf-8")
    return name


@pytest.fixture
def under(scene):
    return lambda extends, text, *more, **keys: scene(house(extends, text), *more, **keys)


def parts(rules):
    return [part["name"] for part in tactics.describe_rules(rules)["parts"]]


def options(rules):
    return {each["name"]: each["value"] for each in tactics.describe_rules(rules)["options"]}


# The file


def test_every_clause_of_every_ruleset_can_be_named():
    for name in RULESETS:
        assert set(RulesSpec(name).parts()) <= set(PARTS)
    assert all(kind.meaning and is_clause(kind) for kind in PARTS.values())
    listed = {part["name"]: part for part in tactics.catalogue("parts")["parts"]}
    assert (listed["scan"]["slot"], listed["scan"]["rulesets"]) == ("the search", ["action-tags"])


@cases("order", [1, -1])
def test_an_option_of_a_part_that_is_turned_off_may_come_in_any_order(order):
    lines = ["passive_finds = false", "best_sense = false"][::order]
    rules = house("5e-2024", "\n".join(['remove = ["search-against-total"]', *lines]))
    assert options(rules)["passive_finds"] is False


def test_a_part_brings_its_options_and_takes_them_away():
    text = 'add = ["sense-radius"]\nremove = ["slow-pace"]\nsense_radius = 25'
    described = tactics.describe_rules(house("5e-2014", text))
    assert [p["name"] for p in described["parts"] if p["added"]] == ["sense-radius"]
    assert described["removed"] == ["slow-pace"]
    found = options("mine.toml")
    assert (found["sense_radius"], found["spot_dc"], "sneak_speed" in found) == (25, 15, False)


def test_a_part_replaces_the_one_in_its_slot():
    mixed = parts(house("5e-2024", 'add = ["scan"]'))
    assert set(mixed) ^ set(parts("5e-2024")) == {"scan", "search-against-total"}


def test_a_part_that_is_listed_but_off_comes_with_its_own_defaults():
    assert options(house("5e-2024", 'add = "slow-pace"'))["sneak_speed"] == 20
    assert "group-check" in parts(house("5e-2014", 'add = "group-check"'))
    assert options(house("miss-chance", 'add = "targeting"'))["targeting"] == "miss-chance"


def test_a_part_that_only_qualifies_another_goes_with_it():
    assert "fast-pace" not in parts(house("5e-2014", 'remove = "passive-perception"'))


def test_names_are_read_as_people_type_them():
    typed = house("5e-2014", 'Sense_Radius = 10\nADD = "Sense Radius, alert_clock"\nCombat = "4E"')
    assert {"sense-radius", "alert-clock"} <= set(parts(typed))
    assert tactics.describe_rules(typed)["family"] == "4e"


def test_one_house_rule_can_undo_another():
    first = house("5e-2014", 'add = ["scan"]\nremove = ["slow-pace"]\nscan_range = 60', "a.toml")
    second = house(first, 'remove = ["scan"]\nadd = ["slow-pace"]')
    assert parts(second) == parts("5e-2014")
    assert "scan_range" not in tactics.run("crypt", rules=second, battles=1).results[0].options


@cases(
    ("extends", "text", "words"),
    [
        ("5e-2014", 'add = ["scan", "seek"]', "scan and seek both say the search"),
        ("5e-2014", 'add = ["listen-and-spot"]', "listen-and-spot needs two-dice-hide"),
        ("listen-spot", 'add = ["flat-dc"]', "needs two-dice-hide, which flat-dc replaces"),
        ("miss-chance", 'remove = ["passive-at-turn-end"]', "search-for-one needs passive-at-"),
        ("adventure-song", 'add = ["sneak"]', "hide-as-move and sneak do not mix"),
        ("pf2e", 'combat = "5e"', "sneak and the 5e combat do not mix"),
        ("5e-2014", 'remove = ["standing-total"]', "no part would say the check to hide"),
        ("5e-2014", 'remove = ["scan"]', "has no part scan"),
        ("5e-2014", 'add = ["scan"]\nremove = ["scan"]', "both added and removed"),
        ("5e-2014", 'add = ["sense-radios"]', 'Did you mean "sense-radius"'),
        ("5e-2014", "add = [3]", "add"),
        ("5e-2014", 'combat = "3e"', 'unknown combat "3e"'),
        ("5e-2014", 'add = ["mine.py:Mine"]', "is Python"),
        ("5e-2014", 'remove = ["slow-pace"]\nsneak_speed = 5', 'option "sneak_speed"'),
    ],
)
def test_a_mix_that_makes_no_sense_is_refused(extends, text, words):
    with pytest.raises(tactics.InputError, match=f"^mine.toml: .*{words}"):
        tactics.describe_rules(house(extends, text))


# --set


def test_set_puts_every_ruleset_that_allows_it_on_one_combat():
    with pytest.warns(tactics.InputWarning, match="pf2e is left as it is"):
        table = tactics.odds_table(0, 0, settings={"rules.combat": "5e"})
    assert [row.rules for row in table.results if row.family != "5e"] == ["pf2e"]
    changed = {row.rules for row in table.results if row.options == {"combat": "5e"}}
    assert changed == {"miss-chance", "adventure-song"}


def test_set_mixes_before_it_sets_options_and_removes_a_part_where_there_is_one():
    settings = {"rules.per_10_feet": 2, "rules.add": "distance-penalty"}
    settings |= {"rules.remove": "passive-perception"}
    rows = tactics.odds_table(0, 0, rules="5e-2014,action-tags", settings=settings).results
    assert ["remove" in row.options for row in rows] == [True, False]
    # At 20 ft a scan is at -4, so it needs 19 or 20 to make 15 or 16, which a d20 must then miss.
    assert rows[1].stay_hidden[0] == pytest.approx(0.3 * (1 - (14 + 15) / 400))


def test_a_row_replays_under_the_mix():
    rules = house("5e-2014", 'add = ["sense-radius"]\ncombat = "4e"\nsense_radius = 20')
    tactics.run("crypt", rules=rules, battles=1, out="rows.csv")
    row = Path("rows.csv").read_text(encoding="utf-8")
    assert all(f"rules.{word}" in row for word in ("add='sense-radius'", "combat='4e'", "sense_"))


def test_a_ruleset_written_with_hooks_takes_a_combat_but_no_parts():
    rules = f"{Path(__file__).parents[1] / 'golden' / 'subclasses.py'}:Afresh"
    assert tactics.odds_table(0, 0, rules=rules, settings={"rules.combat": "4e"}).results[0].exact
    with pytest.raises(tactics.InputError, match="not as a list of parts"):
        tactics.odds_table(0, 0, rules=rules, settings={"rules.add": "scan"})


# In play


def test_without_a_search_there_is_none(under):
    assert "no search" in under("action-tags", 'remove = "scan"', "G.R").refusal("G search")


def test_a_flat_dc_leaves_a_total_for_a_part_that_reads_one(under):
    keen = {"ambient": "dim", "G": {"perception": 7}}
    for face, hidden in ((16, False), (17, True)):
        s = under("action-tags", 'add = "passive-perception"', "G..R", **keen)
        assert s.do("R hide", face).hidden() == hidden


def test_with_no_clear_view_rule_cover_is_still_needed_to_hide(under):
    s = under("5e-2014", 'remove = "clear-view-finds"', "G..Ra", light="ddddb")
    assert s.do("R hide", 15).do("R move a").hidden()
    s = under("5e-2014", 'remove = "clear-view-finds"', "G..R", ambient="bright")
    assert "clear view" in s.refusal("R hide")


def test_on_5e_a_hide_that_is_the_move_leaves_the_action(under):
    s = under("adventure-song", 'combat = "5e"', "G......Ra").do("R hide", 15, 1).do("R move a")
    assert s.hidden() and s.damage("R bow G", 10, 10) == 1
    moved = under("adventure-song", 'combat = "5e"', "G......Ra").do("R move a").do("R hide", 10)
    assert "no action left" in moved.refusal("R bow G")


def test_on_5e_moving_alone_calls_for_a_new_check(under):
    s = under("miss-chance", 'combat = "5e"', "G..Ra", ambient="dim")
    s.do("R hide").do("R end-turn", 15).do("R move a").do("R end-turn", 2)
    assert not s.hidden()


@cases("combat", ["4e", "pf2e"])
def test_where_moves_are_bought_the_first_needs_no_sneak_tag(under, combat):
    s = under("action-tags", f'combat = "{combat}"', "G.R.....a.b", ambient="dim")
    assert s.turn("R hide", 15).do("R move a").hidden()
    assert not s.do("R move b").hidden()


def test_a_standing_listen_spot_result_counts_for_more_as_the_hider_nears(under):
    s = under("listen-spot", 'add = "distance-penalty"', "G..a....R", ambient="dim")
    assert s.turn("R hide", 10, 10, 12, 12).hidden()
    assert not s.do("R move a").hidden()


def test_one_roll_meets_each_hider_at_its_own_distance(under):
    s = under("adventure-song", 'add = "distance-penalty"', "S.......G...R")
    s.turn("R hide", 10).turn("S hide", 10).do("G search", 17)
    assert (s.hidden("G", "R"), s.hidden("G", "S")) == (False, True)


def test_the_clock_ticks_once_a_round_and_the_alarm_can_end_the_battle(under):
    aim = {"kind": "reach", "exits": [[16, 0]], "fail_on": "alarm"}
    text = 'add = "alert-clock"\nalert_limit = 2'
    s = under("5e-2014", text, "GH.....a.b...R...", aim, ambient="dark")
    s.turn("R move b")  # both hear it, in one round
    assert (s.level("G"), s.level("H"), s.outcome()) == ("located", "located", "running")
    s.turn("R wait")
    assert (s.level("G"), s.outcome()) == ("suspicious", "running")
    assert s.do("R move a").outcome() == "defeat"


def test_a_clock_gives_a_map_with_no_bell_an_alarm():
    rules = ["5e-2014", house("5e-2014", 'add = "alert-clock"\nalert_limit = 1')]
    study = tactics.compare("manor", rules=rules, agents={"rogue": "rusher"}, battles=5, jobs=1)
    assert [result.metrics["alarm"].mean for result in study.results] == [0, 1]


# Every single change. benchmarks/mixes.py holds them all to `conform`, which takes minutes.


def test_every_single_change_is_built_or_refused_with_its_part_named():
    refused = 0
    for name, mix in CHANGES:
        try:
            RulesSpec(name).mixed(mix)
        except MixError as error:
            refused += 1
            assert next(iter(mix.keys().values())) in str(error)
    assert 0 < refused < len(CHANGES) / 4


SAMPLE = [
    *(change for change in CHANGES if change[1].combat),
    *random.Random(1).sample(CHANGES, 16),
]


@cases("change", SAMPLE, ids=lambda change: f"{change[0]} {change[1].keys()}")
def test_a_single_change_conforms(change):
    assert mixes.verdict(change)[0] != "FAILS"
