"""Files that format 1 wrote. The samples are never made again: a new format gets its own."""

import json
import shutil
from pathlib import Path

import pytest

import tactics
from tactics.study.execution.checkpoints import ChunkFile
from tactics.study.execution.jobs import Job
from tactics.study.tuning.journal import Journal

SAMPLES = Path(__file__).parents[1] / "format-1"
OPEN = {
    "run.json": lambda: tactics.run("duel.toml", battles=16, jobs=1, baseline="run.json"),
    "test.json": lambda: tactics.check("duel.toml", baseline="test.json"),
    "batches.json": lambda: tactics.run("duel.toml", battles=16, jobs=1, resume="."),
    "tuning.jsonl": lambda: tactics.tune("duel.toml", budget=200, jobs=1, resume="."),
}


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "samples"))


def contents():
    return {path: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "key", "mean"),
    [("run.json", "success", 1), ("test.json", "duel.toml: hurt.rogue", 0.5)],
)
def test_saved_results_are_a_baseline(name, key, mean, encoding):
    Path(name).write_text(Path(name).read_text(), encoding, newline="\r\n")
    first = OPEN[name]().baseline.changes[0]
    assert (first.key, first.before.mean) == (key, mean)


def test_chunks_hold_the_battles_of_the_run_that_kept_them():
    (saved,) = json.loads(Path("run.json").read_text())["results"]
    jobs = [Job(tactics.load("duel.toml"), 1, range(saved["battles"]))]
    records = ChunkFile(Path("duel.chunks"), jobs, mapped=False).recall()
    tallies = [tally for record in records for tally in record.tallies()]
    assert (len(tallies), sum(tally.turns for tally in tallies)) == (16, saved["turns"])
    attacks = sum(tally.units[1].attacks_made for tally in tallies)
    assert attacks / 16 == saved["units"]["guard"]["attacks_made"]["mean"]


def test_a_journal_gives_its_races():
    heading, _, race, *_ = map(json.loads, Path("tuning.jsonl").read_text().splitlines())
    outcomes = Journal(Path(), heading["inputs"]).recall(race["key"], [10, 10])
    assert outcomes == [[1, 1, 1, 1, 0, 1, 1, 1, 1, 1]] * 2


@pytest.mark.parametrize("name", ["batches.json", "tuning.jsonl"])
def test_work_by_another_version_of_the_code_is_not_resumed(name):
    before = contents()
    with pytest.raises(tactics.InputError, match=r"different inputs .*version of tactics"):
        OPEN[name]()
    assert contents() == before


@pytest.mark.parametrize("name", OPEN)
def test_a_later_format_is_refused_whatever_else_it_holds(name):
    Path(name).write_text('{"inputs": [], "results": 0, "scenes": 0, "format": 2}\n')
    before = contents()
    with pytest.raises(tactics.InputError, match=f"{name}.* 2 is newer .* Upgrade tactics"):
        OPEN[name]()
    assert contents() == before


@pytest.mark.parametrize("name", OPEN)
@pytest.mark.parametrize("version", ["", '"format":0,', '"format":"1",'])
def test_a_file_with_no_sound_format_is_refused(name, version):
    text = Path(name).read_text().replace('"format": 1,', '"format":1,')
    Path(name).write_text(text.replace('"format":1,', version))
    with pytest.raises(tactics.InputError, match=r"is not (what|a)"):
        OPEN[name]()


def test_a_figure_that_is_no_number_cannot_pass_as_unchanged():
    Path("test.json").write_text(Path("test.json").read_text().replace("0.5", "NaN"))
    with pytest.raises(tactics.InputError, match=r"\.mean"):
        OPEN["test.json"]()


def test_a_link_in_place_of_a_journal_is_not_followed():
    Path("tuning.jsonl").rename("mine")
    try:
        Path("tuning.jsonl").symlink_to("mine")
    except OSError:
        pytest.skip("this user may not make links")
    with pytest.raises(tactics.InputError, match="not a plain file"):
        OPEN["tuning.jsonl"]()
