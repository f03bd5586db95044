"""What holds on every square of a map: what a creature senses there, or the chance of hiding."""

from bisect import bisect_right
from dataclasses import dataclass

from tactics.engine.battle import Battle
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.interface.hooks import Footing
from tactics.engine.model.bodies import squares_of
from tactics.engine.model.creature import Creature
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import Unit
from tactics.formats.specs.creature import CreatureSpec
from tactics.study.looking.floor_plan import body_of

SENSES = {
    "clear": "in clear view",
    "partly": "seen, but in cover or obscured",
    "earshot": "unseen, but a hider could be heard",
    "audible": "unseen, heard only if moving unhidden",
}
CHANCES = {
    "never": "no chance",
    "poor": "under 25%",
    "fair": "25% to 49%",
    "good": "50% to 74%",
    "great": "75% to 99%",
}
_BOUNDS = (1e-9, 0.25, 0.5, 0.75, 1.0)


@dataclass(frozen=True)
class Overlay:
    """`bands` gives each square a key of `meanings`, or "" if there is nothing to mark."""

    title: str
    meanings: dict[str, str]
    unmarked: str
    bands: list[str]
    chances: list[float | None] | None = None


def senses_of(battle: Battle, observer: Unit) -> Overlay:
    """Of an ordinary creature on each square."""
    target, bands = CreatureSpec("").build(), [""] * battle.board.size
    for square in set(battle.board.standable_squares()) - set(body_of(battle, observer)):
        bands[square] = _sense_band(_sensing(battle, observer, target, [square]))
    return Overlay(f"What {observer.name} sees and hears", SENSES, "not sensed", bands)


def _sense_band(sensing: Sensing) -> str:
    if sensing.sees():
        return "partly" if sensing.cover or sensing.obscurement else "clear"
    if sensing.in_earshot or sensing.felt or sensing.smelt:
        return "earshot"
    return "audible" if sensing.audible else ""


def hiding_of(battle: Battle, hider: Unit, observers: list[Unit]) -> Overlay:
    """The ruleset's own forecast for a Hide made without moving, against the worst observer.

    A large hider's chance is given on its top left square.
    """
    board, forecast = battle.board, battle.rules.hide_chance
    chances: list[float | None] = [None] * board.size
    others = [u for u in battle.units if u.active and not u.unheeded and u is not hider]
    taken = {square for unit in others for square in unit.body(board)}
    for square in board.standable_squares():
        body = squares_of(board, square, board.room(square, hider.creature.span, battle.scenery))
        if square == hider.square:
            body = body_of(battle, hider)
        if taken.intersection(body):
            continue
        footing, least = Footing(board, square, 0), CERTAIN
        for observer in observers:
            sensing = _sensing(battle, observer, hider.creature, body)
            sensing.behind_creature = hider.creature.naturally_stealthy and any(
                other is not observer and other.shields(board, observer.square, hider, square)
                for other in battle.units
            )
            least = min(least, forecast(hider, observer.creature, sensing, footing))
            if not least:
                break
        chances[square] = least / CERTAIN
    names = (*CHANCES, "")
    bands = ["" if chance is None else names[bisect_right(_BOUNDS, chance)] for chance in chances]
    whom = observers[0].name if len(observers) == 1 else "the enemy likeliest to notice"
    title = f"The chance that {hider.name} hides from {whom}"
    return Overlay(title, CHANCES, "certain", bands, chances)


def _sensing(battle: Battle, observer: Unit, target: Creature, body: list[int]) -> Sensing:
    senses, eyes = battle.senses, observer.creature
    if eyes.span + target.span == 2:
        return senses.between(eyes, observer.square, target, body[0], battle.scenery)
    return senses.of_bodies(eyes, body_of(battle, observer), target, body, battle.scenery, False)
