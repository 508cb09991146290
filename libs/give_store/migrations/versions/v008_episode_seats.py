"""An episode can seat several people and several systems."""

revision = "008"
down_revision = "007"


def upgrade() -> None:
    pass
