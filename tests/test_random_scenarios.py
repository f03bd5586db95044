"""The generator of scenarios, its runner, and a quick run. Nothing here is timed."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
import tomllib
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import pytest

import tactics
from tactics.engine.battle import Battle
from tactics.engine.model.creature import TRAITS
from tactics.engine.model.spell import TIME_NAMES
from tactics.formats.building.encounter import check_playable
from tactics.formats.parsing import limits
from tactics.formats.parsing.bundled import bundled
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.legend import SIGNS
from tactics.formats.specs.mix import MIX_KEYS
from tactics.study.execution.provenance import ENGINE

ROOT = Path(__file__).parents[1]
PLAYED = 100 if ENGINE == "compiled" else 12
WRITTEN = 400
# Names that a scenario makes up, and a sign's other spelling.
NOT_SCHEMA = (
    "unit",
    "team",
    "door",
    "imported door",
    "imported wall",
    "imported lamp",
    "level",
    "sign",
)
# A scene's keys, and one that is read before the others are chosen.
NOT_IN_A_BATTLE = {"step", "expect", "batch", "format"}

pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")
forks = pytest.mark.skipif(sys.platform == "win32", reason="the runner forks")


def module(name):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [*sys.path, str(ROOT)])
        return import_module(f"benchmarks.random_scenarios.{name}")


def command(*arguments, **environment):
    """On the build that these tests are of."""
    source = ["--source"] * (Path(tactics.__file__).parents[1] == ROOT)
    words = [sys.executable, "-m", "benchmarks.random_scenarios", *source, *map(str, arguments)]
    return subprocess.run(
        words, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )


@forks
def test_a_quick_run_finds_no_fault():
    assert ENGINE == "compiled" or not os.environ.get("TACTICS_REQUIRE_COMPILED")
    # Python's checking allocator makes a crash of a stray write that might have gone unseen.
    done = command("--count", PLAYED, "--watchdog", 120, PYTHONMALLOC="debug")
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"0 of {PLAYED} scenarios failed on the {ENGINE} build" in done.stdout
    # Teams that never met would try few of the rules.
    shares = done.stdout.partition("in some battle: ")[2].splitlines()[0].split(", ")
    percents = {name: int(share[:-1]) for name, share in map(str.split, shares)}
    assert percents["detected"] > 50 and percents["attacked"] > 33
    assert percents["spell"] > 25


def test_every_key_name_sign_and_limit_is_generated(tmp_path, monkeypatch):
    """Every key and name goes through `Where.choose`, so a new one needs no listing here."""
    offered, taken, choose = defaultdict(set), defaultdict(set), Where.choose

    def noting(where, name, known, kind):
        chosen = choose(where, name, known, kind)
        if kind not in NOT_SCHEMA:
            # Each mix has options of its own, too many sets to cover one by one.
            key = "options" if kind.endswith(" option") else frozenset(known)
            offered[key] |= set(known)
            taken[key].add(chosen)
        return chosen

    write = module("scenario").write_scenario
    paths = [write(number, tmp_path / str(number)) for number in range(WRITTEN)]
    monkeypatch.setattr(Where, "choose", noting)
    seen = defaultdict(set)
    for path in paths:
        scenario = tactics.load(path)
        check_playable(scenario)
        for name, value in measures(scenario):
            seen[name].add(value)

    taken["options"] |= set().union(*taken.values()) & set(MIX_KEYS)  # they are read apart
    taken[frozenset(TIME_NAMES)] |= seen["time"]  # a long one is known by its shape
    missed = set().union(*(offered[key] - taken[key] for key in offered)) - NOT_IN_A_BATTLE
    assert not missed, "add these to benchmarks/random_scenarios"
    assert frozenset(TRAITS) in offered  # or this test has stopped hearing of choices
    wanted = {
        "sign": set(SIGNS),
        "side": {1, limits.SIDE},
        "rounds": {1, limits.ROUNDS},
        "teams": {1, 2, 3, 4},
        "units": {2, limits.UNITS},
        "speed": {0, limits.SPEED},
        "hp": {1, limits.HIT_POINTS},
        "stealth": {-limits.MODIFIER, limits.MODIFIER},
        "light": {limits.FEET},
        "attacks": {0, limits.ATTACKS},
        "range": {limits.FEET},
        "damage": {(limits.DICE, limits.DIE_SIDES)},
        "spell": set(bundled("spell")),
        "script": set(bundled("agent")),
        "spells": {0, limits.SPELLS},
        "slots": {0, limits.SLOTS},
        "spell level": {0, 9},
        "spell radius": {limits.SPELL_RADIUS},
        "revised": {True, False},
        "until": {"clear", "passed", "signal"},
        "way over": {
            (thing, way)
            for thing in ("wall", "window", "cover", "thin wall", "thin window")
            for way in ("climb_dc", "open_sky")
        },
        "drop is climbed": {True, False},
        "role": {
            (role, intrudes)
            for role in ("familiar", "animal", "flier", "large", "hidden", "under way")
            for intrudes in (True, False)
        },
    }
    assert {name: values & seen[name] for name, values in wanted.items()} == wanted


def measures(scenario):
    grid = scenario.map.grid
    yield from (("sign", sign) for sign in set("".join(grid)))
    yield from (("side", len(grid)), ("rounds", scenario.max_rounds))
    yield "units", len(scenario.units)
    yield "teams", len({unit.team for unit in scenario.units})
    for creature in (unit.creature for unit in scenario.units):
        yield from ((name, getattr(creature, name)) for name in ("speed", "hp", "stealth"))
        yield from (("light", creature.light[1]), ("attacks", len(creature.attacks)))
        for attack in creature.attacks:
            yield from (("range", attack.range[1]), ("damage", attack.damage[:2]))
        yield from magic(creature)
    yield from ways_over(scenario.map)
    for unit in scenario.units:
        yield "script", unit.agent.name
        yield from (("until", stop.until.kind) for stop in unit.route if stop.until)
        roles = {
            "familiar": unit.familiar_of,
            "animal": "animal" in unit.creature.traits,
            "flier": "flying" in unit.creature.traits,
            "large": unit.creature.size == "large",
            "hidden": unit.hidden,
            "under way": unit.active_spells,
        }
        intrudes = unit.team == scenario.objective.team
        yield from (("role", (role, intrudes)) for role in roles if roles[role])


def magic(creature):
    yield "spells", len(creature.spells)
    yield from (("slots", count) for count in creature.slots)
    for spell in creature.spells:
        yield from (("spell", spell.id), ("spell level", spell.level))
        yield from (("spell radius", spell.radius), ("time", spell.time))
        if spell.id not in bundled("spell"):
            yield "revised", spell.revised is not None


def ways_over(chart):
    drawn = set("".join(chart.grid))
    things = [
        ("wall" if sign.solid else "window" if sign.window else "cover", sign)
        for letter, sign in chart.legend
        if letter in drawn
    ]
    things += [
        ("thin window" if wall.blocks_sight is False else "thin wall", wall)
        for wall in chart.wall
        if wall.blocks_movement is not False
    ]
    for name, thing in things:
        yield from (("way over", (name, w)) for w in ("climb_dc", "open_sky") if getattr(thing, w))
    yield from (("drop is climbed", drop.climb_dc > 0) for drop in chart.drop)


def test_the_bounds_of_an_option_are_found():
    assert module("house_rules").bounds("miss-chance", "miss_melee", 50) == (0, 100)


def test_files_are_read_back_as_they_were_meant():
    table = {"name": 'l\'É "x"', "map": {"grid": '."\n#.\n', "door": [{"at": [1, 0]}]}}
    table["map"]["legend"] = {"!": {"light": [5, 10], "noisy": True}}
    assert tomllib.loads(module("files").toml(table | {"unsaid": None})) == table


@forks
def test_a_scenario_depends_on_its_number_alone(tmp_path):
    for first, hashing in ((4, "1"), (6, "2")):
        arguments = "--first", first, "--count", 10 - first, "--battles", 2
        command(*arguments, "--keep", tmp_path / hashing, PYTHONHASHSEED=hashing)
    texts = [
        {file.relative_to(root): file.read_bytes() for file in root.glob("[6-9]/*.toml")}
        for root in (tmp_path / "1", tmp_path / "2")
    ]
    assert texts[0] == texts[1] and len(set(texts[0].values())) > 4


def in_a_worker():
    return multiprocessing.current_process().daemon


def segfault(_tally):
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.raise_signal(signal.SIGSEGV)


def one_more_turn(tally):
    tally.turns += 1


def workers_miscount(tally):
    tally.units[-1].attacks_received += in_a_worker()


RANDOM_PLAY = "tactics.study.conformance.random_play"
PLAYERS = {"chunks": "study.execution.chunks", "narration": "report.narration.lines"}


@pytest.fixture
def run_with(monkeypatch, tmp_path, capsys):
    """Runs scenario 0, with something done after each battle that this module plays."""

    def run(where, fault, *arguments):
        class Faulty:
            def __init__(self, *given):
                self._battle = Battle(*given)

            def run(self):
                tally = self._battle.run()
                fault(tally)
                return tally

        monkeypatch.setattr(f"tactics.{PLAYERS[where]}.Battle", Faulty)
        status = module("main").main(["--count", "1", "--keep", str(tmp_path), *arguments])
        return status, capsys.readouterr().out

    return run


@forks
@pytest.mark.parametrize(
    ("where", "fault", "said"),
    [
        ("chunks", lambda tally: 1 / 0, "exception: ZeroDivisionError in <lambda>"),
        ("narration", lambda tally: [][0], "exception: IndexError in <lambda>"),
        ("narration", lambda tally: Where("x").refuse("no"), "refusal"),
        ("chunks", segfault, "crash: Segmentation fault"),
        ("chunks", lambda tally: in_a_worker() and segfault(tally), "crash: Segmentation fault"),
        ("narration", lambda tally: os._exit(0), "crash: exit status 0"),
        ("chunks", workers_miscount, "difference: one job and two"),
        ("narration", one_more_turn, "difference: the narration and the batch"),
    ],
)
def test_a_planted_fault_is_reported(run_with, tmp_path, where, fault, said):
    status, printed = run_with(where, fault)
    assert status == 1 and f"\n0: {said}" in printed
    assert f"tactics run {tmp_path / '0' / 'scenario.toml'} -n " in printed


@forks
@pytest.mark.parametrize("player", ["benchmarks.random_scenarios.trial", RANDOM_PLAY])
def test_a_planted_broken_invariant_is_reported(run_with, monkeypatch, player):
    def overhealed(*given):
        battle = Battle(*given)
        battle.units[0].hp += 1
        return battle

    module("trial")
    monkeypatch.setattr(sys.modules[player], "Battle", overhealed)
    status, printed = run_with("chunks", lambda tally: None)
    assert status == 1 and "\n0: invariant: " in printed and " is up with " in printed


@forks
def test_a_planted_fork_that_strays_is_reported(run_with, monkeypatch):
    class Straying:
        def __init__(self, *given):
            self._battle = Battle(*given)

        def __getattr__(self, name):
            return getattr(self._battle, name)

        def fork(self):
            fork = self._battle.fork()
            fork.units[0].spent = (9, 9, 9)
            return fork

    monkeypatch.setattr(module("trial"), "Battle", Straying)
    status, printed = run_with("chunks", lambda tally: None)
    assert status == 1 and "\n0: difference: a fork and its parent" in printed


@forks
def test_a_planted_hang_is_reported(run_with):
    status, printed = run_with("chunks", lambda tally: time.sleep(3600), "--watchdog", "1")
    assert status == 1 and "\n0: hang" in printed


@forks
def test_with_nothing_planted_nothing_is_reported(run_with):
    assert run_with("chunks", lambda tally: None)[0] == 0
