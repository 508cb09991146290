"""Test sets and submissions, as they are stored."""

from collections.abc import AsyncIterator
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Row, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_runtime.http.problems import ProblemError
from give_schemas.entailment import Fault, PairSet
from give_schemas.submissions import Receipt, Submission
from give_store import tables
from give_store.database import Database
from give_store.tables import submissions
from give_tasks.entailment.challenge import receipts

_FORM = submissions.c["form", "verdict", "mail"]


class Key(NamedTuple):
    pairs: PairSet
    uploaded_at: float


async def key(db: Database, challenge: str) -> Key:
    if row := await db.row(select(tables.test_sets).filter_by(challenge=challenge)):
        return Key(msgspec.json.decode(row.pairs, type=PairSet), row.created_at)
    raise ProblemError(409, "wrong_phase", "The organiser has not uploaded the test set yet.")


def _submission(row: Row[*tuple[Any, ...]]) -> Submission:
    return replace(msgspec.json.decode(row.form, type=Submission), verdict=row.verdict, mail=row.mail)


async def find(db: Database, **which: str) -> list[Submission]:
    """The latest 2,000, which is as many runs as a challenge can accept."""
    query = select(*_FORM).filter_by(**which).order_by(submissions.c.received_at.desc()).limit(2_000)
    return [_submission(row) for row in await db.rows(query)]


async def receipt(db: Database, **which: str) -> Receipt | None:
    row = await db.row(select(*_FORM, submissions.c.faults).filter_by(**which))
    if row is None:
        return None
    submission, faults = _submission(row), msgspec.json.decode(row.faults, type=list[Fault])
    return Receipt(submission, faults, receipts.text(submission, faults))


async def file(db: Database, **which: str) -> bytes | None:
    row = await db.row(select(submissions.c.file).filter_by(**which))
    return row.file if row else None


async def accepted(db: Database, challenge: str) -> AsyncIterator[tuple[Submission, bytes]]:
    """Yield the accepted runs with their files, holding one file at a time."""
    for submission in await find(db, challenge=challenge, verdict="accepted"):
        if content := await file(db, id=submission.id):
            yield submission, content


async def accepted_tags(connection: AsyncConnection, **which: str) -> set[str]:
    """Read the tags of the accepted runs, in lower case."""
    return set(await connection.scalars(select(submissions.c.tag).filter_by(verdict="accepted", **which)))
