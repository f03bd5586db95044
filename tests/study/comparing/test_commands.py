import doctest
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import tactics
from tactics.rules import RULESETS

from ...formats.samples import refusal, write

CHECKOUT = Path(__file__).parents[3]
UNDER_TEST = Path(tactics.__file__).parents[1]


def python(source_root, *arguments):
    """What Python prints as JSON when it imports tactics from `source_root`."""
    command = [sys.executable, "-B", *arguments]
    done = subprocess.run(command, cwd=source_root, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def untimed(document):
    return [result | {"seconds": 0} for result in document["results"]]


def test_results_are_the_same_for_any_number_of_jobs():
    one, two = (tactics.compare("manor", battles=7, jobs=jobs) for jobs in (1, 2))
    assert one == two
    assert [(result.rules, result.battles) for result in two.results] == [(r, 7) for r in RULESETS]
    assert one.results != tactics.compare("manor", battles=7, jobs=1, seed=2).results


def test_spawned_workers_need_none_of_the_users_files(tmp_path):
    path = write(tmp_path)
    expected = tactics.compare(path, battles=20, jobs=1).to_dict()
    program = """if True:
        import json, multiprocessing, os, sys, tactics
        multiprocessing.set_start_method("spawn")
        scenario = tactics.load(sys.argv[1])
        os.remove(sys.argv[1])
        print(json.dumps(tactics.compare(scenario, battles=20, jobs=2).to_dict()))
    """
    assert untimed(python(UNDER_TEST, "-c", program, path)) == untimed(expected)


# Interpreted, a sneak is slow to study a map, so only a small one has it under every ruleset.
LURE = str(CHECKOUT / "maps" / "scenes" / "puzzles" / "lure.toml")
ALIKE = {
    "lure": (LURE, {}),
    "embassy": ("embassy", {"rules": ["miss-chance"], "battles": 1}),
    "arena": ("arena", {"rules": ["5e-2024"]}),
    "cased": ("crypt", {"rules": ["action-tags"], "settings": {"objective.knows": "patrols"}}),
    "rushed": ("embassy", {"agents": {"intruders": "rusher"}}),
    "blundered": ("warehouse", {"agents": {"intruders": "random"}}),
}


@pytest.mark.parametrize(("name", "changes"), ALIKE.values(), ids=ALIKE)
def test_results_are_the_same_compiled_and_interpreted(name, changes):
    options = {"battles": 3, "jobs": 1, "settings": {"max_rounds": 20}} | changes
    installed = tactics.compare(name, **options).to_dict()
    if installed["engine"] != "compiled" and not os.environ.get("TACTICS_REQUIRE_COMPILED"):
        pytest.skip("needs the compiled build: install it, and run pytest without python -m")
    study = f"tactics.compare({name!r}, **{options!r}).to_dict()"
    source = python(CHECKOUT, "-c", f"import json, tactics; print(json.dumps({study}))")
    assert (installed["engine"], source["engine"]) == ("compiled", "interpreted")
    assert untimed(installed) == untimed(source)


@pytest.mark.parametrize("rules", RULESETS)
def test_battle_k_in_play_is_battle_k_of_the_batch(rules):
    played = [tactics.play("manor", rules=rules, seed=5, battle=k) for k in range(4)]
    assert len({replay.turns for replay in played}) > 1
    for count in range(1, 5):
        (batch,) = tactics.run("manor", rules=rules, seed=5, battles=count, jobs=1).results
        so_far = played[:count]
        assert batch.turns == sum(replay.turns for replay in so_far)
        assert batch.metrics["rounds"].mean == sum(replay.rounds for replay in so_far) / count
        assert batch.metrics["success"].mean == sum(r.outcome == "success" for r in so_far) / count


def test_settings_reach_the_workers(tmp_path):
    study = tactics.run(write(tmp_path), battles=10, jobs=2, settings={"max_rounds": 1})
    assert study.results[0].metrics["rounds"].mean == 1


def test_progress_counts_up_to_every_battle_of_every_ruleset(tmp_path):
    calls = []
    rules = ["listen-spot", "5e-2014"]
    tactics.compare(
        write(tmp_path), battles=5, jobs=1, rules=rules, progress=lambda *c: calls.append(c)
    )
    assert calls == [(done, 10) for done in range(1, 11)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"battles": 0}, "-n: must be a whole number from 1"),
        ({"seed": 2**63}, "--seed: must be a whole number from 0"),
        ({"jobs": 0}, "--jobs: must be a whole number from 1"),
        ({"rules": "5e-2014,listen-spot"}, "--rules: takes one ruleset here"),
        ({"agents": {"rogue": "gost"}}, '--agent rogue: unknown agent "gost". Did you mean'),
    ],
)
def test_bad_arguments_are_refused(tmp_path, arguments, message):
    assert refusal(tactics.run, write(tmp_path), **arguments).startswith(message)


def test_results_make_a_data_frame(tmp_path):
    study = tactics.compare(write(tmp_path), battles=10, jobs=1, rules="miss-chance, 5e-2014")
    frame = study.to_frame()
    assert frame[["rules", "family"]].values.tolist() == [["miss-chance", "4e"], ["5e-2014", "5e"]]
    assert list(frame.success_high) == [result.metrics["success"].high for result in study.results]
    assert list(study.to_frame(units=True).unit) == ["rogue", "guard"] * 2


def test_the_readmes_python_example_runs():
    failed, tried = doctest.testfile(str(CHECKOUT / "README.md"), module_relative=False)
    assert (failed, tried > 0) == (0, True)
