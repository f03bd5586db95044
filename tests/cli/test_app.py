import inspect
import json
import subprocess
import sys
from pathlib import Path

import pytest

import tactics
from tactics.rules import RULESETS

from ..formats.samples import CELLAR, edited, write


def test_run_prints_json_alone(command):
    status, output, _ = command("run cellar.toml -n 12 --seed 4 --jobs 1 --json")
    document = json.loads(output)
    (result,) = document["results"]
    assert (status, document["format"], document["scenario"], document["seed"]) == (
        0,
        1,
        "Cellar",
        4,
    )
    assert (result["rules"], result["family"], result["battles"]) == ("5e-2014", "5e", 12)
    outcomes = [result["metrics"][name] for name in ("success", "defeat", "timeout")]
    assert sum(outcome["mean"] for outcome in outcomes) == pytest.approx(1)
    assert all(outcome["low"] <= outcome["mean"] <= outcome["high"] for outcome in outcomes)
    assert list(result["units"]) == ["rogue", "guard"]


def test_options_reach_the_python_functions(command):
    options = "--rules adventure-song --agent rogue=assassin --set rules.spot_dc=10"
    _, output, _ = command(f"play cellar.toml --seed 3 --battle 2 --json {options}")
    same = {"rules": "adventure-song", "agents": {"rogue": "assassin"}, "seed": 3, "battle": 2}
    replay = tactics.play("cellar.toml", settings={"rules.spot_dc": 10}, **same)
    assert json.loads(output) == replay.to_dict()


@pytest.mark.parametrize(
    "line",
    [
        "run a",
        "compare a",
        "sweep a",
        "solve a --vary k=1..2 --target success=1",
        "tune a --out b",
        "tournament a",
    ],
)
def test_a_command_passes_every_argument_of_its_function_and_no_other(command, monkeypatch, line):
    name, passed = line.split()[0], {}
    wanted = set(inspect.signature(getattr(tactics, name)).parameters)

    def record(**arguments):
        passed.update(arguments)
        raise SystemExit

    monkeypatch.setitem(vars(tactics), name, record)
    command(line)
    assert set(passed) == wanted


def test_compare_shows_every_ruleset_unless_some_are_chosen(command):
    _, output, _ = command("compare cellar.toml -n 4 -j 1")
    assert all(name in output for name in RULESETS)
    _, output, _ = command("compare cellar.toml -n 4 -j 1 --json --rules listen-spot,5e-2014")
    assert [result["rules"] for result in json.loads(output)["results"]] == [
        "listen-spot",
        "5e-2014",
    ]


def test_play_tells_rounds_turns_and_the_end(command):
    lines = command("play cellar.toml --full")[1].splitlines()
    assert lines[0] == "Cellar: battle 0 under 5e-2014 (5e family), seed 1"
    assert lines[lines.index("Round 1") + 1] in ("  Rogue", "  Guard")
    assert lines[-1].startswith(("Success in round", "Defeat in round", "Timeout in round"))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("list", ["manor", "listen-spot", "ghost", "mastiff"]),
        ("list weights", ["search_every"]),
        ("rules", list(RULESETS)),
        ("rules adventure-song", ["spot_dc = 15  (our reading; rivals: 10, 20)"]),
        ("rules action-tags", ["hide_dc = 15  (the author's word)"]),
    ],
)
def test_listings(command, line, expected):
    status, output, _ = command(line)
    assert status == 0
    assert [words for words in expected if words not in output] == []
    assert json.loads(command(f"{line} --json")[1])["format"] == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run bad.toml --json", 'tactics: bad.toml: unit "rogue", at: [0, 0] is in a wall\n'),
        ("run cellar.toml --set max_rounds", "--set: takes KEY=VALUE"),
        ("tune cellar.toml --out x.toml --target 0.5", "--target: takes METRIC=VALUE"),
        ("sweep cellar.toml --vary max_rounds=1 --vary max_rounds=2", "is given twice"),
        ("run", "Missing argument"),
        ("run cellar.toml -n many", "Invalid value for '-n'"),
        ("compare cellar.toml --set rules.spot=1", 'Did you mean "spot_dc"?'),
        ("play cellar.toml --battle -1", "--battle: must be a whole number from 0"),
        ("rules listen-sopt", 'Did you mean "listen-spot"?'),
    ],
)
def test_bad_input_ends_with_status_2_and_a_message(command, tmp_path, line, message):
    write(tmp_path, edited(CELLAR, ('at = "R"', "at = [0, 0]")), "bad.toml")
    status, output, errors = command(line)
    assert (status, output) == (2, "")
    assert message in errors


def test_help_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tactics", "--help"],
        cwd=Path(tactics.__file__).parents[1],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "compare" in done.stdout
    assert imported & {"typer", "numpy", "shapely", "networkx", "tactics.engine"} == {"typer"}


@pytest.mark.parametrize("start", ["spawn", None])
def test_a_warning_is_printed_once_however_many_workers_play(tmp_path, start):
    path = write(tmp_path, edited(CELLAR, ("#>R....*", "#>R.%..*")))
    program = f"""if True:
        import multiprocessing, tactics.cli.app
        multiprocessing.set_start_method({start!r})
        tactics.cli.app.main()
    """
    done = subprocess.run(
        [sys.executable, "-c", program, "compare", path, "-n", "2", "--jobs", "2", "--json"],
        cwd=Path(tactics.__file__).parents[1],
        capture_output=True,
        text=True,
        check=True,
    )
    assert len(json.loads(done.stdout)["results"]) == len(RULESETS)
    (warning,) = [line for line in done.stderr.splitlines() if "reached" in line]
    assert warning.startswith(f"tactics: warning: {path}: objective, loot: [5, 3] cannot be")


def test_version_names_the_engine_that_plays(command):
    status, output, _ = command("--version")
    engine = json.loads(command("run cellar.toml -n 1 -j 1 --json")[1])["engine"]
    assert status == 0 and output.startswith("tactics ") and output.endswith(f", {engine}\n")
