"""The rivals to our readings of locks, keys, pebbles, attention and reinforcements."""

import pytest

import tactics
from tactics.engine.events.objects import LockFound
from tactics.engine.steps import Step, play_step

from ..actions.test_household import restaged

cases = pytest.mark.parametrize
LOCK = {"legend": {"!": {"door": "closed", "locked": 15}}, "objective": {"kind": "reach"}}


@cases("shared", [True, False])
def test_who_learns_of_a_lock(scene, shared):
    played = scene("5e-2014", "SR!>#G", doors_shared=shared, **LOCK).do("R open")
    assert played.units["R"].locked_out(0) and played.units["S"].locked_out(0) == shared


def test_a_lock_is_found_once(scene):
    played, told = scene("5e-2014", "R!>#G", **LOCK), []
    played._listen = told.append
    restaged(played, played.encounter.objective)
    for verb in ("open", "unlock", "end-turn", "unlock"):
        assert play_step(played.battle, Step(played.units["R"].index, verb, dice=(1,))) == ""
    assert sum(isinstance(event, LockFound) for event in told) == 1


@cases("relock", [True, False])
def test_whether_a_key_unlocks_for_good(scene, relock):
    played = restaged(scene("5e-2014", "R!>#G", keys_relock=relock, **LOCK), R={"keys": (0,)})
    assert not played.do("R open").battle.scenery.closed[0]
    assert (0 in played.do("R close").battle.state.locked) == relock


@cases("taken", [True, False])
def test_whether_keys_are_taken_from_the_fallen(scene, taken):
    played = scene("5e-2014", "GR!>", G={"hp": 1}, keys_from_fallen=taken, **LOCK)
    played = restaged(played, played.encounter.objective, G={"keys": (0,)})
    assert bool(played.do("R sword G", 10).units["R"].keys) == taken


def test_how_far_a_pebble_is_thrown(scene):
    assert "farther" in scene("5e-2014", "R..a#G", throw_range=10).refusal("R throw a")
    assert "no pebbles" in scene("5e-2014", "R..a#G", throw_range=0).refusal("R throw a")


def test_the_warned_whose_minds_still_wander_are_a_rival(scene):
    dreamer = {"G": {"distracted": 1}}
    assert not scene("5e-2014", "G.R", **dreamer).do("G wait").units["G"].creature.distracted
    played = scene("5e-2014", "G.R", wary_stay_alert=False, **dreamer)
    played.battle.start_turn(played.units["G"])
    assert played.units["G"].creature.distracted


def test_a_loud_kill_from_hiding_is_a_rival(scene):
    def heard(**more):
        killer = {"conditions": "silenced"}
        played = scene("5e-2014", "G......HR", ambient="dark", H={"hp": 1}, R=killer, **more)
        return played.turn("R hide", 20).do("R sword @H", 15).level() != "unaware"

    assert heard(quiet_kill_noise=120) and not heard()


BELL = """
max_rounds = 6
map = { grid = "Rb.G.E", bell = { at = "b" } }
objective = { team = "in", kind = "assassinate", target = "late" }
unit = [
  { id = "r", team = "in", creature = "paladin", agent = "hunter", at = "R", initiative = 50 },
  { id = "g", team = "out", creature = "commoner", agent = "sentry", at = "G", ac = 0, hp = 1 },
  { id = "late", team = "out", creature = "guard", agent = "hunter", at = "E", arrives_after = 4 },
]
"""


@cases("fresh", [True, False])
@cases("last", [True, False])
def test_reinforcements_fight_whoever_rang_and_act_last_or_first(tmp_path, last, fresh):
    (tmp_path / "bell.toml").write_text(BELL)
    settings = {"rules.newcomers_last": last, "rules.fresh_initiative": fresh}
    replay = tactics.play(tmp_path / "bell.toml", settings=settings)
    lines = [event["text"] for event in replay.to_dict()["events"]]
    lines = lines[next(n for n, line in enumerate(lines) if "arrives" in line) :]
    attackers = [line.split()[0] for line in lines if " attacks " in line]
    assert attackers[0] == ("R" if last else "Late") and "Late" in attackers


def test_a_bell_rung_by_the_side_with_more_enemies():
    with pytest.warns(tactics.InputWarning, match="never leave"):
        study = tactics.run("embassy", agents={"intruders": "hunter"}, battles=10, jobs=1)
    assert study.results[0].metrics["alarm"].mean > 0
