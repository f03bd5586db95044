"""The bundled scenes, and the runner and pytest plugin that check them."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import tactics
from tactics.cli.app import main
from tactics.engine.battle import Battle
from tactics.engine.dice.rolling import Dice
from tactics.engine.steps import play_step
from tactics.formats.building.stage import Stage
from tactics.formats.parsing.bundled import bundled
from tactics.study.arguments import loaded
from tactics.study.exact import outcomes
from tactics.study.exact.facts import KINDS
from tactics.study.exact.fingerprint import fingerprint

CHECKOUT = Path(__file__).parents[1]
FOLDER = CHECKOUT / "maps" / "scenes"
SCENES = [path for path in sorted(FOLDER.rglob("*.toml")) if b"\nextends" not in path.read_bytes()]
MANUAL = (CHECKOUT / "docs" / "scenes.md").read_text(encoding="utf-8")
SEARCH = re.search(r"(?s)```toml\n(.*?)```", MANUAL)[1]
# The rogue needs 10 or more, and a total of t then survives t of the guard's 20 faces.
STAYS_HIDDEN = sum(range(10, 21)) / 400
RANGE = "hidden.rogue = [0.4, 0.45]"


@pytest.fixture
def write(tmp_path):
    def edited(*changes, name="search.toml", text=SEARCH):
        for old, new in changes:
            assert old in text
            text = text.replace(old, new, 1)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return edited


@pytest.fixture
def command(monkeypatch, capsys):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["tactics", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("path", SCENES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_bundled_scene_passes_exactly(path):
    (scene,) = tactics.check(path).scenes
    assert [check for check in scene.checks if not check.passed] == []
    assert scene.exact


@pytest.mark.parametrize("rules", ["5e-2014", "5e-2024"])
def test_every_bundled_spell_is_cast_in_a_scene(rules):
    cast = set()
    for path in SCENES:
        scene = tomllib.loads(path.read_text(encoding="utf-8"))
        if scene.get("rules") == rules and scene.get("expect", {}).get("refused", 0) == 0:
            casts = scene.get("step", [])
            casts += [each for unit in scene["unit"] for each in unit.get("active_spells", [])]
            cast |= {each if isinstance(each, str) else each.get("spell") for each in casts}
    assert len(bundled("spell")) >= 18
    assert set(bundled("spell")) - cast == set()


@pytest.mark.parametrize("folder", ["spells", "bodies"])
def test_a_fork_after_any_step_carries_all_of_the_state(folder):
    paths = [path for path in SCENES if path.parent.name == folder]
    assert paths
    for path in paths:
        stage = Stage(loaded(path))
        battle = Battle(stage.encounter, dice=Dice(1, 0, stage.encounter.lucks))
        battle.begin_scene()
        for step in stage.steps:
            twin = battle.fork()
            assert play_step(twin, step) == play_step(battle, step), path.name
            assert fingerprint(twin) == fingerprint(battle) == fingerprint(battle.fork()), path.name


def test_scenes_are_not_listed_as_scenarios():
    listed = {entry["name"] for entry in tactics.catalogue("scenarios")["scenarios"]}
    assert SCENES and not listed & {path.stem for path in SCENES}


def test_the_manual_has_every_kind_of_fact():
    assert [
        name for name, kind in KINDS.items() if ".".join([name, *kind.keys]) not in MANUAL
    ] == []


def test_odds_prints_the_json_of_the_manual(command, write):
    status, output, _ = command("odds", write(), "--json")
    found = json.loads(output)
    shown = json.loads(re.sub("//.*", "", re.search(r"(?s)```jsonc\n(.*?)```", MANUAL)[1]))
    assert (status, list(found)) == (0, list(shown))
    assert found["hidden"]["rogue"] == pytest.approx(STAYS_HIDDEN)
    for key, value in shown.items():
        assert (
            value.items() <= found[key].items() if isinstance(value, dict) else value == found[key]
        )


def test_odds_takes_other_rules_and_settings(command, write):
    path = write(('do = "search"', 'do = "wait"'))
    changes = ["--rules", "action-tags", "--set", "unit.rogue.stealth=2"]
    status, output, _ = command("odds", path, *changes)
    assert status == 0 and "Exact" in output
    assert re.search(r"Hidden +rogue +40.00%", output)  # 13 or more, against DC 15


def test_odds_with_no_scene_is_the_table(command):
    line = ["odds", "--stealth", 3, "--perception", -1, "--rules", "action-tags", "--json"]
    status, output, _ = command(*line)
    assert (status, json.loads(output)) == (
        0,
        tactics.odds_table(3, -1, rules="action-tags").to_dict(),
    )
    assert command(*line, "scene.toml")[0] == 2


def test_a_large_scene_is_sampled_and_says_so(command, write, monkeypatch):
    monkeypatch.setattr(outcomes, "MOST_BRANCHES", 3)
    monkeypatch.setitem(outcomes.sample.__kwdefaults__, "samples", 500)
    found = tactics.odds(write()).to_dict()
    low, high = found["intervals"]["hidden"]["rogue"]
    assert (found["exact"], found["samples"]) == (False, 500)
    assert low < STAYS_HIDDEN < high < low + 0.09
    assert "Sampled" in command("odds", write())[1]
    assert tactics.check(write((RANGE, f"hidden.rogue = {STAYS_HIDDEN}"))).passed
    assert not tactics.check(write((RANGE, "hidden.rogue = 0.6"))).passed
    assert not tactics.check(write((RANGE, "exact = true"))).passed


@pytest.mark.parametrize(
    ("line", "passes"),
    [
        ("hidden.rogue = 0.4125", True),
        ("hidden.rogue = 0.412502", False),
        ("Hidden.ROGUE = [0.4125, 1]", True),
        ("hidden.rogue = [0, 0.41]", False),
        ("hidden.rogue = [0.42, 1]", False),
        ("hurt.rogue = true", False),
        ("down.rogue = false", True),
        ("awareness.guard.rogue.rough = 0.1", False),
        ("cover.guard.rogue.half = 1", False),
        ("light.rogue.dim = 1", True),
        ('at.guard."1, 1" = 1', True),
        ("at.guard.R = 1", False),
        ("near.guard.R.30 = 1", True),
        ("near.guard.R.25ft = 1", False),
    ],
)
def test_the_runner_tells_right_from_wrong(command, write, line, passes):
    status, output, _ = command("test", write((RANGE, line)), "--json")
    assert (status, json.loads(output)["passed"]) == (0 if passes else 1, passes)


@pytest.mark.parametrize(("wrong", "hidden"), [(0.1, True), (0.9, False)])
def test_a_failure_shows_an_outcome_that_explains_it(command, write, wrong, hidden):
    status, output, _ = command("test", write(("0.55", str(wrong))))
    assert status == 1
    assert f"After step 1, hidden.rogue: expected {wrong}, got 0.55" in output
    assert "1 #2,,,,,1#" in output and ", dim light" in output
    assert ("1 rogue at [7, 1], hidden" in output) == hidden
    narration = output.partition("One way")[2]
    assert "Stealth" in narration and "search" not in narration


def test_the_outcome_and_batch_metrics(write):
    duel = (FOLDER / "agents" / "an-even-duel-is-won-half-the-time.toml").read_text()
    blow = '[[step]]\nunit = "red"\ndo = "move"\nto = [1, 0]\n'
    blow += '[[step]]\nunit = "red"\ndo = "attack"\ntarget = "blue"\n'
    blow += "expect.outcome.success = 0.4\n"  # +3 against AC 16
    changes = ('at = "B"', f'at = "B"\nhp = 1\n{blow}'), ("= 400", "= 40")
    (scene,) = tactics.check(write(*changes, text=duel)).scenes
    passed = {check.key: check.passed for check in scene.checks}
    assert passed == {"outcome.success": True, "metrics.success": False, "metrics.timeout": True}
    assert scene.battles == 40


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (RANGE, "hiden.rogue = 1", 'expect, hiden.rogue: unknown key "hiden". Did you mean'),
        (RANGE, "hidden.rouge = 0", 'unknown unit "rouge"'),
        (RANGE, "awareness.guard.rogue.sen = 0", 'Did you mean "seen"?'),
        (RANGE, "awareness.guard.guard.seen = 0", "is not an enemy"),
        (RANGE, "awareness.guard.rogue = 0", "write awareness.OBSERVER.ENEMY.LEVEL"),
        (RANGE, "hiden = {}", "needs a number"),
        (RANGE, "hidden.rogue = [40, 60]", "from 0 to 1"),
        (RANGE, "hidden.rogue = [0.6, 0.4]", "backwards"),
        (RANGE, "hidden.rogue = nan", "must be a number"),
        (RANGE, f"{RANGE}\nhidden.Rogue = 0", "given twice"),
        (RANGE, "condition.rogue.pron = 0", 'Did you mean "prone"?'),
        (RANGE, "under.rogue.sleep = 0", "nobody in this scene has a spell"),
        (RANGE, "slots.rogue.1.0 = 0", '"rogue" has no slots'),
        (RANGE, "signal.rogue.guard = 0", "is not an ally"),
        (RANGE, "at.guard.Z = 0", "not a letter on the grid"),
        (RANGE, 'near.guard."0,0".5 = 0', "is in a wall"),
        (RANGE, "outcome.defeat = 0", "no outcome"),
        (RANGE, "metrics.sucess = 0", 'Did you mean "success"?'),
        (RANGE, "metrics.success = 0", "needs an [objective]"),
        ("[expect]", "[expcet]", 'Did you mean "expect"?'),
        ("expect.hidden", "expect.hiden", "step 1, expect, hiden.rogue: unknown key"),
        ('"search"', '"serch"', "step 2, do: unknown step"),
        ('"search"', '"search"\ndice = [21]', "step 2, dice: a d20 cannot roll 21"),
        ('"hide"', '"hide"\ndice = [21]', "step 1, dice: a d20 cannot roll 21"),
        ('"search"', '"move"', 'step 2: "move" needs a place'),
        ('"search"', '"wait"\nto = "R"', 'takes no "to"'),
        ('"search"', '"attack"\ntarget = "guard"', "is not an enemy"),
        ('"search"', '"agent"', "has no agent"),
    ],
)
def test_a_slip_is_bad_input_and_never_a_pass(command, write, old, new, message):
    path = write((old, new))
    status, output, errors = command("test", path.parent)
    assert (status, output) == (2, "")
    assert str(path) in errors and message in errors


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("under.guard.fog-clod = 0", 'Did you mean "fog-cloud"'),
        ("slots.wizard.3.0 = 0", "from 1 to 2"),
        ("slots.wizard.1.many = 0", "a whole number"),
    ],
)
def test_a_slip_about_a_spell_is_bad_input(write, line, message):
    text = (FOLDER / "spells" / "a-higher-slot-widens-a-fog-cloud-2014.toml").read_text()
    with pytest.raises(tactics.InputError, match=message):
        tactics.check(write(text=text + line))


def test_kept_dice_are_blamed_on_the_step_that_fixed_them(write):
    with pytest.raises(tactics.InputError, match="step 1, dice: a d20 cannot roll 21"):
        tactics.odds(write(('"hide"', '"hide"\ndice = [21]')), rules="miss-chance")


def test_nothing_to_check_is_bad_input(write, tmp_path):
    plain = write(text=SEARCH.partition("[[step]]")[0])
    with pytest.raises(tactics.InputError, match="expects nothing"):
        tactics.check(plain)
    with pytest.raises(tactics.InputError, match="holds no scene"):
        tactics.check(tmp_path)


def test_pytest_collects_scenes_and_no_other_toml(write, tmp_path):
    write(name="right.toml")
    write(("0.55", "0.9"), name="wrong.toml")
    write(("[expect]", "[expect"), name="broken.toml")
    write(text=SEARCH.partition("[[step]]")[0], name="scenario.toml")
    write(text='[project]\nname = "mine"\n[expect]\nx = 1\n', name="pyproject.toml")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tactics.pytest_plugin"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(tactics.__file__).parents[1])},
        capture_output=True,
        text=True,
    )
    assert "2 failed, 1 passed" in done.stdout
    assert "expected 0.9, got 0.55" in done.stdout and "not valid TOML" in done.stdout


DISTRACTED = """
rules = "5e-2014"
map = { grid = "RG" }
unit = [
  { id = "rogue", team = "a", creature = "rogue", at = "R" },
  { id = "guard", team = "b", creature = "commoner", at = "G", conditions = ["distracted"] },
]
step = [{ unit = "rogue", do = "attack", target = "guard", dice = [19, 4] }]
"""


def test_one_who_is_down_is_not_distracted(tmp_path):
    (tmp_path / "scene.toml").write_text(DISTRACTED)
    chances = tactics.odds(tmp_path / "scene.toml").chances
    assert (chances["down", "guard"], chances.get(("distracted", "guard"), 0)) == (1, 0)
