"""The routes that follow a study while it runs."""

from typing import Any

import msgspec
from litestar import delete, get
from litestar.params import FromPath, FromQuery
from sqlalchemy import Select, func, select

from give_console import payments, prolific, systems
from give_console.access import Call, missing
from give_console.jobs import Job
from give_console.listing import Limit, Offset, count_rows, episode_filters, records_after
from give_schemas import console as api
from give_schemas.episode import Record
from give_schemas.study import Mode, Study
from give_store.episodes import episodes_of
from give_store.erasure import erase
from give_store.tables import answers, assignments, episodes, participations, recruits, tombstones
from give_studies.design import find_design
from give_studies.progress import count_items, progress


def _episodes(request: Call) -> Select[*tuple[Any, ...]]:
    return select(*episodes.c[api.EpisodeRow.__struct_fields__]).filter_by(study=request.entry.id)


def _in_mode(request: Call, mode: Mode) -> Select[*tuple[Any, ...]]:
    people = select(participations.c.id).filter_by(study=request.entry.id, mode=mode)
    return _episodes(request).where(episodes.c.participation.in_(people))


async def _ratings(request: Call, study: Study, mode: Mode) -> api.RatingProgress | None:
    design = find_design(study.file.task)
    if not (design and (pool := await design.pool(request.db, study))):
        return None
    async with request.db.read() as connection:
        counts = await count_items(connection, request.entry.id, mode)
    held = sum(counts[item, False] for item in pool.ids)
    rated = sum(min(counts[item, True], pool.ratings_per_item) for item in pool.ids)
    return api.RatingProgress(len(pool.ids) * pool.ratings_per_item, held, rated)


@get("/progress")
async def read_progress(request: Call, mode: FromQuery[Mode] = "live") -> api.Progress:
    db, study, own = request.db, await request.study(), {"study": request.entry.id, "mode": mode}
    by_exit = select(participations.c.exit, func.count()).filter_by(**own).group_by("exit")
    exits: dict[Any, int] = {row[0]: row[1] for row in await db.rows(by_exit)}
    erased = await count_rows(request, select(tombstones).filter_by(**own))
    return api.Progress(
        mode=mode,
        arrived=sum(exits.values()) + erased,
        under_way=exits.pop(None, 0),
        exits=exits,
        erased=erased,
        running=await count_rows(request, _in_mode(request, mode).where(episodes.c.outcome.is_(None))),
        conditions=[
            api.ConditionProgress(
                c.condition,
                c.active + c.completed + c.dropped + c.erased,
                c.active,
                c.completed,
                c.dropped,
                c.quota,
                c.erased,
            )
            for c in await progress(db, study, mode)
        ],
        ratings=await _ratings(request, study, mode),
        systems=await systems.of_study(request, study.file),
    )


@get("/episodes")
async def list_episodes(
    request: Call,
    mode: FromQuery[Mode] = "live",
    system: FromQuery[str] = "",
    material: FromQuery[str] = "",
    outcome: FromQuery[str] = "",
    participation: FromQuery[str] = "",
    offset: Offset = 0,
    limit: Limit = 50,
) -> api.Episodes:
    """The latest first. `outcome` may be `running`. With a `participation`, `mode` is ignored."""
    filters = episode_filters(system=system, material=material, outcome=outcome, participation=participation)
    filters.pop("participation", None)
    query = _episodes(request).where(episodes_of(participation)) if participation else _in_mode(request, mode)
    query = query.filter_by(**filters)
    rows = await request.db.rows(
        query.order_by(episodes.c.created_at.desc(), "id").offset(offset).limit(limit)
    )
    return api.Episodes(await count_rows(request, query), [api.EpisodeRow(*row) for row in rows])


async def _episode(request: Call, id: str) -> api.EpisodeRow:
    if row := await request.db.row(_episodes(request).filter_by(id=id)):
        return api.EpisodeRow(*row)
    raise missing("episode")


@get("/episodes/{episode:str}")
async def read_episode(request: Call, episode: FromPath[str]) -> api.EpisodeRow:
    return await _episode(request, episode)


@get("/episodes/{episode:str}/records")
async def read_records(request: Call, episode: FromPath[str], after: Offset = 0) -> list[Record]:
    """The events after a `seq`, 5,000 at most and with no gap. Ask again until an `ended` has come."""
    await _episode(request, episode)
    return await records_after(request, episode, after)


@get("/participants")
async def list_participants(
    request: Call,
    mode: FromQuery[Mode] = "live",
    search: FromQuery[str] = "",
    flagged: FromQuery[bool] = False,
    offset: Offset = 0,
    limit: Limit = 50,
) -> api.Participants:
    """The latest first. `search` looks in the participation's id and in the recruitment platform's."""
    person = participations.c
    query = (
        select(person.id, recruits.c.recruit_id, person.study_version, person.created_at)
        .add_columns(assignments.c.condition, person.exit)
        .outerjoin_from(participations, recruits, recruits.c.participation == person.id)
        .outerjoin_from(participations, assignments, assignments.c.participation == person.id)
        .where(person.study == request.entry.id, person.mode == mode)
    )
    if search:
        named = person.id + " " + func.coalesce(recruits.c.recruit_id, "")
        query = query.where(named.icontains(search.strip(), autoescape=True))
    flags: dict[str, list[str]] = {}
    if await request.db.row(query.limit(1)):
        with await request.console.jobs.run(Job("flags", request.entry.id, mode)) as result:
            flags = msgspec.json.decode(result.read())
    if flagged:
        query = query.where(person.id.in_(list(flags)))
    rows = await request.db.rows(
        query.order_by(person.created_at.desc(), person.id).offset(offset).limit(limit)
    )
    found = [api.ParticipantRow(**row._asdict(), flags=flags.get(row.id, [])) for row in rows]
    return api.Participants(await count_rows(request, query), found)


async def _version_seen(request: Call, participation: str) -> int:
    query = select(participations.c.study_version).filter_by(id=participation, study=request.entry.id)
    if row := await request.db.row(query):
        return int(row.study_version)
    raise missing("participant")


@get("/participants/{participation:str}/answers")
async def read_answers(request: Call, participation: FromPath[str]) -> list[api.GivenAnswer]:
    """In the order in which they were asked."""
    study = await request.study(await _version_seen(request, participation))
    forms = (*study.before, *study.between, *study.after)
    texts = {(form.id, item.id): item.text for form in forms for item in form.items}
    rows = await request.db.rows(
        select(answers).filter_by(participation=participation).order_by("step", "position")
    )
    return [
        api.GivenAnswer(
            row.questionnaire,
            row.item,
            texts.get((row.questionnaire, row.item), row.item),
            msgspec.json.decode(row.value),
            row.episode,
        )
        for row in rows
    ]


@delete("/participants/{participation:str}")
async def erase_participant(request: Call, participation: FromPath[str]) -> None:
    await _version_seen(request, participation)
    await erase(request.db, participation)


ROUTES = [
    read_progress,
    list_episodes,
    read_episode,
    read_records,
    list_participants,
    read_answers,
    erase_participant,
    *payments.ROUTES,
    *prolific.ROUTES,
]
