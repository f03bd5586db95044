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


@pytest.mark.parametrize("what", ["--vary unit.rogue.stealth=0,9", "--readings"])
def test_sweep_prints_each_ruleset_in_80_columns(command, what):
    line = f"sweep cellar.toml {what} --rules 5e-2014 --rules listen-spot --metric rounds -n 2 -j 1"
    line += " --set max_rounds=6"
    status, output, _ = command(line)
    assert status == 0 and max(map(len, output.splitlines())) <= 80
    assert "5e-2014" in output and "listen-spot" in output and "points" not in output


@pytest.mark.parametrize("what", ["--robust", "open-field", "open-field --robust"])
def test_compare_across_conditions_prints_verdicts_and_survives_ctrl_c(command, monkeypatch, what):
    def ctrl_c(done, total):
        if done > 4:
            raise KeyboardInterrupt

    line = f"compare cellar.toml {what} --rules 5e-2014,listen-spot -n 2 -j 1"
    status, output, _ = command(line)
    assert status == 0 and output.index("is shown to lead") < output.index("Ruleset")
    monkeypatch.setattr(console, "progress_bar", lambda: nullcontext(ctrl_c))
    status, output, _ = command(line)
    assert status == 130 and "No ordering is judged" in output


def test_solve_says_what_is_out_of_reach(command):
    slow = "cellar.toml --set unit.rogue.speed=5 -n 5 -j 1"
    status, output, _ = command(f"solve {slow} --vary max_rounds=1..2 --target rounds=9")
    assert status == 0 and "max_rounds=2" in output and "out of reach" in output


def test_solve_writes_its_files_unless_the_input_is_bad(command, tmp_path):
    line = "solve cellar.toml --target rounds=9 -n 2 -j 1 --report a.html --out a.csv --resume work"
    made = [tmp_path / name for name in ("a.html", "a.csv", "work")]
    status, _, errors = command(f"{line} --vary unit.nobody.hp=1..2")
    assert status == 2 and "nobody" in errors and not any(path.exists() for path in made)
    status, output, _ = command(f"{line} --vary max_rounds=1..2")
    assert status == 0 and "Wrote a.html" in output and all(path.exists() for path in made)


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
