"""Backs a deployed installation up with pg_dump, and restores it without undoing an erasure."""

import asyncio
import os
import re
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import aio_pika
import msgspec
from sqlalchemy import URL, make_url, select, text

from give_runtime.bus.rabbit import durable_queues
from give_runtime.live.partitioned import redis_store
from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_store import erasure
from give_store.database import Database
from give_store.tables import givers, participations, tombstones


class Tombstone(msgspec.Struct):
    participation: str
    study: str
    mode: str
    condition: str | None
    reason: erasure.Reason
    created_at: float


class Erasures(msgspec.Struct):
    tombstones: list[Tombstone]


async def erasures(db: Database) -> Erasures:
    rows = await db.rows(select(tombstones).order_by("created_at"))
    return Erasures([msgspec.convert(row, Tombstone, from_attributes=True) for row in rows])


async def dump(settings: Settings, file: Path) -> None:
    """One consistent snapshot, which may be taken while people play."""
    schema = f'--schema="{settings.namespace}"'
    await _client(settings, "pg_dump", "--format=custom", "--strict-names", schema, f"--file={file}")


async def restore(settings: Settings, db: Database, file: Path, known: Sequence[Tombstone] = ()) -> int:
    """Replace all data with the backup's, and return how many of its participants were erased again.

    Nothing changes unless the whole file can be read. A restore that is cut short can be run again.
    """
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "restore.sql")
        await _check_backup(settings, db, file)
        await _client(settings, "pg_restore", "--no-owner", "--no-privileges", f"--file={script}", str(file))
        await _check_alone(db)
        await _erase_again(db, known)
        await _forget_live_state(settings)
        # The tombstones cross over inside the transaction, so there is no moment without them.
        schema, columns = f'"{settings.namespace}"', ", ".join(Tombstone.__struct_fields__)
        await _client(
            settings,
            *("psql", "--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1"),
            "--command=SET client_min_messages = error",
            f"--command=CREATE TEMP TABLE carried AS SELECT {columns} FROM {schema}.tombstones",
            f"--command=DROP SCHEMA {schema} CASCADE",
            f"--file={script}",
            f"--command=INSERT INTO {schema}.tombstones ({columns}) TABLE carried ON CONFLICT DO NOTHING",
        )
    await db.close()  # Its connections have prepared statements for tables that are gone.
    await db.migrate()
    return await _erase_again(db)


async def _check_backup(settings: Settings, db: Database, file: Path) -> None:
    contents = await _client(settings, "pg_restore", "--list", str(file))
    if (schemas := re.findall(r" SCHEMA - (\S+)", contents)) != [settings.namespace]:
        raise UserError(
            f"this backup holds {', '.join(schemas) or 'no schema'}, "
            f"but GIVE_NAMESPACE is {settings.namespace}."
        )
    table = await _client(settings, "pg_restore", "-a", "--table=alembic_version", "--file=-", str(file))
    if not (version := re.search(r"FROM stdin;\n(\d+)\n", table)):
        raise UserError("this is not a backup of give-platform.")
    [current] = await db.rows(text("SELECT version_num FROM alembic_version"))
    if version[1] > current.version_num:
        raise UserError("this backup was written by a later version of give-platform: upgrade this one.")


async def _check_alone(db: Database) -> None:
    await db.close()
    others = text(
        "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid() AND datname = current_database()"
        " AND application_name = current_setting('application_name')"
    )
    for _ in range(10):  # The server takes a moment to see a connection close.
        if not await db.rows(others):
            return
        await asyncio.sleep(0.1)
    raise UserError("the platform is still running. Stop every one of its services, then restore.")


async def _erase_again(db: Database, more: Sequence[Tombstone] = ()) -> int:
    async with db.write(lock="admission") as connection:
        if rows := msgspec.to_builtins(list(more)):
            await connection.execute(db.insert(tombstones).on_conflict_do_nothing(), rows)
        returned = select(participations.c.id).where(
            participations.c.id.in_(select(tombstones.c.participation))
        )
        people = list(await connection.scalars(returned))
        for participation in people:
            await erasure.scrub(db, connection, participation)
        erased = select(givers.c.id).where(givers.c.id.in_(select(tombstones.c.participation)))
        for giver in (others := list(await connection.scalars(erased))):
            await erasure.scrub_giver(db, connection, giver)
    return len(people) + len(others)


async def _forget_live_state(settings: Settings) -> None:
    """Running games and unstored events belong to a future that the backup does not have."""
    async with await aio_pika.connect(settings.amqp_url) as connection:
        channel = await connection.channel()
        for queue in durable_queues(settings.namespace, len(settings.redis_urls)):
            await channel.queue_delete(queue)
    live = redis_store(settings.redis_urls, settings.namespace)
    try:
        await live.wipe()
    finally:
        await live.close()


async def _client(settings: Settings, program: str, *arguments: str) -> str:
    """Run one of PostgreSQL's programs. The password stays off its command line."""
    url = make_url(settings.database_url)
    address = URL.create("postgresql", url.username, None, url.host, url.port, url.database, url.query)
    server = [] if program == "pg_restore" else ["--no-password", f"--dbname={address}"]
    env = os.environ | ({"PGPASSWORD": url.password} if url.password else {})
    try:
        done = await asyncio.to_thread(
            subprocess.run, [program, *server, *arguments], env=env, capture_output=True
        )
    except FileNotFoundError:
        raise UserError(f"{program} is not installed. It comes with PostgreSQL's client.") from None
    if done.returncode:
        killed = signal.strsignal(-done.returncode) if done.returncode < 0 else None
        raise UserError(f"{program} failed: {killed or done.stderr.decode(errors='replace').strip()}")
    return done.stdout.decode(errors="replace")
