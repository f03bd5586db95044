import json
import subprocess
import sys
from math import log10
from pathlib import Path
from random import Random

import pytest

import tactics
from tactics.formats.parsing.bundled import bundled
from tactics.study.statistics.ratings import ratings

from ...formats.samples import write

SMALL = {"intruders": "ghost,random", "guards": "patrol,random", "rules": "5e-2014,listen-spot"}


@pytest.fixture
def cellar(tmp_path):
    write(tmp_path)
    return tmp_path / "cellar.toml"


def test_ratings_recover_the_strengths_behind_a_table():
    rows, columns = [200, 0, -200], [-100, 100]
    wins = [[10**6 / (1 + 10 ** ((c - r) / 400)) for c in columns] for r in rows]
    found = [[rating.mean for rating in side] for side in ratings(wins, 10**6)]
    assert found == [pytest.approx(rows, abs=0.1), pytest.approx(columns, abs=0.1)]


def test_the_interval_of_a_rating_matches_that_of_a_log_odds_ratio():
    # With one opponent, a rating is half the log odds ratio, whose error Woolf's formula gives.
    (first, _), _ = ratings([[750], [500]], 1000)
    error = (1 / 750 + 1 / 250 + 2 / 500) ** 0.5 * 400 * log10(2.718281828) / 2
    assert first.mean == pytest.approx(200 * log10(3), abs=0.5)
    assert first.high - first.mean == pytest.approx(1.96 * error, rel=0.1)


def test_lopsided_tables_give_finite_ratings_in_the_order_of_wins():
    luck = Random(1)
    for _ in range(3):
        wins = [[luck.choice([0, 50, 17]) for _ in range(2)] for _ in range(3)]
        rows, _ = ratings(wins, 50)
        assert all(abs(rating.mean) < 2000 for rating in rows)
        by_rating = sorted(zip(rows, wins, strict=True), key=lambda pair: pair[0].mean)
        assert [sum(won) for _, won in by_rating] == sorted(map(sum, wins))


def test_each_match_is_a_batch_that_run_repeats_and_the_matrix_pools_them(cellar):
    seen = []
    played = tactics.tournament(
        cellar, battles=6, jobs=1, progress=lambda *both: seen.append(both), **SMALL
    )
    assert len({match.seed for match in played.matches}) == 8 and seen[-1] == (48, 48)
    pooled = {}
    for match in played.matches:
        agents = {"intruders": match.intruder, "guards": match.guard}
        study = tactics.run(
            cellar, battles=6, seed=match.seed, jobs=1, rules=match.rules, agents=agents
        )
        assert study.results[0].metrics == match.metrics
        pooled.setdefault((match.intruder, match.guard), []).append(match.metrics["success"].mean)
    for (intruder, guard), shares in pooled.items():
        assert played.matrix[intruder][guard].mean == pytest.approx(sum(shares) / 2)
    for guard in played.guards:
        lost = [row[guard.script].mean for row in played.matrix.values()]
        assert guard.wins.mean == pytest.approx(1 - sum(lost) / 2)
    assert [standing.script for standing in played.intruders] == ["ghost", "random"]


def test_the_default_scripts_are_those_of_each_side(cellar):
    played = tactics.tournament([cellar], rules="5e-2014", battles=1, jobs=1)
    intruders, guards = ({s.script for s in side} for side in (played.intruders, played.guards))
    assert guards == {"hunter", "patrol", "sentry", "random"}
    assert intruders == {"ghost", "assassin", "skirmisher", "rusher", "careless", "random"}
    pytest.importorskip("pandas")
    assert (len(played.to_frame()), len(played.to_frame(ranking=True))) == (24, 10)


def test_the_command_on_two_processes_gives_what_the_function_does_on_one(cellar):
    line = [sys.executable, "-m", "tactics", "tournament", str(cellar), "-n", "3", "--jobs", "2"]
    line += [f"--{key}={value}" for key, value in SMALL.items()]
    here = Path(tactics.__file__).parents[1]  # or the checkout would hide the build under test
    printed = subprocess.run([*line, "--json"], cwd=here, capture_output=True, check=True).stdout
    assert json.loads(printed) == tactics.tournament(cellar, battles=3, jobs=1, **SMALL).to_dict()
    assert b"Rating" in subprocess.run(line, capture_output=True, check=True).stdout


def test_bad_input_is_refused(cellar, tmp_path):
    twin = tmp_path / "twin.toml"
    twin.write_text(bundled("agent")["ghost"].read_text().replace("value = 80", "value = 81"))
    for options, cause in [
        ({"guards": "huntr"}, "--guards.*hunter"),
        ({"intruders": ["ghost", twin]}, "two different scripts"),
        ({"battles": 0}, "-n"),
    ]:
        with pytest.raises(tactics.InputError, match=cause):
            tactics.tournament(cellar, **options)
    with pytest.raises(tactics.InputError, match="at least one scenario"):
        tactics.tournament([])
