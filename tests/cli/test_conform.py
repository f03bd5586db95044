import json

FORGETFUL = """\
from tactics.extend import Fifth2024


class Forgetful(Fifth2024):
    name = "forgetful"

    def hide(self, battle, unit):
        super().hide(battle, unit)
        unit.hiding = False
"""


def test_a_sound_ruleset_exits_with_0(command):
    status, output, _ = command("conform 5e-2024")
    assert (status, output.splitlines()[-1].strip()) == (0, "5e-2024 conforms.")


def test_a_faulty_ruleset_exits_with_1(command, tmp_path):
    (tmp_path / "forgetful.py").write_text(FORGETFUL)
    status, output, _ = command("conform forgetful.py:Forgetful --json")
    assert (status, json.loads(output)["passed"]) == (1, False)
