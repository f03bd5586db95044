"""Small scenario files, and ways to vary them."""

import pytest

import tactics
from tactics.formats.encounter import build_encounter

CELLAR = """\
format = 1
name = "Cellar"
rules = "5e-2014"
max_rounds = 40

[map]
ambient = "dark"
grid = '''
###########
#>R....*.A#
#...#+#...#
#..%#$#..B#
###########
'''

[objective]
team = "intruders"
kind = "steal"

[[unit]]
id = "rogue"
team = "intruders"
creature = "rogue"
agent = "ghost"
at = "R"
sneak_attack = "2d6+3"

[[unit]]
id = "guard"
team = "guards"
creature = "guard"
agent = "patrol"
at = "A"
route = ["A", "B"]
senses = { darkvision = 60 }
"""


def edited(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def write(folder, text=CELLAR, name="cellar.toml"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    return path


def encounter(folder, text):
    return build_encounter(tactics.load(write(folder, text)))


def layout(folder, grid, more=""):
    return encounter(folder, f"[map]\ngrid = '''\n{grid}\n'''\n{more}").board.layout


def refusal(call, *arguments, **keywords):
    with pytest.raises(tactics.InputError) as caught:
        call(*arguments, **keywords)
    return str(caught.value)
