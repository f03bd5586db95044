"""The commands that follow a scene's steps."""

from typing import Annotated, Any

import typer

import tactics
from tactics.cli.options import (
    Json,
    taking,
)
from tactics.formats.parsing.errors import Where
from tactics.study.defaults import SEED

app = typer.Typer()


@app.command()
@taking("rules", "agents", "settings")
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
    json: Json = False,
    **options: Any,
) -> None:
    """Give exact chances.

    They are those after a scene's steps or, with no scene, a table across rulesets.
    """
    from tactics.report.terminal import console

    if scene is None:
        from tactics.report.terminal import odds_table

        if options.pop("agents"):
            Where("--agent").refuse("needs a scene")
        table = tactics.odds_table(stealth or 0, perception or 0, **options)
        console.show(table.to_dict() if json else odds_table.render(table))
        return

    from tactics.report.terminal import scenes

    for name, given in (("stealth", stealth), ("perception", perception)):
        if given is not None:
            Where(f"--{name}").refuse(f"is for the table. In a scene: --set unit.ID.{name}={given}")
    found = tactics.odds(scene, seed=seed, **options)
    console.show(found.to_dict() if json else scenes.chances(found))


@app.command("test")
@taking("baseline")
def check(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Scenes, or folders that hold them.")
    ],
    json: Json = False,
    **options: Any,
) -> None:
    """Check what scenes expect. The exit status is 1 if any expectation fails."""
    from tactics.report.terminal import console, differences, scenes

    checks = tactics.check(*paths, **options)
    if json:
        console.show(checks.to_dict())
    else:
        console.show_lines(scenes.verdicts(checks))
        if checks.baseline:
            console.show_lines(differences.against(checks.baseline))
    raise typer.Exit(0 if checks.passed else 1)
