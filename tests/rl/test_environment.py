import runpy
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import tactics
from tactics.engine.actions.verbs import ACTION_NAMES
from tactics.engine.agent import Agent
from tactics.engine.model.contact import LOCATED, ROUGH, SEEN
from tactics.rl import ACTIONS, FIELDS, env, split
from tactics.rules import RULESETS

# Advice on naming and on plain-array observations, which a masked environment cannot follow.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

ROOM = """\
format = 1
max_rounds = 6
[map]
ambient = "dark"
grid = '''
############
#>R+$#######
#.##########
#.##########
#..........#
#.........A#
############
'''
[objective]
team = "thieves"
kind = "steal"
[[unit]]
id = "rogue"
team = "thieves"
creature = "rogue"
agent = "rusher"
at = "R"
[[unit]]
id = "guard"
team = "guards"
creature = "guard"
agent = "sentry"
at = "A"
"""


@pytest.fixture
def room(tmp_path):
    path = tmp_path / "room.toml"
    path.write_text(ROOM)
    return path


def legal(game):
    return {ACTIONS[n] for n in game.last()[0]["action_mask"].nonzero()[0]}


def field(game, agent, part, name):
    return split(game.observe(agent)["observation"])[part][..., FIELDS[part].index(name)]


def finish(game, plan=()):
    """The rogue follows the plan, and any other step ends a turn."""
    plan, results = list(plan), {}
    for agent in game.agent_iter():
        _, reward, terminated, _, info = game.last(observe=False)
        if terminated:
            results[agent] = reward, info["outcome"]
        name = plan.pop(0) if plan and agent == "rogue" else "end turn"
        game.step(None if terminated else ACTIONS.index(name))
    return results


@pytest.mark.parametrize("rules", RULESETS)
def test_pettingzoo_accepts_it(rules, room):
    api_test(env(room, learners=["thieves", "guards"], rules=rules), num_cycles=60)
    api_test(env("arena", rules=rules, render_mode="ansi"), num_cycles=15)
    seed_test(lambda: env("manor", learners="guards", rules=rules), num_cycles=10)


@pytest.mark.parametrize("rules", RULESETS)
def test_a_theft_pays_the_thief_and_costs_the_guard(rules, room):
    game = env(room, learners=["rogue", "guard"], rules=rules)
    game.reset(seed=1)
    plan = ["open east", "step east", "take east", "end turn", "step west", "step west", "leave"]
    assert finish(game, plan) == {"rogue": (1, "success"), "guard": (-1, "success")}
    game.reset()
    assert finish(game) == {"rogue": (-1, "timeout"), "guard": (1, "timeout")}


def test_a_battle_lost_before_the_learners_turn_still_counts(room):
    room.write_text(room.read_text().replace('"steal"', '"steal"\nfail_on = "detected"'))
    game = env(room, settings={"unit.guard.at": [1, 2]})
    game.reset()
    assert legal(game) == {"end turn"}
    assert finish(game) == {"rogue": (-1, "defeat")}


def test_the_mask_and_the_map_match_the_drawing(room):
    game = env(room)
    game.reset()
    steps = {name for name in legal(game) if name.startswith(("step", "open", "take", "leave"))}
    assert steps - {"step south-west"} == {"step west", "step east", "open east"}
    assert field(game, "rogue", "map", "floor")[7, 5:11].tolist() == [0, 1, 1, 1, 1, 0]
    assert np.argwhere(field(game, "rogue", "map", "loot")).tolist() == [[7, 9]]
    assert field(game, "rogue", "goals", "step_east")[:2].tolist() == [1, -1]


@pytest.mark.parametrize("action", [ACTIONS.index("leave"), ACTIONS.index(""), -1, 10**6, None])
def test_an_illegal_action_changes_nothing(room, action):
    game = env(room)
    game.reset()
    before = game.last()[0]
    with pytest.raises(ValueError, match="rogue"):
        game.step(action)
    np.testing.assert_equal(game.last()[0], before)


def test_free_actions_cannot_hold_a_turn_for_ever(room):
    game = env(room)
    game.reset()
    for _ in range(16 + 4 * 6):
        assert field(game, "rogue", "self", "round") == pytest.approx(1 / 6)
        game.step(ACTIONS.index("speak"))
    assert field(game, "rogue", "self", "round") == pytest.approx(2 / 6)


class Idle(Agent):
    def take_turn(self, view):
        pass


def test_an_episode_is_the_battle_that_play_tells():
    game = env("manor", learners="captain", render_mode="ansi")
    game.reset(seed=5)
    game.reset()
    finish(game)
    replay = tactics.play("manor", seed=5, battle=1, agents={"captain": Idle})
    told = [line.strip() for line in game.render().splitlines()]
    assert told == [event.text for event in replay.events if event.text]
    assert game.render() == ""


def guard_who_knows(room, rules, level, x, creature="rogue"):
    """The guard's turn, with the rogue hidden on row 5 and known to it at that level."""
    game = env(room, learners="guard", rules=rules, settings={"unit.rogue.creature": creature},
               agents={"rogue": Idle})  # fmt: skip
    game.reset()
    battle = game._battle
    rogue, guard = battle.units
    battle.place(rogue, 5 * 12 + x)
    contact = battle.contact(guard, rogue)
    contact.hidden = level < LOCATED
    known = contact.known
    known.level, known.square, known.in_contact, known.when = level, rogue.square, True, 1
    known.creature, known.hp = rogue.creature, rogue.hp
    battle.foes[guard.index][:] = [known]
    return game


@pytest.mark.parametrize("rules", RULESETS)
def test_a_rough_position_does_not_give_the_square_away(room, rules):
    def seen(level, x):
        game = guard_who_knows(room, rules, level, x)
        game._battle.place(game._battle.units[1], 5 * 12 + 9)  # in reach of 8, but not of 6 or 7
        return b"".join(part.tobytes() for part in game.last()[0].values())

    assert seen(ROUGH, 6) == seen(ROUGH, 7) == seen(ROUGH, 8) != seen(ROUGH, 5)
    assert seen(LOCATED, 6) != seen(LOCATED, 7)


def test_an_attack_that_proves_out_of_reach_is_spent(room):
    game = guard_who_knows(room, "listen-spot", ROUGH, 6)
    game._battle.place(game._battle.units[1], 5 * 12 + 9)
    game.step(ACTIONS.index("attack 0 foe 0"))
    assert "attack 0 foe 0" not in legal(game)
    assert game._battle.units[0].hp == game._battle.units[0].creature.hp


@pytest.mark.parametrize(("level", "alike"), [(ROUGH, True), (LOCATED, True), (SEEN, False)])
def test_only_sight_tells_what_an_enemy_is(room, level, alike):
    one, other = (guard_who_knows(room, "5e-2014", level, 7, c) for c in ("rogue", "veteran"))
    assert np.array_equal(one.last()[0]["observation"], other.last()[0]["observation"]) == alike


def test_the_layout_of_version_1_stands(room):
    game = env(room)
    assert game.metadata["name"] == "tactics_v1"
    assert game.observation_space("rogue")["observation"].shape == (6072,)
    assert len(ACTIONS) == 1344
    assert {n: ACTIONS[n] for n in (0, 1, 9, 16, 28, 48, 101, 192, 271, 320, 1164)} == {
        0: "end turn",
        1: "step north",
        9: "step stairs",
        16: "dash",
        28: "light",
        48: "open north",
        101: "inspect here",
        192: "attack 0 foe 0",
        271: "search foe 15",
        320: "attack 0 at -6 -6",
        1164: "throw at 6 6",
    }
    last = {"self": "attack_3", "goals": "step_stairs", "allies": "victim", "foes": "victim"}
    assert [FIELDS[part].index(name) for part, name in last.items()] == [37, 6, 7, 16]
    assert FIELDS["map"].index("rumour") == 19


def test_every_verb_of_the_engine_is_offered():
    verbs = {name.split()[0] for name in ACTIONS if name}
    assert set(ACTION_NAMES) - verbs == {"move", "wait", "cast"}  # "step", "end turn" and "aim"


@pytest.mark.parametrize(
    "wrong", [{"learners": "rouge"}, {"learners": []}, {"render_mode": "x"}, {"layout": 3}]
)
def test_bad_arguments_are_named(room, wrong):
    with pytest.raises(tactics.InputError, match=next(iter(wrong))):
        env(room, **wrong)


def test_the_example_in_the_docs_plays_its_battles_and_can_rob_an_unwatched_room(room):
    example = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "examples" / "learner.py"))
    assert len(example["outcomes"]) == 5
    game = env(room)
    game.reset()
    while not game.terminations["rogue"]:
        game.step(example["policy"](game.last()[0]))
    assert game.last()[1] == 1
