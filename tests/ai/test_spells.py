"""Scripts choose spells by their effects. Each is given here under a name that tells nothing."""

import re
from itertools import pairwise

import pytest

from tactics import InputWarning
from tactics.formats.parsing.bundled import bundled
from tactics.rules import RULESETS

each_ruleset = pytest.mark.parametrize("rules", RULESETS)
each_fifth = pytest.mark.parametrize("rules", ["5e-2014", "5e-2024"])

LIT_HALL = """
    ##########################
    #R#.....................>#
    #.#..........#############
    #............#############
    #######.A....#############
    ##########################
"""
ARENA = """
    ################
    #......A.......#
    #R.....B.......#
    #......C.......#
    ################
"""
NO_PEBBLES = "[house]\nthrow_range = 0"


@pytest.fixture
def knows(tmp_path):
    def write(*names):
        for number, name in enumerate(names, 1):
            text = bundled("spell")[name].read_text(encoding="utf-8")
            nameless = re.sub('name = ".*"', f'name = "Charm {number}"', text)
            (tmp_path / f"{number}.toml").write_text(nameless, encoding="utf-8")
        return f"spells = {[f'{n}.toml' for n in range(1, len(names) + 1)]}"

    return write


@each_fifth
def test_a_sneak_who_must_cross_a_lit_hall_goes_invisible(heist, rules, knows):
    house = {"more": NO_PEBBLES, "A": "hp = 100"}
    plain = heist(rules, LIT_HALL, R="stealth = 20", **house)
    caster = heist(rules, LIT_HALL, R=f"stealth = 20; {knows('invisibility')}", **house)
    assert "has already cast Charm 1 on itself" in caster.play().story
    assert plain.wins(unfound=True) == 0 and caster.wins(unfound=True) >= 18


@each_fifth
def test_of_two_spells_that_take_concentration_it_casts_the_one_that_the_map_calls_for(
    heist, rules, knows
):
    spells = knows("invisibility", "pass-without-trace")
    lit = heist(rules, LIT_HALL, R=f"stealth = 15; {spells}", A="").play()
    hall, clumsy = LIT_HALL.replace("#R#..", "#R#ST"), dict.fromkeys("ST", "stealth = 0")
    dark = heist(rules, hall, ambient="dark", R=f"{spells}; slots = [0, 1]", A="", **clumsy).play()
    assert "already cast Charm 1" in lit.story and "already cast Charm 2" not in lit.story
    assert "already cast Charm 2" in dark.story and "already cast Charm 1" not in dark.story


@pytest.mark.parametrize("stealth", [0, 7])
def test_where_a_clear_view_finds_a_lone_sneak_it_prefers_to_be_unseen(heist, knows, stealth):
    """A Hide that fails can be tried again, but no bonus helps against a torch."""
    rogue = f"stealth = {stealth}; {knows('invisibility', 'pass-without-trace')}"
    story = heist("5e-2024", LIT_HALL, ambient="dark", R=rogue, A="").play().story
    assert "already cast Charm 1" in story


def test_a_runner_who_is_found_values_sleep_by_the_blows_that_it_spares(heist, knows):
    def story(hp):
        rogue = f"agent = 'rusher'; hp = 200; {knows('sleep', 'greater-invisibility')}"
        played = heist("5e-2024", LIT_HALL, R=rogue, A=f"hp = {hp}; initiative = 50").play()
        return re.findall("R casts Charm .", played.story)[:1]

    assert story(10) == story(500) != []


@each_fifth
def test_a_runner_gives_up_its_dash_to_vanish_but_not_to_outline_a_guard(heist, rules, knows):
    def story(spell, lit):
        rogue = f"agent = 'rusher'; hp = 200; {knows(spell)}; spell_dc = 15"
        guard = "creature = 'veteran'; initiative = 50; senses = { darkvision = 60 }"
        return heist(rules, LIT_HALL, ambient=lit, R=rogue, A=guard).play().story

    assert "R casts Charm 1" in story("greater-invisibility", "bright")
    in_the_dark = story("faerie-fire", "dark")
    assert "A attacks R" in in_the_dark and "casts" not in in_the_dark


@each_ruleset
def test_a_sneak_does_not_light_itself_up(heist, rules, knows):
    assert "cast" not in heist(rules, LIT_HALL, ambient="dark", R=knows("light"), A="").play().story


def test_a_spell_that_would_run_out_on_the_way_is_kept_back(heist, knows):
    caster = heist("5e-2014", LIT_HALL, R=knows("greater-invisibility"), A="")
    assert "already cast" not in caster.play().story


def test_without_opening_casts_it_casts_in_its_turn_where_nobody_hears(heist, knows):
    grid = "\n".join(["#" * 34, "#R" + "." * 14 + "+" + "." * 14 + "A>#", "#" * 34])
    more = "knows = 'patrols'\n[house]\nopening_casts = false"
    story = heist("5e-2014", grid, more=more, R=knows("invisibility"), A="").play().story
    assert "R casts Charm 1 on itself" in story and "already cast" not in story


def test_a_slot_that_the_plan_needs_is_not_spent_beforehand(heist, knows):
    plan = "route = [{ at = 'R', do = 'cast', spell = '2' }]"
    spells = knows("invisibility", "see-invisibility")
    story = heist("5e-2014", LIT_HALL, R=f"{spells}; slots = [0, 1]; {plan}", A="").play().story
    assert "R casts Charm 2" in story and "Charm 1" not in story


@each_ruleset
def test_a_lock_that_nobody_can_pick_is_opened_by_a_spell(heist, rules, knows):
    grid = "#########\n#R..!..>#\n#########\n#A#######\n#########"
    lock = "[map.legend]\n'!' = { door = 'closed', locked = 40 }"
    with pytest.warns(InputWarning, match="nobody can pick it"):
        assert not heist(rules, grid, more=lock, R="", A="").play().won
    opened = heist(rules, grid, more=lock, R=knows("knock"), A="").play()
    assert opened.won and "R casts Charm 1" in opened.story


def test_a_lock_that_can_be_picked_is_not_opened_with_a_bang(heist, knows):
    grid = "#########\n#R..!..>#\n#########\n#A#######\n#########"
    lock = "[map.legend]\n'!' = { door = 'closed', locked = 15 }"
    picked = heist("5e-2014", grid, more=lock, R=knows("knock"), A="").play()
    assert picked.won and "casts" not in picked.story


@each_ruleset
def test_it_teleports_into_a_barred_room_and_keeps_a_slot_to_get_out(heist, rules, knows):
    grid = "##############\n#>R......=..$#\n##############\n#A############\n##############"
    spells = knows("misty-step", "pass-without-trace", "invisibility")
    played = heist(rules, grid, "steal", R=f"{spells}; slots = [0, 2]", A="").play()
    assert played.won and played.story.count("R casts Charm 1") == 2


@pytest.mark.parametrize(("rules", "jumps"), [("5e-2014", True), ("pf2e", False)])
def test_a_runner_teleports_only_if_that_outdoes_the_strides_that_it_costs(
    heist, rules, knows, jumps
):
    """In 5e it takes a bonus action that a veteran has no use for, and in pf2e two Strides."""
    grid = "\n".join(["#" * 60, "#AR" + "." * 55 + ">#", "#" * 60])
    runner = f"creature = 'veteran'; agent = 'rusher'; {knows('misty-step')}"
    story = heist(rules, grid, R=runner, A="speed = 10; initiative = 50").play().story
    assert ("R teleports" in story) == jumps


@each_fifth
def test_against_a_crowd_of_weaklings_a_caster_brings_sleep(heist, rules, knows):
    wizard = (
        f"creature = 'wizard'; agent = 'rusher'; initiative = 50; {knows('sleep', 'fire-bolt')}"
    )
    crowd = dict.fromkeys("ABC", "hp = 5")
    played = heist(rules, ARENA, "fight", R=wizard, **crowd).play()
    assert played.first("R casts Charm 1") < played.first("attacks")


@each_fifth
def test_it_wastes_no_sleep_on_those_who_never_do(heist, rules, knows):
    wizard = f"creature = 'wizard'; agent = 'rusher'; {knows('sleep', 'fire-bolt')}"
    crowd = dict.fromkeys("ABC", "creature = 'skeleton'")
    story = heist(rules, ARENA, "fight", R=wizard, **crowd).play().story
    assert "with its Charm 2" in story and "casts Charm 1" not in story


def test_a_sentry_is_put_to_sleep_from_beyond_its_hearing(heist, knows):
    grid = "\n".join(["#" * 22, "#R" + "." * 15 + "A..>#", "#" + "." * 20 + "#", "#" * 22])
    light = "[[map.lamp]]\nat = 'A'\nbright = 10\ndim = 15"
    keys = {"ambient": "dark", "more": f"knows = 'patrols'\n{NO_PEBBLES}\n{light}", "A": "hp = 9"}
    plain = heist("5e-2014", grid, R="stealth = 20; attacks = []", **keys)
    caster = heist("5e-2014", grid, R=f"stealth = 20; attacks = []; {knows('sleep')}", **keys)
    assert plain.wins(unfound=True) == 0 and caster.wins(unfound=True) >= 16


def test_its_way_past_a_keen_ear_is_laid_in_silence(heist, knows):
    grid = """
        ##############################
        #R..........................>#
        ##################.###########
        ##################.###########
        ##################.###########
        ##################.###########
        ##################.###########
        ##################A###########
        ##############################
    """
    house = {"more": f"knows = 'patrols'\n{NO_PEBBLES}", "ambient": "dark", "A": "perception = 30"}
    plain = heist("5e-2014", grid, R="attacks = []", **house)
    caster = heist("5e-2014", grid, R=f"attacks = []; {knows('silence')}", **house)
    assert plain.wins(unfound=True) == 0 and caster.wins(unfound=True) >= 18


def test_fog_hides_its_way_from_a_far_sentry(heist, knows):
    shaft = ["#" * 12 + "." + "#" * 9] * 18
    grid = "\n".join(["#" * 22, "#R" + "." * 18 + ">#", *shaft, "#" * 12 + "A" + "#" * 9, "#" * 22])
    house = {"more": f"knows = 'patrols'\n{NO_PEBBLES}", "A": ""}
    plain = heist("5e-2014", grid, R="attacks = []", **house)
    caster = heist("5e-2014", grid, R=f"attacks = []; {knows('fog-cloud')}", **house)
    assert plain.wins(unfound=True) == 0 and caster.wins(unfound=True) >= 18


def test_where_there_are_no_pebbles_a_wordless_noise_draws_a_sentry(heist, knows):
    grid = "\n".join(
        ["#" * 16, *["#" + "." * 9 + "#" * 6] * 5, "#....R....######", "#.........A...>#", "#" * 16]
    )
    sneak = f"stealth = 30; senses = {{ darkvision = 60 }}; attacks = []; {knows('minor-illusion')}"
    played = heist("5e-2014", grid, ambient="dark", more=NO_PEBBLES, R=sneak, A="").play()
    assert played.won and played.first("R casts Charm 1") < played.first("A hears something")


@each_fifth
@pytest.mark.parametrize("spell", ["see-invisibility", "faerie-fire"])
def test_a_guard_reveals_an_invisible_attacker_and_no_other(heist, rules, knows, spell):
    guard = f"hp = 200; {knows(spell)}; spell_dc = 20"
    brute = "creature = 'veteran'; agent = 'rusher'"
    unseen = heist(rules, ARENA, "fight", R=f"{brute}; conditions = ['invisible']", B=guard)
    assert "B casts Charm 1" in unseen.play().story
    assert "casts" not in heist(rules, ARENA, "fight", R=brute, B=guard).play().story


@each_fifth
def test_darkness_is_for_one_who_can_see_in_it(heist, rules, knows):
    guard = f"creature = 'veteran'; {knows('darkness')}"
    brute = "creature = 'veteran'; agent = 'rusher'"
    fiend = heist(rules, ARENA, "fight", R=brute, B=f"{guard}; senses = {{ devils_sight = 120 }}")
    assert "B casts Charm 1" in fiend.play().story
    assert "casts" not in heist(rules, ARENA, "fight", R=brute, B=guard).play().story


def test_a_guard_who_is_fought_in_the_dark_makes_a_light(heist, knows):
    brute = "creature = 'veteran'; agent = 'rusher'; senses = { darkvision = 60 }"
    played = heist(
        "5e-2014", ARENA, "fight", "dark", R=brute, B=f"hp = 99; {knows('light')}"
    ).play()
    assert "B casts Charm 1 on itself" in played.story


@each_ruleset
def test_a_household_wards_its_loot(heist, rules, knows):
    grid = "#################\n#>R........$..A.#\n#################"
    guard = f"conditions = ['blinded']; perception = -20; {knows('alarm')}"
    played = heist(rules, grid, "steal", R="stealth = 30", A=guard).play()
    assert played.first("sets off the Charm 1") < played.first("A notices magic")


def test_a_cleric_who_cannot_see_its_enemy_uses_a_weapon(heist, knows):
    cleric = f"creature = 'cleric'; agent = 'rusher'; caster_level = 17; {knows('sacred-flame')}"
    story = heist("5e-2014", ARENA, "fight", "dark", R=cleric, B="").play().story
    assert "R attacks B" in story and "Charm 1" not in story


def test_a_guard_spends_an_area_spell_on_a_lone_intruder(heist, knows):
    guard = f"initiative = 50; {knows('fire-bolt', 'fireball')}"
    played = heist("5e-2014", ARENA, "fight", R="agent = 'rusher'", B=guard).play()
    assert "B aims its Charm 2" in played.story


@each_fifth
@pytest.mark.parametrize("kind", ["fight", "reach"])
def test_a_spell_that_can_drop_an_intruder_comes_before_sleep(heist, rules, kind, knows):
    guard = f"initiative = 50; spell_dc = 14; {knows('sleep', 'fireball')}"
    rogue = "agent = 'rusher'; hp = 16"
    story = heist(rules, ARENA.replace(".#", ">#", 1), kind, R=rogue, B=guard).play().story
    assert re.search("B (casts|aims its) Charm (.)", story)[2] == "2"


@each_fifth
@pytest.mark.parametrize(("hp", "walks"), [(24, True), (4, False)])
def test_a_sleeper_is_shot_only_if_that_should_drop_it(heist, rules, knows, hp, walks):
    grid = "\n".join(["#" * 18, "#R" + "." * 14 + "B#", "#" * 18])
    sleeper = f"agent = 'rusher'; hp = {hp}; conditions = ['unconscious']"
    story = heist(rules, grid, "fight", R=sleeper, B=knows("fire-bolt")).play().story
    before, _ = story.split("B attacks R", 1)
    assert ("to [2, 1]" in before) == walks


@each_fifth
def test_a_guard_who_chases_a_thief_gives_it_no_fog_to_hide_in(heist, rules, knows):
    grid = "\n".join(["#" * 40, "#BA..R" + "." * 32 + ">#", "#" * 40])
    guard = f"agent = 'patrol'; initiative = 50; {knows('fog-cloud')}"
    rogue = "agent = 'rusher'; senses = { darkvision = 60 }"
    ally = "creature = 'veteran'; initiative = 60"
    story = heist(rules, grid, ambient="dark", R=rogue, B=guard, A=ally).play().story
    assert "attacks R" in story and "casts" not in story


def test_a_guard_steps_into_line_for_the_spell_that_can_drop_an_intruder(heist, knows):
    """Sleep could be laid beside the rogue from where it stands. A fireball needs a line."""
    grid = """
        ##############
        #.....#.....R#
        #B....#......#
        #............#
        #............#
        #............#
        ##############
    """
    guard = f"initiative = 50; spell_dc = 14; {knows('sleep', 'fireball')}"
    rogue, house = "agent = 'rusher'; hp = 16", "[house]\nearshot = 60"
    story = heist("5e-2014", grid, "fight", more=house, R=rogue, B=guard).play().story
    assert re.search("B (casts|aims its) Charm (.)", story)[2] == "2"


@pytest.mark.parametrize(("kind", "jumps"), [("fight", True), ("reach", False)])
def test_a_caster_teleports_away_from_a_fighter_but_not_from_a_thief(heist, knows, kind, jumps):
    grid = "\n".join(["#" * 30, "#......BR" + "." * 19 + ">#", "#" * 30])
    guard = f"initiative = 50; hp = 99; {knows('misty-step', 'fire-bolt')}"
    story = heist("5e-2014", grid, kind, R="agent = 'rusher'", B=guard).play().story
    assert ("B teleports" in story) == jumps


@pytest.mark.parametrize("rules", ["adventure-song", "5e-2014"])
def test_a_runner_vanishes_only_if_it_can_still_move(heist, rules, knows):
    """On the 4e combat, casting ends the move that a Hide has begun."""
    grid = "\n".join(["#" * 50, "#A..R" + "." * 43 + ">#", "#" * 50])
    rogue = f"hp = 200; stealth = -20; {knows('greater-invisibility')}"
    played = heist(rules, grid, R=rogue, A="creature = 'veteran'; initiative = 50").play()
    after = [b for a, b in pairwise(played.lines) if "R turns invisible" in a]
    assert all(line.startswith("R ") for line in after) and played.won
    assert after or rules == "adventure-song"


@each_fifth
def test_sleep_is_laid_where_it_spares_the_casters_familiar(heist, rules, knows):
    grid = "\n".join(["#" * 30, "#R" + "." * 8 + "SA" + "." * 17 + "#", "#" * 30])
    wizard = f"creature = 'wizard'; agent = 'rusher'; initiative = 50; {knows('sleep')}"
    owl = "creature = 'owl'; agent = 'idle.toml'; familiar_of = 'R'"
    story = heist(rules, grid, "fight", R=wizard, S=owl, A="hp = 9").play().story
    first_turn = story.split("A shouts")[0].split("Round 2")[0]
    assert "R casts Charm 1" in first_turn and not re.search("S (falls|rolls)", first_turn)


def test_a_guard_does_not_burn_an_ally_who_may_have_opened_a_door(heist, knows):
    def story(where):
        grid = f"################\n#B.........R+{where}#\n################"
        guard = f"initiative = 50; {knows('fireball')}"
        rogue, ally = "agent = 'idle.toml'; hp = 8", "agent = 'idle.toml'"
        return heist("5e-2014", grid, "fight", R=rogue, B=guard, A=ally).play().story

    assert "B aims its Charm 1" in story("#A") and "Charm 1" not in story("A#")


@pytest.mark.parametrize("spell", ["sleep", "fireball"])
def test_an_area_is_kept_off_the_whole_body_of_an_ally(heist, knows, spell):
    def story(size):  # the ally's corner is 25 ft from A, and the rest of a large one 20 ft
        grid = "\n".join(["." * 22, "R.......S....AB.......", "." * 22, "." * 22])
        caster = f"agent = 'rusher'; initiative = 50; slots = [1, 0, 1]; {knows(spell)}"
        idle = "agent = 'idle.toml'; hp = 3"
        units = {"R": caster, "S": f"{idle}; size = '{size}'", "A": idle, "B": idle}
        return heist("5e-2014", grid, "fight", **units).play().story

    assert re.search("R (casts|aims its) Charm 1", story("medium"))
    assert not re.search("S (falls|rolls|is down)", story("large"))


def test_each_of_a_party_casts_its_own_cantrip_beforehand(heist, knows):
    caster = knows("guidance")
    grid = "R.....#..A\nS.....#...\n.........>"
    story = heist("5e-2014", grid, "reach", "dim", R=caster, S=caster, A="").play().story
    before = story.split("Round 1")[0]
    assert "R has already cast" in before and "S has already cast" in before
