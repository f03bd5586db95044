"""House rules and Python subclasses, the examples in the docs among them."""

import pickle
import runpy
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import tactics
import tactics.extend
from tactics.formats.parsing.errors import Where
from tactics.formats.specs.rules import read_rules

CHECKOUT = Path(__file__).parents[1]
cases = pytest.mark.parametrize
SURE, LOOKOUT = "sure_search.py:SureSearch", {"guards": "lookout.py:Lookout"}
FEW = {"battles": 6, "jobs": 1}
HALL = """
rules = "{rules}"
max_rounds = 6
map = {{ ambient = "dim", grid = "R.........>\\n.....G....." }}
objective = {{ team = "intruders", kind = "reach" }}
unit = [
  {{ id = "rogue", team = "intruders", creature = "rogue", agent = "ghost", at = "R" }},
  {{ id = "guard", team = "guards", creature = "guard", agent = "{agent}", at = "G" }},
]
"""
YARD = """
max_rounds = 12
objective = { team = "intruders", kind = "reach" }
unit = [
  { id = "rogue", team = "intruders", creature = "rogue", agent = "ghost", at = "R" },
  { id = "guard", team = "guards", creature = "guard", agent = "sentry", at = "G" },
]
[map]
ambient = "dark"
grid = '''
R.#...............................
..#...&......&....................
.................*...............>
..#.....G.........................
'''
"""


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def hall(name="hall.toml", rules="5e-2014", agent="sentry"):
    return write(name, HALL.format(rules=rules, agent=agent))


def outcome(study):
    return [(result.turns, result.metrics) for result in study.results]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(CHECKOUT / "docs" / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def test_a_house_rule_plays_as_its_options_do():
    house = tactics.compare(hall(), rules="jumpy-guards.toml,adventure-song", **FEW)
    settings = {"rules.sense_radius": 25, "rules.targeting": "miss-chance"}
    by_hand = tactics.run(hall(), rules="adventure-song", settings=settings, **FEW)
    assert [result.rules for result in house.results] == ["jumpy-guards", "adventure-song"]
    assert outcome(house)[0] == outcome(by_hand)[0] != outcome(house)[1]


def test_house_rules_chain_by_relative_paths_and_travel_with_the_scenario():
    write("sub/calm.toml", '\ufeffExtends = "../jumpy-guards.toml"\nSense-Radius = "20 ft"')
    scenario = tactics.load(hall("sub/hall.toml", "calm.toml"))
    shutil.rmtree("sub")
    rules = pickle.loads(pickle.dumps(scenario)).rules
    values = {name: option.value for name, option in rules.declared().items()}
    assert (rules.name, values["sense_radius"], values["targeting"]) == ("calm", 20, "miss-chance")


def test_describing_a_house_rule_shows_what_it_changes():
    found = tactics.describe_rules("jumpy-guards.toml")
    changed = {o["name"]: o["value"] for o in found["options"] if o["value"] != o["default"]}
    assert changed == {"sense_radius": 25, "targeting": "miss-chance"}
    assert found["extends"] == "adventure-song"


@cases(
    ("text", "cause"),
    [
        ('extends = "b.toml"', "circle: a.toml -> b.toml -> a.toml"),
        ("earshot = 5", 'needs "extends"'),
        ('extends = "gone.toml"', "no house-rule file"),
        ('extends = "5e-2014"\nearshoot = 5', 'Did you mean "earshot"'),
        ('extends = "5e-2014"\nearshot = -5', "a.toml: earshot: must be"),
        ('extends = "5e-2014"\nname = "5E-2014"', "name of its own"),
    ],
)
def test_bad_house_rules(text, cause):
    write("b.toml", 'extends = "a.toml"')
    with pytest.raises(tactics.InputError, match=cause):
        tactics.describe_rules(write("a.toml", text))


def test_two_rulesets_cannot_share_a_name():
    write("other.toml", 'extends = "5e-2014"\nname = "jumpy-guards"')
    with pytest.raises(tactics.InputError, match="two different rulesets"):
        tactics.compare(hall(), rules="jumpy-guards.toml,other.toml", **FEW)


@cases("named", [{"rules": "x.py:X"}, {"agent": "x.py:X"}, {"rules": "x.toml"}, {"rules": "x.py"}])
def test_a_file_never_runs_code(named):
    write("x.py", "open('ran', 'w').close()")
    write("x.toml", 'extends = "x.py:X"')
    with pytest.raises(tactics.InputError, match="only --rules and --agent run code"):
        tactics.load(hall(**named))
    assert not Path("ran").exists()


@cases(
    ("body", "cause"),
    [
        ("class X(:", "SyntaxError"),
        ("1 / 0", "x.py, line 2: ZeroDivisionError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("class Y: pass", "It defines: Y"),
        ("class X(Agent): pass", "not a subclass of tactics.extend.Ruleset"),
        ("class X(Ruleset): pass", "must define hide, search"),
        ("class X(Fifth2014):\n def __init__(self, options): pass", "must call super"),
    ],
)
def test_bad_python(body, cause):
    write("x.py", f"from tactics.extend import *\n{body}")
    with pytest.raises(tactics.InputError, match=cause):
        tactics.describe_rules("x.py:X")


@cases(("die", "hidden"), [(14, False), (15, True)])
def test_the_example_ruleset_searches_without_a_die(scene, monkeypatch, die, hidden):
    monkeypatch.setitem(
        tactics.rules.RULESETS, "sure-search", read_rules(SURE, Where("")).code.load()
    )
    s = scene("sure-search", "G..R", ambient="dim").turn("R hide", die)
    s.battle.rules.search(s.battle, s.units["G"], -1)
    assert s.hidden() == hidden


def test_the_example_agent_shouts_and_gives_chase():
    slow = {"map.ambient": "bright", "unit.rogue.speed": 5, "unit.guard.initiative": 30}
    replay = tactics.play(hall(), agents=LOOKOUT, settings=slow)
    said = " ".join(event.text for event in replay.events if event.unit == "guard")
    assert said.count("shouts") == 1 and "attacks" in said


def test_the_example_caster_signals_and_casts_until_its_slot_is_spent():
    caster = {"spells": ["fire-bolt", "faerie-fire"], "slots": [1], "initiative": 30}
    settings = {f"unit.guard.{key}": value for key, value in caster.items()}
    settings |= {"map.ambient": "bright", "unit.rogue.speed": 5, "unit.rogue.attacks": []}
    settings["unit.rogue.hp"] = 500
    replay = tactics.play(hall(), agents={"guards": "herald.py:Herald"}, settings=settings)
    said = [event.text for event in replay.events if event.unit == "guard"]
    spells = [name for text in said for name in ("Faerie Fire", "Fire Bolt") if name in text]
    assert spells[:3] == ["Faerie Fire", "Fire Bolt", "Fire Bolt"]
    assert any("signal" in text for text in said)


def test_a_spell_is_found_by_name_and_cast_from_the_slot_asked_for(scene):
    s = scene("5e-2014", "RST...G", R={"spells": ["light", "invisibility"], "slots": [0, 1, 1]})
    caster, first, second = (s.units[letter] for letter in "RST")
    s.battle.start_turn(caster)
    view, cast = s.battle.view(caster), partial(tactics.extend.cast, caster.creature)
    assert view.refusal(cast("fireball", 6)) == "it has no such spell"
    pair = {"target": caster.index, "also": [first.index]}
    assert view.refusal(cast("invisibility", **pair)) == "that is too many targets for the slot"
    assert view.attempt(cast("Invisibility", slot=3, **pair))
    assert [unit.creature.invisible for unit in (caster, first, second)] == [True, True, False]


@cases("parent", ["Fifth2014", "Fifth2024"])
def test_a_subclass_that_changes_nothing_plays_as_its_parent(parent):
    class Same(getattr(tactics.extend, parent)):
        pass

    study = tactics.compare(hall(), rules=[Same, Same.name], **FEW)
    assert [result.rules for result in study.results] == ["Same", Same.name]
    assert outcome(study)[0] == outcome(study)[1]


def test_a_class_plays_as_its_file_does():
    rules, agent = runpy.run_path("sure_search.py"), runpy.run_path("lookout.py")
    given = tactics.run(
        hall(), rules=rules["SureSearch"], agents={"guards": agent["Lookout"]}, **FEW
    )
    assert outcome(given) == outcome(tactics.run(hall(), rules=SURE, agents=LOOKOUT, **FEW))


@cases("method", ["spawn"] + ["fork"] * (sys.platform == "linux"))
def test_workers_need_no_files(method):
    """With -c, as in a notebook, a worker cannot import the main module."""
    program = f"""
import sys; sys.path.append({str(Path(tactics.__file__).parents[1])!r})
import multiprocessing, os, tactics
from lookout import Lookout
from tactics.extend import Fifth2024
from tactics.study import arguments
from tactics.study.execution import batch
from tactics.study.execution import jobs
class Mine(Fifth2024):
    def hide(self, battle, unit):
        super().hide(battle, unit)
multiprocessing.set_start_method({method!r})
rulesets = arguments.read_rulesets([Mine, {SURE!r}])
both = arguments.playable_variants(tactics.load({hall()!r}), rulesets, dict(guards=Lookout), dict())
for file in ("lookout.py", "sure_search.py", "hall.toml"):
    os.remove(file)
for workers in (2, 1):
    with batch.Pool(workers) as pool:
        print([totals.turns for totals in pool.totals([jobs.Job(s, 1, range(6)) for s in both])])
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    pooled, alone = done.stdout.splitlines()
    assert pooled == alone


def test_entry_points_work_in_arguments_only(tmp_path, monkeypatch):
    write("mine-1.dist-info/METADATA", "Name: mine\nVersion: 1\n")
    write(
        "mine-1.dist-info/entry_points.txt",
        "[tactics.rulesets]\nsure = sure_search:SureSearch\n"
        "[tactics.agents]\neye = lookout:Lookout",
    )
    monkeypatch.syspath_prepend(tmp_path)
    named = tactics.run(hall(), rules="sure", agents={"guards": "eye"}, **FEW)
    assert outcome(named) == outcome(tactics.run(hall(), rules=SURE, agents=LOOKOUT, **FEW))
    with pytest.raises(tactics.InputError, match="only --rules and --agent run code"):
        tactics.load(hall(rules="sure"))


@cases("option", [{}, {"rules.passive_finds": False}, {"rules.clear_view_finds": False}])
def test_5e_2024_can_be_written_with_the_public_names(option):
    """The two reach the rule by different roads: overridden methods, and a list of parts."""
    mine = f"{CHECKOUT / 'tests' / 'rules' / 'subclass_2024.py'}:Subclass2024"
    study = tactics.compare(
        write("yard.toml", YARD), rules=[mine, "5e-2024"], settings=option, battles=60, jobs=1
    )
    assert outcome(study)[0] == outcome(study)[1]
    assert study.results[0].units["rogue"]["turns_hidden"].mean > 0
