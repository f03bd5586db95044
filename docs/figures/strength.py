"""The parts that hold the agents to their targets."""

from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.agents import claims
from benchmarks.sneak.main import KNOWN, measure
from benchmarks.sneak.parts import Line
from benchmarks.sneak.trial import Figure, Trial
from docs.figures.plan import SEED, Plan
from docs.figures.words import block, code
from docs.generate import table

# The line of each column's figure, and the line that judges it.
MARK_COLUMNS = {
    "Wins unfound: the mark": ("foresight wins unfound",) * 2,
    "`ghost`": ("ghost wins unfound", "ghost less 0.5 of the mark"),
    "Having cased the place": ("cased wins unfound", "cased less 0.8 of the mark"),
    "Never found: `ghost` over `rusher`": ("never found, ghost less rusher",) * 2,
}


def mark(plan: Plan) -> str:
    played, size = _played(plan, "mark", battles=40, maps=8)
    rows, late = [], []
    for rules, lines in played.items():
        figures = {label: figure for label, figure, _ in lines}
        verdicts = {label: verdict for label, _, verdict in lines}
        cells = (_judged(figures[shown], verdicts[judge]) for shown, judge in MARK_COLUMNS.values())
        rows.append((code(rules), *cells))
        late += [line for line in lines if line[0].endswith("timeouts")]
    _, figure, verdict = max(late, key=lambda line: line[1])
    return block(
        table(("Ruleset", *MARK_COLUMNS), rows),
        f"The highest share of timeouts is {_judged(figure, verdict)}. {size}",
    )


def puzzles(plan: Plan) -> str:
    return _worst(*_played(plan, "puzzles", battles=100, maps=0))


def advantages(plan: Plan) -> str:
    return _worst(*_played(plan, "advantages", battles=50, maps=8))


def symmetry(plan: Plan) -> str:
    return _worst(*_played(plan, "symmetry", battles=50, maps=8), pick=max)


def agents(plan: Plan) -> str:
    battles, maps = plan.batch(60), max(2, plan.batch(16))
    lines = list(claims.measure(battles, maps, SEED, None, plan.jobs))
    rows: dict[str, list[str]] = {}
    for line in lines:
        rows.setdefault(code(line.rules), []).append(_judged(line.figure, line.verdict))
    verdicts = _tally(line.verdict for line in lines)
    headings = dict.fromkeys(line.claim.capitalize() for line in lines)
    return block(
        table(("Ruleset", *headings), [(rules, *cells) for rules, cells in rows.items()]),
        f"{verdicts} From `-n {battles} --maps {maps} --seed {SEED}`.",
    )


def _played(plan: Plan, part: str, battles: int, maps: int) -> tuple[dict[str, list[Line]], str]:
    """By ruleset, and a sentence on the verdicts and the size."""
    trial = Trial(Path(), SEED, plan.batch(battles), max(2, plan.batch(maps)), budget=0)
    with ProcessPoolExecutor(plan.jobs) as pool:
        played = dict(zip(KNOWN, pool.map(partial(measure, trial, part), KNOWN), strict=True))
    verdicts = _tally(verdict for lines in played.values() for *_, verdict in lines)
    flags = f"-n {trial.battles} " + f"--maps {trial.maps} " * bool(maps) + f"--seed {SEED}"
    return played, f"{verdicts} From `{part} {flags}`."


def _worst(played: dict[str, list[Line]], size: str, pick: Callable = min) -> str:
    """And each that fails, since their targets may differ."""
    lines = [(rules, *line) for rules, lines in played.items() for line in lines]
    worst = pick(lines, key=lambda line: line[2])
    rows = [
        (label.partition(";")[0], code(rules), _judged(figure, verdict))
        for rules, label, figure, verdict in lines
        if verdict == "FAILS" or (rules, label) == worst[:2]
    ]
    return block(table(("The worst check, and any that fail", "Ruleset", "Figure"), rows), size)


def _judged(figure: Figure | str, verdict: str) -> str:
    form = {"FAILS": "**{}: fails**", "NOT SHOWN": "{}: not shown"}.get(verdict, "{}")
    return form.format(str(figure).strip())


def _tally(verdicts: Iterable[str]) -> str:
    counts = Counter(filter(None, verdicts))
    return (
        f"Of {counts.total()} checks, {counts['holds']} held, {counts['FAILS']} failed and "
        f"{counts['NOT SHOWN']} stayed within chance of the target."
    )
