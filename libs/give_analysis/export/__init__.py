"""Writes a study's or a run's data to tidy files, with a dictionary. docs/how-to/export.md describes them."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from msgspec import Struct, json

from give_analysis.custom import CustomMeasure, with_measures
from give_analysis.dataset import Dataset, load_dataset, note_look
from give_analysis.export.columns import DICTIONARY, dictionary
from give_analysis.export.episodes import episodes_table
from give_analysis.export.events import EVENTS, own_columns
from give_analysis.export.formats import WRITERS, CsvWriter, Format
from give_analysis.export.observations import observations_table
from give_analysis.export.people import ANSWERS, PARTICIPATIONS, RECRUITS
from give_analysis.export.reading import batches
from give_analysis.export.seats import SEATS
from give_analysis.export.staging import staged
from give_analysis.export.task import TaskExport
from give_analysis.scope import Scope
from give_core.measures import Measure
from give_plugins.registry import task_spec
from give_plugins.spec import TaskError
from give_schemas.base import EXPORT_FORMAT
from give_store.database import Database

__all__ = ["Exported", "Format", "export"]

_COMMON = (
    "episodes",
    "seats",
    "observations",
    "events",
    "answers",
    "participations",
    "recruits",
    "dictionary",
    "manifest",
)


class Exported(Struct, frozen=True):
    scope: Scope
    format: Format | Literal["chat", "items"]
    task: str
    simulated: bool
    files: dict[str, str]
    """The path of each table, of the dictionary and of the manifest."""
    rows: dict[str, int]
    warnings: list[str]
    simulated_players: list[str]


class Manifest(Struct, frozen=True):
    """What an export says of itself."""

    format: int
    platform_version: str
    task: str
    scope: Scope
    rows: dict[str, int]
    """By the name of each table's file."""
    measures: list[Measure] = []
    primary: str = ""
    automatic: bool = False
    """Whether the systems answered the same items, so that their episodes are paired by item."""


async def export(
    db: Database,
    scope: Scope,
    format: Format,
    folder: Path,
    progress: Callable[[int], object] = lambda events: None,
    *,
    recruitment_ids: bool = False,
    by: str | None = None,
    measures: Sequence[CustomMeasure] = (),
) -> Exported:
    """Files of the same names are replaced, but only once all the new ones are whole.

    `progress` is told how many events have been written so far. `by` is the account that asks, since an
    export of an unfinished study is a look at its results. `measures` are the researcher's own.
    """
    with staged(folder) as create, ExitStack() as stack:
        dataset = await with_measures(db, await load_dataset(db, scope), measures)
        own, notices = _task_export(dataset)
        fields = own_columns(dataset.task) if dataset.seats else ()
        tables = (
            episodes_table(dataset.measures, own, dataset.studies.values()),
            *[SEATS] * bool(dataset.seats),
            EVENTS._replace(columns=EVENTS.columns + fields),
            ANSWERS,
            PARTICIPATIONS,
            *[RECRUITS] * recruitment_ids,
            *own.tables,
            observations_table(dataset),
        )
        names = {table.name: f"{table.name}.{format}" for table in tables}
        names |= {"dictionary": "dictionary.csv", "manifest": "manifest.json"}
        writers = {
            table.name: stack.enter_context(closing(WRITERS[format](create(names[table.name]), table)))
            for table in tables
        }
        CsvWriter(create(names["dictionary"]), DICTIONARY).write(list(dictionary(tables)))
        async for name, rows in batches(db, dataset, own, fields, recruitment_ids=recruitment_ids):
            writers[name].write(rows)
            progress(writers["events"].rows)
            await asyncio.sleep(0)  # A cancellation that came meanwhile lands here, and not in a query.
        counts = {names[name]: writer.rows for name, writer in writers.items()}
        manifest = Manifest(
            EXPORT_FORMAT,
            version("give-platform"),
            dataset.task,
            scope,
            counts,
            dataset.measures,
            dataset.plan.primary,
            dataset.automatic,
        )
        create(names["manifest"]).write(json.format(json.encode(manifest)) + b"\n")
        await note_look(db, dataset, by)
    warnings = [] if recruitment_ids else _earlier_ids(folder)
    return Exported(
        scope=scope,
        format=format,
        task=dataset.task,
        simulated=dataset.simulated,
        simulated_players=dataset.simulated_players,
        files={table: str(folder / name) for table, name in names.items()},
        rows={name: writer.rows for name, writer in writers.items()},
        warnings=[
            *warnings,
            *dataset.warnings,
            *notices,
            *(text for writer in writers.values() for text in writer.warnings()),
        ],
    )


def _task_export(dataset: Dataset) -> tuple[TaskExport, list[str]]:
    """Load the task's part of the export. Without it, the common tables are still written."""
    try:
        spec = task_spec(dataset.task)
    except TaskError:
        return TaskExport(), []  # The dataset has the warning.
    try:
        own = spec.make("export", TaskExport)
    except TaskError as error:
        return TaskExport(), [f"The task's own tables are missing, since {error}"]
    names = [table.name for table in own.tables]
    for name in names:
        if name in _COMMON or names.count(name) > 1 or not name.isidentifier():
            raise TaskError(
                f"the task {dataset.task} cannot name a table {name!r}: it needs a word of its own."
            )
    return own, []


def _earlier_ids(folder: Path) -> list[str]:
    found = sorted(folder.glob(f"{RECRUITS.name}.*"))
    return [f"{path} is from an earlier export, and holds recruitment ids." for path in found]
