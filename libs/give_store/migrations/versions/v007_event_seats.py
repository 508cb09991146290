"""Each event names the seat that caused it."""

revision = "007"
down_revision = "006"


def upgrade() -> None:
    pass
