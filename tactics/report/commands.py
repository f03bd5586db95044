"""The commands as users call them: with `report`, or with a picture to save."""

from collections.abc import Callable, Mapping
from functools import update_wrapper
from inspect import signature
from os import PathLike
from pathlib import Path
from typing import Any, ParamSpec, Protocol, TypeVar, cast, overload

from tactics.formats.errors import Where
from tactics.formats.rules import RulesSource
from tactics.formats.script import AgentSource
from tactics.formats.writing import check_writable
from tactics.study import commands, looking, sweeps
from tactics.study.arguments import Source, one_variant
from tactics.study.defaults import SEED
from tactics.study.results import Replay
from tactics.study.survey import Exhibit
from tactics.study.tournament import tournament as play_tournament
from tactics.study.tune import tune as tune_scripts

_P = ParamSpec("_P")
_T_co = TypeVar("_T_co", covariant=True)
Report = str | PathLike[str] | None


class _Reporting(Protocol[_P, _T_co]):
    @overload
    def __call__(self, *args: _P.args, **options: _P.kwargs) -> _T_co: ...
    @overload
    def __call__(self, *args: Any, report: Report, **options: Any) -> _T_co: ...


def _reporting(command: Callable[_P, _T_co]) -> _Reporting[_P, _T_co]:
    """Offers `report` in place of the command's `exhibits`."""
    own = signature(command)

    def reporting(*args: Any, report: Report = None, **options: Any) -> _T_co:
        if report is None:
            return command(*args, **options)
        from tactics.report import reproduce, sections

        given = own.bind(*args, **options)
        given.apply_defaults()
        path = _checked(Path(report), given.arguments.get("out"))
        exhibits: list[Exhibit] = []
        options["exhibits"] = exhibits
        outcome = command(*args, **options)
        line = reproduce.command_line(command.__name__, given.arguments | {"report": path.name})
        sections.write_report(path, outcome, exhibits, line)
        return outcome

    *shared, last = own.parameters.values()
    offered = own.replace(parameters=[*shared, last.replace(name="report", annotation=Report)])
    update_wrapper(reporting, command, ("__name__", "__qualname__"))
    reporting.__doc__ = f"{command.__doc__}`report` names an HTML file to write.\n"
    vars(reporting)["__signature__"] = offered
    return cast("_Reporting[_P, _T_co]", reporting)


def _checked(path: Path, out: Report) -> Path:
    # The ending also keeps a slip of the hand from replacing a scenario or a script.
    if path.suffix.lower() not in (".html", ".htm"):
        Where(f"--report {path}").refuse("must end in .html")
    if out is not None and path.resolve() == Path(out).resolve():
        Where(f"--report {path}").refuse("is also --out. Give each its own name.")
    check_writable(path)
    return path


def play(
    scenario: Source,
    *,
    battle: int = 0,
    seed: int = SEED,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    report: Report = None,
) -> Replay:
    """Narrate one battle of the batch that `run` plays with these arguments. The first is 0.

    `report` names an HTML file to write, which replays it.
    """
    path = None if report is None else _checked(Path(report), None)
    played = one_variant(scenario, rules, agents, settings)
    replay = commands.narrate(played, seed, battle)
    if path is not None:
        from tactics.report.replay_page import write_replay

        write_replay(path, played, replay.seed, replay.battle)
    return replay


class Look(looking.Sighting):
    """A map as the battle starts."""

    def save(self, path: str | PathLike[str]) -> None:
        """Write a picture: SVG or PNG, by the name's ending."""
        from tactics.report import map_picture

        map_picture.save(self, Path(path))


def _saving(command: Callable[_P, looking.Sighting]) -> Callable[_P, Look]:
    def saving(*args: _P.args, **options: _P.kwargs) -> Look:
        return Look(**vars(command(*args, **options)))

    update_wrapper(saving, command, ("__name__", "__qualname__", "__doc__"))
    vars(saving)["__signature__"] = signature(command).replace(return_annotation=Look)
    return saving


look = _saving(looking.look)
run = _reporting(commands.run)
compare = _reporting(commands.compare)
sweep = _reporting(sweeps.sweep)
tune = _reporting(tune_scripts)
tournament = _reporting(play_tournament)
