"""The odds of one standard scene under each ruleset, played through the engine."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tactics.engine.agent import TapedAgent
from tactics.engine.battle import Battle
from tactics.engine.model.actions import ATTACK, HIDE, SEARCH, Action
from tactics.engine.model.contact import SEEN
from tactics.engine.model.options import Value
from tactics.engine.model.tape import Tape
from tactics.engine.steps import Step
from tactics.engine.view import View
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.values import modifier
from tactics.formats.specs.rules import RulesSource, RulesSpec
from tactics.formats.specs.scenario import Scenario
from tactics.formats.specs.settings import sets_an_option, variants
from tactics.study.arguments import read_rulesets
from tactics.study.exact.outcomes import follow
from tactics.study.exact.small_scenes import drawn, staged
from tactics.study.results import Document

if TYPE_CHECKING:
    import pandas

ROUNDS = 5
SCENE = (
    "In dim light, a hider stands behind a statue (three-quarters cover), 20 ft from a guard who "
    "has seen it. It hides and keeps still, hiding again only where hiding lapses each turn. "
    "The guard searches once a round. For the last figure the guard instead shoots once, "
    "at +4 against AC 12, at the square where the hider was and still is."
)

_MAP = {"grid": "R&..G", "ambient": "dim"}
_BOW = {"name": "bow", "to_hit": 4, "damage": 1, "range": 80}
_HIDER, _GUARD = 0, 1


@dataclass(frozen=True)
class OddsRow:
    """Chances from 0 to 1. `samples` is 0 if they are exact."""

    rules: str
    family: str
    options: dict[str, Value]
    exact: bool
    samples: int
    hide: float
    stay_hidden: list[float]  # hides, and is still not found after each round
    hit_while_hidden: float | None  # given that it is hidden; None if it never is


@dataclass(frozen=True)
class OddsTable(Document):
    stealth: int
    perception: int
    scene: str
    results: list[OddsRow]

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each ruleset, with a column of `stay_hidden` for each round. Needs pandas."""
        import pandas

        return pandas.DataFrame(
            {name: getattr(row, name) for name in ("rules", "family", "exact", "samples", "hide")}
            | {f"stay_hidden_{n}": chance for n, chance in enumerate(row.stay_hidden, 1)}
            | {"hit_while_hidden": row.hit_while_hidden}
            for row in self.results
        ).astype({"hit_while_hidden": float})


class _Forgetful(TapedAgent):
    def exchange(self, tape: Tape) -> None:
        pass


class _KeepsStill(_Forgetful):
    def take_turn(self, view: View) -> None:
        if view.rules.hide_first and view.hidden():
            view.attempt(Action(HIDE))


class _Searches(_Forgetful):
    def take_turn(self, view: View) -> None:
        view.attempt(Action(SEARCH))


class _ShootsAtTheHidden(_Forgetful):
    def take_turn(self, view: View) -> None:
        for foe in view.foes:
            if foe.level < SEEN:
                view.attempt(Action(ATTACK, target=foe.index))


def odds_table(
    stealth: int,
    perception: int,
    *,
    rules: Sequence[RulesSource] | RulesSource | None = None,
    settings: Mapping[str, Any] | None = None,
) -> OddsTable:
    """The odds of SCENE under each of `rules`, by default all. `settings` changes their options."""
    stealth = modifier(stealth, Where("--stealth"))
    perception = modifier(perception, Where("--perception"))
    rulesets = read_rulesets(rules)
    for key in settings or {}:
        if not sets_an_option(key):
            Where(f"--set {key}").refuse(
                "the table's scene is fixed. Only rules.OPTION and house.OPTION can be set."
            )
    scene = _scene(rulesets[0], stealth, perception)
    scenes = variants(scene, rulesets, {}, settings or {})
    return OddsTable(stealth, perception, SCENE, list(map(_row, scenes)))


def _scene(rules: RulesSpec, stealth: int, perception: int) -> Scenario:
    hider = {"stealth": stealth, "ac": 12, "hp": 20}
    return drawn(rules, _MAP, {"R": hider, "G": {"perception": perception, "attacks": [_BOW]}})


def _facts(battle: Battle) -> Iterator[str]:
    hider = battle.units[_HIDER]
    if battle.is_hidden(hider):
        yield "hidden"
    if hider.hp < hider.creature.hp:
        yield "hit"


def _row(scene: Scenario) -> OddsRow:
    encounter = staged(scene, _KeepsStill, _Searches)
    hides = [Step(_HIDER, "hide"), Step(_HIDER, "end-turn")]
    search = [Step(_GUARD, "search"), Step(_GUARD, "end-turn")]
    later = [Step(_HIDER, "agent"), Step(_GUARD, "agent")] * (ROUNDS - 1)
    searched = follow(encounter, [*hides, Step(_GUARD, "wait"), *search, *later], _facts)
    shot = follow(
        staged(scene, _KeepsStill, _ShootsAtTheHidden), [*hides, Step(_GUARD, "agent")], _facts
    )

    hidden = [chances.get("hidden", 0.0) for chances in searched.after]
    as_guard_acts = hidden[3]
    hit = shot.after[-1].get("hit", 0.0)
    sampled = [chances.samples for chances in (searched, shot) if not chances.exact]
    return OddsRow(
        rules=scene.rules.name,
        family=encounter.rules.combat_system.name,
        options=scene.rules.changed(),
        exact=not sampled,
        samples=min(sampled, default=0),
        hide=hidden[2],
        stay_hidden=hidden[5::2],
        hit_while_hidden=hit / as_guard_acts if as_guard_acts else None,
    )
