"""The `give study` commands that decide about people, and list and record their pay."""

import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from cyclopts import Parameter
from sqlalchemy.exc import SQLAlchemyError

from give_cli.output import Encoding, JsonFlag, print_json, tell
from give_cli.running import DataFolder, run
from give_cli.runs.options import Switch
from give_files.text import read_text
from give_files.writing import write_file
from give_runtime.logs import describe
from give_runtime.settings import DEFAULT_DATA, Settings
from give_schemas.errors import UserError
from give_schemas.payments import BulkList, Verdict
from give_schemas.study import Mode
from give_store import decisions
from give_store.database import Database, open_database

T = TypeVar("T")
Who = Annotated[str, Parameter(help="A participation's or a giver's id, or their recruitment id.")]
Reason = Annotated[str, Parameter(help="Why. It is recorded, and shows in the payment list and the export.")]
Pilot = Annotated[Switch, Parameter(help="The pilot's people, instead of the launched study's.")]
Givers = Annotated[Switch, Parameter(help="The recruited instruction givers, instead of the players.")]


def _using(data: Path, work: Callable[[Database], Awaitable[T]]) -> T:
    async def opened() -> T:
        async with open_database(Settings.from_environment(data), create=False) as db:
            try:
                return await work(db)
            except SQLAlchemyError as error:
                raise UserError(f"the database failed: {describe(error)}") from None

    return run(opened())


def _mode(pilot: bool) -> Mode:
    return "pilot" if pilot else "live"


def payments(
    study: str,
    /,
    *,
    kind: Annotated[Literal["csv", "approve", "bonus", "waiting"], Parameter(name="--list")] = "csv",
    out: Path | None = None,
    pilot: Pilot = False,
    givers: Givers = False,
    data: DataFolder = DEFAULT_DATA,
) -> None:
    """Print who is to be paid, and their bonuses.

    Parameters
    ----------
    study
        The study's id.
    kind
        `approve`, `bonus` and `waiting` can be pasted into Prolific's bulk boxes, and hold only what has not
        been marked as paid. `csv` has everybody, with reasons.
    out
        Write the list into this folder instead, in parts that the recruitment platform takes at once.
    """
    from give_analysis import payment_lists
    from give_analysis.payments import as_list, load_payments

    found = _using(data, lambda db: load_payments(db, study, _mode(pilot), of_givers=givers))
    parts = [as_list(found, kind)] if kind == "csv" else payment_lists.parts(found, kind)
    if out:
        _write_parts(out, f"{study}{'-pilot' * pilot}{'-givers' * givers}-{kind}", parts)
    else:
        sys.stdout.write("".join(parts))
    approved, bonuses = sum(each.approve for each in found), sum(each.bonus for each in found)
    tell(f"Approved: {approved:,} of {len(found):,}. Bonuses earned: {bonuses:,.2f} in all.")
    if owed := [each.owed for each in found if each.owed]:
        tell(f"Owed for waiting: {sum(owed):,.2f} in all, to {len(owed):,}. See `--list waiting`.")
    for note in payment_lists.notes(found, () if kind == "csv" else (kind,)):
        tell(note)
    if kind == "csv":
        return
    if done := sum(kind in each.paid and not each.line(kind) for each in found):
        tell(f"Not on this list, since they are marked as paid: {done:,}.")
    if len(parts) > 1 and not out:
        tell(
            f"Paste at most {payment_lists.PROLIFIC_LINES} lines at a time. `--out FOLDER` writes the parts."
        )
    if parts:
        command = f"give study paid {study} FILE --list {kind}{' --pilot' * pilot}{' --givers' * givers}"
        tell(f"Once you have paid, run `{command}`. Until then every list holds these people again.")


def _write_parts(folder: Path, name: str, parts: list[str]) -> None:
    """An earlier list is never replaced: it may be the only record of whom somebody has just paid."""
    if earlier := min(folder.glob(f"{name}-[0-9]*.csv"), default=None):
        raise UserError(
            f"{earlier} is an earlier list. Mark it if you have paid it, and name another folder."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"cannot make the folder {folder}: {error.strerror}") from None
    for number, part in enumerate(parts, 1):
        write_file(path := folder / f"{name}-{number}.csv", part, private=True)
        print(path)


def paid(
    study: str,
    file: Path,
    /,
    *,
    kind: Annotated[BulkList, Parameter(name="--list")],
    undo: Switch = False,
    pilot: Pilot = False,
    givers: Givers = False,
    encoding: Encoding = None,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Record a list as paid, so that no later one repeats it.

    Parameters
    ----------
    study
        The study's id.
    file
        The lines that you have paid, as `give study payments` gave them.
    kind
        The list that they are from.
    undo
        Record that they were not paid after all.
    """
    from give_analysis.payment_lists import mark_paid
    from give_analysis.payments import load_payments

    text = read_text(file, encoding=encoding)

    async def mark(db: Database) -> int:
        found = await load_payments(db, study, _mode(pilot), of_givers=givers)
        return await mark_paid(db, study, found, kind, text, undo=undo)

    changed = _using(data, mark)
    if json:
        print_json({"changed": changed})
    else:
        print(f"Newly marked as {'not ' * undo}paid on the {kind} list: {changed:,}.")


def _deciding(verdict: Verdict, effect: str) -> Callable[..., None]:
    def command(
        study: str,
        person: Who,
        /,
        *,
        reason: Reason,
        pilot: Pilot = False,
        data: DataFolder = DEFAULT_DATA,
        json: JsonFlag = False,
    ) -> None:
        async def record(db: Database) -> str:
            id = await decisions.find_person(db, study, person, _mode(pilot))
            await decisions.decide(db, study, id, verdict, reason, by=None)
            return id

        id = _using(data, record)
        if json:
            print_json({"participation": id, "decision": verdict})
        else:
            print(f"{id} is {verdict}: {effect}.")

    command.__doc__ = f"Record that one participant or giver is {verdict}: {effect}."
    return command


approve = _deciding("approved", "they are paid, whatever the rules say")
reject = _deciding("rejected", "they are not paid, and count in no result")
exclude = _deciding("excluded", "they count in no result, and are paid by the usual rules")


def undecide(
    study: str,
    person: Who,
    /,
    *,
    pilot: Pilot = False,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Take back a decision about one person, so that the study's rules hold for them again."""

    async def clear(db: Database) -> tuple[str, bool]:
        id = await decisions.find_person(db, study, person, _mode(pilot))
        return id, await decisions.clear(db, study, id)

    id, had = _using(data, clear)
    if json:
        print_json({"participation": id, "decision": None})
    else:
        print(f"The study's rules hold for {id} again." if had else f"There was no decision about {id}.")
