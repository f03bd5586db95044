"""Learners who cast, signal, climb and fly, or who are large, animals or familiars."""

import json
import random

import numpy as np
import pytest
from pettingzoo.test import api_test

from tactics.formats.parsing.bundled import bundled
from tactics.rl import ACTIONS, FIELDS_V2, env, split
from tactics.rules import RULESETS

pytestmark = pytest.mark.filterwarnings(
    "ignore::UserWarning:pettingzoo", "ignore::tactics.InputWarning"
)
cases = pytest.mark.parametrize

HALL = """
WA.......G
B.........
..........
..........
"""
LEGEND = '{ "!" = { like = "wall", climb_dc = 10 }, L = { like = "door", locked = 25 } }'
WIZARD = {"creature": "wizard-9"}


class Game:
    """W, A and B are a party, and G and H guards. All learn, and they go in that order."""

    def __init__(self, folder, grid, rules="5e-2014", more="", **units):
        text = f'rules = "{rules}"\nobjective = {{ team = "party", kind = "fight" }}\n'
        text += f"[map]\nlegend = {LEGEND}\ngrid = '''{grid}'''\n{more}\n"
        self.ids = [letter for letter in "WABGH" if letter in grid]
        settings = {"rules.opening_casts": False}
        for n, letter in enumerate(self.ids):
            team = "party" if letter in "WAB" else "guards"
            fields = {"id": letter, "team": team, "at": letter, "agent": "rusher"}
            fields |= {"creature": "commoner", "initiative": 50 - 25 * n} | units.get(letter, {})
            lines = [f"{key} = {json.dumps(value)}\n" for key, value in fields.items()]
            text += "[[unit]]\n" + "".join(lines).replace('":', '" =')
        (folder / "game.toml").write_text(text)
        teams = ["party", "guards"]
        self.env = env(folder / "game.toml", learners=teams, settings=settings, layout=2)
        self.env.reset(seed=1)

    def unit(self, letter):
        return self.env._battle.units[self.ids.index(letter)]

    def place(self, letter="W"):
        return divmod(self.unit(letter).square, self.env._battle.board.width)[::-1]

    def do(self, *names):
        for name in names:
            self.env.step(ACTIONS.index(name))
        return self

    def turn_of(self, letter):
        self.do("end turn")
        while self.env.agent_selection != letter.lower():
            self.do("end turn")
        return self

    def legal(self, *starts):
        names = {ACTIONS[n] for n in self.env.last()[0]["action_mask"].nonzero()[0]}
        return {name for name in names if name.startswith(starts)}

    def field(self, part, name, letter="W"):
        numbers = split(self.env.observe(letter.lower())["observation"])[part]
        return numbers[..., FIELDS_V2[part].index(name)]

    def plane(self, name, letter="W"):
        """The squares that it marks, as squares east and south."""
        return {(x - 7, y - 7) for y, x in np.argwhere(self.field("map", name, letter)).tolist()}

    def row(self, part, number, letter="W"):
        """What is not 0 in it."""
        numbers = split(self.env.observe(letter.lower())["observation"])[part][number]
        return {name: value for name, value in zip(FIELDS_V2[part], numbers, strict=False) if value}


@pytest.fixture
def game(tmp_path):
    return lambda grid=HALL, **more: Game(tmp_path, grid, **more)


def knowing(*spells, **more):
    return WIZARD | {"spells": spells} | more


AIMS = {
    "darkness": "aim at 5 1",
    "faerie-fire": "aim foe 0",
    "fire-bolt": "aim foe 0",
    "fireball": "aim foe 0",
    "fog-cloud": "aim self",
    "greater-invisibility": "aim self",
    "guidance": "aim ally 1",
    "invisibility": "aim ally 0",
    "knock": "aim at 2 2",
    "light": "aim self",
    "minor-illusion": "aim at 3 0",
    "misty-step": "aim at 4 1",
    "pass-without-trace": "aim self",
    "sacred-flame": "aim foe 0",
    "see-invisibility": "aim self",
    "silence": "aim ally 0",
    "sleep": "aim foe 0",
}


@cases("rules", ["5e-2014", "5e-2024", "pf2e"])
def test_each_spell_is_cast_but_the_one_that_takes_minutes(game, rules):
    spells = [*AIMS, "alarm"]
    assert sorted(spells) == sorted(bundled("spell"))
    wizard = knowing(
        *spells, attacks=[{"name": f"knife {n}", "to_hit": 0, "damage": 1} for n in range(4)]
    )
    played = game("WA.......G\nB.........\n.#L#......\n", rules=rules, W=wizard, G={"hp": 500})
    played.env.render_mode = "ansi"
    for number, (spell, aim) in enumerate(AIMS.items()):
        played.env.reset()
        assert played.legal("choose") == {f"choose spell {n}" for n in range(len(AIMS))}
        told = played.do(f"choose spell {number}", aim).env.render()
        assert spell.replace("-", " ") in told.lower()


def test_a_spell_on_an_ally_takes_a_slot_and_shows_as_an_effect_until_it_ends(game):
    played = game(W=knowing("greater-invisibility")).do("choose spell 0")
    assert played.legal("aim", "also") == {"aim self", "aim ally 0", "aim ally 1"}
    assert played.field("self", "chosen_slot") == pytest.approx(4 / 9)
    played.do("aim ally 0")
    assert played.field("allies", "invisible")[:2].tolist() == [1, 0]
    slots = [played.field("self", f"slots_{level}") for level in range(1, 7)]
    assert slots == pytest.approx([0.4, 0.3, 0.3, 0.2, 0.1, 0])
    shared = {"present": 1, "level": 4 / 9, "concentration": 1, "invisible": 1, "rounds_left": 0.1}
    assert played.row("effects", 0) == pytest.approx(shared | {"mine": 1})
    assert played.row("effects", 0, "A") == pytest.approx(shared | {"on_me": 1})
    assert played.row("effects", 0, "G") == {}
    for left in range(9, 0, -1):
        assert played.turn_of("W").field("self", "concentrating") == 1
        assert played.field("effects", "rounds_left")[0] == pytest.approx(left / 100)
    assert played.turn_of("W").field("self", "concentrating") == 0
    assert not played.field("effects", "present").any()


def test_its_spells_are_described(game):
    played = game(W=knowing("misty-step", "fireball", slots=[0, 1])).do("choose spell 0")
    common = {"present": 1, "on_point": 1, "verbal": 1}
    step = {"level": 2 / 9, "range": 30 / 320, "quick": 1, "teleports": 1}
    ball = {"level": 3 / 9, "range": 150 / 320, "radius": 20 / 320, "damage": 28 / 200, "save": 1}
    assert played.row("spells", 0) == pytest.approx(common | step | {"chosen": 1, "slot_left": 1})
    assert played.row("spells", 1) == pytest.approx(common | ball)
    assert played.legal("choose") == {"choose spell 0"}
    assert played.do("aim at 4 1").place() == (4, 1)
    assert not played.turn_of("W").legal("choose")


def test_a_higher_slot_takes_in_more_targets(game):
    played = game(W=knowing("invisibility", slots=[1, 1, 0, 1])).do("choose spell 0")
    assert played.legal("also", "raise") == {"raise slot"}
    played.do("raise slot")  # to the fourth level, as it has none of the third
    assert played.legal("also", "raise") == {"also ally 0", "also ally 1"}
    assert played.do("also ally 1").field("allies", "also")[:2].tolist() == [0, 1]
    assert not played.do("also ally 0").legal("also")
    played.do("aim self")
    assert [played.unit(letter).creature.invisible for letter in "WAB"] == [True] * 3
    assert [played.field("self", f"slots_{n}") for n in (2, 4)] == pytest.approx([0.1, 0])


def test_a_spell_that_does_damage_can_take_a_higher_slot_too(game):
    played = game(W=knowing("fireball", slots=[0, 0, 1, 1]), G={"hp": 500})
    played.do("choose spell 0", "raise slot", "aim foe 0")
    assert [played.field("self", f"slots_{n}") for n in (3, 4)] == pytest.approx([0.1, 0])


@cases("other", ["step south-east", "end turn"])
def test_a_choice_costs_nothing_and_any_other_action_forgets_it(game, other):
    played = game(W=knowing("fog-cloud"), A=knowing("fog-cloud"))
    with pytest.raises(ValueError, match="not in the mask"):
        played.do("aim self")
    played.do("choose spell 0")
    assert played.field("self", "chosen_spell") == pytest.approx(1 / 32)
    assert played.field("self", "chosen_spell", "A") == 0
    assert not played.do(other).legal("aim") and played.legal("choose")
    assert played.unit("W").spent == ()


def test_a_fifth_attack_is_chosen_and_aimed(game):
    darts = [{"name": f"dart {n}", "damage": n + 1, "range": 60, "save": "wisdom", "dc": 30}
             for n in range(6)]  # fmt: skip
    played = game(W={"attacks": darts}, G={"hp": 20})
    assert played.legal("choose") == {"choose attack 4", "choose attack 5"}
    assert played.do("choose attack 5", "aim foe 0").unit("G").hp == 20 - 6


def test_an_attack_that_is_a_quick_spell_is_offered_after_the_action_is_spent(game, tmp_path):
    spark = 'name = "Spark"\nlevel = 0\ntime = "bonus-action"\ntarget = "enemy"\nrange = 60\n'
    (tmp_path / "spark.toml").write_text(spark + 'damage = "1d4"')
    played = game(W=knowing("spark.toml")).do("dash")
    assert played.legal("choose", "attack 1 foe") == {"choose spell 0", "attack 1 foe 0"}


def test_knock_is_aimed_at_a_door_and_opens_its_lock(game):
    played = game("W..L.G\n", W=knowing("knock")).do("choose spell 0")
    assert played.legal("aim") == {"aim at 3 0"}
    assert played.do("aim at 3 0", *["step east"] * 3).place() == (3, 0)


def test_a_veil_shows_to_its_casters_side_and_to_those_who_meet_it(game):
    played = game("WA........G#H\n", W=knowing("darkness")).do("choose spell 0", "aim at 5 0")
    assert played.plane("darkness") == {(x, 0) for x in range(2, 8)}  # as far as its map goes
    assert played.turn_of("A").plane("darkness", "A") == {(x, 0) for x in range(1, 8)}
    assert played.turn_of("G").plane("darkness", "G") == {(x, 0) for x in range(-7, -1)}
    assert not played.turn_of("H").plane("darkness", "H")


def test_a_veil_is_a_sign_of_magic(game):
    fog = knowing("darkness", conditions=["invisible", "silenced"])
    fog["active_spells"] = [{"spell": "darkness", "to": [3, 0]}]
    played = game("W.........G\n", W=fog).turn_of("G")
    assert played.row("foes", 0, "G").keys() >= {"sign", "magic"}


def test_a_ward_shows_only_to_its_casters_side(game):
    warder = knowing("alarm", active_spells=[{"spell": "alarm", "to": [3, 0]}])
    played = game("W......GH\n", G=warder)
    assert played.plane("ward", "H") == {(x - 8, 0) for x in range(2, 6)}
    assert not played.plane("ward")


def test_an_enemys_spell_shows_only_by_what_it_does(game):
    played = game(W=knowing("faerie-fire", spell_dc=30)).do("choose spell 0", "aim foe 0")
    assert played.field("foes", "outlined")[0] == played.field("self", "concentrating") == 1
    felt = {"present": 1, "on_me": 1, "by_enemy": 1, "outlined": 1, "light": 10 / 320}
    assert played.row("effects", 0, "G") == pytest.approx(felt)


def test_a_signal_reaches_the_allies_who_hear_it(game):
    played = game("W..A#B#G\n").do("signal")
    assert played.field("allies", "signals", "A")[:2].tolist() == [0, 1 / 8]
    assert not played.field("allies", "signals", "B").any()
    assert not played.turn_of("G").legal("signal")


@cases(
    ("creature", "climb", "feet"), [({"athletics": 20}, 10 / 30, 20), ({"creature": "owl"}, 0, 10)]
)
def test_a_step_passes_a_wall_by_climbing_or_flying(game, creature, climb, feet):
    played = game("W!..#G\n", W=creature)
    assert played.plane("over_east") == {(0, 0)} and played.plane("over_west") == {(2, 0)}
    assert played.field("map", "climb_east")[7, 7] == pytest.approx(climb)
    assert played.do("step east").place() == (2, 0)
    left = (played.unit("W").creature.speed - feet) / 5
    assert played.field("self", "movement") == pytest.approx(left / 24)


def test_a_drop_is_taken_like_stairs_but_only_downward(game):
    drop = "[[map.drop]]\nfrom = [0, 0]\nto = [2, 0]\nfeet = 20"
    played = game("W#..#G\n", more=drop, W={"hp": 50})
    assert played.field("map", "drop")[7, 7] == pytest.approx(20 / 200)
    assert played.do("step stairs").place() == (2, 0)
    assert 50 - 12 <= played.unit("W").hp <= 50 - 2 and played.field("self", "prone") == 1
    assert played.turn_of("W").legal("step") == {"step east"}


def test_a_large_learner_reaches_from_its_whole_body(game):
    played = game("W.G\n..*\n", W={"creature": "ogre"})
    body = {(0, 0), (1, 0), (0, 1), (1, 1)}
    assert played.plane("own_body") == body and played.field("self", "span") == 2 / 4
    assert played.plane("foe_body", "G") == {(x - 2, y) for x, y in body}
    assert played.field("foes", "span", "G")[0] == 2 / 4
    assert played.legal("attack 0 foe", "douse") == {"attack 0 foe 0", "douse east"}
    assert not played.do("douse east").plane("lamp_lit")


def test_a_large_learner_opens_a_door_beside_any_of_its_squares(game):
    played = game("W.#.\n..+G\n###.\n", W={"creature": "ogre"})
    assert played.legal("open") == {"open east"}
    assert played.do("open east").legal("open", "close") == {"close east"}


def test_a_large_learner_squeezes(game):
    played = game("W....#G\n..####.\n", W={"creature": "ogre"}).do("step east")
    assert (played.field("self", "squeezed"), played.plane("own_body")) == (1, {(0, 0)})
    assert played.field("self", "movement") == pytest.approx((40 - 10) / 5 / 24)


def test_an_animal_barks_but_has_no_words_or_hands_and_keeps_to_its_chain(game):
    played = game("W#!G..\n###+##\n", G={"creature": "mastiff", "chain": 5}).turn_of("G")
    assert played.legal("step", "open", "speak", "shout", "throw") == {"step east", "shout"}
    assert played.do("step east").legal("step") == {"step west"}
    assert played.field("self", "animal", "G") == played.field("self", "chained", "G") == 1


def test_a_familiar_is_ignored_and_tells_its_master_what_it_sees(game):
    owl = {"creature": "owl", "familiar_of": "W"}
    played = game("WA!" + "." * 15 + "G\n", A=owl).turn_of("A")
    assert played.field("self", "familiar", "A") == played.field("allies", "master", "A")[0] == 1
    assert played.row("foes", 0) == {}
    played.do("step east")
    assert played.row("foes", 0).keys() >= {"placed", "relayed"}
    assert played.row("foes", 0, "G") == {}


@cases("rules", RULESETS)
def test_whatever_the_mask_allows_can_be_played_and_nothing_else(game, rules):
    units = {"W": WIZARD, "A": {"creature": "owl", "familiar_of": "W"}, "B": {"creature": "ogre"}}
    units |= {"G": {"creature": "cleric-5"}, "H": {"creature": "mastiff"}}
    played = game("WA..!..G\nB...L...\n....!..H\n", rules=rules, **units)
    dice, verbs = random.Random(rules), set()
    for _ in range(120):
        if played.env._battle.over:
            played.env.reset()
        legal = sorted(played.legal(""))
        words = sorted({name.split()[0] for name in legal})
        word = (
            "aim" if "aim" in words else dice.choice(words + ["choose"] * ("choose" in words) * 4)
        )
        with pytest.raises(ValueError, match="not in the mask"):
            played.do(dice.choice([name for name in ACTIONS if name not in legal]))
        played.do(dice.choice([name for name in legal if name.split()[0] == word]))
        verbs.add(word)
    assert {"aim", "step"} <= verbs


def test_pettingzoo_accepts_the_second_layout(game):
    api_test(game(W=WIZARD).env, num_cycles=20)
