"""Credentials leave systems' addresses."""

revision = "005"
down_revision = "004"


def upgrade() -> None:
    pass
