"""Small scenes, recorded step by step, so that no test hangs on what an agent would choose."""

import json

import tactics
from tactics.engine.steps import play_step
from tactics.formats.building.stage import Stage
from tactics.report.narration.recording import Recorder, recording_of

# The warden is walled in, and so sees and hears nothing of the hall.
HALL = """
####################
#W........a.G....#X#
#R........b......###
#................###
#c........d......###
####################
"""
SPELLS = [
    "alarm", "darkness", "faerie-fire", "fog-cloud", "guidance", "invisibility", "knock", "light",
    "misty-step", "pass-without-trace", "see-invisibility", "silence", "sleep",
]  # fmt: skip
CAST = {
    "wizard": {"team": "party", "at": "W", "spells": SPELLS, "slots": [4, 3], "spell_dc": 13},
    "rogue": {"team": "party", "at": "R"},
    "guard": {"team": "guards", "at": "G"},
    "warden": {"team": "guards", "at": "X"},
}
WIZARD, ROGUE, GUARD, WARDEN = range(4)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)} = {toml(v)}" for k, v in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


def step(unit, do, **more):
    return {"unit": unit, "do": do, **more}


def cast(spell, unit="wizard", **more):
    return step(unit, "cast", spell=spell, **more)


def rounds(count):
    """So many more rounds, ending as the wizard's turn does."""
    return [step("guard", "end-turn"), step("wizard", "end-turn")] * count


def written(folder, steps, rules="5e-2014", ground=(), **changes):
    """Each creature is a commoner with 20 hit points, but for the keyword named after it."""
    units = [
        {"id": name, "creature": "commoner", "hp": 20} | fields | changes.get(name, {})
        for name, fields in CAST.items()
    ]
    keys = {"rules": rules, "map": {"grid": HALL} | dict(ground), "unit": units, "step": steps}
    path = folder / "hall.toml"
    path.write_text("".join(f"{key} = {toml(value)}\n" for key, value in keys.items()))
    return path


def recorded(path):
    stage = Stage(tactics.load(path))
    recorder = Recorder(stage.encounter, 1, 0)
    recorder.battle.begin_scene()
    for each in stage.steps:
        refused = play_step(recorder.battle, each)
        assert not refused, f"step {stage.steps.index(each) + 1}: {refused}"
    rounds_played = {"rounds": recorder.battle.state.round}
    return recording_of(recorder, stage.scenario, 1, 0) | rounds_played
