"""The targets. Each part gives lines for one ruleset, each with a figure and a verdict."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.heists import heist
from benchmarks.sneak import foresight, searching
from benchmarks.sneak.trial import CASED, Figure, Trial, over_battles, over_maps
from benchmarks.sneak.turning import mirrored, stretched, transposed
from tactics import describe_rules
from tactics.engine.model.tally import SUCCESS
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing.bundled import bundled
from tactics.study.arguments import one_variant

Line = tuple[str, Figure, str]
PUZZLES = Path(__file__).parents[2] / "maps" / "scenes" / "puzzles"
# At the puzzles' own -5, a natural 20 would still meet a flat DC of 15.
_NO_LUCK = {"unit.guards.perception": -6}


def puzzles(trial: Trial, rules: str) -> Iterator[Line]:
    """success in each puzzle: as drawn, mirrored, transposed and stretched"""
    for file in sorted(PUZZLES.glob("*.toml")) if describe_rules(rules)["family"] != "4e" else ():
        drawn = file.read_text(encoding="utf-8")
        texts = [drawn, mirrored(drawn), transposed(drawn), stretched(drawn)]
        for label, settings, target in (("", {}, 85), (", cased", CASED, 97)):
            shares = [trial.play(text, rules, _NO_LUCK | settings)["success"] for text in texts]
            won = over_battles(shares, trial.battles)
            yield f"{file.stem}{label}; least {min(shares):.0f}", won, won.at_least(target)


def mark(trial: Trial, rules: str) -> Iterator[Line]:
    """wins unfound, against a rogue with foresight; never found, against a rusher; timeouts"""
    texts = trial.patrolled()
    marks = [_marks(trial, text, rules) for text in texts]
    yield "foresight wins unfound", over_maps(marks, 0), ""
    ghosts = [trial.play(text, rules, {}) for text in texts]
    cased = [trial.play(text, rules, CASED) for text in texts]
    for label, played, share in (("ghost", ghosts, 0.5), ("cased", cased, 0.8)):
        wins = [each["clean_success"] for each in played]
        lead = over_maps([won - share * best for won, best in zip(wins, marks, strict=True)])
        yield f"{label} wins unfound", over_maps(wins, 0), ""
        yield f"{label} less {share} of the mark", lead, lead.at_least(0)
        late = over_maps([each["timeout"] for each in played], 0)
        yield f"{label} timeouts", late, late.at_most(5)
    rushers = [trial.play(text, rules, {}, agents={"intruders": "rusher"}) for text in texts]
    pairs = zip(ghosts, rushers, strict=True)
    lead = over_maps([ghost["undetected"] - rusher["undetected"] for ghost, rusher in pairs])
    yield "never found, ghost less rusher", lead, lead.at_least(min(10, fmean(marks)))


def _marks(trial: Trial, text: str, rules: str) -> float:
    encounter = build_encounter(one_variant(trial.load(text), rules, None, None))
    numbers = range(1 + trial.battles // 5)  # it is slow
    played = [foresight.play(encounter, trial.seed, number) for number in numbers]
    return 100 * fmean(each.outcome == SUCCESS and not each.first_detection for each in played)


ARMED = [
    {"name": "rapier", "to_hit": 5, "damage": "1d8+3", "reach": 5},
    {"name": "shortbow", "to_hit": 5, "damage": "1d6+3", "range": [80, 320]},
    {"name": "maul", "to_hit": 5, "damage": "2d6+3", "reach": 5},
]
ADVANTAGES = {
    "Stealth +12": {"unit.rogue.stealth": 12},
    "a guard removed": {"unit.guard-a.absent": True},
    "duller guards": {"unit.guards.perception": -2},
    "an extra weapon": {"unit.rogue.attacks": ARMED},
    "knowing the patrols": CASED,
}


def advantages(trial: Trial, rules: str) -> Iterator[Line]:
    """what each advantage gains, which must not be a loss"""
    texts = trial.mixed()
    plain = [trial.play(text, rules, {}) for text in texts]
    for label, settings in ADVANTAGES.items():
        helped = [trial.play(text, rules, settings) for text in texts]
        for metric in ("success", "clean_success"):
            gain = over_maps([b[metric] - a[metric] for a, b in zip(plain, helped, strict=True)])
            yield f"{label}: {metric}", gain, gain.at_least(-3)


def spells(trial: Trial, rules: str) -> Iterator[Line]:
    """what one more spell gains its side, on top of a random few, which must not be a loss"""
    for side, unit, sign in (("rogue", "rogue", 1), ("guard", "guard-a", -1)):
        gains: dict[str, list[float]] = {name: [] for name in bundled("spell")}
        for number in range(trial.maps):
            text, order = heist(trial.seed + number), list(gains)
            Random(trial.seed + number).shuffle(order)
            learnt = [
                {f"unit.{unit}.spells": order[:known], f"unit.{unit}.slots": [4, 3, 2, 1]}
                for known in range(len(order) + 1)
            ]
            wins = [trial.play(text, rules, settings)["success"] for settings in learnt]
            for name, (before, after) in zip(order, pairwise(wins), strict=True):
                gains[name].append(sign * (after - before))
        for name, figures in gains.items():
            gain = over_maps(figures)
            yield f"{side}, {name}; least {min(figures):.0f}", gain, gain.at_least(-3)


def symmetry(trial: Trial, rules: str) -> Iterator[Line]:
    """how far a mirrored or transposed map's result is from the original's, beyond chance"""
    texts = trial.mixed()
    plain = [trial.play(text, rules, {}) for text in texts]
    for turn in (mirrored, transposed):
        turned = [trial.play(turn(text), rules, {}) for text in texts]
        for metric in ("success", "clean_success"):
            excesses = [
                max(
                    0,
                    abs(a[metric] - b[metric])
                    - 2 * over_battles([a[metric], b[metric]], trial.battles).spread,
                )
                for a, b in zip(plain, turned, strict=True)
            ]
            excess = over_maps(excesses)
            yield f"{turn.__name__}: {metric}; most {max(excesses):.0f}", excess, excess.at_most(4)


def search(trial: Trial, rules: str) -> Iterator[Line]:
    """the success that a search over weights, waypoints and waits still gains"""
    gains = [searching.gain(trial, text, rules) for text in trial.mixed()]
    for number, gain in enumerate(gains):
        yield f"map {number}, {('random', 'fixed')[number % 2]} starts", gain, ""
    mean, most = over_maps([gain.mean for gain in gains]), max(gains)
    yield "mean of the maps", mean, mean.at_most(5)
    yield "most on one map", most, most.at_most(10)


PARTS = {part.__name__: part for part in (puzzles, mark, advantages, spells, symmetry, search)}
