"""Guards' beliefs, the `hunter` script, and what guards do about signs."""

import pytest
from librt.vecs import vec
from mypy_extensions import i32

from tactics.ai.guard.belief import GUESSES, _resample, belief_of, place_of
from tactics.ai.memory.mind import Belief, Memory, Mind
from tactics.ai.weights import Weights
from tactics.engine.perception import hearsay
from tactics.rules import RULESETS

from ..drawn import Scene

HUNTER, PATROL, SENTRY = (f"agent = '{name}'" for name in ("hunter", "patrol", "sentry"))
# Walling the rogue up puts the objective out of its reach, on purpose.
pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")
each_ruleset = pytest.mark.parametrize("rules", RULESETS)


@pytest.fixture
def rules():
    return "5e-2014"


@pytest.fixture
def scene(tmp_path, rules):
    def draw(grid, kind="fight", ambient="bright", seed=1, **units):
        return Scene(tmp_path, rules, grid, kind, ambient, units, seed).begin()

    return draw


def believer(hall, **weights):
    """Gives a function that passes one of A's turns, and tells where it believes R is."""
    memory, guard = Memory(), hall.units["A"]

    def guesses():
        hall.battle.start_turn(guard)
        mind = Mind(hall.battle.view(guard), Weights(weights), memory, False)
        squares = [int(square) for square in belief_of(mind, hall.knows("A", "R"))]
        hall.battle.end_turn()
        return squares

    return guesses


# In each of these the rogue is walled up, so that guards act on their beliefs alone.
YARD = """
    #########################
    #.....................###
    #.....................###
    #.....................###
    #A........x.........>.#R#
    #.....................###
    #.....................###
    #.....................###
    #########################
"""


def test_a_belief_spreads_with_time_but_no_faster_than_a_rogue(scene):
    first, later = [], []
    for seed in range(5):
        yard = scene(YARD, ambient="dark", seed=seed, R="", A="")
        yard.tell("A", "R", "x")
        guesses = believer(yard, search_radius=200)
        first += [yard.apart(square, "x") for square in guesses()]
        later += [yard.apart(square, "x") for square in [guesses() for _ in range(5)][-1]]
    assert 0 < max(first) <= 12
    assert sum(later) / len(later) > sum(first) / len(first)


@each_ruleset
@pytest.mark.parametrize("agent", [HUNTER, PATROL])
def test_a_guard_keeps_looking_for_an_enemy_when_a_glance_shows_the_place_empty(scene, agent):
    yard = scene(YARD, R="", A=agent)
    yard.tell("A", "R", "x")
    assert "gives up" not in " ".join(yard.turn("A") for _ in range(5))


def test_a_belief_with_foresight_moves_toward_the_objective(scene):
    yard = scene(YARD, "reach", "dark", R="", A="")
    yard.tell("A", "R", "x")
    squares = believer(yard, foresight=1)()
    assert squares and all(yard.apart(square, ">") < 10 for square in squares)


def test_a_belief_is_cleared_by_seeing_a_bare_bright_room(scene):
    yard = scene(YARD, R="", A="")
    yard.tell("A", "R", "x")
    assert believer(yard)() == []


def test_a_belief_survives_only_where_the_guard_cannot_see(scene):
    grid = """
        ##############
        #A.....^^^^###
        #.....x^^^^#R#
        #......^^^^###
        ##############
    """
    yard = scene(grid, R="", A="")
    yard.tell("A", "R", "x")
    squares = believer(yard)()
    assert squares and all(yard.battle.board.x(square) >= 7 for square in squares)


def test_a_hint_of_direction_sharpens_a_belief(scene):
    yard = scene(YARD, ambient="dark", R="", A="")
    yard.spirit_away("A", "x")
    yard.tell("A", "R", "x")
    guesses, board = believer(yard), yard.battle.board
    before = [guesses() for _ in range(2)][-1]
    assert min(map(board.x, before)) < 10 < max(map(board.x, before))
    yard.battle.start_turn(yard.units["A"])
    hearsay.hint(yard.battle, yard.battle.contact(yard.units["A"], yard.units["R"]))
    mind = Mind(yard.battle.view(yard.units["A"]), Weights({}), Memory(), False)
    assert board.x(place_of(mind, yard.knows("A", "R"))) > 10
    yard.battle.end_turn()
    after = guesses()
    assert sum(board.x(s) > 10 for s in after) > sum(board.x(s) > 10 for s in before)


def test_a_fresh_report_gathers_a_belief(scene):
    yard = scene(YARD, ambient="dark", R="", A="")
    yard.tell("A", "R", "A")
    guesses = believer(yard, search_radius=15)
    assert all(yard.apart(square, ">") > 10 for square in [guesses() for _ in range(3)][-1])
    yard.tell("A", "R", ">")
    assert {yard.apart(square, ">") <= 3 for square in guesses()} == {True}


def test_hunters_search_farther_apart_than_patrols(scene):
    def spacing(script):
        total = 0
        for seed in range(8):
            unlit = script + "; traits = []"
            grid = YARD.replace("#A.", "#AB")
            yard = scene(grid, ambient="dark", seed=seed, R="", A=unlit, B=unlit)
            for letter in "AB":
                yard.tell(letter, "R", "x")
            for _ in range(6):
                ((one, _),), ((other, _),) = yard.turns("A", 1), yard.turns("B", 1)
                total += yard.battle.board.apart(one, other)
        return total

    assert spacing(HUNTER) > spacing(PATROL)


@each_ruleset
def test_one_hunter_holds_the_exit_while_the_nearer_one_searches(scene):
    grid = """
        ###############################
        #...........................###
        #>.......B.......A.....x....#R#
        #...........................###
        ###############################
    """
    hall = scene(grid, "reach", "dark", R="", A=HUNTER, B=HUNTER)
    for letter in "AB":
        hall.tell(letter, "R", "x")
    for letter in "ABAB":
        hall.turn(letter)
    assert hall.apart(hall.units["B"].square, ">") <= 1
    assert min(hall.apart(square, "x") for square in hall.trail("A")) <= 4


@pytest.mark.parametrize(
    ("ambient", "traits", "lit"),
    [
        ("dark", "['spare-torch']", True),
        ("dark", "[]", False),
        ("bright", "['spare-torch']", False),
    ],
)
def test_a_hunter_lights_its_spare_torch_for_a_dark_place(scene, ambient, traits, lit):
    yard = scene(YARD, ambient=ambient, R="", A=f"{HUNTER}; traits = {traits}")
    yard.tell("A", "R", "x")
    yard.turn("A")
    assert (yard.units["A"].torch.square >= 0) == lit


def test_a_hunter_puts_its_torch_out_when_it_learns_of_a_second_enemy(scene):
    hunter = f"{HUNTER}; traits = ['spare-torch']"
    yard = scene(YARD.replace("#R#", "#RS"), ambient="dark", R="", S="", A=hunter)
    yard.tell("A", "R", "x")
    yard.turn("A")
    assert yard.units["A"].torch.square >= 0
    yard.tell("A", "S", "x")
    yard.turn("A")
    assert yard.units["A"].torch.square < 0


@each_ruleset
def test_a_hunter_who_knows_of_a_party_joins_its_stoutest_ally_before_it_searches(scene):
    grid = """
        ###################################
        #B..............A..........x.>#R#S#
        ###################################
    """
    hall = scene(grid, "reach", "dark", R="", S="", A=HUNTER, B=f"{HUNTER}; hp = 50")
    for letter in "AB":
        for rogue in "RS":
            hall.tell(letter, rogue, "x")
    hall.turn("A")
    assert hall.apart(hall.units["A"].square, "B") <= 4


@each_ruleset
@pytest.mark.parametrize(("told_of", "apart"), [("R", True), ("RS", False)])
def test_hunters_stay_together_and_unlit_once_they_know_of_a_party(scene, told_of, apart):
    grid = """
        #################################
        #...........................#####
        #>.......B.......A.....x....#R#S#
        #...........................#####
        #################################
    """
    hall = scene(grid, "reach", "dark", R="", S="", A=HUNTER, B=HUNTER)
    for letter in "AB":
        for rogue in told_of:
            hall.tell(letter, rogue, "x")
    for letter in "AB":
        hall.turn(letter)
    assert (hall.apart(hall.units["B"].square, ">") < 8) == apart
    assert apart or all(hall.units[letter].torch.square < 0 for letter in "AB")


BOMB = "; attacks = [{ name = 'bomb', to_hit = 5, damage = '2d6', range = 90, radius = 15 }]"
CLOSET = """
    ###################
    #.........#^^^#####
    #A.........^x^###R#
    #.........#^B^#####
    ###################
"""


@each_ruleset
@pytest.mark.parametrize("ally", [{}, {"B": ""}], ids=["empty", "ally-inside"])
def test_a_hunter_bombs_the_place_it_suspects_unless_an_ally_is_there(scene, ally):
    hall = scene(CLOSET, R="", A=HUNTER + BOMB, **ally)
    hall.tell("A", "R", "x")
    assert ("bomb" in hall.turn("A")) == (not ally)


@each_ruleset
@pytest.mark.parametrize("script", [PATROL, HUNTER])
def test_a_guard_with_no_route_goes_round_the_rooms(scene, script):
    grid = """
        ######################
        #.....#.....#.....####
        #A.a..+..b..+..c..##R#
        #.....#.....#.....####
        ######################
    """
    house = scene(grid, R="", A=script)
    house.turns("A", 14)
    assert all(house.trail("A").count(house.square(middle)) >= 2 for middle in "abc")


# R does its mischief while A is walled up. Then they change places.
STORE = """
    #################
    #...........#####
    #a.......R*.+.#A#
    #........$.>#####
    #################
"""


def after_mischief(scene, script, do, to, ambient="bright"):
    store = scene(STORE, "steal", ambient, R="conditions = ['silenced']", A=script)
    if do == "open":
        store.battle.place(store.units["R"], store.square("+") - 1)
    store.step("R", do, to)
    store.battle.place(store.units["R"], store.square("A"))
    store.battle.place(store.units["A"], store.square("a") + 3)
    return store


@each_ruleset
@pytest.mark.parametrize("script", [SENTRY, PATROL, HUNTER])
def test_a_guard_goes_to_a_doused_lamp_and_lights_it(scene, script):
    store = after_mischief(scene, script, "douse", "*", "dark")
    assert not store.battle.scenery.lit[0]
    store.turns("A", 4)
    assert "notices that the lamp is out" in store.story()
    assert store.battle.scenery.lit[0]


@each_ruleset
def test_a_sentry_leaves_its_post_for_an_opened_door(scene):
    store = after_mischief(scene, SENTRY, "open", "+")
    store.turns("A", 3)
    assert "has been at the door" in store.story()
    assert store.square("+") in store.trail("A")


@each_ruleset
def test_a_hunter_who_finds_the_loot_gone_makes_for_the_exit(scene):
    store = after_mischief(scene, HUNTER, "take", "$")
    store.turns("A", 3)
    assert "sees that the loot is gone" in store.story()
    assert store.units["A"].square == store.square(">")


def test_a_hunter_who_has_rung_the_bell_goes_on_to_the_exit(scene):
    store = after_mischief(scene, f"{HUNTER}; [[map.bell]]; at = [1, 1]", "take", "$")
    store.turns("A", 5)
    assert store.battle.state.alarm
    assert store.units["A"].square == store.square(">")


def test_a_guess_that_is_copied_keeps_whether_it_has_the_loot():
    guesses = Belief()
    guesses.squares = vec[i32]([i32(square) for square in range(GUESSES)])
    guesses.homeward = 1 << 0 | 1 << 5
    _resample(guesses, kept=1 << 2 | 1 << 5)
    homeward = [guesses.homeward >> number & 1 for number in range(GUESSES)]
    assert set(guesses.squares) == {2, 5}
    assert homeward == [square == 5 for square in guesses.squares]


@pytest.mark.parametrize("rules", RULESETS)
def test_a_guard_comes_to_grips_with_one_whom_it_hears_only_roughly(tmp_path, rules):
    units = {"R": "", "A": PATROL + "; attacks = { to_hit = 30, damage = 30 }"}
    grid = ".......\n.A...R.\n......."
    hall = Scene(tmp_path, rules, grid, "fight", "dark", units, options="hearing_gives = 'rough'")
    assert hall.battle.run().rounds < 20 and hall.tally("R").downed


def test_a_sentry_who_is_sniped_at_does_not_stand_and_shoot_at_shadows(scene):
    grid = """
        A................R.
        #################..
        #################..
    """
    bow = "attacks = [{ name = 'bow', to_hit = 3, damage = '1d6', range = 100 }]"
    sniper = "agent = 'assassin'; stealth = 30; hp = 500"
    hall = scene(grid, ambient="dim", R=sniper, A=f"{SENTRY}; hp = 500; {bow}")
    told = "".join(hall.turn("R") + hall.turn("A") for _ in range(8))
    assert "R attacks A" in told and 0 < told.count("nobody is there") <= 2
    assert max(map(hall.battle.board.x, hall.trail("A")), default=0) > 12


def test_an_archer_comes_round_cover_for_a_clear_shot(scene):
    grid = """
        .A........
        ..........
        .......&R.
    """
    bow = "{ name = 'bow', to_hit = 4, damage = '1d8', range = [150, 600] }"
    yard = scene(grid, R="agent = 'rusher'", A=f"{SENTRY}; attacks = [{bow}]")
    story = yard.turn("A")
    assert "A attacks R" in story and "cover" not in story


@pytest.mark.parametrize("rules", ["5e-2014", "miss-chance"])
def test_it_walks_to_where_it_lost_an_enemy_if_that_is_near(scene):
    grid = "A...x.###\n######R##"
    bow = "{ name = 'bow', to_hit = 4, damage = '1d8', range = [150, 600] }"
    hall = scene(grid, ambient="dark", R="stealth = 30", A=f"{SENTRY}; attacks = [{bow}]")
    hall.tell("A", "R", "x")
    assert "bow" not in hall.turn("A") and hall.square("x") in hall.trail("A")
