import json
from types import SimpleNamespace

import pytest

from tests.faults.checker import Seen, _ending
from tests.faults.report import _experience, _shortfalls
from tests.faults.run import Staged


@pytest.mark.parametrize(
    ("fault", "left_at", "excused"),
    [
        ("cut-rabbitmq", 15, True),
        ("cut-rabbitmq", 5, False),
        ("cut-rabbitmq", 25, False),
        ("kill-postgres", 15, False),
    ],
)
def test_a_player_who_leaves_is_the_platforms_loss_only_while_it_has_cut_them_off(fault, left_at, excused):
    player = SimpleNamespace(intent="abandoned", outcome=None, finished_at=left_at)
    event = {"outcome": "platform_failed"}
    log = [{"wall": left_at + 45, "event": event, "data": json.dumps(event)}]
    seen = Seen([player], [], [], [Staged(fault, began=10, games=1, ended=20)], ())
    assert len(list(_ending({}, log, player, seen))) == (not excused)


@pytest.mark.parametrize(
    ("answered", "confirmed", "shortfalls"), [(15.2, 13.1, 0), (16.2, 13.1, 1), (15.2, 14.2, 1)]
)
def test_a_player_must_be_told_of_a_long_wait_but_their_own_time_is_none(answered, confirmed, shortfalls):
    answers = [(9.99, 10), (11, answered)]
    player = SimpleNamespace(
        episode="e", answers=answers, confirmations=[(11, confirmed)], warnings=[], absences=[], deaf=None
    )
    staged = Staged("kill-world", began=11, games=1, repaired=17, ended=18, resumed=4)
    assert len(list(_shortfalls(_experience(staged, [player], {"e": [(11, 14)]})))) == shortfalls
