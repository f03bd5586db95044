"""Agent scripts: priority lists of named behaviours, and the agent that plays one."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from tactics.ai.combat import fighting
from tactics.ai.guard import guarding, hunting, rousing
from tactics.ai.intruder import goals, scouting, sneaking, tidying, tricks, urgency
from tactics.ai.magic import choosing, preparing
from tactics.ai.memory.mind import AGAIN, DONE, Memory, Mind
from tactics.ai.navigation.rooms import round_of_rooms
from tactics.ai.script import blundering, conditions
from tactics.ai.weights import Weights
from tactics.engine.agent import Agent, TapedAgent
from tactics.engine.model.actions import Action
from tactics.engine.model.cast import Role
from tactics.engine.model.routes import Routes
from tactics.engine.model.tape import Tape
from tactics.engine.view import View
from tactics.world.measure import FOOT

_CATALOGUE: Final[dict[str, tuple[Callable[[Mind], i64], str]]] = {
    "hide": (sneaking.hide, "Hide where it stands, if it is not hidden or must renew its hiding"),
    "grab": (sneaking.grab, "Take loot within reach, or leave by the exit when nothing is left"),
    "sneak": (sneaking.sneak, "Go toward the objective by the forecast risk, hiding as it can"),
    "rush": (sneaking.rush, "Go toward the objective by the shortest way, at full speed"),
    "ambush": (sneaking.ambush, "Attack from hiding, creeping into position first"),
    "take-cover": (sneaking.take_cover, "Move to the safest square nearby, and hide if it can"),
    "escort": (sneaking.escort, "With no loot of its own to fetch, keep behind the ally who has"),
    "help": (sneaking.help, "Run to an ally in trouble, and fight beside it or shake it awake"),
    "flee": (sneaking.flee, "Give up the objective for good, and make for an exit"),
    "douse": (tricks.douse, "Put out a lamp nearby, if its whole way is then safer"),
    "close-door": (tidying.close_door, "Close behind it a door that it opened"),
    "distract": (tricks.distract, "Throw a pebble to draw an enemy off its route"),
    "silence": (tricks.silence, "Drop a sentry at one stroke, if that is safer than passing it"),
    "cast": (choosing.cast, "Cast the spell that is worth most, if any is worth its action"),
    "scout": (scouting.scout, "Range ahead of its side, within reach of its master's mind"),
    "attack": (fighting.attack, "Close with a located enemy and make its best attack"),
    "shoot": (fighting.shoot, "Attack a located enemy, moving no more than it must"),
    "shout": (guarding.shout, "Pass fresh news of an enemy to the allies in hearing"),
    "raise-alarm": (rousing.raise_alarm, "Ring a bell, if it is the nearest who knows of cause to"),
    "wake": (rousing.wake, "Shake awake an ally close by"),
    "guess": (guarding.guess, "Attack where a hider is thought to be, if the rules allow it"),
    "investigate": (guarding.investigate, "Go to where an enemy last was, and search"),
    "relight": (guarding.relight, "Light a lamp that it found put out"),
    "sweep": (hunting.sweep, "Walk to where it believes an enemy is, searching each round"),
    "hunt": (hunting.hunt, "Sweep at a run, leaving to its allies the places nearer to them"),
    "cut-off": (hunting.cut_off, "Get ahead of an enemy that an ally chases, and hold that place"),
    "rally": (hunting.rally, "Join the alerted ally with the most hit points"),
    "light-torch": (hunting.light_torch, "Light its torch if it suspects a gloomy place"),
    "douse-torch": (hunting.douse_torch, "Put out the torch that it carries"),
    "aim": (hunting.aim, "Make an area or a blind attack where it believes an enemy is"),
    "search": (guarding.search, "Search where it stands"),
    "patrol": (
        guarding.patrol,
        "Walk its route, or the nearest rooms, searching on a routine",
    ),
    "keep-post": (guarding.keep_post, "Stand where it started, searching on a routine"),
    "blunder": (blundering.blunder, "Move at random, then hide, search, attack or idle at random"),
}
BEHAVIOURS: Final = {name: entry[1] for name, entry in _CATALOGUE.items()}

_MOST_PASSES: Final = 24


@final
class Rule:
    """One entry: `do` is tried if all of `when` hold and none of `unless`."""

    def __init__(self, do: str, when: tuple[str, ...] = (), unless: tuple[str, ...] = ()) -> None:
        self.do: Final = do
        self.behaviour: Final = _CATALOGUE[do][0]
        self.when: Final = conditions.bits(when)
        self.unless: Final = conditions.bits(unless)


@final
class Script:
    def __init__(
        self, name: str, rules: list[Rule], weights: dict[str, float], sneaks: bool
    ) -> None:
        self.name: Final = name
        self.rules: Final = rules
        self.weights: Final = Weights(weights)
        self.sneaks: Final = sneaks
        self.tidy: Final = any(rule.do == "close-door" for rule in rules)
        self.casts: Final = any(rule.do == "cast" for rule in rules)
        self.mundane: Final = [rule for rule in rules if rule.do != "cast"]
        self.asked: i64 = 0  # the conditions that any entry tests
        for rule in rules:
            self.asked |= rule.when | rule.unless

    def agent(self) -> Agent:
        return ScriptedAgent(self)


@final
class ScriptedAgent(TapedAgent):
    """Tries the entries in order, and starts again from the top after each that acts."""

    def __init__(self, script: Script) -> None:
        self.script: Final = script
        self.memory: Final = Memory(script.tidy)

    def sneaks(self) -> bool:
        return self.script.sneaks

    def exchange(self, tape: Tape) -> None:
        self.memory.exchange(tape)

    def habits(self, routes: Routes, role: Role, barred: tuple[int, ...]) -> tuple[list[int], int]:
        idly = [r.do for r in self.script.rules if not r.when and r.do in ("patrol", "keep-post")]
        if idly[:1] != ["patrol"]:
            return [], 0
        pace = min(self.script.weights.pace, role.creature.speed * FOOT)
        return role.route or round_of_rooms(routes, role.start, barred), pace

    def prepare(self, view: View) -> Action | None:
        mind = Mind(view, self.script.weights, self.memory, self.script.sneaks)
        return preparing.next_spell(mind) if self.script.casts else None

    def take_turn(self, view: View) -> None:
        mind = Mind(view, self.script.weights, self.memory, self.script.sneaks)
        for _ in range(_MOST_PASSES):
            mind.observe()
            mind.tracker = None
            if self._first_that_acts(mind) != AGAIN or not view.my_turn():
                break
        mind.observe()
        goals.note_progress(mind)
        urgency.note_turn(mind)

    def _first_that_acts(self, mind: Mind) -> i64:
        facts = conditions.holding(mind, self.script.asked)
        for rule in self.script.rules if mind.me.creature.casts else self.script.mundane:
            if facts & rule.when == rule.when and not facts & rule.unless:
                answer = rule.behaviour(mind)
                if answer in (AGAIN, DONE):
                    return answer
                if not mind.me.active:  # it fell in the attempt
                    break
        return DONE
