"""The commands that follow a scene's steps."""

from typing import Annotated

import typer

import tactics
from tactics.cli.calling import agents_from, settings_from
from tactics.cli.options import Agents, Baseline, Json, Rules, Settings
from tactics.formats.errors import Where
from tactics.study.defaults import SEED

app = typer.Typer()


@app.command()
def odds(
    scene: Annotated[
        str | None, typer.Argument(metavar="[SCENE]", help="A scenario file with steps.")
    ] = None,
    stealth: Annotated[
        int | None,
        typer.Option(metavar="N", help="With no scene, the bonus.  [default: 0]"),
    ] = None,
    perception: Annotated[
        int | None,
        typer.Option(metavar="N", help="With no scene, the bonus.  [default: 0]"),
    ] = None,
    seed: Annotated[
        int, typer.Option(metavar="N", help="For a scene so large that it is sampled.")
    ] = SEED,
    rules: Rules = None,
    agents: Agents = None,
    settings: Settings = None,
    json: Json = False,
) -> None:
    """Give the exact chances after a scene's steps or, with no scene, a table across rulesets."""
    from tactics.report import terminal

    scripts, changes = agents_from(agents), settings_from(settings)
    if scene is None:
        from tactics.report import odds_table

        if agents:
            Where("--agent").refuse("needs a scene")
        table = tactics.odds_table(stealth or 0, perception or 0, rules=rules, settings=changes)
        terminal.show(table.to_dict() if json else odds_table.render(table))
        return

    from tactics.report import scenes

    for name, given in (("stealth", stealth), ("perception", perception)):
        if given is not None:
            Where(f"--{name}").refuse(f"is for the table. In a scene: --set unit.ID.{name}={given}")
    found = tactics.odds(scene, seed=seed, rules=rules, agents=scripts, settings=changes)
    terminal.show(found.to_dict() if json else scenes.chances(found))


@app.command("test")
def check(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Scenes, or folders that hold them.")
    ],
    baseline: Baseline = None,
    json: Json = False,
) -> None:
    """Check what scenes expect. The exit status is 1 if any expectation fails."""
    from tactics.report import differences, scenes, terminal

    checks = tactics.check(*paths, baseline=baseline)
    if json:
        terminal.show(checks.to_dict())
    else:
        terminal.show_lines(scenes.verdicts(checks))
        if checks.baseline:
            terminal.show_lines(differences.against(checks.baseline))
    raise typer.Exit(0 if checks.passed else 1)
