"""The commands that say what is bundled, and look into a ruleset."""

from typing import Annotated

import typer

import tactics
from tactics.cli.options import Json

app = typer.Typer()


@app.command("list")
def list_bundled(
    section: Annotated[
        str | None,
        typer.Argument(
            help="scenarios, rulesets, agents, creatures or spells; parts, for house rules; "
            "or, for writing scripts, behaviours, conditions or weights."
        ),
    ] = None,
    json: Json = False,
) -> None:
    """List the bundled scenarios, rulesets, agents, creatures and spells."""
    from tactics.report.terminal import catalogue, console

    found = tactics.catalogue(section)
    console.show(found if json else catalogue.listing(found))


@app.command()
def rules(
    name: Annotated[str | None, typer.Argument(help="A ruleset. Without one, list them.")] = None,
    json: Json = False,
) -> None:
    """Show a ruleset's options, and which of them are our readings."""
    from tactics.report.terminal import catalogue, console

    if name is None:
        list_bundled("rulesets", json)
    else:
        found = tactics.describe_rules(name)
        console.show(found if json else catalogue.ruleset(found))


@app.command()
def conform(
    rules: Annotated[
        str, typer.Argument(metavar="RULES", help="A name, a house-rule file or FILE.py:CLASS.")
    ],
    json: Json = False,
) -> None:
    """Check a ruleset's invariants and forecasts."""
    from tactics.report.terminal import conformance, console

    found = tactics.conform(rules)
    console.show(found.to_dict() if json else conformance.render(found))
    raise typer.Exit(0 if found.passed else 1)
