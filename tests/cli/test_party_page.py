"""The commands of docs/party.md, with few battles."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from tactics.cli.app import main

PAGE = (Path(__file__).parents[2] / "docs" / "party.md").read_text(encoding="utf-8")
FEW = {"play": "", "run": "-n 10 --jobs 1", "compare": "-n 2 --jobs 1"}
FEW["tune"] = "--budget 200 --jobs 1"


def test_the_commands_run_and_say_what_the_page_says(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    runs = {}
    for line in re.findall(r"^tactics .*", PAGE, re.MULTILINE):
        words = shlex.split(line)
        monkeypatch.setattr(sys, "argv", [*words, *FEW[words[1]].split(), "--json"])
        with pytest.raises(SystemExit) as ended:
            main()
        output, errors = capsys.readouterr()
        assert not ended.value.code, f"{line}: {errors}"
        if words[1] == "run":
            (runs[line],) = json.loads(output)["results"]

    assert len(runs) == 5
    for line, result in runs.items():
        units = result["units"]
        assert ("paladin" in units) == ("absent" not in line)
        found = sum(unit["found_first"]["mean"] for unit in units.values())
        assert found + result["metrics"]["undetected"]["mean"] == pytest.approx(1)
