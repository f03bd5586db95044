import json
import re
from collections import Counter

import pytest
from typer.testing import CliRunner

import tactics
from tactics.cli.app import app

SIGHTING = re.compile(r" (sees|locates|roughly places|loses track of) ")
# What a GM would miss.
DEED = re.compile(
    r"attacks|Damage|is down|finds|hides|takes the loot|leaves|rings|casts|lock|against|wakes"
)
CASES = [("manor", "5e-2014"), ("manor", "listen-spot"), ("embassy", "pf2e"), ("crypt", "5e-2024")]


@pytest.mark.parametrize(("name", "rules"), CASES)
def test_the_story_keeps_every_deed_in_its_round_and_drops_most_sightings(name, rules):
    replay = tactics.play(name, rules=rules, battle=3)

    def deeds(events):
        when = ""
        for event in events:
            when = event.text if event.kind == "round" else when
            if DEED.search(event.text) or event.kind in ("roll", "end"):
                yield when, event.text

    assert list(deeds(replay.story)) == list(deeds(replay.events))
    every, kept = (
        sum(bool(SIGHTING.search(each.text)) for each in events)
        for events in (replay.events, replay.story)
    )
    assert 0 < kept < every / 3
    kinds = [event.kind for event in replay.story]
    assert "round,round" not in ",".join(kinds) and not {"turn", "step"} & set(kinds)


@pytest.mark.parametrize(("name", "rules"), CASES[:2])
def test_the_story_has_the_first_find_and_all_of_the_teams_walking(name, rules):
    replay = tactics.play(name, rules=rules, battle=3)
    found = re.compile(r" (sees|locates) Rogue")
    first, told = (
        next(e for e in x if found.search(e.text)) for x in (replay.events, replay.story)
    )
    assert first == told

    def walked(events):
        moves = (re.fullmatch(r"Rogue moves (\d+) ft to (.*)", each.text) for each in events)
        moves = list(filter(None, moves))
        return sum(int(move[1]) for move in moves), moves[-1][2]

    assert walked(replay.story) == walked(replay.events)


def test_play_prints_the_story_and_full_prints_every_line():
    def printed(*flags):
        return CliRunner().invoke(app, ["play", "manor", "--battle", "3", *flags]).stdout

    events = json.loads(printed("--json"))["events"]
    full = Counter(map(str.strip, printed("--full").splitlines()[1:]))
    assert full - Counter([""] * full[""]) == Counter(e["text"] for e in events if e["text"])
    assert len(printed().splitlines()) < full.total() / 2
    assert "--full" in printed().splitlines()[-1]
