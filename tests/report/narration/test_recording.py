import json
import re

import pytest

import tactics
from tactics.report.narration import recording as recording_module
from tactics.report.narration.recording import record
from tactics.study.arguments import one_variant

RULES = ["5e-2014", "5e-2024", "action-tags", "adventure-song", "listen-spot", "miss-chance"]
CASES = [("manor", rules) for rules in RULES] + [("embassy", "5e-2014")]


def recorded(name, rules, battle=0):
    return record(one_variant(name, rules, None, None), 1, battle)


def states(recording):
    state = {}
    for frame in recording["frames"]:
        state |= frame.get("set", {})
        yield frame, state


def told(frame, unit):
    if unit in frame.get("known", []):
        return frame["text"]
    return next((text for text, who in frame.get("reworded", []) if unit in who), "")


def square_in(text, recording):
    x, y = re.search(r"\[(\d+), (\d+)\]", text).groups()
    return int(y) * recording["width"] + int(x)


@pytest.mark.parametrize(("name", "rules"), CASES)
def test_recording_changes_nothing(name, rules):
    recording = recorded(name, rules)
    batch = tactics.run(name, rules=rules, battles=1, seed=1, jobs=1).results[0]
    assert batch.metrics["success"].mean == (recording["outcome"] == "success")
    assert batch.metrics["rounds"].mean == recording["rounds"]
    log = [event.text for event in tactics.play(name, rules=rules, seed=1).events if event.text]
    assert [frame["text"] for frame in recording["frames"] if "text" in frame] == log


@pytest.mark.parametrize("name", ["manor", "war-camp"])
def test_an_excerpt_shows_its_rounds_as_the_whole_recording_does(name, monkeypatch):
    def by_round(recording):
        rounds = {}
        for frame, state in states(recording):
            held = {key: value for key, value in state.items() if value != []}  # or has no entry
            rounds.setdefault(state["round"], []).append((frame.get("text"), held))
        return rounds

    monkeypatch.setattr(recording_module, "_FIRST_ROUNDS", 1)
    monkeypatch.setattr(recording_module, "_LAST_ROUNDS", 2)
    scenario = one_variant(name, None, None, None)
    battles = (record(scenario, 1, battle) for battle in range(30))
    whole = next(each for each in battles if each["first_find"] and each["rounds"] > 8)
    excerpt = record(scenario, 1, whole["battle"], excerpt=True)
    found, last = whole["first_find"], whole["rounds"]
    kept = {0, 1, last - 1, last} | {min(last, found["round"] + step) for step in (-1, 0, 1)}
    everything, shown = by_round(whole), by_round(excerpt)
    assert all(shown.pop(number) == everything[number] for number in kept)
    assert shown and set(shown) == {number + 1 for number in kept - {last}} - kept
    for number, ((text, _),) in shown.items():
        until = min(each for each in kept if each > number)
        assert text == f"The replay skips from round {number} to round {until}."
    mark = excerpt["first_find"]
    assert mark | {"frame": 0} == found | {"frame": 0}
    assert excerpt["frames"][mark["frame"]] == whole["frames"][found["frame"]]


def test_a_recording_takes_few_bytes_a_frame():
    recordings = [recorded("manor", rules, battle) for rules in RULES for battle in range(3)]
    frames = sum(len(each["frames"]) for each in recordings)
    assert len(json.dumps(recordings, separators=(",", ":"))) < 90 * frames


def test_a_deed_shows_in_the_frame_that_tells_it():
    checked = set()
    for battle in range(3):
        recording = recorded("embassy", "5e-2014", battle)
        doors = [door["ends"] for door in recording["doors"]]
        squares = [int(y) * recording["width"] + int(x) for x, y, _, _ in doors]
        for frame, state in states(recording):
            text, unit = frame.get("text", ""), frame["unit"]
            if door := re.search(r"(opens|closes) the door", text):
                letter = state["doors"][squares.index(square_in(text, recording))]
                assert (letter == "o") == (door[1] == "opens")
                checked.add("door")
            if " moves " in text:
                assert state[f"at:{unit}"] == square_in(text, recording)
                checked.add("move")
            if text.endswith(" is down."):
                assert state[f"status:{unit}"] == "down"
                checked.add("down")
    assert checked == {"door", "move", "down"}


@pytest.mark.parametrize(("name", "rules"), CASES)
def test_nobody_is_told_of_an_enemy_that_it_has_not_noticed(name, rules):
    recording = recorded(name, rules)
    units = recording["units"]
    withheld = 0
    for frame, state in states(recording):
        for me, mine in enumerate(units):
            text = told(frame, me)
            assert "no hider" not in text
            assert "'s Stealth" not in text
            for other, theirs in enumerate(units):
                if theirs["team"] != mine["team"] and f"knows:{me}:{other}" not in state:
                    assert theirs["name"] not in text
                    withheld += theirs["name"] in frame.get("text", "")
    assert withheld


def test_a_doused_lamp_is_dark_only_for_those_who_know(tmp_path):
    path = tmp_path / "hall.toml"
    path.write_text("""format = 1
rules = "5e-2014"
[map]
ambient = "dark"
grid = '''
#################
#R...........>#G#
#################
'''
[[map.lamp]]
at = [2, 1]
bright = 5
dim = 10
[objective]
team = "intruders"
kind = "reach"
[[unit]]
id = "rogue"
team = "intruders"
creature = "rogue"
agent = "ghost"
at = "R"
route = [{ at = [1, 1], do = "douse", to = [2, 1] }]
[[unit]]
id = "guard"
team = "guards"
creature = "guard"
agent = "sentry"
at = "G"
""")
    recording = recorded(path, None)

    def row(layer):
        levels, runs = list(recording["light"]), recording["layers"][layer]
        for first, length, level in zip(runs[::3], runs[1::3], runs[2::3], strict=True):
            levels[first : first + length] = str(level) * length
        return "".join(levels[18:23])

    assert row(recording["frames"][0]["set"]["light"]) == "22210"
    state = next(now for frame, now in states(recording) if "puts out" in frame.get("text", ""))
    assert row(state["light"]) == row(state["light:0"]) == "00000"
    assert row(state["light:1"]) == "22210"  # the guard is behind a wall


def test_a_first_find_comes_with_the_roll_that_made_it():
    reasons = [recorded("crypt", "5e-2014", battle)["first_find"] for battle in range(12)]
    searched = [each["reason"] for each in reasons if each and "(search)" in each["reason"]]
    pattern = r"(.+) finds (.+) at .* \(search\)\. \1 searches: .* against \2's Stealth.*: found\."
    assert searched and all(re.fullmatch(pattern, reason) for reason in searched)
