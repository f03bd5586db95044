import json
import shlex
from functools import cache
from itertools import pairwise

import pytest
from typer.testing import CliRunner

import tactics
from tactics.cli.app import app
from tactics.report.terminal.advice import flags
from tactics.study.execution.batch import Pool

from .planted import BACK_DOOR, EASY, GARRISON, ONE_LAMP, UPSTAIRS, VAULT, saved

BATTLES = 80


@pytest.fixture(scope="module")
def advised(tmp_path_factory):
    @cache
    def advise(text, target=None):
        path = saved(tmp_path_factory.mktemp("advice"), text)
        wanted = None if target is None else {"success": target}
        return path, tactics.advise(path, target=wanted, battles=BATTLES, jobs=1)

    return advise


def success(variant):
    return variant.metrics["success"]


def test_it_finds_the_unwatched_back_door_in_and_out(advised):
    path, advice = advised(BACK_DOOR)
    best = advice.ways[0]
    assert success(advice).high < 0.1 and success(best).low > 0.9
    assert [12, 2] in best.path[0] and [12, 2] in best.way_out[0] and "[12, 2]" in best.description
    steps = [each.at for each in tactics.play(path, settings=best.settings).events]
    assert steps.count([12, 2]) == 2 and [8, 8] not in steps


def test_the_way_back_is_not_named_again(advised):
    (way,) = advised(UPSTAIRS)[1].ways
    assert way.description == "In by the door at [4, 1], then the stairs at [6, 1]"
    assert [(piece[0], piece[-1]) for piece in way.path] == [([2, 1], [6, 1]), ([9, 1], [11, 1])]


@pytest.mark.parametrize("fail_on", ["", ', fail_on = "detected"'])
def test_a_team_that_starts_in_view_has_one_way_and_it_breaks_there(advised, fail_on):
    moved = BACK_DOOR.replace('at = "P"', "at = [12, 9]").replace(', fail_on = "detected"', fail_on)
    (way,) = advised(moved)[1].ways
    assert (way.breaks.unit, way.breaks.at, way.breaks.share.mean) == ("porter", [8, 9], 1)


def test_the_levels_of_play_are_in_order(advised):
    _, advice = advised(BACK_DOOR)
    assert [each.description for each in advice.levels] == ["careless", "as written", "cased"]
    assert [success(each).mean for each in advice.levels] == [0, 0, 1]


def test_it_finds_the_one_lamp_that_matters_and_where_the_way_breaks(advised):
    _, advice = advised(ONE_LAMP)
    (lamp,) = (each for each in advice.changes if "lamp" in each.description)
    assert (lamp.settings, lamp.at, lamp.real) == ({"lamp.9,3.lit": False}, [9, 3], True)
    assert lamp.effect.low > 0.5
    (way,) = advice.ways
    assert (way.breaks.unit, way.breaks.at, way.breaks.cause) == ("sentry", [9, 1], "clear view")
    assert way.passive == {"Sentry": 12}


def test_the_same_lamp_unlit_is_the_way_to_make_it_harder(tmp_path):
    unlit = {f"lamp.{at}.lit": False for at in ("3,1", "9,3", "15,1")}
    advice = tactics.advise(saved(tmp_path, ONE_LAMP), settings=unlit, battles=BATTLES, jobs=1)
    harder = {each.description: each.effect.high for each in advice.changes if each.real}
    assert harder["Light the lamp at [9, 3]"] < -0.5
    assert not {"Light the lamp at [3, 1]", "Light the lamp at [15, 1]"} & harder.keys()


def test_each_way_has_its_own_dcs(advised):
    _, advice = advised(VAULT)
    loot = ("find the loot", 8, [12, 3])
    assert sorted([(each.what, each.dc, each.at) for each in way.dcs] for way in advice.ways) == [
        [("find the door", 9, [8, 8]), loot],
        [("pick the lock", 12, [8, 3]), ("force the lock", 17, [8, 3]), loot],
    ]


def test_a_door_that_nobody_could_open_is_no_way_in(tmp_path):
    settings = {"door.v.locked": 40}
    advice = tactics.advise(saved(tmp_path, VAULT), settings=settings, battles=8, jobs=1)
    assert [way.description for way in advice.ways] == ["In by the secret door at [8, 8]"]


def test_changes_are_ranked_by_size(advised):
    _, advice = advised(EASY, 0.6)
    sizes = [abs(each.effect.mean) for each in advice.changes]
    assert len(sizes) > 2 and sizes == sorted(sizes, reverse=True)
    for each in advice.changes:
        assert each.effect.mean == pytest.approx(success(each).mean - success(advice).mean)


def test_a_target_is_reached_by_what_is_still_a_heist(advised):
    path, advice = advised(EASY, 0.6)
    assert success(advice).low > 0.8 and advice.nearest is None
    (fresh,) = tactics.run(
        path, settings=advice.solution.settings, battles=600, seed=9, jobs=1
    ).results
    assert success(fresh).mean == pytest.approx(0.6, abs=0.12)
    assert fresh.metrics["alarm"].mean < 0.8 and fresh.metrics["undetected"].mean > 0.05


def test_a_target_beyond_four_tougher_guards_is_reached_by_all_of_them(tmp_path):
    path = saved(tmp_path, GARRISON)
    four = {f"unit.{name}.creature": "veteran" for name in "abcd"}
    assert success(tactics.run(path, settings=four, battles=20, jobs=1).results[0]).mean > 0.8
    advice = tactics.advise(path, target={"success": 0}, battles=20, jobs=1)
    assert advice.solution.settings == {f"unit.{name}.creature": "veteran" for name in "abcdefg"}


def test_a_target_that_only_an_alarm_would_reach_has_no_solution(tmp_path):
    advice = tactics.advise(saved(tmp_path, EASY), target={"alarm": 1}, battles=40, jobs=1)
    assert advice.solution is None and advice.to_dict()["solution"] is None
    assert advice.nearest.metrics["alarm"].mean < 1


@pytest.mark.parametrize(("text", "target"), [(BACK_DOOR, None), (VAULT, None), (EASY, 0.6)])
def test_the_printed_flags_given_to_run_give_the_odds_claimed(advised, text, target):
    path, advice = advised(text, target)
    printed = json.loads(json.dumps(advice.to_dict()))
    claims = [*printed["levels"], *printed["ways"], *printed["changes"], printed["solution"]]
    for claim in filter(None, claims):
        line = ["run", str(path), "-n", str(BATTLES), "-j", "1", "--json"]
        done = CliRunner().invoke(app, line + shlex.split(flags(claim["settings"])))
        assert json.loads(done.stdout)["results"][0]["metrics"] == claim["metrics"]


def test_the_search_never_sees_the_battles_that_confirm(tmp_path, monkeypatch):
    batches, totals, progress = [], Pool.totals, []

    def noting(pool, jobs, *arguments):
        batches.append([job.numbers for job in jobs])
        return totals(pool, jobs, *arguments)

    monkeypatch.setattr(Pool, "totals", noting)
    options = {"target": {"success": 0.5}, "battles": 12, "jobs": 1}
    advice = tactics.advise(
        saved(tmp_path, EASY), progress=lambda *p: progress.append(p), **options
    )
    *searches, confirming = batches
    searched = [numbers for batch in searches for numbers in batch]
    assert set(confirming) == {range(12)} and min(each.start for each in searched) >= 12
    assert sum(map(len, searched)) == advice.searched
    assert all(a[0] < b[0] <= b[1] for a, b in pairwise(progress))
    assert progress[-1] == (advice.searched + 12 * len(confirming),) * 2


def test_it_is_the_same_on_any_number_of_workers(advised):
    path, advice = advised(ONE_LAMP)
    assert tactics.advise(path, battles=BATTLES, jobs=2) == advice
    assert list(advice.to_frame()["kind"][:4]) == ["level"] * 3 + ["way"]


def test_the_terminal_has_each_flag_on_one_line(advised):
    path, advice = advised(VAULT)
    line = ["advise", str(path), "-n", str(BATTLES), "-j", "1"]
    lines = map(str.strip, CliRunner().invoke(app, line, env={"COLUMNS": "40"}).stdout.splitlines())
    assert {flags(way.settings) for way in advice.ways} <= set(lines)


def test_a_fight_has_changes_but_no_way_in():
    advice = tactics.advise("arena", battles=16, jobs=1)
    assert not advice.ways and any(each.description.startswith("Remove") for each in advice.changes)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": {"success": 60}}, "from 0 to 1"),
        ({"target": {"rounds": 0.5}}, "unknown metric"),
        ({"target": {"alarm": 0.5}}, "no bell"),
        ({"battles": 10**6}, "from 1 to 50,000"),
    ],
)
def test_bad_arguments_are_refused_before_any_battle(options, cause):
    with pytest.raises(tactics.InputError, match=cause):
        tactics.advise("manor", progress=lambda *_: pytest.fail("played"), **options)
