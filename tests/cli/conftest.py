import sys

import pytest

from tactics.cli.app import main

from ..formats.samples import write


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Runs a command line beside cellar.toml, and gives its status, output and errors."""
    write(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def run(line):
        monkeypatch.setattr(sys, "argv", ["tactics", *line.split()])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run
