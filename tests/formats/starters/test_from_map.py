"""What `tactics new --map` writes."""

import json
import warnings
from pathlib import Path

import pytest

import tactics

from .. import foundry_samples as f
from ..samples import monster, refusal

pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def room(left, top, right, bottom, door=1):
    """With its way in at the top of its left side."""
    sides = [(left, top, right, top), (right, top, right, bottom), (left, bottom, right, bottom)]
    walls = [f.wall(*side) for side in [*sides, (left, top + 1, left, bottom)]]
    return walls + [f.wall(left, top, left, top + 1, door=1)] * door


def new(scene, **options):
    Path("yard.json").write_text(json.dumps(scene), encoding="utf-8")
    with warnings.catch_warnings(record=True, action="always") as caught:
        path = tactics.new("heists/../heist", map="yard.json", **options)
    return tactics.load(path), "\n".join(str(each.message) for each in caught)


def yard(*walls, **more):
    Path("heists").mkdir(exist_ok=True)
    return f.scene(width=3000, height=1600, walls=[w for each in walls for w in each], **more)


HOUSE = room(8, 4, 16, 11)


def is_in_the_house(at):
    return 8 <= at[0] < 16 and 4 <= at[1] < 11


@pytest.mark.parametrize(
    "walls",
    [[HOUSE], [room(8, 4, 16, 11, door=0)], [HOUSE, room(26, 12, 29, 15)]],
    ids=["one room", "no door", "a far turret"],
)
def test_the_loot_is_in_the_house_and_the_heist_is_fair(walls):
    heist, _ = new(yard(*walls))
    rogue, *guards = heist.units
    ((loot,), (way_out,)) = heist.objective.loot, heist.objective.exits
    assert is_in_the_house(loot) and not is_in_the_house(rogue.at) and not is_in_the_house(way_out)
    assert rogue.at != way_out
    assert any(is_in_the_house(stop.at) for guard in guards for stop in guard.route)
    result = tactics.run(heist, battles=100, seed=9, jobs=1).results[0]
    assert 0.25 < result.metrics["success"].mean < 0.9


def test_the_loot_is_not_in_a_walled_yard_for_its_many_lamps():
    lamps = [f.light(x, y, 5, 10) for x, y in ((4, 13), (20, 3), (20, 13), (12, 7))]
    heist, _ = new(yard(room(2, 1, 24, 15), HOUSE, lights=lamps))
    assert is_in_the_house(heist.objective.loot[0])


@pytest.mark.parametrize(("ambient", "is_a_chase"), [("bright", True), ("dark", False)])
def test_a_heist_that_stealth_cannot_win_is_called_a_chase(ambient, is_a_chase):
    """By daylight, a guard on open ground sees anyone who comes up."""
    _, said = new(yard(), settings={"map.ambient": ambient})
    assert ("this is a chase" in said) == is_a_chase


def test_with_all_levels_the_way_out_is_on_the_ground():
    heist, _ = new(yard() and f.mill(), settings={"map.level": "all"})
    assert 15 <= heist.objective.exits[0][0] < 23 and 15 <= heist.units[0].at[0] < 23


def test_the_level_that_was_taken_is_said_and_written():
    heist, said = new(yard() and f.mill())
    assert heist.map.level == "Hall" and '"Cellar", "Loft"' in said


SLEEPING = {"effects": [{"statuses": ["sleeping"]}]}
TOKENS = [
    f.token("Nim", 1, 1, 1, actorLink=True, actorId="abc123"),
    f.token("Brother Oak", 1, 1, 1, actorLink=True),
    f.token("Prisoner", 15, 10, 1),
    f.token("Guard (2)", 9, 5, -1, light={"bright": 20, "dim": 40}),
    f.token("Guard", 10, 5, -2, rotation=90, sight={"angle": 120}),
    f.token("Old Mossback", 12, 7, -1, delta={"name": "Bog Warden"} | SLEEPING, width=2, height=2),
    f.token("Thing", 20, 7, -1, width=3, height=3),
    f.token("Cook", 14, 4, 0),
    f.token("Corpse", 9, 9, -1, delta={"effects": [{"statuses": ["dead"]}]}),
    f.token("Far away", 90, 9, -1),
]


def test_tokens_become_units_with_the_stat_blocks_that_can_be_found():
    Path("fvtt-Actor-burglar-abc123.json").write_text(json.dumps(f.BURGLAR), encoding="utf-8")
    Path("book.json").write_text(json.dumps([monster(), monster(name="Imp")]), encoding="utf-8")
    heist, said = new(yard(HOUSE, tokens=TOKENS), creatures=["book.json"])
    nim, oak, torch, watcher, warden, thing, cook = heist.units
    assert [(u.id, u.team, u.creature.name, u.agent.name) for u in heist.units] == [
        ("nim", "intruders", "Burglar", "ghost"),
        ("brother-oak", "intruders", "rogue", "ghost"),
        ("guard", "guards", "guard", "sentry"),
        ("guard2", "guards", "guard", "sentry"),
        ("old-mossback", "guards", "Bog Warden", "sentry"),
        ("thing", "guards", "guard", "sentry"),
        ("cook", "guards", "commoner", "servant"),
    ]
    assert [u.at for u in (nim, torch, warden, cook)] == [(1, 1), (9, 5), (12, 7), (14, 4)]
    assert (oak.follow, oak.title()) == ("nim", "Brother Oak") and oak.at != nim.at
    assert (torch.creature.light, watcher.creature.view_angle, watcher.facing) == ((20, 40), 120, 3)
    assert (warden.creature.conditions, thing.creature.size) == (("asleep",), "huge")
    assert '"Brother Oak", "Thing", "Cook", so bundled' in said and 'room: "Prisoner"' in said
    assert is_in_the_house(heist.objective.loot[0]) and max(heist.objective.exits[0]) <= 4
    assert tactics.run(heist, battles=2, jobs=1).results[0].battles == 2


def test_a_side_that_has_no_tokens_is_supplied():
    heist, _ = new(yard(HOUSE, tokens=[f.token('"]\n[x', 9, 5, -1), f.token("Rogue", 10, 5, -1)]))
    assert [unit.id for unit in heist.units] == ["rogue", "x", "hostile-rogue"]
    Path("heist.toml").unlink()
    heist, said = new(yard(HOUSE, tokens=[f.token("Rogue", 1, 1, 1)]))
    assert [unit.id for unit in heist.units][:2] == ["rogue", "guard1"]
    assert "the friendly ones are the party: rogue" in said


def test_a_file_of_monsters_needs_a_map():
    assert "is for the tokens of a map" in refusal(tactics.new, "a", creatures=["book.json"])
