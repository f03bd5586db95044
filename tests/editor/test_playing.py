"""The page's figures are those of the commands, and advice is applied as it was tried."""

import shlex

import pytest

import tactics
from tactics.editor.edits import suggestions
from tactics.editor.playing import odds as playing
from tactics.engine.battle import Battle
from tactics.formats.building.encounter import build_encounter
from tactics.formats.specs.settings import parse_value
from tactics.study.advising.changes import Changes
from tactics.study.advising.traffic import Traffic
from tactics.study.advising.trials import AS_WRITTEN, Trials
from tactics.study.advising.ways import Ways
from tactics.study.execution.batch import Pool

from ..formats.samples import CELLAR, write
from .harness import until


def figures(odds):
    return {each["name"]: (each["mean"], each["low"], each["high"]) for each in odds["leading"]}


def as_run(command):
    _, _, file, *words = shlex.split(command)
    flags = list(zip(words[::2], words[1::2], strict=True))
    pairs = (value.split("=", 1) for flag, value in flags if flag == "--set")
    given = {"battles": int(dict(flags)["-n"]), "rules": dict(flags).get("--rules")}
    study = tactics.run(file, jobs=1, settings={k: parse_value(v) for k, v in pairs}, **given)
    metrics = study.results[0].metrics
    return {name: tuple(vars(metrics[name]).values()) for name in ("success", "undetected")}


def test_the_odds_are_those_of_the_command_that_is_shown(start, folder):
    write(folder, 'extends = "5e-2014"\nearshot = 60\n', "ears.toml")
    tab = start(text=CELLAR, workers=2, settings={"unit.rogue.hp": 5})
    before = tab.settled()
    assert before["battles"] == 40 and figures(before) == as_run(before["command"])
    assert before["leading"][0]["change"] is None

    tab.fill("unit/1", "creature", "veteran")
    after = tab.settled()
    rise = 100 * (figures(after)["success"][0] - figures(before)["success"][0])
    assert rise < 0 and after["leading"][0]["change"]["words"].startswith(f"{rise:+.1f} (")
    tab.call("undo")
    assert figures(tab.news["odds"]) == figures(before)  # at once

    tab.call("redo")
    tab.call("save")
    assert "ears.toml" in tab.call("library")["rules"]
    for choices in (
        {"rules": "ears.toml", "party": "careless"},
        {"rules": "pf2e", "guards": "vigilant"},
    ):
        tab.call("choose", choices=choices)
        odds = tab.settled()
        assert choices["rules"] in odds["command"] and odds["command"].count("--set") == 2
        assert figures(odds) == as_run(odds["command"])

    tab.call("choose", choices={})
    tab.settled()
    replay = tab.call("replay", kind="failure")
    told = tactics.play("cellar.toml", battle=replay["battle"], settings={"unit.rogue.hp": 5})
    assert replay["outcome"] == told.outcome != "success" and replay["rounds"] == told.rounds


def test_a_newer_edit_does_not_wait_for_a_battle_that_would_take_ages(start, monkeypatch):
    monkeypatch.setattr(playing, "_GRACE_SECONDS", 0)
    monkeypatch.setattr(playing, "_FIRST_CHUNK", 10**5)
    endless = CELLAR.replace("max_rounds = 40", "max_rounds = 10000").replace("#+#", "###")
    tab = start(text=endless, workers=1, battles=10**5)
    until(lambda: tab.desk.table.odds._out)
    tab.desk.table.odds.battles = 4
    tab.call("retype", text=CELLAR)
    tab.call("save")
    assert tab.settled()["battles"] == 4


def test_advice_is_applied_and_each_kind_of_report_is_written(start, folder):
    tab = start(text=CELLAR, workers=1, battles=30)
    tab.call("advise")
    assert not tab.errand()["fault"] and tab.news["advised"]["current"]
    tab.settled()
    write(folder, "mine", "cellar-odds.html")
    written = {
        "advise": "cellar-advice.html",
        "run": "cellar-odds-2.html",
        "compare": "cellar-rules.html",
    }
    for kind, name in written.items():
        tab.call("export", kind=kind)
        assert tab.errand()["report"] == name
        assert f"tactics {kind} cellar.toml -n 30" in (folder / name).read_text()

    entry = tab.call("advice")["groups"][-1][1][0]
    tab.call("apply", number=entry["number"])
    assert f"Success {tab.settled()['leading'][0]['figure']}" in entry["lines"][0]
    with pytest.raises(tactics.InputError, match="for another version"):
        tab.call("export", kind="advise")


def test_advice_can_be_stopped(start):
    tab = start("manor", workers=1, battles=300)
    tab.call("advise")
    tab.call("stop")
    assert not tab.news["errand"]["running"] and not tab.news["errand"]["fault"]
    assert not tab.news["advised"]


def essence(scenario):
    """Doors and lamps may be numbered otherwise, which no battle shows."""
    encounter = build_encounter(scenario)
    layout, tally = encounter.board.layout, Battle(encounter, 1, 0).run()
    cast = [(r.id, r.start, r.route, r.keys, r.random_start) for r in encounter.cast]
    blocks = [(u.creature, u.agent, u.active_spells) for u in scenario.units]
    return set(layout.doors), set(layout.lamps), cast, blocks, tally.rounds, tally.turns


@pytest.mark.parametrize("opened", ["cellar", "imported"])
def test_every_idea_is_written_as_set_would_play_it(opened, request):
    tab = request.getfixturevalue(opened)
    door = tab.pieces("door")[0]["name"]
    tab.edit("recruit", creature="wizard", party=True, at=[1, 2])
    tab.fill(door, "locked", "5")
    tab.fill(door, "keys", ["guard"])
    tab.fill("unit/1", "asleep", opened == "cellar")
    every_idea(tab)


def every_idea(tab):
    base = tab.desk.reading.scenario
    with Pool(1) as pool:
        trials = Trials(pool, base, 1, None)
        changes = Changes(base, Traffic(base, *trials.scout([AS_WRITTEN], 20)[AS_WRITTEN]))
    ideas = trials.sound([*changes.all(), *changes.tougher(), *Ways(base).ideas()])
    assert {"unit", "door", "lamp"} == {
        key.split(".")[0] for idea in ideas for key in idea.settings
    }
    for idea in (idea for idea in ideas if idea.settings):
        before = tab.text
        tab.desk.edit(lambda contents, idea=idea: suggestions.apply(contents, idea.settings))
        tab.call("news")
        applied = tab.desk.manner.played(tab.desk.reading.scenario, tab.desk.folder).scenario
        assert essence(applied) == essence(trials.scenario(idea)), idea.description
        tab.call("retype", text=before)
