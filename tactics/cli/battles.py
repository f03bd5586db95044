"""The commands that play battles."""

from typing import Annotated

import typer

import tactics
from tactics.cli.options import (
    Agents,
    Battles,
    Jobs,
    Json,
    Rules,
    Rulesets,
    Scenario,
    Seed,
    Settings,
    changes_from,
)
from tactics.study.defaults import BATTLES, SEED

app = typer.Typer()


@app.command()
def run(
    scenario: Scenario,
    battles: Battles = BATTLES,
    seed: Seed = SEED,
    jobs: Jobs = None,
    rules: Rules = None,
    agents: Agents = None,
    settings: Settings = None,
    json: Json = False,
) -> None:
    """Play a batch of battles under one ruleset."""
    from tactics.report import results, terminal

    changes = changes_from(agents, settings)
    results.warn_if_interpreted()
    with terminal.progress_bar() as bar:
        study = tactics.run(
            scenario, battles=battles, seed=seed, jobs=jobs, rules=rules, progress=bar, **changes
        )
    terminal.show(study.to_dict() if json else results.batch(study))


@app.command()
def compare(
    scenario: Scenario,
    battles: Battles = BATTLES,
    seed: Seed = SEED,
    jobs: Jobs = None,
    rulesets: Rulesets = None,
    agents: Agents = None,
    settings: Settings = None,
    json: Json = False,
) -> None:
    """Play the same battles under each ruleset, side by side."""
    from tactics.report import results, terminal

    rules = ",".join(rulesets or [])
    changes = changes_from(agents, settings)
    results.warn_if_interpreted()
    with terminal.progress_bar() as bar:
        study = tactics.compare(
            scenario, battles=battles, seed=seed, jobs=jobs, rules=rules, progress=bar, **changes
        )
    terminal.show(study.to_dict() if json else results.comparison(study))


@app.command()
def play(
    scenario: Scenario,
    battle: Annotated[
        int, typer.Option(metavar="K", help="Which battle of the batch; the first is 0.")
    ] = 0,
    seed: Seed = SEED,
    rules: Rules = None,
    agents: Agents = None,
    settings: Settings = None,
    json: Json = False,
) -> None:
    """Narrate one battle of a batch, roll by roll."""
    from tactics.report import narration, terminal

    changes = changes_from(agents, settings)
    replay = tactics.play(scenario, battle=battle, seed=seed, rules=rules, **changes)
    if json:
        terminal.show(replay.to_dict())
    else:
        terminal.show_lines(narration.narration(replay))
