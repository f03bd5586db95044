"""The behaviours that a script's entries can name."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.combat import fighting
from tactics.ai.guard import guarding, hunting, rousing
from tactics.ai.intruder import scouting, sneaking, tidying, tricks
from tactics.ai.magic import choosing
from tactics.ai.memory.mind import Mind
from tactics.ai.script import blundering

_HIDE: Final = 0
_GRAB: Final = 1
_SNEAK: Final = 2
_RUSH: Final = 3
_AMBUSH: Final = 4
_TAKE_COVER: Final = 5
_ESCORT: Final = 6
_HELP: Final = 7
_FLEE: Final = 8
_DOUSE: Final = 9
_CLOSE_DOOR: Final = 10
_DISTRACT: Final = 11
_SILENCE: Final = 12
_CAST: Final = 13
_SCOUT: Final = 14
_ATTACK: Final = 15
_SHOOT: Final = 16
_SHOUT: Final = 17
_RAISE_ALARM: Final = 18
_WAKE: Final = 19
_GUESS: Final = 20
_INVESTIGATE: Final = 21
_RELIGHT: Final = 22
_SWEEP: Final = 23
_HUNT: Final = 24
_CUT_OFF: Final = 25
_RALLY: Final = 26
_LIGHT_TORCH: Final = 27
_DOUSE_TORCH: Final = 28
_AIM: Final = 29
_SEARCH: Final = 30
_PATROL: Final = 31
_KEEP_POST: Final = 32
_BLUNDER: Final = 33

_CATALOGUE: Final = {
    "hide": (_HIDE, "Hide where it stands, if it is not hidden or must renew its hiding"),
    "grab": (_GRAB, "Take loot within reach, or leave by the exit when nothing is left"),
    "sneak": (_SNEAK, "Go toward the objective by the forecast risk, hiding as it can"),
    "rush": (_RUSH, "Go toward the objective by the shortest way, at full speed"),
    "ambush": (_AMBUSH, "Attack from hiding, creeping into position first"),
    "take-cover": (_TAKE_COVER, "Move to the safest square nearby, and hide if it can"),
    "escort": (_ESCORT, "With no loot of its own to fetch, keep behind the ally who has"),
    "help": (_HELP, "Run to an ally in trouble, and fight beside it or shake it awake"),
    "flee": (_FLEE, "Give up the objective for good, and make for an exit"),
    "douse": (_DOUSE, "Put out a lamp nearby, if its whole way is then safer"),
    "close-door": (_CLOSE_DOOR, "Close behind it a door that it opened"),
    "distract": (_DISTRACT, "Throw a pebble to draw an enemy off its route"),
    "silence": (_SILENCE, "Drop a sentry at one stroke, if that is safer than passing it"),
    "cast": (_CAST, "Cast the spell that is worth most, if any is worth its action"),
    "scout": (_SCOUT, "Range ahead of its side, within reach of its master's mind"),
    "attack": (_ATTACK, "Close with a located enemy and make its best attack"),
    "shoot": (_SHOOT, "Attack a located enemy, moving no more than it must"),
    "shout": (_SHOUT, "Pass fresh news of an enemy to the allies in hearing"),
    "raise-alarm": (_RAISE_ALARM, "Ring a bell, if it is the nearest who knows of cause to"),
    "wake": (_WAKE, "Shake awake an ally close by"),
    "guess": (_GUESS, "Attack where a hider is thought to be, if the rules allow it"),
    "investigate": (_INVESTIGATE, "Go to where an enemy last was, and search"),
    "relight": (_RELIGHT, "Light a lamp that it found put out"),
    "sweep": (_SWEEP, "Walk to where it believes an enemy is, searching each round"),
    "hunt": (_HUNT, "Sweep at a run, leaving to its allies the places nearer to them"),
    "cut-off": (_CUT_OFF, "Get ahead of an enemy that an ally chases, and hold that place"),
    "rally": (_RALLY, "Join the alerted ally with the most hit points"),
    "light-torch": (_LIGHT_TORCH, "Light its torch if it suspects a gloomy place"),
    "douse-torch": (_DOUSE_TORCH, "Put out the torch that it carries"),
    "aim": (_AIM, "Make an area or a blind attack where it believes an enemy is"),
    "search": (_SEARCH, "Search where it stands"),
    "patrol": (_PATROL, "Walk its route, or the nearest rooms, searching on a routine"),
    "keep-post": (_KEEP_POST, "Stand where it started, searching on a routine"),
    "blunder": (_BLUNDER, "Move at random, then hide, search, attack or idle at random"),
}
BEHAVIOURS: Final = {name: entry[1] for name, entry in _CATALOGUE.items()}


def number_of(name: str) -> i64:
    return _CATALOGUE[name][0]


def behave(number: i64, mind: Mind) -> i64:
    """A table of functions would be called through Python, at a tenth of a guard's turn."""
    if number == _HIDE:
        return sneaking.hide(mind)
    if number == _GRAB:
        return sneaking.grab(mind)
    if number == _SNEAK:
        return sneaking.sneak(mind)
    if number == _RUSH:
        return sneaking.rush(mind)
    if number == _AMBUSH:
        return sneaking.ambush(mind)
    if number == _TAKE_COVER:
        return sneaking.take_cover(mind)
    if number == _ESCORT:
        return sneaking.escort(mind)
    if number == _HELP:
        return sneaking.help(mind)
    if number == _FLEE:
        return sneaking.flee(mind)
    if number == _DOUSE:
        return tricks.douse(mind)
    if number == _CLOSE_DOOR:
        return tidying.close_door(mind)
    if number == _DISTRACT:
        return tricks.distract(mind)
    if number == _SILENCE:
        return tricks.silence(mind)
    if number == _CAST:
        return choosing.cast(mind)
    if number == _SCOUT:
        return scouting.scout(mind)
    if number == _ATTACK:
        return fighting.attack(mind)
    if number == _SHOOT:
        return fighting.shoot(mind)
    if number == _SHOUT:
        return guarding.shout(mind)
    if number == _RAISE_ALARM:
        return rousing.raise_alarm(mind)
    if number == _WAKE:
        return rousing.wake(mind)
    if number == _GUESS:
        return guarding.guess(mind)
    if number == _INVESTIGATE:
        return guarding.investigate(mind)
    if number == _RELIGHT:
        return guarding.relight(mind)
    if number == _SWEEP:
        return hunting.sweep(mind)
    if number == _HUNT:
        return hunting.hunt(mind)
    if number == _CUT_OFF:
        return hunting.cut_off(mind)
    if number == _RALLY:
        return hunting.rally(mind)
    if number == _LIGHT_TORCH:
        return hunting.light_torch(mind)
    if number == _DOUSE_TORCH:
        return hunting.douse_torch(mind)
    if number == _AIM:
        return hunting.aim(mind)
    if number == _SEARCH:
        return guarding.search(mind)
    if number == _PATROL:
        return guarding.patrol(mind)
    if number == _KEEP_POST:
        return guarding.keep_post(mind)
    if number == _BLUNDER:
        return blundering.blunder(mind)
    raise ValueError(f"behaviour {number} has no function")
