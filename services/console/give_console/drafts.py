"""From what an editor sends to a study that they may store."""

import asyncio
import json

from msgspec.structs import replace
from sqlalchemy import ColumnElement, select

from give_console import access, systems
from give_console.access import Call
from give_files.yamlfile import LineError
from give_schemas.console import Draft
from give_schemas.errors import FieldError, UserError
from give_schemas.study import Endpoint, Study, StudyFile
from give_store import addresses, challenges, endpoints, studies, tables
from give_store.database import Database
from give_studies import studychecks, studyfile

MAX_STUDY_CHARS = 2_000_000


async def read(request: Call, draft: Draft, **changes: str) -> Study:
    async with request.console.reading.take():
        study = await asyncio.to_thread(_read, draft, changes)
    return replace(study, file=await addresses.hide_in_study(request.db, study.file, store=False))


def _text(draft: Draft) -> str:
    """JSON is YAML, so both get the same checks."""
    if (draft.file is None) == (draft.yaml is None):
        raise UserError("send the study either as `file` or as `yaml`.")
    text = json.dumps(draft.file) if draft.yaml is None else draft.yaml
    if len(text) > MAX_STUDY_CHARS:
        raise UserError(f"a study may have {MAX_STUDY_CHARS:,} characters at most.")
    return text


def _read(draft: Draft, changes: dict[str, str]) -> Study:
    """Only written YAML has lines worth naming."""
    try:
        return studyfile.read_study_text(_text(draft), "The study", None, **changes)
    except LineError as error:
        if draft.yaml is None:
            raise FieldError(error.trail, error.reason) from None
        raise


async def read_system(request: Call, system: object) -> StudyFile:
    """A study of the request's task that has only this system, which is checked as a save would check it."""
    saved = (await request.study()).file
    file = {"id": saved.id, "title": saved.title, "task": saved.task, "systems": [system]}
    try:
        alone = await asyncio.to_thread(studyfile.parse_study, _text(Draft(file=file)))
    except LineError as error:
        raise FieldError(error.trail, error.reason) from None
    for path, message in studychecks.endpoint_mistakes(alone):
        raise FieldError(path, message)
    alone = await addresses.hide_in_study(request.db, alone, store=False)
    await check_systems(request, alone, request.entry)
    async with request.db.read() as connection:
        await endpoints.check(connection, alone, saved, request.entry.owner)
    return alone


async def check_systems(request: Call, file: StudyFile, entry: studies.Entry | None) -> None:
    """A study uses its members' systems and those with no owner, and never redirects a stranger's study.

    A challenge's study may use the admitted systems too.
    """
    db, owner = request.db, entry.owner if entry else request.account.id
    members = {None, owner, *(await access.collaborators(db, entry.id) if entry else ())}
    query = select(tables.systems).where(tables.systems.c.name.in_(file.program_names))
    known = {row.name: row for row in await db.rows(query)}
    entrants = await challenges.entrants(db, entry.id) if entry else {}
    for name, system in zip(file.system_names, file.all_systems, strict=True):
        row = known.get(name)
        if row and row.owner not in members and name not in entrants:
            raise FieldError(file.path_to(name), f"{name} belongs to somebody who is not in this study")
        if not isinstance(system, Endpoint) or system == systems.endpoint_of(row):
            continue
        if await is_in_a_study(db, name, ~access.visible_to(request.account)):
            raise FieldError(
                (*file.path_to(name), "name"), f"the name {name} is in use in somebody else's study"
            )


async def is_in_a_study(db: Database, system: str, *conditions: ColumnElement[bool]) -> bool:
    async with db.read() as connection:
        return bool(await endpoints.studies_using(connection, system, *conditions))


async def check_exclusions(request: Call, file: StudyFile, last: StudyFile | None) -> None:
    """Excluding a study tells who took part in it. What another editor has excluded may stay."""
    kept = _exclusions(last).values() if last else ()
    for trail, other in _exclusions(file).items():
        if other not in kept and not await access.may_see(request.db, request.account, other):
            raise FieldError(trail, f"you have no study named {other}")


def _exclusions(file: StudyFile) -> dict[tuple[str | int, ...], str]:
    sections = {
        ("recruitment",): file.recruitment,
        ("givers", "recruitment"): file.givers and file.givers.recruitment,
    }
    return {
        (*trail, "exclude_studies", index): other
        for trail, terms in sections.items()
        for index, other in enumerate(terms.exclude_studies if terms else ())
    }
