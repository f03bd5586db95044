import json
import sys

import pytest

from tactics.cli.app import main

FORGETFUL = """\
from tactics.extend import Fifth2024


class Forgetful(Fifth2024):
    name = "forgetful"

    def hide(self, battle, unit):
        super().hide(battle, unit)
        unit.hiding = False
"""


def conform(monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", ["tactics", "conform", *arguments])
    with pytest.raises(SystemExit) as ended:
        main()
    return ended.value.code, capsys.readouterr().out


def test_a_sound_ruleset_exits_with_0(monkeypatch, capsys):
    status, output = conform(monkeypatch, capsys, "5e-2024")
    assert (status, output.splitlines()[-1].strip()) == (0, "5e-2024 conforms.")


def test_a_faulty_ruleset_exits_with_1(monkeypatch, capsys, tmp_path):
    path = tmp_path / "forgetful.py"
    path.write_text(FORGETFUL)
    status, output = conform(monkeypatch, capsys, f"{path}:Forgetful", "--json")
    assert (status, json.loads(output)["passed"]) == (1, False)
