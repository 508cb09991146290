"""The routes for reports, exports and transcripts."""

from collections.abc import Iterator
from typing import IO, Annotated, Literal

from litestar import get
from litestar.params import FromPath, FromQuery, QueryParameter
from litestar.response import Stream
from sqlalchemy import select

from give_analysis.transcripts import read_transcript
from give_console.access import Call, missing
from give_console.jobs import Job
from give_console.listing import Offset
from give_schemas.rehearsal import MAX_PARTICIPANTS, PreviewTargets, RehearsalOptions
from give_schemas.task_runs import Transcript
from give_store.tables import episodes
from give_studies import conditions, preview

Counted = Literal["live", "pilot"]

REPORT_POLICY = (
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'self'"
)
"""The report is one file with its styles and plots. It needs no script, and gets none."""
MEDIA = {"html": "text/html", "json": "application/json", "zip": "application/zip", "csv": "text/csv"}


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while chunk := file.read(1 << 18):
            yield chunk


async def download(request: Call, job: Job, name: str, suffix: str) -> Stream:
    file = f"{job.study or job.runs[0]}{'-pilot' * (job.mode == 'pilot')}-{name}.{suffix}"
    how = "inline" if job.kind in ("report", "rehearsal") else "attachment"
    headers = {
        "content-security-policy": REPORT_POLICY,
        "content-disposition": f'{how}; filename="{file}"',
    }
    return Stream(_chunks(await request.console.jobs.run(job)), media_type=MEDIA[suffix], headers=headers)


@get("/report")
async def report(
    request: Call, format: FromQuery[Literal["html", "json"]] = "html", mode: FromQuery[Counted] = "live"
) -> Stream:
    """Gives the study's report.

    While the study is not closed, each report on new data is recorded as an interim look.
    """
    job = Job("report", request.entry.id, mode, format, by=request.account.name)
    return await download(request, job, "report", format)


@get("/rehearsal")
async def rehearsal(
    request: Call,
    participants: Annotated[int, QueryParameter(ge=1, le=MAX_PARTICIPANTS)] = 40,
    seed: Annotated[int, QueryParameter(ge=0, le=2**53)] = 0,
    drop_out: Annotated[float, QueryParameter(ge=0, le=1)] = 0.1,
    format: FromQuery[Literal["html", "json"]] = "json",
) -> Stream:
    """Sends simulated people through the study, and stores nothing.

    `json` gives the balance, the duration and the cost, and `html` gives the specimen report.
    """
    options = RehearsalOptions(participants, seed, drop_out)
    job = Job("rehearsal", request.entry.id, "live", format, rehearsal=options)
    return await download(request, job, "rehearsal", format)


@get("/preview")
async def preview_targets(request: Call) -> PreviewTargets:
    """The pages and the conditions to which the study's preview link can jump."""
    study = await request.study()
    return PreviewTargets(list(preview.targets(study)), conditions.names(study))


@get("/export")
async def export(
    request: Call,
    format: FromQuery[Literal["csv", "jsonl", "parquet"]] = "csv",
    mode: FromQuery[Counted] = "live",
    recruitment_ids: FromQuery[bool] = False,
) -> Stream:
    """A zip file of tidy tables, with a data dictionary."""
    job = Job("export", request.entry.id, mode, format, recruitment_ids=recruitment_ids)
    return await download(request, job, format, "zip")


@get("/episodes/{episode:str}/transcript")
async def read_study_transcript(
    request: Call,
    episode: FromPath[str],
    offset: Offset = 0,
    limit: Annotated[int, QueryParameter(ge=1, le=200)] = 50,
) -> Transcript:
    """An episode of any task, as people read it. `offset` and `limit` choose the turns."""
    if not await request.db.row(select(episodes.c.id).filter_by(id=episode, study=request.entry.id)):
        raise missing("episode")
    if found := await read_transcript(request.db, episode, slice(offset, offset + limit)):
        return found
    raise missing("transcript yet")


ROUTES = [report, rehearsal, preview_targets, export, read_study_transcript]
