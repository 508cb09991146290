"""Researchers' decisions about people, and what has been paid. Studies gain recruitment settings too."""

import json

from alembic import op
from sqlalchemy import Column, Double, Integer, Text, text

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
    _fill_waits("participations", "limits", 300)
    _fill_waits("givers", "givers", 600)


def _fill_waits(table: str, section: str, default: float) -> None:
    """Until now, people left as `waited_too_long` only after their version's whole waiting limit."""
    connection = op.get_bind()
    theirs = "exit = 'waited_too_long' AND waited = 0"
    seen = f"SELECT 1 FROM {table} WHERE {theirs} AND study = v.study AND study_version = v.version"
    update = text(
        f"UPDATE {table} SET waited = :seconds WHERE {theirs} AND study = :id AND study_version = :n"
    )
    for id, n, data in connection.execute(
        text(f"SELECT study, version, data FROM study_versions v WHERE EXISTS ({seen})")
    ).all():
        seconds = (json.loads(data)["file"].get(section) or {}).get("waiting_seconds", default)
        connection.execute(update, {"seconds": seconds, "id": id, "n": n})
