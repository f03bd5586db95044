"""A unit's stat block follows from its effects."""

from tactics.engine.battle import Battle
from tactics.engine.events.noticing import AttentionChanged
from tactics.engine.model.change import Change
from tactics.engine.model.effects import NEXT_TURN, WAKING, Effect


def test_effects_add_up_and_each_ends_alone(scene):
    played = scene("5e-2014", "G..R", G={"perception": 3})
    battle, guard, blocks = played.battle, played.units["G"], played.encounter.stat_blocks
    battle.affect(guard, Effect(blocks.asleep, 1, WAKING))
    battle.affect(guard, Effect(Change(("deafened",), perception=-1), 1, NEXT_TURN))
    assert (guard.creature.asleep, guard.creature.perception) == (True, 3 - 5 - 1)
    battle.end_effects(guard, WAKING)
    assert (guard.creature.asleep, guard.creature.perception) == (False, 3 - 1)
    assert guard.creature.conditions == ("deafened",)
    played.do("G wait")
    assert (guard.effects, guard.creature.conditions, guard.creature.perception) == ((), (), 3)


def test_the_same_effects_give_the_same_stat_block_in_any_order_and_battle(scene):
    encounter = scene("5e-2014", "G..R").encounter
    changes = [encounter.stat_blocks.distracted, encounter.stat_blocks.facing[2]]
    one, other = Battle(encounter), Battle(encounter)
    for battle, order in ((one, changes), (other, changes[::-1])):
        for change in order:
            battle.affect(battle.units[0], Effect(change, 0, NEXT_TURN))
    assert one.units[0].creature is other.units[0].creature is not encounter.cast[0].creature


def test_one_who_is_always_distracted_is_never_said_to_pay_attention(scene):
    played = scene("5e-2014", "G#R", G={"conditions": "distracted", "distracted": 0.5})
    events = []
    Battle(played.encounter, listener=events.append).run()
    assert len(events) > 100
    assert not any(isinstance(event, AttentionChanged) for event in events)
