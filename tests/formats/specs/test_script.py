import pytest

from tactics.formats.parsing.bundled import bundled
from tactics.formats.specs.script import RuleSpec, WeightSpec, read_script

from ..samples import edited, refusal, write

SCRIPT = """\
format = 1
sneaks = true
[weights]
search_every = { value = 3, range = [1, 6] }
[[priority]]
do = "attack"
when = "enemy-in-sight"
unless = ["Hurt"]
"""


def test_a_script_is_a_priority_list_with_weights(tmp_path):
    script = read_script(write(tmp_path, SCRIPT, "watch.toml"))
    assert (script.name, script.sneaks) == ("watch", True)
    assert script.priority == (RuleSpec("attack", ("enemy-in-sight",), ("hurt",)),)
    assert script.weights == (WeightSpec("search_every", 3, (1, 6)),)


def test_a_weight_may_be_a_bare_number(tmp_path):
    bare = edited(SCRIPT, ("{ value = 3, range = [1, 6] }", "2"))
    assert read_script(write(tmp_path, bare)).weights == (WeightSpec("search_every", 2),)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"attack"', '"atack"', 'priority 1, do: unknown behaviour "atack". Did you mean "attack"'),
        ('"Hurt"', '"hrut"', 'priority 1, unless 1: unknown condition "hrut"'),
        ("search_every", "serch_every", 'weights: unknown weight "serch_every". Did you mean'),
        ("value = 3", "value = -1e9", "weights, search_every, value: must be a number from"),
        ("[1, 6]", "[6, 1]", "weights, search_every, range: must be [low, high], in that order"),
        (SCRIPT[SCRIPT.index("[[") :], "", "a script needs at least one [[priority]]"),
    ],
)
def test_a_bad_script_is_refused(tmp_path, old, new, message):
    path = write(tmp_path, edited(SCRIPT, (old, new)))
    assert refusal(read_script, path).startswith(f"{path}: {message}")


@pytest.mark.parametrize(("name", "path"), bundled("agent").items(), ids=bundled("agent"))
def test_bundled_scripts_are_named_and_described(name, path):
    script = read_script(path)
    assert script.name == name
    assert script.description
