"""Objectives, refusals, the turn loop and the dice."""

from collections import Counter

import pytest

from tactics.engine.agent import Agent
from tactics.engine.battle import Battle
from tactics.engine.dice.rolling import COMBAT, STEALTH, STREAMS, Dice, DiceError
from tactics.engine.encounter import Encounter
from tactics.engine.model.cast import Role
from tactics.engine.model.tally import TIMEOUT
from tactics.engine.steps import Step, play_step

cases = pytest.mark.parametrize
FIFTH = "5e-2014"
FRAIL = {"hp": 1}


def test_steal_needs_the_loot_carried_out(scene):
    s = scene(FIFTH, ">R$#G", {"kind": "steal"}).do("R take $").do("R move >")
    assert [s.outcome(), s.do("R leave").outcome()] == ["running", "success"]
    assert (
        scene(FIFTH, ">R$#G", {"kind": "steal"}).do("R move >").do("R leave").outcome() == "defeat"
    )


def test_loot_falls_with_its_carrier(scene):
    s = scene(FIFTH, ">SR$.G", {"kind": "steal"}, R=FRAIL).do("R take $").do("G bow R", 10)
    assert s.do("S take @R").do("S move >").do("S leave").outcome() == "success"


@cases(("escape", "first"), [("all", "running"), ("any", "success")])
def test_reach(scene, escape, first):
    s = scene(FIFTH, ">RS#G", {"kind": "reach", "escape": escape})
    assert s.do("R move >").do("R leave").outcome() == first
    if escape == "all":
        assert s.do("S move >").do("S leave").outcome() == "success"


def test_assassinate_and_fight(scene):
    s = scene(FIFTH, "GRH", {"kind": "assassinate", "target": "H"}, G=FRAIL, H=FRAIL)
    assert [s.turn("R sword G", 10).outcome(), s.do("R sword H", 10).outcome()] == [
        "running",
        "success",
    ]
    s = scene(FIFTH, "GRH", {"kind": "fight"}, G=FRAIL, H=FRAIL)
    assert s.turn("R sword H", 10).outcome() == "running"
    assert s.do("R sword G", 10).outcome() == "success"
    assert scene(FIFTH, "GR", {"kind": "fight"}, R=FRAIL).do("G sword R", 10).outcome() == "defeat"


def test_detection_can_be_a_defeat(scene):
    s = scene(FIFTH, ">R.....+..G", {"kind": "reach", "fail_on": "detected"})
    assert [s.outcome(), s.do("R shout").outcome()] == ["running", "defeat"]


@cases(
    ("grid", "order", "reason"),
    [
        ("R.G", "R sword G", "the target is out of range"),
        ("R" + "." * 24 + "G", "R bow G", "the target is out of range"),
        ("R+G", "R bow G", "the target has total cover"),
        ("R#G", "R bow G", "it knows of no such enemy"),
        ("R.G", "R bow", "it does not know where to aim"),
        ("R#aG", "R move a", "there is no way there"),
        ("R.G", "R move @R", "it is already there"),
        ("R.+G", "R open", "it knows of no door within reach"),
        ("R/G", "R open", "the door is already open"),
        ("R.G", "R douse", "it carries no light"),
        ("R.*G", "R douse *", "there is no lamp within reach"),
        ("R*G", "R light *", "it is already lit"),
        ("R.G", "R leave", "it is not on an exit"),
        ("R.aG", "R search a", "that place is not next to it"),
    ],
)
def test_a_refusal_gives_its_reason_and_costs_nothing(scene, grid, order, reason):
    s = scene(FIFTH, grid)
    assert s.refusal(order) == reason
    s.do("R focus")


def test_more_refusals(scene):
    assert scene(FIFTH, "R.G", R={"conditions": "silenced"}).refusal("R shout") == "it is silenced"
    s = scene(FIFTH, "RG", R=FRAIL).do("G sword R", 10)
    assert s.refusal("R dash") == "it is out of the battle"
    once = {"attacks": {"name": "net", "to_hit": 0, "damage": 1, "uses": 1}}
    assert "used up" in scene(FIFTH, "RG", R=once).turn("R net G", 2).refusal("R net G")


def test_the_dice_of_a_declared_hide_wait_for_the_check(scene):
    s = scene("miss-chance", "G.R", ambient="dim")
    play_step(s.battle, Step(s.units["R"].index, "hide", dice=(17,)))
    play_step(s.battle, Step(s.units["G"].index, "wait"))
    assert s.units["R"].stealth_total == 17


class Lurker(Agent):
    def sneaks(self):
        return True

    def take_turn(self, view):
        pass


def unscripted(s, dice, max_rounds=100):
    """The same cast in a battle with initiative."""
    old = s.encounter
    cast = [Role(r.id, r.team, r.creature, r.start, name=r.name, agent=Lurker) for r in old.cast]
    battle = Battle(Encounter(old.board, old.rules, cast, old.objective, max_rounds))
    battle.dice.fixed = list(dice)
    return battle


@cases("opening", [True, False])
def test_only_the_objectives_team_gets_the_free_hide(scene, opening):
    s = scene(FIFTH, "G..R", {"kind": "fight"}, ambient="dim", opening_hide=opening)
    battle = unscripted(s, [15])
    battle.begin()
    assert [unit.hiding for unit in battle.units] == [False, opening]


def test_max_rounds_ends_in_a_timeout(scene):
    tally = unscripted(scene(FIFTH, "G#R", {"kind": "fight"}), [], 3).run()
    assert (tally.outcome, tally.rounds, tally.turns) == (TIMEOUT, 3, 6)


def test_the_first_attacker_opens_a_round_of_fresh_initiative(scene):
    battle = unscripted(scene(FIFTH, "GRH", H={"initiative": 3}), [15, 10, 14])
    battle.begin()
    assert [battle.next_turn().name, battle.end_turn(), battle.next_turn().name] == ["G", None, "R"]
    # The dice are initiative for G and H, and then a miss.
    assert play_step(battle, Step(2, "attack", target=0, dice=(5, 4, 2))) == ""
    turns = []
    for _ in range(4):
        battle.end_turn()
        turns.append((battle.next_turn().name, battle.state.round))
    assert turns == [("H", 1), ("G", 1), ("R", 2), ("H", 2)]


def rolls(dice, stream, count=20):
    return [dice.face(stream, 20) for _ in range(count)]


def test_a_stream_depends_only_on_seed_battle_creature_and_purpose():
    alone = rolls(Dice(1, 2, [7]), STEALTH)
    busy = Dice(1, 2, [9, 7])
    others = [rolls(busy, STEALTH), rolls(busy, STREAMS + COMBAT)]
    assert rolls(busy, STREAMS + STEALTH) == alone
    assert alone not in [*others, rolls(Dice(2, 2, [7]), STEALTH), rolls(Dice(1, 3, [7]), STEALTH)]


def test_a_d20_is_fair():
    counts = Counter(rolls(Dice(0, 0, [1]), STEALTH, 20_000))
    assert sorted(counts) == list(range(1, 21))
    assert sum((n - 1000) ** 2 / 1000 for n in counts.values()) < 43.8  # chi-square, p = 0.001


def test_a_fixed_face_must_be_on_the_die():
    dice = Dice(0, 0, [1])
    dice.fixed = [5]
    with pytest.raises(DiceError, match="a d4 cannot roll 5"):
        dice.face(STEALTH, 4)
