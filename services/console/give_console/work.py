"""The process that does one job. It reads an `Order`, and writes the result to standard output."""

import asyncio
import os
import sys
import zipfile
from collections.abc import Callable, Coroutine
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, BinaryIO, cast

import msgspec

from give_analysis.scope import Scope, find_scope
from give_console.jobs import REFUSED, Job, Order
from give_schemas.errors import UserError
from give_schemas.payments import Marked
from give_store.database import Database, open_database


async def _scope(db: Database, job: Job) -> Scope:
    if job.runs:
        return await find_scope(db, run=job.runs[0], beside=job.runs[1:])
    return Scope(job.study, pilot=job.mode == "pilot")


async def _report(db: Database, job: Job) -> bytes:
    from give_analysis.report.build import make_report

    report = await make_report(db, await _scope(db, job), by=job.by)
    if job.kind == "comparison":
        from give_analysis.report.sections import main_tables

        shown = {"headline": report.headline, "cautions": report.cautions, "tables": main_tables(report)}
        return msgspec.json.encode(shown)
    if job.format == "json":
        return msgspec.json.encode(report.as_json())
    from give_analysis.report.page import to_html

    return to_html(report).encode()


async def _export(db: Database, job: Job, folder: Path, out: BinaryIO) -> None:
    from give_analysis.export import Format, export

    scope = await _scope(db, job)
    done = await export(db, scope, cast(Format, job.format), folder, recruitment_ids=job.recruitment_ids)
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in map(Path, done.files.values()):
            archive.write(path, path.name)
        if done.warnings:
            archive.writestr("warnings.txt", "\n".join(done.warnings) + "\n")


async def _payments(db: Database, job: Job) -> bytes:
    from give_analysis.payments import payment_list

    kind: Any = "csv" if job.format == "all" else job.format
    return (await payment_list(db, job.study, kind=kind, mode=job.mode, of_givers=job.givers)).encode()


async def _payroll(db: Database, job: Job) -> bytes:
    from give_analysis.payment_lists import payroll
    from give_analysis.payments import load_payments

    return msgspec.json.encode(payroll(await load_payments(db, job.study, job.mode, of_givers=job.givers)))


async def _paid(db: Database, job: Job) -> bytes:
    from give_analysis.payment_lists import mark_paid
    from give_analysis.payments import load_payments

    assert job.paid
    found = await load_payments(db, job.study, job.mode, of_givers=job.givers)
    changed = await mark_paid(db, job.study, found, job.paid.list, job.paid.text, undo=job.paid.undo)
    return msgspec.json.encode(Marked(changed))


async def _flags(db: Database, job: Job) -> bytes:
    from give_analysis.people import load_people

    people = await load_people(db, job.study, mode=job.mode)
    return msgspec.json.encode({person.id: person.flags for person in people if person.flags})


async def _challenge(db: Database, job: Job) -> bytes:
    """Compute the results of the challenge whose id is the job's `study`."""
    from give_console.challenge_kind import ChallengeKind
    from give_plugins.registry import task_spec
    from give_store.challenges import find_challenge

    if not (challenge := await find_challenge(db, job.study)):
        raise UserError("the challenge has been removed.")
    kind = task_spec(challenge.task).make("challenge", ChallengeKind)
    return msgspec.json.encode(await kind.compute_results(db, challenge, job.by))


async def work(order: Order, out: BinaryIO) -> None:
    job = order.job
    async with open_database(order.settings, create=False) as db:
        if job.kind == "export":
            await _export(db, job, Path(order.scratch), out)
        else:
            makers = {
                "report": _report,
                "comparison": _report,
                "payments": _payments,
                "payroll": _payroll,
                "paid": _paid,
                "flags": _flags,
                "challenge": _challenge,
            }
            out.write(await makers[job.kind](db, job))


def main(do: Callable[[Order, BinaryIO], Coroutine[Any, Any, None]] = work) -> None:
    if sys.platform != "win32":
        os.nice(15)
    order, out = msgspec.json.decode(sys.stdin.buffer.read(), type=Order), sys.stdout.buffer
    try:
        with redirect_stdout(sys.stderr):
            asyncio.run(do(order, out))
    except UserError as error:
        sys.stderr.buffer.write(b"\n" + msgspec.json.encode(str(error)))
        sys.exit(REFUSED)


if __name__ == "__main__":
    main()
