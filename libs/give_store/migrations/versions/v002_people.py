"""How long people have waited, and what is kept when somebody is erased."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, Text, false

revision = "002"
down_revision = "001"


def upgrade() -> None:
    for table in ("participations", "givers"):
        op.add_column(table, Column("waited", Double, nullable=False, server_default="0"))
    op.add_column("participations", Column("waited_until", Double, nullable=False, server_default="0"))
    op.add_column("participations", Column("paused", Boolean, nullable=False, server_default=false()))
    op.create_table(
        "erased_recruits", Column("digest", Text, primary_key=True), Column("study", Text, nullable=False)
    )
    op.create_table(
        "kept_outcomes",
        Column("game", Text, primary_key=True),
        Column("person", Text, nullable=False),
        Column("study", Text, nullable=False),
        Column("outcome", Text),
    )
