"""`give export`"""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter
from rich.console import Console
from rich.status import Status
from sqlalchemy.exc import SQLAlchemyError

from give_analysis import export as exports
from give_analysis.custom import read_measures
from give_analysis.export.chat import export_chat
from give_analysis.export.items import export_items
from give_analysis.scope import Scope, find_scope
from give_cli.output import JsonFlag, print_json, tell
from give_cli.running import DataFolder
from give_cli.running import run as run_command
from give_runtime.logs import describe
from give_runtime.settings import DEFAULT_DATA, Settings
from give_schemas.base import Outcome
from give_schemas.errors import UserError
from give_store.database import Database, open_database

AnyFormat = Literal["csv", "jsonl", "parquet", "chat", "items"]
OF_EPISODES = {"chat": export_chat, "items": export_items}


def export(
    *,
    out: Path,
    format: AnyFormat = "csv",
    study: str | None = None,
    run: Annotated[tuple[str, ...], Parameter(negative="", consume_multiple=True)] = (),
    pilot: Annotated[bool, Parameter(negative="")] = False,
    recruitment_ids: Annotated[bool, Parameter(negative="")] = False,
    measures: Path | None = None,
    outcome: Annotated[tuple[Outcome, ...], Parameter(negative="", consume_multiple=True)] = (),
    frames: Annotated[bool, Parameter(negative="")] = False,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Write episodes, events, answers and participations to files, with a data dictionary.

    Parameters
    ----------
    out
        The folder to write to. An earlier export there is replaced once the new one is whole.
    format
        CSV suits spreadsheets; jsonl and parquet are exact. chat writes conversations to train a model on.
        items writes the episodes as items for a rating study.
    study
        A study's id. The default is the study or run with the latest game.
    run
        A run's id, or those of several runs of `give task run`.
    pilot
        Export the study's pilots instead.
    recruitment_ids
        Add a file that links participations to recruitment ids. Do not publish it.
    measures
        A Python file whose functions under `@measure` join the built-in measures.
    outcome
        With chat or items: keep only the episodes that ended so.
    frames
        With chat or items: add pictures or videos of what the player saw.
    """
    own = {"--outcome": outcome, "--frames": frames}
    others = {"--recruitment-ids": recruitment_ids, "--measures": measures}
    if idle := [name for name, value in (others if format in OF_EPISODES else own).items() if value]:
        raise UserError(f"{idle[0]} has no effect with --format {format}")

    async def write(db: Database, scope: Scope, status: Status) -> exports.Exported:
        if format == "chat" or format == "items":
            return await OF_EPISODES[format](db, scope, out, outcomes=outcome, frames=frames)
        return await exports.export(
            db,
            scope,
            format,
            out,
            lambda n: status.update(f"{n:,} events"),
            recruitment_ids=recruitment_ids,
            measures=read_measures(measures),
        )

    asked = Scope(study, run[0] if run else None, pilot, run[1:])
    done = run_command(_export(Settings.from_environment(data), asked, write))
    for warning in done.warnings:
        tell(f"Warning: {warning}")
    if json:
        print_json(done)
        return
    players = ", with simulated players" if done.simulated_players else ""
    print(f"Exported the {done.scope.label}{players}:")
    for table, path in done.files.items():
        count = done.rows.get(table)
        print(f"  {path}" + ("" if count is None else f" ({count:,} row{'s' * (count != 1)})"))


async def _export(
    settings: Settings, asked: Scope, write: Callable[[Database, Scope, Status], Awaitable[exports.Exported]]
) -> exports.Exported:
    async with open_database(settings, create=False) as db:
        try:
            scope = await find_scope(db, asked.study, asked.run, pilot=asked.pilot, beside=asked.beside)
            with Console(stderr=True).status("Reading the games") as status:
                return await write(db, scope, status)
        except SQLAlchemyError as error:
            raise UserError(f"nothing was exported, since the database failed: {describe(error)}") from None
