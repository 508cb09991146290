"""`give report`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console
from sqlalchemy.exc import SQLAlchemyError

from give_analysis.custom import read_measures
from give_analysis.report.build import make_report
from give_analysis.report.model import Report, Request
from give_analysis.report.terminal import print_report
from give_analysis.scope import Scope, find_scope
from give_cli.output import JsonFlag, print_json, tell
from give_cli.running import DataFolder
from give_cli.running import run as run_command
from give_files.writing import write_file
from give_runtime.logs import describe
from give_runtime.settings import DEFAULT_DATA, Settings
from give_schemas.errors import UserError
from give_store.database import open_database


def report(
    *,
    study: str | None = None,
    run: Annotated[tuple[str, ...], Parameter(negative="", consume_multiple=True)] = (),
    html: Path | None = None,
    figures: Path | None = None,
    by: Annotated[tuple[str, ...], Parameter(negative="", consume_multiple=True)] = (),
    difference: Annotated[tuple[float, ...], Parameter(negative="", consume_multiple=True)] = (),
    measure: str | None = None,
    measures: Path | None = None,
    pilot: Annotated[bool, Parameter(negative="")] = False,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Show which system is better, how sure that is, and why.

    Parameters
    ----------
    study
        A study's id. The default is the study or run with the latest game.
    run
        A run's id. Name several runs of `give task run` to compare their systems.
    html
        Write the whole report, with plots, to this one file.
    figures
        Write each plot as PDF and SVG, and each table as LaTeX, to this folder.
    by
        Break the results down by `world`, `position`, a factor's name, or the id of a demographic item.
    difference
        Say how many games this difference needs. Ten points of success are 0.1.
    measure
        The measure for the headline, breakdowns and sample sizes, in place of the plan's.
    measures
        A Python file whose functions under `@measure` join the built-in measures.
    pilot
        Report on the study's pilots instead.
    """
    asked, request = Scope(study, run[0] if run else None, pilot, run[1:]), Request(by, difference, measure)
    found = run_command(_report(Settings.from_environment(data), asked, request, measures))
    if html or figures:
        from give_analysis.report import page

        if html:
            write_file(html, page.to_html(found), parents=True)
        if figures:
            for name, content in page.paper_files(found):
                write_file(figures / name, content, parents=True)
    if json:
        print_json(found.as_json())
    else:
        print_report(found, Console(highlight=False))
        tell("" if html or figures else "\nFor plots, pairwise tests and methods, add --html report.html")
    for path in filter(None, (html, figures)):
        tell(f"Wrote {path}")


async def _report(settings: Settings, asked: Scope, request: Request, measures: Path | None) -> Report:
    async with open_database(settings, create=False) as db:
        try:
            scope = await find_scope(db, asked.study, asked.run, pilot=asked.pilot, beside=asked.beside)
            return await make_report(db, scope, request, measures=read_measures(measures))
        except SQLAlchemyError as error:
            raise UserError(f"there is no report, since the database failed: {describe(error)}") from None
