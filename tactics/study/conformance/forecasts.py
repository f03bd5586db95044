"""A ruleset's forecasts, set beside the odds of playing the same situations out."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from math import sqrt
from typing import Any

from tactics.engine.actions.verbs import ACTION_NAMES
from tactics.engine.battle import Battle
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.encounter import Encounter
from tactics.engine.interface.hooks import Footing
from tactics.engine.interface.rules import hidden_reach
from tactics.engine.model.actions import DASH, FREE
from tactics.engine.model.contact import LOCATED
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import NO_RESULT
from tactics.engine.steps import Step
from tactics.formats.specs.rules import RulesSpec
from tactics.study.exact.outcomes import REFUSED, Chances, follow
from tactics.study.exact.small_scenes import drawn, staged
from tactics.world.measure import SQUARE

_ROUNDING = 1e-4  # forecasts are whole millionths, rounded down at each stage
_R, _G = 0, 1
_NOISY = {"noisy": True}
_HIDE = (Step(_R, "hide"), Step(_G, "wait"))


@dataclass(frozen=True)
class Situation:
    """The hider R on `floor`, `squares` from the guard G, with `screen` just before it."""

    squares: int
    ambient: str = "dim"
    screen: str = "."
    floor: str = "."
    hider: Mapping[str, Any] = field(default_factory=dict)
    guard: Mapping[str, Any] = field(default_factory=dict)
    moves: bool = False  # also compare the forecasts for moving there, which take longer

    def __str__(self) -> str:
        grid = "G" + "." * (self.squares - 2) + self.screen + "R"
        floor = "" if self.floor == "." else ", R on a noisy floor"
        return f"{grid} ({self.ambient}{floor}), R {dict(self.hider)}, G {dict(self.guard)}"

    def encounter(self, rules: RulesSpec, beyond: int = 0) -> Encounter:
        """With `beyond`, R starts that much farther off, in fog."""
        row = "G" + "." * (self.squares - 2) + self.screen
        row += self.floor + "." * (beyond - 1) + "R" if beyond else "R"
        legend = {"!": _NOISY, "R": "^" if beyond else _NOISY if self.floor == "!" else "."}
        chart = {"grid": row, "ambient": self.ambient, "legend": legend}
        return staged(drawn(rules, chart, {"R": self.hider, "G": self.guard}))


def situations(earshot: int) -> list[Situation]:
    edge = max(2, min(earshot // 5, 24))  # the last square within earshot
    deaf = {"conditions": ["deafened"]}
    return [
        Situation(edge, hider={"stealth": 5}, guard={"perception": 2}),
        Situation(edge, "dark", hider={"stealth": 2}, guard={"traits": ["keen-hearing"]}),
        Situation(
            edge, screen="&", floor="!", hider={"stealth": 6}, guard={"perception": -1}, moves=True
        ),
        Situation(edge + 2, screen="&", guard={"perception": 3, "traits": ["keen-sight"]}),
        Situation(edge + 2, "dark", hider={"stealth": -1}),
        Situation(3, screen="&", hider={"stealth": 8, "traits": ["heavy-armour"]}, guard=deaf),
        Situation(3, "bright", hider={"stealth": 4}, guard=deaf, moves=True),
        Situation(
            4, "bright", "%", hider={"stealth": 3}, guard=deaf | {"perception": 4}, moves=True
        ),
        Situation(4, "bright", guard={"conditions": ["distracted", "deafened"]}),
        Situation(2, "bright", hider={"conditions": ["invisible"]}, guard={"perception": 5}),
        Situation(4, "dark", guard=deaf | {"senses": {"blindsight": 20}}),
    ]


@dataclass(frozen=True)
class Comparison:
    """`slack` is the chance of states that the forecast says nothing about."""

    forecast: str
    expected: float
    played: float
    chances: Chances
    slack: float = 0.0

    def agrees(self) -> bool:
        error = _ROUNDING + (0 if self.chances.exact else 2.5 / sqrt(self.chances.samples))
        return -error <= self.played - self.expected <= self.slack + error


def compare(rules: RulesSpec, situation: Situation) -> Iterator[Comparison]:
    yield from _hide_and_search(situation.encounter(rules), situation)
    if situation.moves:
        yield from _hide_after_moving(situation.encounter(rules, 3), situation.squares)
        yield from _step_in(situation.encounter(rules, 1), situation.squares)


def _sensing(battle: Battle, square: int) -> Sensing:
    hider, guard = battle.units
    return battle.senses.between(
        guard.creature, guard.square, hider.creature, square, battle.scenery
    )


def _hidden(battle: Battle) -> bool:
    return battle.watched[_R][0].hidden


def _holds(battle: Battle) -> bool:
    return _hidden(battle) and not battle.watched[_R][0].known.in_contact


def _mean(chances: Mapping[Hashable, float], name: str) -> float:
    """Of the forecasts that were given as (name, forecast) facts."""
    return sum(
        float(fact[1]) * chance / CERTAIN
        for fact, chance in chances.items()
        if isinstance(fact, tuple) and fact[0] == name
    )


def _hide_chance(encounter: Encounter, square: int, moved: int) -> float:
    battle = Battle(encounter)
    battle.begin_scene()
    hider, guard = battle.units
    footing = Footing(battle.board, square, moved * SQUARE)
    sensing = _sensing(battle, square)
    return battle.rules.hide_chance(hider, guard.creature, sensing, footing) / CERTAIN


def _takes(battle: Battle) -> bool:
    """Whether a Hide has done all that it can."""
    return _hidden(battle) if battle.parts.hide_leaves_located else _holds(battle)


def _hide_and_search(encounter: Encounter, situation: Situation) -> Iterator[Comparison]:
    square, parts = situation.squares, encounter.rules.hooks_of_parts

    def facts(battle: Battle) -> Iterator[Hashable]:
        if _takes(battle):
            yield "takes"
        if _hidden(battle):
            (hider, guard), sensing = battle.units, _sensing(battle, square)
            # A search that locates takes two steps to find, and only sight can take the second.
            lost = parts.search_locates and battle.watched[_R][0].known.level < LOCATED
            stage = "lost" if lost else "hidden"
            yield stage
            for name, total in (("known", hider.stealth_total), ("unknown", NO_RESULT)):
                if stage == "lost" or sensing.sees() or not parts.search_locates:
                    chance = battle.rules.search_chance(
                        guard.creature, hider.creature, sensing, total
                    )
                    yield name, chance

    # search_chance is not told about the floor.
    searches = [] if encounter.board.noisy(square) else [Step(_G, "search")]
    chances = follow(encounter, [*_HIDE, *searches], facts)
    before, after = chances.after[len(_HIDE)], chances.after[-1]
    expected = _hide_chance(encounter, square, 0)
    yield Comparison("hide_chance", expected, before.get("takes", 0.0), chances)
    # Where it may be at either stage, these chances do not tell how many took a step.
    if searches and not (before.get("lost") and before.get("hidden")):
        stage = "lost" if before.get("lost") else "hidden"
        found = before.get(stage, 0.0) - after.get(stage, 0.0)
        yield Comparison("search_chance with a total", _mean(before, "known"), found, chances)
        yield Comparison("search_chance with no total", _mean(before, "unknown"), found, chances)


def _hide_after_moving(encounter: Encounter, square: int) -> Iterator[Comparison]:
    steps = [Step(_R, "move", to=square), *_HIDE]
    chances = follow(encounter, steps, lambda battle: ["takes"] if _takes(battle) else [])
    if not chances.after[-1].get(REFUSED):
        played = chances.after[-1].get("takes", 0.0)
        expected = _hide_chance(encounter, square, 3)
        yield Comparison("hide_chance after moving 15 ft", expected, played, chances)


def _step_in(encounter: Encounter, square: int) -> Iterator[Comparison]:
    """R hides in the fog and steps out of it: to stay there, or to step back at once."""
    fog, pace = square + 1, encounter.rules.hooks_of_parts.hidden_pace
    move = "move" if pace == DASH else ACTION_NAMES[pace]
    start = [Step(_R, "hide")]
    if not encounter.rules.hide_first:
        start += [Step(_R, "end-turn"), Step(_R, "wait")]
    for name, path in (("stay_chance", [square]), ("pass_chance", [square, fog])):
        steps = [*start, *(Step(_R, move, to=to) for to in path), *_HIDE[1:]]
        chances = follow(encounter, steps, _step_facts(path))
        before = chances.after[len(start)]
        # These two forecast a first meeting, so a start that is already at risk tests nothing.
        if before.get("safe") and not before.get("at risk"):
            played = chances.after[-1].get("unplaced", 0.0)
            yield Comparison(name, _mean(before, "path"), played, chances, before.get("found", 0.0))


def _step_facts(path: list[int]) -> Callable[[Battle], Iterator[Hashable]]:
    def facts(battle: Battle) -> Iterator[Hashable]:
        rules, (hider, guard) = battle.rules, battle.units
        if not _takes(battle):
            if hider.hiding:
                yield "found"
            return
        contact = battle.watched[_R][0]
        placed_on = (contact.known.square, contact.known.entered, contact.roughly_on)
        if _holds(battle) and path[0] not in placed_on:
            yield "unplaced"

        def moves_to(square: int) -> int:
            footing, sensing = Footing(battle.board, square, SQUARE), _sensing(battle, square)
            return battle.parts.move_chance(hider, guard.creature, sensing, footing)

        def passes(square: int) -> int:
            chance = rules.pass_chance(hider, guard.creature, _sensing(battle, square))
            return chance * moves_to(square) // CERTAIN

        yield "safe" if passes(hider.square) == CERTAIN else "at risk"
        if min(rules.quiet_move(hider), hidden_reach(rules, hider, FREE)) >= len(path) * SQUARE:
            footing = Footing(battle.board, path[-1], len(path) * SQUARE)
            holds = rules.stay_chance(hider, guard.creature, _sensing(battle, path[-1]), footing)
            holds = holds * moves_to(path[-1]) // CERTAIN
            yield "path", holds * (passes(path[0]) if len(path) > 1 else CERTAIN) // CERTAIN

    return facts
