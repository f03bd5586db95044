import csv
import errno
import os
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import psutil
import pyarrow.parquet
import pytest
from distributed import Client
from msgspec.structs import replace as changed

import tactics
from tactics.engine.model.tally import Tally, UnitTally
from tactics.study.arguments import one_variant
from tactics.study.execution import batch, chunks
from tactics.study.execution.batch import Interrupted, Pool
from tactics.study.execution.jobs import Job, play_flags
from tactics.study.survey import Survey

BATTLES = 48  # sixteen chunks of three
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(tactics.__file__).parents[1])}
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses signals")

AGENTS = """
import os, time
from pathlib import Path
from tactics.extend import Agent

class Idle(Agent):
    def take_turn(self, view):
        pass

class Faulty(Agent):
    def take_turn(self, view):
        1 / 0

class Stalls(Agent):
    '''One process takes the bait, if there is one, signs it and hangs.'''
    def take_turn(self, view):
        try:
            os.rename(BAIT, f"{BAIT}-{os.getpid()}")
        except FileNotFoundError:
            return
        time.sleep(60)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(f"BAIT = {str(tmp_path / 'bait')!r}\n{AGENTS}")


@pytest.fixture
def played(monkeypatch):
    """The numbers of the battles that this process really plays."""
    numbers = []

    def play(reduce, job, *rest):
        numbers.extend(job.numbers)
        return chunks.play_chunk(reduce, job, *rest)

    monkeypatch.setattr(batch, "play_chunk", play)
    return numbers


@pytest.fixture
def start():
    started = []

    def start(*arguments, **options):
        started.append(subprocess.Popen([sys.executable, *arguments], env=ENVIRONMENT, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def job(agent=None, seed=1, battles=BATTLES):
    agents = {"guards": f"mine.py:{agent}"} if agent else {}
    scenario = one_variant("open-field", None, agents, {"max_rounds": 6})
    return Job(scenario, seed, range(battles), flags=play_flags(agents, {"max_rounds": 6}))


def totals(job, workers=1, progress=None, **options):
    with Pool(workers, **options) as pool:
        return replace(pool.totals([job], progress)[0], seconds=0)


def rows(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def until(found):
    deadline = time.monotonic() + 60
    while not (value := found()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def stalled():
    return int(until(lambda: list(Path().glob("bait-*")))[0].name.removeprefix("bait-"))


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def interrupt(done, _total):
    if done == 15:
        raise KeyboardInterrupt


def test_a_record_holds_all_of_a_tally():
    def fields(tally):
        return {
            name for name in dir(tally) if name[0] != "_" and not callable(getattr(tally, name))
        }

    recorded = {*chunks.COUNTS, "noticed", "alarm", "ending", "found_how", "units"}
    # Only `explain` reads these, and it writes neither rows nor checkpoints.
    unrecorded = {"fought", "opening_roll", "rolls", "secret_rolls", "comparisons"}
    assert fields(Tally(0)) == recorded | unrecorded
    assert fields(UnitTally()) == set(chunks.UNIT_COUNTS)


def test_rows_are_in_order_agree_with_the_totals_and_replay(start):
    whole = totals(job(), 2, out="a.csv")
    table = rows("a.csv")
    assert [int(row["battle"]) for row in table] == list(range(BATTLES))
    assert sum(int(row["turns"]) for row in table) == whole.turns
    wins = sum(row["outcome"] == "success" for row in table)
    assert wins / BATTLES == pytest.approx(whole.metrics()["success"].mean, abs=1e-4)
    row = max(table, key=lambda row: int(row["turns"]))
    replay = start("-m", *shlex.split(row["replay"]), "--json", stdout=subprocess.PIPE, text=True)
    told = replay.communicate()[0].replace(" ", "")
    assert f'"turns":{row["turns"]},' in told and f'"outcome":"{row["outcome"]}"' in told


def test_names_stay_text():
    named = replace(job(), scenario=changed(job().scenario, name="=1+1"), label="@x")
    for name in ("a.csv", "a.parquet"):
        totals(named, out=name)
    text, typed = rows("a.csv"), pyarrow.parquet.read_table("a.parquet").to_pylist()
    assert (text[0]["scenario"], text[0]["label"]) == ("'=1+1", "'@x")
    for row, same in zip(text, typed, strict=True):
        spelt = {key: "" if value is None else str(value) for key, value in same.items()}
        assert spelt == row | {"scenario": "=1+1", "label": "@x"}


@pytest.mark.parametrize("name", ["a.csv", "a.parquet"])
def test_ctrl_c_keeps_the_old_file_and_resuming_plays_only_the_rest(played, name):
    whole = totals(job(), out=f"whole-{name}")
    Path(name).write_text("mine")
    with pytest.raises(Interrupted) as stopped:
        totals(job(), progress=interrupt, resume="work", out=name)
    assert replace(stopped.value.known[0], seconds=0) == totals(job(battles=15))
    assert Path(name).read_text() == "mine" and not list(Path().glob(".*"))
    played.clear()
    assert totals(job(), resume="work", out=name) == whole
    assert played == list(range(15, BATTLES))
    assert Path(name).read_bytes() == Path(f"whole-{name}").read_bytes()


def test_a_survey_is_recalled(played):
    surveys = [Survey(), Survey()]
    sums = []
    for survey in surveys:
        with Pool(1, resume="work") as pool:
            sums += pool.totals([job()], None, [survey])
    assert sums[0] == sums[1] and surveys[0] == surveys[1] and surveys[0].walked
    assert len(played) == BATTLES


@pytest.mark.parametrize(
    ("damage", "redone"),
    [
        (lambda kept: kept[:-5], 3),
        (lambda kept: kept[:-9] + bytes([kept[-9] ^ 1]) + kept[-8:], 3),
        (lambda kept: kept + bytes(100), 0),
        (lambda kept: b"\xff" * 9 + kept, BATTLES),
    ],
)
def test_damaged_chunks_are_played_again(played, damage, redone):
    whole = totals(job(), resume="work")
    (file,) = Path("work").glob("*.chunks")
    file.write_bytes(damage(file.read_bytes()))
    played.clear()
    assert totals(job(), resume="work") == totals(job(), resume="work") == whole
    assert len(played) == redone


@posix
def test_a_full_disk_loses_one_chunk(played):
    import resource

    whole, before = totals(job()), resource.getrlimit(resource.RLIMIT_FSIZE)
    played.clear()
    with pytest.raises(tactics.InputError, match=os.strerror(errno.EFBIG)):
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, before[1]))
        try:
            totals(job(), resume="work")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert 3 < len(played) < BATTLES
    assert totals(job(), resume="work") == whole
    assert len(played) == BATTLES + 3


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"seed": 2}, "--seed"), ({"battles": 9}, "number of"), ({"agent": "Idle"}, "scripts")],
)
def test_other_inputs_are_refused(change, cause):
    totals(job(), resume="work")
    with pytest.raises(tactics.InputError, match=f"different inputs .*{cause}"):
        totals(job(**change), resume="work")


def test_a_longer_run_with_the_same_start_is_refused():
    options = {"resume": "work", "jobs": 1, "progress": lambda *_: interrupt(15, 0)}
    with pytest.raises(KeyboardInterrupt):
        tactics.run("open-field", battles=500_000, **options)
    with pytest.raises(tactics.InputError, match=r"different inputs .-n"):
        tactics.run("open-field", battles=600_000, **options)


@posix
def test_a_link_in_a_checkpoint_is_not_followed():
    totals(job(), resume="work")
    (file,) = Path("work").glob("*.chunks")
    file.unlink()
    file.symlink_to("../mine.py")
    with pytest.raises(tactics.InputError, match="not a plain file"):
        totals(job(), resume="work")
    assert AGENTS in Path("mine.py").read_text()


@pytest.mark.parametrize("workers", [1, 2])
def test_an_agents_error_names_its_line_and_the_battle(workers):
    said = r"(?s)battle 0 failed: mine.py, line 13: ZeroDivisionError.*play open-field .*--battle 0"
    with pytest.raises(tactics.InputError, match=said):
        totals(job("Faulty"), workers)


@pytest.mark.parametrize("address", ["", "foo://127.0.0.1:1", "127.0.0.1:port"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(tactics.InputError, match="--scheduler"):
        Pool(1, scheduler=address, out="a.csv")
    assert not list(Path().glob(".*"))


def killing(kill):
    """A progress callback that lays the bait after one chunk, and kills whoever takes it."""
    killer, kills = ThreadPoolExecutor(1), []

    def progress(_done, _total):
        if not kills:
            Path("bait").touch()
            kills.append(killer.submit(lambda: kill(stalled())))

    return progress, kills


def test_a_dead_workers_chunk_is_played_again():
    def kill(pid):  # a fork server stands between us and the workers from Python 3.14
        {each.pid: each for each in psutil.Process().children(recursive=True)}[pid].kill()

    progress, kills = killing(kill)
    assert totals(job("Stalls"), 2, progress) == totals(job("Idle"))
    kills[0].result()


@posix
@pytest.mark.parametrize(
    ("ending", "method"), [("SIGKILL", "fork"), ("SIGKILL", "forkserver"), ("SIGINT", "spawn")]
)
def test_a_stopped_run_leaves_no_worker_and_resumes(start, played, ending, method):
    program = f"""
import multiprocessing, pathlib, signal, tactics
signal.signal(signal.SIGINT, signal.default_int_handler)
multiprocessing.set_start_method({method!r})
tactics.run(
    "open-field", battles={BATTLES}, seed=1, jobs=2, resume="work", settings=dict(max_rounds=6),
    agents=dict(guards="mine.py:Stalls"),
    progress=lambda done, _: done == 6 and pathlib.Path("bait").touch(),
)
"""
    run = start("-c", program, stderr=subprocess.DEVNULL)
    pid, workers = stalled(), psutil.Process(run.pid).children(recursive=True)
    assert pid in [worker.pid for worker in workers]
    run.send_signal(getattr(signal, ending))
    run.wait(30)
    until(lambda: all(map(gone, workers)))
    resumed = totals(job("Stalls"), resume="work")
    assert 0 < len(played) <= BATTLES - 6
    assert resumed == totals(job("Idle"))


@posix
@pytest.mark.parametrize("method", ["forkserver", "spawn"])
def test_a_script_with_no_main_guard_is_told_so(start, method):
    Path("bare.py").write_text(
        "import multiprocessing, tactics\n"
        f"multiprocessing.set_start_method({method!r}, force=True)\n"
        "tactics.run('open-field', battles=60, jobs=2)\n"
    )
    said = start("bare.py", stderr=subprocess.PIPE, text=True).communicate(timeout=60)[1]
    assert "a script may lack `if __name__" in said.rpartition("InputError: ")[2]


def cluster(start, size):
    """Its address, its scheduler, and its workers by process id."""
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    local += ("--scheduler-file", "cluster.json")
    scheduler = start("-m", "dask", "scheduler", "--port", "0", *local)
    worker = ("-m", "dask", "worker", "--no-nanny", "--nthreads", "1", "--local-directory", ".")
    workers = {each.pid: each for each in [start(*worker, *local) for _ in range(size)]}
    until(Path("cluster.json").exists)
    with Client(scheduler_file="cluster.json", set_as_default=False) as client:
        client.wait_for_workers(size, timeout=60)
        return client.scheduler.address, scheduler, workers


def test_a_cluster_sweeps_and_solves_and_its_loss_is_one_line(start):
    address, scheduler, _ = cluster(start, 1)
    options = {"vary": {"max_rounds": [2, 6]}, "battles": 4, "jobs": 1}
    for command, more in ((tactics.sweep, {}), (tactics.solve, {"target": {"rounds": 2}})):
        alone = command("open-field", **options, **more)
        assert command("open-field", scheduler=address, **options, **more) == alone
    Path("bait").touch()
    line = f"-m tactics run open-field --agent guards=mine.py:Stalls --scheduler {address}"
    run = start(*line.split(), stderr=subprocess.PIPE, text=True)
    stalled()
    scheduler.kill()
    said = run.communicate(timeout=60)[1]
    assert run.returncode == 2 and "connection was lost" in said and "Traceback" not in said


def test_a_cluster_that_loses_a_worker_gives_the_result_of_one_process(start):
    stalls, alone = job("Stalls"), totals(job("Idle"), out="alone.csv")
    Path("mine.py").unlink()
    address, _, workers = cluster(start, 2)
    progress, kills = killing(lambda pid: workers[pid].kill())
    assert totals(stalls, progress=progress, scheduler=address, out="cluster.csv") == alone
    kills[0].result()
    assert sum(each.poll() is None for each in workers.values()) == 1
    assert Path("cluster.csv").read_text() == Path("alone.csv").read_text().replace(
        "Idle", "Stalls"
    )
