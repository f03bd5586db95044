"""What tuning gains for the objective's team, under each ruleset, on the bundled maps.

    python benchmarks/tuning.py --maps manor,crypt --rules 5e-2014

Cases whose default success lies outside 15% to 80% are listed and not tuned.
"""

import argparse
import time

import tactics
from tactics.rules import RULESETS
from tactics.study.tuning.best_responses import points

LOW, HIGH = 0.15, 0.80
WANTED = 0.05
ROW = "{:<14}{:<16}{:>8}{:>8}{:>25}{:>9}  {}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--maps", default="manor,crypt,warehouse,forest-camp,open-field,arena")
    parser.add_argument("--rules", default=",".join(RULESETS))
    parser.add_argument("--most", type=int, default=3, help="maps to tune under each ruleset")
    parser.add_argument("--budget", type=int, default=100_000)
    parser.add_argument("--probe", type=int, default=1000, help="battles that measure the default")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()

    print(ROW.format("Map", "Ruleset", "Default", "Tuned", "Gain (95% interval)", "Seconds", ""))
    met = []
    for rules in options.rules.split(","):
        shared = {"rules": rules, "seed": options.seed, "jobs": options.jobs}
        tuned = 0
        for name in options.maps.split(","):
            (probe,) = tactics.run(name, battles=options.probe, **shared).results
            default = probe.metrics["success"].mean
            if not LOW <= default <= HIGH or tuned == options.most:
                why = "past --most" if LOW <= default <= HIGH else "out of range"
                print(ROW.format(name, rules, f"{default:.1%}", "", "", "", why), flush=True)
                continue
            began = time.perf_counter()
            found = tactics.tune(name, budget=options.budget, **shared)
            seconds = round(time.perf_counter() - began)
            (side,) = found.sides
            tuned += 1
            met.append(side.improved and side.gain.mean >= WANTED)
            note = "" if met[-1] else "under 5 points" if side.improved else "no real gain"
            shares = f"{found.before.mean:.1%}", f"{found.after.mean:.1%}"
            print(ROW.format(name, rules, *shares, points(side.gain), seconds, note), flush=True)
    print(f"{sum(met)} of {len(met)} gained 5 points or more within {options.budget:,} battles.")


if __name__ == "__main__":
    main()
