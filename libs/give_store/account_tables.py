"""The tables of accounts and who may see what. Import them from `tables`, whose rules they follow.

An `owner` or `account` column that gives a right holds an account's `id`, since a name can be taken again.
"""

from sqlalchemy import Boolean, Column, Double, Index, Integer, Table, Text

from give_store.metadata import metadata

accounts = Table(
    "accounts",
    metadata,
    Column("name", Text, primary_key=True),
    # A hash, with its method and salt. Empty until the invitation is taken up.
    Column("password", Text),
    Column("admin", Boolean, nullable=False),
    Column("disabled", Boolean, nullable=False),
    # False for an account that a team's invitation made.
    Column("researcher", Boolean, nullable=False),
    Column("created_at", Double, nullable=False),
    # Random, and like no name. An account from release 0.1.0 has its name as its id.
    Column("id", Text, nullable=False, server_default=""),
    Index("accounts_by_id", "id", unique=True),
)

# The names of researchers' accounts that have been removed.
former_names = Table("former_names", metadata, Column("name", Text, primary_key=True))

credentials = Table(
    "credentials",
    metadata,
    Column("digest", Text, primary_key=True),
    # session, token or link
    Column("kind", Text, nullable=False),
    # Empty in the link that makes the first account.
    Column("account", Text),
    Column("label", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("expires_at", Double),
)

sign_in_attempts = Table(
    "sign_in_attempts",
    metadata,
    # Of the name that was typed, which might be a password in the wrong box.
    Column("digest", Text, primary_key=True),
    Column("attempts", Integer, nullable=False),
    Column("since", Double, nullable=False),
)

collaborators = Table(
    "collaborators",
    metadata,
    Column("study", Text, primary_key=True),
    Column("account", Text, primary_key=True),
)
