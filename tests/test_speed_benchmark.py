"""The logic of benchmarks/speed. Nothing here depends on how long anything takes."""

import json
import subprocess
import sys
import warnings
from importlib import import_module
from inspect import isfunction
from pathlib import Path

import pytest

import tactics

ROOT = Path(__file__).parents[1]
SPEED = ROOT / "benchmarks" / "speed"

pytestmark = pytest.mark.filterwarnings("error::tactics.InputWarning")


@pytest.fixture(autouse=True)
def _benchmarks_on_the_path(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, str(ROOT)])


def module(name):
    return import_module(f"benchmarks.speed.{name}")


@pytest.fixture
def speed(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["speed", *map(str, arguments)])
        module("main").main()
        return capsys.readouterr().out

    return run


def test_missing_peers_are_skipped_with_how_to_get_them(speed, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "tcod", None)
    printed = speed("fight", "sight", "--peer-python", tmp_path / "python")
    fight, sight = [line for line in printed.splitlines() if "Skipped" in line]
    assert "pip install dnd5e-engine" in fight
    assert 'pip install ".[bench]"' in sight


def test_a_python_without_the_peer_or_the_release_is_skipped(speed, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    (python,) = [*tmp_path.glob("bin/python"), *tmp_path.glob("Scripts/python.exe")]
    printed = speed("fight", "cold", "--peer-python", python, "--released-python", python)
    assert printed.count("Skipped") == 2 and "--released-python must name" in printed


@pytest.mark.parametrize("arguments", [["haste"], ["--size", "0"], ["--size", "nan"]])
def test_bad_arguments_are_refused(speed, arguments):
    with pytest.raises(SystemExit, match="2"):
        speed(*arguments)


@pytest.mark.parametrize(
    ("value", "target", "verdict"),
    [
        (10, {"least": 10}, "at least 10: met"),
        (9.9, {"least": 10}, "at least 10: MISSED"),
        (1.3, {"most": 1.3}, "at most 1.3: met"),
        (1.4, {"most": 1.3}, "at most 1.3: MISSED"),
        (1, {}, ""),
    ],
)
def test_a_figure_is_judged_by_its_target(value, target, verdict):
    assert module("figures").Figure("", value, "x", **target).verdict() == verdict


def test_the_ratio_is_the_median_of_the_pairs():
    ours, theirs = {1: 20, 2: 90, 3: 40}, {1: 10, 2: 30, 3: 5}
    assert module("timing").side_by_side(ours.get, theirs.get) == (3, "40 against 10")


@pytest.mark.skipif(sys.platform == "win32", reason="needs the resource module")
def test_the_stopwatch_gives_the_commands_own_memory():
    def peak(megabytes):
        command = [sys.executable, "-c", f"print(len(b'x' * ({megabytes} << 20)) >> 20)"]
        printed = subprocess.check_output([sys.executable, SPEED / "stopwatch.py", *command])
        *_, measured, output = json.loads(printed)
        assert int(output) == megabytes
        return measured

    _ballast = b"x" * (100 << 20)
    assert peak(0) < 100 < peak(100) < 200


def test_the_checkout_does_not_hide_an_installed_build(monkeypatch):
    build = Path(tactics.__file__).parent
    monkeypatch.setenv("PYTHONPATH", str(build.parent))
    command = [sys.executable, "-m", "benchmarks.speed", "subclass", "--size", "0.001"]
    printed = subprocess.check_output(command, cwd=ROOT, text=True)
    assert printed.splitlines()[0].endswith(f" engine in {build}")
    assert printed.count("turns per CPU second") == 3


def test_everyone_in_the_fight_attacks():
    (result,) = tactics.run(SPEED / "fight-12x12.toml", battles=30, jobs=1).results
    assert result.metrics["timeout"].mean == 0
    assert [unit["attacks_made"].mean > 1 for unit in result.units.values()] == [True] * 4


def test_the_bystander_changes_no_battle():
    part = module("subclass")
    plain, watched = (
        tactics.run(part.SMALL, rules=rules, battles=3, jobs=1).results[0]
        for rules in ("5e-2014", part.with_part(part.Bystander))
    )
    assert plain.metrics == watched.metrics


def test_every_hook_of_the_timed_parts_is_called():
    subclass, uncalled = module("subclass"), set()

    def noting(hook):
        uncalled.add(hook)
        return lambda *arguments: uncalled.discard(hook) or hook(*arguments)

    for part in subclass.PARTS.values():
        hooks = {name: noting(hook) for name, hook in vars(part).items() if isfunction(hook)}
        assert hooks
        rules = subclass.with_part(type(part.__name__, (part,), hooks))
        tactics.run(subclass.SMALL, rules=rules, battles=3, jobs=1)
    assert not uncalled


@pytest.mark.parametrize(
    ("builder", "size", "units", "rounds"),
    [
        ("torch_bearers", 6, 6, 5),
        ("patrols", 1, 2, 20),
        ("long_routes", 2, 6, 1),
        ("stalemate", 30, 5, 30),
    ],
)
def test_a_cliffs_battle_lasts_all_its_rounds(tmp_path, builder, size, units, rounds):
    file = tmp_path / "cliff.toml"
    file.write_text(getattr(module("cliff_scenarios"), builder)(size), encoding="utf-8")
    with warnings.catch_warnings(action="ignore", category=tactics.InputWarning):
        (result,) = tactics.run(file, battles=1, jobs=1).results
    assert (len(result.units), result.metrics["rounds"].mean) == (units, rounds)


def test_a_call_that_outlasts_our_patience_misses_its_target():
    seconds = module("timing").cold_call("run", "manor", patience=0, jobs=1)
    assert module("figures").Figure("", seconds, "x", most=15).verdict().endswith("MISSED")


def test_the_fortress_loads_and_plays(tmp_path):
    file = tmp_path / "fortress.toml"
    file.write_text(module("fortress").fortress(), encoding="utf-8")
    scenario = tactics.load(file)
    assert list(map(len, scenario.map.grid)) == [300] * 300
    with pytest.warns(tactics.InputWarning, match="max_rounds: is too few"):
        (result,) = tactics.run(scenario, battles=1, jobs=1, settings={"max_rounds": 2}).results
    assert result.turns == 2 * 21
