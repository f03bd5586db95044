import os

import pytest

from tactics.study.execution.workers import Processes


@pytest.fixture
def players_of():
    """Submits tasks on these subjects, and says which process did each."""
    processes = Processes(2)

    def play(subjects):
        tickets = [processes.submit(os.getpid, subject) for subject in subjects]
        return [processes.result(ticket) for ticket in tickets]

    yield play
    processes.close()


def test_each_worker_begins_on_a_subject_of_its_own(players_of):
    a, again, b, more = players_of([0, 0, 1, 1])
    assert a == again != b == more


def test_workers_share_the_only_subject(players_of):
    assert len(set(players_of([0, 0, 0, 0]))) == 2
