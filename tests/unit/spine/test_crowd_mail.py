"""In a crowd, the world service sends at once only what somebody is waiting for."""

from types import SimpleNamespace

import msgspec
import pytest

from give_schemas.bus import Do, Ready, ToEdge
from give_world import runner
from tests.support.table import Game, say


@pytest.fixture
def game():
    return Game(beat=1)


def poster(game):
    """Return a function that runs a batch, and gives the mail that then leaves, by inbox."""
    sent = {}

    async def send(inbox, body):
        sent[inbox] = msgspec.json.decode(body, type=list[ToEdge])

    bus, live = SimpleNamespace(send=send, rest_seconds=0.03), SimpleNamespace(partitions=[None])
    partition = runner.PartitionRunner(SimpleNamespace(bus=bus, live=live), 0, "a")
    partition._host = game.host

    async def post(*messages):
        sent.clear()
        partition._post(game.propose(*messages))
        await partition._outbox.flush(60)
        return {inbox: [(each.acked, len(each.events)) for each in mail] for inbox, mail in sent.items()}

    return post


async def test_a_few_games_wait_for_nothing(game):
    mail = await poster(game)(game.order(Do, "system", say("hello", "participant")))
    assert mail == {"participant": [(0, 1)], "system": [(1, 0)]}


async def test_a_bare_acknowledgement_goes_with_the_next_batch_even_if_that_is_empty(game, monkeypatch):
    monkeypatch.setattr(runner, "CROWD", 1)
    post = poster(game)
    assert await post(game.order(Do, "system", say("one", "participant"))) == {"participant": [(0, 1)]}
    assert await post(game.order(Do, "participant", say("two"))) == {
        "participant": [(1, 1)],
        "system": [(1, 0), (1, 1)],
    }
    game.wall += 1
    assert await post() == {}
    assert await post() == {"system": [(1, 1)]}
    assert await post(game.order(Do, "system", say("rude"))) == {"system": [(2, 0)]}


async def test_a_simulated_clock_never_waits(monkeypatch):
    monkeypatch.setattr(runner, "CROWD", 1)
    game = Game(beat=1, clock="simulated")
    mail = await poster(game)(*(game.order(Ready, role, 3) for role in game.roles))
    assert mail["system"] == [(1, 1)]
