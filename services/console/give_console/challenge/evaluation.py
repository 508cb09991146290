"""The steps of an evaluation that every kind of challenge shares: its study and its results."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar

import msgspec
from sqlalchemy.ext.asyncio import AsyncConnection

from give_console.access import Call
from give_console.jobs import Job
from give_schemas.errors import FieldError
from give_schemas.study import Study, StudyFile
from give_store import challenges, studies, tables
from give_studies import studyfile

T = TypeVar("T")


async def resolve(request: Call, file: StudyFile) -> Study:
    """Check a study and load its materials, in a thread."""
    async with request.console.reading.take():
        return await asyncio.to_thread(studyfile.resolve, file)


@asynccontextmanager
async def recording(
    request: Call, challenge: challenges.Challenge, file: StudyFile
) -> AsyncIterator[AsyncConnection]:
    """Save a draft, and record it as the challenge's study when the block ends.

    The block runs under the challenges' lock. If it raises, the draft is deleted.
    """
    db = request.db
    try:
        await studies.save(db, await resolve(request, file), challenge.owner, after=0)
    except studies.StaleError as error:
        raise FieldError(("study",), str(error)) from None
    try:
        async with db.write(lock=challenges.LOCK) as connection:
            yield connection
            row = {"challenge": challenge.id, "study": file.id}
            await connection.execute(tables.evaluations.insert(), row)
    except Exception:
        await studies.delete_draft(db, file.id)
        raise


async def results(request: Call, challenge: challenges.Challenge, kind: type[T]) -> T:
    """Return the released results, or else compute them in a job's process."""
    if challenge.results:
        return msgspec.json.decode(challenge.results, type=kind)
    job = Job("challenge", challenge.id, "live", by=request.account.name)
    with await request.console.jobs.run(job) as result:
        return msgspec.json.decode(result.read(), type=kind)
