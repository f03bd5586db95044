import csv
import re

import pytest

import tactics
from tactics.formats.parsing.errors import InputError
from tactics.report.terminal.sweeps import findings
from tactics.study.comparing.axes import read_axes
from tactics.study.comparing.solving import is_monotone, nearest, search, verdict
from tactics.study.comparing.sweeps import stands_out, title
from tactics.study.execution import batch, provenance
from tactics.study.execution.batch import Interrupted
from tactics.study.statistics.intervals import Estimate

from ...formats.samples import write

# Red always strikes first, once, and any hit wins. So it wins on a d20 of AC or more.
ONE_BLOW = """\
format = 1
max_rounds = 1
[map]
grid = "AB"
[objective]
team = "red"
kind = "fight"
[[unit]]
id = "red"
team = "red"
creature = "commoner"
agent = "rusher"
at = "A"
initiative = 50
hp = 500
attacks = [{ name = "club", to_hit = 0, damage = 5, reach = 5 }]
[[unit]]
id = "blue"
team = "blue"
creature = "commoner"
agent = "rusher"
at = "B"
hp = 1
"""
QUICK = {"jobs": 1, "settings": {"rules.opening_hide": False}}


@pytest.fixture
def blow(tmp_path):
    path = tmp_path / "blow.toml"
    path.write_text(ONE_BLOW)
    return path


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("10, 15,20,", [10, 15, 20]),
        ("-1..2", [-1, 0, 1, 2]),
        ("0..10:4", [0, 4, 8]),
        ("0..0.3:0.1", [0, 0.1, 0.2, 0.3]),
        ("0..1.0", [0, 0.25, 0.5, 0.75, 1]),
        ("dim,dark,dim", ["dim", "dark"]),
        ("true,false", [True, False]),
        ("[1, 2],[3, 4]", [[1, 2], [3, 4]]),
        ("../a.toml,guard", ["../a.toml", "guard"]),
    ],
)
def test_values_as_typed(text, values):
    assert read_axes({"key": text}, None, 4) == {"key": values}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "either --vary"),
        ({"vary": {"max_rounds": "1,2"}, "readings": True}, "either --vary"),
        ({"vary": {"max_rounds": "3"}}, "two values or more"),
        ({"vary": {"max_rounds": "9..3"}}, "low to high"),
        ({"vary": {"max_rounds": "1..3:0"}}, "step must be above 0"),
        ({"vary": {"max_rounds": "1..x"}}, "LOW..HIGH"),
        ({"vary": {"max_rounds": "1..999999999"}}, "more than 1,000 values"),
        ({"vary": {"max_rounds": "1..40", "unit.red.ac": "1..40"}}, "1,600 batches"),
        ({"vary": dict.fromkeys("abc", "1,2")}, "one or two keys"),
        ({"vary": {"rules.earshoot": "1,2"}}, "--vary rules.earshoot: .*earshot"),
        ({"vary": {"max_rounds": "1,2"}, "settings": {"max_rounds": 3}}, "given twice"),
        ({"readings": True, "metric": "alarm"}, "no bell"),
    ],
)
def test_bad_sweeps_are_refused(blow, options, cause):
    with pytest.raises(tactics.InputError, match=cause):
        tactics.sweep(blow, **options)


def test_a_sweep_of_armour_follows_the_d20(blow):
    swept = tactics.sweep(blow, vary={"unit.blue.ac": [6, 11, 16]}, battles=400, **QUICK)
    for cell, chance in zip(swept.results, (0.75, 0.5, 0.25), strict=True):
        assert cell.metrics["success"].mean == pytest.approx(chance, abs=0.07)
    assert [cell.finding for cell in swept.results] == ["first", "real", "real"]
    assert swept.results[2].effect.mean == pytest.approx(-0.5, abs=0.07)
    assert list(swept.to_frame()["unit.blue.ac"]) == [6, 11, 16]
    assert list(swept.to_frame(units=True)["unit.blue.ac"]) == [6, 6, 11, 11, 16, 16]


def test_each_cell_of_a_grid_is_the_run_with_those_settings(tmp_path):
    cellar = write(tmp_path)
    vary = {"unit.rogue.stealth": [0, 9], "map.ambient": "dim,dark"}
    swept = tactics.sweep(cellar, vary=vary, battles=6, seed=3, jobs=2)
    pairs = [(0, "dim"), (0, "dark"), (9, "dim"), (9, "dark")]
    for cell, pair in zip(swept.to_dict()["results"], pairs, strict=True):
        assert cell["varied"] == dict(zip(vary, pair, strict=True))
        run = tactics.run(cellar, settings=cell["varied"], battles=6, seed=3, jobs=1)
        (alone,) = run.to_dict()["results"]
        assert (cell["metrics"], cell["turns"]) == (alone["metrics"], alone["turns"])


def test_readings_try_every_other_value_once_and_are_ranked(tmp_path):
    options = {"rules": "adventure-song", "settings": {"rules.spot_dc": 10}}
    swept = tactics.sweep(write(tmp_path), readings=True, battles=10, jobs=1, **options)
    first, *rest = swept.results
    declared = tactics.describe_rules("adventure-song")["options"]
    assert (first.varied, len(rest)) == ({}, sum(len(option["rivals"]) for option in declared))
    found = {title(cell): cell.finding for cell in rest}
    assert {"spot_dc=15", "spot_dc=20"} <= set(found) and "spot_dc=10" not in found
    assert found["sleep_penalty=10"] == "identical"  # nobody sleeps in the cellar
    sizes = [abs(cell.effect.mean) for cell in rest]
    assert sizes == sorted(sizes, reverse=True) and sizes[0] > 0


def test_an_effect_must_be_larger_to_stand_out_among_many():
    three_errors = Estimate(-0.03, -0.0496, -0.0104)  # p = 0.0027
    assert stands_out(three_errors, 18) and not stands_out(three_errors, 19)


@pytest.mark.parametrize(
    ("options", "drawn"),
    [
        ({"vary": {"unit.blue.ac": range(5, 16, 5)}}, "--vary unit.blue.ac=5,10,15"),
        ({"vary": {"unit.blue.ac": "5,15"}}, "Success by unit.blue.ac"),
        ({"vary": {"unit.blue.ac": "5,15", "map.ambient": "dim,dark"}}, 'class="matrix"'),
        ({"readings": True}, "Rival readings that clearly change"),
    ],
)
def test_reports(blow, tmp_path, options, drawn):
    tactics.sweep(blow, battles=4, jobs=1, report=tmp_path / "page.html", **options)
    assert drawn in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_solve_finds_the_armour_that_the_d20_gives(blow):
    vary = {"unit.blue.ac": "1..21:4"}
    found = tactics.solve(blow, vary=vary, target={"success": 0.4}, battles=300, **QUICK)
    assert (found.value, found.monotone, found.confirmed_seed) == (13, True, 2)
    settings = QUICK["settings"] | {"unit.blue.ac": 13}
    (fresh,) = tactics.run(blow, settings=settings, battles=300, seed=2, jobs=1).results
    assert found.confirmed == fresh.metrics["success"]


def test_solve_says_when_the_target_is_out_of_reach(blow):
    vary = {"unit.blue.ac": [11, 16]}
    found = tactics.solve(blow, vary=vary, target={"success": 0.9}, battles=100, **QUICK)
    assert (found.value, found.verdict) == (11, "out-of-reach")


ARMOUR = {"vary": {"unit.blue.ac": "1..21"}, "target": {"success": 0.4}, "battles": 20, **QUICK}


def test_solve_writes_every_battle_and_a_page_of_them(blow, tmp_path):
    out, page = tmp_path / "rows.csv", tmp_path / "page.html"
    found = tactics.solve(blow, out=out, report=page, **ARMOUR)
    assert found == tactics.solve(blow, **ARMOUR)
    wins = {}
    with out.open(encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            wins.setdefault((row["label"], row["seed"]), []).append(row["outcome"] == "success")
    assert set(map(len, wins.values())) == {20}
    fresh = sum(wins.pop((f"unit.blue.ac={found.value} on fresh battles", "2"))) / 20
    shares = {int(label.partition("=")[2]): sum(won) / 20 for (label, _), won in wins.items()}
    assert shares == {trial.value: trial.estimate.mean for trial in found.trials}

    text = page.read_text(encoding="utf-8")
    assert f"unit.blue.ac={found.value}, which gives Success {fresh:.1%} (" in text
    search = text.split('id="search"')[1].split("</section>")[0]
    table = re.findall(r"<tr><td>(\d+)</td><td>([\d.]+)%", search)
    assert {int(value): float(shown) / 100 for value, shown in table} == pytest.approx(shares)
    assert 'points="0.00,60.0 100.00,60.0"' in search  # the target, 40% of the way up
    assert "--vary unit.blue.ac=1..21 --target success=0.4 -n 20" in text


def test_solve_draws_a_metric_that_no_battle_tells(blow, tmp_path):
    page, apart = tmp_path / "page.html", {"map.grid": "A" + "." * 40 + "B", "map.ambient": "dark"}
    options = ARMOUR | {"target": {"first_detection": 3}, "battles": 1, "settings": apart}
    options["vary"] = {"unit.red.stealth": [40, 50]}
    assert tactics.solve(blow, report=page, **options).confirmed.mean is None
    assert "is out of reach of every value tried" in page.read_text(encoding="utf-8")


@pytest.mark.parametrize("stop", [50, 190])  # in the scan of 180 battles, and after it
def test_a_resumed_solve_plays_only_the_rest_to_the_same_answer(blow, tmp_path, monkeypatch, stop):
    def ctrl_c(done, _total):
        if done >= stop:
            raise KeyboardInterrupt

    def counted(reduce, job, *more):
        played.extend(job.numbers)
        return play_chunk(reduce, job, *more)

    whole = tactics.solve(blow, out=tmp_path / "whole.csv", **ARMOUR)
    played, play_chunk = [], batch.play_chunk
    monkeypatch.setattr(batch, "play_chunk", counted)
    options = ARMOUR | {"resume": tmp_path / "work", "out": tmp_path / "rows.csv"}
    with pytest.raises(KeyboardInterrupt):
        tactics.solve(blow, progress=ctrl_c, **options)
    assert not options["out"].exists()
    assert tactics.solve(blow, **options) == whole
    assert len(played) == 20 * (len(whole.trials) + 1)
    assert options["out"].read_bytes() == (tmp_path / "whole.csv").read_bytes()


def test_solve_refuses_the_folder_of_another_job_and_leaves_it_whole(blow, tmp_path, monkeypatch):
    def refused(why, **options):
        with pytest.raises(InputError, match=f"different inputs .*{why}"):
            tactics.solve(blow, **options)
        assert {file: file.read_bytes() for file in work.iterdir()} == kept

    work = tmp_path / "work"
    first = ARMOUR | {"vary": {"unit.blue.ac": [5, 15]}, "battles": 2, "resume": work}
    tactics.solve(blow, **first)
    kept = {file: file.read_bytes() for file in work.iterdir()}
    refused("--target", **first | {"target": {"success": 0.5}})
    refused("--vary", **first | {"vary": {"unit.blue.ac": [5, 16]}})
    refused("--seed", **first, seed=2)
    refused("-n", **first | {"battles": 3})
    monkeypatch.setattr(provenance, "code_version", lambda: "a later one")
    refused("version of tactics", **first)


def about(*means):
    return [Estimate(mean, mean - 0.01, mean + 0.01) for mean in means]


@pytest.mark.parametrize(
    ("curve", "target", "answers"),
    [
        (lambda x: x / 1000, 0.617, {617}),
        (lambda x: 1 - x / 1000, 0.617, {383}),
        (lambda x: 1 - abs(x - 430) / 1000, 0.98, {410, 450}),  # both ends fall short
        (lambda x: 0.5 - abs(x - 430) / 2000, 0.9, {430}),  # so does the peak
    ],
)
def test_the_search_does_not_need_a_monotone_curve(curve, target, answers):
    tried = search(1001, lambda positions: about(*map(curve, positions)), target)
    assert min(tried, key=lambda at: abs(tried[at].mean - target)) in answers
    assert len(tried) < 35


@pytest.mark.parametrize(
    ("means", "target", "answer"),
    [
        ([0.84, 0.7, 0.65, 0.75, 0.88, 0.95], 0.85, 4),  # the first three fit as 0.73
        ([0.95, 0.88, 0.75, 0.65, 0.7, 0.84], 0.85, 1),
        ([0.3, 0.52, 0.5, 0.48], 0.9, 3),  # level from the second on, so the far end
        ([0.3, 0.52, 0.5, 0.48], 0.49, 1),
        ([0.1, 0.6, 0.9, 0.2], 0.85, 2),  # it clearly turns
        ([None, 0.4, 0.6], 0.1, 1),
        ([None, None], 0.1, 0),
    ],
)
def test_a_lucky_result_far_from_the_crossing_is_not_the_answer(means, target, answer):
    def rough(mean):
        return Estimate(mean, mean and mean - 0.15, mean and mean + 0.15)

    assert nearest(dict(enumerate(map(rough, means))), target) == answer


def test_verdicts():
    (confirmed,) = about(0.3)
    assert verdict(about(0.1, 0.3), confirmed, 0.305) == "met"
    assert verdict(about(0.3, 0.7), confirmed, 0.4) == "nearest"
    assert verdict(about(0.1, 0.395), confirmed, 0.4) == "nearest"
    assert verdict(about(0.1, 0.3), confirmed, 0.4) == "out-of-reach"
    assert is_monotone(about(0.1, 0.3, 0.295, 0.5)) and not is_monotone(about(0.1, 0.5, 0.3))


@pytest.mark.parametrize(("stop", "battles"), [(20, [20]), (60, [40, 20])])
def test_ctrl_c_gives_the_values_begun_and_judges_only_those(blow, stop, battles):
    def progress(done, _total):
        if done >= stop:
            raise KeyboardInterrupt

    vary = {"unit.blue.ac": [2, 20, 5, 6]}
    with pytest.raises(Interrupted) as stopped:
        tactics.sweep(blow, vary=vary, battles=40, progress=progress, **QUICK)
    swept = stopped.value.known
    assert swept.interrupted and [cell.battles for cell in swept.results] == battles
    assert list(swept.to_frame()["unit.blue.ac"]) == [2, 20][: len(battles)]
    said = ['"Success" depends on unit.blue.ac.'] if len(battles) > 1 else []
    assert list(findings(swept))[:1] == said
