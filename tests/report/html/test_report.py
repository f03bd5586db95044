import gzip
import html
import inspect
import json
import re
import shlex
from base64 import b64decode
from collections import Counter
from pathlib import Path

import pytest
from typer.testing import CliRunner

import tactics
from tactics.cli.app import app
from tactics.formats.parsing.bundled import bundled
from tactics.report.html import charts
from tactics.study.survey import Exhibit, Survey
from tactics.study.tuning import best_responses

from ...formats.samples import STALEMATE, write


def command_in(page):
    return shlex.split(html.unescape(re.search('<pre id="command">(.*)</pre>', page)[1]))[1:]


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
    assert CliRunner().invoke(app, [*command_in(first), "--jobs", "2"]).exit_code == 0
    assert report.read_text(encoding="utf-8") == first


def test_six_rulesets_on_the_manor_are_under_3_mb(tmp_path):
    tactics.compare("manor", battles=20, jobs=1, report=tmp_path / "manor.html")
    assert (tmp_path / "manor.html").stat().st_size < 3_000_000


@pytest.mark.filterwarnings("ignore:.*cannot be won")
def test_a_stalemate_is_replayed_by_its_start_and_its_end(tmp_path):
    tactics.run(write(tmp_path, STALEMATE), battles=1, jobs=1, report=tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    (packed,) = set(re.findall('"gzip":"(.*?)"', page))
    frames = json.loads(gzip.decompress(b64decode(packed)))["frames"]
    assert [frame["text"] for frame in frames if frame["kind"] == "round"] == [
        *(f"Round {number}" for number in range(1, 201)),
        "The replay skips from round 201 to round 9901.",
        *(f"Round {number}" for number in range(9901, 10_001)),
    ]
    assert "tactics play has it all" in page


def test_a_curve_over_thousands_of_rounds_is_thinned_but_falls_in_its_place():
    survey = Survey(battles=2, found_in=Counter([5000, 9999]))
    ticks, (curve,) = charts.undetected([Exhibit("late", None, 1, None, survey)])
    points = curve.line.split()
    assert ticks[-1] == 10_000 and len(points) == 501
    assert [*points[249:251], points[-1]] == ["49.80,0.0", "50.00,50.0", "100.00,100.0"]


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


@pytest.mark.parametrize("name", ["run", "compare", "tune", "tournament", "advise"])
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


def test_the_command_starts_from_the_old_weights_if_tune_wrote_over_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = tmp_path / "mine.toml"
    script.write_bytes(bundled("agent")["ghost"].read_bytes())
    monkeypatch.setattr(best_responses, "_is_real", lambda _gain: True)  # so that it is rewritten
    line = "tune open-field --agent rogue=mine.toml --out mine.toml --budget 200 --report a.html"
    before = script.read_text()
    first = CliRunner().invoke(app, [*line.split(), "-j", "1", "--json"])
    (tuned,) = json.loads(first.stdout)["sides"][0]["scripts"]
    assert tuned["before"] != tuned["after"] and script.read_text() != before
    again = CliRunner().invoke(app, [*command_in(Path("a.html").read_text()), "-j", "1", "--json"])
    assert json.loads(again.stdout) == json.loads(first.stdout)
