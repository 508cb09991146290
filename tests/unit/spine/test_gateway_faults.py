"""A gateway blames no worker for its own troubles, and gives way to the gateway that the worker chose."""

import json
from types import SimpleNamespace

import pytest

from give_nlg_gateway.codec import JSON
from give_nlg_gateway.workers import GRACE_SECONDS, Workers
from give_runtime.link import Link
from give_schemas.bus import Attach, Denied, Detach, Invite, Presence
from give_schemas.worker import Batch, Hello


class Gateway:
    """With one queue worker, which has the episode `e`."""

    def __init__(self):
        self.inbox = SimpleNamespace(name="here", healthy_seconds=1000, recovering=False)
        self.links, self.sent, self.told = {}, [], []
        self.workers = Workers(self)
        self.workers.tasks = {"guide": "hunt"}
        line = SimpleNamespace(codec=JSON, route="here", send=lambda _, data: self.told.append(data))
        hello = Hello("w", "guide", "hunt", "1", 1, episodes={"e": 3})
        self.workers.receive("guide", line, JSON.encode(Batch("s", 1, "w", [hello])))

    def attach(self, episode, role, holder, listener, after):
        self.links[episode] = Link(Attach(episode, role, 2, "here", holder), listener, self.sent.append, 0, 3)
        return self.links[episode]

    def silence(self):
        self.workers._sessions["guide", "w"].heard_at -= GRACE_SECONDS + 1


@pytest.mark.parametrize(
    ("bus", "queues", "blamed"), [(1000, 1000, True), (1, 1000, False), (1000, 1, False)]
)
async def test_a_silence_counts_only_while_the_gateway_could_hear(bus, queues, blamed):
    gateway = Gateway()
    gateway.silence()
    gateway.inbox.healthy_seconds = bus
    gateway.workers.tick(queues)
    assert gateway.links["e"].backlog == blamed


async def test_a_worker_that_has_moved_takes_its_episodes_along():
    gateway, moved = Gateway(), [Presence("guide", "w", "hunt", "1", 1, "there")]
    gateway.workers.release(moved)
    assert gateway.links["e"].open
    gateway.silence()
    gateway.workers.release(moved)
    gateway.workers.tick(1000)
    assert gateway.sent[1:] == [Detach("e", "system", 2, "here", outage=True)]
    assert gateway.links["e"].backlog == 0


async def test_a_worker_is_asked_to_take_back_an_episode_that_another_gateway_took():
    gateway = Gateway()
    gateway.links["e"].receive(Denied("e", "system", 2, "replaced"))
    assert json.loads(gateway.told[-1])["messages"][-1]["type"] == "reset"


@pytest.mark.parametrize("recovering", [True, False])
async def test_invitations_that_waited_through_a_freeze_are_ignored(recovering):
    gateway = Gateway()
    gateway.inbox.recovering = recovering
    gateway.workers.invite(Invite("new", "guide", "w"))
    assert ("new" in gateway.links) != recovering
