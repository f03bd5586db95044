"""Battles of random legal actions, and what must be true after each action."""

from collections.abc import Hashable, Iterator
from random import Random

from librt.vecs import append, vec
from mypy_extensions import i32

from tactics.engine.actions.verb import A_DOOR
from tactics.engine.actions.verbs import ACTION_NAMES, VERBS
from tactics.engine.battle import Battle
from tactics.engine.copying import ForkError
from tactics.engine.encounter import Encounter
from tactics.engine.model.actions import (
    ATTACK,
    HIDE,
    MOVE,
    NOBODY,
    SEARCH,
    WAKE,
    Action,
    move_along,
)
from tactics.engine.model.contact import ROUGH, SEEN, UNAWARE
from tactics.engine.view import View
from tactics.formats.specs.rules import RulesSpec
from tactics.formats.specs.scenario import Scenario
from tactics.study.exact.fingerprint import fingerprint
from tactics.study.exact.small_scenes import drawn
from tactics.world.measure import WAYS
from tactics.world.stride import NO_STRIDE, end_of

_TURNS = 32
_TRIES = 5  # actions offered in a turn
_DRAWN = [*range(len(ACTION_NAMES)), *[MOVE] * 12, *[HIDE] * 10, *[SEARCH] * 5, *[ATTACK] * 4]

_MAPS: tuple[dict[str, object], ...] = (
    {"grid": 'R.%..#..G\n."".+...%\nS.&..#.~.\n..^..=..H', "ambient": "dim"},
    {"grid": "R..#....*..G\n.#.#.##.....\n.#...+..%%..\nS..#.#.....H", "ambient": "dark"},
    {"grid": 'R#..G\n.".%.\nS^.#H', "ambient": "bright", "diagonals": "alternating"},
    {
        "grid": "R!.%.G\nS!...H",
        "ambient": "dim",
        "legend": {"!": {"door": "closed", "locked": 8, "force": 8}},
        "bell": {"at": [4, 0]},
    },
)
_WEAPONS = [
    {"name": "sword", "to_hit": 4, "damage": "1d6"},
    {"name": "bow", "to_hit": 4, "damage": "1d6", "range": [30, 90], "subtle": True},
    {"name": "bomb", "to_hit": 2, "damage": "1d4", "range": 30, "radius": 5, "uses": 1},
]
_ARMED = {"hp": 9, "attacks": _WEAPONS}
_CAST = {
    "R": _ARMED | {"stealth": 7, "sneak_attack": "1d6", "traits": ["cunning-action"]},
    "S": _ARMED
    | {"stealth": 3, "size": "small", "bonus_die": "1d4", "traits": ["naturally-stealthy"]},
    "G": _ARMED | {"perception": 2, "multiattack": 2, "light": "torch", "traits": ["heavy-armour"]},
    "H": _ARMED | {"perception": 3, "senses": {"darkvision": 30}, "traits": ["keen-hearing"]},
}
_HOUSEHOLD = _CAST | {
    "G": _CAST["G"] | {"distracted": 0.3, "view_angle": 120},
    "H": _CAST["H"] | {"asleep": True},
}


class BrokenInvariantError(Exception):
    """A state that no ruleset may leave a battle in."""


def arena(rules: RulesSpec, number: int) -> Scenario:
    """The map and cast of random battle `number`."""
    chart = _MAPS[number % len(_MAPS)]
    return drawn(rules, chart, _HOUSEHOLD if "bell" in chart else _CAST)


class RandomBattle:
    """A function of the encounter and `number`. `log` holds what has been done so far."""

    def __init__(self, encounter: Encounter, number: int, narrated: bool = False) -> None:
        self._encounter = encounter
        self._number = number
        self._narrated = narrated
        self._random = Random(number)
        self.log: list[str] = []

    def turns(self, forking: bool = False) -> Iterator[Hashable]:
        """Plays on, giving the state after each turn. If `forking`, each action is a new fork's."""
        listener = (lambda event: None) if self._narrated else None
        battle = Battle(self._encounter, 1, self._number, listener)
        if battle.rules.opening_hide:
            self.log.append("R takes the opening Hide")
            battle.rules.hide_at_start(battle, battle.units[0])
        battle.begin()
        _check(battle)
        for _ in range(_TURNS):
            self.log.append("the next turn starts")
            unit = battle.next_turn()
            if unit is None:
                return
            _check(battle)
            for _ in range(_TRIES):
                if forking:
                    battle = _successor(battle)
                view = battle.view(battle.units[unit.index])
                action = self._action(view)
                self.log.append(_worded(view, action))
                if view.attempt(action):
                    _check(battle)
                else:
                    self.log.pop()
            self.log.append(f"{unit.name} ends its turn")
            battle.end_turn()
            _check(battle)
            yield fingerprint(battle)

    def _action(self, view: View) -> Action:
        random, board, me = self._random, view.board, view.me
        verb = random.choice(_DRAWN)
        if verb == MOVE:
            path, here = vec[i32](), me.square
            for _ in range(random.randint(1, 5)):
                strides = [board.stride(here, way) for way in range(WAYS)]
                onward = sorted(end_of(stride) for stride in strides if stride != NO_STRIDE)
                here = random.choice(onward)
                path = append(path, i32(here))
            return move_along(path, hurry=random.random() < 0.3)
        if VERBS[verb].names == A_DOOR:
            return Action(verb, item=random.choice([*board.doors_beside(me.square)] or [-1]))
        if verb == WAKE:
            return Action(verb, random.choice([ally.square for ally in view.allies()] or [-1]))
        target = random.choice([NOBODY, *[foe.index for foe in view.foes] * 3])
        if verb == ATTACK and target == NOBODY:
            return Action(verb, random.randrange(board.size), item=random.randrange(len(_WEAPONS)))
        return Action(verb, target=target, item=random.randrange(len(_WEAPONS)))


def _successor(battle: Battle) -> Battle:
    """A fork. The parent plays on a little, which shows whatever the two still share."""
    try:
        fork = battle.fork()
    except ForkError:  # exact odds then replay, which is only slower
        return battle
    battle.view(battle.units[battle.state.acting]).attempt(Action(HIDE))
    battle.end_turn()
    return fork


def _worded(view: View, action: Action) -> str:
    words = f"{view.me.name} on {view.board.place(view.me.square)}: {ACTION_NAMES[action.verb]}"
    if len(action.path):
        words += f" to {view.board.place(int(action.path[-1]))}"
    return words


def _check(battle: Battle) -> None:
    for broken in _broken(battle):
        raise BrokenInvariantError(broken)


def _broken(battle: Battle) -> Iterator[str]:
    for unit in battle.units:
        name = unit.name
        if not 0 <= unit.hp <= unit.creature.hp or (unit.active and unit.hp == 0):
            yield f"{name} is {'up' if unit.active else 'down'} with {unit.hp} hp"
        if not unit.active:
            continue
        if not battle.board.standable(unit.square) or battle.occupant(unit.square) != unit.index:
            yield f"{name} does not have a square of its own"
        if unit.turn.movement < 0:
            yield f"{name} has less than no movement left"
        watchers = battle.watchers(unit)
        if battle.rules.one_state and len({contact.hidden for contact in watchers}) > 1:
            yield f"{name} is hidden from only some enemies, though one_state is set"
        for contact in watchers:
            known, other = contact.known, contact.observer.name
            if contact.hidden and not unit.hiding:
                yield f"{name} is hidden from {other} without hiding"
            if contact.hidden and known.level == SEEN:
                yield f"{name} is both hidden from {other} and seen by it"
            if not UNAWARE <= known.level <= SEEN:
                yield f"{other}'s awareness of {name} is {known.level}, which is no level"
            astray = battle.board.apart(known.square, unit.square) > (known.level == ROUGH)
            if known.in_contact and (known.level < ROUGH or astray):
                yield f"{other} perceives {name} but does not know where it is"
