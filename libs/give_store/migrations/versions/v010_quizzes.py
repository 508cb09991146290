"""Answers keep the order of shuffled choices, and a quiz counts its attempts."""

from alembic import op
from sqlalchemy import Column, Integer, Text

revision = "010"
down_revision = "009"


def upgrade() -> None:
    op.add_column("participations", Column("attempts", Text))
    op.add_column("answers", Column("shown", Text))
    op.add_column("answers", Column("mistakes", Integer))
