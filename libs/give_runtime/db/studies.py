"""Stored studies. A version never changes, so a participant's study does not change under them."""

import time

import msgspec
from sqlalchemy import select

from give_runtime.db.database import Database
from give_runtime.db.tables import studies, study_versions
from give_schemas.study import Study


async def apply(db: Database, study: Study) -> int:
    """Store and open a study. Returns its version, which is new unless nothing has changed."""
    id, data, now = study.file.id, msgspec.json.encode(study).decode(), time.time()
    async with db.write(lock="studies") as connection:
        query = select(study_versions).filter_by(study=id).order_by(study_versions.c.version.desc()).limit(1)
        last = (await connection.execute(query)).first()
        version: int = last.version if last else 0
        if last is None or last.data != data:
            version += 1
            row = {"study": id, "version": version, "data": data, "created_at": now}
            await connection.execute(study_versions.insert(), row)
        current = {"version": version, "status": "open", "updated_at": now}
        upsert = db.insert(studies).on_conflict_do_update(index_elements=["id"], set_=current)
        await connection.execute(upsert, {"id": id, **current})
    return version


async def open_studies(db: Database) -> dict[str, int]:
    """The current version of each open study, the most recently applied first."""
    query = select(studies).filter_by(status="open").order_by(studies.c.updated_at.desc())
    return {row.id: row.version for row in await db.rows(query)}


async def load(db: Database, id: str, version: int | None = None) -> Study | None:
    """A version of a study, by default the latest."""
    query = select(study_versions.c.data).filter_by(study=id).order_by(study_versions.c.version.desc())
    row = await db.row(query.filter_by(version=version) if version else query.limit(1))
    return msgspec.json.decode(row.data, type=Study) if row else None
