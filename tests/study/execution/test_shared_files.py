"""Runs that write to one place at once, or that cannot finish writing."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet
import pytest

import tactics
from tactics.formats.parsing.writing import write_files

SHORT = {"jobs": 1, "settings": {"max_rounds": 2}}
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses signals or limits")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(seed=1, battles=8, **options):
    return tactics.run("open-field", seed=seed, battles=battles, **SHORT, **options)


def tune(**options):
    return tactics.tune("open-field", budget=200, **SHORT, **options)


def meanwhile(other):
    """A progress callback that calls `other` once."""
    waiting = [other]
    return lambda *_: waiting and waiting.pop()()


def battles_in(name):
    if name.endswith(".csv"):
        rows = csv.DictReader(Path(name).read_text("utf-8-sig").splitlines())
    else:
        rows = pyarrow.parquet.read_table(name).to_pylist()
    return [(int(row["seed"]), int(row["battle"])) for row in rows]


def python(program):
    environment = os.environ | {"PYTHONPATH": str(Path(tactics.__file__).parents[1])}
    return subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, text=True
    )


@pytest.mark.parametrize("name", ["a.csv", "a.parquet"])
def test_each_run_with_one_out_ends_with_its_own_rows(name):
    def second():
        run(seed=2, battles=3, out=name)
        assert battles_in(name) == [(2, 0), (2, 1), (2, 2)]

    run(out=name, progress=meanwhile(second))
    assert battles_in(name) == [(1, number) for number in range(8)]
    assert os.listdir() == [name]


def test_two_writers_in_one_process_keep_their_drafts_apart():
    class Interleaved(dict):
        def items(self):
            yield Path("first"), "1"
            write_files({Path("second"): "2"})

    write_files(Interleaved())
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "first": "1",
        "second": "2",
    }


@pytest.mark.parametrize("command", [run, tune])
def test_a_resume_folder_serves_one_run_at_a_time(command):
    refused = []

    def second():
        with pytest.raises(tactics.InputError, match="work: is in use by another run"):
            command(resume="work")
        refused.append(True)

    assert command(resume="work", progress=meanwhile(second)) == command(resume="work")
    assert refused


def test_another_process_is_kept_out_of_a_resume_folder():
    said = []
    second = "import tactics; tactics.run('open-field', resume='work')"
    run(resume="work", progress=meanwhile(lambda: said.append(python(second).stderr)))
    assert "work: is in use by another run" in said[0]


@posix
def test_a_killed_run_leaves_no_draft_and_frees_its_folder():
    killed = python(
        "import os, tactics\n"
        f"tactics.run('open-field', battles=8, out='a.csv', resume='work', **{SHORT},\n"
        "    progress=lambda *_: os.kill(os.getpid(), 9))"
    )
    assert (killed.returncode, os.listdir()) == (-9, ["work"])
    assert run(resume="work") == run()


@posix
@pytest.mark.parametrize(
    "call",
    [
        "new('a.toml')",
        *(f"run('open-field', battles=8, out='a.{end}', **{SHORT})" for end in ("csv", "parquet")),
    ],
)
def test_a_full_disk_leaves_no_part_of_a_file(call):
    said = python(
        "import resource, tactics\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
        f"try: tactics.{call}\n"
        "except tactics.InputError as error: print(error)"
    )
    assert "cannot be written: File too large" in said.stdout
    assert (said.stderr, os.listdir()) == ("", [])
