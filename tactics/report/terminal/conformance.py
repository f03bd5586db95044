"""What the conformance check found."""

from collections.abc import Iterator

from rich.console import RenderableType

from tactics.report.terminal.console import plain, table
from tactics.study.conformance.checks import Conformance


def render(result: Conformance) -> Iterator[RenderableType]:
    yield table(
        ("Check", "", "Cases", "Failed"),
        [(c.name, c.meaning, str(c.cases), str(c.failed)) for c in result.checks],
        labels=2,
    )
    for check in result.checks:
        for failure in check.failures:
            yield ""
            yield plain(f"{check.name}: {failure.problem}")
            yield plain(f"  Case: {failure.reproduce}")
    yield ""
    yield plain(f"{result.rules} {'conforms' if result.passed else 'does not conform'}.", "bold")
