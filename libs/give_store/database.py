"""Connections to PostgreSQL or SQLite."""

import asyncio
import secrets
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any
from zlib import crc32

import aiosqlite
from sqlalchemy import URL, Connection, Executable, Row, Table, event, inspect, make_url, select, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, DisconnectionError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from give_runtime.logs import describe
from give_runtime.settings import Settings, without_secrets
from give_schemas.errors import UnreachableError, UserError
from give_store import tables

MIGRATIONS = Path(__file__).with_name("migrations")
PASSING_STATES = ("08", "53", "57")
"""PostgreSQL's classes of error for a lost connection, a lack of resources and a restart."""
SQLITE_PRAGMAS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
SQLITE_PATIENCE_SECONDS = 30
STORAGE_FAILURES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, "53100", "58030")
"""The last two are PostgreSQL's codes for a full disk and an I/O error."""


class Database:
    def __init__(self, settings: Settings) -> None:
        self.postgres = settings.deployed
        self._namespace = settings.namespace
        self._engine = _postgres(settings) if self.postgres else _sqlite(settings.data / "give.db")
        self._one_writer = asyncio.Lock()

    async def rows(self, query: Executable, /, **values: object) -> Sequence[Row[*tuple[Any, ...]]]:
        """Run a query, with `values` for its bound parameters.

        Making a query takes SQLAlchemy longer than running it. One that runs often is therefore a constant.
        """
        async with self.read() as connection:
            return (await connection.execute(query, values)).all()

    async def row(self, query: Executable, /, **values: object) -> Row[*tuple[Any, ...]] | None:
        return next(iter(await self.rows(query, **values)), None)

    async def change(self, statement: Executable, /, **values: object) -> None:
        """Run one statement as a transaction. PostgreSQL then needs one round trip, and not three."""
        async with self.read() if self.postgres else self.write() as connection:
            await connection.execute(statement, values)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """A connection with no transaction."""
        async with self._engine.connect() as connection:
            if self.postgres:  # SQLite's driver begins no transaction for reading.
                # Not on the engine: a task cancelled while that sets it never returns its connection.
                await connection.execution_options(isolation_level="AUTOCOMMIT")
            yield connection

    @asynccontextmanager
    async def write(self, lock: str | None = None) -> AsyncIterator[AsyncConnection]:
        """A transaction. Those with the same `lock` take turns, across processes."""
        if self.postgres:
            async with self._engine.begin() as connection:
                if lock:
                    key = crc32(f"{self._namespace}:{lock}".encode())
                    await connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": key})
                yield connection
        else:
            async with self._one_writer, self._engine.begin() as connection:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An insert that knows `on_conflict_do_nothing` and `on_conflict_do_update`."""
        return postgresql.insert(table) if self.postgres else sqlite.insert(table)

    async def secret(self, name: str) -> str:
        """A random value that every process of this installation shares."""
        async with self.write() as connection:
            row = {"name": name, "value": secrets.token_hex(32)}
            await connection.execute(self.insert(tables.secrets).on_conflict_do_nothing(), row)
            return str(await connection.scalar(select(tables.secrets.c.value).filter_by(name=name)))

    async def migrate(self) -> None:
        async with self.write(lock="migrate") as connection:
            if self.postgres and not await connection.scalar(text("SELECT current_schema()")):
                await connection.exec_driver_sql(f'CREATE SCHEMA "{self._namespace}"')
            await connection.run_sync(_upgrade)

    async def wipe(self) -> None:
        async with self.write() as connection:
            await connection.exec_driver_sql(f'DROP SCHEMA IF EXISTS "{self._namespace}" CASCADE')

    async def close(self) -> None:
        await self._engine.dispose()


@asynccontextmanager
async def open_database(settings: Settings, *, create: bool = True) -> AsyncIterator[Database]:
    """The installation's database, migrated to this version. Readers need not `create` it."""
    if not (create or settings.deployed or (settings.data / "give.db").exists()):
        raise UserError(f"there is no data in {settings.data}. Name another folder with --data.")
    database = Database(settings)
    where = without_secrets(settings.database_url) if settings.deployed else settings.data / "give.db"
    try:
        try:
            await database.migrate()
        except UserError:
            raise
        except Exception as error:
            # Before there is a connection, asyncpg's own errors come through unwrapped.
            if not isinstance(error, OSError | DBAPIError) and not type(error).__module__.startswith(
                "asyncpg"
            ):
                raise
            state = getattr(getattr(error, "orig", error), "sqlstate", None) or ""
            passing = settings.deployed and (isinstance(error, OSError) or state.startswith(PASSING_STATES))
            kind = UnreachableError if passing else UserError
            raise kind(f"cannot open the database {where}: {describe(error)}") from None
        with naming_storage_failures(f"the database {where}", DBAPIError):
            yield database
    finally:
        await database.close()


@contextmanager
def naming_storage_failures(what: str, kind: type[Exception] = sqlite3.Error) -> Iterator[None]:
    """Turn a database's error from a full, read-only or failing disk into a `UserError` that names `what`."""
    try:
        yield
    except kind as error:
        cause = getattr(error, "orig", error)
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if (getattr(cause, "sqlstate", None) or code) not in STORAGE_FAILURES:
            raise
        raise UserError(
            f"cannot write {what}: {cause}. Check the free space and any limit on file size."
        ) from None


def _postgres(settings: Settings) -> AsyncEngine:
    url = make_url(settings.database_url).set(drivername="postgresql+asyncpg")
    if "sslmode" in url.query:  # libpq's name for what asyncpg calls `ssl`
        url = url.update_query_dict({"ssl": str(url.query["sslmode"])}).difference_update_query(["sslmode"])
    server = {"search_path": f'"{settings.namespace}"', "idle_in_transaction_session_timeout": "30s"}
    server["application_name"] = f"give:{settings.namespace}"  # By this a restore sees who is connected.
    engine = create_async_engine(
        url,
        pool_size=6,
        max_overflow=0,
        pool_timeout=10,
        hide_parameters=True,
        connect_args={"server_settings": server, "timeout": 5, "command_timeout": 30},
    )

    @event.listens_for(engine.sync_engine, "checkout")
    def replace_if_closed(connection: Any, *_: object) -> None:
        """The driver knows when the server has hung up, so this needs no round trip."""
        if connection.driver_connection.is_closed():
            raise DisconnectionError

    return engine


def _sqlite(path: Path) -> AsyncEngine:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"cannot use {path.parent} as the data folder: {error.strerror}") from None
    url = URL.create("sqlite+aiosqlite", database=str(path))
    engine = create_async_engine(url, hide_parameters=True, connect_args={"timeout": SQLITE_PATIENCE_SECONDS})

    @event.listens_for(engine.sync_engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        connection.run_async(_set_pragmas)

    return engine


async def _set_pragmas(connection: aiosqlite.Connection) -> None:
    """SQLite's own time-out does not cover a new file's change of journal, which two processes may try."""
    deadline = time.monotonic() + SQLITE_PATIENCE_SECONDS
    while True:
        try:
            await connection.executescript(SQLITE_PRAGMAS)
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        await asyncio.sleep(0.02)


def _upgrade(connection: Connection) -> None:
    latest = max(path.name[1:4] for path in MIGRATIONS.glob("versions/v*.py"))
    current = ""
    if inspect(connection).has_table("alembic_version"):
        current = connection.scalar(text("SELECT version_num FROM alembic_version")) or ""
    if current > latest:
        raise UserError("the database was written by a later version of give-platform: upgrade this one")
    if current < latest:
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
