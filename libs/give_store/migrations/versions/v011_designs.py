"""An assignment keeps its orders and its factors' levels, and an episode its position and levels."""

from alembic import op
from sqlalchemy import Column, Integer, Text

revision = "011"
down_revision = "010"


def upgrade() -> None:
    op.add_column("assignments", Column("orders", Text))
    op.add_column("assignments", Column("factors", Text))
    op.add_column("episodes", Column("position", Integer))
    op.add_column("episodes", Column("factors", Text))
