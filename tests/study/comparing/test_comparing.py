import json
import sys
from pathlib import Path

import pytest

import tactics
from tactics.cli.app import main
from tactics.report.terminal.differences import verdict
from tactics.study.execution import shared_battles
from tactics.study.execution.batch import Interrupted
from tactics.study.statistics import metrics
from tactics.study.statistics.intervals import Estimate, difference, margin

DUEL = """
format = 1
name = "Duel"
max_rounds = 6
[map]
ambient = "dim"
grid = '''
#######
#R.%.A#
#######
'''
[objective]
team = "intruders"
kind = "fight"
[[unit]]
id = "rogue"
team = "intruders"
creature = "rogue"
agent = "assassin"
at = "R"
hp = 6
[[unit]]
id = "guard"
team = "guards"
creature = "guard"
agent = "sentry"
at = "A"
"""
RULES = ["5e-2014", "listen-spot"]


@pytest.fixture(autouse=True)
def duel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("duel.toml").write_text(DUEL)


@pytest.fixture
def command(monkeypatch, capsys):
    def call(line):
        monkeypatch.setattr(sys, "argv", ["tactics", *line.split()])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        return ended.value.code, printed.out + (printed.err if ended.value.code == 2 else "")

    return call


def wins(rules, **options):
    replays = (tactics.play("duel.toml", battle=k, rules=rules, **options) for k in range(40))
    return [int(replay.outcome == "success") for replay in replays]


def test_differences_are_those_of_the_battles_played_one_by_one(monkeypatch):
    monkeypatch.setattr(shared_battles, "MARKED_BATTLES", 17)  # so that stretches are joined
    study = tactics.compare("duel.toml", rules=RULES, battles=40, control="rusher", jobs=2)
    own = [wins(rules) for rules in RULES]
    rushed = [wins(rules, agents={"rogue": "rusher"}) for rules in RULES]
    assert own[0] != own[1] != rushed[1]
    first, second = study.results
    assert "differences" not in study.to_dict()["results"][0]
    assert second.differences["success"] == difference(*own)
    assert first.control.gains["success"] == difference(rushed[0], own[0])
    extra = sum(own[1]) - sum(rushed[1]) - sum(own[0]) + sum(rushed[0])
    assert second.control.differences["success"].mean == pytest.approx(extra / 40)


def test_long_totals_keep_nothing_for_each_battle():
    half = metrics.Totals(metrics.MARKED_BATTLES // 2, 0, 0.0, (), (1,))
    assert (half + half).marks and not (half + half + half).marks


def test_precision_stops_at_one_place_for_any_workers():
    (one,), (two,) = (tactics.run("duel.toml", precision=0.015, jobs=n).results for n in (1, 2))
    assert one == two and one.battles > 300
    assert 0.012 < margin(one.metrics["success"]) <= 0.015
    assert tactics.run("duel.toml", battles=one.battles, jobs=1).results == [one]


@pytest.mark.parametrize("options", ["--precision 0", "--precision nan", "--precision 0.1 -n 5"])
def test_a_bad_precision_is_refused(command, options):
    status, said = command(f"run duel.toml {options}")
    assert status == 2 and "--precision" in said


def test_verdicts():
    assert verdict(Estimate(0.01, -0.004, 0.0231)) == "equal within ±2.4 points"
    assert verdict(Estimate(0.02, 0.001, 0.04)) == "higher"
    assert verdict(Estimate(-0.02, -0.04, -0.001)) == "lower"


def test_a_ruleset_equals_its_copy_in_the_terminal_and_the_report(command):
    Path("copy.toml").write_text('format = 1\nname = "copy"\nextends = "5e-2014"\n')
    _, said = command("compare duel.toml --rules 5e-2014,copy.toml -n 98 -j 1 --report page.html")
    # No pair differs, which leaves 1.96 / (98 + 2).
    assert "equal within ±2.0 points" in said
    page = Path("page.html").read_text(encoding="utf-8")
    assert "a gap could be up to 2.0 points" in page and "--out" not in page


def test_ctrl_c_gives_the_battles_finished():
    def stop(done, _total):
        if done > 50:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        tactics.compare("duel.toml", rules=RULES, battles=40, jobs=1, progress=stop)
    first, second = stopped.value.known.results
    assert stopped.value.known.interrupted and first.battles == 40 > second.battles
    whole = tactics.compare("duel.toml", rules=RULES, battles=second.battles, jobs=1)
    assert second == whole.results[1]


def test_run_fails_on_a_real_change_alone(command):
    line = "run duel.toml -n 100 -j 1"
    saved = command(f"{line} --json")[1]
    Path("saved.json").write_bytes(saved.replace("\n", "\r\n").encode("utf-8-sig"))
    assert command(f"{line} --baseline saved.json --seed 2")[0] == 0
    status, said = command(f"{line} --baseline saved.json --set unit.guard.hp=200")
    assert status == 1 and "success: was" in said


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("", "is empty"),
        ('{"format": 2}', "newer"),
        ('{"format": 1, "scenes": []}', "is not what"),
        ('{"format": 1, "scenario": "Manor", "results": []}', "holds results of"),
        ('{"format": 1, "scenario": "Duel", "results": []}', "one batch"),
    ],
)
def test_a_bad_baseline_is_refused(command, saved, cause):
    Path("saved.json").write_text(saved)
    status, said = command("run duel.toml --baseline saved.json")
    assert status == 2 and "saved.json" in said and cause in said


def test_a_scene_fails_on_a_change_that_its_range_allows(command):
    scene = DUEL + '[[step]]\nunit = "guard"\ndo = "move"\nto = [2, 1]\n'
    scene += '[[step]]\nunit = "guard"\ndo = "attack"\ntarget = "rogue"\n'
    scene += "[expect]\nhurt.rogue = [0, 1]\n"
    Path("scene.toml").write_text(scene)
    Path("saved.json").write_text(command("test scene.toml --json")[1])
    assert command("test ./scene.toml --baseline saved.json")[0] == 0
    Path("scene.toml").write_text(scene.replace("hp = 6", "hp = 6\nac = 19"))
    assert command("test scene.toml")[0] == 0
    status, said = command("test scene.toml --baseline saved.json --json")
    (change,) = json.loads(said)["baseline"]["changes"]
    assert status == 1 and change["key"] == "scene.toml: hurt.rogue" and change["real"]
    Path("other.toml").write_text(scene)
    assert command("test other.toml --baseline saved.json")[0] == 2
