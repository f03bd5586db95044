import pytest

from tactics.report.terminal import console, results
from tactics.rules import RULESETS
from tactics.study.results import Result, Study
from tactics.study.statistics.intervals import Estimate
from tactics.study.statistics.metrics import METRICS, PAIRED, UNIT_METRICS

SHARE = Estimate(0.612, 0.5904, 0.6331)
AMOUNT = Estimate(123.44, 120.06, 126.82)


@pytest.fixture(autouse=True)
def eighty_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


def result(rules, family, unit="rogue", **metrics):
    usual = {name: SHARE if name in PAIRED else AMOUNT for name in METRICS}
    units = {unit: dict.fromkeys(UNIT_METRICS, SHARE)}
    return Result(rules, family, {}, 2000, 1, 1.0, usual | metrics, units)


def printed(capsys, render, *batches, name="Cellar"):
    console.show(render(Study(name, "intruders", "steal", 1, "compiled", list(batches))))
    return capsys.readouterr().out


def words(output):
    return [" ".join(line.split()) for line in output.splitlines()]


def test_a_comparison_keeps_each_ruleset_on_one_line_of_80_columns(capsys):
    longest = max(RULESETS, key=len)
    never = result("listen-spot", "5e", first_detection=Estimate(None, None, None))
    lines = words(printed(capsys, results.comparison, result(longest, "4e"), never))
    assert longest + " 61.2% (59.0-63.3)" * 3 in lines
    assert f"The 4e family: {longest}." in lines
    # A third figure of this width goes on in another table.
    assert longest + " 123.4 (120.1-126.8)" * 2 in lines
    assert "listen-spot 123.4 (120.1-126.8) -" in lines


@pytest.mark.parametrize(("family", "warned"), [("4e", True), ("5e", False)])
def test_a_comparison_across_families_says_so(capsys, family, warned):
    output = printed(capsys, results.comparison, result("a", "5e"), result("b", family))
    assert ("not due to stealth alone" in " ".join(output.split())) == warned


def test_a_batch_shows_intervals_and_units(capsys):
    lines = words(printed(capsys, results.batch, result("5e-2014", "5e")))
    assert "Success 61.2% 59.0-63.3%" in lines
    assert "rogue 0.61 0.61 61.2% 0.61 61.2% 61.2%" in lines


def test_a_narrow_interval_is_not_rounded_to_no_width(capsys):
    narrow = {"success": Estimate(0, 0, 0.0004), "rounds": Estimate(5, 4.998, 5.002)}
    lines = words(printed(capsys, results.batch, result("5e-2014", "5e", **narrow)))
    assert {"Success 0.0% 0.0-0.1%", "Rounds 5.00 4.99-5.01"} <= set(lines)


def test_users_text_stays_text(capsys):
    batch = result("5e-2014", "5e", unit="[/b] :dog: Ёж")
    output = printed(capsys, results.batch, batch, name="[red]Keep\x1b[2J\n")
    assert "[red]Keep\\x1b[2J\\n: 2,000 battles" in output
    assert "[/b] :dog: Ёж" in output
