import pytest

from tactics.engine.battle import Battle, Snapshot
from tactics.engine.events.noticing import Found
from tactics.engine.model.contact import SEEN
from tactics.engine.steps import Step
from tactics.study.exact import outcomes
from tactics.study.exact.fingerprint import fingerprint, state_key

GUARD, ROGUE = 0, 1
HIDE, SEARCH = Step(ROGUE, "hide"), Step(GUARD, "search")


def facts(battle):
    if battle.contact(*battle.units).known.level == SEEN:
        yield "seen"
    yield "hp", battle.units[ROGUE].hp


def dim(scene, rules, **more):
    return scene(rules, "G..R", ambient="dim", **more).encounter


def test_twelve_searches_stay_exact_because_equal_states_merge(scene):
    steps = [HIDE, *[SEARCH, Step(GUARD, "end-turn")] * 12]
    chances = outcomes.follow(dim(scene, "5e-2014"), steps, facts)
    # Passive Perception of 10 finds totals under 10; a search must beat the total.
    hidden = sum((total / 20) ** 12 for total in range(10, 21)) / 20
    assert chances.exact
    assert chances.after[-1]["seen"] == pytest.approx(1 - hidden, abs=1e-9)


def test_damage_dice_and_critical_hits_are_weighted(scene):
    bow = {"name": "bow", "to_hit": 0, "damage": "1d4", "range": 60}
    encounter = dim(scene, "5e-2014", G={"attacks": [bow]})
    after = outcomes.follow(encounter, [Step(GUARD, "attack", target=ROGUE)], facts).after[1]
    assert after["hp", 20] == pytest.approx(9 / 20)
    assert after["hp", 17] == pytest.approx(10 / 20 / 4 + 1 / 20 * 2 / 16)
    assert after["hp", 12] == pytest.approx(1 / 20 / 16)


def test_fixed_dice_do_not_branch_and_refusals_are_counted(scene):
    encounter = dim(scene, "5e-2014")
    assert (
        "seen" not in outcomes.follow(encounter, [Step(ROGUE, "hide", dice=(10,))], facts).after[1]
    )
    twice = outcomes.follow(encounter, [HIDE, Step(ROGUE, "end-turn"), HIDE], facts)
    assert twice.after[3][outcomes.REFUSED] == pytest.approx(11 / 20)  # a standing total


def test_past_the_limit_it_samples(scene, monkeypatch):
    monkeypatch.setattr(outcomes, "MOST_BRANCHES", 10)
    chances = outcomes.follow(dim(scene, "5e-2014"), [HIDE], facts)
    assert (chances.exact, chances.samples) == (False, outcomes.SAMPLES)
    assert chances.after[1]["seen"] == pytest.approx(9 / 20, abs=0.02)


@pytest.mark.parametrize("method", [outcomes.follow, outcomes.sample])
def test_an_outcome_can_be_narrated(scene, method):
    chances = method(dim(scene, "5e-2014"), [HIDE], facts)
    for seen in (True, False):
        battle, events = chances.narrate(1, lambda true, seen=seen: ("seen" in true) == seen)
        assert ("seen" in facts(battle)) == seen
        assert any(isinstance(event, Found) for event in events) == seen


@pytest.mark.parametrize("key", [fingerprint, lambda battle: state_key(Snapshot(battle))])
def test_a_key_sees_every_part_of_the_state(scene, key):
    encounter = scene("listen-spot", "G.+R").encounter

    def after(change):
        battle = Battle(encounter)
        change(battle)
        return key(battle)

    changes = [
        lambda battle: None,
        lambda battle: battle.scenery.closed.__setitem__(0, 0),
        lambda battle: battle.units[0].scenery.closed.__setitem__(0, 0),
        lambda battle: setattr(battle.units[0].turn, "moved", 1),
        lambda battle: battle.units[1].marks.__setitem__(0, 3),
        lambda battle: setattr(battle.state.contacts[0].known, "when", 2),
    ]
    assert len({after(change) for change in changes * 2}) == len(changes)
