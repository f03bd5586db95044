"""Prints the installed simulator's turns per CPU second, and their ratio to the yardstick's."""

import argparse
from pathlib import Path
from statistics import median

import yardstick

import tactics

HEIST = Path(__file__).with_name("heist-33x25.toml")
REPEATS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default=HEIST, help=f"default: {HEIST.name}")
    parser.add_argument("-n", type=int, default=2000, help="battles in a batch; default: 2000")
    arguments = parser.parse_args()
    try:
        measure(tactics.load(arguments.scenario), arguments.n)
    except tactics.InputError as error:
        parser.error(str(error))


def measure(scenario: tactics.Scenario, battles: int) -> None:
    def turns_per_second(rules: str, seed: int) -> float:
        (result,) = tactics.run(scenario, rules=rules, battles=battles, seed=seed, jobs=1).results
        return result.turns / result.seconds

    engine = tactics.run(scenario, battles=1, jobs=1).engine
    print(f"{scenario.name}: {engine} engine, medians of {REPEATS} batches of {battles} battles")
    if engine == "interpreted":
        print("These are not the compiled build's figures: install it with `pip install .`")
    print(f"{'Ruleset':<16}{'Turns/CPU s':>13}{'Yardstick':>11}{'Ratio':>8}")
    for ruleset in tactics.catalogue("rulesets")["rulesets"]:
        name = ruleset["name"]
        turns_per_second(name, 0)  # fills the tables, with battles that are not played again
        pairs = [
            (turns_per_second(name, seed), yardstick.turns_per_second())
            for seed in range(1, REPEATS + 1)
        ]
        ours, theirs = map(median, zip(*pairs, strict=True))
        ratio = median(a / b for a, b in pairs)
        print(f"{name:<16}{ours:>13,.0f}{theirs:>11,.0f}{ratio:>8.2f}", flush=True)


if __name__ == "__main__":
    main()
