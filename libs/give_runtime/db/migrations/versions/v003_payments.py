"""Researchers' decisions about people, and what has been paid. Studies gain recruitment settings too."""

from alembic import op
from sqlalchemy import Column, Double, Integer, Text

revision = "003"
down_revision = "002"


def upgrade() -> None:
    op.create_table(
        "decisions",
        Column("participation", Text, primary_key=True),
        Column("study", Text, nullable=False),
        Column("decision", Text, nullable=False),
        Column("reason", Text, nullable=False),
        Column("decided_by", Text),
        Column("created_at", Double, nullable=False),
    )
    op.create_index("decisions_by_study", "decisions", ["study"])
    op.create_table(
        "payouts",
        Column("participation", Text, primary_key=True),
        Column("kind", Text, primary_key=True),
        Column("study", Text, nullable=False),
        Column("cents", Integer, nullable=False),
        Column("created_at", Double, nullable=False),
    )
    op.create_index("payouts_by_study", "payouts", ["study"])
