"""Scripts with climbs, large bodies, roles and plans that wait."""

import pytest

from tactics.rules import RULESETS

each_ruleset = pytest.mark.parametrize("rules", RULESETS)
FENCE = "[map.legend]\n'!' = { like = 'wall', climb_dc = 12 }"
SHUT_AWAY = "\n#A###########\n#############"
IDLE = "agent = 'idle.toml'"
SURE = "stealth = 30"


@each_ruleset
@pytest.mark.parametrize("agent", ["ghost", "rusher"])
def test_a_thief_climbs_in_and_out_once_each(heist, rules, agent):
    grid = "#############\n#>R...!....$#\n#############" + SHUT_AWAY
    played = heist(rules, grid, "steal", more=FENCE, R=f"agent = '{agent}'", A="").play()
    climbs = [line for line in played.lines if "climb" in line and "success" in line]
    assert played.won and len(climbs) == 2


@each_ruleset
def test_a_thief_takes_a_short_drop_and_not_a_deadly_one(heist, rules):
    grid = "#############\n#R.a..b######\n#############\n#c.d>########\n#############" + SHUT_AWAY
    drops = "[[map.drop]]\nfrom = 'a'\nto = 'd'\nfeet = 100\n[[map.drop]]\nfrom = 'b'\nto = 'c'"
    played = heist(rules, grid, more=drops, R="", A="").play()
    assert played.won and "falls 10 ft" in played.story and "falls 100" not in played.story


def test_a_patrol_goes_round_by_the_gate(heist):
    grid = "#########\n#A..!..b#\n#...!...#\n#.......#\n#########\n#R.....>#\n#########"
    waits = "route = [{ at = 'R', wait = 8 }]"
    played = heist("5e-2014", grid, more=FENCE, R=waits, A="agent = 'patrol'; route = ['b', 'A']")
    assert played.square("b") in played.play().trail("A") and "climb" not in played.story


@each_ruleset
def test_an_ogre_squeezes_through_a_door_to_fight(heist, rules):
    grid = "############\n#R...#.....#\n#..../..A..#\n#....#.....#\n############"
    played = heist(rules, grid, "fight", R=IDLE, A="creature = 'ogre'; agent = 'hunter'").play()
    assert "A attacks R" in played.story


@each_ruleset
def test_a_dog_is_stopped_by_a_door_and_barks_for_a_guard(heist, rules):
    grid = "##################\n#R.=.A.+........B#\n#>.=...###########\n##################"
    dog = "creature = 'mastiff'; agent = 'hunter'"
    played = heist(rules, grid, "fight", R=IDLE, A=dog, B="").play()
    assert "A opens" not in played.story and "B opens the door" in played.story


@each_ruleset
def test_a_chained_dog_strains_toward_an_intruder_and_no_farther(heist, rules):
    grid = "################\n#>R....b..A....#\n#..............#\n################"
    played = heist(rules, grid, "fight", R=IDLE, A="creature = 'mastiff'; chain = 15").play()
    columns = [square % 16 for square in played.trail("A")]
    assert min(columns) == played.square("b") % 16 and "attacks" not in played.story


@each_ruleset
def test_a_lookout_starts_hidden_and_sees_without_being_seen(heist, rules):
    grid = "\n".join(["#" * 22, "#>R" + "." * 16 + "&A#", "#" * 22])
    lamp = "[[map.lamp]]\nat = 'R'\nbright = 10\ndim = 10"
    lookout = f"agent = 'lookout'; hidden = true; {SURE}"
    keys = {"ambient": "dim", "more": lamp, "R": "agent = 'rusher'"}
    hidden = heist(rules, grid, A=lookout, **keys).play()
    opening = " ".join(hidden.lines[: hidden.first("Round 1")])
    assert "A sees R" in opening and "R sees A" not in opening


@each_ruleset
def test_a_familiar_reports_and_neither_fights_nor_carries(heist, rules):
    grid = """
        ##########################
        #>RS...........#.........#
        #..............!...$...A.#
        #..............#.........#
        ##########################
    """
    owl = "creature = 'owl'; agent = 'familiar'; familiar_of = 'R'"
    played = heist(rules, grid, "steal", "dark", FENCE, R=SURE, S=owl, A="").play()
    assert played.first("S reports A") < played.first("R tries the climb")
    assert played.won and "S takes" not in played.story and "S attacks" not in played.story


@each_ruleset
def test_a_stop_waits_for_a_signal(heist, rules):
    grid = "#############\n#R....a....>#\n#S..........#\n#############" + SHUT_AWAY
    late = "route = [{ at = 'S', wait = 5 }, { at = 'S', do = 'signal' }]"
    played = heist(
        rules, grid, R="route = [{ at = 'R', until = { signal = 'S' } }, 'a']", S=late, A=""
    )
    played.play()
    assert played.won and played.first("S gives the signal") < played.first("R leaves")
    assert played.story.count("R waits for the signal") >= 5


def test_a_stop_waits_no_longer_than_it_is_told(heist):
    grid = "#############\n#R.........>#\n#############" + SHUT_AWAY
    plan = "route = [{ at = 'R', until = { passed = 'A' }, at_most = 3 }]"
    played = heist("5e-2014", grid, R=plan, A="").play()
    assert played.won and played.story.count("R waits for the guard to pass") == 3


@pytest.mark.parametrize("rules", ["5e-2014", "5e-2024", "action-tags"])
@pytest.mark.parametrize("until", ["{ passed = 'A' }", "'clear'"])
def test_a_stop_waits_until_a_guard_has_gone_by(heist, rules, until):
    grid = """
        ##############################
        ######R#######################
        ######.#######################
        #...A.......................b#
        ######.#######################
        ######>#######################
        ##############################
    """
    sneak = f"{SURE}; initiative = 50; route = [{{ at = 'R', until = {until} }}]"
    guard = "agent = 'patrol'; route = ['b', 'A']; speed = 10"
    played = heist(rules, grid, ambient="dark", R=sneak, A=guard).play()
    steps = [e for e in played.events if e.kind == "step"]
    sets_off = next(number for number, e in enumerate(steps) if e.unit == 0)
    guard_then = [e.square for e in steps[:sets_off] if e.unit == 1][-1]
    assert played.won and guard_then % 30 >= played.square("R") % 30 + 3


@pytest.mark.parametrize("rules", ["5e-2014", "miss-chance"])
def test_a_party_strikes_together_and_goes_on_with_its_plan(heist, rules):
    grid = "####################\n#R.......A........a#\n#S................>#\n####################"
    strike = "do = 'attack', target = 'A', together = true"
    bow = "attacks = [{ name = 'bow', to_hit = 40, damage = 10, range = 100 }]; sneak_attack = 0"
    keen = f"{SURE}; {bow}; senses = {{ darkvision = 60 }}"
    early = f"{keen}; route = [{{ at = 'R', {strike} }}, 'a']"
    late = f"{keen}; route = [{{ at = 'S', wait = 4 }}, {{ at = 'S', {strike} }}]"
    played = heist(rules, grid, ambient="dark", R=early, S=late, A="hp = 20").play()
    assert played.story.count("R waits for the moment to strike") >= 4
    assert "A is down" in played.story and "A attacks" not in played.story
    assert played.square("a") in played.trail("R") and "abandons" not in played.story


@each_ruleset
def test_a_thief_who_could_take_the_loot_and_be_out_in_one_turn_does(heist, rules):
    grid = "#################\n#>R........$..A.#\n#################"
    guard = "conditions = ['blinded']; perception = -20"
    assert heist(rules, grid, "steal", R=SURE, A=guard).play().won


@each_ruleset
def test_a_stop_near_a_sentry_is_not_put_off(heist, rules):
    grid = "##################\n#>R......a...A...#\n##################"
    plan = "stealth = 12; route = [{ at = 'a', do = 'signal' }]"
    played = heist(rules, grid, ambient="dark", more="knows = 'patrols'", R=plan, A="").play()
    rounds = [line for line in played.lines[: played.first("gives the signal")] if "Round" in line]
    assert len(rounds) <= 4


def test_an_ally_who_is_put_to_sleep_is_shaken_awake(heist):
    grid = "################\n#S.............#\n#......R.....A.#\n################"
    sleeper = f"hp = 5; {IDLE}"
    caster = "hp = 1; attacks = []; initiative = 50; spells = ['sleep']"
    played = heist("5e-2014", grid, "fight", R=sleeper, S="hp = 99; attacks = []", A=caster).play()
    assert (
        played.first("R falls unconscious") < played.first("shaken awake") < played.first("Round 2")
    )


def test_nobody_walks_out_on_an_ally_who_is_put_to_sleep(heist):
    grid = "\n".join(["#" * 20, "#>S.T.......R.....A#", "#" + "." * 17 + "$#", "#" * 20])
    caster = "attacks = []; hp = 500; initiative = 50; spells = ['sleep']; slots = [1]"
    thief = "hp = 99; speed = 200; initiative = 40; agent = 'rusher'"
    units = {"R": "hp = 5; stealth = -9", "S": "hp = 99; stealth = 0; agent = 'rusher'"}
    played = heist("5e-2014", grid, "steal", T=thief, A=caster, **units)
    played.play()
    assert played.first("R falls unconscious") < played.first("T leaves")
    assert played.first("T leaves") < played.first("Sleep ends") < played.first("S leaves")
    assert len(played.trail("S")) <= 3


def test_a_chain_does_not_reach_round_a_wall(heist):
    grid = "#########\n#A......#\n#=====..#\n#R......#\n#########"
    played = heist("5e-2014", grid, "fight", R=IDLE, A="creature = 'mastiff'; chain = 35").play()
    assert played.trail("A") and "attacks" not in played.story


@each_ruleset
def test_a_huge_intruder_leaves_by_an_exit_in_a_far_corner(heist, rules):
    grid = "#############\n#R..........#\n#...........#\n#..........>#\n#############" + SHUT_AWAY
    assert heist(rules, grid, R="size = 'huge'; agent = 'rusher'", A="").play().won
    assert heist(rules, grid, R="size = 'huge'", A="").play().won
