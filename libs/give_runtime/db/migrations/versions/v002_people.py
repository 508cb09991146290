"""How long people have waited, and what is kept when one of two partners withdraws."""

from alembic import op
from sqlalchemy import Column, Double, Text

revision = "002"
down_revision = "001"


def upgrade() -> None:
    for table in ("participations", "givers"):
        op.add_column(table, Column("waited", Double, nullable=False, server_default="0"))
    op.create_table(
        "kept_outcomes",
        Column("game", Text, primary_key=True),
        Column("person", Text, nullable=False),
        Column("study", Text, nullable=False),
        Column("outcome", Text),
    )
