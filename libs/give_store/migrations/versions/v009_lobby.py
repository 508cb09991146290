"""People meet in a lobby, and several of them can keep the outcome of one erased episode."""

from alembic import op
from sqlalchemy import Column, Double, Text

revision = "009"
down_revision = "008"


def upgrade() -> None:
    op.add_column("participations", Column("lobby_at", Double))
    # SQLite cannot change a primary key, and PostgreSQL would keep the old key's name if this were renamed.
    op.execute("CREATE TABLE kept_outcomes_008 AS SELECT game, person, study, outcome FROM kept_outcomes")
    op.drop_table("kept_outcomes")
    op.create_table(
        "kept_outcomes",
        Column("game", Text, primary_key=True),
        Column("person", Text, primary_key=True),
        Column("study", Text, nullable=False),
        Column("outcome", Text),
    )
    op.execute("INSERT INTO kept_outcomes SELECT game, person, study, outcome FROM kept_outcomes_008")
    op.drop_table("kept_outcomes_008")
