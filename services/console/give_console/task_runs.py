"""The routes for the runs of automatic tasks. `give_schemas.task_runs` describes them."""

import time
from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec
from litestar import get
from litestar.params import FromPath, FromQuery, QueryParameter
from litestar.response import Stream
from sqlalchemy import Row, Select, func, select

from give_analysis.runs import input_of, settings_of
from give_analysis.scope import MAX_RUNS
from give_analysis.summaries import store
from give_analysis.transcripts import read_transcript, result_of
from give_console.access import Call, missing
from give_console.jobs import Job
from give_console.listing import Limit, Offset, count_rows, episode_filters, records_after
from give_console.results import download
from give_schemas import task_runs as api
from give_schemas.episode import Record
from give_schemas.errors import UserError
from give_store.runs import ALIVE_SECONDS
from give_store.tables import episodes, runs, summaries

Few = Annotated[int, QueryParameter(ge=1, le=200)]
AnyRow = Row[*tuple[Any, ...]]


def _automatic() -> Select[*tuple[Any, ...]]:
    return select(runs).where(runs.c.settings.contains('"digest":'))


async def _find(request: Call, run: str) -> AnyRow:
    if row := await request.db.row(_automatic().filter_by(id=run)):
        return row
    raise missing("run")


async def _described(request: Call, rows: Sequence[AnyRow]) -> list[api.TaskRun]:
    found = {}
    for row in rows:
        settings, alive = settings_of(row.settings), (row.alive_at or 0) > time.time() - ALIVE_SECONDS
        found[row.id] = api.TaskRun(
            id=row.id,
            task=row.task,
            input=input_of(row.task, row.settings),
            seed=row.seed,
            created_at=row.created_at,
            status="running" if alive else "finished" if row.finished_at else "stopped",
            planned=settings.items,
            outcomes={name: {} for name in settings.systems},
        )
    key = episodes.c.run, episodes.c.system, episodes.c.outcome
    counts = select(*key, func.count()).where(episodes.c.run.in_(found), episodes.c.complete).group_by(*key)
    for run, system, outcome, count in await request.db.rows(counts):
        found[run].outcomes.setdefault(system, {})[outcome] = count
    return list(found.values())


@get("/runs")
async def list_task_runs(
    request: Call, task: FromQuery[str] = "", offset: Offset = 0, limit: Few = 50
) -> api.TaskRuns:
    """The runs of `give task run`, the latest first."""
    query = _automatic().filter_by(task=task) if task else _automatic()
    rows = await request.db.rows(query.order_by(runs.c.created_at.desc(), "id").offset(offset).limit(limit))
    return api.TaskRuns(await count_rows(request, query), await _described(request, rows))


@get("/runs/{run:str}")
async def read_task_run(request: Call, run: FromPath[str]) -> api.TaskRun:
    return (await _described(request, [await _find(request, run)]))[0]


@get("/runs/{run:str}/episodes")
async def list_task_episodes(
    request: Call,
    run: FromPath[str],
    system: FromQuery[str] = "",
    item: FromQuery[str] = "",
    outcome: FromQuery[str] = "",
    offset: Offset = 0,
    limit: Limit = 50,
) -> api.RunEpisodes:
    """Lists a run's episodes, by item and then by system.

    `item` is an item's whole id, and `outcome` may be `running`.
    """
    task, episode = (await _find(request, run)).task, episodes.c
    filters = episode_filters(run=run, system=system, material=item, outcome=outcome)
    query = select(episode.id, episode.material, episode.system, episode.outcome)
    query = query.filter_by(**filters)
    order = func.length(episode.material), episode.material, episode.system, episode.id
    rows = await request.db.rows(query.order_by(*order).offset(offset).limit(limit))
    stored = await request.db.rows(select(summaries).where(summaries.c.episode.in_([r.id for r in rows])))
    results = {
        row.episode: result_of(task, summary)
        for row in stored
        if (summary := store.current(task, row.version, row.data))
    }
    found = [api.RunEpisode(*row, results.get(row.id, "")) for row in rows]  # type: ignore[call-arg]
    return api.RunEpisodes(await count_rows(request, query), found)


async def _require_episode(request: Call, run: str, episode: str) -> None:
    await _find(request, run)
    if not await request.db.row(select(episodes.c.id).filter_by(id=episode, run=run)):
        raise missing("episode")


@get("/runs/{run:str}/episodes/{episode:str}")
async def read_task_transcript(
    request: Call, run: FromPath[str], episode: FromPath[str], offset: Offset = 0, limit: Few = 50
) -> api.Transcript:
    """`offset` and `limit` choose the turns."""
    await _require_episode(request, run, episode)
    if found := await read_transcript(request.db, episode, slice(offset, offset + limit)):
        return found
    raise missing("transcript yet")


@get("/runs/{run:str}/episodes/{episode:str}/records")
async def read_task_records(
    request: Call, run: FromPath[str], episode: FromPath[str], after: Offset = 0
) -> list[Record]:
    """The events after a `seq`, 5,000 at most and with no gap."""
    await _require_episode(request, run, episode)
    return await records_after(request, episode, after)


async def _together(request: Call, run: str, beside: str) -> tuple[str, ...]:
    ids = tuple(dict.fromkeys([run, *filter(None, beside.split(","))]))
    if len(ids) > MAX_RUNS:
        raise UserError(f"at most {MAX_RUNS} runs can be compared.")
    for id in ids:
        await _find(request, id)
        if not await request.db.row(select(episodes.c.id).filter_by(run=id).limit(1)):
            raise UserError(f"the run {id} has no episodes yet.")
    return ids


@get("/runs/{run:str}/comparison")
async def compare_task_runs(request: Call, run: FromPath[str], beside: FromQuery[str] = "") -> api.Comparison:
    """The report's verdict and main tables, as text. `beside` names more runs, with commas between them."""
    job = Job("comparison", "", "live", runs=await _together(request, run, beside))
    with await request.console.jobs.run(job) as result:
        return msgspec.json.decode(result.read(), type=api.Comparison)


@get("/runs/{run:str}/report")
async def report_task_runs(
    request: Call,
    run: FromPath[str],
    format: FromQuery[Literal["html", "json"]] = "html",
    beside: FromQuery[str] = "",
) -> Stream:
    job = Job("report", "", "live", format, runs=await _together(request, run, beside))
    return await download(request, job, "report", format)


@get("/runs/{run:str}/export")
async def export_task_runs(
    request: Call,
    run: FromPath[str],
    format: FromQuery[Literal["csv", "jsonl", "parquet"]] = "csv",
    beside: FromQuery[str] = "",
) -> Stream:
    """A zip file of tidy tables, with a data dictionary. It holds the gold answers."""
    job = Job("export", "", "live", format, runs=await _together(request, run, beside))
    return await download(request, job, format, "zip")


ROUTES = [
    list_task_runs,
    read_task_run,
    list_task_episodes,
    read_task_transcript,
    read_task_records,
    compare_task_runs,
    report_task_runs,
    export_task_runs,
]
