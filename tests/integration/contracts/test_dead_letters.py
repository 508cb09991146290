"""What the logger set aside can be replayed, any number of times, and never against an erasure."""

import asyncio
import json
import subprocess
import sys

import msgspec

from give_logger import dead_letters
from give_logger.store import keep_dead_letters
from give_runtime.bus.rabbit import DELIVERY_LIMIT
from give_runtime.settings import Settings
from give_schemas.episode import Started
from give_store import tables
from give_store.context import open_context
from give_store.database import open_database
from give_store.episodes import read_log, record_episodes
from tests.integration.contracts.helpers import deployed, into, running, take

STARTED = Started(task="hunt", config=msgspec.Raw(b"{}"), seed=0, platform_version="1")


def event(episode, seq, type="noted", **data):
    return {"episode": episode, "seq": seq, "type": type, "at": 0, "wall": 1, "data": data, "v": 1}


async def set_aside(db, *bodies):
    encoded = [body if isinstance(body, bytes) else json.dumps(body).encode() for body in bodies]
    await keep_dead_letters(db, [(body, "delivered too often") for body in encoded])


async def test_a_replay_stores_what_it_can_once_and_keeps_the_rest(context):
    db = context.db
    async with db.write() as connection:
        await record_episodes(connection, {"kept": STARTED})
        await connection.execute(
            tables.erased_episodes.insert(), {"episode": "erased", "settled": True, "created_at": 0}
        )
    first, last = event("kept", 1), event("kept", 2, "ended", outcome="won")
    mixed = [first, event("erased", 1), {"episode": "erased"}, {"seq": "x"}]
    await set_aside(db, mixed, [first], last, b"\xff not JSON", b"[]")

    result = await dead_letters.replay(db)
    assert (result.letters, result.stored, result.skipped) == (5, 2, 2)
    assert sorted(letter.body for letter in result.remaining) == ["[]", "\\xff not JSON", '{"seq": "x"}']
    assert all(letter.problem for letter in result.remaining)
    assert await db.row(tables.episodes.select().filter_by(id="kept", complete=True, outcome="won"))
    assert await dead_letters.replay(db) == dead_letters.Replayed(3, 0, 0, result.remaining)

    await set_aside(db, [first, event("kept", 3)])
    late = (await dead_letters.replay(db)).remaining[-1]
    assert (late.problem, late.episodes, late.events) == (dead_letters.AFTER_THE_END, ["kept"], 1)
    assert (await dead_letters.replay(db)).remaining[-1] == late
    assert (len(await read_log(db, "kept")), await read_log(db, "erased")) == (2, [])


async def test_the_command_lists_replays_and_says_what_remains(tmp_path):
    async with open_database(Settings(data=tmp_path)) as db:
        await set_aside(db, [event("e", 1)], b"not JSON")

    async def give(*arguments):
        command = [sys.executable, "-m", "give_cli", "dead-letters", *arguments, "--data", tmp_path]
        return await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)

    listed = json.loads((await give("list", "--json")).stdout)
    assert sorted(letter["events"] for letter in listed["letters"]) == [0, 1]
    done = await give("replay")
    assert (done.returncode, done.stderr) == (1, "")
    assert "Events stored: 1." in done.stdout
    assert "cannot be stored: JSON is malformed" in done.stdout


async def test_rabbitmq_sets_aside_a_message_that_every_logger_dies_holding(servers, namespace):
    held, buried = asyncio.Queue(), asyncio.Queue()

    async def hang(bodies):
        held.put_nowait(bodies)
        await asyncio.Future()

    async with open_context(deployed(servers, namespace)) as context:
        await context.bus.log(b"[1]")
        for _ in range(DELIVERY_LIMIT + 1):
            bus = type(context.bus)(servers.amqp_url, namespace)
            await bus.open()
            async with running(bus.consume_log(hang, hang)):
                assert await take(held) == [[b"[1]"]]
            await bus.close()
        async with running(context.bus.consume_log(hang, into(buried))):
            assert await take(buried) == [b"[1]"]
    assert held.empty()
