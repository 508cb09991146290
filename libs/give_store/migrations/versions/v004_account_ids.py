"""Accounts own things by id.

An account's id is its name, so the rows that hold the name stay as they are. The exception is a name that a
deleted account left behind. That account comes back, disabled, as `NAME-removed` with the name as its id.
Whoever has taken the name since gets a new id, and keeps only what is certainly theirs.
"""

import secrets
import time
from collections import defaultdict

from alembic import op
from sqlalchemy import Column, Connection, Text, text

revision = "004"
down_revision = "003"

_BEGUN = "(SELECT min(created_at) FROM study_versions WHERE study_versions.study = {})"
_OF_CHALLENGE = """(SELECT min(challenges.created_at) FROM challenges, evaluations
    WHERE evaluations.challenge = challenges.id AND evaluations.study = studies.id)"""
_DATED = (
    ("challenges", "owner", "created_at"),
    ("studies", "owner", f"coalesce({_OF_CHALLENGE}, {_BEGUN.format('studies.id')})"),
    ("systems", "owner", "created_at"),
    ("givers", "account", "created_at"),
)
"""Each table that names an account, the column that does, and the row's time."""


def upgrade() -> None:
    op.add_column("accounts", Column("id", Text, nullable=False, server_default=""))
    op.execute("UPDATE accounts SET id = name")
    op.create_index("accounts_by_id", "accounts", ["id"], unique=True)
    op.create_table("former_names", Column("name", Text, primary_key=True))
    connection = op.get_bind()
    for name in sorted(_left_behind(connection)):
        _separate(connection, name)
    op.execute(
        """UPDATE accounts SET researcher = true
        WHERE admin OR id IN (SELECT owner FROM studies UNION SELECT owner FROM challenges)"""
    )


def _left_behind(connection: Connection) -> set[str]:
    """The names that have no account, or that were in use before their account was made."""
    accounts = {row.name: row for row in connection.execute(text("SELECT * FROM accounts"))}
    times = defaultdict(list)
    for table, column, at in (*_DATED, ("looks", "account", "created_at")):
        query = f"SELECT {column}, min({at}) FROM {table} WHERE {column} NOT LIKE 'team:%' GROUP BY 1"
        for name, first in connection.execute(text(query)):
            times[name].append(first)
    found = {name for name in times if name not in accounts or min(times[name]) < accounts[name].created_at}
    # An invitation to a study has no time, but a team account cannot have been given one.
    for name in connection.scalars(text("SELECT DISTINCT account FROM collaborators")):
        if not ((row := accounts.get(name)) and (row.researcher or row.admin or name in times)):
            found.add(name)
    return found


def _separate(connection: Connection, name: str) -> None:
    def run(statement: str, **values: object) -> None:
        connection.execute(text(statement), {"name": name, **values})

    made = connection.scalar(text("SELECT created_at FROM accounts WHERE name = :name"), {"name": name})
    if made is not None:
        id = f"account:{secrets.token_hex(8)}"
        for table, column in (("accounts", "id"), ("credentials", "account"), ("team_members", "account")):
            run(f"UPDATE {table} SET {column} = :id WHERE {column} = :name", id=id)
        for table, column, at in (
            *_DATED,
            ("collaborators", "account", _BEGUN.format("collaborators.study")),
        ):
            run(
                f"UPDATE {table} SET {column} = :id WHERE {column} = :name AND {at} >= :made",
                id=id,
                made=made,
            )
    taken = set(connection.scalars(text("SELECT name FROM accounts")))
    labels = (f"{name[:80]}-removed{number or ''}" for number in range(len(taken) + 1))
    run(
        """INSERT INTO accounts (id, name, admin, disabled, researcher, created_at)
        VALUES (:name, :label, false, true, true, :now)""",
        label=next(label for label in labels if label not in taken),
        now=time.time(),
    )
    run("INSERT INTO former_names (name) VALUES (:name)")
