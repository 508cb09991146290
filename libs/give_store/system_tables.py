"""The tables of systems and their tokens. Import them from `tables`, whose rules they follow."""

from sqlalchemy import Boolean, Column, Double, Table, Text

from give_store.metadata import metadata

systems = Table(
    "systems",
    metadata,
    Column("name", Text, primary_key=True),
    Column("task", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("revoked_at", Double),
    Column("owner", Text),
    # JSON, for a system that the gateway calls: its `Endpoint`.
    Column("endpoint", Text),
    # True while the broker may have an account for it.
    Column("broker_account", Boolean),
)

system_tokens = Table(
    "system_tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("system", Text, nullable=False),
    Column("created_at", Double, nullable=False),
)
