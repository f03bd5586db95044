"""Remakes the transcripts and digests from the installed build: `python tests/golden/remake.py`.

They only catch change. Read their diff, and commit it if battles were meant to change.
"""

import json
import warnings
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import tactics
from tactics.report.narration.recording import record
from tactics.study.arguments import one_variant
from tactics.study.execution.batch import Pool
from tactics.study.execution.jobs import Job
from tactics.study.execution.shared_battles import surveyed

FOLDER = Path(__file__).parent
DIGESTS = FOLDER / "digests.txt"
SEED = 14
SUBCLASSES = ("Methods", "Hooks", "Harder", "Afresh")
INTRUDERS = ("assassin", "careless", "random", "rusher", "skirmisher")
GUARDS = ("hunter", "random", "sentry", "servant")
# Between them, these stat blocks reach the clauses that the bundled casts leave alone.
CASTS = {
    "keen": {
        "unit.guards.traits": ["keen-smell", "keen-sight", "spare-torch"],
        "unit.guards.senses.darkvision": 30,
        "unit.intruders.traits": ["stealth-advantage", "nimble-escape"],
        "unit.intruders.bonus_die": "1d4",
    },
    "dull": {
        "unit.guards.traits": ["perception-disadvantage", "keen-hearing"],
        "unit.guards.view_angle": 120,
        "unit.guards.distracted": 0.3,
        "unit.intruders.traits": ["heavy-armour"],
    },
    "unseen": {
        "unit.guards.traits": ["perception-advantage"],
        "unit.guards.senses.tremorsense": 10,
        "unit.intruders.conditions": ["invisible"],
    },
    "asleep": {"unit.guards.asleep": True, "unit.intruders.stealth": 0},
}
RIVALS_TRIED_ON = (("embassy", "rusher", {}), ("warehouse", "random", CASTS["keen"]))


class Case(NamedTuple):
    name: str
    scenario: str
    rules: str
    battles: int
    agents: dict | None = None
    settings: dict | None = None
    recorded: bool = False  # as a replay, which is slow


def bundled(section):
    return [entry["name"] for entry in tactics.catalogue(section)[section]]


def cases(rules):
    """`rules` is a bundled ruleset or one of SUBCLASSES."""
    maps = bundled("scenarios")
    if rules in SUBCLASSES:
        named = f"{FOLDER / 'subclasses.py'}:{rules}"
        yield from (Case(f"{rules} {name}", name, named, 2, recorded=True) for name in maps)
        return
    yield from (Case(f"{rules} {name}", name, rules, 5, recorded=True) for name in maps)
    for team, scripts in (("intruders", INTRUDERS), ("guards", GUARDS)):
        for script in scripts:
            yield Case(f"{rules} embassy {team}={script}", "embassy", rules, 2, {team: script})
    for name, settings in CASTS.items():
        yield Case(f"{rules} warehouse {name}", "warehouse", rules, 3, None, settings, True)
    for option in sorted(tactics.describe_rules(rules)["options"], key=lambda o: o["name"]):
        for rival in option["rivals"]:
            # A sneak would study the map anew under each, so these are played by simpler scripts.
            for name, script, cast in RIVALS_TRIED_ON:
                settings = cast | {f"rules.{option['name']}": rival, "max_rounds": 25}
                label = f"{rules} {name} {option['name']}={rival}"
                yield Case(label, name, rules, 4, {"intruders": script}, settings)


def digests(case):
    """Of the narration, of the counts and heat maps, and of the first battle's viewpoints."""
    played = one_variant(case.scenario, case.rules, case.agents, case.settings)
    told = [tactics.play(played, battle=n, seed=SEED).events for n in range(case.battles)]
    with Pool(1) as pool:
        (exhibit,) = surveyed(pool, [Job(played, SEED, range(case.battles), "")])
    survey, result = exhibit.survey, exhibit.result
    means = [
        {name: figure.mean for name, figure in figures.items()}
        for figures in (result.metrics, *result.units.values())
    ]
    places = [survey.walked, survey.hid, survey.fell, sorted(survey.finds.items())]
    parts = [
        [[list(vars(event).values()) for event in events] for events in told],
        [result.turns, means, places],
    ]
    if case.recorded:
        parts.append(record(played, SEED, 0)["frames"])
    texts = (json.dumps(part, sort_keys=True) for part in parts)
    return " ".join(sha256(text.encode()).hexdigest()[:10] for text in texts)


def lines(rules):
    return [f"{case.name}: {digests(case)}" for case in cases(rules)]


def transcript(rules):
    told = []
    for scenario in ("manor", "forest-camp"):
        told.append(f"# {scenario}")
        for event in tactics.play(scenario, rules=rules, seed=SEED).events:
            indent = {"round": "", "end": "", "turn": "  "}.get(event.kind, "    ")
            told += [indent + event.text] * bool(event.text)
    return "\n".join(told) + "\n"


def transcript_file(rules):
    return FOLDER / "transcripts" / f"{rules}.txt"


if __name__ == "__main__":
    warnings.simplefilter("ignore", tactics.InputWarning)  # some guards here ring no bell
    for name in bundled("rulesets"):
        transcript_file(name).write_text(transcript(name), encoding="utf-8", newline="\n")
    every = [*bundled("rulesets"), *SUBCLASSES]
    text = "".join(f"{line}\n" for name in every for line in lines(name))
    DIGESTS.write_text(text, encoding="utf-8", newline="\n")
    print(f"{sum(case.battles for name in every for case in cases(name)):,} battles")
