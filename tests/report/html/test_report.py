import html
import inspect
import re
import shlex
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

import tactics
from tactics import Estimate
from tactics.cli.app import app
from tactics.report.terminal import findings


def said(paired=None, **intervals):
    exhibits = []
    for label, (low, high) in intervals.items():
        estimate = Estimate((low + high) / 2, low, high)
        differences = {"success": paired[label]} if label in (paired or {}) else {}
        result = SimpleNamespace(metrics={"success": estimate}, differences=differences)
        exhibits.append(SimpleNamespace(label=label, result=result))
    return next(findings.of_comparison(exhibits))


def test_overlapping_intervals_support_no_claim():
    assert "no clear difference" in said(a=(0.4, 0.6), b=(0.55, 0.75))


def test_separate_intervals_name_both_ends():
    text = said(a=(0.1, 0.2), b=(0.7, 0.8), c=(0.4, 0.5))
    assert "highest under b, at 75.0%" in text and "lowest under a, at 15.0%" in text


def test_a_close_race_names_no_winner():
    text = said(a=(0.1, 0.2), b=(0.7, 0.8), c=(0.65, 0.75))
    assert "highest under b or c, which are too close to call" in text


def test_rulesets_that_the_same_battles_part_are_not_too_close_to_call():
    paired = {
        "b": Estimate(-0.05, -0.08, -0.02),
        "c": Estimate(-0.6, -0.65, -0.55),
        "d": Estimate(-0.61, -0.66, -0.56),
    }
    text = said(paired, a=(0.7, 0.8), b=(0.65, 0.75), c=(0.1, 0.2), d=(0.09, 0.19))
    assert "highest under a and b, which are close." in text
    assert "lowest under d or c, which are too close to call." in text


def test_the_command_in_the_page_writes_the_same_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = tmp_path / "my report.html"
    options = {
        "battles": 6,
        "seed": 5,
        "rules": ["5e-2014", "listen-spot"],
        "agents": {"rogue": "assassin"},
        "settings": {"unit.rogue.name": "12", "map.ambient": "dark", "objective.escape": ["rogue"]},
    }
    study = tactics.compare(tactics.load("manor"), jobs=1, report=report, **options)
    assert study == tactics.compare("manor", jobs=1, **options)
    first = report.read_text(encoding="utf-8")
    report.unlink()
    command = html.unescape(re.search('<pre id="command">(.*)</pre>', first)[1])
    assert CliRunner().invoke(app, [*shlex.split(command)[1:], "--jobs", "2"]).exit_code == 0
    assert report.read_text(encoding="utf-8") == first


def test_six_rulesets_on_the_manor_are_under_3_mb(tmp_path):
    tactics.compare("manor", battles=20, jobs=1, report=tmp_path / "manor.html")
    assert (tmp_path / "manor.html").stat().st_size < 3_000_000


@pytest.mark.parametrize(
    ("name", "cause"), [("mine.toml", "must end in .html"), ("no/a.html", "cannot be written")]
)
def test_a_bad_name_is_refused_before_any_battle(tmp_path, name, cause):
    (tmp_path / "mine.toml").write_text("kept")
    with pytest.raises(tactics.InputError, match=cause):
        tactics.run("manor", report=tmp_path / name, progress=lambda *_: pytest.fail("played"))
    assert (tmp_path / "mine.toml").read_text() == "kept"


def test_a_report_cannot_replace_the_tuned_script(tmp_path):
    with pytest.raises(tactics.InputError, match="is also --out"):
        tactics.tune("manor", out=tmp_path / "a.html", report=tmp_path / "a.html")


@pytest.mark.parametrize("name", ["run", "compare", "tune", "tournament"])
def test_help_offers_report(name):
    parameters = inspect.signature(getattr(tactics, name)).parameters
    assert "report" in parameters and "exhibits" not in parameters


def test_a_house_rules_changes_head_the_page_and_the_page_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ears.toml").write_text('extends = "5e-2014"\nearshot = 60')
    done = CliRunner().invoke(app, "run open-field --rules ears.toml -n 2 -j 1 --report a.html")
    assert done.stdout.endswith("Wrote a.html. Open it in a browser.\n")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "Changed in ears: earshot = 60." in page.split('id="metrics"')[0]
