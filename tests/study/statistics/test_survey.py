from collections import Counter

import pytest

import tactics
from tactics.engine.battle import Battle
from tactics.engine.events.attacks import Downed
from tactics.engine.model.tally import DEFEAT, SUCCESS, TIMEOUT
from tactics.formats.building.encounter import build_encounter
from tactics.study.execution.batch import Pool
from tactics.study.execution.jobs import Job
from tactics.study.survey import Ending, Survey

BATTLES = 16


@pytest.fixture(scope="module")
def manor():
    return tactics.load("manor")


def surveyed(scenario, workers):
    survey = Survey()
    with Pool(workers) as pool:
        pool.totals([Job(scenario, 1, range(BATTLES))], None, [survey])
    return survey


def test_counts_agree_with_the_narration(manor):
    walked, fell, hidden_turns = Counter(), Counter(), 0
    encounter = build_encounter(manor)
    rogue = [unit.id for unit in manor.units].index("rogue")
    for number in range(BATTLES):
        events = []
        tally = Battle(encounter, 1, number, events.append).run()
        steps = [event.square for event in events if event.kind == "step" and event.unit == rogue]
        walked.update(steps)
        hidden_turns += tally.units[rogue].turns_hidden
        if any(isinstance(event, Downed) and event.unit == rogue for event in events):
            fell[steps[-1]] += 1
    survey = surveyed(manor, 1)
    assert survey.walked == walked
    assert survey.fell == fell and fell
    assert survey.hid.total() == hidden_turns > 0
    never = tactics.run(manor, battles=BATTLES, jobs=1).results[0].metrics["undetected"]
    assert survey.undetected(manor.max_rounds)[-1] == never
    assert survey.finds.total() == round(BATTLES * (1 - never.mean))


def test_workers_do_not_change_it(manor):
    assert surveyed(manor, 1) == surveyed(manor, 3)


def test_the_undetected_fall_in_the_round_of_the_find():
    curve = Survey(battles=10, found_in=Counter({1: 2, 3: 5})).undetected(4)
    assert [point.mean for point in curve] == [1, 0.8, 0.8, 0.3, 0.3]


def test_a_typical_battle_is_the_median_of_the_commonest_kind():
    endings = {
        Ending(2, DEFEAT, True): 3,
        Ending(5, DEFEAT, True): 2,
        Ending(9, DEFEAT, True): 3,
        Ending(100, TIMEOUT, False): 7,
    }
    survey = Survey(endings=Counter(endings))
    assert survey.typical(success=False) == Ending(5, DEFEAT, True)
    assert survey.typical(success=True) is None
    assert survey.longest().rounds == 100
    survey.endings[Ending(7, SUCCESS, False)] = 1
    assert survey.typical(success=True).rounds == 7
