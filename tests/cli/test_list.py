import json
import re
from pathlib import Path

import tactics

FORMATS = Path(tactics.__file__).parent / "formats"


def stems(folder):
    return {path.stem for path in (FORMATS / folder).glob("*.toml")}


def test_spells_are_listed_as_creatures_are(command):
    listed = json.loads(command("list --json")[1])
    assert {spell["name"] for spell in listed["spells"]} == stems("spells") >= {"sleep"}
    assert listed["spells"][0].keys() == listed["creatures"][0].keys()
    assert json.loads(command("list spells --json")[1])["spells"] == listed["spells"]
    for line in ("list", "list spells"):
        assert re.search(r"^knock +A lock opens", command(line)[1], re.M)


def test_the_levels_of_a_class_share_a_row(command):
    output = command("list creatures")[1]
    assert stems("creatures") <= set(re.findall(r"[\w-]+", output))
    assert re.findall(r"^rogue\S*", output, re.M) == ["rogue"]
    listed = json.loads(command("list creatures --json")[1])["creatures"]
    assert {creature["name"] for creature in listed} == stems("creatures")
