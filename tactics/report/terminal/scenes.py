"""What `odds SCENE` and `test` print."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import RenderableType
from rich.text import Text

from tactics.formats.parsing.errors import counted
from tactics.report.terminal.console import plain, table
from tactics.study.exact.facts import KINDS, Fact
from tactics.study.exact.odds import Odds
from tactics.study.exact.outcomes import REFUSED
from tactics.study.exact.scene_checks import Check, Checks, SceneChecks


def chances(odds: Odds) -> Iterator[RenderableType]:
    yield plain(f"{odds.scenario}: after {counted(odds.steps, 'step')} under {odds.rules}", "bold")
    if odds.exact:
        yield plain("Exact: every outcome of every die was followed.")
    else:
        yield plain(
            f"Sampled, not exact: too many outcomes to follow, so the steps were played "
            f"{odds.samples:,} times. Intervals are 95%."
        )
    rows = []
    for name, facts in groupby(odds.chances, lambda fact: fact[0]):
        heading = "A step was skipped" if (name,) == REFUSED else KINDS[name].heading
        for fact in facts:
            if odds.chances[fact] or name in ("hidden", "near"):
                rows.append([heading, _about(fact), _chance(odds, fact)])
                heading = ""
    yield Text()
    yield table(["", "", "Chance"], rows, labels=2)


def _about(fact: Fact) -> str:
    match fact:
        case ("awareness", observer, target, level):
            return f"{observer} of {target}: {level}"
        case ("cover", observer, target, level):
            return f"{target} against {observer}: {level}"
        case ("near", unit, place, feet):
            return f"{unit}: {feet} ft of {place}"
    return ": ".join(fact[1:])


def _chance(odds: Odds, fact: Fact) -> str:
    chance, interval = odds.chances[fact], odds.interval(fact)
    if not odds.exact:
        return f"{chance:.1%} ({interval.low:.1%} to {interval.high:.1%})"
    # Only what is certain reads as 0 or 100.
    if 0 < chance < 0.00005:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= chance < 1 else f"{chance:.2%}"


def verdicts(checks: Checks) -> Iterator[Text]:
    for scene in checks.scenes:
        note = "" if scene.exact else f" (sampled {scene.samples:,} times)"
        if scene.passed:
            yield plain(f"ok      {scene.file}{note}")
        else:
            yield plain(f"FAILED  {scene.file}{note}", "bold red")
    failed = [scene for scene in checks.scenes if not scene.passed]
    for scene in failed:
        yield Text()
        yield from failure(scene)
    yield Text()
    yield plain(
        f"{counted(len(checks.scenes) - len(failed), 'scene')} passed, {len(failed)} failed"
    )


def failure(scene: SceneChecks) -> Iterator[Text]:
    yield plain(f"{scene.file}: {scene.scenario}, under {scene.rules}", "bold")
    failed = [check for check in scene.checks if not check.passed]
    for example, alike in groupby(failed, lambda check: check.example):
        assert example
        yield Text()
        for check in alike:
            yield plain(f"  {_mismatch(scene, check)}", "red")
        yield Text()
        yield from (plain(f"    {line}") for line in example.map)
        if example.narration:
            yield Text()
            yield plain("  One way that it goes:")
            yield from (plain(f"    {line}") for line in example.narration)


def _mismatch(scene: SceneChecks, check: Check) -> str:
    when = f"After step {check.step}, " if check.step else ""
    if isinstance(check.expected, list):
        expected = " to ".join(f"{end:.10g}" for end in check.expected)
    else:
        expected = f"{check.expected:.10g}"
    actual = "no value" if check.actual is None else f"{check.actual:.10g}"
    if check.key.lower().startswith("metrics"):
        actual += f" in {counted(scene.battles, 'battle')} with seed {scene.seed}"
    elif not scene.exact:
        actual += f" in {scene.samples:,} samples"
    return f"{when}{check.key}: expected {expected}, got {actual}"
