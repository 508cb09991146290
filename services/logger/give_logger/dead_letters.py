"""The messages that the logger set aside, and a second attempt at storing their events."""

from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import select

from give_logger.store import Storable, keep_dead_letters, mark_complete, store
from give_runtime.bus.mail import ListDecoder, encode
from give_store.database import Database
from give_store.tables import dead_letters, episodes, erased_episodes

AFTER_THE_END = "its episode's log ended before this event"

_decoder = ListDecoder[Storable](Storable)


class Letter(Struct, frozen=True):
    digest: str
    created_at: float
    reason: str
    """Why it was set aside."""
    episodes: list[str]
    """Those of the events in it that can be read."""
    events: int
    problem: str | None
    """What this version finds wrong with it, or with a part of it."""
    body: str
    """Bytes that are not UTF-8 are written as \\xNN."""


class Replayed(Struct):
    letters: int = 0
    stored: int = 0
    """Events that the log lacked."""
    skipped: int = 0
    """Events that were stored already, or whose participant has been erased."""
    remaining: list[Letter] = []


def _read(body: bytes) -> tuple[list[Storable], list[tuple[bytes, str]]]:
    """A letter is a whole message, which is a list, or one part of one."""
    if body.lstrip().startswith(b"{"):
        good, bad = _decoder.decode(b"[%b]" % body)
        return good, [(body, why) for _, why in bad[:1]]
    good, bad = _decoder.decode(body)
    return good, bad if good or bad else [(body, "it holds no event")]


async def letters(db: Database) -> list[Letter]:
    found = []
    for row in await db.rows(select(dead_letters).order_by("created_at", "digest")):
        good, bad = _read(row.body)
        problem = bad[0][1] if bad else AFTER_THE_END if await _too_late(db, good) else None
        ids, text = sorted({record.episode for record in good}), row.body.decode(errors="backslashreplace")
        found.append(Letter(row.digest, row.created_at, row.reason, ids, len(good), problem, text))
    return found


async def replay(db: Database) -> Replayed:
    """A letter is deleted only once all that was in it is stored, erased or in a letter of its own."""
    result = Replayed()
    erased = [row.episode.encode() for row in await db.rows(select(erased_episodes))]
    for row in await db.rows(select(dead_letters)):
        result.letters += 1
        good, bad = _read(row.body)
        late = await _too_late(db, good)
        if fit := [record for record in good if record not in late]:
            stored = await store(db, fit)
            result.stored += stored
            result.skipped += len(fit) - stored
        if late and len(good) == 1 and not bad:
            bad = [(row.body, AFTER_THE_END)]
        else:
            bad += [(encode(record), AFTER_THE_END) for record in late]
        if kept := [(body, why) for body, why in bad if not any(id in body for id in erased)]:
            await keep_dead_letters(db, kept)
        if all(body != row.body for body, _ in kept):
            async with db.write() as connection:
                await connection.execute(dead_letters.delete().filter_by(digest=row.digest))
    await mark_complete(db)
    result.remaining = await letters(db)
    return result


async def _too_late(db: Database, records: Sequence[Storable]) -> list[Storable]:
    """An episode whose live state was lost has been ended after the last event that was stored then."""
    query = select(episodes.c.id, episodes.c.last_seq).where(
        episodes.c.id.in_({record.episode for record in records}), episodes.c.last_seq.is_not(None)
    )
    ends = {row.id: row.last_seq for row in await db.rows(query)}
    return [r for r in records if r.episode in ends and r.seq + (r.type != "ended") > ends[r.episode]]
