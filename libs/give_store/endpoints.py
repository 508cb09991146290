"""Registers the servers that a study describes. Studies share one by name, so none may change another's."""

import time

import msgspec
from sqlalchemy import ColumnElement, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_schemas.errors import FieldError
from give_schemas.study import Endpoint, Study, StudyFile
from give_store.tables import studies, study_versions, systems

UNFINISHED = studies.c.status != "closed"
LIVE = studies.c.status.in_(("open", "paused"))


async def studies_using(
    connection: AsyncConnection, system: str, *conditions: ColumnElement[bool]
) -> list[str]:
    """The ids of the studies that meet the conditions and whose latest version has this system."""
    version = study_versions.c
    query = select(version.data).where(
        version.study == studies.c.id,
        version.version == studies.c.version,
        version.data.contains(f'"{system}"'),
        *conditions,
    )
    files = (msgspec.json.decode(data, type=Study).file for data in await connection.scalars(query))
    return sorted(file.id for file in files if system in file.system_names)


async def check(
    connection: AsyncConnection, file: StudyFile, last: StudyFile | None, owner: str | None
) -> list[Endpoint]:
    """The endpoints that saving `file` puts in force. Raises `FieldError` if one would alter another study.

    An entry that is as in the `last` version never blocks a save. It is left out if it may not be registered.
    """
    found = []
    for name, system in zip(file.system_names, file.all_systems, strict=True):
        known = (await connection.execute(select(systems).filter_by(name=name))).first()
        if known and known.task != file.task and name in file.program_names:
            raise FieldError(file.path_to(name), f"{name} is a system for the task {known.task}")
        if not isinstance(system, Endpoint):
            continue
        if known and known.endpoint and msgspec.json.decode(known.endpoint, type=Endpoint) == system:
            obstacle = None
        elif known and (known.owner != owner or known.endpoint is None):
            obstacle = f"the name {name} is taken by another system"
        else:
            others = await studies_using(
                connection, name, studies.c.id != file.id, UNFINISHED if known else LIVE
            )
            obstacle = _shared(name, others) if others else None
        if obstacle is None:
            found.append(system)
        elif not (last and system in last.systems):
            raise FieldError((*file.path_to(name), "name"), obstacle)
    return found


def _shared(name: str, others: list[str]) -> str:
    where = f"the {'study' if len(others) == 1 else 'studies'} {', '.join(others)}"
    return f"{name} is also used in {where}, and would change there too. Give this one another name."


async def register(connection: AsyncConnection, endpoint: Endpoint, task: str, owner: str | None) -> None:
    """Have the gateway call an endpoint that `check` has returned."""
    data = msgspec.json.encode(endpoint).decode()
    update = systems.update().filter_by(name=endpoint.name).values(endpoint=data)
    if not (await connection.execute(update)).rowcount:
        row = {"name": endpoint.name, "task": task, "owner": owner, "created_at": time.time()}
        await connection.execute(systems.insert(), row | {"endpoint": data})
