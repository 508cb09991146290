import asyncio
import sqlite3
from contextlib import closing

from sqlalchemy import text

from give_runtime.settings import Settings
from give_store.database import open_database


async def test_a_new_database_waits_for_another_process_that_is_setting_it_up(tmp_path):
    """SQLite's own time-out does not cover the change to a write-ahead log."""
    with closing(sqlite3.connect(tmp_path / "give.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(0.3, other.execute, "COMMIT")
        async with open_database(Settings(data=tmp_path)) as db:
            assert await db.rows(text("PRAGMA journal_mode")) == [("wal",)]
