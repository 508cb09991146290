"""Items are kept by the digest of their JSON, so a study's version always means the same ones."""

import asyncio
import hashlib
import time
from collections.abc import Mapping, Sequence

import msgspec
from sqlalchemy import select

from give_schemas.errors import UserError
from give_schemas.rating import RatingItem
from give_store import media
from give_store.database import Database
from give_store.tables import uploads


def encode_items(items: Sequence[RatingItem]) -> tuple[str, str]:
    """The digest, and the text to store under it."""
    data = msgspec.json.encode(items)
    return hashlib.sha256(data).hexdigest()[:32], data.decode()


def decode_items(text: str) -> tuple[RatingItem, ...]:
    return msgspec.json.decode(text, type=tuple[RatingItem, ...])


async def store_items(db: Database, items: Sequence[RatingItem], files: Mapping[str, bytes] = {}) -> str:
    digest, text = await asyncio.to_thread(encode_items, items)
    async with db.write() as connection:
        await media.store(db, connection, files)
        row = {"digest": digest, "data": text, "created_at": time.time()}
        await connection.execute(db.insert(uploads).on_conflict_do_nothing(), row)
    return digest


async def load_items(db: Database, digest: str) -> tuple[RatingItem, ...]:
    """`digest` may have the prefix `upload:`, as it has in a study."""
    digest = digest.removeprefix("upload:")
    row = await db.row(select(uploads.c.data).filter_by(digest=digest)) if digest.isalnum() else None
    if row is None:
        raise UserError(f"this installation has no items stored as upload:{digest[:64]}; use their file")
    return decode_items(row.data)
