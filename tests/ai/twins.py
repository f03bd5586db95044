"""Twin battles, which differ only in something that some of their creatures have not perceived.

One twin is played on an encounter whose caches other battles have filled, and the other on a new
one. A secret that reached a cache is then neither shared by both twins nor missed in the first.
"""

import random
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from zlib import crc32

from tactics.engine.agent import TapedAgent
from tactics.engine.battle import Battle
from tactics.engine.encounter import Encounter
from tactics.engine.events.attacks import AttackRolled
from tactics.engine.model.cast import Role
from tactics.engine.model.creature import Creature
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing.bundled import bundled
from tactics.formats.parsing.errors import Where
from tactics.formats.specs.rules import RulesSpec
from tactics.formats.specs.script import read_script
from tactics.rl import choices, observation
from tactics.rl.layouts import V2
from tactics.study.arguments import one_variant
from tactics.world.board import Board
from tactics.world.layout import Door, Terrain
from tactics.world.sight import in_sight

SCRIPTS = {name: read_script(path) for name, path in bundled("agent").items()}
_DOES = {name: {rule.do for rule in script.priority} for name, script in SCRIPTS.items()}
GUARD_SCRIPTS = [name for name in SCRIPTS if {"patrol", "keep-post", "blunder"} & _DOES[name]]
INTRUDER_SCRIPTS = [name for name in SCRIPTS if not {"patrol", "keep-post"} & _DOES[name]]
HEIST = Path(__file__).parents[2] / "benchmarks" / "heist-33x25.toml"
STOCKADE = Path(__file__).with_name("stockade.toml")
MAPS = ("manor", "crypt", "warehouse", "forest-camp", HEIST)
SEEDS = range(4)
ROUNDS = 20
_SPELLS = [n for n, name in enumerate(choices.ACTIONS) if name.startswith("choose spell")]
_ROLE_FIELDS = (
    *("id", "team", "creature", "start", "name", "agent", "random_start"),
    *("follow", "follow_gap", "keys", "facing", "arrives_after"),
    *("master", "chain", "hidden", "cast_before"),
)

# Nothing short of bumping into it gives it away, and it notices nothing itself.
STRANGER = Creature("stranger", perception=-100, conditions=("invisible", "silenced", "blinded"))
# As hard to notice, but it can see.
WRAITH = Creature("wraith", perception=2, conditions=("invisible", "silenced"))


@cache
def bundled_encounter(name, knows="map"):
    return build_encounter(one_variant(name, None, None, {"objective.knows": knows}))


def staged(name, rules, guards, agent, knows="map"):
    """A bundled map on which `agent` plays the guards, or else the intruders; and who they are."""
    base = bundled_encounter(name, knows)
    ours = [n for n, role in enumerate(base.cast) if (role.team != base.objective.team) == guards]
    cast = [recast(role, agent=agent) if n in ours else role for n, role in enumerate(base.cast)]
    spec = RulesSpec(rules)
    if "radius_penalty" in spec.declared():
        # By this rule an unnoticed enemy raises a DC, so twins would rightly differ.
        spec = spec.with_option("radius_penalty", 0, Where(""))
    return Encounter(base.board, spec.build(), cast, base.objective, ROUNDS), ours


def recast(role, **changes):
    fields = {name: getattr(role, name) for name in _ROLE_FIELDS}
    return Role(**fields | {"route": tuple(role.route), "plan": tuple(role.plan)} | changes)


def anew(encounter, cast=None, board=None):
    cast, board = cast or encounter.cast, board or encounter.board
    return Encounter(board, encounter.rules, cast, encounter.objective, ROUNDS)


class Diary:
    """Every step and turn of `ours`, up to the moment when one could know of the others.

    Narration is left out: it is told by one who knows everything.
    """

    def __init__(self, encounter, seed, ours, doors=(), lamps=(), alarm=False, strayed=None):
        self.entries = []
        self.closed = False
        self.battle = battle = Battle(encounter, seed, 0, self._listen)
        self.ours = ours
        self.doors, self.lamps = set(doors), set(lamps)  # changed behind their backs
        for door in doors:
            battle.scenery.closed[door] = 1 - battle.scenery.closed[door]
        for lamp in lamps:
            battle.scenery.lit[lamp] = 1 - battle.scenery.lit[lamp]
        battle.state.disturbed, battle.state.doused = True, tuple(lamps)
        if strayed:
            battle.place(battle.units[strayed[0]], strayed[1])
        if alarm:
            battle.state.alarm = 1
            battle.state.ringer = next(u.index for u in battle.units if u.index not in ours)
        self._fittings = self._known_fittings()
        battle.begin()
        while not self._could_know() and (unit := battle.next_turn()):
            self._play(unit)

    def _play(self, unit):
        battle, scenery = self.battle, self.battle.scenery
        closed, lit = list(scenery.closed), list(scenery.lit)
        battle.play_turn(unit)
        if unit.index not in self.ours:
            self.doors |= {n for n, was in enumerate(closed) if scenery.closed[n] != was}
            self.lamps |= {n for n, was in enumerate(lit) if scenery.lit[n] != was}
        elif not self._could_know() and not battle.over:
            turn = unit.turn
            left = (turn.standard, turn.move, turn.minor, turn.interaction, turn.movement)
            did = (turn.searched, turn.spoke, unit.hiding, unit.loot, unit.hp)
            did += (getattr(battle.agents[unit.index], "observed", None),)
            self.entries.append(("turn", battle.state.round, unit.name, unit.square, left, did))
        battle.end_turn()

    def _listen(self, event):
        # A lock may be found and picked between two steps.
        self.closed = self.closed or self._known_fittings() != self._fittings
        if isinstance(event, AttackRolled):
            self.closed = self.closed or self._body_counts(event)
        if event.kind == "step" and event.unit in self.ours and not self.closed:
            # Whatever it sees from the new square, it chose the step beforehand.
            if not self._noticed_someone():
                self.entries.append(("step", event.unit, event.square))
            self._could_know()

    def _body_counts(self, attack):
        """Noticed or not, a creature is cover on an attack's line, and a threat beside its end."""
        board, units = self.battle.board, self.battle.units
        attacker, target = units[attack.unit], units[attack.target]
        return any(
            self.battle.apart(other, target) <= 1
            or other.is_across(board, attacker.square, target.square)
            for other in units
            if other.index not in self.ours
        )

    def _noticed_someone(self):
        battle = self.battle
        # A fight is news only if it is not among themselves.
        attacked = battle.state.fighting and len({battle.units[n].team for n in self.ours}) == 1
        return attacked or any(
            foe.index not in self.ours for n in self.ours for foe in battle.foes[n]
        )

    def _known_fittings(self):
        """It changes when one of them tries a locked door, or finds a secret one."""
        return [(self.battle.units[n].known_locked, self.battle.units[n].barred) for n in self.ours]

    def _could_know(self):
        self.closed = (
            self.closed
            or self._known_fittings() != self._fittings
            or self._noticed_someone()
            or any(
                in_view(self.battle, self.battle.units[n].square, self.doors, self.lamps)
                for n in self.ours
            )
        )
        return self.closed


class Onlooker(TapedAgent):
    """Plays a script, and notes what a learner would be shown at the start of each turn.

    With `peek`, a function of the battle, it is also shown what that gives.
    """

    def __init__(self, script, peek=None):
        self.player, self.peek = SCRIPTS[script].build().agent(), peek

    def sneaks(self):
        return self.player.sneaks()

    def prepare(self, view):
        return self.player.prepare(view)

    def take_turn(self, view):
        numbers = observation.observe(view, ROUNDS, V2)  # which holds the first layout's too
        if self.peek:
            numbers[-1] = crc32(repr(self.peek(view._battle)).encode()) % 2**20
        picks = [choices.offered(view, number) for number in _SPELLS]
        masks = [choices.mask(view, chosen) for chosen in [None, *filter(None, picks)]]
        self.observed = crc32(numbers), *map(crc32, masks)
        self.player.take_turn(view)


def in_view(battle, square, doors, lamps):
    """Judged by geometry, not by what the engine lets the creature believe."""
    board, scenery = battle.board, battle.scenery
    return any(board.door_in_view(square, door, scenery) for door in doors) or any(
        in_sight(board.sight.between(square, board.lamp_squares[lamp], scenery)) for lamp in lamps
    )


def vacant_square(encounter, dice):
    board, taken = encounter.board, {role.start for role in encounter.cast}
    while True:
        square = dice.choice(board.standable_squares())
        reachable = board.paths.walk_feet(square, encounter.cast[0].start) is not None
        if reachable and square not in taken and square not in map(board.door_square, doors(board)):
            return square


def doors(board):
    return range(len(board.layout.doors))


def enemy_elsewhere(encounter, ours, seed, dice):
    """One enemy starts on another square, and plays its script from there."""
    encounter = _elusive(encounter, ours, seed, lambda role: recast(role, creature=WRAITH))
    cast = list(encounter.cast)
    moved = dice.choice([n for n in range(len(cast)) if n not in ours])
    for _ in range(10):
        cast[moved] = recast(cast[moved], start=vacant_square(encounter, dice))
        twin = Diary(anew(encounter, cast), seed, ours)
        if twin.entries:  # it was not noticed at once
            return Diary(encounter, seed, ours), twin
    return None


def enemy_strayed(encounter, ours, seed, dice):
    """The cast is the same, but in one twin an enemy is not where its post or its round is."""
    encounter = _elusive(encounter, ours, 1, lambda role: recast(role, creature=WRAITH))
    present = [n for n, r in enumerate(encounter.cast) if n not in ours and not r.arrives_after]
    strayed = dice.choice(present), vacant_square(encounter, dice)
    return Diary(encounter, seed, ours), Diary(anew(encounter), seed, ours, strayed=strayed)


def stranger_elsewhere(encounter, ours, seed, dice):
    """A third party stands by, so the twins are compared through chases and fights too."""
    everyone = list(range(len(encounter.cast)))
    strangers = [Role("x", "x", STRANGER, vacant_square(encounter, dice)) for _ in range(2)]
    return [Diary(anew(encounter, [*encounter.cast, role]), seed, everyone) for role in strangers]


def door_changed(encounter, ours, seed, dice):
    unseen = [n for n in doors(encounter.board) if not _seen_at_start(encounter, [n], [])]
    return unseen and _scenery_twins(encounter, ours, seed, doors=[dice.choice(unseen)])


def lamp_changed(encounter, ours, seed, dice):
    lamps = range(len(encounter.board.lamp_squares))
    unseen = [n for n in lamps if not _seen_at_start(encounter, [], [n])]
    return unseen and _scenery_twins(encounter, ours, seed, lamps=[dice.choice(unseen)])


def _scenery_twins(encounter, ours, seed, **change):
    encounter = _elusive(encounter, ours, seed, lambda r: Role(r.id, r.team, STRANGER, r.start))
    return Diary(encounter, seed, ours), Diary(anew(encounter), seed, ours, **change)


def _elusive(encounter, ours, seed, disguise):
    """In every other pair the enemies are hard to notice, so that the comparison lasts."""
    if seed % 2 == 0:
        return encounter
    cast = [r if n in ours else disguise(r) for n, r in enumerate(encounter.cast)]
    encounter = anew(encounter, cast)
    Battle(encounter, seed, 1).run()  # fills its caches
    return encounter


def _seen_at_start(encounter, doors, lamps):
    battle = Battle(encounter)
    return any(in_view(battle, unit.square, doors, lamps) for unit in battle.units)


def doors_locked(encounter, ours, seed, dice):
    """No door is locked in one twin, and every door in the other."""
    encounter = _unguarded(encounter, ours)
    boards = [_with_locks(encounter.board, dc) for dc in (0, 15)]
    return [Diary(anew(encounter, board=board), seed, ours) for board in boards]


def walls_hollow(encounter, ours, seed, dice):
    """In one twin, some walls between two rooms are secret doors."""
    encounter = _unguarded(encounter, ours)
    board = _with_secret_doors(encounter.board, seed % 2)
    return Diary(encounter, seed, ours), Diary(anew(encounter, board=board), seed, ours)


def _unguarded(encounter, ours):
    """The enemies stand still, or they would give a door away by how they use it."""
    cast = encounter.cast
    return anew(
        encounter,
        [r if n in ours else Role(r.id, r.team, STRANGER, r.start) for n, r in enumerate(cast)],
    )


@cache
def _with_locks(board, dc):
    fitted = tuple(replace(door, locked_dc=dc) for door in board.layout.doors)
    return Board(replace(board.layout, doors=fitted))


@cache
def _with_secret_doors(board, seed):
    layout, width = board.layout, board.layout.width
    floor = set(board.standable_squares()) - set(map(board.door_square, doors(board)))
    solid = {n for n, kind in enumerate(layout.squares) if layout.terrains[kind].solid}
    thin = [
        n
        for n in sorted(solid)
        for across, along in ((1, width), (width, 1))
        if {n - across, n + across} <= floor and {n - along, n + along} <= solid
    ]
    chosen = random.Random(seed).sample(thin, min(6, len(thin)))
    squares = bytes(
        len(layout.terrains) if n in chosen else k for n, k in enumerate(layout.squares)
    )
    fitted = (*layout.doors, *(Door(square, secret_dc=15) for square in chosen))
    return Board(
        replace(layout, terrains=(*layout.terrains, Terrain()), squares=squares, doors=fitted)
    )


def enemy_asleep(encounter, ours, seed, dice):
    asleep = Creature("wraith", perception=2, conditions=(*WRAITH.conditions, "asleep"))
    return _enemy_twins(encounter, ours, seed, dice, {"creature": WRAITH}, {"creature": asleep})


def enemy_distracted(encounter, ours, seed, dice):
    dreamer = Creature("wraith", perception=2, conditions=WRAITH.conditions, distracted_chance=90)
    return _enemy_twins(encounter, ours, seed, dice, {"creature": WRAITH}, {"creature": dreamer})


def enemy_turned(encounter, ours, seed, dice):
    blinkered = Creature("wraith", perception=2, conditions=WRAITH.conditions, view_angle=90)
    one, other = ({"creature": blinkered, "facing": way} for way in dice.sample(range(8), 2))
    return _enemy_twins(encounter, ours, seed, dice, one, other)


def patrol_further_on(encounter, ours, seed, dice):
    beat = {"route": (vacant_square(encounter, dice), vacant_square(encounter, dice))}
    one, other = (beat | {"random_start": anywhere} for anywhere in (False, True))
    return _enemy_twins(encounter, ours, seed, dice, one, other)


def _enemy_twins(encounter, ours, seed, dice, *changes):
    encounter = _elusive(encounter, ours, seed, lambda role: recast(role, creature=WRAITH))
    cast = encounter.cast
    who = dice.choice([r for n, r in enumerate(cast) if n not in ours and not r.arrives_after])
    casts = [[recast(r, **change) if r is who else r for r in cast] for change in changes]
    return [Diary(anew(encounter, twin), seed, ours) for twin in casts]


def help_coming(encounter, ours, seed, dice):
    """The alarm has rung in both twins, but only in one does it bring anyone more."""
    encounter = _elusive(encounter, ours, seed, lambda role: recast(role, creature=WRAITH))
    enemy = next(role for n, role in enumerate(encounter.cast) if n not in ours)
    entry = vacant_square(encounter, dice)
    late = Role("late", enemy.team, WRAITH, entry, agent=enemy.agent, arrives_after=2)
    casts = encounter.cast, [*encounter.cast, late]
    return [Diary(anew(encounter, cast), seed, ours, alarm=True) for cast in casts]


def compare_twins(secret, rules, guards, agent, maps=MAPS, seeds=SEEDS, knows="map"):
    """Fails at the first thing that twins do differently. Gives the number of turns compared."""
    turns = 0
    stages = {name: staged(name, rules, guards, agent, knows) for name in maps}
    for name, seed in product(maps, seeds):
        twins = secret(*stages[name], seed, random.Random(seed))
        if twins:
            for one, other in zip(twins[0].entries, twins[1].entries, strict=False):
                assert one == other, f"twins part on {name}, seed {seed}: {one} and {other}"
                turns += one[0] == "turn"
    return turns
