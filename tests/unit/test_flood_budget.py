"""The gateway's budget for each system, on a clock that the test moves."""

import json
from unittest.mock import Mock

import pytest

from give_nlg_gateway.budget import BATCH, BURST, PATIENCE_SECONDS, PER_SECOND, REFUSAL, Budget
from give_nlg_gateway.codec import JSON
from give_nlg_gateway.workers import Workers
from give_schemas.bus import Invite


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class Peer:
    """A worker with one episode, and its line."""

    codec, route = JSON, ""

    def __init__(self, workers, system):
        self.workers, self.system, self.n, self.heard = workers, system, 0, []
        self.say(
            {"type": "hello", "worker": "w", "system": system, "task": "hunt", "version": "1", "capacity": 1}
        )
        workers.invite(Mock(Invite, system=system, worker="w", episode=system, seat="system"))

    def send(self, worker, data):
        self.heard += json.loads(data)["messages"]

    def say(self, *messages):
        self.n += 1
        batch = {"session": "s", "n": self.n, "worker": "w", "messages": messages}
        self.workers.receive(self.system, self, json.dumps(batch))

    def act(self, count):
        self.say(*[{"type": "act", "episode": self.system, "n": 1, "command": {}}] * count)


@pytest.fixture
def gateway():
    clock, links = Clock(), {"loud": Mock(backlog=0), "quiet": Mock(backlog=0)}
    workers = Workers(Mock(attach=lambda episode, *_: links[episode], inbox=Mock(recovering=False)))
    workers.tasks = dict.fromkeys(links, "hunt")
    workers.budgets |= {system: Budget(clock) for system in links}
    for link in links.values():
        link.commands = []
        link.command = lambda *arguments, commands=link.commands, **_: commands.append(arguments)
    return workers, clock, links


async def test_a_flood_is_held_to_the_budget_and_then_refused_while_others_go_on(gateway):
    workers, clock, links = gateway
    loud, quiet = Peer(workers, "loud"), Peer(workers, "quiet")
    while not loud.heard:
        assert clock.now < PATIENCE_SECONDS + 1
        clock.now += workers.budgets["loud"].delay
        loud.act(500)
    assert loud.heard == [{"type": "rejected", "reason": REFUSAL}]
    assert BURST < len(links["loud"].commands) < BURST + PER_SECOND * clock.now
    assert links["loud"].abort.call_args.args[0] == "system_failed"
    assert workers.budgets["quiet"].delay == 0
    quiet.act(1)
    assert len(links["quiet"].commands) == 1 and not links["quiet"].abort.called
    clock.now += 2
    assert not workers.budgets["loud"].flooding


async def test_bytes_count_and_too_many_messages_in_a_batch_are_not_read(gateway):
    workers, _, links = gateway
    loud = Peer(workers, "loud")
    for _ in range(BURST // 1_000 + 1):
        loud.say({"type": "of-a-later-version", "text": "x" * 1_024_000})
    assert workers.budgets["loud"].delay > 0
    quiet = Peer(workers, "quiet")
    quiet.say(*[{"type": "x"}] * (BURST + 1))
    assert "messages at most" in quiet.heard[0]["reason"] and links["quiet"].abort.called


@pytest.mark.parametrize(("games", "rounds_a_second"), [(2_500, 5), (50, 2_000)], ids=["study", "simulation"])
def test_a_system_that_answers_every_event_is_never_held_back(games, rounds_a_second):
    clock = Clock()
    budget = Budget(clock)
    for _ in range(30 * rounds_a_second):
        clock.now += 1 / rounds_a_second
        budget.earn(games)
        budget.spend(games * (BATCH + 3))  # A batch for each event, with two messages and a KiB.
        assert budget.delay == 0
