"""Credentials leave systems' addresses, in the table of systems and in every version of every study."""

import json

import msgspec
import sqlalchemy as sa
from alembic import op

from give_store.addresses import hide_in

revision = "005"
down_revision = "004"


def upgrade() -> None:
    connection = op.get_bind()
    for name, column, keys in (
        ("systems", "endpoint", ["name"]),
        ("study_versions", "data", ["study", "version"]),
    ):
        table = sa.table(name, *map(sa.column, [column, *keys]))
        # A version can be large, so the documents are read one at a time.
        having = sa.select(*(table.c[key] for key in keys)).where(table.c[column].like('%"url"%'))
        for row in connection.execute(having).mappings().all():
            old = connection.execute(sa.select(table.c[column]).filter_by(**row)).scalar_one()
            if (new := _hidden(connection, old)) != old:
                connection.execute(table.update().filter_by(**row).values({column: new}))


def _hidden(connection: sa.Connection, text: str) -> str:
    """Only the addresses change, since stored documents are compared as text."""
    document = json.loads(text)
    for system in document["file"].get("systems", ()) if "file" in document else [document]:
        if isinstance(system, dict):
            urls = system["url"], hide_in(connection, system["url"])
            old, new = (msgspec.json.encode(url).decode() for url in urls)
            text = text.replace(old, new)
    return text
