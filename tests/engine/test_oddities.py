"""Unlikely meetings of spells, bodies and chains, after which the state must still be sound."""

import pytest
from librt.vecs import vec
from mypy_extensions import i32

import tactics
from tactics.engine.battle import Battle
from tactics.engine.model.actions import CLOSE, Action, move_along
from tactics.formats.building.encounter import build_encounter
from tactics.study.conformance.invariants import Inspector

pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")


@pytest.fixture
def battle_of(tmp_path):
    def battle_of(grid, units, chart="", spell="", number=0, listener=None):
        (tmp_path / "charm.toml").write_text(spell)
        text = f'max_rounds = 4\n[map]\ngrid = """{grid}"""\nambient = "bright"\n{chart}\n'
        text += '[objective]\nteam = "in"\nkind = "reach"\n'
        for letter, more in units.items():
            team, agent = ("in", "ghost") if letter in "RS" else ("out", "sentry")
            keys = {"id": f'"{letter}"', "team": f'"{team}"', "at": f'"{letter}"'}
            keys |= {"agent": f'"{agent}"', "creature": '"guard"'} | more
            text += "[[unit]]\n" + "".join(f"{key} = {value}\n" for key, value in keys.items())
        (tmp_path / "s.toml").write_text(text)
        return Battle(build_encounter(tactics.load(tmp_path / "s.toml")), 1, number, listener)

    return battle_of


def first_turn(battle):
    battle.begin_scene()
    battle.start_turn(battle.units[0])
    return battle.view(battle.units[0])


def inspected(battle):
    inspector = Inspector()
    battle.begin()
    inspector.check(battle)
    while unit := battle.next_turn():
        inspector.check(battle)
        battle.play_turn(unit)
        battle.end_turn()


def test_a_squeezed_body_that_steps_out_and_back(battle_of):
    battle = battle_of(".R..>\n.S..G", {"R": {"size": '"large"'}, "S": {}, "G": {}})
    first_turn(battle).do(move_along(vec[i32]([0, 1])))
    Inspector().check(battle)


def test_a_thin_door_closed_through_a_large_body(battle_of):
    door = "door = { points = [[1, 0], [1, 1]], closed = false }"
    battle = battle_of("R...>\n....G", {"R": {"size": '"large"'}, "G": {}}, door)
    first_turn(battle).attempt(Action(CLOSE, item=0))
    Inspector().check(battle)


STUNS = 'level = 1\nduration = 9\ngives = { conditions = ["incapacitated"] }\n'


def test_an_aura_that_overcomes_its_caster(battle_of):
    spell = STUNS + 'target = "self"\nradius = 10\nconcentration = true'
    caster = {"spells": '["charm.toml"]', "active_spells": '["charm"]'}
    inspected(battle_of("RS..>G", {"R": caster, "S": {}, "G": {}}, spell=spell))


def test_a_cantrip_that_would_help_two_allies(battle_of):
    spell = 'level = 0\ntarget = "ally"\nrange = 30\nduration = 600\ngives = { stealth = 5 }'
    cast = []

    def listener(event):
        cast.extend([event] * (type(event).__name__ == "SpellCast"))
        assert len(cast) < 20

    units = {"R": {"spells": '["charm.toml"]'}, "S": {}, "G": {}}
    grid = "RS" + "^" * 18 + ">#G"
    battle_of(grid, units, spell=spell, listener=listener).begin()
    assert len(cast) <= 1


def test_a_familiar_with_a_veil_and_no_ally_near(battle_of):
    familiar = {"familiar_of": '"G"', "spells": '["fog-cloud"]'}
    units = {"R": {"agent": '"careless"', "speed": 0}, "H": familiar, "G": {}}
    inspected(battle_of(">R..H" + "." * 20 + "#G", units))


def test_concentration_begun_while_overcome(battle_of):
    caster = {
        "spells": '["charm.toml", "fog-cloud"]',
        "active_spells": '["charm", { spell = "fog-cloud", to = "R" }]',
    }
    inspected(battle_of("R..>G", {"R": caster, "G": {}}, spell=STUNS + 'target = "self"'))


def test_the_noise_of_a_spell_cast_beforehand(battle_of):
    spell = 'level = 1\ntarget = "self"\nduration = 9\nnoise = 120\ngives = { stealth = 1 }'
    caster = {"spells": '["charm.toml"]', "active_spells": '["charm"]'}
    battle = battle_of("R>" + "." * 14 + "#G\n" + "." * 18, {"R": caster, "G": {}}, spell=spell)
    battle.begin()
    assert not battle.foes[1]


def test_a_chained_newcomer_whose_post_is_taken(battle_of):
    still = {"speed": 0, "hp": 200}
    dog = {"at": '"G"', "chain": 0, "arrives_after": 1}
    units = {"R": still | {"agent": '"careless"'}, "G": still, "H": dog}
    inspected(battle_of("R.......G.>", units, "bell = { at = [8, 0] }"))
