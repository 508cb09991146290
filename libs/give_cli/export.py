"""`give export`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console
from sqlalchemy.exc import SQLAlchemyError

from give_analysis import export as exports
from give_analysis.custom import read_measures
from give_analysis.scope import Scope, find_scope
from give_cli.output import JsonFlag, print_json, tell
from give_cli.running import DataFolder
from give_cli.running import run as run_command
from give_runtime.logs import describe
from give_runtime.settings import DEFAULT_DATA, Settings
from give_schemas.errors import UserError
from give_store.database import open_database


def export(
    *,
    out: Path,
    format: exports.Format = "csv",
    study: str | None = None,
    run: Annotated[tuple[str, ...], Parameter(negative="", consume_multiple=True)] = (),
    pilot: Annotated[bool, Parameter(negative="")] = False,
    recruitment_ids: Annotated[bool, Parameter(negative="")] = False,
    measures: Path | None = None,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Write episodes, events, answers and participations to files, with a data dictionary.

    Parameters
    ----------
    out
        The folder to write to. An earlier export there is replaced once the new one is whole.
    format
        CSV suits spreadsheets; the other two are exact.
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
    """
    asked = Scope(study, run[0] if run else None, pilot, run[1:])
    done = run_command(
        _export(Settings.from_environment(data), asked, format, out, recruitment_ids, measures)
    )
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
    settings: Settings,
    asked: Scope,
    format: exports.Format,
    out: Path,
    recruitment_ids: bool,
    measures: Path | None,
) -> exports.Exported:
    async with open_database(settings, create=False) as db:
        try:
            scope = await find_scope(db, asked.study, asked.run, pilot=asked.pilot, beside=asked.beside)
            with Console(stderr=True).status("Reading the games") as status:
                return await exports.export(
                    db,
                    scope,
                    format,
                    out,
                    lambda n: status.update(f"{n:,} events"),
                    recruitment_ids=recruitment_ids,
                    measures=read_measures(measures),
                )
        except SQLAlchemyError as error:
            raise UserError(f"nothing was exported, since the database failed: {describe(error)}") from None
