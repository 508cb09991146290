import asyncio

import pytest

from give_runtime.live import base, redis
from give_runtime.live.base import FencedError, Marker, Saved, event_key
from give_schemas.bus import SHARDS, Presence, shard_of
from give_store.context import open_context
from tests.integration.contracts.helpers import deployed, eventually, fenced, new_episode


async def test_an_episode_is_unknown_then_saved_then_a_marker(context):
    live, id = context.live, new_episode()
    leases = await live.lease("me", 0)
    assert await live.unknown([id]) == [id]

    await live.commit(fenced(leases, id, started={id: b"first"}, states={id: b"1"}))
    await live.commit(fenced(leases, id, states={id: b"2"}))
    assert Saved(id, b"first", b"2") in await live.load(shard_of(id))
    assert (await live.unknown([id]), await live.markers([id])) == ([], {})

    marker = Marker(7, "won", {"participant": "p1"})
    await live.commit(fenced(leases, id, states={id: b"3"}, ended={id: marker}))
    assert id not in [saved.episode for saved in await live.load(shard_of(id))]
    assert (await live.unknown([id]), await live.markers([id, "other"])) == ([], {id: marker})


async def test_a_commit_outlives_its_process(settings):
    id = new_episode()
    async with open_context(settings) as before:
        leases = await before.live.lease("me", 0)
        await before.live.commit(fenced(leases, id, started={id: b"first"}, states={id: b"1"}))
        await before.live.release("me")
    async with open_context(settings) as after:
        assert Saved(id, b"first", b"1") in await after.live.load(shard_of(id))


async def test_events_stay_until_they_are_forgotten(context):
    live, id = context.live, new_episode()
    events = {event_key(id, seq): b"%d" % seq for seq in range(1, 5001)}
    await live.commit(fenced(await live.lease("me", 0), id, events=events))
    assert await live.backlog() == 5000
    assert {key: data async for page in live.scan_pending() for key, data in page.items()} == events
    await live.forget(list(events)[1:])
    assert await live.pending(list(events)[:3]) == [b"1"]
    await live.forget(list(events))
    assert await live.backlog() == 0


async def test_empty_questions_have_empty_answers(context):
    live = context.live
    await live.forget([])
    assert (await live.markers([]), await live.unknown([]), await live.pending([])) == ({}, [], [])


@pytest.mark.parametrize("successor", ["me", "another"])
async def test_a_write_under_an_old_fence_changes_nothing(context, successor):
    live, id = context.live, new_episode()
    old = await live.lease("me", 0)
    assert await live.lease("me", 0) == old
    if successor != "me":
        await live.release("me")
    await live.lease(successor, 0, afresh=successor == "me")
    with pytest.raises(FencedError):
        await live.commit(fenced(old, id, started={id: b"x"}, states={id: b"x"}, events={f"{id}:1": b"x"}))
    await live.release(successor)
    assert (await live.unknown([id]), await live.pending([f"{id}:1"])) == ([id], [])


async def test_nobody_owns_a_shard_once_the_last_owner_has_left(context):
    await context.live.lease("me", 0)
    assert await context.live.owners() == dict.fromkeys(range(SHARDS), "me")
    await context.live.release("me")
    assert await context.live.owners() == {}


async def test_a_worker_is_where_it_was_last_announced_until_that_is_stale(context, monkeypatch):
    here, there = (Presence("guide", "w1", "hunt", "1", 5, gateway) for gateway in ("b", "a"))
    await context.live.announce("b", [here])
    await context.live.announce("a", [there])
    assert await context.live.workers() == [there]
    monkeypatch.setattr(base, "PRESENCE_SECONDS", 0)
    assert await context.live.workers() == []


@pytest.fixture
async def shared(servers, namespace, monkeypatch):
    monkeypatch.setattr(redis, "LEASE_SECONDS", 60)
    live = redis.RedisStore(deployed(servers, namespace).redis_url, namespace)
    yield live
    await live.close()


async def test_replicas_share_the_shards_evenly_as_they_come(shared):
    names = []
    for name in "kcafjbdieg":
        names.append(name)
        for _ in range(3):
            held = {each: await shared.lease(each, 1) for each in names}
        assert sorted(shard for leases in held.values() for shard in leases) == list(range(SHARDS))
        assert {len(leases) for leases in held.values()} <= {SHARDS // len(names), SHARDS // len(names) + 1}
        assert await shared.owners() == {shard: each for each, leases in held.items() for shard in leases}


async def test_a_silent_owner_loses_its_shards_and_its_successor_knows_since_when(shared, monkeypatch):
    id = new_episode()
    with monkeypatch.context() as patch:
        patch.setattr(redis, "LEASE_SECONDS", 0.05)
        old = await shared.lease("frozen", 1234.5)
    new = await eventually(lambda: shared.lease("heir", 0))
    assert {lease.stopped_at for lease in new.values()} == {1234.5}
    assert len(new) == SHARDS
    with pytest.raises(FencedError):
        await shared.commit(fenced(old, id, states={id: b"stale"}))
    assert await shared.lease("frozen", 1240) == {}


async def test_polling_for_workers_can_be_cancelled_at_any_moment(context):
    """On Python 3.11, the Redis client loses a cancellation that comes just as a command has been sent."""

    async def poll(enough):
        while not enough.is_set():
            await context.live.has_gateway()
            await asyncio.sleep(0)

    for turns in range(30):
        task = asyncio.create_task(poll(enough := asyncio.Event()))
        for _ in range(turns):
            await asyncio.sleep(0)
        task.cancel()
        enough.set()
        await asyncio.wait([task])
        assert task.cancelled(), turns
