"""A verb, a part and a combat each take one new file, and one line in a list with its import.

Each test makes that change to a copy of the source, and uses the result from the command line.
"""

import json
import shutil
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

import pytest

HERE = Path(__file__).parent
DUEL = """
map = { grid = "RG" }
[[unit]]
id = "R"
team = "intruders"
creature = "commoner"
at = "R"
attacks = [{ name = "club", to_hit = 4, damage = 1 }]
[[unit]]
id = "G"
team = "guards"
creature = "guard"
at = "G"
hp = 3
ac = 10
"""


@pytest.fixture
def add(tmp_path, monkeypatch):
    compiled = shutil.ignore_patterns("*.so", "*.pyd")  # which would be run in the source's place
    for folder in ("tactics", "maps", "agents"):
        shutil.copytree(HERE.parents[1] / folder, tmp_path / folder, ignore=compiled)
    monkeypatch.chdir(tmp_path)

    def add(new, name, listing, after, line):
        shutil.copy(HERE / Path(new).name, Path("tactics", new))
        module = "tactics." + new.removesuffix(".py").replace("/", ".")
        file = Path("tactics", listing)
        text = file.read_text(encoding="utf-8")
        assert text.count(after) == 1
        text = text.replace(after, f"{after}\n{line}")
        text = text.replace("\nfrom tactics", f"\nfrom {module} import {name}\nfrom tactics", 1)
        file.write_text(text, encoding="utf-8")

    return add


def tactics(line):
    command = [sys.executable, "-m", "tactics", *line.split(), "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def after(*steps, rules="5e-2014"):
    """Whether G is hurt, whether it is down, and whether any step was refused."""
    Path("duel.toml").write_text(f"step = [{', '.join(steps)}]\n{DUEL}")
    odds = tactics(f"odds duel.toml --rules {rules}")
    return odds["hurt"]["G"], odds["down"]["G"], odds["refused"]


def strike(face):
    return f'{{ unit = "R", do = "attack", target = "G", dice = [{face}] }}'


def test_a_verb(add):
    add("engine/actions/rest.py", "Rest", "engine/actions/verbs.py", "Signal(),", "Rest(),")
    rest = '{ unit = "G", do = "rest" }'
    assert after(rest) == (0, 0, 1)
    assert after(strike(10)) == (1, 0, 0)
    assert after(strike(10), rest) == (0, 0, 0)
    assert tactics("conform action-tags")["passed"]


def test_a_part(add):
    listing, last = "rules/action_tags.py", "        Scan,"
    add("rules/parts/keeping_still.py", "KeepingStill", listing, last, "KeepingStill,")
    odds = "odds --stealth 0 --perception 0 --rules action-tags"
    # Against DC 15.
    assert tactics(odds)["results"][0]["hide"] == 10 / 20
    assert tactics(f"{odds} --set rules.still_bonus=1")["results"][0]["hide"] == 7 / 20
    assert tactics("conform action-tags")["passed"]


def test_a_combat(add):
    listing, last = "rules/combat/__init__.py", '"4e": FourthEdition,'
    add("rules/combat/any_three.py", "AnyThree", listing, last, '"three": AnyThree,')
    Path("mine.py").write_text(
        "from tactics.extend import Fifth2024\nclass Mine(Fifth2024):\n    family = 'three'\n"
    )
    # At +4 against AC 10, the third attack needs a 16. There is no fourth.
    assert after(strike(6), strike(11), strike(16), rules="mine.py:Mine") == (1, 1, 0)
    assert after(strike(6), strike(11), strike(15), rules="mine.py:Mine") == (1, 0, 0)
    assert after(*[strike(1)] * 4, rules="mine.py:Mine") == (0, 0, 1)
    assert tactics("conform mine.py:Mine")["passed"]
    # The agents spend all three actions on moving, unprompted.
    told = tactics("play open-field --rules mine.py:Mine --agent intruders=rusher")["events"]
    first_round = takewhile(lambda event: event["text"] != "Round 2", told)
    assert sum(e["kind"] == "step" and e["unit"] == "rogue" for e in first_round) == 90 // 5
