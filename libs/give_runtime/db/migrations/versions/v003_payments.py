"""Researchers' decisions about people, and what has been paid."""

revision = "003"
down_revision = "002"


def upgrade() -> None:
    pass
