import asyncio
import time

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from msgspec import Raw
from sqlalchemy import select, text

from give_logger.service import LoggerService
from give_logger.store import Storable, mark_complete, store
from give_runtime.bus.mail import encode
from give_runtime.live.base import event_key
from give_schemas.episode import Record, Started
from give_schemas.errors import UserError
from give_store import tables
from give_store.context import open_context
from give_store.episodes import read_log, record_episodes
from give_store.wipe import wipe
from tests.integration.contracts.helpers import deployed, eventually, fenced, new_episode, running
from tests.support.servers import fresh_namespace


async def promised(db):
    id = new_episode()
    async with db.write() as connection:
        started = Started(task="hunt", config=Raw(b"{}"), seed=1, platform_version="0")
        await record_episodes(connection, {id: started})
    return id


def record(id, seq, data=b"{}", *, type="noted", age=0, kind=Record):
    return kind(id, seq, type, seq / 10, time.time() - age, Raw(data), 1)


def ending(id, seq, **named):
    return record(id, seq, b'{"type":"ended","outcome":"won"}', type="ended", **named)


async def row_of(db, id, **equal):
    return await db.row(select(tables.episodes).filter_by(id=id, **equal))


async def test_the_migrations_make_the_tables_that_the_code_expects(context):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), tables.metadata)

    await asyncio.gather(context.db.migrate(), context.db.migrate())
    async with context.db.read() as connection:
        assert await connection.run_sync(differences) == []


async def test_a_database_from_a_later_version_is_refused(context):
    async def set_version(version):
        async with context.db.write() as connection:
            await connection.execute(text("UPDATE alembic_version SET version_num = :v"), {"v": version})

    (current,) = await context.db.row(text("SELECT version_num FROM alembic_version"))
    await set_version("999")
    try:
        with pytest.raises(UserError, match="later version"):
            await context.db.migrate()
    finally:
        await set_version(current)


async def test_a_repeat_is_stored_once(context):
    db, id = context.db, await promised(context.db)
    first, second = (record(id, seq, kind=Storable) for seq in (1, 2))
    assert await store(db, [first, first]) == 1
    assert sum(await asyncio.gather(store(db, [second, first]), store(db, [first, second]))) == 1
    assert [each.seq for each in await read_log(db, id)] == [1, 2]


async def test_an_episode_is_complete_only_without_a_gap(context):
    db, id = context.db, await promised(context.db)
    await store(db, [ending(id, 3, kind=Storable), *(record(id, seq, kind=Storable) for seq in (0, 1))])
    await mark_complete(db)
    row = await row_of(db, id)
    assert (row.outcome, row.last_seq, row.unsent, row.complete) == ("won", 3, None, False)
    await store(db, [record(id, 2, kind=Storable)])
    await mark_complete(db)
    assert (await row_of(db, id)).complete


async def test_bad_records_are_set_aside_and_the_rest_kept_byte_for_byte(context):
    db, id = context.db, await promised(context.db)
    odd = '{"text": "\\u0000 \\\\ ü 🏆",  "from_a_later_version": [1.0, 1e400]}'.encode()
    good = [record(id, 1, odd), record(id, 2, type="of_a_later_version"), ending(id, 3)]
    bad = [
        encode(record(id, 2**31)),
        encode(record("nul\0", 1)),
        encode(record(id, 4, b'"\xff"')),
        encode(record(id, 4, type="ended")),
        b"null",
    ]
    await context.bus.log(b"\x00 not JSON")
    await context.bus.log(b"[%b]" % b",".join([encode(good[0]), *bad, *map(encode, good[1:])]))

    async def letters():
        rows = await db.rows(select(tables.dead_letters))
        return rows if len(rows) > len(bad) else None

    async with running(LoggerService(context).run()):
        await eventually(lambda: row_of(db, id, complete=True))
        rows = await eventually(letters)
    assert await read_log(db, id) == good
    assert {row.body for row in rows} == {*bad, b"\x00 not JSON"}
    assert all(row.reason for row in rows)


async def test_events_that_never_came_over_the_bus_are_swept_up(context):
    db, live, id = context.db, context.live, await promised(context.db)
    old, fresh = record(id, 1, age=60), ending(id, 2)
    events = {event_key(id, each.seq): encode(each) for each in (old, fresh)}
    await live.commit(fenced(await live.lease("me", 0), id, events=events))
    async with running(LoggerService(context).run()):
        assert (await eventually(lambda: read_log(db, id)))[0] == old
    # A logger that stops takes the rest with it, however fresh.
    assert await read_log(db, id) == [old, fresh]
    assert await live.backlog() == 0
    assert (await row_of(db, id)).complete


async def test_a_wipe_spares_another_namespace(servers):
    id = new_episode()
    with fresh_namespace(servers) as name:
        spared, doomed = deployed(servers, name), deployed(servers, name[:-1])
        try:
            for settings in (spared, doomed):
                async with open_context(settings) as context:
                    await store(context.db, [record(id, 1, kind=Storable)])
                    leases = await context.live.lease("me", 0)
                    await context.live.commit(fenced(leases, id, states={id: b"1"}))
                    await context.bus.log(encode([record(id, 2)]))
            await wipe(doomed)
            for settings, seqs in ((spared, [1, 2, 3]), (doomed, [3])):
                async with open_context(settings) as context, running(LoggerService(context).run()):
                    await context.bus.log(encode([record(id, 3)]))
                    await eventually(lambda: read_log(context.db, id, after=2))
                    assert [each.seq for each in await read_log(context.db, id)] == seqs
                    assert await context.live.unknown([id]) == ([id] if settings is doomed else [])
        finally:
            await wipe(doomed)


async def test_a_reader_that_is_cancelled_at_any_step_returns_its_connection(context):
    for steps in range(1, 12):
        await context.db.rows(select(tables.systems))  # So that a connection waits in the pool.
        reading = asyncio.create_task(context.db.rows(select(tables.systems)))
        for _ in range(steps):
            await asyncio.sleep(0)
        reading.cancel()
        await asyncio.wait([reading])
        assert context.db._engine.pool.checkedout() == 0
