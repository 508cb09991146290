"""Reads a study's versions, and episodes with their summaries."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Row, Select, func, select

from give_analysis.seating import Seating, read_seatings
from give_analysis.summaries import Summariser, Summary, store, summariser_of
from give_plugins.registry import rules_of
from give_plugins.spec import TaskError
from give_schemas.episode import Started
from give_schemas.errors import UserError
from give_schemas.study import Mode, Study
from give_schemas.worker import OUTAGE
from give_store import studies
from give_store.database import Database
from give_store.tables import episodes, events, participations, study_versions, summaries
from give_studies.design import ItemPool, design_of

PAGE = 500
_REBUILT_AT_ONCE = 200

Episode = Row[*tuple[Any, ...]]


class Episodes(NamedTuple):
    rows: Sequence[Episode]
    summaries: dict[str, Summary]
    failures: dict[str, str]
    """Why an episode's log cannot be summarised."""
    options: dict[str, dict[str, str]]
    """Of episodes that have no summary, so that they too are put with the right condition."""
    outages: frozenset[str]
    """The episodes that ended as `platform_failed` because a model's provider failed."""
    seatings: dict[str, Seating]
    """Of the episodes that name who holds their seats."""

    def people(self, row: Episode) -> dict[str, str]:
        """Return an episode's participations by seat. The seat is empty if the episode names none."""
        if seating := self.seatings.get(row.id):
            return seating.participations
        return {"": row.participation} if row.participation else {}


async def read_versions(db: Database, id: str, mode: Mode) -> dict[int, Study]:
    """Read the study's versions that somebody in this mode saw or could see.

    A draft's wording thus names no live measure.
    """
    if (entry := await studies.get(db, id)) is None:
        return {}
    version = study_versions.c.version
    first = entry.launched_version if mode == "live" else None
    seen = select(participations.c.study_version).filter_by(study=id, mode=mode)
    query = select(study_versions).filter_by(study=id).order_by(version)
    rows = await db.rows(query.where((version >= (first or entry.version)) | version.in_(seen)))
    return {row.version: msgspec.json.decode(row.data, type=Study) for row in rows}


async def read_pool(db: Database, study: Study) -> ItemPool | None:
    """Read the items that a study shares out. Returns None if it has none, or they cannot be read."""
    with suppress(UserError):
        return await design_of(study.file.task).pool(db, study)
    return None


async def read_other_results(db: Database, study: Study) -> Sequence[Any]:
    with suppress(UserError):
        return await design_of(study.file.task).other_results(db, study)
    return ()


async def read_episodes(db: Database, where: ColumnElement[bool]) -> Episodes:
    """Tutorials are left out. Summaries that are missing or outdated are made and stored first."""
    rows = await db.rows(
        select(*(column for column in episodes.c if column.name != "unsent"))
        .add_columns(summaries.c.version, summaries.c.data)
        .outerjoin(summaries, summaries.c.episode == episodes.c.id)
        .where(where, episodes.c.purpose == "evaluation")
    )
    summarisers, _ = _summarisers({row.task for row in rows})
    found: dict[str, Summary] = {}
    missing: list[tuple[str, str]] = []
    for row in rows:
        if summary := store.current(row.task, row.version, row.data):
            found[row.id] = summary
        elif row.complete and row.task in summarisers:
            missing.append((row.id, row.task))
    failures: dict[str, str] = {}
    for start in range(0, len(missing), _REBUILT_AT_ONCE):
        made = await store.make(db, missing[start : start + _REBUILT_AT_ONCE])
        found |= made.summaries
        failures |= made.failures
    with_options = {
        task for task, each in summarisers.items() if type(each).options is not Summariser.options
    }
    options = await _read_options(db, [r.id for r in rows if r.task in with_options and r.id not in found])
    interrupted = any(row.outcome == "platform_failed" for row in rows)
    outages = await _read_outages(db, where) if interrupted else frozenset()
    return Episodes(rows, found, failures, options, outages, await read_seatings(db, where))


def warnings_about(task: str, failures: Mapping[str, str]) -> list[str]:
    """Say what is missing because a task cannot be loaded, or because logs cannot be summarised."""
    _, warnings = _summarisers([task])
    if failures:
        episode, why = min(failures.items())
        warnings.append(
            f"The logs of {len(failures)} of the episodes cannot be summarised "
            f"(the first, {episode}: {why}). Only their outcomes and answers count."
        )
    return warnings


async def pages_of(db: Database, ids: Select[Any]) -> AsyncIterator[list[str]]:
    """Run a query for ids, and yield them a page at a time."""
    rows = await db.rows(ids)
    # One text for each page takes a tenth of the memory of its rows.
    pages = [" ".join(row[0] for row in rows[start : start + PAGE]) for start in range(0, len(rows), PAGE)]
    del rows
    for page in pages:
        yield page.split(" ")


def _summarisers(tasks: Iterable[str]) -> tuple[dict[str, Summariser[Any]], list[str]]:
    """Load the tasks' summarisers, with a warning for each task that cannot be loaded."""
    found, warnings = {}, []
    for task in sorted(tasks):
        try:
            rules_of(task)
            found[task] = summariser_of(task)
        except TaskError as error:
            warnings.append(
                f"Only the stored events, answers and values of the task {task} are shown, "
                f"without its own tables and definitions, since {str(error).rstrip('.')}."
            )
    return found, warnings


async def _read_outages(db: Database, where: ColumnElement[bool]) -> frozenset[str]:
    last = (events.c.episode == episodes.c.id) & (events.c.seq == episodes.c.last_seq)
    query = select(episodes.c.id).join(events, last).where(where, episodes.c.outcome == "platform_failed")
    return frozenset(row.id for row in await db.rows(query.where(events.c.data.contains(f'"{OUTAGE}'))))


async def _read_options(db: Database, ids: Sequence[str]) -> dict[str, dict[str, str]]:
    """The first event is in the episode's row until it is in the log."""
    first = (events.c.episode == episodes.c.id) & (events.c.seq == 1)
    query = select(episodes.c.id, episodes.c.task, func.coalesce(events.c.data, episodes.c.unsent))
    found = {}
    for start in range(0, len(ids), _REBUILT_AT_ONCE):
        some = episodes.c.id.in_(ids[start : start + _REBUILT_AT_ONCE])
        for id, task, data in await db.rows(query.outerjoin(events, first).where(some)):
            with suppress(Exception):  # A task's own code, on a log that may be damaged.
                found[id] = summariser_of(task).options(msgspec.json.decode(data or "", type=Started))
    return found
