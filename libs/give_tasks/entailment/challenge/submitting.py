"""A team's routes: the pairs, its submissions and their receipts, and the released results."""

import asyncio
import hashlib
import time

import msgspec
from litestar import Response, delete, get, post
from litestar.params import FromPath, JSONBody
from msgspec.structs import replace
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_console.access import Call, missing
from give_console.challenge.guards import background_of, embargoed, team_of
from give_runtime import smtp
from give_runtime.http.problems import ProblemError
from give_schemas import submissions as api
from give_schemas.entailment import Fault, Run
from give_store import challenges as store
from give_store.episodes import new_id
from give_store.tables import submissions, teams, test_sets
from give_tasks.entailment.challenge import receipts, records
from give_tasks.entailment.challenge.outbox import Outbox
from give_tasks.entailment.files import check_run, write_pairs


def _download(content: bytes, name: str) -> Response[bytes]:
    return Response(content, headers={"content-disposition": f'attachment; filename="{name}"'})


@get("/pairs", media_type="application/xml")
async def download_pairs(request: Call) -> Response[bytes]:
    id = team_of(request).challenge.id
    key = await records.key(request.db, id)
    return _download(await asyncio.to_thread(write_pairs, key.pairs), f"{id}-pairs.xml")


def _form_faults(form: api.NewSubmission, run: Run | None) -> list[str]:
    undeclared = run and run.justified and form.automatic_justifications is None
    checks = {
        "name your organisation": not form.organisation.strip(),
        "the contact must be one email address": not smtp.is_address(form.contact.strip()),
        "describe the run": not form.description.strip(),
        "the decisions must be made completely automatically": not form.automatic_decisions,
        "the run has justifications: say whether they were made automatically": undeclared,
    }
    return [fault for fault, found in checks.items() if found]


def _lateness(challenge: store.Challenge, at: float) -> str | None:
    assert challenge.rules.submissions
    deadline = challenge.rules.submissions.deadline
    late = at > deadline or challenge.study or challenge.results
    return f"the deadline was {receipts.moment(deadline)}" if late else None


async def _rule_faults(connection: AsyncConnection, team: store.Team, new: api.Submission) -> list[str]:
    """What depends on other submissions, or on rules that can change. It needs the `store.LOCK`."""
    challenge = await store.current(connection, team.challenge.id)
    assert challenge.rules.submissions
    faults = [late] if (late := _lateness(challenge, new.received_at)) else []
    taken = select(submissions.c.id).filter_by(challenge=challenge.id, tag=new.tag.lower())
    if new.tag.isalnum() and await connection.scalar(taken):
        faults.append(f"the run tag {new.tag} is taken; choose another")
    most = challenge.rules.submissions.runs_per_team
    if len(await records.accepted_tags(connection, team=team.id)) >= most:
        faults.append(f"your team has as many runs as it may have ({most}); withdraw one first")
    return faults


async def _admit(connection: AsyncConnection, team: store.Team, key: records.Key) -> None:
    """The refusals that get no receipt."""
    if not await connection.scalar(select(teams.c.id).filter_by(id=team.id)):
        raise missing("team")
    uploaded_at = select(test_sets.c.created_at).filter_by(challenge=team.challenge.id)
    if await connection.scalar(uploaded_at) != key.uploaded_at:
        raise ProblemError(409, "stale", "The test set has just been replaced. Download the pairs again.")
    recent = (submissions.c.team == team.id) & (submissions.c.received_at > time.time() - 86_400)
    if (await connection.scalar(select(func.count()).where(recent)) or 0) >= api.MAX_DAILY_SUBMISSIONS:
        limit = f"A team may submit {api.MAX_DAILY_SUBMISSIONS} times in 24 hours."
        raise ProblemError(429, "too_many", f"{limit} Try your files with `give rte check`.")


@post("/submissions")
async def submit_run(request: Call, data: JSONBody[api.NewSubmission]) -> Response[api.Receipt]:
    """A rejection is a `Receipt` too, with the status 422."""
    received_at, db, team, content = time.time(), request.db, team_of(request), data.file.content
    data.file.check_size()
    key, contact = await records.key(db, team.challenge.id), data.contact.strip()
    async with request.console.reading.take():
        run, of_file = await asyncio.to_thread(check_run, content, data.tag, key.pairs.ids)
    mailed = bool(request.console.context.settings.smtp_url) and smtp.is_address(contact)
    new = api.Submission(
        id=new_id("s"),
        challenge=team.challenge.rules.title,
        team=team.name,
        account=request.account.name,
        received_at=received_at,
        verdict="rejected",
        organisation=data.organisation.strip(),
        contact=contact,
        tag=data.tag,
        description=data.description.strip(),
        justifications="none",
        file=data.file.name,
        sha256=hashlib.sha256(content).hexdigest(),
        mail="waiting" if mailed else "off",
    )
    if run and run.justified and data.automatic_justifications is not None:
        new = replace(new, justifications="automatic" if data.automatic_justifications else "manual")
    async with db.write(lock=store.LOCK) as connection:
        await _admit(connection, team, key)
        general = await _rule_faults(connection, team, new) + _form_faults(data, run)
        faults = [*(Fault(None, each) for each in general), *of_file]
        new = replace(new, verdict="rejected" if faults else "accepted")
        row = {
            "id": new.id,
            "challenge": team.challenge.id,
            "team": team.id,
            "received_at": received_at,
            "verdict": new.verdict,
            "tag": None if faults else new.tag.lower(),
            "file": None if faults else content,
            "form": msgspec.json.encode(new).decode(),
            "faults": msgspec.json.encode(faults).decode(),
            "mail": new.mail,
            "mail_at": received_at if mailed else None,
        }
        await connection.execute(submissions.insert(), row)
    background_of(request, Outbox).wake()
    receipt = api.Receipt(new, faults, receipts.text(new, faults))
    return Response(receipt, status_code=422 if faults else 201)


@get("/submissions")
async def list_submissions(request: Call) -> list[api.Submission]:
    return await records.find(request.db, team=team_of(request).id)


@get("/submissions/{submission:str}")
async def read_receipt(request: Call, submission: FromPath[str]) -> api.Receipt:
    if found := await records.receipt(request.db, id=submission, team=team_of(request).id):
        return found
    raise missing("submission")


@get("/submissions/{submission:str}/file", media_type="text/plain")
async def download_run(request: Call, submission: FromPath[str]) -> Response[bytes]:
    """Gives the run's file, named by its tag, as `give rte` expects."""
    found = await records.find(request.db, id=submission, team=team_of(request).id)
    if not (found and (content := await records.file(request.db, id=submission))):
        raise missing("run")
    return _download(content, found[0].tag)


@delete("/submissions/{submission:str}")
async def withdraw_run(request: Call, submission: FromPath[str]) -> None:
    """Withdraws a run. Its receipt stays, and so its tag stays taken."""
    team = team_of(request)
    run = submissions.update().filter_by(id=submission, team=team.id, verdict="accepted")
    async with request.db.write(lock=store.LOCK) as connection:
        if late := _lateness(await store.current(connection, team.challenge.id), time.time()):
            raise ProblemError(409, "wrong_phase", f"A run can no longer be withdrawn: {late}.")
        if not (await connection.execute(run.values(verdict="withdrawn", file=None))).rowcount:
            raise missing("run")


@get("/leaderboard")
async def read_leaderboard(request: Call) -> api.Leaderboard:
    if results := team_of(request).challenge.results:
        return msgspec.json.decode(results, type=api.Leaderboard)
    raise embargoed()


@get("/key", media_type="text/plain")
async def download_key(request: Call) -> Response[bytes]:
    challenge = team_of(request).challenge
    if not challenge.results:
        raise embargoed()
    key = (await records.key(request.db, challenge.id)).pairs
    # A bare NO would leave it open whether the key is three-way.
    spelt = {"NO": "CONTRADICTION"} if all(pair.gold != "UNKNOWN" for pair in key.pairs) else {}
    lines = (f"{pair.id} {spelt.get(pair.gold or '', pair.gold)}\n" for pair in key.pairs)
    return _download("".join(lines).encode(), f"{challenge.id}-key.txt")


ROUTES = [
    download_pairs,
    submit_run,
    list_submissions,
    read_receipt,
    download_run,
    withdraw_run,
    read_leaderboard,
    download_key,
]
