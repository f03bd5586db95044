import json
from contextlib import nullcontext

import pytest

from tactics.report.terminal import console


def test_sweep_prints_a_row_for_each_value(command):
    line = "sweep cellar.toml --vary map.ambient=bright,dark -n 10 -j 1"
    status, output, _ = command(line)
    results = json.loads(command(f"{line} --json")[1])["results"]
    rows = {words[0]: words[1:] for words in map(str.split, output.splitlines()) if words}
    assert (status, len(results)) == (0, 2)
    for result in results:
        shown = float(rows[result["varied"]["map.ambient"]][0].rstrip("%"))
        assert shown == round(100 * result["metrics"]["success"]["mean"], 1)


def test_solve_says_what_is_out_of_reach(command):
    slow = "cellar.toml --set unit.rogue.speed=5 -n 5 -j 1"
    status, output, _ = command(f"solve {slow} --vary max_rounds=1..2 --target rounds=9")
    assert status == 0 and "max_rounds=2" in output and "out of reach" in output


def test_solve_needs_numbers(command):
    status, _, errors = command("solve cellar.toml --vary map.ambient=dim,dark --target success=1")
    assert status == 2 and "takes numbers" in errors


@pytest.mark.parametrize(
    "line",
    [
        "solve cellar.toml --vary max_rounds=1..9 --target success=0.5 -n 5",
        "tournament cellar.toml -n 2",
        "tune cellar.toml --out tuned.toml --budget 200",
    ],
)
def test_ctrl_c_before_any_result_says_so(command, monkeypatch, line):
    def ctrl_c(done, total):
        raise KeyboardInterrupt

    monkeypatch.setattr(console, "progress_bar", lambda: nullcontext(ctrl_c))
    status, output, errors = command(f"{line} -j 1 --json")
    assert (status, output) == (130, "")
    assert errors.endswith("tactics: interrupted before there was a result.\n")
