"""What is said when a battle raises an error, or its worker dies."""

import sys
from pathlib import Path

import pytest

from tactics.study.execution.deaths import Death, WorkersDied

RULESET = """
import faulthandler, os, signal
from tactics.rules import RULESETS

def crash(number):
    import resource
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    faulthandler.disable()
    signal.raise_signal(number)

class Mine(RULESETS["5e-2014"]):
    name = "mine"
    def start_turn(self, battle, unit):
        {}
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses signals")


def said(command, statement, jobs=2):
    Path("mine.py").write_text(RULESET.format(statement))
    status, _, errors = command(f"run cellar.toml -n 2 -j {jobs} --rules mine.py:Mine")
    assert status == 2
    return [line for line in errors.removesuffix("\n").split("\n") if "interpreted" not in line]


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_error_takes_three_lines_whatever_its_own_words(command, jobs):
    assert said(command, r'raise ValueError("one\n  two\r\x1b[2J")', jobs) == [
        "tactics: Cellar under mine: battle 0 failed: mine.py, line 14: "
        r"ValueError: one two \x1b[2J",
        "Replay it with:",
        "  tactics play cellar.toml --rules mine.py:Mine --seed 1 --battle 0",
    ]


def test_a_name_cannot_add_a_line_to_a_message(command):
    cellar = Path("cellar.toml")
    cellar.write_text(cellar.read_text().replace('"Cellar"', r'"a\nb\u001b\u202ec"'))
    first, _, _ = said(command, "1 / 0", 1)
    assert first.startswith(r"tactics: a\nb\x1b\u202ec under mine: ")


def test_an_error_as_a_file_is_read_takes_one_line(command):
    Path("mine.py").write_text(r'raise ValueError("one\ntwo")')
    errors = command("play cellar.toml --rules mine.py:Mine")[2]
    assert errors == "tactics: --rules: mine.py, line 1: ValueError: one two\n"


@pytest.mark.parametrize(
    ("statement", "told"),
    [
        ("os._exit(3)", "It exited with status 3. Your Python class may have ended it."),
        ("os._exit(1)", "It exited with status 1. Your Python class may have ended it."),
        pytest.param("crash(signal.SIGSEGV)", "It crashed with a segmentation fault", marks=posix),
        pytest.param("crash(signal.SIGKILL)", "It was killed (SIGKILL)", marks=posix),
        pytest.param("crash(signal.SIGTERM)", "It was sent SIGTERM.", marks=posix),
    ],
)
def test_dead_workers_are_explained_by_how_they_ended(command, statement, told):
    first, how, _, replay = said(command, statement)
    assert first.endswith("every worker that played battles 0 to 0 died.")
    assert how.startswith(told) and replay.endswith("--battle 0")
    assert ("memory" in how) == ("SIGKILL" in statement) and "__main__" not in how


@pytest.mark.parametrize(("code", "how"), [(-11, "(SIGSEGV)"), (0xC0000005, "status 0xC0000005")])
def test_a_crash_with_no_code_of_the_users_is_ours(code, how):
    (line,) = WorkersDied([Death(code)] * 3).explained(users_code=False)
    assert line.endswith(f"{how}. This is a fault in tactics.")
