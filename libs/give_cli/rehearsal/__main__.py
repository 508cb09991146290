"""The process in which the console has a stored study rehearsed. It only reads the database."""

from typing import BinaryIO

import msgspec
from msgspec.structs import replace

from give_cli.rehearsal.findings import rehearse
from give_console import work
from give_console.jobs import Order
from give_schemas.errors import UserError
from give_store import studies, tables
from give_store.database import open_database


async def _rehearse(order: Order, out: BinaryIO) -> None:
    job = order.job
    async with open_database(order.settings, create=False) as db:
        if not (job.rehearsal and (study := await studies.load(db, job.study))):
            raise UserError("the study has been removed.")
        digest = study.file.rating.items.removeprefix("upload:") if study.file.rating else ""
        uploads = {
            row.digest: row.data for row in await db.rows(tables.uploads.select().filter_by(digest=digest))
        }
    found, report = await rehearse(replace(study, uploads=uploads), job.rehearsal)
    if job.format == "html":
        from give_analysis.report.page import to_html

        out.write(to_html(report).encode())
    else:
        out.write(msgspec.json.encode(found))


if __name__ == "__main__":
    work.main(_rehearse)
