"""A study can be run through Prolific's API."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, Text

revision = "012"
down_revision = "011"


def upgrade() -> None:
    op.create_table(
        "prolific_tokens",
        Column("study", Text, primary_key=True),
        Column("encrypted", Text, nullable=False),
    )
    op.create_table(
        "prolific_listings",
        Column("study", Text, primary_key=True),
        Column("givers", Boolean, primary_key=True),
        Column("listing", Text, nullable=False),
    )
    op.create_table(
        "prolific_transfers",
        Column("study", Text, primary_key=True),
        Column("givers", Boolean, primary_key=True),
        Column("id", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("shares", Text, nullable=False),
        Column("created_at", Double, nullable=False),
    )
