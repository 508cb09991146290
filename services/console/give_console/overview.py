"""Studies as the API shows them."""

from typing import Any

import msgspec
from sqlalchemy import Row, Select, func, select

from give_console import access, readiness, systems
from give_console.access import Call
from give_schemas import console as api
from give_schemas.study import Study
from give_store import owners, studies, tables
from give_studies import lifecycle
from give_studies.primary import primary_choices, task_choices


class _Heading(msgspec.Struct):
    title: str
    task: str


class _Stored(msgspec.Struct):
    file: _Heading


def _rows() -> Select[*tuple[Any, ...]]:
    study, version, person = tables.studies.c, tables.study_versions.c, tables.participations.c
    people = select(func.count()).where(person.study == study.id, person.mode == "live")
    return select(
        version.data,
        *study["id", "status", "version", "updated_at", "launched_at"],
        owners.name_of(study.owner).label("owner"),
        people.scalar_subquery().label("arrived"),
        people.where(person.exit == "completed").scalar_subquery().label("completed"),
    ).where(version.study == study.id, version.version == study.version)


def _fields(row: Row[*tuple[Any, ...]]) -> dict[str, Any]:
    fields = row._asdict()
    return msgspec.structs.asdict(msgspec.json.decode(fields.pop("data"), type=_Stored).file) | fields


async def table(request: Call) -> list[api.StudyRow]:
    query = _rows().where(access.visible_to(request.account)).order_by(tables.studies.c.updated_at.desc())
    rows = [api.StudyRow(**_fields(row)) for row in await request.db.rows(query)]
    for row in rows:
        row.alarms = await _alarms(request, row)
    return rows


async def _alarms(request: Call, row: api.StudyRow) -> list[str]:
    if row.status != "open" or not (study := await studies.load(request.db, row.id)):
        return []
    return await readiness.alarms(request, study, await systems.of_study(request, study.file))


def measures(of: Study | str) -> list[api.MeasureOption]:
    """What may be the primary measure of a study, or of any study of a task."""
    choices = task_choices(of) if isinstance(of, str) else primary_choices(of)
    return [api.MeasureOption(each.id, each.label) for each in choices]


async def details(request: Call, id: str, version: int | None = None) -> api.StudyDetails:
    db = request.db
    row, entry = await db.row(_rows().where(tables.studies.c.id == id)), await studies.get(db, id)
    if not (row and entry and (study := await studies.load(db, id, version or row.version))):
        raise access.missing("version of the study")
    async with db.read() as connection:
        pins = await studies.pins(connection, id)
    root, links = request.root and request.root + "/", await lifecycle.links(db, study.file)
    players = {mode: root + link for mode, link in links.players.items()}
    givers = {mode: root + link for mode, link in links.givers.items()}
    fields = _fields(row)
    fields["version"] = version or row.version
    found = api.StudyDetails(
        **fields,
        file=study.file,
        versions=[api.Version(*each) for each in (await studies.versions(db, id)).items()],
        next_statuses=list(studies.NEXT[entry.status]),
        plan=entry.plan,
        pins=pins,
        links=api.Links(
            live=players["live"],
            pilot=players["pilot"],
            preview=players["preview"],
            giver=givers.get("live"),
            giver_pilot=givers.get("pilot"),
        ),
        codes={str(exit): code for exit, code in links.codes.items()},
        giver_codes={str(exit): code for exit, code in links.giver_codes.items()},
        collaborators=await access.collaborator_names(db, id),
        may_manage=access.may_manage(request.account, entry),
        measures=measures(study),
    )
    found.alarms = await _alarms(request, found)
    return found
