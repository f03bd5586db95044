"""Each creature's viewpoint, against the audience that each event declares."""

import re
from collections import Counter

import pytest

from tactics.engine.battle import Battle
from tactics.engine.events import magic
from tactics.engine.events.event import Reach
from tactics.engine.events.noticing import Signalled
from tactics.engine.events.turns import InitiativeRolled
from tactics.engine.model.contact import LOCATED, SEEN
from tactics.formats.building.encounter import build_encounter
from tactics.report.narration.recording import record
from tactics.report.narration.sentences import Teller
from tactics.report.narration.spellbook import Spellbook
from tactics.report.narration.viewpoints import Witness
from tactics.study.arguments import one_variant

from ..staged import GUARD, ROGUE, WIZARD, recorded, rounds, step, written
from .test_recording import told

SWORD = {"attacks": [{"name": "sword", "to_hit": 0, "damage": 3}]}


def is_among(battle, me, event):
    audience = event.audience()
    reach, other = audience.reach, battle.units[audience.of]
    if reach is Reach.EVERYONE:
        return True
    if reach is Reach.NOBODY or not me.active:
        return False
    if reach is Reach.MAP:
        return not isinstance(event, InitiativeRolled) or any(
            battle.units[unit].team == me.team for unit, _ in event.totals
        )
    if other is me:
        return True
    if reach is Reach.HEARING:
        return battle.hears(me, other.square, audience.feet)
    if me.creature.asleep:
        return False
    if audience.also == me.index or reach is Reach.ITSELF:
        return audience.also == me.index
    if other.team == me.team:
        return reach is Reach.TRACKING or battle.sense_between(me, other).sees()
    known = battle.contact(me, other).known
    return known.in_contact and known.level >= (SEEN if reach is Reach.SIGHT else LOCATED)


@pytest.mark.parametrize("rules", ["5e-2014", "miss-chance", "hide-move-silently", "pf2e"])
def test_a_creature_is_told_of_just_the_events_whose_audience_it_is_in(rules):
    careless = {"intruders": "careless"}
    encounter = build_encounter(one_variant("embassy", rules, careless, {"max_rounds": 25}))
    teller, met = Teller(encounter), Counter()

    def listen(event):
        # Spells have tests of their own, and a signal lists its hearers.
        apart = type(event).__module__ == magic.__name__ or isinstance(event, Signalled)
        for me, witness in zip(battle.units, witnesses, strict=True):
            if teller.sentence(event) and not apart:
                knows = bool(witness.version(event))
                assert knows == is_among(battle, me, event), (me.name, teller.sentence(event))
                met["down" if me.hp <= 0 else "asleep" if me.creature.asleep else knows] += 1

    for number in range(2):
        battle = Battle(encounter, 1, number, listen)
        witnesses = [Witness(battle, unit, Spellbook(battle)) for unit in battle.units]
        battle.run()
    assert met.keys() == {"down", "asleep", True, False}


def lines(recording, unit):
    return [text for frame in recording["frames"] if (text := told(frame, unit))]


def test_one_who_is_walked_into_knows_it(tmp_path):
    steps = step("rogue", "hide", dice=[20]), step("rogue", "end-turn")
    steps += (step("guard", "move", to=[10, 1]),)
    path = written(tmp_path, list(steps), ground={"ambient": "dark"}, rogue={"at": "a"})
    assert any(line.endswith("walks into Rogue.") for line in lines(recorded(path), ROGUE))


def test_a_blind_blow_tells_its_damage_but_not_what_is_left(tmp_path):
    steps = [step("rogue", "attack", target="guard", dice=[19, 19])]
    path = written(tmp_path, steps, ground={"ambient": "dark"}, rogue={"at": [11, 1], **SWORD})
    recording = recorded(path)
    assert "Damage 3 (3)." in lines(recording, ROGUE)
    assert "Damage 3 (3): Guard has 17 hp." in lines(recording, GUARD)
    assert not any("Damage" in line for line in lines(recording, WIZARD))


def test_a_hit_that_is_lost_is_known_to_its_target(tmp_path):
    steps = [step("rogue", "hide"), step("rogue", "end-turn", dice=[20])]
    steps += [step("guard", "attack", target="rogue", dice=[19, 1])]
    dark, hider = {"ambient": "dark"}, {"at": [11, 1], "stealth": 5}
    recording = recorded(written(tmp_path, steps, "miss-chance", dark, rogue=hider, guard=SWORD))
    assert "Rogue checks Stealth: 20 + 5 = 25." in lines(recording, ROGUE)
    assert not any("checks Stealth" in line for line in lines(recording, GUARD))
    for unit in (ROGUE, GUARD):
        assert any(line.endswith("the hit is lost.") for line in lines(recording, unit))


def test_a_creature_knows_its_own_sides_initiative():
    recording = record(one_variant("open-field", None, None, None), 1, 0)
    frame = next(each for each in recording["frames"] if "Initiative" in each.get("text", ""))
    total = re.search(r"Rogue -?\d+", frame["text"])[0]
    assert told(frame, 0) == f"Initiative: {total}."
    assert "Archer" in told(frame, 1) and "Rogue" not in told(frame, 1)


def test_a_sleeper_follows_nobody(tmp_path):
    steps = [step("wizard", "move", to=[3, 1]), *rounds(1)]
    recording = recorded(written(tmp_path, steps, rogue={"asleep": True}))
    assert "Wizard moves to [3, 1]." in lines(recording, GUARD)
    assert not any("Wizard" in line for line in lines(recording, ROGUE))
