"""The check of whole books, which must be able to fail."""

import json
import runpy
from pathlib import Path

import pytest

from .formats.samples import monster

MAIN = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "monsters.py"))["main"]
NET = {"name": "Net", "desc": "Ranged Weapon Attack: +2 to hit, range 5/15 ft. Hit: It is caught."}


@pytest.mark.parametrize(
    ("actions", "changes", "verdict"),
    [
        (monster()["actions"], {}, "1/1\n"),
        ([NET], {}, "SHORT: attack\n"),
        ([{"name": "Multiattack", "desc": "Lots."}, monster()["actions"][1]], {}, "multiattack\n"),
        ([], {"hit_points": 0}, "SHORT: loaded\n"),
    ],
)
def test_a_book_is_judged(tmp_path, capsys, actions, changes, verdict):
    fields = monster(senses="passive Perception 12", actions_json=json.dumps(actions), **changes)
    del fields["actions"]
    (tmp_path / "Monster.json").write_text(json.dumps([{"fields": fields}]), encoding="utf-8")
    assert MAIN([str(tmp_path)]) == (verdict != "1/1\n")
    assert capsys.readouterr().out.endswith(verdict)
