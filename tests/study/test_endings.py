"""How battles end for the team, from hand-built cases that can each end in only one way."""

import csv
import html
import json
import re
import shutil
from pathlib import Path

import pytest

import tactics
from tactics.engine.model.tally import DEFEAT, SUCCESS, Tally
from tactics.report import endings
from tactics.report.narration.recording import record
from tactics.report.terminal import conditions, console, results, sweeps
from tactics.study.execution.losses import costly_successes
from tactics.study.statistics.metrics import Totals

pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")

# The rogue has a passage to itself. The porter needs eight rounds or more to cross a lit hall, in
# sight of an archer who misses only on a 1, and whose every hit drops it.
HALLS = """
name = "Halls"
max_rounds = 30
[map]
ambient = "bright"
grid = '''
####################
#R>#################
####################
#A.................#
#.P...............>#
####################
'''
[objective]
team = "party"
kind = "reach"
[[unit]]
id = "rogue"
team = "party"
creature = "rogue"
agent = "rusher"
at = "R"
conditions = ["silenced"]
[[unit]]
id = "porter"
team = "party"
creature = "guard"
agent = "rusher"
at = "P"
speed = 5
hp = 1
attacks = []
[[unit]]
id = "archer"
team = "guards"
creature = "guard"
agent = "sentry"
at = "A"
attacks = [{ name = "bow", to_hit = 20, damage = 5, range = [120, 120] }]
"""
CASES = {
    "out_unseen": {"unit.porter.absent": True},
    "out_standing": {"unit.porter.hp": 500},
    "out_with_losses": {},
    "driven_off": {"objective.escape": ["porter"]},
    "all_down": {"unit.rogue.absent": True},
    "timeout": {"unit.porter.hp": 500, "max_rounds": 2},
}
SMALL = {"battles": 4, "jobs": 1}
TWO = ["5e-2014", "5e-2024"]
# The porter drops the archer at its first or second shot, long before its hit points run out.
DUEL = {
    "unit.porter.hp": 500,
    "unit.porter.agent": "skirmisher",
    "unit.porter.attacks": [{"name": "sling", "to_hit": 20, "damage": 50, "range": [120, 120]}],
}


@pytest.fixture(autouse=True)
def halls(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    Path("halls.toml").write_text(HALLS)


@pytest.fixture
def printed(capsys):
    def lines(output):
        console.show(output)
        return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]

    return lines


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("ending", CASES)
def test_a_battle_counts_toward_its_own_ending_alone(ending):
    study = tactics.run("halls.toml", settings=CASES[ending], out="rows.csv", **SMALL)
    (result,) = study.to_dict()["results"]
    expected = {name: int(name == ending) for name in CASES}
    assert {name: result["metrics"][name]["mean"] for name in CASES} == expected
    assert result["metrics"]["success"]["mean"] == ending.startswith("out_")
    assert ("costly_successes" in result) == (ending == "out_with_losses")
    # Wilson's lower end for n of n is n / (n + z²).
    assert result["metrics"][ending]["low"] == pytest.approx(4 / (4 + 1.96**2), abs=1e-4)
    assert [row["ending"] for row in rows("rows.csv")] == [ending] * 4
    assert {name: int(rows("rows.csv")[0][name]) for name in CASES} == expected


def test_the_older_columns_keep_their_places():
    tactics.run("halls.toml", out="rows.csv", **SMALL)
    columns = list(rows("rows.csv")[0])
    assert columns[columns.index("alarm") + 1] == "turns"
    assert columns[-8:] == ["replay", "format", "ending", *list(CASES)[:5]]


def test_parquet_has_the_ending_as_text():
    parquet = pytest.importorskip("pyarrow.parquet")
    tactics.run("halls.toml", out="rows.parquet", **SMALL)
    table = parquet.read_table("rows.parquet").to_pydict()
    assert (table["ending"], table["out_with_losses"]) == (["out_with_losses"] * 4, [1] * 4)


def test_a_resumed_run_recalls_the_endings(monkeypatch):
    tactics.run("halls.toml", resume="work", **SMALL)
    monkeypatch.delattr("tactics.study.execution.chunks.Battle")  # so none can be played again
    (result,) = tactics.run("halls.toml", resume="work", **SMALL).results
    assert result.metrics["out_with_losses"].mean == 1


def test_a_baseline_without_the_endings_is_judged_on_all_that_it_has():
    shutil.copytree(Path(__file__).parent / "format-1", "old")
    (saved,) = json.loads(Path("old/run.json").read_text())["results"]
    study = tactics.run("old/duel.toml", baseline="old/run.json", **SMALL)
    assert [change.key for change in study.baseline.changes] == list(saved["metrics"])


def test_a_baseline_notices_losses_that_success_hides():
    safe = tactics.run("halls.toml", settings=CASES["out_standing"], battles=20, jobs=1)
    Path("safe.json").write_text(json.dumps(safe.to_dict()))
    changes = tactics.run("halls.toml", baseline="safe.json", battles=20, jobs=1).baseline.changes
    real = {change.key for change in changes if change.real}
    assert real & {"success", *CASES} == {"out_standing", "out_with_losses"}


@pytest.mark.parametrize(
    ("costly", "free", "lost", "share"),
    [(2, 1, 9, 2 / 3), (2, 2, 0, None), (1, 0, 0, 1), (0, 0, 3, None)],
)
def test_the_warning_needs_more_than_half_of_the_successes(costly, free, lost, share):
    tallies = []
    for outcome, fallen, count in ((SUCCESS, 1, costly), (SUCCESS, 0, free), (DEFEAT, 1, lost)):
        tally = Tally(1)
        tally.note_outcome(outcome, fallen, 1)
        tallies += [tally] * count
    found = costly_successes(Totals.of(tallies, 0))
    assert (found and found.mean) == share


def test_run_sets_the_endings_under_their_outcomes_and_warns(printed):
    lines = printed(results.batch(tactics.run("halls.toml", **SMALL)))
    start = lines.index("Success 100% 51.0-100%")
    assert lines[start + 1 : start + 7] == [
        "Out unseen 0.0% 0.0-49.0%",
        "Out with everyone standing 0.0% 0.0-49.0%",
        "Out with someone down 100% 51.0-100%",
        "Defeat 0.0% 0.0-49.0%",
        "Driven off 0.0% 0.0-49.0%",
        "All down 0.0% 0.0-49.0%",
    ]
    assert "Most successes leave someone down: 4 of 4." in lines


def test_nobody_goes_out_of_a_fight_and_no_loss_brings_no_warning(printed):
    study = tactics.run("halls.toml", settings=DUEL | {"objective.kind": "fight"}, **SMALL)
    lines = printed(results.batch(study))
    assert "Won with everyone standing 100% 51.0-100%" in lines
    assert not [line for line in lines if line.startswith(("Out with", "Out un", "Most"))]


def test_compare_has_one_table_of_endings_and_one_warning(printed):
    lines = printed(results.comparison(tactics.compare("halls.toml", rules=TWO, **SMALL)))
    assert "5e-2024 0.0% 0.0% 100% 0.0% 0.0%" in lines
    assert "Each of these has a 95% interval within ±49.0 points." in lines
    assert "down: 4 of 4 under 5e-2014 and 4 of 4 under 5e-2024." in " ".join(lines)


def test_a_comparison_of_maps_says_where_the_losses_are(printed):
    Path("safe.toml").write_text(HALLS.replace("Halls", "Safe").replace("hp = 1", "hp = 500"))
    compared = tactics.compare(["safe.toml", "halls.toml"], rules=TWO, **SMALL)
    said = " ".join(printed(conditions.tables(compared)))
    assert "down: 4 of 4 under 5e-2014 on Halls and 4 of 4 under 5e-2024 on Halls." in said


def test_a_sweep_can_judge_an_ending(printed):
    vary = {"unit.porter.hp": [500, 1]}
    swept = tactics.sweep("halls.toml", vary=vary, metric="out_with_losses", battles=12, jobs=1)
    assert swept.results[1].effect.mean == 1
    said = " ".join(printed(sweeps.tables(swept)))
    assert '"Out with someone down" depends on unit.porter.hp.' in said
    assert "Most successes leave someone down: 12 of 12 with unit.porter.hp=1." in said


def test_a_long_warning_is_cut_short():
    (result,) = tactics.run("halls.toml", **SMALL).results
    (said,) = endings.warning([(f"with {n}", result) for n in range(6)])
    assert said.endswith("4 of 4 with 3 and over half in 2 more batches.")


def test_solve_can_aim_at_an_ending():
    vary = {"unit.porter.hp": [1, 500]}
    assert tactics.solve("halls.toml", vary=vary, target={"out_standing": 1}, **SMALL).value == 500


@pytest.mark.parametrize(("metric", "passed"), [("out_with_losses", True), ("all_down", False)])
def test_a_scene_can_expect_an_ending(metric, passed):
    Path("scene.toml").write_text(f"{HALLS}[batch]\nbattles = 4\n[expect]\nmetrics.{metric} = 1\n")
    assert tactics.check("scene.toml").passed == passed


@pytest.mark.parametrize(
    ("settings", "ending", "line"),
    [
        ({}, "out_with_losses", r"Success in round \d+: out with someone down\."),
        (CASES["all_down"], "all_down", r"Defeat in round \d+: all down\."),
        (CASES["timeout"], "timeout", r"Timeout in round 2\."),
        (
            DUEL | {"objective.kind": "fight"},
            "out_standing",
            r"Success in round \d+: won with everyone standing\.",
        ),
    ],
)
def test_the_last_line_of_a_battle_gives_its_ending(settings, ending, line):
    replay = tactics.play("halls.toml", settings=settings)
    assert replay.ending == ending
    assert re.fullmatch(line, replay.events[-1].text)


def test_so_does_the_last_frame_of_a_replay_for_every_creature():
    last = record(tactics.load("halls.toml"), 1, 0)["frames"][-1]
    assert last["text"].endswith(": out with someone down.")
    assert last["known"] == [0, 1, 2]


def test_a_report_warns_and_draws_one_bar_for_each_ruleset():
    tactics.compare("halls.toml", rules=TWO, report="page.html", **SMALL)
    page = html.unescape(Path("page.html").read_text(encoding="utf-8"))
    assert "Most successes leave someone down: 4 of 4 under 5e-2014" in page
    drawn = re.findall(r'<span class="(\w+)" style="width: ([\d.]+)%"', page)
    assert drawn == [("out_with_losses", "100.0")] * 2
