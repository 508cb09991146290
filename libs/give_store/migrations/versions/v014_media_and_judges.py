"""Items' media, and ratings by model judges or from files."""

from alembic import op
from sqlalchemy import Column, Double, Integer, LargeBinary, Text

revision = "014"
down_revision = "013"


def upgrade() -> None:
    op.create_table(
        "media",
        Column("name", Text, primary_key=True),
        Column("part", Integer, primary_key=True),
        Column("size", Integer, nullable=False),
        Column("data", LargeBinary, nullable=False),
    )
    op.create_table(
        "other_ratings",
        *(Column(name, Text, primary_key=True) for name in ("study", "source", "request", "item")),
        Column("data", Text, nullable=False),
        Column("created_at", Double, nullable=False),
    )
    op.create_index("other_ratings_by_request", "other_ratings", ["request"])
