import json
from types import SimpleNamespace

import pytest

from tests.faults.checker import Seen, _ending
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
