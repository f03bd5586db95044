import json
import sys
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

import tactics
from tactics.cli.app import main
from tactics.formats.parsing.bundled import bundled
from tactics.formats.parsing.writing import write_files
from tactics.formats.specs.script import read_script, script_text
from tactics.formats.specs.settings import variants
from tactics.study.execution import batch
from tactics.study.execution.shared_battles import play_shared
from tactics.study.statistics.intervals import approach, difference

LANE = """\
format = 1
name = "Lane"
max_rounds = 3
[map]
grid = '''
#########
#R.....>#
#########
#A..B..C#
#########
'''
[objective]
team = "intruders"
kind = "reach"
[[unit]]
id = "rogue"
team = "intruders"
creature = "rogue"
agent = "ghost"
at = "R"
[[unit]]
id = "walker"
team = "guards"
creature = "guard"
agent = "patrol"
at = "A"
route = ["A", "B"]
[[unit]]
id = "watcher"
team = "guards"
creature = "guard"
agent = "sentry"
at = "C"
"""
QUICK = {"budget": 400, "jobs": 1}


@pytest.fixture(autouse=True)
def lane(tmp_path, monkeypatch):
    """A wall keeps the guards from the rogue, so no weight of theirs can matter."""
    monkeypatch.chdir(tmp_path)
    Path("lane.toml").write_text(LANE)


@pytest.fixture
def played(monkeypatch):
    """Stands in for battles with a known law, and lists the jobs. The rogue's chance rises from
    20% to 80% with its caution, less up to 20 points for the walker's persistence."""
    jobs = []

    def outcomes(_pool, given, _metric, _progress):
        jobs.extend(given)
        return [[int(luck(n) < chance(job.scenario)) for n in job.numbers] for job in given]

    monkeypatch.setattr(batch.Pool, "outcomes", outcomes)
    return jobs


def luck(number):
    return number * 0.6180339887498949 % 1


def position(unit, name):
    weight = next(weight for weight in unit.agent.weights if weight.name == name)
    low, high = weight.range
    return (weight.value - low) / (high - low)


def chance(scenario):
    rogue, walker, _ = scenario.units
    return 0.2 + 0.6 * position(rogue, "caution") - 0.2 * position(walker, "persistence")


def with_scripts(found):
    agents = {u: s.file for side in found.sides for s in side.scripts for u in s.units}
    return variants(tactics.load("lane.toml"), [None], agents, {})[0]


def test_it_climbs_a_known_slope_and_the_interval_holds_the_true_gain(played):
    found = tactics.tune("lane.toml", out="best.toml", budget=20_000, jobs=1)
    (side,) = found.sides
    tuned = with_scripts(found)
    assert side.improved and position(tuned.units[0], "caution") > 0.9
    assert side.gain.low < chance(tuned) - chance(tactics.load("lane.toml")) < side.gain.high


def test_the_budget_counts_every_battle_and_the_confirmation_is_fresh(played):
    found = tactics.tune(["lane.toml", "lane.toml"], budget=1000, jobs=1)
    assert sum(len(job.numbers) for job in played) == found.battles
    assert 990 < found.battles <= 1000
    *searched, a, b, c, d = played
    assert (a.numbers, c.numbers) == (b.numbers, d.numbers)
    confirming = {*a.numbers, *c.numbers}
    assert len(confirming) == found.confirmed_on
    assert not confirming & {n for job in searched for n in job.numbers}
    assert len({job.numbers for job in played[:16]}) == 1


def test_a_target_is_approached_not_passed(played):
    found = tactics.tune("lane.toml", out="a.toml", target={"success": 0.5}, budget=20_000, jobs=1)
    assert found.sides[0].improved
    assert chance(with_scripts(found)) == pytest.approx(0.5, abs=0.03)


def test_both_sides_pull_their_own_way(played):
    found = tactics.tune("lane.toml", out="duel.toml", both=True, budget=40_000, jobs=1)
    rogue, walker, _ = with_scripts(found).units
    assert position(rogue, "caution") > 0.9 and position(walker, "persistence") > 0.8
    assert all(side.improved and side.best_response.mean < 0.05 for side in found.sides)
    assert sum(len(job.numbers) for job in played) == found.battles <= 40_000
    assert Path("duel-guards-sentry.toml").exists()


def test_compare_plays_the_tuned_scripts(played, monkeypatch):
    casts = []
    monkeypatch.setattr(
        "tactics.study.comparing.batches.play_shared",
        lambda *a, **k: casts.extend(a[1]) or play_shared(*a, **k),
    )
    rules = ["5e-2014", "listen-spot"]
    study = tactics.compare("lane.toml", rules=rules, tuned=True, budget=8000, battles=2, jobs=1)
    assert [each["rules"] for each in study.to_dict()["tunings"]] == [[name] for name in rules]
    assert [cast.rules.name for cast in casts] == rules
    assert all(position(cast.units[0], "caution") > 0.6 for cast in casts)


def test_no_gain_is_said_and_each_script_is_written_unchanged(monkeypatch, capsys):
    line = "tactics tune lane.toml --team Guards --out watch.toml --budget 200 --jobs 1"
    monkeypatch.setattr(sys, "argv", line.split())
    with pytest.raises(SystemExit, match="0"):
        main()
    output = capsys.readouterr().out
    assert "No real gain for guards" in output and "--agent watcher=watch-sentry.toml" in output
    for name in ("patrol", "sentry"):
        assert read_script(Path(f"watch-{name}.toml")) == read_script(bundled("agent")[name])


def test_real_battles_give_the_same_result_for_any_number_of_workers():
    options = {"budget": 200, "settings": {"max_rounds": 80}, "target": {"undetected": 0.5}}
    for jobs in (1, 2):
        tactics.tune("manor", jobs=jobs, resume=f"jobs-{jobs}", **options)
    alone, pooled = (Path(f"jobs-{jobs}/tuning.jsonl").read_text() for jobs in (1, 2))
    assert alone == pooled
    assert set("".join(json.loads(alone.splitlines()[-1])["outcomes"])) == {"0", "1"}


def test_resuming_plays_only_what_is_left_and_changes_nothing(played):
    whole = tactics.tune("lane.toml", budget=3000, jobs=1)
    played.clear()

    def interrupt(done, total):
        if done > total / 3:
            raise KeyboardInterrupt

    Path("best.toml").write_text("mine")
    with pytest.raises(KeyboardInterrupt):
        tactics.tune(
            "lane.toml", out="best.toml", budget=3000, jobs=1, resume="work", progress=interrupt
        )
    assert Path("best.toml").read_text() == "mine"
    with Path("work/tuning.jsonl").open("a") as journal:
        journal.write('{"key": "cut sho')
    for _ in range(2):
        assert tactics.tune("lane.toml", budget=3000, jobs=1, resume="work") == whole
        assert sum(len(job.numbers) for job in played) == whole.battles


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 2}, "different inputs .--seed"),
        ({"rules": "listen-spot"}, "different inputs .scenarios"),
        ({"settings": {"unit.rogue.stealth": 1}}, "different inputs .scenarios"),
        ({"team": "guards"}, "different inputs .--team"),
        ({"team": "gaurds"}, 'Did you mean "guards"'),
        ({"budget": 10}, "--budget: must be"),
        ({"target": {"success": 50}}, "from 0 to 1"),
        ({"target": {"rounds": 1}}, "unknown metric"),
        ({"target": {"success": 0.5}, "both": True}, "cannot go with"),
        ({"agents": {"rogue": "random"}}, "nothing to tune"),
        ({"out": "absent/best.toml"}, "cannot be written"),
        ({"out": "lane.toml"}, "the scenario itself"),
        ({"out": "work"}, "is not a file"),
        ({"resume": "lane.toml"}, "cannot be used"),
    ],
)
def test_bad_input_is_refused_before_any_battle(played, change, cause):
    options = QUICK | {"resume": "work"}
    tactics.tune("lane.toml", **options)
    played.clear()
    with pytest.raises(tactics.InputError, match=cause):
        tactics.tune("lane.toml", **options | change)
    assert not played


@pytest.mark.parametrize("name", bundled("agent"))
def test_a_written_script_reads_back_the_same(name):
    script = replace(read_script(bundled("agent")[name]), description='"\\\n\x7f\U0001f5e1')
    write_files({Path("copy.toml"): script_text(script, ["A comment"])})
    assert read_script(Path("copy.toml")) == script


def test_one_failed_write_replaces_nothing():
    with pytest.raises(tactics.InputError):
        write_files({Path("lane.toml"): "new", Path("absent/other.toml"): "new"})
    assert [path.read_text() for path in Path().iterdir()] == [LANE]


@pytest.mark.parametrize("target", [None, 0.3, 0.44, 0.5, 0.9])
def test_paired_intervals_hold_the_truth(target):
    """Shares of 40% and 50%, with most of their luck in common."""
    dice = np.random.default_rng(1)
    truth = 0.1 if target is None else abs(0.4 - target) - abs(0.5 - target)
    held = 0
    for _ in range(1000):
        kinds = dice.choice(4, 200, p=[0.45, 0.05, 0.15, 0.35])
        pair = (kinds % 2).tolist(), (kinds // 2).tolist()
        gain = difference(*pair) if target is None else approach(*pair, target)
        held += gain.low <= truth <= gain.high
    assert 930 <= held <= (970 if target is None else 1000)
