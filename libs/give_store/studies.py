"""Stored studies and their life. A version never changes, so no participant's study changes under them."""

import hmac
import secrets
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Row, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_schemas.bus import Presence
from give_schemas.errors import FieldError, UserError
from give_schemas.study import Analysis, Endpoint, Mode, Status, Study, StudyFile
from give_store import addresses, endpoints, media, tables
from give_store.database import Database
from give_store.tables import studies, study_pins, study_versions

TRIAL_MODES: tuple[Mode, ...] = ("preview", "pilot")
NEXT: dict[Status, tuple[Status, ...]] = {
    "draft": ("piloting", "open"),
    "piloting": ("draft", "open"),
    "open": ("paused", "closed"),
    "paused": ("open", "closed"),
    "closed": (),
}
"""A closed study stays closed: reopening after a look at the results would invalidate its tests."""
_ENTRY = select(studies).filter_by(id=bindparam("id"))


class Entry(NamedTuple):
    id: str
    version: int
    status: Status
    owner: str | None
    updated_at: float
    launched_at: float | None
    plan: Analysis | None
    """What was frozen at the launch. What it leaves to a default is worked out from `launched_version`."""
    launched_version: int | None


def _entry(row: Row[*tuple[Any, ...]]) -> Entry:
    plan = msgspec.json.decode(row.plan, type=Analysis) if row.plan else None
    return Entry(
        row.id,
        row.version,
        row.status,
        row.owner,
        row.updated_at,
        row.launched_at,
        plan,
        row.launched_version,
    )


async def get(db: Database, id: str) -> Entry | None:
    row = await db.row(_ENTRY, id=id) if id.isprintable() else None
    return _entry(row) if row else None


async def entries(db: Database) -> list[Entry]:
    """The most recently changed first."""
    return [_entry(row) for row in await db.rows(select(studies).order_by(studies.c.updated_at.desc()))]


async def open_studies(db: Database) -> dict[str, int]:
    return {entry.id: entry.version for entry in await entries(db) if entry.status == "open"}


def admits(status: Status, mode: Mode) -> bool:
    """Whether a newcomer may begin."""
    return mode == "preview" or status == "open" or (mode == "pilot" and status in ("piloting", "paused"))


async def link_key(db: Database, id: str, mode: Mode) -> str:
    """What a pilot's or a preview's link must carry, as `s/ID?MODE=KEY`."""
    return hmac.digest((await db.secret("study links")).encode(), f"{id}:{mode}".encode(), "sha256").hex()[
        :20
    ]


async def load(db: Database, id: str, version: int | None = None) -> Study | None:
    """A version of a study, by default the latest."""
    async with db.read() as connection:
        return await _load(connection, id, version) if id.isprintable() else None


async def _load(connection: AsyncConnection, id: str, version: int | None = None) -> Study | None:
    query = select(study_versions.c.data).filter_by(study=id).order_by(study_versions.c.version.desc())
    data = await connection.scalar(query.filter_by(version=version) if version else query.limit(1))
    return msgspec.json.decode(data, type=Study) if data else None


async def versions(db: Database, id: str) -> dict[int, float]:
    """Each version with the time at which it was made, oldest first."""
    query = select(study_versions.c.version, study_versions.c.created_at).filter_by(study=id)
    return {row.version: row.created_at for row in await db.rows(query.order_by("version"))}


class Repin(NamedTuple):
    """A system's pinned version, and the one that a change to its endpoint makes it."""

    old: str
    new: str


VersionOf = Callable[[Endpoint, str], str]
"""The version that the gateway announces for an endpoint in a task."""
CheckChange = Callable[[StudyFile, StudyFile], None]
"""Raises `FieldError` if a launched study may not change from the first file to the second."""


class _Review(NamedTuple):
    entry: Entry | None
    data: str | None
    """The new version, if anything has changed."""
    endpoints: list[Endpoint]
    repins: dict[str, Repin]


async def review(
    db: Database, study: Study, after: int, version_of: VersionOf, check_change: CheckChange
) -> dict[str, Repin]:
    """Check a study as `save` would, and store nothing. Returns the pins that saving would move."""
    async with db.read() as connection:
        return (await _review(connection, study, None, after, version_of, check_change)).repins


async def save(
    db: Database,
    study: Study,
    owner: str | None = None,
    *,
    after: int | None = None,
    version_of: VersionOf | None = None,
    repin: bool = False,
    check_change: CheckChange | None = None,
) -> int:
    """Store a study, as a draft if it is new. Returns its version, which is new unless nothing has changed.

    `after` is the version that was edited, or 0 for a new study; if that is not the latest, nothing is saved.
    With `version_of`, a change that takes an endpoint off its pinned version needs `repin`.
    What a researcher wrote goes through `give_studies.lifecycle.save`, which adds the task's own checks.
    """
    id, now = study.file.id, time.time()
    study = replace(study, file=await addresses.hide_in_study(db, study.file))
    async with db.write(lock="studies") as connection:
        entry, data, in_force, repins = await _review(
            connection, study, owner, after, version_of, check_change
        )
        version = entry.version if entry else 0
        for name, (old, new) in repins.items():
            if study.file.assignment.pin_versions and not repin:
                raise FieldError(
                    study.file.path_to(name),
                    f"this makes {name} version {new}, but the study takes only {old}, "
                    "so nobody would get it. To take the new version from now on, "
                    "save with --repin (`repin` in the API).",
                )
            await connection.execute(study_pins.update().filter_by(study=id, system=name).values(version=new))
        for endpoint in in_force:
            await endpoints.register(connection, endpoint, study.file.task, entry.owner if entry else owner)
        await media.store(db, connection, study.media)
        for digest, text in study.uploads.items():
            upload = {"digest": digest, "data": text, "created_at": now}
            await connection.execute(db.insert(tables.uploads).on_conflict_do_nothing(), upload)
        if data:
            version += 1
            row = {"study": id, "version": version, "data": data, "created_at": now}
            await connection.execute(study_versions.insert(), row)
        current = {"version": version, "updated_at": now}
        upsert = db.insert(studies).on_conflict_do_update(index_elements=["id"], set_=current)
        await connection.execute(upsert, {"id": id, "status": "draft", "owner": owner, **current})
    return version


async def _review(
    connection: AsyncConnection,
    study: Study,
    owner: str | None,
    after: int | None,
    version_of: VersionOf | None,
    check_change: CheckChange | None,
) -> _Review:
    id = study.file.id
    row = (await connection.execute(select(studies).filter_by(id=id))).first()
    entry, last = (_entry(row), await _load(connection, id)) if row else (None, None)
    version = entry.version if entry else 0
    if after is not None and after != version:
        raise StaleError(
            f"{id} is now at version {version}" if after else f"there is a study named {id} already"
        )
    file = _with_seed(study.file, last)
    if file.markdown is None:  # Texts that were stored as plain ones keep reading as they did.
        file = replace(file, markdown=last.file.markdown if last else True)
    data = msgspec.json.encode(replace(study.as_stored(), file=file)).decode()
    changed = last is None or not last.same_as(replace(study, file=file))
    if entry and last and changed:
        await _check_change(connection, entry, last.file, file)
        if entry.plan and check_change:
            check_change(last.file, file)
    if entry and entry.status == "closed":
        return _Review(entry, None, [], {})
    in_force = await endpoints.check(
        connection, file, last.file if last else None, entry.owner if entry else owner
    )
    pinned = await pins(connection, id)
    repins = {
        each.name: Repin(pinned[each.name], new)
        for each in in_force
        if version_of and each.name in pinned and (new := version_of(each, file.task)) != pinned[each.name]
    }
    return _Review(entry, data if changed else None, in_force, repins)


class StaleError(UserError):
    """Somebody else has saved the study meanwhile."""


def _with_seed(file: StudyFile, last: Study | None) -> StudyFile:
    if file.assignment.seed is not None:
        return file
    seed = last.file.assignment.seed if last else secrets.randbits(32)
    return replace(file, assignment=replace(file.assignment, seed=seed))


async def _check_change(connection: AsyncConnection, entry: Entry, old: StudyFile, new: StudyFile) -> None:
    if entry.status == "closed":
        raise UserError(f"{entry.id} is closed, and cannot be changed. Copy it under a new id.")
    visited = await connection.scalar(select(tables.participations.c.id).filter_by(study=entry.id).limit(1))
    if new.task != old.task and (entry.plan or visited):
        raise FieldError(("task",), "this cannot change once a study has been used. Copy it under a new id.")
    for name in Analysis.__struct_fields__ if entry.plan else ():
        if getattr(new.analysis, name) != getattr(old.analysis, name):
            raise FieldError(("analysis", name), "this was frozen when the study was launched")


async def set_status(db: Database, id: str, status: Status, workers: Iterable[Presence] = ()) -> None:
    """The first `open` is the launch: it freezes the analysis, and pins the versions that `workers` have."""
    async with db.write(lock="studies") as connection:
        row = (await connection.execute(select(studies).filter_by(id=id))).first()
        if row is None or (study := await _load(connection, id)) is None:
            raise UserError(f"there is no study named {id!r}. `give study list` shows them.")
        if status == row.status:
            return
        if status not in NEXT[row.status]:
            raise UserError(
                f"{id} is {'a draft' if row.status == 'draft' else row.status}, and cannot become {status}."
            )
        change: dict[str, object] = {"status": status, "updated_at": time.time()}
        if status == "open" and row.launched_at is None:
            plan = msgspec.json.encode(study.file.analysis).decode()
            change |= {"launched_at": time.time(), "launched_version": row.version, "plan": plan}
            await _pin_present(db, connection, study.file, workers)
        await connection.execute(studies.update().filter_by(id=id).values(change))


async def _pin_present(
    db: Database, connection: AsyncConnection, file: StudyFile, workers: Iterable[Presence]
) -> None:
    present = {(worker.system, worker.version) for worker in workers if worker.capacity}
    pinned = await pins(connection, file.id)
    for name in file.program_names if file.assignment.pin_versions else ():
        found = sorted(version for system, version in present if system == name and name not in pinned)
        if len(found) > 1:
            raise UserError(
                f"{name} has workers of several versions ({', '.join(found)}). Stop all but one's."
            )
        if found:
            await pin(db, connection, file.id, name, found[0])


async def launch_once(db: Database, id: str) -> None:
    """Launch a study, unless it has been launched before."""
    if (entry := await get(db, id)) and entry.launched_at is None:
        await set_status(db, id, "open")


async def apply(
    db: Database, study: Study, *, version_of: VersionOf | None = None, repin: bool = False
) -> int:
    """Save a study, and launch it unless it has been launched before."""
    version = await save(db, study, version_of=version_of, repin=repin)
    await launch_once(db, study.file.id)
    return version


async def pins(connection: AsyncConnection, id: str) -> dict[str, str]:
    """The version of each system that the study's participants get."""
    return {
        row.system: row.version for row in await connection.execute(select(study_pins).filter_by(study=id))
    }


async def pin(db: Database, connection: AsyncConnection, id: str, system: str, version: str) -> None:
    """A system that was away at the launch is pinned when it is first assigned. The first pin stays."""
    row = {"study": id, "system": system, "version": version}
    await connection.execute(db.insert(study_pins).on_conflict_do_nothing(), row)


async def delete_draft(db: Database, id: str) -> None:
    """Remove a study that was never launched, with its previews and pilots."""
    from give_store.erasure import erase_in

    async with db.write(lock="studies") as connection:
        if not (await connection.execute(studies.delete().filter_by(id=id, launched_at=None))).rowcount:
            raise UserError(f"{id} cannot be deleted: only a study that was never launched can.")
        for visitor in list(await connection.scalars(select(tables.participations.c.id).filter_by(study=id))):
            await erase_in(db, connection, visitor, "researcher")
        for table in tables.metadata.tables.values():
            if "study" in table.c:
                await connection.execute(table.delete().filter_by(study=id))
