"""Spell files: what is read, what is refused, and that all that is read can be played."""

import shlex
from random import Random

import pytest

import tactics
from tactics.engine.battle import Battle
from tactics.engine.steps import play_step
from tactics.formats.building.stage import Stage
from tactics.formats.parsing import limits
from tactics.formats.specs.settings import parse_value
from tactics.formats.specs.spell import read_spell
from tactics.rules import RULESETS
from tactics.study.arguments import one_variant
from tactics.study.execution.jobs import Job, play_flags, replay_command
from tactics.study.execution.provenance import inputs_of

from ..samples import CELLAR, edited, refusal, write

LASTS = "duration = 10; gives = { stealth = 5 }"
SELF = f"level = 1; target = 'self'; {LASTS}"
ALLY = f"level = 1; target = 'ally'; range = 30; {LASTS}"
POINT = "level = 1; target = 'point'; range = 30"
FOG = f"{POINT}; duration = 10; area = 'fog'"
BOLT = "level = 1; target = 'enemy'; range = 30; damage = '1d6'"
HEX = f"level = 1; target = 'enemy'; range = 30; {LASTS}"


def spell_file(folder, keys, name="mine.toml"):
    """A later key replaces an earlier one."""
    lines = {line.partition(" =")[0]: line for line in keys.split("; ")}
    return write(folder, "\n".join(lines.values()), name)


@pytest.mark.parametrize(
    ("written", "key", "value"),
    [
        ("level = 'Cantrip'", "level", 0),
        ("range = 'Touch'", "range", 5),
        ("range = '60 feet'", "range", 60),
        ("duration = 'Up to 10 minutes'", "duration", 100),
        ("duration = '8 Hours'", "duration", 4800),
        ("duration = '1 round'", "duration", 1),
        ("time = '1 action'", "time", "action"),
        ("time = '1 Bonus Action'", "time", "bonus-action"),
        ("time = '10 minutes'", "time", "minutes"),
        ("time = '1 hour'", "time", "minutes"),
        ("ends_on = 'Attack'", "ends_on", ("attack",)),
    ],
)
def test_values_may_be_written_as_a_book_prints_them(tmp_path, written, key, value):
    assert getattr(read_spell(spell_file(tmp_path, f"{ALLY}; {written}")), key) == value


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("level = 1", '"target" is missing'),
        (f"{SELF}; level = 10", "level: must be a whole number from 0 to 9"),
        (f"{SELF}; time = 'reaction'", 'unknown casting time "reaction"'),
        (f"{SELF}; duration = 'until dawn'", 'duration: must be rounds, or a time such as "10'),
        (f"{SELF}; duration = 'Concentration, up to 1 hour'", "Add concentration = true"),
        (f"{SELF}; stealth = 5", 'It goes inside "gives"'),
        (f"{SELF}; components = 'S'", "write verbal = false"),
        (f"{SELF}; casting_time = 'action'", 'Did you mean "time"?'),
        (f"{HEX}; dc = 14", '"spell_dc"'),
        (f"{SELF}; gives = {{ conditions = 'asleep' }}", 'a spell\'s sleep is "unconscious"'),
        (f"{SELF}; gives = {{ traits = 'flying' }}", 'no spell can give "flying"'),
        (f"{SELF}; gives = {{ traits = 'naturally-stealthy' }}", "no spell can give"),
        (f"{SELF}; gives = {{ darkvision = 60 }}", "Write senses = { darkvision = 60 }"),
        (f"{ALLY}; range = 3", "range: is in feet, and 3 is less than a square"),
        (f"{FOG}; cube = 4", "cube: is in feet"),
        (f"{FOG}; radius = 205", "radius: must be a whole number of feet from 0 to 200"),
        (f"{FOG}; radius = 5; per_slot = {{ radius = 25 }}", "feet from 0 to 20"),
        (f"{HEX}; hit_points = '5d8'; per_slot = {{ dice = 11 }}", "number from 0 to 10"),
        (f"{HEX}; hit_points = 30", "hit_points: must be dice"),
        # A key that means nothing for the target
        (f"{SELF}; range = 30", 'range: is for a target of "ally" or'),
        (f"{ALLY}; radius = 10", 'radius: is for a target of "self" or "point"'),
        (f"{ALLY}; noise = 60", "noise: is for a target of"),
        (f"{ALLY}; save = 'wisdom'", "save: is for a target of"),
        (f"{ALLY}; hit_points = '1d8'", "hit_points: is for a target of"),
        (f"{ALLY}; target = 'lock'", "gives: is for a target of"),
        (f"{SELF}; area = 'fog'", 'area: is for a target of "point"'),
        (f"{SELF}; cube = 10", 'cube: is for a target of "point"'),
        (f"{SELF}; teleport = true", 'teleport: is for a target of "point"'),
        (f"{BOLT}; target = 'ally'", "damage: is for a target of"),
        (f"{HEX}; spares_allies = true", "spares_allies: is for a target of"),
        (f"{SELF}; per_slot = {{ targets = 1 }}", "per_slot.targets: is for a target of"),
        (f"{SELF}; radius = 10; per_slot = {{ radius = 5 }}", "per_slot.radius: is for a target"),
        # Keys that clash
        (f"{BOLT}; {LASTS}", 'gives: cannot go with "damage"'),
        (f"{BOLT}; per_slot = {{ targets = 1 }}", 'per_slot.targets: cannot go with "damage"'),
        (f"{POINT}; teleport = true; {LASTS}", 'gives: cannot go with "teleport"'),
        (f"{FOG}; radius = 10; cube = 10", 'cube: cannot go with "radius"'),
        (f"{FOG}; area = 'ward'; {LASTS}", "gives: cannot go with a ward"),
        (f"{ALLY}; level = 0; per_slot = {{ targets = 1 }}", "is not for a cantrip"),
        (f"{HEX}; time = 'minutes'", "time: only a spell that lasts, and is not cast on enemies"),
        (f"{POINT}; noise = 60; time = 'minutes'", "time: only a spell that lasts"),
        (f"{SELF}; radius = 10; ends_on = 'attack'", "ends_on: is not for an aura"),
        # A key that needs another
        (f"{SELF}; duration = 'instantaneous'", 'gives: needs "duration"'),
        (f"{POINT}; area = 'fog'", 'area: needs "duration"'),
        (f"{BOLT}; concentration = true", 'concentration: needs "duration"'),
        (f"{POINT}; noise = 60; duration = 10", 'duration: needs "gives" or "area"'),
        (f"{POINT}; teleport = true; radius = 10", "radius: needs"),
        (f"{POINT}; noise = 60; cube = 10", "cube: needs"),
        (f"{HEX}; onset = {{ stealth = 1 }}", 'onset: needs "save"'),
        (f"{BOLT}; save = 'wisdom'; onset = {{ stealth = 1 }}", 'onset: needs "gives"'),
        (f"{BOLT}; half = true", 'half: needs "save"'),
        (f"{HEX}; save = 'wisdom'; half = true", 'half: needs "damage"'),
        (f"{FOG}; save = 'wisdom'", 'save: needs "gives" or "damage"'),
        (f"{BOLT}; hit_points = '5d8'", 'hit_points: needs "gives"'),
        (f"{POINT}; damage = 5; radius = 5; spares_allies = true", 'spares_allies: needs "gives"'),
        (f"{FOG}; ends_on = 'attack'", 'ends_on: needs "gives"'),
        (f"{FOG}; cube = 10; per_slot = {{ radius = 5 }}", 'per_slot.radius: needs "radius"'),
        (f"{HEX}; per_slot = {{ dice = 1 }}", 'per_slot.dice: needs "hit_points"'),
        (f"{SELF}; ends_on = 'check'", "needs a die to add"),
        (f"{HEX}; ends_on = 'shaking'", '"shaking" needs it to give the condition'),
        (POINT, "does nothing"),
        (f"{ALLY}; range = 'self'", "needs a range"),
        (f"{POINT}; damage = 5", "needs a radius"),
        (f"{FOG}; revised = {{ duration = 0 }}", 'revised, area: needs "duration"'),
    ],
)
def test_a_spell_that_would_not_work_as_it_reads_is_refused(tmp_path, keys, message):
    said = refusal(read_spell, spell_file(tmp_path, keys))
    assert said.startswith(str(tmp_path / "mine.toml")) and message in said


EXTRAS = [
    *("level = 0", "time = 'bonus-action'", "time = 'minutes'", "range = 'touch'", "radius = 10"),
    *("cube = 15", "concentration = true", "verbal = false", "tags = 'sneak'", "noise = 60"),
    *("save = 'dexterity'", "half = true", "hit_points = '9d8'", "spares_allies = true"),
    *("onset = { conditions = 'incapacitated' }", "teleport = true", "duration = 1"),
    *(f"area = '{area}'" for area in ("fog", "darkness", "silence", "ward")),
    *(f"ends_on = '{end}'" for end in ("attack", "cast", "check", "damage", "shaking")),
    *(f"per_slot = {{ {key} = 5 }}" for key in ("targets", "radius", "dice")),
    *(f"gives.conditions = '{name}'" for name in ("unconscious", "invisible", "blinded")),
    *("gives.light = 'torch'", "gives.bonus_die = 'd4'", "gives.senses.tremorsense = 30"),
]
BASES = [
    keys.replace("gives = { stealth = 5 }", "gives.stealth = 5")
    for keys in (SELF, ALLY, HEX, f"{POINT}; {LASTS}", FOG, BOLT)
]
AIMS = {"enemy": ", target = 'guard'", "point": ", to = [3, 1]"}


@pytest.mark.filterwarnings("ignore::tactics.InputWarning")
def test_any_keys_together_are_refused_or_can_be_cast(tmp_path):
    """By order, and then by scripts on both sides."""
    luck, cast = Random(1), 0
    for _ in range(300):
        keys = "; ".join([luck.choice(BASES), *luck.sample(EXTRAS, luck.randint(1, 3))])
        try:
            spell = read_spell(spell_file(tmp_path, keys))
        except tactics.InputError:
            continue
        order, early = f"spell = 'mine'{AIMS.get(spell.target, '')}", spell.time == "minutes"
        magic = "spells = 'mine.toml'\nslots = [3, 1]\n"
        text = edited(
            CELLAR,
            ('"5e-2014"', f'"{luck.choice(list(RULESETS))}"'),
            ('"dark"', '"bright"'),
            ('at = "R"', f'{magic}at = "R"' + f"\nactive_spells = {{ {order} }}" * early),
            ('at = "A"', f"{magic}at = [3, 2]"),
        )
        step = f"step = {{ unit = 'rogue', do = 'cast', {order} }}\n" * (not early)
        stage = Stage(tactics.load(write(tmp_path, step + text)))
        battle = Battle(stage.encounter)
        battle.begin_scene()
        assert [play_step(battle, each) for each in stage.steps] == [""] * (not early), keys
        assert len(battle.units[0].spent) == bool(spell.level), keys
        tactics.play(write(tmp_path, text), settings={"max_rounds": 4})
        cast += 1
    assert cast > 60


def with_spells(folder, spells):
    return write(folder, edited(CELLAR, ('at = "R"', f'at = "R"\nspells = {spells}')))


def test_a_path_counts_from_the_file_that_names_it(tmp_path, monkeypatch):
    for folder, level in (("", 1), ("game", 2), ("game/cast", 3)):
        spell_file(tmp_path / folder, f"{SELF}; level = {level}")
    write(tmp_path / "game/cast", 'spells = ["mine.toml"]', "witch.toml")
    path = with_spells(tmp_path / "game", '["mine.toml"]')
    write(path.parent, edited(path.read_text(), ('"guards"', '"red/blue"')))
    monkeypatch.chdir(tmp_path)

    def level(unit, **settings):
        settings = {f"unit.red/blue.{key}": value for key, value in settings.items()}
        return one_variant(path, None, None, settings).units[unit].creature.spells[0].level

    assert level(0) == 2
    assert level(1, creature="game/cast/witch.toml") == 3
    assert level(1, spells=["mine.toml"]) == 1


def test_a_list_of_spells(tmp_path):
    def load(spells):
        return tactics.load(with_spells(tmp_path, spells)).units[0].creature.spells

    assert [spell.id for spell in load('["Fog Cloud", "fog-cloud", "SLEEP"]')] == [
        "fog-cloud",
        "sleep",
    ]
    assert 'spells 1: unknown spell "slep". Did you mean "sleep"?' in refusal(load, '["slep"]')
    assert "there is no spell file" in refusal(load, '["gone.toml"]')
    spell_file(tmp_path, f"{SELF}; name = 'Sleep'")
    assert 'Did you mean the file "mine.toml"?' in refusal(load, '"mine"')
    assert 'two of them go by "sleep"' in refusal(load, '["sleep", "mine.toml"]')
    assert "the limit is 100" in refusal(load, str(["light"] * (limits.SPELLS + 1)))


def test_a_spell_file_is_part_of_what_identifies_a_run(tmp_path):
    path, options = with_spells(tmp_path, '["mine.toml"]'), {"battles": 2, "jobs": 1}
    spell_file(tmp_path, SELF)
    before = inputs_of([tactics.load(path)])
    tactics.run(path, resume=tmp_path / "work", **options)
    spell_file(tmp_path, f"{SELF}; # a comment changes nothing")
    assert inputs_of([tactics.load(path)]) == before
    for change in ("gives = { stealth = 6 }", "revised = { duration = 5 }"):
        spell_file(tmp_path, f"{SELF}; {change}")
        said = refusal(tactics.run, path, resume=tmp_path / "work", **options)
        assert "was made from different inputs" in said


def test_workers_are_sent_the_spell_and_need_no_file(tmp_path):
    file = spell_file(tmp_path, f"{SELF}; duration = 99; gives = {{ conditions = 'invisible' }}")
    path = with_spells(tmp_path, '["mine.toml"]\nactive_spells = "mine"')
    scenario = tactics.load(path)
    file.unlink()
    here, there = (tactics.run(scenario, battles=20, jobs=jobs).results for jobs in (1, 2))
    assert here == there != tactics.run(write(tmp_path), battles=20, jobs=1).results


def test_the_command_that_replays_a_battle_names_the_spell_file(tmp_path):
    spells = [tmp_path / "my spell.toml", "sleep"]
    flags = play_flags(None, {"unit.rogue.spells": spells})
    words = shlex.split(replay_command(Job(tactics.load(write(tmp_path)), 0, range(1)), flags))
    key, _, value = words[words.index("--set") + 1].partition("=")
    assert (key, parse_value(value)) == ("unit.rogue.spells", list(map(str, spells)))
