"""Builds the encounter that the engine plays, and keeps it for the next batch."""

from functools import lru_cache

from tactics.engine.encounter import Encounter
from tactics.formats.building.casting import build_cast
from tactics.formats.building.chart import Chart
from tactics.formats.building.goal import build_objective
from tactics.formats.building.map_doubts import doubts_about
from tactics.formats.building.site import Site
from tactics.formats.building.winnable.obstacles import obstacles
from tactics.formats.parsing.errors import Where
from tactics.formats.specs.absentees import without_absentees
from tactics.formats.specs.map import MapSpec
from tactics.formats.specs.scenario import Scenario
from tactics.world.board import Board
from tactics.world.layout import Layout


# A board's tables fill as it is played on, so a process keeps it across chunks and rulesets.
@lru_cache(maxsize=3)
def _board(layout: Layout, muffle: int) -> Board:
    return Board(layout, muffle=muffle)


@lru_cache(maxsize=3)
def _chart(spec: MapSpec, file: str) -> Chart:
    return Chart(spec, Where(file) / "map")


def chart_of(scenario: Scenario) -> Chart:
    return _chart(scenario.map, scenario.file)


def build_encounter(scenario: Scenario) -> Encounter:
    return _build(scenario)[0]


def site_of(scenario: Scenario) -> Site:
    return _build(scenario)[1]


def warn_of_doubts(scenario: Scenario) -> None:
    """Apart from building, which every worker does."""
    assumed = scenario.map.assumptions()
    if unsettled := [each.setting() for each in assumed if each.key and not each.warns]:
        (Where(scenario.file) / "map").warn(
            f"assumed {', '.join(unsettled)}. Give these keys to confirm or change them; "
            "`tactics look` says what they mean."
        )
    for cause in doubts_about(scenario.map, build_encounter(scenario).board):
        Where(scenario.map.file).warn(cause)
    for where, cause in doubts_in(scenario):
        where.warn(cause)


def doubts_in(scenario: Scenario) -> list[tuple[Where, str]]:
    """About its cast and its objective."""
    encounter, site = _build(scenario)
    return [*site.doubts, *obstacles(site, encounter)]


@lru_cache(maxsize=8)
def _build(scenario: Scenario) -> tuple[Encounter, Site]:
    scenario = without_absentees(scenario)
    rules = scenario.rules.build()
    chart = chart_of(scenario)
    board = _board(chart.layout, rules.house_options.muffle)
    site = Site(scenario, chart, board, rules.hooks_of_parts)
    cast = build_cast(site)
    objective = build_objective(scenario.objective, site, cast) if scenario.objective else None
    return Encounter(site.board, rules, cast, objective, scenario.max_rounds), site


def check_playable(scenario: Scenario) -> None:
    """A battle needs more than a drawn scene does."""
    if scenario.objective is None:
        Where(scenario.file).refuse("a battle needs an [objective], with a team and a kind")
    for unit in scenario.units:
        if unit.agent is None and not unit.absent:
            scenario.where(unit).refuse('has no agent. Give it one, as in agent = "patrol".')
    build_encounter(scenario)
