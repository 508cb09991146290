"""A participation keeps the rule, quota or quiz that ended it."""

from alembic import op
from sqlalchemy import Column, Text

revision = "013"
down_revision = "012"


def upgrade() -> None:
    op.add_column("participations", Column("exit_reason", Text))
