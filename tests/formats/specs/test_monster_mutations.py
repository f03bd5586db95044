"""A damaged stat block from any source is played or refused. Nothing else may come of it."""

import json
import os
from random import Random

import pytest

import tactics

from .. import foundry_samples as f
from .. import text_samples as t
from ..mutants import mutant
from ..samples import CELLAR, edited, monster, write

pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")
MUTANTS = int(os.environ.get("TACTICS_MUTANTS", 120))
KEEPER = t.BESTIARY["monster"][0]
EDIT = {"action": [{"mode": "replaceArr", "replace": "Club", "items": KEEPER["action"][1]}]}
COPY = {"name": "It", "_copy": {"name": "Toll Keeper", "source": "HB", "_mod": EDIT}}
FILES = {
    "database.json": json.dumps(monster(name="It")),
    "bestiary.json": json.dumps({"monster": [KEEPER, COPY]}),
    "character.json": json.dumps(f.BURGLAR | {"name": "It"}),
    "npc.json": json.dumps(f.BURGLAR | {"name": "It", "type": "npc"}),
    "old.txt": t.OLD.replace("Toll Keeper", "It"),
    "new.txt": t.NEW.replace("Toll Keeper", "It"),
    "brew.md": t.MARKDOWN.replace("Toll Keeper", "It"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_stat_block_is_played_or_refused(tmp_path, name):
    scenario = write(tmp_path, edited(CELLAR, ('creature = "guard"', f'creature = "{name}#It"')))

    def play(content):
        (tmp_path / name).write_bytes(content)
        try:
            return tactics.run(scenario, battles=1, jobs=1).results[0].battles
        except tactics.InputError as error:
            assert str(error).startswith(str(tmp_path)) and len(str(error)) < 600
            return 0

    assert play(FILES[name].encode()) == 1
    assert {play(mutant(FILES[name], Random(f"{name} {n}"))) for n in range(MUTANTS)} == {0, 1}
