"""The organiser's routes for the test set, the accepted runs and the leaderboard."""

import asyncio
import time
from collections import Counter

import msgspec
from litestar import get, put
from litestar.params import JSONBody
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_console.access import Call
from give_console.challenge import evaluation
from give_console.challenge.guards import challenge_of
from give_runtime.http.problems import ProblemError
from give_schemas import submissions as api
from give_schemas.entailment import PairSet
from give_schemas.errors import FieldError, UserError
from give_store import challenges as store
from give_store.tables import submissions, test_sets
from give_tasks.entailment.challenge import receipts, records
from give_tasks.entailment.files import read_key, read_pairs, with_key


def _read(data: api.NewTestSet) -> PairSet:
    data.pairs.check_size()
    pairs = read_pairs(data.pairs.content, data.pairs.name, None if data.key else data.ways, data.encoding)
    if data.key is None:
        return pairs
    data.key.check_size()
    return with_key(pairs, read_key(data.key.content, data.key.name, data.ways, data.encoding))


@put("/test-set")
async def upload_test_set(request: Call, data: JSONBody[api.NewTestSet]) -> api.TestSet:
    db, challenge = request.db, challenge_of(request)
    async with request.console.reading.take():
        pairs = await asyncio.to_thread(_read, data)
    if pairs.ways is None:
        raise UserError(f"{pairs.source}: the pairs have no labels. Upload their key with them.")
    labels = Counter(str(pair.gold) for pair in pairs.pairs)
    summary = api.TestSet(len(pairs.pairs), pairs.ways, dict(labels.most_common()), pairs.notices)
    row = {
        "summary": msgspec.json.encode(summary).decode(),
        "pairs": msgspec.json.encode(pairs).decode(),
        "created_at": time.time(),
    }
    async with store.developing(db, challenge) as connection:
        if await records.accepted_tags(connection, challenge=challenge.id):
            old = await connection.scalar(select(test_sets.c.pairs).filter_by(challenge=challenge.id))
            if _questions(msgspec.json.decode(old or "", type=PairSet)) != _questions(pairs):
                raise UserError("runs have been accepted, so the pairs must stay. Only their key can change.")
            del row["created_at"]
            await connection.execute(test_sets.update().filter_by(challenge=challenge.id).values(row))
        else:
            await connection.execute(test_sets.delete().filter_by(challenge=challenge.id))
            await connection.execute(test_sets.insert(), {"challenge": challenge.id, **row})
    return summary


def _questions(pairs: PairSet) -> set[tuple[str, str, str]]:
    return {(pair.id, pair.text, pair.hypothesis) for pair in pairs.pairs}


@get("/submissions")
async def list_accepted(request: Call) -> list[api.Submission]:
    return await records.find(request.db, challenge=challenge_of(request).id, verdict="accepted")


async def leaderboard(request: Call, challenge: store.Challenge) -> api.Leaderboard:
    """Return the leaderboard, which exists once there is a test set."""
    if not challenge.results:
        await records.key(request.db, challenge.id)
    return await evaluation.results(request, challenge, api.Leaderboard)


@get("/leaderboard")
async def preview_leaderboard(request: Call) -> api.Leaderboard:
    return await leaderboard(request, challenge_of(request))


def require_closed(challenge: store.Challenge) -> None:
    if challenge.phase == "open":
        raise ProblemError(409, "wrong_phase", "Wait until the deadline has passed.")


async def check_unchanged(connection: AsyncConnection, challenge: str, tags: set[str]) -> None:
    """Refuse if the accepted runs are no longer `tags`, which were read outside the `store.LOCK`."""
    require_closed(await store.current(connection, challenge))
    if await records.accepted_tags(connection, challenge=challenge) != {tag.lower() for tag in tags}:
        raise ProblemError(409, "stale", "The accepted runs have just changed. Please try again.")


async def check_rules(connection: AsyncConnection, challenge: str, rules: api.SubmissionRules) -> None:
    latest = select(func.max(submissions.c.received_at)).filter_by(challenge=challenge, verdict="accepted")
    if (last := await connection.scalar(latest)) and last > rules.deadline:
        reason = f"the deadline cannot come before the run that was accepted at {receipts.moment(last)}"
        raise FieldError(("submissions", "deadline"), reason)


ROUTES = [upload_test_set, list_accepted, preview_leaderboard]
