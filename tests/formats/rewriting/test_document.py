import random
import re
import tomllib
from pathlib import Path

import pytest

from tactics.formats.parsing.errors import InputError, Where
from tactics.formats.rewriting.document import Document
from tactics.formats.rewriting.line_ends import encoded, plain

MAPS = Path(__file__).parents[3] / "maps"
AWKWARD = """\
# A heading
Format = 1
"Max Rounds" = 0x10
house.earshot = 60   # dotted
when = 1979-05-27 07:32:00
words = \"\"\"a "b" \\
   # no comment\"\"\"\"

[Map]
  grid = '''
  #'#
  '''  # the grid
[Map.legend.W]
like = "wall"

[[Map.lamp]]  # a lantern
at = [ 1,1 ]

# The goal
[objective]
team = 'x]'   # ours
loot = [[1, 2]  # first
  , [3, 4], # second
  [5, 6] ]

# The rogue
[[unit]]
id = "a"
route = [
    # in by the kitchen
    { at = "k", until.passed = "b" },  # listen
    "u"
]
senses = {}

[[Map.door]]
at = [2, 2]

# The guard
[[ unit ]]
\tID = "b"
\tsenses.darkvision = 60
\tkeys = []
[[unit.attacks]]
damage = 1
[unit.saves]
wisdom = 1
# The end"""


def changed(text, change):
    document = Document(text, Where("x.toml"), 1)
    change(document.data)
    return document.written()


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda d: None, "", ""),
        (lambda d: d["objective"].update(team="y"), "'x]'   # ours", '"y"   # ours'),
        (lambda d: d["map"]["lamp"][0].update(at=[1, 4]), "[ 1,1 ]", "[ 1,4 ]"),
        (lambda d: d["map"].update(grid="  #.#\n  "), "#'#", "#.#"),
        (lambda d: d["unit"][0].update(hp=3), "senses = {}\n", "senses = {}\nhp = 3\n"),
        (lambda d: d["unit"][1].update(hp=3), "keys = []\n", "keys = []\n\thp = 3\n"),
        (lambda d: d["unit"][1].update(id="c"), 'ID = "b"', 'ID = "c"'),
        (lambda d: d["unit"][0]["senses"].update(a=1), "{}", "{ a = 1 }"),
        (lambda d: d["house"].update(muffle=5), "# dotted\n", "# dotted\nhouse.muffle = 5\n"),
        (lambda d: d["unit"][0]["route"].append([1, 2]), '"u"\n', '"u",\n    [1, 2],\n'),
        (lambda d: d["unit"][0]["route"].pop(), '    "u"\n', ""),
        (lambda d: d["map"].pop("lamp"), "\n[[Map.lamp]]  # a lantern\nat = [ 1,1 ]\n", ""),
        (
            lambda d: d["map"].update(bell=[{"at": [0, 0]}]),
            "at = [2, 2]\n",
            "at = [2, 2]\n\n[[Map.bell]]\nat = [0, 0]\n",
        ),
        (
            lambda d: d["unit"].append({"id": "c"}),
            "wisdom = 1\n",
            'wisdom = 1\n\n[[unit]]\nid = "c"\n',
        ),
    ],
)
def test_a_change_touches_only_its_own_characters(change, old, new):
    assert changed(AWKWARD, change) == AWKWARD.replace(old, new, 1)


def test_the_comment_stays_with_the_twin_that_stays():
    twins = "[[unit]]  # first\nid = 1\n\n[[unit]]  # second\nid = 1\n"
    assert changed(twins, lambda d: d["unit"].pop(0)) == "\n[[unit]]  # second\nid = 1\n"


def test_a_lone_table_gets_a_second_and_keeps_its_comments():
    def second(data):
        data["unit"] = [data["unit"], {"id": "b"}]

    lone = '[unit]  # alone\nid = "a"  # so far\n'
    assert changed(lone, second) == '[[unit]]  # alone\nid = "a"  # so far\n\n[[unit]]\nid = "b"\n'


def test_two_spellings_of_a_key_are_refused():
    with pytest.raises(InputError, match='"max_rounds" is given twice'):
        changed("max_rounds = 1\nMax-Rounds = 2\n", print)


def containers(value):
    if isinstance(value, (dict, list)):
        yield value
        for part in value.values() if isinstance(value, dict) else value:
            yield from containers(part)


def meddle(data, dice):
    """As the editor would: tables stay in lists of tables."""
    values = [7, True, "a\"\\\n'''", "x\ny\n", [1, 2], {"at": "é"}, [{"at": [1, 2]}], [], 1.5]
    target = dice.choice(list(containers(data)))
    value = dice.choice(values)
    keys = list(target) if isinstance(target, dict) else list(range(len(target)))
    if isinstance(target, list) and any(isinstance(each, dict) for each in target):
        value = {"id": value}
    move = dice.choice(["add", "remove", "set"]) if keys else "add"
    if move == "remove":
        del target[dice.choice(keys)]
    elif move == "set" and isinstance(target[key := dice.choice(keys)], (str, int)):
        target[key] = value
    elif isinstance(target, dict):
        target[f"new{dice.randrange(10**6)}"] = value
    else:
        target.insert(dice.randint(0, len(target)), value)


def folded(value):
    if isinstance(value, dict):
        return {re.sub("[ -]", "_", key).lower(): folded(part) for key, part in value.items()}
    return list(map(folded, value)) if isinstance(value, list) else value


@pytest.mark.parametrize(
    "text", [AWKWARD, (MAPS / "war-camp.toml").read_text()], ids=["odd", "camp"]
)
def test_any_changes_read_back_and_keep_the_comments_between_tables(text):
    dice = random.Random(1)
    for _ in range(150):
        document = Document(text, Where("x.toml"), 1)
        for _ in range(dice.randint(1, 4)):
            meddle(document.data, dice)
        written = document.written()
        assert folded(tomllib.loads(written)) == folded(document.data) | {"format": 1}
        assert all(comment in written for comment in re.findall(r"(?m)^# .*", text))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"\xef\xbb\xbfa\r\nb\r\nc", b"\xef\xbb\xbfa\r\nx\r\ny\r\nc"),
        (b"a\nb\r\nc\r\n", b"a\nx\r\ny\r\nc\r\n"),
        (b"a\rb\rc\r", b"a\rx\ry\rc\r"),
    ],
)
def test_the_mark_and_the_line_ends_are_kept(old, new):
    assert encoded(plain(old), old) == old
    assert encoded(plain(old).replace("b", "x\ny"), old) == new
