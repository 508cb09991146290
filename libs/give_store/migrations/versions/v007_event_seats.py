"""Each event names the seat that caused it."""

from alembic import op
from sqlalchemy import Column, Text

revision = "007"
down_revision = "006"


def upgrade() -> None:
    op.add_column("events", Column("seat", Text))
