"""The function behind `tactics test`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tactics.engine.battle import Battle
from tactics.engine.encounter import Encounter
from tactics.engine.events.event import Event
from tactics.formats.building.encounter import check_playable, warn_of_doubts
from tactics.formats.building.stage import Stage
from tactics.formats.parsing.errors import Where
from tactics.formats.specs.scenario import read_scenario
from tactics.formats.specs.scene_files import scenes_under
from tactics.study.arguments import File
from tactics.study.comparing.baseline import Figures, judged, saved_scenes, scene_key
from tactics.study.comparing.batches import run
from tactics.study.defaults import BATTLES, SEED
from tactics.study.exact import outcomes
from tactics.study.exact.expectations import Expectation, expectations_of
from tactics.study.exact.facts import Fact
from tactics.study.exact.odds import chances_after, follow
from tactics.study.looking.floor_plan import plain_plan
from tactics.study.results import Baseline, Document, Result
from tactics.study.statistics.intervals import Estimate

if TYPE_CHECKING:
    import pandas

Wording = Callable[[Encounter, list[Event]], list[str]]


@dataclass(frozen=True)
class Example:
    """One way that the steps can go. `map` ends with a line for each unit."""

    map: list[str]
    narration: list[str]


@dataclass(frozen=True)
class Check:
    """One expectation. Those of `step` None come after the last step."""

    key: str
    step: int | None
    expected: float | list[float]
    actual: float | None
    passed: bool
    example: Example | None


@dataclass(frozen=True)
class SceneChecks:
    file: str
    scenario: str
    rules: str
    passed: bool
    exact: bool
    samples: int
    battles: int
    seed: int
    checks: list[Check]
    figures: dict[str, Estimate]  # what a baseline compares: the chances expected, and all metrics


@dataclass(frozen=True)
class Checks(Document):
    passed: bool
    scenes: list[SceneChecks]
    baseline: Baseline | None = None

    def to_dict(self) -> dict[str, Any]:
        document = super().to_dict()
        if not self.baseline:
            del document["baseline"]
        return document

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each expectation. One of a single value has it at both ends. Needs pandas."""
        import pandas

        rows = []
        for scene in self.scenes:
            for each in scene.checks:
                ends = each.expected if isinstance(each.expected, list) else [each.expected]
                rows.append(
                    {"file": scene.file, "scenario": scene.scenario, "rules": scene.rules}
                    | {"key": each.key, "step": each.step}
                    | {"expected_low": ends[0], "expected_high": ends[-1]}
                    | {"actual": each.actual, "passed": each.passed}
                )
        return pandas.DataFrame(rows).astype({"step": "Int64", "actual": float})


def check_scenes(paths: Sequence[File], baseline: File | None, word: Wording) -> Checks:
    """See `tactics.check`."""
    if not paths:
        Where("").refuse("give a scene, or a folder of scenes")
    files = dict.fromkeys(file for path in paths for file in scenes_under(Path(path)))
    saved = {} if baseline is None else _saved(Path(baseline), [str(file) for file in files])
    scenes = [_check_scene(file, word) for file in files]
    passed = all(scene.passed for scene in scenes)
    if baseline is None:
        return Checks(passed, scenes)
    found = {scene_key(scene.file): scene.figures for scene in scenes}
    changes = judged(Path(baseline), _flat(saved), _flat(found))
    return Checks(passed and changes.passed, scenes, changes)


def _saved(baseline: Path, files: list[str]) -> dict[str, Figures]:
    saved = saved_scenes(baseline)
    missing = [file for file in files if not saved.get(scene_key(file))]
    if len(missing) == len(files):
        Where(str(baseline)).refuse("holds none of these scenes. Save it from this folder.")
    for file in missing:
        Where(str(baseline)).warn(f"does not hold {file}, which is not compared")
    return saved


def _flat(scenes: Mapping[str, Figures]) -> Figures:
    return {f"{file}: {key}": each for file, own in scenes.items() for key, each in own.items()}


def _check_scene(file: Path, word: Wording) -> SceneChecks:
    scenario = read_scenario(file)
    stage = Stage(scenario)
    expected = expectations_of(stage)
    if not expected:
        Where(scenario.file).refuse("expects nothing. Add an [expect] table.")
    of_steps = [each for each in expected if each.fact[0] != "metrics"]
    of_batch = [each for each in expected if each.fact[0] == "metrics"]
    battles = (scenario.batch.battles or BATTLES) if of_batch else 0
    seed = SEED if scenario.batch.seed is None else scenario.batch.seed

    if of_batch:
        check_playable(scenario)
    else:
        warn_of_doubts(scenario)  # as `run` does
    followed = follow(stage, [each.fact for each in of_steps], seed)
    checks = list(_check_steps(stage, followed, of_steps, word))
    figures = {
        _figure_key(each): outcomes.interval(each.actual or 0.0, followed.samples)
        for each in checks
    }
    if of_batch:
        # One process: a test runner may have its own, and may not be safe to fork.
        (result,) = run(stage.scenario, battles=battles, seed=seed, jobs=1).results
        checks += _check_batch(stage, result, of_batch)
        figures |= {f"metrics.{name}": estimate for name, estimate in result.metrics.items()}
    return SceneChecks(
        file=scenario.file,
        scenario=scenario.name,
        rules=scenario.rules.name,
        passed=all(each.passed for each in checks),
        exact=followed.exact,
        samples=followed.samples,
        battles=battles,
        seed=seed,
        checks=checks,
        figures=figures,
    )


def _figure_key(found: Check) -> str:
    return f"{found.key} after step {found.step}" if found.step else found.key


def _check_steps(
    stage: Stage, followed: outcomes.Chances, expected: list[Expectation], word: Wording
) -> Iterator[Check]:
    exactness: dict[Fact, float] = {("exact",): float(followed.exact)}
    after = [chances_after(followed, step) | exactness for step in range(len(stage.steps) + 1)]
    for each in expected:
        step = each.step or len(stage.steps)
        actual = after[step].get(each.fact, 0.0)
        if each.met_by(actual, followed.samples):
            yield _result(each, actual, None)
        else:
            too_likely = actual > each.spec.low
            yield _result(each, actual, _example(stage, followed, step, each, too_likely, word))


def _example(
    stage: Stage,
    followed: outcomes.Chances,
    step: int,
    failed: Expectation,
    holds: bool,
    word: Wording,
) -> Example:
    battle, events = followed.narrate(step, lambda facts: (failed.fact in facts) == holds)
    return Example(plain_plan(battle, stage.ids), word(stage.encounter, events))


def _check_batch(stage: Stage, result: Result, expected: list[Expectation]) -> Iterator[Check]:
    for each in expected:
        _, metric, part = each.fact
        actual = getattr(result.metrics[metric], part)
        start = None if each.met_by(actual) else Battle(stage.encounter)
        yield _result(each, actual, start and Example(plain_plan(start, stage.ids), []))


def _result(each: Expectation, actual: float | None, failure: Example | None) -> Check:
    spec = each.spec
    expected = spec.low if spec.high is None else [spec.low, spec.high]
    return Check(".".join(spec.keys), each.step, expected, actual, failure is None, failure)
