"""An episode can seat several people and several systems."""

from alembic import op
from sqlalchemy import Column, Text

revision = "008"
down_revision = "007"


def upgrade() -> None:
    op.create_table(
        "episode_seats",
        Column("episode", Text, primary_key=True),
        Column("seat", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        *(Column(name, Text) for name in ("participation", "system", "version", "worker")),
    )
    op.create_index("episode_seats_by_participation", "episode_seats", ["participation"])
