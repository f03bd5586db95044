"""The public functions that join a study to its presentation: a report, a picture or narration.

The others need no more than `study/` gives, and `__init__.py` takes them from there.
"""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeVar, overload

from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.writing import check_writable
from tactics.formats.specs.rules import RulesSource
from tactics.formats.specs.script import AgentSource
from tactics.report.narration.lines import narrate, scene_lines
from tactics.study.advising import command as advising
from tactics.study.advising.advice import Advice
from tactics.study.arguments import File, Source, one_variant
from tactics.study.comparing import batches, solving, sweeps
from tactics.study.comparing import tournament as matches
from tactics.study.comparing.axes import Vary
from tactics.study.comparing.conditions import Comparison
from tactics.study.comparing.solving import Solution
from tactics.study.comparing.sweeps import Sweep
from tactics.study.comparing.tournament import Scripts, Tournament
from tactics.study.defaults import ADVICE_BATTLES, BATTLES, BUDGET, MATCH_BATTLES, SEED
from tactics.study.exact.scene_checks import Checks, check_scenes
from tactics.study.execution.batch import Progress
from tactics.study.explaining import command as explaining
from tactics.study.explaining.explanation import Explanation
from tactics.study.looking import sighting
from tactics.study.looking.sighting import Spot
from tactics.study.results import Replay, Study, Tuning
from tactics.study.survey import Exhibit
from tactics.study.tuning import command

_T = TypeVar("_T")


class Look(sighting.Sighting):
    """A map as the battle starts."""

    def save(self, path: str | PathLike[str]) -> None:
        """Write a picture: SVG or PNG, by the name's ending."""
        from tactics.report.maps import picture

        picture.save(self, Path(path))


def run(
    scenario: Source,
    *,
    battles: int | None = None,
    precision: float | None = None,
    seed: int = SEED,
    jobs: int | None = None,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    baseline: File | None = None,
    out: File | None = None,
    resume: File | None = None,
    scheduler: str | None = None,
    report: File | None = None,
) -> Study:
    """Play a batch under one ruleset: the scenario's own, unless `rules` names another.

    `rules` may also be a house-rule file or a `Ruleset` subclass. `agents` maps units or teams to
    scripts or `Agent` subclasses, and `settings` holds the keys and values of `--set`.
    `jobs` defaults to all cores. `progress` is called with the battles done and their total.

    `precision` replaces `battles` (2000): play until success is known that well each way.
    `baseline` is a file of saved results to compare with. `out` gets a row for each battle,
    `resume` is a folder that keeps the work done so far, and `scheduler` is a Dask address.
    `report` names an HTML file to write.
    """
    return _reported(batches.run, locals())


@overload
def compare(scenario: Source, *, robust: Literal[False] = False, **options: Any) -> Study: ...
@overload
def compare(scenario: Source | Sequence[Source], **options: Any) -> Study | Comparison: ...
def compare(  # type: ignore[misc]  # the overloads leave the options to this signature
    scenario: Source | Sequence[Source],
    *,
    battles: int | None = None,
    precision: float | None = None,
    seed: int = SEED,
    jobs: int | None = None,
    rules: Sequence[RulesSource] | RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    robust: bool = False,
    tuned: bool = False,
    budget: int | None = None,
    control: AgentSource | None = None,
    out: File | None = None,
    resume: File | None = None,
    scheduler: str | None = None,
    report: File | None = None,
) -> Study | Comparison:
    """Play the same battles under each of `rules`, by default all. The rest is as for `run`.

    `robust` repeats this at several levels of play on both sides, with 400 battles by default.
    With that, or with several scenarios, it gives a `Comparison`: which orderings always hold.

    With `tuned`, both sides are first tuned for each ruleset, within `budget` battles for each.
    `control` is a script, such as "rusher", with which the objective's team plays them all again.
    """
    return _reported(batches.compare, locals())


def explain(
    scenario: Source,
    *,
    rules: Sequence[RulesSource] | str,
    battles: int | None = None,
    seed: int = SEED,
    jobs: int | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    report: File | None = None,
) -> Explanation:
    """Say why two `rules` give different results, by swapping each difference on the same battles.

    `battles` is for each batch. By default all the batches come to at most 16,000.
    The rest is as for `run`.
    """
    return _reported(explaining.explain, locals())


def advise(
    scenario: Source,
    *,
    target: Mapping[str, float] | None = None,
    battles: int = ADVICE_BATTLES,
    seed: int = SEED,
    jobs: int | None = None,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    report: File | None = None,
) -> Advice:
    """Find the best ways in, where each breaks, and the single changes that matter most.

    With a `target` such as `{"success": 0.6}`, it also looks for a few changes that reach it.
    `battles` is for each figure, and the search grows with it. The rest is as for `run`.
    """
    return _reported(advising.advise, locals())


def sweep(
    scenario: Source,
    *,
    vary: Vary | None = None,
    readings: bool = False,
    metric: str = "success",
    battles: int | None = None,
    precision: float | None = None,
    seed: int = SEED,
    jobs: int | None = None,
    rules: Sequence[RulesSource] | RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    out: File | None = None,
    resume: File | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    report: File | None = None,
) -> Sweep:
    """Play the same battles for each value of one or two settings, or for each rival reading.

    `vary` maps keys of `--set` to their values, or to text such as "10..20:5". `metric` is the
    one whose changes are judged. `rules` may be several. The rest is as for `run`.
    """
    return _reported(sweeps.sweep, locals())


def solve(
    scenario: Source,
    *,
    vary: Vary,
    target: Mapping[str, float],
    battles: int = BATTLES,
    seed: int = SEED,
    jobs: int | None = None,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    out: File | None = None,
    resume: File | None = None,
    report: File | None = None,
) -> Solution:
    """Find which of one setting's values brings a metric nearest a `target`.

    `vary` is as for `sweep`: `{"unit.rogue.stealth": range(13)}`. `target` is such as
    `{"success": 0.6}`. Each value tried plays `battles`. The rest is as for `run`.
    """
    return _reported(solving.solve, locals())


def tune(
    scenarios: Source | Sequence[Source],
    *,
    team: str | None = None,
    out: File | None = None,
    budget: int = BUDGET,
    target: Mapping[str, float] | None = None,
    both: bool = False,
    resume: File | None = None,
    seed: int = SEED,
    jobs: int | None = None,
    scheduler: str | None = None,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    report: File | None = None,
) -> Tuning:
    """Search the weights of a team's scripts, playing at most `budget` battles in all.

    `team` defaults to the objective's. It plays to win, or toward a `target` such as
    `{"success": 0.5}`. `both` tunes the sides in turn. Scripts are written to `out`, if it is
    given. `resume` is a folder that keeps the work done so far. The rest is as for `run`.
    """
    return _reported(command.tune, locals())


def tournament(
    scenarios: Sequence[Source] | Source,
    *,
    intruders: Scripts = None,
    guards: Scripts = None,
    rules: Sequence[RulesSource] | RulesSource | None = None,
    battles: int = MATCH_BATTLES,
    seed: int = SEED,
    jobs: int | None = None,
    scheduler: str | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    report: File | None = None,
) -> Tournament:
    """Play each of `intruders` against each of `guards`, on each scenario under each ruleset.

    The defaults are the bundled scripts of each side, and all rulesets. `battles` is for one such
    match. The rest is as for `run`.
    """
    return _reported(matches.tournament, locals())


def look(
    scenario: Source,
    *,
    start: Spot | None = None,
    end: Spot | None = None,
    senses: str | None = None,
    hiding: str | None = None,
    rules: RulesSource | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Look:
    """Survey a map, and the line from `start` to `end`: each (x, y), a letter or a unit's id.

    `scenario` may also be a map made in another program.
    `senses` names a unit, to mark what it sees and hears. `hiding` names one, to mark its chance
    of hiding on each square: from its enemies, or from the one that `senses` names.
    """
    return Look(**vars(sighting.look(**locals())))


def play(
    scenario: Source,
    *,
    battle: int = 0,
    seed: int = SEED,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    report: File | None = None,
) -> Replay:
    """Narrate one battle of the batch that `run` plays with these arguments. The first is 0.

    `report` names an HTML file to write, which replays it.
    """
    path = None if report is None else _checked(Path(report), None)
    played = one_variant(scenario, rules, agents, settings)
    replay = narrate(played, seed, battle)
    if path is not None:
        from tactics.report.html.replay_page import write_replay

        write_replay(path, played, replay.seed, replay.battle)
    return replay


def check(*paths: File, baseline: File | None = None) -> Checks:
    """Check the expectations of scenes, and of those in folders. Bad input raises InputError.

    `baseline` is a file of saved checks. A real change from it fails too.
    """
    return check_scenes(paths, baseline, scene_lines)


def _reported(study: Callable[..., _T], arguments: Mapping[str, Any]) -> _T:
    """`arguments` are a public function's own, in order. The study takes all but `report`."""
    options = {name: value for name, value in arguments.items() if name != "report"}
    if arguments["report"] is None:
        return study(**options)
    from tactics.report.html.sections import write_report

    path = _checked(Path(arguments["report"]), options.get("out"))
    exhibits: list[Exhibit] = []
    outcome = study(**options, exhibits=exhibits)
    write_report(path, outcome, exhibits, study.__name__, options | {"report": path.name})
    return outcome


def _checked(path: Path, out: File | None) -> Path:
    # The ending also keeps a slip of the hand from replacing a scenario or a script.
    if path.suffix.lower() not in (".html", ".htm"):
        Where(f"--report {path}").refuse("must end in .html")
    if out is not None and path.resolve() == Path(out).resolve():
        Where(f"--report {path}").refuse("is also --out. Give each its own name.")
    check_writable(path)
    return path
