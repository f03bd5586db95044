"""Whatever is done to a valid file, the result is a run or a refusal that names a file."""

import copy
import json
import os
import re
import tomllib
from random import Random

import pytest

import tactics
from tactics.formats.parsing import limits
from tactics.formats.parsing.bundled import bundled
from tactics.rules import RULESETS

from ..samples import CELLAR, edited, monster, refusal, write

pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")

TRIALS = int(os.environ.get("TACTICS_MUTATIONS", "150"))
SCENES = sorted((bundled("scenario")["manor"].parent / "scenes").rglob("*.toml"))
ODD = [
    *(0, 1, -1, 2, 7, 360, 1000, 10_000, 2**31, 2**63, -(2**63), 10**30, 0.5, -0.0, 1e308),
    *(float("nan"), float("inf"), True, False, None, "", " ", "-", "_", "A", "R", "é\x1b", "\0"),
    *(
        "a.toml\0",
        "\ud800",
        "x" * 300,
        "../",
        ".",
        "100d1000+1000",
        "1d0",
        "1d4-9",
        "30 ft",
        "guard",
    ),
    *([], {}, [[]], [0, 0], [1, 1], [999, 999], [1, 2, 3], ["A", "A"], [{}], {"at": "A"}),
]
CASTER = [
    {"name": "Keen Smell", "desc": "It misses little."},
    {
        "name": "Spellcasting",
        "desc": "A 3rd-level spellcaster (DC 12).\n1st level (2 slots): sleep",
    },
    {"name": "Mist", "desc": "It casts Fog Cloud.", "usage": {"type": "per day", "times": 2}},
]
SCENARIO = edited(
    CELLAR,
    ("max_rounds = 40", "max_rounds = 4"),
    ('"5e-2014"', '"house.toml"'),
    ('creature = "rogue"', 'creature = "thief.toml"'),
    ('"ghost"', '"script.toml"'),
    ('creature = "guard"', 'creature = "m.json#Bog Warden"'),
    (
        'at = "R"',
        """at = "R"
spells = ["spell.toml", "misty-step", "light"]
slots = [1, 2]
saves = { dexterity = 3 }
hidden = true
active_spells = [{ spell = "light", target = "owl" }]
route = [
    { at = [3, 1], do = "cast", spell = "misty-step", to = [4, 1], slot = 2 },
    { at = [5, 1], do = "unlock", to = [5, 2], wait = 1 },
    { at = [5, 1], until = { passed = "guard" }, at_most = 1 },
    { at = [6, 1], do = "attack", target = "guard", together = true },
]

[[unit]]
id = "owl"
team = "intruders"
creature = "owl"
agent = "familiar"
at = [1, 2]
familiar_of = "rogue"
absent = false""",
    ),
    ('sneak_attack = "2d6+3"', ""),
    ('at = "A"', 'at = "A"\nkeys = ["vault"]\nfacing = "west"\nview_angle = 120\nchain = 30'),
    (
        'ambient = "dark"',
        """ambient = "dark"
legend = { "!" = { like = "rubble", noisy = true }, "#" = { like = "wall", climb_dc = 15 } }
wall = [{ points = [[2, 2], [2, 3]], climb_dc = 10, open_sky = true }]
drop = [{ from = [2, 2], to = [7, 3], feet = 10, climb_dc = 12 }]
door = [{ at = [5, 2], id = "vault", locked = 12 }]
lamp = [{ at = [2, 1], bright = 5, dim = 10 }]
zone = [{ corners = [[7, 1], [9, 3]], hide_dc_change = 5 }]
stairs = [{ from = [1, 3], to = [8, 3] }]
bell = [{ at = [9, 2] }]""",
    ),
)


def house_rule(name):
    defaults = {o["name"]: o["default"] for o in tactics.describe_rules(name)["options"]}
    return as_toml({"format": 1, "extends": name} | defaults)


def spelt(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)} = {spelt(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(spelt, value)) + "]"
    if value is None:
        return "1999-12-31"  # TOML has dates, and no null
    return repr(value) if isinstance(value, float) else json.dumps(value)


def as_toml(document):
    return "".join(f"{json.dumps(key)} = {spelt(value)}\n" for key, value in document.items())


def slots(branch):
    for key in list(branch) if isinstance(branch, dict) else range(len(branch)):
        yield branch, key
        if isinstance(branch[key], (dict, list)):
            yield from slots(branch[key])


def retyped(text, luck):
    at = luck.randrange(len(text) + 1)
    slip = luck.choice(["", *"#+.$>'\"[]=,9- \n\t\0é"])
    return text[:at] + slip + text[at + luck.choice([0, 1, 1, 5]) :]


def mutated(text, name, luck):
    if luck.random() < 0.2:
        return retyped(text, luck)
    load, dump = (json.loads, json.dumps) if name.endswith(".json") else (tomllib.loads, as_toml)
    document = load(text)
    places = list(slots(document))
    (branch, key), (other, other_key) = luck.choice(places), luck.choice(places)
    how = luck.random()
    if how < 0.15:
        del branch[key]
    elif how < 0.3:
        branch[key] = copy.deepcopy(other[other_key])
    elif how < 0.45 and isinstance(branch[key], str):
        branch[key] = retyped(branch[key], luck)
    elif how < 0.6 and type(branch[key]) is int:
        branch[key] = luck.choice([0, 1, -1, 3, 100, 1000, -1000, 10_000, 2**62])
    else:
        branch[key] = luck.choice(ODD)
    return dump(document)


def outcome(action, folder, text):
    try:
        action()
    except tactics.InputError as error:
        message = str(error)
        assert message.startswith(str(folder)) and len(message) < 1000, message
        assert not set(message) & set("\0\x1b"), message
        return "refused"
    except Exception as error:
        error.add_note(text)
        raise
    return "ran"


@pytest.mark.parametrize(
    "name", ["cellar.toml", "house.toml", "script.toml", "thief.toml", "spell.toml", "m.json"]
)
def test_a_mutated_file_runs_or_is_refused(tmp_path, name):
    luck = Random(name)
    house_rules = [house_rule(ruleset) for ruleset in RULESETS]
    scripts = [path.read_text(encoding="utf-8") for path in bundled("agent").values()]
    creatures = [path.read_text(encoding="utf-8") for path in bundled("creature").values()]
    spells = [path.read_text(encoding="utf-8") for path in bundled("spell").values()]
    spells = [re.sub("name = .*", 'name = "Mine"', text) for text in spells]

    def run():
        tactics.run(tmp_path / "cellar.toml", battles=1, jobs=1)

    seen = set()
    for trial in range(TRIALS):
        files = {
            "cellar.toml": SCENARIO,
            "house.toml": luck.choice(house_rules),
            "script.toml": luck.choice(scripts),
            "thief.toml": luck.choice(creatures),
            "spell.toml": luck.choice(spells),
            "m.json": json.dumps([monster(special_abilities=CASTER, challenge_rating=2)]),
        }
        if trial:
            files[name] = mutated(files[name], name, luck)
        for file, text in files.items():
            write(tmp_path, text, file)
        seen.add(outcome(run, tmp_path, files[name]))
        assert "ran" in seen  # the first is unchanged
    assert "refused" in seen


def test_a_mutated_scene_is_judged_or_refused(tmp_path):
    luck = Random(1)
    texts = (path.read_text(encoding="utf-8") for path in SCENES)
    scenes = [text for text in texts if "metrics" not in text]  # batches are slow
    seen = set()
    for _ in range(TRIALS):
        text = mutated(luck.choice(scenes), "scene.toml", luck)
        path = write(tmp_path, text, "scene.toml")
        seen.add(outcome(lambda path=path: tactics.check(path), tmp_path, text))
    assert seen == {"ran", "refused"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a" + ".a" * 100_000 + " = 1", "dotted key"),
        ('["a"' + ' . "a"' * 100_000 + "]", "dotted key"),
        ("a = [" + "1," * limits.FILE_VALUES + "]", "450,000 values"),
        ("".join(f"[a{n}.1.1.1.1.1]\n" for n in range(30_000)), "110,000 keys"),
        ("a = " + "9" * 5_000, "too many digits"),
    ],
    ids=["key", "heading", "values", "keys", "digits"],
)
def test_what_would_keep_the_parser_busy_is_refused(tmp_path, text, cause):
    assert cause in refusal(tactics.load, write(tmp_path, text))


def test_a_grid_is_not_taken_for_a_key(tmp_path):
    path = write(tmp_path, "[map]\ngrid = '''\n" + "a." * 100 + "=\n'''")
    assert len(tactics.load(path).map.grid[0]) == 201


def test_typeset_characters_are_named(tmp_path):
    for text, cause in (('name =\xa0"a"', "no-break space"), ("name = \u201ca\u201d", "quotation")):
        assert cause in refusal(tactics.load, write(tmp_path, text))
