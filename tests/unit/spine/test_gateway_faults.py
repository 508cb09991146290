"""A gateway blames no worker for its own troubles, and gives way to the gateway that the worker chose."""

import json

import pytest

from give_schemas.bus import Abort, Denied, Detach, Invite, Presence
from give_service.link import RESEND_SECONDS
from tests.support.gateway import Gateway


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


async def test_a_game_given_to_a_worker_that_has_just_died_fails_with_it():
    gateway = Gateway()
    gateway.silence()
    gateway.workers.invite(Invite("new", "guide", "w"))
    assert "new" not in gateway.links
    gateway.workers.tick(1000)
    gateway.links["new"].tick(RESEND_SECONDS)
    assert [each.outcome for each in gateway.sent if type(each) is Abort] == ["system_failed"]
