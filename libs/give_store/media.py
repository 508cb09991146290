"""Images, audio and video, stored under a hash of their content."""

from collections.abc import AsyncIterator, Mapping

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_store.database import Database
from give_store.tables import media

PART_BYTES = 1 << 18


async def store(db: Database, connection: AsyncConnection, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        rows = [
            {"name": name, "part": part, "size": len(data), "data": data[start : start + PART_BYTES]}
            for part, start in enumerate(range(0, len(data), PART_BYTES))
        ]
        await connection.execute(db.insert(media).on_conflict_do_nothing(), rows)


async def size_of(db: Database, name: str) -> int:
    """Count a file's bytes. One that is not stored has none."""
    row = await db.row(select(media.c.size).filter_by(name=name, part=0))
    return int(row.size) if row else 0


async def read(db: Database, name: str, start: int, stop: int) -> AsyncIterator[bytes]:
    """Yield the bytes from `start` up to `stop`, with one query for each part."""
    for part in range(start // PART_BYTES, -(-stop // PART_BYTES)):
        if row := await db.row(select(media.c.data).filter_by(name=name, part=part)):
            yield row.data[max(0, start - part * PART_BYTES) : stop - part * PART_BYTES]
